//! What a learner's classes ask for one lesson.
//!
//! An attempt scores in every class, so of several the strictest rule binds. A lesson opens as
//! soon as one class releases it, as its work could not be done otherwise.

use academy_store::{Allowance, Class, Enrolment, Policy};
use time::OffsetDateTime;

#[derive(Clone, Debug)]
pub struct Terms<'a> {
    /// The one that is due first comes first.
    pub duties: Vec<Duty<'a>>,
    pub(super) now: OffsetDateTime,
}

/// One class's assignment of the lesson to this learner.
#[derive(Clone, Copy, Debug)]
pub struct Duty<'a> {
    pub class: &'a Class,
    pub release_at: Option<OffsetDateTime>,
    /// With any extension.
    pub due_at: Option<OffsetDateTime>,
    pub is_extended: bool,
    /// Attempts count against a limit from then on.
    pub since: OffsetDateTime,
    joined_at: OffsetDateTime,
}

impl<'a> Duty<'a> {
    pub fn new(enrolment: &'a Enrolment, lesson: &str) -> Option<Self> {
        let mut assignments = enrolment.assignments.iter();
        let assignment = assignments.find(|it| it.lesson == lesson)?;
        let extension = enrolment.extensions.get(lesson).copied();
        let extension = extension.filter(|at| assignment.due_at.is_some_and(|due| *at > due));
        Some(Self {
            class: &enrolment.class,
            release_at: assignment.release_at,
            due_at: extension.or(assignment.due_at),
            is_extended: extension.is_some(),
            since: enrolment.joined_at.max(assignment.assigned_at),
            joined_at: enrolment.joined_at,
        })
    }

    pub fn is_overdue(&self, now: OffsetDateTime) -> bool {
        self.due_at.is_some_and(|due| now > due)
    }

    /// The per cent of its points that an attempt made at that time loses.
    pub fn penalty(&self, at: OffsetDateTime) -> u32 {
        let days = academy_store::grades::days_late(self.due_at, at);
        days.saturating_mul(self.class.policy.late_penalty).min(100)
    }

    /// The learner takes the course again: last term's limits must not block this term's work.
    fn gives_way_to(&self, other: &Self) -> bool {
        other.joined_at > self.joined_at && self.is_overdue(other.joined_at)
    }
}

impl<'a> Terms<'a> {
    pub(super) fn new(enrolments: &'a [Enrolment], lesson: &str, now: OffsetDateTime) -> Self {
        let running = || enrolments.iter().filter(|it| it.class.ended_at.is_none());
        let all = || running().filter_map(|it| Duty::new(it, lesson));
        let binds = |duty: &Duty<'_>| !all().any(|other| duty.gives_way_to(&other));
        let mut duties: Vec<_> = all().filter(binds).collect();
        duties.sort_by_key(|duty| (duty.due_at.is_none(), duty.due_at));
        Self { duties, now }
    }

    /// `None` once it is released.
    pub fn opens_at(&self) -> Option<OffsetDateTime> {
        let first = self.duties.iter().map(|duty| duty.release_at).min()?;
        first.filter(|at| *at > self.now)
    }

    pub fn due_at(&self) -> Option<OffsetDateTime> {
        self.duties.first()?.due_at
    }

    pub fn is_overdue(&self) -> bool {
        self.duties.iter().any(|duty| duty.is_overdue(self.now))
    }

    pub fn is_released(&self) -> bool {
        self.opens_at().is_none()
    }

    /// With no due date, they stay hidden.
    pub fn hides_solutions(&self) -> bool {
        let mut duties = self.duties.iter();
        duties.any(|duty| duty.class.policy.hide_solutions && !duty.is_overdue(self.now))
    }

    pub fn exercise_allowances(&self) -> Vec<Allowance> {
        self.allowances(|policy| policy.exercise_attempts)
    }

    pub fn question_allowances(&self) -> Vec<Allowance> {
        self.allowances(|policy| policy.question_attempts)
    }

    fn allowances(&self, limit: fn(&Policy) -> Option<u32>) -> Vec<Allowance> {
        let allowances = self.duties.iter().filter_map(|duty| {
            let (attempts, since) = (limit(&duty.class.policy)?, duty.since);
            Some(Allowance { attempts, since })
        });
        allowances.collect()
    }

    pub fn needs_gpu(&self) -> bool {
        self.duties.iter().any(|duty| duty.class.policy.needs_gpu)
    }
}
