//! Authoring: who has a course, its draft, its way through the checks, and its history.
//!
//! ```text
//!   draft = current version + edits --.
//!                                     +--> publication --trials on workers--> release
//!   an uploaded folder ---------------'                                          |
//!                                       an earlier release --roll back--> release
//! ```

mod authors;
mod draft;
mod publications;
mod releases;
mod trials;
mod usage;

use academy_trace::Bytes;

pub use authors::{Authored, CoAuthor};
pub use draft::{CourseDraft, Edit, FileChange, Revision};
pub use publications::{NewPublication, NewTrial, Publication, PublicationState};
pub(crate) use releases::NewRelease;
pub use releases::{Origin, Release};
pub use trials::{DueTrial, TrialState, TrialVerdict};
pub use usage::{Part, Usage};

/// For one author, published or not.
pub const MAX_COURSES: i64 = 50;
/// Checks and publications that one author has under way.
pub const MAX_CHECKS: i64 = 3;
pub const MAX_CHECKS_AN_HOUR: i64 = 120;

/// The most that a draft may hold.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub files: usize,
    pub bytes: Bytes,
}

/// Why an author's request was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Denial {
    #[error("the course's id is taken")]
    IdTaken,
    #[error("the author has too many courses")]
    TooManyCourses,
    #[error("the author has too many checks under way")]
    TooManyChecks,
    #[error("{0} has changed since that revision")]
    EditConflict(String),
    #[error("the draft has unpublished changes")]
    DraftHasEdits,
    #[error("the draft would be too large")]
    DraftFull,
    #[error("the course has changed meanwhile")]
    CourseChanged,
    #[error("the course has been published")]
    Published,
    #[error("no instructor has that address")]
    NoSuchInstructor,
    #[error("the course would have no author")]
    LastAuthor,
}
