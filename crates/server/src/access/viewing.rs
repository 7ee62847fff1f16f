//! Staff who view their class as a learner. It only ever takes rights away, so a cookie holds it.

use academy_store::{ClassId, UserId};
use time::OffsetDateTime;

use crate::Visitor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewing {
    pub class: ClassId,
    /// Stands for the time of joining, so that attempts start afresh.
    pub since: OffsetDateTime,
}

impl Viewing {
    pub(crate) const COOKIE: &str = "view-as";

    pub(crate) fn cookie_value(self, user: UserId) -> String {
        let micros = self.since.unix_timestamp_nanos() / 1000;
        format!("{user}.{}.{micros}", self.class)
    }

    /// The cookie names its user, so the next to sign in on this browser is left alone.
    pub fn of(visitor: &Visitor) -> Option<Self> {
        let mut parts = visitor.cookie(Self::COOKIE)?.split('.');
        let user: UserId = parts.next()?.parse().ok()?;
        let class = parts.next()?.parse().ok()?;
        let micros: u64 = parts.next()?.parse().ok()?;
        let since = OffsetDateTime::from_unix_timestamp_nanos(i128::from(micros) * 1000).ok()?;
        (visitor.account()?.id == user).then_some(Self { class, since })
    }
}
