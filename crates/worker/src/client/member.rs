//! One device's slots, each of which claims a job, does it and delivers the result.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use academy_trace::protocol::{self, Claim, Hello, Lease, Outcome, Task, WorkerId};
use academy_trace::{Report, Status};

use super::RETRY_AFTER;
use super::connection::{Connection, Failure};
use super::delivery::{Courier, Inspect};
use super::lease::{self, News};
use super::standing::Standing;
use crate::{Engine, WorkerError};

/// Far more than every slot's job at its limits, one after another.
const LONGEST_JOB: Duration = Duration::from_mins(20);
/// Errors that a sick card or driver gives as well as a wrong program.
const DEVICE_ERRORS: [&str; 9] = [
    "cudaErrorDeviceUninitialized",
    "cudaErrorDevicesUnavailable",
    "cudaErrorECCUncorrectable",
    "cudaErrorInitializationError",
    "cudaErrorNoDevice",
    "cudaErrorNvlinkUncorrectable",
    "cudaErrorOperatingSystem",
    "cudaErrorSystemNotReady",
    "cudaErrorUnknown",
];

pub(super) struct Member {
    pub standing: Standing,
    engine: Engine,
    server: Arc<Connection>,
    courier: Courier,
    jobs: AtomicUsize,
}

impl Member {
    pub fn new(engine: Engine, server: Connection, hello: Hello, courier: Courier) -> Self {
        let server = Arc::new(server);
        Self {
            standing: Standing::new(Arc::clone(&server), hello),
            engine,
            server,
            courier,
            jobs: AtomicUsize::new(0),
        }
    }

    pub fn slots(&self) -> u32 {
        self.standing.hello.slots
    }

    pub fn is_busy(&self) -> bool {
        self.jobs.load(Ordering::Relaxed) > 0
    }

    /// One slot's life.
    pub fn serve(&self, stop: &AtomicBool) -> Result<(), Failure> {
        let is_cut_off = &self.standing.is_cut_off;
        let mut failures = 0;
        while !stop.load(Ordering::Relaxed) {
            match self.claim() {
                Ok((worker, lease)) => {
                    failures = 0;
                    is_cut_off.store(false, Ordering::Relaxed);
                    lease.iter().for_each(|lease| self.fulfil(&worker, lease));
                }
                Err(Failure::Unreachable(why)) => {
                    // One failure is a restart, or this very process shutting down.
                    failures += 1;
                    if failures > 1 && !is_cut_off.swap(true, Ordering::Relaxed) {
                        tracing::warn!("waiting for the server: {why}");
                    }
                    thread::sleep(RETRY_AFTER);
                }
                Err(refusal) => return Err(refusal),
            }
        }
        Ok(())
    }

    fn claim(&self) -> Result<(WorkerId, Option<Lease>), Failure> {
        let worker = self.standing.id(&self.engine)?;
        let claim = Claim { worker };
        let lease = match self.server.post(protocol::CLAIM_PATH, &claim) {
            Err(Failure::Refused { status: 410, .. }) => {
                self.standing.forget(&claim.worker);
                None
            }
            claimed => claimed?,
        };
        let read = |lease: Lease<serde_json::Value>| {
            Ok(Lease {
                task: serde_json::from_value(lease.task).map_err(Failure::Outdated)?,
                attempt: lease.attempt,
                seconds: lease.seconds,
            })
        };
        Ok((claim.worker, lease.map(read).transpose()?))
    }

    fn fulfil(&self, worker: &WorkerId, lease: &Lease) {
        self.jobs.fetch_add(1, Ordering::Relaxed);
        let (tell, news) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(|| {
                if lease::keep(&self.server, lease, news, LONGEST_JOB).is_err() {
                    self.standing.take_out(worker, "a job did not end".into());
                }
            });
            let tell = tell;
            let perform = || self.perform(&lease.task, &|news| drop(tell.send(news)));
            let (outcome, inspect) = catch_unwind(AssertUnwindSafe(perform)).unwrap_or_else(|_| {
                let panicked = WorkerError::Runner("the worker panicked".into());
                (self.fault(panicked), None)
            });
            let is_suspect = matches!(&outcome, Outcome::Report(it) if casts_doubt(it));
            if !(is_suspect && self.standing.is_to_blame(&self.engine, worker)) {
                self.courier.deliver(lease, outcome, inspect);
            }
        });
        self.jobs.fetch_sub(1, Ordering::Relaxed);
    }

    fn perform(&self, task: &Task, tell: &dyn Fn(News)) -> (Outcome, Option<Inspect>) {
        let mut inspect = None;
        let report = match task {
            Task::Check(submission) => self.engine.check(submission),
            Task::Run(submission) => {
                let started = |stopper| tell(News::Started(stopper));
                let verdict = self.engine.verdict(submission, &started);
                inspect = verdict
                    .pending
                    .map(|it| Box::new(move || it.finish()) as Inspect);
                verdict.report
            }
            Task::Lab { lab } => {
                return match self.engine.lab(*lab, &|done| tell(News::Done(done))) {
                    Ok(result) => (Outcome::Lab(Box::new(result)), None),
                    Err(error) => (self.fault(error), None),
                };
            }
        };
        (Outcome::Report(Box::new(report)), inspect)
    }

    fn fault(&self, error: WorkerError) -> Outcome {
        Outcome::Report(Box::new(self.engine.in_english(Err(error))))
    }
}

/// Whether the fault might be this device's or this host's.
fn casts_doubt(report: &Report) -> bool {
    let mut errors = report.calls.iter().filter_map(|call| call.error.as_deref());
    report.status == Status::PlatformError || errors.any(|error| DEVICE_ERRORS.contains(&error))
}
