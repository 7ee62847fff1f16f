//! Parsing authors' files: off the async threads, a few at a time, and not twice in a row.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use academy_course::{ContentHash, CourseFiles, Fault, Review};
use academy_store::studio::Revision;
use academy_store::{PublicationId, UserId};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::turns::Places;
use crate::{Error, Result};

/// Each holds a core, and a whole course in memory.
const AT_ONCE: usize = 2;
const SHELVES: usize = 8;

pub struct Reading {
    pub files: CourseFiles,
    pub hash: ContentHash,
    /// In the order of `files`.
    pub revisions: Vec<Revision>,
    pub review: Review,
}

impl Reading {
    pub fn of(files: CourseFiles) -> Self {
        Self {
            hash: files.hash(),
            revisions: files.iter().map(|(_, text)| Revision::of(text)).collect(),
            review: Review::of(&files),
            files,
        }
    }

    /// What keeps these files from being published as the course `id`, short of running them.
    pub fn faults(&self, id: &str) -> Vec<Fault> {
        let named = self.review.draft().map(|course| course.id.as_str());
        let other = named.filter(|named| !named.is_empty() && *named != id);
        let fault = other.map(|other| {
            let problem = format!("this course's id is `{id}`, not `{other}`");
            let fix = format!("write `id = \"{id}\"`; for another id, fork the course");
            let mut lines = self.files.get("course.toml").unwrap_or_default().lines();
            Fault {
                line: lines
                    .position(|line| line.starts_with("id"))
                    .map(|at| at + 1),
                ..Fault::new("course.toml", problem, fix)
            }
        });
        (fault.into_iter().chain(self.review.faults.clone())).collect()
    }
}

/// Holds one reading, the latest.
#[derive(Clone, PartialEq, Eq)]
pub enum Shelf {
    Draft(String),
    Publication(PublicationId),
    /// An earlier version that someone is looking at.
    Version,
}

pub(crate) struct Readings {
    /// The server's own work has no user.
    places: Places<Option<UserId>>,
    /// The most recent first.
    shelves: Mutex<VecDeque<(Shelf, Arc<Reading>)>>,
    /// The fingerprints of the built-in courses' programs.
    pub(super) built_in: OnceCell<HashSet<[u8; 32]>>,
}

impl Default for Readings {
    fn default() -> Self {
        Self {
            places: Places::new(AT_ONCE),
            shelves: Mutex::default(),
            built_in: OnceCell::new(),
        }
    }
}

impl Readings {
    pub(super) async fn work<T: Send + 'static>(
        &self,
        user: Option<UserId>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        // The place goes with the job, which runs on even if its request is dropped.
        let place = self.places.take(user).await;
        let done = spawn_blocking(move || (job(), place)).await;
        Ok(done.map_err(Error::internal)?.0)
    }

    pub(super) async fn read(
        &self,
        user: Option<UserId>,
        shelf: Shelf,
        stored: academy_store::CourseFiles,
    ) -> Result<Arc<Reading>> {
        let last = self.on(&shelf);
        let reading = self.work(user, move || {
            let files = CourseFiles::new(stored)?;
            let same = last.filter(|last| last.files == files);
            Ok(same.unwrap_or_else(|| Arc::new(Reading::of(files))))
        });
        let reading: Result<_, academy_course::Faults> = reading.await?;
        let reading = reading.map_err(Error::internal)?;
        self.put(shelf, reading.clone());
        Ok(reading)
    }

    pub(super) fn on(&self, shelf: &Shelf) -> Option<Arc<Reading>> {
        let shelves = self.shelves();
        let found = shelves.iter().find(|(known, _)| known == shelf);
        found.map(|(_, reading)| reading.clone())
    }

    pub(super) fn put(&self, shelf: Shelf, reading: Arc<Reading>) {
        let mut shelves = self.shelves();
        shelves.retain(|(known, _)| *known != shelf);
        shelves.push_front((shelf, reading));
        shelves.truncate(SHELVES);
    }

    fn shelves(&self) -> MutexGuard<'_, VecDeque<(Shelf, Arc<Reading>)>> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
