//! What there is to know about a score besides its number.

use academy_i18n::Locale;
use academy_store::grades::{Points, Score};
use academy_trace::Message;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Overridden,
    Late,
    AfterSolution,
    BeyondLimit,
    Regraded,
    Waiting,
    Emulated,
}

impl Mark {
    pub const ALL: [Self; 7] = [
        Self::Overridden,
        Self::Late,
        Self::AfterSolution,
        Self::BeyondLimit,
        Self::Regraded,
        Self::Waiting,
        Self::Emulated,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Overridden => "overridden",
            Self::Late => "late",
            Self::AfterSolution => "after-solution",
            Self::BeyondLimit => "beyond-limit",
            Self::Regraded => "regraded",
            Self::Waiting => "waiting",
            Self::Emulated => "emulated",
        }
    }

    pub fn is_on(self, score: &Score) -> bool {
        let best = score.best.as_ref();
        match self {
            Self::Overridden => score.overridden,
            Self::Late => best.is_some_and(|it| it.days_late > 0),
            Self::AfterSolution => best.is_some_and(|it| it.after_solution),
            Self::BeyondLimit => score.beyond_limit,
            Self::Regraded => score.regraded,
            Self::Waiting => score.waiting,
            Self::Emulated => best.is_some_and(|it| it.attempt.emulated),
        }
    }

    pub fn of(score: &Score) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|mark| mark.is_on(score))
    }

    /// A class of `.badge`.
    pub fn tone(self) -> &'static str {
        match self {
            Self::Overridden | Self::Regraded | Self::Waiting => "info",
            Self::Late | Self::AfterSolution | Self::BeyondLimit => "warning",
            Self::Emulated => "plain",
        }
    }

    pub fn name(self, locale: Locale) -> String {
        locale.text(&format!("grades-mark-{}", self.as_str()))
    }

    /// Its name, with what it did to this score.
    pub fn reason(self, score: &Score, late_penalty: u32, locale: Locale) -> String {
        match (self, score.best) {
            (Self::Late, Some(best)) => late(best.days_late, late_penalty, locale),
            (Self::AfterSolution, Some(best)) if best.forfeited => locale.text("grades-forfeited"),
            _ => self.name(locale),
        }
    }
}

pub fn late(days: u32, penalty: u32, locale: Locale) -> String {
    let percent = days.saturating_mul(penalty).min(100);
    let late = Message::new("grades-days-late").with("days", days);
    locale.message(&late.with("percent", percent))
}

/// How a sum of scores looks in a table, as a class of its cell.
pub fn shade(scores: &[Score], possible: Points) -> &'static str {
    let points: Points = scores.iter().map(|score| score.points).sum();
    match scores.iter().any(|it| it.attempts > 0 || it.overridden) {
        false => "untried",
        true if points >= possible => "full",
        true if points.percent_of(possible) >= 50 => "most",
        true => "little",
    }
}
