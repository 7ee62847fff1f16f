//! Waking the requests that wait: workers' long polls and learners' event streams.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use academy_store::{Notice, RunId};
use academy_trace::protocol::WorkerId;
use tokio::sync::{OwnedMutexGuard, watch};

use crate::turns::Lines;

/// Several tabs may follow one run, but one learner must not hold all our sockets.
const MAX_FOLLOWERS: usize = 16;

type Followers = HashMap<RunId, watch::Sender<()>>;

#[derive(Default)]
pub(crate) struct Wakers {
    queue: watch::Sender<()>,
    courses: watch::Sender<()>,
    runs: Arc<Mutex<Followers>>,
    stopping: watch::Sender<bool>,
    claimers: Lines<String>,
}

impl Wakers {
    pub fn wake(&self, notice: Notice) {
        let wake = |sender: &watch::Sender<()>| sender.send_replace(());
        match notice {
            Notice::Queued => wake(&self.queue),
            Notice::Published => wake(&self.courses),
            Notice::Changed(run) => lock(&self.runs).get(&run).into_iter().for_each(wake),
            Notice::Missed => {
                wake(&self.queue);
                wake(&self.courses);
                lock(&self.runs).values().for_each(wake);
            }
        }
    }

    pub fn queue(&self) -> Alarm {
        self.alarm(&self.queue, None)
    }

    /// A worker's idle slots wait in line, and only the first watches the queue. Otherwise each
    /// new job would send them all to the database at once.
    pub async fn turn_to_claim(&self, worker: &WorkerId) -> OwnedMutexGuard<()> {
        self.claimers.turn(worker.0.clone()).await
    }

    pub fn courses(&self) -> Alarm {
        self.alarm(&self.courses, None)
    }

    /// `None` if the run has too many followers.
    pub fn run(&self, run: RunId) -> Option<Alarm> {
        let mut runs = lock(&self.runs);
        let sender = runs.entry(run).or_default();
        (sender.receiver_count() < MAX_FOLLOWERS)
            .then(|| self.alarm(sender, Some((run, self.runs.clone()))))
    }

    pub fn followers(&self) -> usize {
        let runs = lock(&self.runs);
        runs.values().map(watch::Sender::receiver_count).sum()
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub fn stop(&self) {
        self.stopping.send_replace(true);
    }

    pub fn stopping(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }

    fn alarm(&self, sender: &watch::Sender<()>, entry: Option<Entry>) -> Alarm {
        Alarm {
            changes: Some(sender.subscribe()),
            stopping: self.stopping.subscribe(),
            entry,
        }
    }
}

type Entry = (RunId, Arc<Mutex<Followers>>);

/// Take one before the first query: a change between that query and the wait then still wakes it.
pub(crate) struct Alarm {
    /// `None` only while dropping.
    changes: Option<watch::Receiver<()>>,
    stopping: watch::Receiver<bool>,
    entry: Option<Entry>,
}

impl Alarm {
    /// Waits for a change or for `poll`. False if the server is stopping.
    pub async fn wait(&mut self, poll: Duration) -> bool {
        let Some(changes) = &mut self.changes else {
            return false;
        };
        tokio::select! {
            biased;
            _ = self.stopping.wait_for(|stopping| *stopping) => false,
            _ = tokio::time::timeout(poll, changes.changed()) => true,
        }
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        // Before counting, so that of two that leave at once the second finds nobody.
        self.changes = None;
        if let Some((run, runs)) = &self.entry {
            let mut runs = lock(runs);
            if runs.get(run).is_some_and(watch::Sender::is_closed) {
                runs.remove(run);
            }
        }
    }
}

fn lock<T>(map: &Mutex<T>) -> MutexGuard<'_, T> {
    map.lock().unwrap_or_else(PoisonError::into_inner)
}
