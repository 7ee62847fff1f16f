//! A finished run, from which its report can be made before inspection and again after it.

use academy_analysis::{exercise_report, program_report, rate_kernels, with_compilers};
use academy_runner::control::Launches;
use academy_trace::{Backend, Ending, Exercise, Report, Status};

use super::{Evidence, Image, Job, Purpose, Reference, program};
use crate::runner::Stopper;
use crate::{Engine, WorkerError};

pub struct Run {
    image: Image,
    /// The compiler's part of the report.
    compiled: Report,
    exercise: Option<Exercise>,
    reference: Reference,
    evidence: Evidence,
}

impl Run {
    /// `started` is called when the device is the job's.
    pub fn new(
        engine: &Engine,
        image: Image,
        compiled: Report,
        exercise: Option<&Exercise>,
        started: &dyn Fn(Stopper),
    ) -> Result<Self, WorkerError> {
        let (reference, evidence) = match exercise {
            Some(exercise) => {
                let reference = Job::new(engine, exercise, Purpose::Reference).reference()?;
                let job = Job::new(engine, exercise, Purpose::Grading(&reference));
                let evidence = job.gather(&image, started)?;
                (reference, evidence)
            }
            None => {
                let trace = program::run(engine, &image, Launches::On, None, started)?;
                (Reference::default(), Evidence::of_program(trace))
            }
        };
        Ok(Self {
            image,
            compiled,
            exercise: exercise.cloned(),
            reference,
            evidence,
        })
    }

    /// A check rests on inspection, so the verdict has to wait for it.
    pub fn needs_inspection(&self) -> bool {
        let checks = self.exercise.iter().flat_map(|it| &it.gpu.checks);
        checks.into_iter().any(|it| it.rule.needs_inspection())
    }

    /// A program that ran into a limit would only do so again, far more slowly.
    pub fn is_worth_inspecting(&self) -> bool {
        let trace = &self.evidence.trace;
        matches!(trace.ending, Ending::Exited { .. } | Ending::Crashed { .. })
    }

    pub fn inspect(&mut self, emulator: &Engine) -> Result<(), WorkerError> {
        // A check must count what it would count on the emulator back end: everything.
        let limit = emulator.settings.limits.inspection_instructions;
        let budget = (!self.needs_inspection()).then_some(limit);
        let trace = match &self.exercise {
            Some(exercise) if exercise.harness.is_some() => {
                let job = Job::new(emulator, exercise, Purpose::Inspection { budget });
                job.gather(&self.image, &drop)?.trace
            }
            _ => program::run(emulator, &self.image, Launches::On, budget, &drop)?,
        };
        let cut_short = matches!(
            trace.ending,
            Ending::Unsupported { .. } | Ending::OverLimit { .. }
        );
        let mut inspected = trace.inspected.unwrap_or_default();
        inspected.stopped = cut_short.then_some(trace.ending);
        self.evidence.trace.inspected = Some(inspected);
        Ok(())
    }

    /// `engine` gives the device's profile and the limits, which its inspector shares.
    pub fn report(&self, engine: &Engine) -> Report {
        let trace = &self.evidence.trace;
        let mut report = match &self.exercise {
            Some(exercise) => {
                let job = Job {
                    workload: exercise
                        .workload(engine.settings.sizes.unwrap_or(trace.device.backend)),
                    ..Job::new(engine, exercise, Purpose::Grading(&self.reference))
                };
                exercise_report(&job.grading(&self.evidence))
            }
            None => program_report(trace, &engine.profile, &engine.settings.limits),
        };
        report.inspected_smaller = trace.device.backend == Backend::Gpu
            && engine.settings.sizes.is_none()
            && trace.inspected.is_some()
            && (self.exercise.as_ref()).is_some_and(|it| it.gpu.arguments != it.emulator.arguments);
        rate_kernels(&mut report);
        let stopped = trace.inspected.as_ref().and_then(|it| it.stopped.as_ref());
        if self.needs_inspection() && matches!(stopped, Some(Ending::Unsupported { .. })) {
            report.status = Status::Unsupported;
        }
        report.findings = with_compilers(&self.compiled.findings, report.findings);
        report.compiler_output = self.compiled.compiler_output.clone();
        report.kernels = self.compiled.kernels.clone();
        report
    }
}
