//! Hands a job's result to the server: the verdict at once, and its inspection when that is done.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use academy_trace::protocol::{self, Amendment, Attempt, Finish, Lease, Outcome};
use academy_trace::{Inspection, Report};
use serde::Serialize;
use serde::de::IgnoredAny;

use super::RETRY_AFTER;
use super::backlog::Backlog;
use super::connection::{Connection, Failure};

/// One that starts later than this might end after the server has stopped waiting.
const LATEST_START: Duration = Duration::from_secs(protocol::INSPECTION_WAIT_SECONDS / 2);

/// Gives the report with its inspection.
pub(super) type Inspect = Box<dyn FnOnce() -> Report + Send>;

#[derive(Clone)]
pub(super) struct Courier {
    pub server: Arc<Connection>,
    pub inspections: Backlog,
}

impl Courier {
    /// Returns once the verdict is delivered.
    pub fn deliver(&self, lease: &Lease, mut outcome: Outcome, inspect: Option<Inspect>) {
        let planned = inspect.and_then(|inspect| Some((self.inspections.reserve()?, inspect)));
        if let (None, Outcome::Report(report)) = (&planned, &mut outcome)
            && report.inspection == Inspection::Pending
        {
            tracing::debug!("too many inspections are waiting, so one is skipped");
            report.inspection = Inspection::Skipped;
        }
        let attempt = lease.attempt.clone();
        let finish = Finish { attempt, outcome };
        // For as long as the lease might hold.
        let patience = Duration::from_secs(lease.seconds) * 3;
        if let Err(failure) = self.send(protocol::FINISH_PATH, &finish, patience) {
            return tracing::warn!(
                "job {}'s result was not taken: {failure}",
                lease.attempt.job
            );
        }
        if let Some((place, inspect)) = planned {
            let (courier, since) = (self.clone(), Instant::now());
            place.fill(move || {
                let timely = since.elapsed() < LATEST_START;
                let report = timely.then(|| catch_unwind(AssertUnwindSafe(inspect)).ok());
                courier.amend(finish.attempt, report.flatten(), patience);
            });
        }
    }

    fn amend(&self, attempt: Attempt, report: Option<Report>, patience: Duration) {
        let report = report.map(Box::new);
        let amendment = Amendment { attempt, report };
        if let Err(failure) = self.send(protocol::AMEND_PATH, &amendment, patience) {
            let job = &amendment.attempt.job;
            tracing::warn!("job {job}'s inspection was not taken: {failure}");
        }
    }

    /// Keeps trying through a restart of the server.
    fn send(&self, path: &str, body: &impl Serialize, patience: Duration) -> Result<(), Failure> {
        let give_up = Instant::now() + patience;
        loop {
            match self.server.post::<IgnoredAny>(path, body) {
                Err(Failure::Unreachable(_)) if Instant::now() < give_up => {
                    thread::sleep(RETRY_AFTER)
                }
                sent => return sent.map(drop),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Read, Write};
    use std::net::TcpListener;
    use std::sync::mpsc::{self, Receiver};

    use academy_trace::Status;
    use academy_trace::protocol::{Submission, Task};
    use serde_json::Value;

    use super::*;

    /// A courier with one thread, whose server answers `status` and tells of each request as
    /// `path job inspection`.
    fn courier(capacity: usize, status: u16) -> (Courier, Receiver<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (tell, requests) = mpsc::channel();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let mut stream = BufReader::new(stream.unwrap());
                let lines = stream.by_ref().lines().map(|it| it.unwrap().to_lowercase());
                let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let length = head
                    .iter()
                    .find_map(|it| it.strip_prefix("content-length: "));
                let body = stream.by_ref().take(length.unwrap().parse().unwrap());
                let body: Value = serde_json::from_reader(body).unwrap();
                let report = body.pointer("/outcome/report").unwrap_or(&body["report"]);
                let (path, job) = (head[0].split(' ').nth(1).unwrap(), &body["attempt"]["job"]);
                let gist = format!("{path} {job} {}", report["inspection"]);
                tell.send(gist.replace('"', "")).unwrap();
                let refusal = r#"{"error": {"message": "No"}}"#;
                write!(
                    stream.get_mut(),
                    "HTTP/1.1 {status} \r\nconnection: close\r\n\r\n{refusal}"
                )
                .unwrap();
            }
        });
        let courier = Courier {
            server: Arc::new(Connection::new(&url, "token")),
            inspections: Backlog::new(1, capacity),
        };
        (courier, requests)
    }

    fn report(inspection: Inspection) -> Report {
        Report {
            inspection,
            ..Report::new(Status::Ran, None)
        }
    }

    fn deliver(courier: &Courier, job: &str, inspect: impl FnOnce() -> Report + Send + 'static) {
        let (job, token, source) = (job.to_owned(), String::new(), String::new());
        let lease = Lease {
            attempt: Attempt { job, token },
            seconds: 20,
            task: Task::Run(Submission {
                source,
                exercise: None,
            }),
        };
        let verdict = Outcome::Report(Box::new(report(Inspection::Pending)));
        courier.deliver(&lease, verdict, Some(Box::new(inspect)));
    }

    #[test]
    fn verdicts_pass_a_stuck_inspection_and_say_when_there_is_no_room_for_theirs() {
        let (courier, requests) = courier(2, 204);
        let (release, released) = mpsc::channel::<()>();
        deliver(&courier, "slow", move || {
            let _ = released.recv();
            report(Inspection::Done)
        });
        deliver(&courier, "broken", || panic!("on purpose"));
        deliver(&courier, "extra", || report(Inspection::Done));
        assert_eq!(
            requests.try_iter().collect::<Vec<_>>(),
            [
                "/worker/finish slow pending",
                "/worker/finish broken pending",
                "/worker/finish extra skipped"
            ]
        );
        drop(release);
        assert_eq!(
            requests.iter().take(2).collect::<Vec<_>>(),
            ["/worker/amend slow done", "/worker/amend broken null"]
        );
    }

    #[test]
    fn a_verdict_that_is_refused_is_not_inspected() {
        let (courier, _requests) = courier(1, 409);
        let (tell, inspected) = mpsc::channel();
        deliver(&courier, "late", move || {
            tell.send(()).unwrap();
            report(Inspection::Done)
        });
        assert!(inspected.recv().is_err());
        assert!(courier.inspections.reserve().is_some());
    }
}
