//! Compiles and runs programs, probes GPUs and runs labs.
//!
//! An [`Engine`] is one device with its compiler and runners. [`client::work`] feeds it jobs from
//! a server, and `academy run` calls it directly.

pub mod client;
mod compile;
mod copy_bench;
pub mod doctor;
mod engine;
mod gpu;
mod inspection;
mod job;
pub mod labs;
mod runner;
mod settings;
pub mod toolchain;

pub use engine::{BackendChoice, Engine};
pub use gpu::measure_profile;
pub use inspection::{PendingInspection, Verdict};
pub use runner::Stopper;
pub use settings::{Settings, default_cache_dir};

/// Always ours or the operator's: what a learner's program does wrong is a `Report`.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error("{0}")]
    Toolchain(String),
    #[error("{0}")]
    Sandbox(String),
    #[error("the runner failed: {0}")]
    Runner(String),
    #[error("the exercise is faulty: {0}")]
    Exercise(String),
    #[error("no usable GPU: {0}")]
    NoGpu(String),
    #[error("the GPU's driver failed: {0}")]
    Driver(#[from] cudarc::driver::DriverError),
    #[error("{0}")]
    Server(String),
    #[error(transparent)]
    Lab(#[from] labs::LabError),
    #[error("cannot use {}: {source}", path.display())]
    Path {
        path: std::path::PathBuf,
        source: std::io::Error,
    },
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl WorkerError {
    fn at(path: &std::path::Path) -> impl FnOnce(std::io::Error) -> Self {
        let path = path.to_owned();
        move |source| Self::Path { path, source }
    }
}

impl From<rustix::io::Errno> for WorkerError {
    fn from(errno: rustix::io::Errno) -> Self {
        Self::Io(errno.into())
    }
}

/// Nothing here is left half-changed by a panic, so a poisoned lock is still good.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
