//! One device, with the compiler and the runners that serve it.

use std::sync::Arc;

use academy_analysis::{Compilation, compile_report, kernel_resources, over_limit};
use academy_i18n::Locale;
use academy_trace::lab::{Lab, LabResult};
use academy_trace::protocol::Submission;
use academy_trace::{Backend, Bytes, Device, DeviceProfile, Exercise, Inspection, Report, Status};

use crate::compile::cache::Cache;
use crate::compile::{Compiler, Refusal};
use crate::gpu::{self, Gpu};
use crate::inspection::{PendingInspection, Verdict};
use crate::job::{Image, Run};
use crate::labs::{self, LabTarget};
use crate::runner::assemble::demangle;
use crate::runner::launch::Launch;
use crate::runner::pool::{self, Pool, Turn};
use crate::runner::{Runner, Stopper};
use crate::toolchain::Toolkit;
use crate::{Settings, WorkerError};

const REFERENCE_CAPACITY: Bytes = Bytes::mib(64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BackendChoice {
    /// A GPU if there is one.
    Auto,
    Only(Backend),
}

enum Runners {
    Gpu {
        gpu: Gpu,
        pool: Pool,
        /// An emulator of the same GPU.
        inspector: Arc<Engine>,
    },
    /// These start in milliseconds, so none is kept waiting.
    Emulator(Box<Launch>),
}

pub struct Engine {
    pub(crate) settings: Settings,
    pub(crate) profile: DeviceProfile,
    pub(crate) compiler: Arc<Compiler>,
    pub(crate) references: Cache,
    /// Changes whenever a reference time would.
    pub(crate) identity: String,
    toolkit: Toolkit,
    runners: Runners,
}

impl Engine {
    /// The first device.
    pub fn start(settings: &Settings, choice: BackendChoice) -> Result<Self, WorkerError> {
        Self::new(settings, devices(choice)?.swap_remove(0))
    }

    /// Every device that works, ready for a long life of jobs. It fails only if none does.
    pub fn start_all(settings: &Settings, choice: BackendChoice) -> Result<Vec<Self>, WorkerError> {
        let start = |gpu| Self::new(settings, gpu).and_then(Self::warmed_up);
        let (mut engines, mut faults) = (Vec::new(), Vec::new());
        for gpu in devices(choice)? {
            let number = gpu.as_ref().map_or(0, |gpu: &Gpu| gpu.ordinal);
            match start(gpu) {
                Ok(engine) => engines.push(engine),
                Err(fault) => faults.push((number, fault)),
            }
        }
        if engines.is_empty() {
            return Err(faults.swap_remove(0).1);
        }
        for (number, fault) in faults {
            tracing::error!("GPU {number} is left out: {fault}");
        }
        Ok(engines)
    }

    fn new(settings: &Settings, gpu: Option<Gpu>) -> Result<Self, WorkerError> {
        let toolkit = Toolkit::find(settings)?;
        let Some(gpu) = gpu else {
            let profile = settings.profile.clone();
            let compiler = Compiler::new(settings, &toolkit, profile.compute_capability)?;
            let launch = Launch::emulator(settings, &toolkit, &profile);
            return Self::emulator(settings, toolkit, profile, Arc::new(compiler), launch);
        };
        let launch = Launch::gpu(settings, &toolkit, &gpu)?;
        let lock_file = settings.folder("locks", 0o700)?.join(&gpu.uuid);
        let profile = pool::exclusive(&lock_file).and_then(|_gpu| Ok(gpu::calibrate(&gpu)?))?;
        let pool = Pool::new(&launch, settings.warm_runners, lock_file);
        let compiler = Compiler::new(settings, &toolkit, profile.compute_capability)?;
        let compiler = Arc::new(compiler);
        let inspector = Arc::new(Self::emulator(
            settings,
            toolkit.clone(),
            profile.clone(),
            Arc::clone(&compiler),
            Launch::inspector(settings, &toolkit, &profile),
        )?);
        Ok(Self {
            settings: settings.clone(),
            identity: format!("{}{}{:?}", gpu.uuid, compiler.identity, settings.sizes),
            references: references(settings)?,
            profile,
            compiler,
            toolkit,
            runners: Runners::Gpu {
                gpu,
                pool,
                inspector,
            },
        })
    }

    fn emulator(
        settings: &Settings,
        toolkit: Toolkit,
        profile: DeviceProfile,
        compiler: Arc<Compiler>,
        launch: Launch,
    ) -> Result<Self, WorkerError> {
        // The model is part of the executable, so a new build may give other times.
        let built = (launch.executable.metadata()).and_then(|file| file.modified());
        let built = built.map_err(WorkerError::at(&launch.executable))?;
        Ok(Self {
            settings: settings.clone(),
            identity: format!(
                "{profile:?}{built:?}{}{:?}",
                compiler.identity, settings.sizes
            ),
            references: references(settings)?,
            profile,
            compiler,
            toolkit,
            runners: Runners::Emulator(Box::new(launch)),
        })
    }

    pub fn backend(&self) -> Backend {
        match self.runners {
            Runners::Gpu { .. } => Backend::Gpu,
            Runners::Emulator(_) => Backend::Emulator,
        }
    }

    /// The driver's number for its GPU.
    pub(crate) fn ordinal(&self) -> usize {
        match &self.runners {
            Runners::Gpu { gpu, .. } => gpu.ordinal,
            Runners::Emulator(_) => 0,
        }
    }

    /// The back end whose sizes exercises run at.
    pub(crate) fn sizes(&self) -> Backend {
        self.settings.sizes.unwrap_or(self.backend())
    }

    pub fn device(&self) -> Device {
        Device {
            name: self.profile.name.clone(),
            backend: self.backend(),
        }
    }

    /// Compiles, and keeps the result for the run that is likely to follow.
    pub fn check(&self, submission: &Submission) -> Report {
        let compiled = self.compile(&submission.source, submission.exercise.as_deref());
        self.in_english(compiled.map(|(report, _)| report))
    }

    /// The whole report, inspection included.
    pub fn run(&self, submission: &Submission, started: &dyn Fn()) -> Report {
        self.verdict(submission, &|_| started()).complete()
    }

    /// Returns as soon as the verdict is known. `started` is called once compiling is over and
    /// the device is free.
    pub fn verdict(&self, submission: &Submission, started: &dyn Fn(Stopper)) -> Verdict {
        let (report, pending) = match self.try_run(submission, started) {
            Ok(Verdict { report, pending }) => (Ok(report), pending),
            Err(error) => (Err(error), None),
        };
        let report = self.in_english(report);
        Verdict { report, pending }
    }

    pub fn lab(&self, lab: Lab, progress: &dyn Fn(f64)) -> Result<LabResult, WorkerError> {
        let Runners::Gpu { gpu, pool, .. } = &self.runners else {
            return Ok(labs::run(lab, LabTarget::Model(&self.profile), progress)?);
        };
        let _gpu = pool.exclusive()?;
        let target = LabTarget::Gpu {
            ordinal: gpu.ordinal,
            profile: &self.profile,
            nvcc: &self.toolkit.nvcc(),
        };
        Ok(labs::run(lab, target, progress)?)
    }

    /// Fails if a runner cannot start, as every job then would.
    fn warmed_up(self) -> Result<Self, WorkerError> {
        let compiler = Arc::clone(&self.compiler);
        std::thread::spawn(move || {
            if let Err(error) = compiler.precompile_common_headers() {
                tracing::warn!("cannot precompile headers: {error}");
            }
        });
        drop(self.take_turn()?);
        Ok(self)
    }

    fn try_run(
        &self,
        submission: &Submission,
        started: &dyn Fn(Stopper),
    ) -> Result<Verdict, WorkerError> {
        let whole = |report: Report| Verdict {
            report,
            pending: None,
        };
        let exercise = submission.exercise.as_deref();
        let (compiled, image) = self.compile(&submission.source, exercise)?;
        let Some(image) = image else {
            return Ok(whole(compiled));
        };
        let mut run = Run::new(self, image, compiled, exercise, started)?;
        let inspector = match &self.runners {
            Runners::Gpu { inspector, .. } if run.is_worth_inspecting() => inspector,
            _ => return Ok(whole(run.report(self))),
        };
        if run.needs_inspection() {
            run.inspect(inspector)?;
            return Ok(whole(run.report(self)));
        }
        let report = Report {
            inspection: Inspection::Pending,
            ..run.report(self)
        };
        let (inspector, run) = (Arc::clone(inspector), Box::new(run));
        Ok(Verdict {
            report,
            pending: Some(PendingInspection { inspector, run }),
        })
    }

    /// The compiler's part of a report, and the program if there is one.
    pub(crate) fn compile(
        &self,
        source: &str,
        exercise: Option<&Exercise>,
    ) -> Result<(Report, Option<Image>), WorkerError> {
        let function = exercise.filter(|exercise| exercise.harness.is_some());
        let arguments = function.map(|it| &it.workload(self.sizes()).arguments[..]);
        let compiled = self.compiler.cuda(source, arguments)?;
        let compilation = Compilation {
            succeeded: compiled.result.is_ok(),
            output: &compiled.output.replace('\0', ""),
            arguments,
        };
        let mut report = compile_report(self.device(), &compilation);
        let kernels = kernel_resources(compilation.output);
        report.kernels = kernels.clone();
        for kernel in &mut report.kernels {
            kernel.name = demangle(&kernel.name);
        }
        if let Err(Refusal::OverLimit(limit)) = compiled.result {
            report.status = Status::OverLimit;
            report.findings = vec![over_limit(
                limit,
                None,
                &self.settings.limits,
                self.backend(),
            )];
        }
        Ok((
            report,
            compiled.result.ok().map(|bytes| Image { bytes, kernels }),
        ))
    }

    pub(crate) fn take_turn(&self) -> Result<Turn, WorkerError> {
        match &self.runners {
            Runners::Gpu { pool, .. } => pool.take(),
            Runners::Emulator(launch) => Runner::start(launch).map(Turn::unpooled),
        }
    }

    pub(crate) fn in_english(&self, report: Result<Report, WorkerError>) -> Report {
        let mut report = report.unwrap_or_else(|error| {
            tracing::error!("a job failed: {error}");
            Report::platform_error(Some(self.device()), &error.to_string().replace('\0', ""))
        });
        Locale::ENGLISH.localise(&mut report);
        report
    }
}

fn references(settings: &Settings) -> Result<Cache, WorkerError> {
    Ok(Cache::new(
        settings.folder("references", 0o700)?,
        REFERENCE_CAPACITY,
    ))
}

/// Never empty. `None` is the emulator.
fn devices(choice: BackendChoice) -> Result<Vec<Option<Gpu>>, WorkerError> {
    if choice == BackendChoice::Only(Backend::Emulator) {
        return Ok(vec![None]);
    }
    match gpu::find() {
        Ok(gpus) => Ok(gpus.into_iter().map(Some).collect()),
        Err(error) if choice == BackendChoice::Auto => {
            tracing::info!("using the emulator, as there is {error}");
            Ok(vec![None])
        }
        Err(error) => Err(error),
    }
}
