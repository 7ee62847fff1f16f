//! A learner's terms in sentences, for pages and for the API alike.

use academy_i18n::Locale;
use academy_store::Policy;
use academy_trace::Message;
use time::OffsetDateTime;

use super::Terms;

/// To the minute, with the offset that `at` carries, so that no reader has to guess the zone.
pub fn when(locale: Locale, at: OffsetDateTime) -> String {
    let zone = match at.offset().as_hms() {
        (0, 0, _) => "UTC".to_owned(),
        (hours, 0, _) => format!("UTC{hours:+}"),
        (hours, minutes, _) => format!("UTC{hours:+}:{:02}", minutes.abs()),
    };
    let message = Message::new("classes-when")
        .with("weekday", at.weekday().number_from_monday())
        .with("day", at.day())
        .with("month", u8::from(at.month()))
        .with("year", at.year())
        .with("time", format!("{:02}:{:02}", at.hour(), at.minute()))
        .with("zone", zone);
    locale.message(&message)
}

/// What a class's policy means for its learners.
pub fn rules(locale: Locale, policy: &Policy) -> Vec<String> {
    let limit = |id: &str, limit: Option<u32>| Message::new(id).with("count", limit.unwrap_or(0));
    let penalty = Message::new("classes-rule-penalty").with("percent", policy.late_penalty);
    let solutions = match policy.hide_solutions {
        true => "classes-rule-hidden",
        false => "classes-rule-give-up",
    };
    let rules = [
        Some(limit("classes-rule-exercises", policy.exercise_attempts)),
        Some(limit("classes-rule-questions", policy.question_attempts)),
        Some(Message::new("classes-rule-best")),
        Some(penalty),
        Some(Message::new(solutions)),
        (!policy.tutor).then(|| Message::new("classes-rule-no-tutor")),
        policy.needs_gpu.then(|| Message::new("classes-rule-gpu")),
    ];
    rules
        .iter()
        .flatten()
        .map(|it| locale.message(it))
        .collect()
}

impl Terms<'_> {
    /// For each class, when the lesson is due and what lateness costs by now.
    pub fn deadlines(&self, locale: Locale) -> Vec<String> {
        let sentences = self.duties.iter().map(|duty| {
            let id = match duty.due_at {
                None => "classes-note-assigned",
                Some(_) if duty.is_overdue(self.now) => "classes-note-late",
                Some(_) if duty.is_extended => "classes-note-extended",
                Some(_) => "classes-note-due",
            };
            let due = duty.due_at.map(|at| when(locale, at));
            let message = Message::new(id)
                .with("class", &duty.class.name)
                .with("when", due.unwrap_or_default())
                .with("percent", duty.penalty(self.now));
            locale.message(&message)
        });
        sentences.collect()
    }
}
