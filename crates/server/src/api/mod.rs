//! `/api/v1`, for programs with a token and for our own pages' scripts.

mod courses;
mod drafts;
pub(crate) mod exercises;
mod following;
mod handouts;
mod keeping;
mod openapi;
mod progress;
mod queueing;
mod shelf;
pub(crate) mod terms;
mod tokens;
mod what_if;

use academy_store::ExerciseKey;
use axum::Router;
use axum::routing::{delete, get, post};

use crate::{AppState, Error, Result};

pub(crate) use openapi::description;

pub(crate) const ROOT: &str = "/api/";
pub(crate) const PREFIX: &str = "/api/v1";

pub(crate) fn router() -> Router<AppState> {
    let exercise = |rest: &str| format!("/courses/{{course}}/exercises/{{exercise}}{rest}");
    Router::new()
        .route("/openapi.json", get(openapi::document))
        .route("/courses", get(courses::list_courses))
        .route(
            "/courses/{course}/lessons/{lesson}/steps/{step}/read",
            post(courses::read_step),
        )
        .route(&exercise(""), get(exercises::get_standing))
        .route(&exercise("/hints/{number}"), post(exercises::open_hint))
        .route(&exercise("/give-up"), post(exercises::give_up))
        .route(
            &exercise("/reference/runs"),
            post(queueing::create_reference_run),
        )
        .route(
            &exercise("/draft"),
            get(drafts::get_draft).put(drafts::put_draft),
        )
        .route(
            "/playground/draft",
            get(drafts::get_playground_draft).put(drafts::put_playground_draft),
        )
        .route(
            "/runs",
            get(following::list_runs).post(queueing::create_run),
        )
        .route("/runs/{id}", get(following::get_run))
        .route("/runs/{id}/events", get(following::stream_run))
        .route("/runs/{id}/what-if", post(what_if::replay_run))
        .route("/runs/{id}/cancel", post(keeping::cancel_run))
        .route("/runs/{id}/trace", get(keeping::get_trace))
        .route(
            "/runs/{id}/share",
            post(keeping::share_run).delete(keeping::unshare_run),
        )
        .route("/shelf", get(shelf::list_shelf).post(shelf::shelve_draft))
        .route("/shares", get(keeping::list_shares))
        .route("/me", get(tokens::get_me))
        .route("/tokens", post(tokens::create_token))
        .route("/tokens/current", delete(tokens::revoke_token))
        .route("/courses/{course}/progress", get(progress::get_progress))
        .route(&exercise("/handout"), get(handouts::get_handout))
        .merge(crate::grades::api::routes())
        .route("/tutor", post(crate::tutor::api::ask_tutor))
        .route(
            "/tutor/conversation",
            get(crate::tutor::api::get_conversation).delete(crate::tutor::api::clear_conversation),
        )
        .route("/checks", post(queueing::create_check))
        .route("/labs/{name}", get(following::get_lab))
        .route("/labs/{name}/runs", post(queueing::create_lab_run))
        .merge(crate::studio::api::routes())
        .fallback(async || Error::NotFound)
}

/// From `COURSE/ID`.
fn parse_exercise(name: Option<&str>) -> Result<Option<ExerciseKey>> {
    name.map(|name| match name.split_once('/') {
        Some((course, id)) if !course.is_empty() && !name.contains('\0') => {
            Ok(ExerciseKey::new(course, id))
        }
        _ => Err(Error::invalid("exercise", "api-bad-exercise")),
    })
    .transpose()
}

fn parse_lab(name: &str) -> Result<academy_trace::lab::Lab> {
    academy_trace::lab::Lab::named(name).ok_or(Error::NotFound)
}
