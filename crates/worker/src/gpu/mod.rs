//! Finds this host's GPUs and measures them.
#![allow(unsafe_code)]

mod calibrate;
pub mod nvml;

use academy_trace::DeviceProfile;
use cudarc::driver::{DriverError, result, sys};

use crate::runner::pool;
use crate::{Settings, WorkerError};
pub use calibrate::calibrate;

/// The toolkit's major version, as the driver counts.
const OLDEST_DRIVER: i32 = 13_000;
/// CUDA 13 compiles for nothing older.
const OLDEST_CAPABILITY: (u32, u32) = (7, 5);

#[derive(Clone, Debug)]
pub struct Gpu {
    pub ordinal: usize,
    /// As `nvidia-smi -L` and `CUDA_VISIBLE_DEVICES` write it.
    pub uuid: String,
    pub capability: (u32, u32),
    device: sys::CUdevice,
}

/// At least one, or else why there is none.
pub fn find() -> Result<Vec<Gpu>, WorkerError> {
    let none = |why: String| Err(WorkerError::NoGpu(why));
    // SAFETY: this only tries to load the driver's library; without one, cudarc would panic.
    if !unsafe { sys::is_culib_present() } {
        return none("no NVIDIA driver is installed (libcuda.so.1 was not found)".into());
    }
    let mut version = 0;
    // SAFETY: it writes one integer.
    unsafe { sys::cuDriverGetVersion(&mut version) };
    if version < OLDEST_DRIVER {
        let major = version / 1000;
        return none(format!(
            "the driver supports CUDA {major}; CUDA 13 needs driver 580 or later"
        ));
    }
    if let Err(error) = result::init() {
        return none(format!("the driver did not start: {error}"));
    }
    let mut gpus = Vec::new();
    for number in 0..result::device::get_count()? {
        match Gpu::at(number) {
            Ok(gpu) => gpus.push(gpu),
            Err(fault) => tracing::error!("GPU {number} is left out: {fault}"),
        }
    }
    gpus.retain(|gpu| gpu.capability >= OLDEST_CAPABILITY);
    if gpus.is_empty() {
        return none("CUDA 13 needs a working GPU of compute capability 7.5 or more".into());
    }
    Ok(gpus)
}

/// Calibrates one of this host's GPUs, once no job is using it.
pub fn measure_profile(settings: &Settings, index: usize) -> Result<DeviceProfile, WorkerError> {
    let gpus = find()?;
    let absent = || {
        WorkerError::NoGpu(format!(
            "GPU {index} was asked for, and the last is {}",
            gpus.len() - 1
        ))
    };
    let gpu = gpus.get(index).ok_or_else(absent)?;
    let _turn = pool::exclusive(&settings.folder("locks", 0o700)?.join(&gpu.uuid))?;
    Ok(calibrate(gpu)?)
}

impl Gpu {
    fn at(ordinal: i32) -> Result<Self, DriverError> {
        use sys::CUdevice_attribute::*;
        let device = result::device::get(ordinal)?;
        let digits = hex::encode(
            result::device::get_uuid(device)?
                .bytes
                .map(|byte| byte as u8),
        );
        let groups = [0..8, 8..12, 12..16, 16..20, 20..32].map(|range| &digits[range]);
        let mut gpu = Self {
            ordinal: ordinal as usize,
            uuid: format!("GPU-{}", groups.join("-")),
            capability: (0, 0),
            device,
        };
        gpu.capability = (
            gpu.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
            gpu.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
        );
        Ok(gpu)
    }

    fn attribute(&self, attribute: sys::CUdevice_attribute) -> Result<u32, DriverError> {
        // SAFETY: the device came from the driver.
        unsafe { result::device::get_attribute(self.device, attribute) }.map(|value| value as u32)
    }
}
