//! A whole program, whose `main` runs once.

use academy_analysis::{Audit, compare_text};
use academy_runner::control::{Command, Launches};
use academy_trace::{Bytes, Trace};

use super::{Evidence, Image, Job};
use crate::runner::Stopper;
use crate::{Engine, WorkerError};

pub fn run(
    engine: &Engine,
    image: &Image,
    launches: Launches,
    budget: Option<u64>,
    started: &dyn Fn(Stopper),
) -> Result<Trace, WorkerError> {
    let mut runner = engine.take_turn()?;
    started(runner.stopper()?);
    let load = Command::Load {
        arguments: None,
        kernels: image.kernels.clone(),
        launches,
        budget,
    };
    runner.load(&image.bytes, Bytes(0), &load)?;
    runner.await_end()?;
    let record = runner.record()?;
    drop(runner);
    record.into_trace(engine.device())
}

pub(super) fn gather(
    job: &Job<'_>,
    image: &Image,
    started: &dyn Fn(Stopper),
) -> Result<Evidence, WorkerError> {
    let trace = run(job.engine, image, Launches::On, None, started)?;
    let mismatch =
        |trace: &Trace| compare_text(&job.against()?.stdout, &trace.stdout, job.tolerance()?);
    let mut evidence = Evidence::of_program(trace);
    evidence.trials[0].mismatch = mismatch(&evidence.trace);
    if evidence.completed && evidence.trials[0].is_sound() && job.wants_audit() {
        let idle = run(job.engine, image, Launches::Off, None, &drop)?;
        evidence.audit = Some(Audit {
            right_without_kernels: mismatch(&idle).is_none(),
            uploaded_the_answer: false,
        });
    }
    Ok(evidence)
}
