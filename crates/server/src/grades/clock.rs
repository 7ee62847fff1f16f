//! Times as a class's own clock showed them.

use std::collections::HashSet;

use academy_store::Class;
use time::OffsetDateTime;

use crate::{AppState, Result};

/// Moments that are equal are the same whatever their offsets, so each finds its local self.
pub struct Clock(HashSet<OffsetDateTime>);

impl Clock {
    /// Only Postgres knows time zones, so a page asks for all its times at once.
    pub async fn new(state: &AppState, class: &Class, times: &[OffsetDateTime]) -> Result<Self> {
        let local = state.store.in_zone(&class.time_zone, times).await?;
        Ok(Self(local.into_iter().collect()))
    }

    pub fn local(&self, at: &OffsetDateTime) -> OffsetDateTime {
        *self.0.get(at).unwrap_or(at)
    }

    pub fn show(&self, at: &OffsetDateTime) -> String {
        let at = self.local(at);
        format!("{} {:02}:{:02}", at.date(), at.hour(), at.minute())
    }

    /// For a submission, where a second can make it late.
    pub fn exact(&self, at: &OffsetDateTime) -> String {
        format!("{}:{:02}", self.show(at), at.second())
    }
}
