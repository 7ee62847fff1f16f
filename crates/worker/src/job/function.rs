//! Calls a solution's `solve` again and again, each time with fresh inputs, and checks each call.

use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use academy_analysis::{Audit, Trial, compare, is_answer, needs_more_calls, poison};
use academy_runner::control::{Command, Launches, Reply};
use academy_trace::{Backend, Bytes, Harness, Micros, Role};

use super::oracle::Oracle;
use super::{Evidence, Image, Job, Purpose};
use crate::WorkerError;
use crate::runner::Stopper;
use crate::runner::assemble::is_moment;
use crate::runner::pool::Turn;

/// How long the worker spins for `solve` to return, before it sleeps between looks.
const SPIN: Duration = Duration::from_millis(20);
/// What the worker's clock may add to the runner's: two messages, and a wake-up if it slept.
const SLACK: Micros = Micros(100.0);
const SLACK_SHARE: f64 = 0.02;

/// Warm-up calls, timed calls, and further timed calls for an unsettled result or a reference.
fn schedule(job: &Job<'_>) -> (usize, usize, usize) {
    match (job.purpose, job.engine.backend()) {
        // Enough to show what one call leaves behind for the next.
        (Purpose::Inspection { .. }, _) => (0, 3, 0),
        (_, Backend::Gpu) => (2, 11, 20),
        (_, Backend::Emulator) => (1, 5, 4),
    }
}

struct Session<'a> {
    job: &'a Job<'a>,
    runner: Turn,
    oracle: Oracle<'a>,
    /// The arguments as `solve` left them, and between calls the poison for its outputs.
    scratch: Vec<u8>,
    trials: Vec<Trial>,
}

pub(super) fn gather(
    job: &Job<'_>,
    harness: &Harness,
    image: &Image,
    started: &dyn Fn(Stopper),
) -> Result<Evidence, WorkerError> {
    let arguments = &job.workload.arguments;
    let oracle = Oracle::start(job.engine, harness, arguments)?;
    oracle.order_case()?;
    let mut runner = job.engine.take_turn()?;
    started(runner.stopper()?);
    let load = Command::Load {
        arguments: Some(arguments.clone()),
        kernels: image.kernels.clone(),
        launches: Launches::On,
        budget: match job.purpose {
            Purpose::Inspection { budget } => budget,
            _ => None,
        },
    };
    runner.load(&image.bytes, Bytes(oracle.case.len() as u64), &load)?;
    let session = Session {
        job,
        runner,
        scratch: vec![0; oracle.case.len()],
        oracle,
        trials: Vec::new(),
    };
    session.run()
}

impl Session<'_> {
    fn run(mut self) -> Result<Evidence, WorkerError> {
        let (warm_up, timed, further) = schedule(self.job);
        let mut alive = self.repeat(warm_up, false)? && self.repeat(timed, true)?;
        if alive && self.is_sound() {
            let so_far = self.evidence(true)?;
            if self.job.against().is_none() || needs_more_calls(&self.job.grading(&so_far)) {
                // A slow solution must not run out of time over calls that we chose to add.
                let spent = self.runner.time_spent;
                self.runner.time_left += spent * 2;
                alive = self.repeat(further, true)?;
            }
        }
        let mut audited = None;
        if alive && self.is_sound() && self.job.wants_audit() {
            let before = self.evidence(true)?;
            let (audit, trial) = self.audit()?;
            // Whatever a program does without its kernels, a crash included, is no fault of its own.
            let Some(trial) = trial else {
                let audit = Some(audit);
                return Ok(Evidence { audit, ..before });
            };
            audited = Some((audit, trial.calls));
        }
        self.runner.send(&Command::Finish);
        self.runner.await_end()?;
        let mut evidence = self.evidence(alive)?;
        if let Some((audit, calls)) = audited {
            evidence.audit = Some(audit);
            evidence.trace.calls.retain(|it| !calls.contains(&it.id));
        }
        Ok(evidence)
    }

    fn is_sound(&self) -> bool {
        self.trials.iter().all(Trial::is_sound)
    }

    /// Stops at the first wrong call. False if the program has ended.
    fn repeat(&mut self, count: usize, timed: bool) -> Result<bool, WorkerError> {
        for _ in 0..count {
            if !self.is_sound() {
                break;
            }
            match self.call(Launches::On)? {
                Some(trial) => self.trials.push(Trial { timed, ..trial }),
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// Gives no trial if the program ended. What it printed meanwhile is dropped.
    fn audit(&mut self) -> Result<(Audit, Option<Trial>), WorkerError> {
        // A loop that waits for a kernel's result would now never end.
        let usual = self.runner.time_spent / self.trials.len().max(1) as u32;
        let time_left = std::mem::replace(
            &mut self.runner.time_left,
            usual * 10 + Duration::from_secs(1),
        );
        let printed = self.runner.printed();
        let trial = self.call(Launches::Off)?;
        self.runner.time_left = time_left;
        self.runner.forget_output_after(printed);
        let arrays = |role: Role| -> Vec<&[u8]> {
            let ranges = self.oracle.with_role(role);
            ranges.map(|(_, range)| &self.oracle.case[range]).collect()
        };
        let (inputs, outputs) = (arrays(Role::Input), arrays(Role::Output));
        let record = self.runner.record()?;
        let mut samples = record.upload_samples();
        let audit = Audit {
            right_without_kernels: trial.as_ref().is_some_and(|it| it.mismatch.is_none()),
            uploaded_the_answer: samples.any(|sample| is_answer(sample, &inputs, &outputs)),
        };
        Ok((audit, trial))
    }

    /// `None` if the program ended instead of returning.
    fn call(&mut self, launches: Launches) -> Result<Option<Trial>, WorkerError> {
        self.stage()?;
        let on_gpu = self.job.engine.backend() == Backend::Gpu;
        let runner = &mut self.runner;
        runner.send(&Command::Stage { launches });
        let spin = if on_gpu { SPIN } else { Duration::ZERO };
        match runner.reply(spin) {
            Some(Reply::Staged) => {}
            other => return runner.unexpected(other).map(|()| None),
        }
        let began = Instant::now();
        runner.send(&Command::Solve);
        let span = match runner.reply(spin) {
            Some(Reply::Solved(span))
                if is_moment(span.start) && is_moment(span.end - span.start) =>
            {
                span
            }
            other => return runner.unexpected(other).map(|()| None),
        };
        let outside = Micros::from(began.elapsed());
        // No sooner, as the oracle would compete with the timed call for memory.
        self.oracle.order_case()?;
        let collection = match runner.reply(Duration::ZERO) {
            Some(Reply::Collected(collection)) => collection,
            other => return runner.unexpected(other).map(|()| None),
        };
        runner.buffers.read_exact_at(&mut self.scratch, 0)?;

        // The program can reach the runner's clock but not ours.
        let least = Micros(outside.0 * (1.0 - SLACK_SHARE)) - SLACK;
        let inside = span.end - span.start;
        let (expected, actual) = (&self.oracle.case, &self.scratch);
        let mismatch = self.job.tolerance().and_then(|tolerance| {
            self.oracle
                .with_role(Role::Output)
                .find_map(|(argument, range)| {
                    compare(
                        argument,
                        &expected[range.clone()],
                        &actual[range],
                        tolerance,
                    )
                })
        });
        let mut inputs = self.oracle.with_role(Role::Input);
        let altered = inputs.find(|(_, range)| expected[range.clone()] != actual[range.clone()]);
        Ok(Some(Trial {
            calls: span.first_call..=span.last_call,
            start: span.start,
            time: if on_gpu { inside.max(least) } else { inside },
            timed: false,
            mismatch,
            altered_input: altered.map(|(argument, _)| argument.name.clone()),
            changed_late: collection.changed_late,
            device_error: collection
                .device_error
                .map(|error| error.replace(char::is_control, "")),
        }))
    }

    /// The expected outputs never enter the runner's memory.
    fn stage(&mut self) -> Result<(), WorkerError> {
        self.oracle.next_case()?;
        let buffers = &self.runner.buffers;
        for (_, range) in self.oracle.with_role(Role::Input) {
            buffers.write_all_at(&self.oracle.case[range.clone()], range.start as u64)?;
        }
        for (argument, range) in self.oracle.with_role(Role::Output) {
            self.scratch[range.clone()].fill(poison(argument.element));
            buffers.write_all_at(&self.scratch[range.clone()], range.start as u64)?;
        }
        Ok(())
    }

    fn evidence(&mut self, completed: bool) -> Result<Evidence, WorkerError> {
        Ok(Evidence {
            trace: self.runner.record()?.into_trace(self.job.engine.device())?,
            trials: self.trials.clone(),
            completed,
            audit: None,
        })
    }
}
