//! The tutor as a page with plain forms. A script lifts the same markup into the panel.

use academy_store::Topic;
use askama::Template;
use axum::Router;
use axum::extract::{Form, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;

use super::api::clear_conversation;
use super::exchange::{self, caller};
use super::situation::{self, MAX_QUESTION_CHARS, Place, Question};
use crate::pages::page::render_as;
use crate::pages::{Page, urls};
use crate::{AppState, CourseView, Result, Visitor};

const COMMON_QUESTIONS: usize = 2;

pub(crate) fn routes() -> Router<AppState> {
    Router::new()
        .route("/tutor", get(show).post(ask))
        .route("/tutor/clear", post(clear))
}

fn address(path: &str, topic: &Topic) -> String {
    let named = [("lesson", &topic.lesson), ("exercise", &topic.exercise)];
    (named.iter().filter(|(_, id)| !id.is_empty())).fold(
        urls::with(path, "course", &topic.course),
        |address, (name, id)| urls::with(&address, name, id),
    )
}

/// The link that opens the tutor, and the small script that turns it into a panel.
#[derive(Template)]
#[template(path = "tutor/launcher.html")]
struct Launcher<'a> {
    page: &'a Page,
    address: String,
}

/// Nothing where the tutor is off. One of `lesson` and `exercise` is empty.
pub(crate) fn launcher(
    page: &Page,
    course: &CourseView,
    lesson: &str,
    exercise: &str,
) -> Result<String> {
    if !course.tutor_on() {
        return Ok(String::new());
    }
    let topic = Topic {
        course: course.id.clone(),
        lesson: lesson.to_owned(),
        exercise: exercise.to_owned(),
    };
    let address = address("/tutor", &topic);
    Ok(Launcher { page, address }.render()?)
}

#[derive(Template)]
#[template(path = "tutor/page.html")]
struct TutorPage<'a> {
    page: &'a Page,
    topic: &'a Topic,
    /// The address and the title of the lesson, exercise or course.
    back: (String, &'a str),
    /// Where questions go.
    privacy: String,
    left: Option<u32>,
    exchanges: Vec<String>,
    suggestions: Vec<String>,
    /// What the conversation starts with, once it is cleared.
    openers: Vec<String>,
    /// A question that was refused, and why.
    refused: Option<(String, String)>,
}

async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(place): Query<Place>,
) -> Result<Response> {
    page(&state, &visitor, &place, StatusCode::OK, None).await
}

async fn page(
    state: &AppState,
    visitor: &Visitor,
    place: &Place,
    status: StatusCode,
    refused: Option<(String, String)>,
) -> Result<Response> {
    let course = situation::course(state, visitor, &place.course).await?;
    let topic = place.topic(&course)?;
    let page = Page::at(visitor, &address("/tutor", &topic));
    let edition = course.edition(page.locale.tag());
    let ask = |name: &str| page.variant("tutor-ask", name);
    let (back, openers) = if let Some(exercise) = edition.exercise(&topic.exercise) {
        let back = (urls::exercise(&course.id, &exercise.id), &*exercise.title);
        (back, ["hint", "faults", "time"].map(ask).to_vec())
    } else if let Some(lesson) = edition.lesson(&topic.lesson) {
        let common = lesson.common_questions.iter().take(COMMON_QUESTIONS);
        let recap = lesson.recap.as_ref().map(|_| ask("recap"));
        let openers = common.map(|it| it.question.text()).chain(recap);
        (
            (urls::lesson(&course.id, &lesson.id), &*lesson.title),
            openers.collect(),
        )
    } else {
        ((urls::course(&course.id), &*edition.title), Vec::new())
    };
    let (privacy, left) = match (&state.config.tutor_model, caller(state, visitor)) {
        (None, _) => (page.t("tutor-privacy-none"), None),
        (Some(_), None) => (page.t("tutor-privacy-guest"), None),
        (Some(model), Some(caller)) => {
            let host = if model.endpoint.is_this_machine() {
                "here"
            } else {
                model.endpoint.host()
            };
            let message =
                academy_trace::Message::new("tutor-privacy-model").with("model", &model.name);
            let left = state
                .store
                .model_calls_left(&caller, model.allowances)
                .await?;
            (page.locale.message(&message.with("host", host)), Some(left))
        }
    };
    let history = situation::history(state, visitor.user_id(), &topic).await?;
    let exchanges = history
        .iter()
        .map(|(question, answer)| answer.html(question));
    let template = TutorPage {
        page: &page,
        topic: &topic,
        exchanges: exchanges.collect::<Result<_>>()?,
        suggestions: history
            .last()
            .map_or(&openers, |(_, it)| &it.suggestions)
            .clone(),
        back,
        privacy,
        left,
        openers,
        refused,
    };
    render_as(status, &template)
}

#[derive(Deserialize)]
struct Asked {
    question: String,
}

async fn ask(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(place): Query<Place>,
    Form(Asked { question }): Form<Asked>,
) -> Result<Response> {
    let asked = Question {
        question: question.clone(),
        course: place.course.clone(),
        lesson: place.lesson.clone(),
        exercise: place.exercise.clone(),
        ..Question::default()
    };
    let answered = async { exchange::ask(&state, &visitor, asked).await?.answer().await };
    if let Err(error) = answered.await {
        let refused = Some((question, error.message(visitor.locale)));
        return page(&state, &visitor, &place, error.status(), refused).await;
    }
    Ok(back_to(&state, &visitor, &place).await?.into_response())
}

async fn clear(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(place): Query<Place>,
) -> Result<Redirect> {
    clear_conversation(State(state.clone()), visitor.clone(), Query(place.clone())).await?;
    back_to(&state, &visitor, &place).await
}

async fn back_to(state: &AppState, visitor: &Visitor, place: &Place) -> Result<Redirect> {
    let topic = place.topic(&state.course_for(visitor, &place.course).await?)?;
    Ok(Redirect::to(&format!(
        "{}#tutor-last",
        address("/tutor", &topic)
    )))
}
