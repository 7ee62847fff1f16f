//! Ids that cannot be mixed up.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        #[serde(transparent)]
        pub struct $name(pub $inner);

        impl From<$inner> for $name {
            fn from(id: $inner) -> Self {
                Self(id)
            }
        }

        impl FromStr for $name {
            type Err = <$inner as FromStr>::Err;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(out)
            }
        }
    };
}

id!(UserId(i64));
id!(TokenId(i64));
id!(InvitationId(i64));
id!(ClassId(i64));
id!(CommentId(i64));
id!(RegradeId(i64));
id!(RunId(Uuid));
id!(PublicationId(Uuid));
id!(
    /// One immutable set of a course's files.
    CourseVersion(i64)
);

/// An exercise by its author's ids, which stay the same from version to version.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ExerciseKey {
    pub course: String,
    pub exercise: String,
}

impl ExerciseKey {
    pub fn new(course: &str, exercise: &str) -> Self {
        Self {
            course: course.to_owned(),
            exercise: exercise.to_owned(),
        }
    }

    /// The `course` and `exercise` columns, which are empty for the playground.
    pub(crate) fn columns(key: Option<&Self>) -> (&str, &str) {
        key.map_or(("", ""), |key| (&key.course, &key.exercise))
    }
}
