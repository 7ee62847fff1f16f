//! Quizzes. Each question is a plain form; a script may post it and ask for only its new card.
//!
//! ```text
//! a prediction:  open --post--> fixed, its run queued --run done--> measured, for good
//!                                  ^         | the run gave no value
//!                                  '--post---'   (the prediction stays as it was)
//! ```

mod card;
mod form;
mod record;

use std::time::Duration;

use academy_course::{Answer, AnswerError, Lesson, Question, Seed};
use academy_store::{Place, Progress, RunState};
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::journey::progress_of;
use super::page::{render, render_as};
use super::{Page, lesson, urls};
use crate::jobs::{self, Code, Job};
use crate::{AppState, CourseView, Error, Result, Visitor};
pub use card::Card;
pub use form::Fields;
use record::Record;
pub use record::{attempts_left, is_settled};

/// How long a request waits for a prediction's run. A script asks again, and so can show the
/// place in the queue; a person would rather not have to.
const SCRIPT_PATIENCE: Duration = Duration::from_secs(2);
const PERSON_PATIENCE: Duration = Duration::from_secs(15);

/// An answer that could not be marked. It counts as no attempt.
pub struct Rejected {
    pub question: String,
    pub status: StatusCode,
    message: String,
    fields: Fields,
}

/// One lesson's quiz for one visitor.
pub struct Quiz<'a> {
    state: &'a AppState,
    visitor: &'a Visitor,
    page: &'a Page,
    course: &'a CourseView,
    pub lesson: &'a Lesson,
}

impl<'a> Quiz<'a> {
    pub fn new(
        state: &'a AppState,
        visitor: &'a Visitor,
        page: &'a Page,
        course: &'a CourseView,
        lesson: &str,
    ) -> Result<Self> {
        Ok(Self {
            state,
            visitor,
            page,
            course,
            lesson: course.lesson(page.locale.tag(), lesson)?,
        })
    }

    /// One that the visitor may answer.
    fn question(&self, id: &str) -> Result<&'a Question> {
        let question = self.lesson.question(id).ok_or(Error::NotFound)?;
        (self.course.is_interactive().then_some(question)).ok_or(Error::NotEnrolled)
    }

    fn address(&self) -> String {
        urls::lesson(&self.course.id, &self.lesson.id)
    }

    fn back_to(&self, question: &Question) -> Response {
        Redirect::to(&format!("{}#quiz-{}", self.address(), question.id)).into_response()
    }

    /// Marks and stores an answer. One to a question that is closed changes nothing.
    async fn take(
        &self,
        question: &Question,
        fields: &Fields,
        progress: &mut Progress,
    ) -> Result<()> {
        let card = self.card(question, progress, None).await?;
        if card.is_exhausted() {
            return Err(academy_store::Error::NoAttemptsLeft.into());
        }
        if card.is_closed() || card.is_waiting() {
            return Ok(());
        }
        let answer = match card.fixed_prediction() {
            Some(prediction) => Ok(Answer::Text(prediction.to_owned())),
            None => fields.answer(question.kind),
        };
        let invalid = |error: AnswerError| Error::Invalid {
            field: "answer",
            why: error.message(),
        };
        let mut record = Record::new(answer.map_err(invalid)?);
        let correct = match question.mark(Seed(self.visitor.seed()), &record.answer, None) {
            Ok(marked) => marked.correct,
            Err(AnswerError::NeedsRun) => {
                let job = Job::Run(Code {
                    source: question.program().unwrap_or_default().to_owned(),
                    exercise: None,
                });
                record.run = Some(jobs::queue(self.state, self.visitor, job, None).await?);
                false
            }
            Err(error) => return Err(invalid(error)),
        };
        self.store(question, &record, correct, progress).await?;
        self.note(question, record).await?;
        let place = Place::Quiz {
            lesson: self.lesson.id.clone(),
        };
        let user = self.visitor.writer(self.state).await?;
        Ok(self
            .state
            .store
            .set_place(user, &self.course.id, &place)
            .await?)
    }

    /// Returns at once if no run is under way, or no worker could finish it.
    async fn await_run(
        &self,
        question: &Question,
        progress: &Progress,
        patience: Duration,
    ) -> Result<()> {
        let record = self.latest(question, progress).and_then(Record::of);
        if let Some(record) = record.filter(|record| record.measured.is_none())
            && let Some(run) = self.run_of(&record).await?
            && run.state != RunState::Done
            && run.workers_online > 0
        {
            let user = self.visitor.writer(self.state).await?;
            jobs::wait(self.state, user, run.id, patience).await?;
        }
        Ok(())
    }
}

#[derive(Deserialize)]
pub struct Wanted {
    /// Present when a script wants the question's card and not the whole lesson.
    card: Option<String>,
}

/// The question as it stands, once its run has had a moment to finish.
pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, lesson, question)): Path<(String, String, String)>,
    Query(wanted): Query<Wanted>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    let page = Page::at(&visitor, &urls::lesson(&course.id, &lesson));
    let quiz = Quiz::new(&state, &visitor, &page, &course, &lesson)?;
    let question = quiz.question(&question)?;
    let mut progress = progress_of(&state, &visitor, &course.id).await?;
    if wanted.card.is_none() {
        quiz.await_run(question, &progress, PERSON_PATIENCE).await?;
        return Ok(quiz.back_to(question));
    }
    quiz.await_run(question, &progress, SCRIPT_PATIENCE).await?;
    render(&quiz.card(question, &mut progress, None).await?)
}

pub async fn answer(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, lesson, question)): Path<(String, String, String)>,
    Query(wanted): Query<Wanted>,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    let page = Page::at(&visitor, &urls::lesson(&course.id, &lesson));
    let quiz = Quiz::new(&state, &visitor, &page, &course, &lesson)?;
    let question = quiz.question(&question)?;
    let mut progress = progress_of(&state, &visitor, &course.id).await?;
    let rejected = match quiz.take(question, &fields, &mut progress).await {
        Ok(()) => None,
        Err(error) if error.status().is_server_error() => return Err(error),
        Err(error) => Some(Rejected {
            question: question.id.clone(),
            status: error.status(),
            message: error.message(visitor.locale),
            fields,
        }),
    };
    match (wanted.card, rejected) {
        (Some(_), rejected) => {
            let status = rejected.as_ref().map_or(StatusCode::OK, |it| it.status);
            render_as(status, &quiz.card(question, &mut progress, rejected).await?)
        }
        (None, None) => {
            quiz.await_run(question, &progress, PERSON_PATIENCE).await?;
            Ok(quiz.back_to(question))
        }
        (None, rejected) => lesson::page(&state, &visitor, &course, &lesson, rejected).await,
    }
}
