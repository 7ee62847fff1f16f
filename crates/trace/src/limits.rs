//! Every limit on a learner's program, in one value.

use serde::{Deserialize, Serialize};

use crate::{Backend, Bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub source_bytes: Bytes,
    pub compile_ms: u64,
    /// Address space of each compiler process.
    pub compile_memory_bytes: Bytes,
    /// Size of any file that the compiler writes.
    pub compile_file_bytes: Bytes,
    /// Wall time on a GPU, which nobody else can use meanwhile.
    pub gpu_run_ms: u64,
    /// Wall time on the emulator, which is far slower.
    pub emulator_run_ms: u64,
    /// Instructions of a warp that inspecting a GPU's run interprets, before it only samples.
    pub inspection_instructions: u64,
    /// Standard output and standard error together.
    pub output_bytes: Bytes,
    pub threads: u32,
    pub cuda_calls: u32,
    /// Resident memory beyond what the idle runner holds.
    pub host_memory_bytes: Bytes,
    pub pinned_memory_bytes: Bytes,
    /// Small, because oversubscribing managed memory can hang a card.
    pub managed_memory_bytes: Bytes,
    pub device_memory_bytes: Bytes,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        source_bytes: Bytes::kib(256),
        compile_ms: 60_000,
        compile_memory_bytes: Bytes::mib(4096),
        compile_file_bytes: Bytes::mib(64),
        gpu_run_ms: 10_000,
        emulator_run_ms: 30_000,
        inspection_instructions: 100_000_000,
        output_bytes: Bytes::kib(256),
        threads: 64,
        cuda_calls: 100_000,
        host_memory_bytes: Bytes::mib(2048),
        pinned_memory_bytes: Bytes::mib(1024),
        managed_memory_bytes: Bytes::mib(256),
        device_memory_bytes: Bytes::mib(2048),
    };

    pub fn run_ms(&self, backend: Backend) -> u64 {
        match backend {
            Backend::Gpu => self.gpu_run_ms,
            Backend::Emulator => self.emulator_run_ms,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The limit that a program ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    Source,
    CompileTime,
    CompileMemory,
    /// Time ran out in host code.
    HostTime,
    /// Time ran out while the device was still working.
    KernelTime,
    Output,
    Processes,
    Threads,
    CudaCalls,
    Contexts,
    HostMemory,
    PinnedMemory,
    ManagedMemory,
    DeviceMemory,
    /// The journal had no room for all that was done.
    Timeline,
}
