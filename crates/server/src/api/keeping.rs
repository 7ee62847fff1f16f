//! What can be done with one's own run: cancel it, download its trace, share it.

use academy_store::RunId;
use academy_trace::protocol::Outcome;
use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::following::owner_and_run;
use crate::error::Refusal;
use crate::{AppState, Error, Result, SignedIn, Visitor, chrome_trace, sharing};

/// Cancel a waiting or running job
///
/// It never gets a verdict, and is no attempt. Repeating the request changes nothing.
#[utoipa::path(
    post,
    path = "/runs/{id}/cancel",
    params(("id" = String, Path)),
    responses(
        (status = NO_CONTENT),
        (status = CONFLICT, body = Refusal, description = "`already-finished`")
    )
)]
pub(super) async fn cancel_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    done(state.store.cancel(user, id).await?)
}

/// Download a run's timeline
///
/// In Chrome's Trace Event Format, which Perfetto opens.
#[utoipa::path(
    get,
    path = "/runs/{id}/trace",
    params(("id" = String, Path)),
    responses(
        (status = OK, body = Object),
        (status = CONFLICT, body = Refusal, description = "`no-timeline`")
    )
)]
pub(super) async fn get_trace(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<Response> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    let run = state.store.run(user, id).await?.ok_or(Error::NotFound)?;
    let Some(Outcome::Report(report)) = run.outcome else {
        return Err(Error::NoTimeline);
    };
    let source = state.store.run_source(user, id).await?.unwrap_or_default();
    let name = format!("run-{:.8}", id.to_string());
    chrome_trace::download(*report, source, visitor.locale, &name).await
}

#[derive(Serialize, ToSchema)]
pub(super) struct Share {
    #[schema(value_type = String, format = "uuid")]
    run: RunId,
    /// Shows the run's code and report, and nothing about you.
    url: String,
}

/// Share a run by a link
///
/// A run that is shared already keeps its link.
#[utoipa::path(
    post,
    path = "/runs/{id}/share",
    params(("id" = String, Path)),
    responses(
        (status = OK, body = Share),
        (status = FORBIDDEN, body = Refusal, description = "`not-shareable`")
    )
)]
pub(super) async fn share_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<Json<Share>> {
    let (_, run) = owner_and_run(&visitor, &id)?;
    let url = sharing::url(&state, &sharing::share(&state, &visitor, run).await?);
    Ok(Json(Share { run, url }))
}

/// Revoke a run's link
#[utoipa::path(
    delete,
    path = "/runs/{id}/share",
    params(("id" = String, Path)),
    responses((status = NO_CONTENT))
)]
pub(super) async fn unshare_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    done(state.store.unshare(user, id).await? || state.store.run(user, id).await?.is_some())
}

#[derive(Serialize, ToSchema)]
pub(super) struct Shares {
    /// Newest first.
    shares: Vec<Share>,
}

/// List your shared runs
#[utoipa::path(get, path = "/shares", responses((status = OK, body = Shares)))]
pub(super) async fn list_shares(
    State(state): State<AppState>,
    who: SignedIn,
) -> Result<Json<Shares>> {
    let shares = state.store.shares(who.user.id).await?.into_iter();
    let shares = shares.map(|share| Share {
        run: share.run,
        url: sharing::url(&state, &share.token),
    });
    Ok(Json(Shares {
        shares: shares.collect(),
    }))
}

fn done(found: bool) -> Result<StatusCode> {
    (found.then_some(StatusCode::NO_CONTENT)).ok_or(Error::NotFound)
}
