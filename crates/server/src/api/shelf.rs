//! Drafts that were set aside to make room for an earlier attempt, the starter or a solution.

use axum::Json;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use utoipa::{IntoParams, ToSchema};

use super::{drafts, parse_exercise};
use crate::{AppState, Result, Visitor};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ShelfQuery {
    /// `COURSE/ID`. Without it, the playground's.
    exercise: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Shelf {
    /// Newest first.
    drafts: Vec<Shelved>,
}

#[derive(Serialize, ToSchema)]
struct Shelved {
    source: String,
    #[serde(serialize_with = "time::serde::rfc3339::serialize")]
    #[schema(value_type = String, format = DateTime)]
    created_at: OffsetDateTime,
}

/// List the drafts that you have set aside
#[utoipa::path(get, path = "/shelf", params(ShelfQuery), responses((status = OK, body = Shelf)))]
pub(super) async fn list_shelf(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(query): Query<ShelfQuery>,
) -> Result<Json<Shelf>> {
    let key = parse_exercise(query.exercise.as_deref())?;
    let shelf = match visitor.user_id() {
        Some(user) => state.store.shelf(user, key.as_ref()).await?,
        None => Vec::new(),
    };
    let drafts = (shelf.into_iter()).map(|(source, created_at)| Shelved { source, created_at });
    Ok(Json(Shelf {
        drafts: drafts.collect(),
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewShelved {
    source: String,
    /// `COURSE/ID`. Without it, the playground.
    exercise: Option<String>,
}

/// Set a draft aside
///
/// Text that one of your runs holds already is not kept twice.
#[utoipa::path(post, path = "/shelf", request_body = NewShelved, responses((status = NO_CONTENT)))]
pub(super) async fn shelve_draft(
    State(state): State<AppState>,
    visitor: Visitor,
    Json(NewShelved { source, exercise }): Json<NewShelved>,
) -> Result<StatusCode> {
    let key = parse_exercise(exercise.as_deref())?;
    if let Some(key) = &key {
        let course = state.course_for(&visitor, &key.course).await?;
        course.exercise("", &key.exercise)?;
    }
    let user = drafts::writer(&state, &visitor, &source).await?;
    state.store.shelve(user, key.as_ref(), &source).await?;
    Ok(StatusCode::NO_CONTENT)
}
