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

/// Passes on each piece of news, and renews the lease when there is none, until `news` ends.
pub(super) fn keep(server: &Connection, lease: &Lease, news: Receiver<News>) {
    let mut every = Duration::from_secs(lease.seconds) / 4;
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
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                let sent = server.post::<IgnoredAny>(protocol::PROGRESS_PATH, &progress);
                if let Err(Failure::Refused { .. }) = sent {
                    break;
                }
                due = Instant::now() + every;
            }
        }
    }
    let later = news.into_iter().filter_map(|news| match news {
        News::Started(stopper) => Some(stopper),
        News::Done(_) => None,
    });
    program.into_iter().chain(later).for_each(|it| it.stop());
}
