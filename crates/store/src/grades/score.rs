//! What a learner's attempts at one item are worth. Every view of a grade goes through here.

use std::cmp::Reverse;

use time::{Duration, OffsetDateTime};

use super::Points;
use crate::RunId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AttemptId {
    Run(RunId),
    Answer(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    Waiting,
    /// A fault of the platform, a program that the worker could not run, or a cancelled run.
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub id: AttemptId,
    /// When it was submitted. When it was graded is of no account.
    pub at: OffsetDateTime,
    pub verdict: Verdict,
    pub emulated: bool,
    /// The verdict comes from a regrade, and the attempt's own was another.
    pub regraded: bool,
}

/// All that a score depends on, besides the attempts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub points: Points,
    /// A prediction earns its points by being made, near or not, and is made once.
    pub is_prediction: bool,
    /// The learner's own.
    pub due: Option<OffsetDateTime>,
    /// Per cent, for each day or part of one.
    pub late_penalty: u32,
    pub gave_up: Option<OffsetDateTime>,
    pub limit: Option<u32>,
    /// When the learner was given the item. What they did earlier was practice: it scores, but
    /// neither uses up the limit nor, by giving up, forfeits anything.
    pub since: OffsetDateTime,
    pub overridden: Option<Points>,
}

/// What one passing attempt earns, and why no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Worth {
    pub attempt: Attempt,
    pub points: Points,
    pub days_late: u32,
    /// The learner had given up, and so had the solution to read.
    pub after_solution: bool,
    /// They gave up when it was no longer practice, so it earns nothing.
    pub forfeited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    /// The override, or else what was earned.
    pub points: Points,
    pub overridden: bool,
    /// The earliest of the passes that earn most.
    pub best: Option<Worth>,
    /// The limit had been used up before `best`. A limit refuses attempts and takes no points
    /// back, so this happens when it was lowered later, or the attempt was made as a guest.
    pub beyond_limit: bool,
    pub attempts: u32,
    pub attempts_left: Option<u32>,
    /// An attempt has not been graded yet.
    pub waiting: bool,
    /// A regrade has changed a verdict.
    pub regraded: bool,
}

impl Score {
    /// By the attempts alone.
    pub fn earned(&self) -> Points {
        self.best.map_or(Points::ZERO, |best| best.points)
    }
}

impl Terms {
    /// The attempts may come in any order.
    pub fn score(&self, attempts: &[Attempt]) -> Score {
        let made = || attempts.iter().filter(|it| it.verdict != Verdict::Void);
        let against_limit = || made().filter(|it| it.at >= self.since);
        let best = (made().filter_map(|attempt| self.worth(attempt)))
            .min_by_key(|it| (Reverse(it.points), it.attempt.at, it.attempt.id));
        let limit = self.limit.filter(|_| !self.is_prediction);
        let used_before =
            |best: Worth| against_limit().filter(|it| it.at < best.attempt.at).count();
        let most = if self.is_prediction { 1 } else { usize::MAX };
        // The item may have lost points since.
        let overridden = self.overridden.map(|points| points.min(self.points));
        Score {
            points: (overridden.or(best.map(|best| best.points))).unwrap_or_default(),
            overridden: self.overridden.is_some(),
            best,
            beyond_limit: (limit.zip(best))
                .is_some_and(|(n, best)| used_before(best) >= n as usize),
            attempts: made().count().min(most) as u32,
            attempts_left: limit.map(|limit| limit.saturating_sub(against_limit().count() as u32)),
            waiting: made().any(|it| it.verdict == Verdict::Waiting),
            regraded: made().any(|it| it.regraded),
        }
    }

    /// `None` unless the attempt passed.
    pub fn worth(&self, attempt: &Attempt) -> Option<Worth> {
        match attempt.verdict {
            Verdict::Passed => {}
            Verdict::Failed if self.is_prediction => {}
            _ => return None,
        }
        let days_late = self.days_late(attempt.at);
        let after_solution = self.gave_up.is_some_and(|gave_up| gave_up < attempt.at);
        let timely = 100u32.saturating_sub(days_late.saturating_mul(self.late_penalty));
        let forfeited = after_solution && self.gave_up >= Some(self.since);
        Some(Worth {
            attempt: *attempt,
            points: self.points.percent(if forfeited { 0 } else { timely }),
            days_late,
            after_solution,
            forfeited,
        })
    }

    pub fn days_late(&self, at: OffsetDateTime) -> u32 {
        days_late(self.due, at)
    }
}

/// Periods of 24 hours that have begun since the due date.
pub fn days_late(due: Option<OffsetDateTime>, at: OffsetDateTime) -> u32 {
    let late = due.filter(|due| at > *due);
    late.map_or(0, |due| {
        (at - due - Duration::NANOSECOND).whole_days() as u32 + 1
    })
}
