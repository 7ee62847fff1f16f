//! Keeps a job's lease while it is worked on, and stops its program once the lease is lost.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use academy_trace::protocol::{self, Lease, Progress, Stage};
use serde::de::IgnoredAny;

use super::connection::{Connection, Failure};
use crate::Stopper;

/// A job that is over sooner than this is not worth a write to the database.
const QUIET_START: Duration = Duration::from_millis(60);
/// A renewal is also how a worker learns that a job was cancelled, and this one holds the device.
const WHILE_RUNNING: Duration = Duration::from_secs(1);

pub(super) enum News {
    Started(Stopper),
    /// Of a lab, from 0 to 1.
    Done(f64),
}

/// The job has outlasted every limit, as one does on a device that hangs.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Overdue;

/// Passes on each piece of news, and renews the lease when there is none, until `news` ends.
pub(super) fn keep(
    server: &Connection,
    lease: &Lease,
    news: Receiver<News>,
    longest: Duration,
) -> Result<(), Overdue> {
    let began = Instant::now();
    let mut every = Duration::from_secs(lease.seconds) / 4;
    // A renewal that hangs must leave time for another.
    let patience = (every * 2).max(WHILE_RUNNING);
    let mut progress = Progress {
        attempt: lease.attempt.clone(),
        stage: Stage::Compiling,
        fraction: None,
    };
    let mut program = None;
    let mut due = Instant::now() + every;
    loop {
        match news.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(latest) => {
                match latest {
                    News::Started(stopper) => program = Some(stopper),
                    News::Done(fraction) => progress.fraction = Some(fraction),
                }
                progress.stage = Stage::Running;
                every = every.min(WHILE_RUNNING);
                due = due.min(Instant::now() + QUIET_START);
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) if began.elapsed() > longest => return Err(Overdue),
            Err(RecvTimeoutError::Timeout) => {
                let path = protocol::PROGRESS_PATH;
                let sent = server.post_within::<IgnoredAny>(patience, path, &progress);
                // After any other refusal the lease may still hold, and a kill would be graded.
                if let Err(Failure::Refused { status: 409, .. }) = sent {
                    break;
                }
                due = Instant::now() + every;
            }
        }
    }
    loop {
        if let Some(program) = program.take() {
            program.stop();
        }
        match news.recv_timeout(longest.saturating_sub(began.elapsed())) {
            Ok(News::Started(stopper)) => program = Some(stopper),
            Ok(News::Done(_)) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => return Err(Overdue),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::TcpListener;
    use std::sync::mpsc::channel;

    use academy_trace::lab::Lab;
    use academy_trace::protocol::{Attempt, Task};

    use super::*;

    #[test]
    fn a_proxys_refusal_does_not_end_a_lease_but_a_job_that_never_ends_does() {
        let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Connection::new(&format!("http://{}", proxy.local_addr().unwrap()), "token");
        std::thread::spawn(move || {
            for mut stream in proxy.incoming().flatten() {
                let _ = stream.write_all(b"HTTP/1.1 404 Not Found\r\ncontent-length: 0\r\n\r\n");
                let _ = stream.read(&mut [0; 4096]);
            }
        });
        let lease = Lease {
            attempt: Attempt {
                job: "job".into(),
                token: "token".into(),
            },
            seconds: 1,
            task: Task::Lab { lab: Lab::Streams },
        };
        let (_still_working, news) = channel();
        let kept = keep(&server, &lease, news, Duration::from_secs(1));
        assert_eq!(kept, Err(Overdue));
    }
}
