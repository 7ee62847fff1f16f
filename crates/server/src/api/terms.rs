//! What a learner's classes ask for one exercise.

use academy_course::Exercise;
use academy_store::ExerciseKey;
use academy_trace::Message;
use serde::Serialize;
use time::OffsetDateTime;
use utoipa::ToSchema;

use crate::{AppState, CourseView, Result, Visitor};

/// Of several classes, the earliest date and the strictest rule.
#[derive(Serialize, ToSchema)]
pub(crate) struct Assignment {
    /// With any extension, at the offset of the class's time zone.
    #[serde(serialize_with = "time::serde::rfc3339::option::serialize")]
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub due_at: Option<OffsetDateTime>,
    /// A submission made now is late.
    pub late: bool,
    /// The per cent of its points that a submission made now loses.
    pub late_penalty: u32,
    /// Submissions. Null is no limit.
    #[schema(required)]
    pub attempts_left: Option<u32>,
    /// Giving up is refused, and solving shows no solution.
    pub solution_hidden: bool,
    /// All of this in sentences, in your language.
    pub notes: Vec<String>,
}

impl Assignment {
    /// `None` if no class of the visitor's assigns the exercise.
    pub async fn of(
        state: &AppState,
        visitor: &Visitor,
        course: &CourseView,
        exercise: &Exercise,
    ) -> Result<Option<Self>> {
        let (terms, locale) = (course.terms(&exercise.lesson), visitor.locale);
        let (Some(first), Some(user)) = (terms.duties.first(), visitor.user_id()) else {
            return Ok(None);
        };
        let key = ExerciseKey::new(&course.id, &exercise.id);
        let allowances = terms.exercise_allowances();
        let attempts_left = state
            .store
            .submissions_left(user, &key, &allowances)
            .await?;
        let penalties = terms.duties.iter().map(|duty| duty.penalty(course.now));
        let mut notes = terms.deadlines(locale);
        notes.extend(attempts_left.map(|count| {
            locale.message(&Message::new("classes-note-submissions").with("count", count))
        }));
        notes.extend(
            terms
                .hides_solutions()
                .then(|| locale.text("classes-note-hidden")),
        );
        let given_up_at = state.store.given_up_at(user, &key).await?;
        let is_forfeit = terms
            .duties
            .iter()
            .any(|duty| given_up_at >= Some(duty.since));
        notes.extend(is_forfeit.then(|| locale.text("classes-note-given-up")));
        notes.extend(terms.needs_gpu().then(|| locale.text("classes-rule-gpu")));
        Ok(Some(Self {
            due_at: first.due_at,
            late: first.is_overdue(course.now),
            late_penalty: penalties.max().unwrap_or(0),
            attempts_left,
            solution_hidden: terms.hides_solutions(),
            notes,
        }))
    }
}
