//! `/api/v1/tutor`.

use academy_i18n::Locale;
use axum::Json;
use axum::extract::{Query, State};
use axum::http::header::ACCEPT;
use axum::http::{HeaderMap, StatusCode};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::answer::{Fallback, Source};
use super::exchange::{self, Answered, Update};
use super::situation::{self, Place, Question};
use crate::{AppState, Result, Visitor};

#[derive(Serialize, ToSchema)]
#[schema(as = TutorReply)]
pub(crate) struct Reply {
    question: String,
    /// Plain text or, from a model, untrusted Markdown. It ends by saying which it is.
    answer: String,
    /// The steps that it drew on, those of the likeliest lessons first.
    sources: Vec<Source>,
    /// `model`, or `course` for an answer from the run, the hints and the lessons alone.
    mode: &'static str,
    /// Why the site's model did not write it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(inline)]
    fallback: Option<Fallback>,
    /// False when no course has anything on the question.
    covered: bool,
    /// The hint that the answer opened, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<u32>,
    /// Questions to go on with.
    suggestions: Vec<String>,
    /// Of your answers from the model, today.
    #[serde(skip_serializing_if = "Option::is_none")]
    allowance_left: Option<u32>,
    /// The question and its answer, sanitised.
    html: String,
}

impl Reply {
    fn new(
        Answered {
            question,
            answer,
            left,
        }: Answered,
    ) -> Result<Self> {
        Ok(Self {
            html: answer.html(&question)?,
            answer: answer.text(),
            mode: answer.author().map_or("course", |_| "model"),
            fallback: answer.fallback,
            covered: !answer.uncovered,
            hint: answer.opened_hint,
            allowance_left: left,
            sources: answer.sources,
            suggestions: answer.suggestions,
            question,
        })
    }
}

/// Ask the tutor
///
/// With `Accept: text/event-stream`, a model's answer comes as `text` events of `{"text"}`. One
/// `done` event then holds the whole reply, which replaces them, or an `error` event a refusal.
/// Closing the connection stops the model.
#[utoipa::path(
    post,
    path = "/tutor",
    request_body = Question,
    responses((status = OK, content((Reply = "application/json"), (Reply = "text/event-stream"))))
)]
pub(crate) async fn ask_tutor(
    State(state): State<AppState>,
    visitor: Visitor,
    headers: HeaderMap,
    Json(question): Json<Question>,
) -> Result<Response> {
    let updates = exchange::ask(&state, &visitor, question).await?;
    let accepted = headers.get(ACCEPT).and_then(|it| it.to_str().ok());
    if !accepted.is_some_and(|it| it.contains("text/event-stream")) {
        return Ok(Json(Reply::new(*updates.answer().await?)?).into_response());
    }
    let locale = visitor.locale;
    let events = stream::unfold(updates, move |mut updates| async move {
        Some((event(updates.next().await?, locale), updates))
    });
    // Without the header, nginx holds events back until its buffer fills.
    let events = Sse::new(events).keep_alive(KeepAlive::default());
    Ok(([("x-accel-buffering", "no")], events).into_response())
}

fn event(update: Update, locale: Locale) -> Result<Event, axum::Error> {
    let named = |name| Event::default().event(name);
    match update {
        Update::Text(text) => named("text").json_data(json!({ "text": text })),
        Update::Done(answered) => match answered.and_then(|it| Reply::new(*it)) {
            Ok(reply) => named("done").json_data(reply),
            Err(error) => {
                let reason = json!({"code": error.code(), "message": error.message(locale)});
                named("error").json_data(json!({ "error": reason }))
            }
        },
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = TutorConversation)]
pub(crate) struct Conversation {
    /// Oldest first, and the last 50 at most.
    exchanges: Vec<Reply>,
}

/// Get your conversation in an exercise, a lesson or a course
#[utoipa::path(get, path = "/tutor/conversation", params(Place), responses((status = OK, body = Conversation)))]
pub(crate) async fn get_conversation(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(place): Query<Place>,
) -> Result<Json<Conversation>> {
    let topic = place.topic(&situation::course(&state, &visitor, &place.course).await?)?;
    let history = situation::history(&state, visitor.user_id(), &topic).await?;
    let left = None;
    let exchanges = (history.into_iter()).map(|(question, answer)| {
        Reply::new(Answered {
            question,
            answer,
            left,
        })
    });
    Ok(Json(Conversation {
        exchanges: exchanges.collect::<Result<_>>()?,
    }))
}

/// Clear a conversation
///
/// Its hints stay open. It also works where the tutor is off, or the lesson is closed to you.
#[utoipa::path(delete, path = "/tutor/conversation", params(Place), responses((status = NO_CONTENT, description = "Cleared")))]
pub(crate) async fn clear_conversation(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(place): Query<Place>,
) -> Result<StatusCode> {
    let topic = place.named();
    if let Some(user) = visitor.user_id() {
        state.store.clear_conversation(user, &topic).await?;
    }
    Ok(StatusCode::NO_CONTENT)
}
