//! A lesson: its steps, quiz and exercises, and its place in the course.

use academy_course::{Block, Lesson};
use askama::Template;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Redirect, Response};

use super::journey::{Journey, progress_of};
use super::page::render_as;
use super::quiz::{Card, Quiz, Rejected};
use super::stage::Stage;
use super::{Page, sign_in, urls};
use crate::{AppState, CourseView, Error, Result, Visitor};

#[derive(Template)]
#[template(path = "lesson.html")]
struct LessonPage<'a> {
    page: &'a Page,
    journey: &'a Journey<'a>,
    stage: &'a Stage<'a>,
    previous: Option<&'a Stage<'a>>,
    next: Option<&'a Stage<'a>>,
    lesson: &'a Lesson,
    questions: Vec<Card<'a>>,
    offer_sign_up: bool,
    tutor: String,
}

pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, lesson)): Path<(String, String)>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    page(&state, &visitor, &course, &lesson, None).await
}

/// `rejected` is an answer that could not be marked, and is shown again as it was given.
pub async fn page(
    state: &AppState,
    visitor: &Visitor,
    course: &CourseView,
    id: &str,
    mut rejected: Option<Rejected>,
) -> Result<Response> {
    let page = Page::at(visitor, &urls::lesson(&course.id, id));
    let quiz = Quiz::new(state, visitor, &page, course, id)?;
    let status = rejected.as_ref().map_or(StatusCode::OK, |it| it.status);
    let mut progress = progress_of(state, visitor, &course.id).await?;
    let mut questions = Vec::new();
    for question in (quiz.lesson.quiz.iter()).filter(|_| course.is_interactive()) {
        let rejected = rejected.take_if(|it| it.question == question.id);
        questions.push(quiz.card(question, &mut progress, rejected).await?);
    }
    // After the cards, as one of them may just have settled a prediction.
    let journey = Journey::new(course, &page, &progress);
    let stage = journey.stage(id).ok_or(Error::NotFound)?;
    let (earlier, later) = journey.stages.split_at(stage.number - 1);
    let template = LessonPage {
        page: &page,
        journey: &journey,
        stage,
        previous: earlier.iter().rfind(|it| it.is_open),
        next: later.iter().skip(1).find(|it| it.is_open),
        lesson: quiz.lesson,
        questions,
        tutor: crate::tutor::page::launcher(&page, course, id, "")?,
        offer_sign_up: sign_in::is_offered(state, visitor).await?,
    };
    render_as(status, &template)
}

/// For a browser with no script: marks a step read and goes on to what follows it.
pub async fn mark_read(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, lesson, step)): Path<(String, String, String)>,
) -> Result<Redirect> {
    let course = state.course_for(&visitor, &course).await?;
    let lesson = course.lesson("", &lesson)?;
    let index = lesson.steps.iter().position(|known| known.id == step);
    let next = lesson.steps.get(index.ok_or(Error::NotFound)? + 1);
    let user = visitor.writer(&state).await?;
    (state
        .store
        .mark_step_read(user, &course.id, &lesson.id, &step))
    .await?;
    let anchor = match next {
        Some(next) => &next.id,
        None if lesson.quiz.is_empty() => &step,
        None => "quiz",
    };
    let address = urls::lesson(&course.id, &lesson.id);
    Ok(Redirect::to(&format!("{address}#{anchor}")))
}
