//! The server's side of [`academy_trace::protocol`].

use std::time::Duration;

use academy_store::Secret;
use academy_trace::protocol::{self, Amendment, Claim, Finish, Hello, Leave, Progress, Welcome};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Extension, Json, Router};
use serde::Deserialize;
use tokio::time::{Instant, timeout_at};

use crate::visitor::bearer;
use crate::{AppState, Error, Result, body, edge};

/// The backstop for a lost notice. It also shows that an idle worker is alive, and lets an
/// emulator notice that the GPUs have gone.
const POLL: Duration = Duration::from_secs(2);

pub(crate) fn router(state: &AppState) -> Router<AppState> {
    Router::new()
        .route(protocol::HELLO_PATH, post(hello))
        .route(protocol::CLAIM_PATH, post(claim))
        .route(protocol::PROGRESS_PATH, post(progress))
        .route(protocol::FINISH_PATH, post(finish))
        .route(protocol::AMEND_PATH, post(amend))
        .route(protocol::LEAVE_PATH, post(leave))
        .route_layer(from_fn_with_state(
            body::BodyLimit::for_workers(&state.config),
            body::limit,
        ))
        // Outside the limit, so that only a worker can make us read that much.
        .route_layer(from_fn_with_state(state.clone(), authenticate))
        .route_layer(map_response(edge::name_failure))
}

async fn authenticate(
    State(state): State<AppState>,
    mut request: Request,
    next: Next,
) -> Result<Response> {
    let token = bearer(request.headers()).ok_or(Error::BadToken)?.to_owned();
    let configured = &state.config.worker_tokens;
    if !configured.iter().any(|known| known.matches(&token))
        && !state.store.is_worker_token(&token).await?
    {
        return Err(Error::BadToken);
    }
    request.extensions_mut().insert(Secret::from(token));
    Ok(next.run(request).await)
}

async fn hello(
    State(state): State<AppState>,
    Extension(token): Extension<Secret>,
    Json(body): Json<serde_json::Value>,
) -> Result<Json<Welcome>> {
    // Read first and alone, because another version's other fields may differ.
    #[derive(Deserialize)]
    struct Versioned {
        protocol: u32,
    }
    let malformed = |error: serde_json::Error| Error::BadRequest(error.to_string());
    let theirs = Versioned::deserialize(&body).map_err(malformed)?.protocol;
    if theirs != protocol::VERSION {
        let ours = protocol::VERSION;
        tracing::warn!(
            theirs,
            ours,
            "a worker of another protocol version was refused"
        );
        return Err(Error::ProtocolVersion { theirs });
    }
    let hello = Hello::deserialize(&body).map_err(malformed)?;
    let worker = state.store.register_worker(token.as_str(), &hello).await?;
    let backend = hello.backend.as_str();
    tracing::info!(name = ?hello.name, backend, device = ?hello.profile.name, "a worker joined");
    Ok(Json(Welcome { worker }))
}

async fn claim(
    State(state): State<AppState>,
    Extension(token): Extension<Secret>,
    Json(Claim { worker }): Json<Claim>,
) -> Result<Response> {
    let deadline = Instant::now() + Duration::from_secs(protocol::CLAIM_WAIT_SECONDS);
    let Ok(_turn) = timeout_at(deadline, state.wakers.turn_to_claim(&worker)).await else {
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let mut alarm = state.wakers.queue();
    loop {
        let claim = state
            .store
            .claim(token.as_str(), &worker, state.config.lease);
        if let Some(lease) = claim.await? {
            return Ok(Json(lease).into_response());
        }
        let left = deadline.saturating_duration_since(Instant::now());
        if left.is_zero() || !alarm.wait(POLL.min(left)).await {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
    }
}

async fn progress(State(state): State<AppState>, Json(body): Json<Progress>) -> Result<StatusCode> {
    state.store.renew(&body, state.config.lease).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn finish(State(state): State<AppState>, Json(body): Json<Finish>) -> Result<StatusCode> {
    state.store.finish(&body).await?;
    state.traffic.count_result(&body.outcome);
    Ok(StatusCode::NO_CONTENT)
}

async fn amend(State(state): State<AppState>, Json(body): Json<Amendment>) -> Result<StatusCode> {
    state.store.amend(body).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn leave(
    State(state): State<AppState>,
    Extension(token): Extension<Secret>,
    Json(body): Json<Leave>,
) -> Result<StatusCode> {
    state.store.leave(token.as_str(), &body).await?;
    let worker = &body.worker.0;
    match &body.fault {
        Some(fault) => tracing::error!(?worker, ?fault, "a worker took itself out"),
        None => tracing::info!(?worker, "a worker left"),
    }
    Ok(StatusCode::NO_CONTENT)
}
