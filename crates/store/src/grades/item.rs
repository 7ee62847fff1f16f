//! The name of a thing that has points.

use std::borrow::Borrow;
use std::fmt;

use serde::Serialize;

/// An exercise's id, or `LESSON.QUESTION`. No id holds a dot, so the two cannot collide, and an
/// exercise keeps its key when it moves to another lesson.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(transparent)]
pub struct ItemKey(pub(super) String);

impl ItemKey {
    pub fn exercise(id: &str) -> Self {
        Self(id.to_owned())
    }

    pub fn question(lesson: &str, id: &str) -> Self {
        Self(format!("{lesson}.{id}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for ItemKey {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ItemKey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
