//! Runs a compiled submission and has it judged.

mod function;
mod oracle;
mod program;
mod run;

use academy_analysis::{Audit, Grading, Trial, exercise_report};
use academy_trace::{
    Ending, Exercise, KernelResources, Micros, Rule, Status, Tolerance, Trace, Workload,
};
use serde::{Deserialize, Serialize};

use crate::runner::Stopper;
use crate::{Engine, WorkerError};
pub use run::Run;

pub struct Image {
    pub bytes: Vec<u8>,
    /// With their names still mangled.
    pub kernels: Vec<KernelResources>,
}

/// What the author's solution did on this device.
#[derive(Default, Serialize, Deserialize)]
struct Reference {
    time: Option<Micros>,
    stdout: String,
}

/// All that a run leaves behind.
struct Evidence {
    trace: Trace,
    trials: Vec<Trial>,
    completed: bool,
    audit: Option<Audit>,
}

impl Evidence {
    fn of_program(trace: Trace) -> Self {
        Self {
            trials: vec![Trial::of_program(&trace)],
            completed: matches!(trace.ending, Ending::Exited { .. }),
            audit: None,
            trace,
        }
    }
}

#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// Measuring the author's solution.
    Reference,
    Grading(&'a Reference),
    /// Only what the emulator sees is kept. The budget is in instructions of a warp.
    Inspection {
        budget: Option<u64>,
    },
}

struct Job<'a> {
    engine: &'a Engine,
    exercise: &'a Exercise,
    workload: &'a Workload,
    purpose: Purpose<'a>,
}

impl<'a> Job<'a> {
    fn new(engine: &'a Engine, exercise: &'a Exercise, purpose: Purpose<'a>) -> Self {
        Self {
            engine,
            exercise,
            workload: exercise.workload(engine.sizes()),
            purpose,
        }
    }

    /// `None` unless a learner's submission is being graded.
    fn against(&self) -> Option<&'a Reference> {
        match self.purpose {
            Purpose::Grading(reference) => Some(reference),
            _ => None,
        }
    }

    fn gather(&self, image: &Image, started: &dyn Fn(Stopper)) -> Result<Evidence, WorkerError> {
        match &self.exercise.harness {
            Some(harness) => function::gather(self, harness, image, started),
            None => program::gather(self, image, started),
        }
    }

    fn grading<'b>(&'b self, evidence: &'b Evidence) -> Grading<'b> {
        Grading {
            workload: self.workload,
            requires_gpu: self.exercise.requires_gpu,
            profile: &self.engine.profile,
            limits: &self.engine.settings.limits,
            trace: &evidence.trace,
            trials: &evidence.trials,
            completed: evidence.completed,
            audit: evidence.audit,
            reference: self.against().and_then(|it| it.time),
        }
    }

    /// Once for each version of the exercise and each device; then it is kept.
    fn reference(&self) -> Result<Reference, WorkerError> {
        if self.exercise.harness.is_some() && !self.has(|it| matches!(it, Rule::Time { .. })) {
            return Ok(Reference::default());
        }
        let faulty = |why: &str| WorkerError::Exercise(format!("its reference solution {why}"));
        let measure = || {
            let (_, image) = self
                .engine
                .compile(&self.exercise.reference, Some(self.exercise))?;
            let image = image.ok_or_else(|| faulty("does not compile"))?;
            let evidence = self.gather(&image, &drop)?;
            let report = exercise_report(&self.grading(&evidence));
            let sound = evidence.completed && evidence.trials.iter().all(Trial::is_sound);
            if !sound || !matches!(report.status, Status::Passed | Status::Failed) {
                return Err(faulty("does not run to a right answer"));
            }
            Ok(Reference {
                time: report.timing.map(|timing| timing.total_us),
                stdout: report.stdout,
            })
        };
        let exercise = serde_json::to_string(self.exercise).map_err(std::io::Error::other)?;
        (self.engine.references).get_or_make(&[&self.engine.identity, &exercise], measure, |_| true)
    }

    fn has(&self, test: impl Fn(Rule) -> bool) -> bool {
        self.workload.checks.iter().any(|check| test(check.rule))
    }

    fn wants_audit(&self) -> bool {
        self.against().is_some() && self.has(|rule| rule == Rule::OnDevice)
    }

    /// `None` when the exercise does not judge the output.
    fn tolerance(&self) -> Option<Tolerance> {
        self.workload
            .checks
            .iter()
            .find_map(|check| match check.rule {
                Rule::Output { tolerance } => Some(tolerance),
                _ => None,
            })
    }
}
