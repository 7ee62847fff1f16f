//! The text in the editor, for an exercise or the playground.

use academy_store::{ExerciseKey, UserId};
use academy_trace::Bytes;
use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use utoipa::ToSchema;

use super::exercises::ExercisePath;
use crate::{AppState, Error, Result, Visitor, jobs};

/// Where guests may not run code, they can still start on it before signing up, but cannot use
/// the site as a disk.
const MAX_IDLE_GUEST_DRAFT: Bytes = Bytes::kib(32);

#[derive(Serialize, ToSchema)]
pub(super) struct Draft {
    /// Null if there is no draft.
    #[schema(required)]
    source: Option<String>,
    /// 0 if there is no draft.
    revision: i64,
    #[serde(serialize_with = "time::serde::rfc3339::option::serialize")]
    #[schema(required, value_type = Option<String>, format = DateTime)]
    updated_at: Option<OffsetDateTime>,
    /// The older text, when a guest with a draft signed in to an account with another.
    #[serde(skip_serializing_if = "Option::is_none")]
    displaced: Option<String>,
}

impl From<academy_store::Draft> for Draft {
    fn from(draft: academy_store::Draft) -> Self {
        Self {
            source: draft.source,
            revision: draft.revision,
            updated_at: draft.updated_at,
            displaced: draft.displaced,
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewDraft {
    source: String,
    /// The one that the edit started from. Without it, any draft is overwritten.
    revision: Option<i64>,
}

/// Get your draft of an exercise
#[utoipa::path(
    get,
    path = "/courses/{course}/exercises/{exercise}/draft",
    params(ExercisePath),
    responses((status = OK, body = Draft))
)]
pub(super) async fn get_draft(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(path): Path<ExercisePath>,
) -> Result<Json<Draft>> {
    load(&state, &visitor, Some(&path.key(&state, &visitor).await?)).await
}

/// Save your draft of an exercise
#[utoipa::path(
    put,
    path = "/courses/{course}/exercises/{exercise}/draft",
    params(ExercisePath),
    request_body = NewDraft,
    responses((status = OK, body = Draft))
)]
pub(super) async fn put_draft(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(path): Path<ExercisePath>,
    Json(draft): Json<NewDraft>,
) -> Result<Json<Draft>> {
    save(
        &state,
        &visitor,
        Some(&path.key(&state, &visitor).await?),
        draft,
    )
    .await
}

/// Get your playground draft
#[utoipa::path(get, path = "/playground/draft", responses((status = OK, body = Draft)))]
pub(super) async fn get_playground_draft(
    State(state): State<AppState>,
    visitor: Visitor,
) -> Result<Json<Draft>> {
    load(&state, &visitor, None).await
}

/// Save your playground draft
#[utoipa::path(
    put,
    path = "/playground/draft",
    request_body = NewDraft,
    responses((status = OK, body = Draft))
)]
pub(super) async fn put_playground_draft(
    State(state): State<AppState>,
    visitor: Visitor,
    Json(draft): Json<NewDraft>,
) -> Result<Json<Draft>> {
    save(&state, &visitor, None, draft).await
}

async fn load(
    state: &AppState,
    visitor: &Visitor,
    key: Option<&ExerciseKey>,
) -> Result<Json<Draft>> {
    let draft = match visitor.user_id() {
        Some(user) => state.store.draft(user, key).await?,
        None => academy_store::Draft::default(),
    };
    Ok(Json(draft.into()))
}

async fn save(
    state: &AppState,
    visitor: &Visitor,
    key: Option<&ExerciseKey>,
    NewDraft { source, revision }: NewDraft,
) -> Result<Json<Draft>> {
    let user = writer(state, visitor, &source).await?;
    let saved = state.store.save_draft(user, key, &source, revision).await?;
    Ok(Json(saved.into()))
}

/// The user to keep `source` for, if the visitor may store it.
pub(super) async fn writer(state: &AppState, visitor: &Visitor, source: &str) -> Result<UserId> {
    jobs::check_source(state, source)?;
    if source.len() > MAX_IDLE_GUEST_DRAFT.usize() && !visitor.may_run(state) {
        return Err(Error::SignInRequired);
    }
    visitor.writer(state).await
}
