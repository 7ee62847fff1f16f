//! Replaying one's own run through the model, with changes.

use std::time::Duration;

use academy_analysis::replay;
use academy_trace::protocol::Outcome;
use academy_trace::{
    Breakdown, Call, Changes, Link, Message, Micros, Operation, Pinning, TimingSource,
};
use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use utoipa::ToSchema;

use super::following::owner_and_run;
use crate::error::Refusal;
use crate::{AppState, Error, Result, Visitor};

const WAIT_FOR_A_TURN: Duration = Duration::from_secs(10);

/// A request may have no unknown field, while a later release's report may.
#[derive(Deserialize)]
pub(super) struct Asked(#[serde(with = "Strictly")] Changes);

#[derive(Deserialize)]
#[serde(remote = "Changes", default = "Changes::default", deny_unknown_fields)]
struct Strictly {
    pinned: bool,
    batched: bool,
    streams: Option<u32>,
    kernel_speed: Option<f64>,
    link: Option<Link>,
    copy_engines: Option<u32>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Replay {
    /// Always `modelled`.
    #[schema(value_type = String)]
    source: TimingSource,
    /// Compare it with the report's `what_if.unchanged_us`.
    #[schema(value_type = f64)]
    total_us: Micros,
    #[schema(value_type = Vec<Object>)]
    calls: Vec<Call>,
    #[schema(value_type = Vec<Object>)]
    operations: Vec<Operation>,
    #[schema(value_type = Object)]
    breakdown: Breakdown,
    /// What it costs, once, to pin the memory that the changes need pinned.
    #[schema(required, value_type = Option<Object>)]
    pinning: Option<Pinning>,
    /// What was assumed, or why a change did nothing.
    notes: Vec<String>,
}

/// Replay a run with changes
///
/// The body may have `pinned` and `batched` (booleans), `streams` (1 to 32), `kernel_speed` (0.1 to
/// 100), `link` (such as `pcie4-x16`) and `copy_engines` (1 or 2). Nothing is run or stored.
#[utoipa::path(
    post,
    path = "/runs/{id}/what-if",
    params(("id" = String, Path)),
    request_body = Object,
    responses(
        (status = OK, body = Replay),
        (status = CONFLICT, body = Refusal, description = "`not-replayable`")
    )
)]
pub(super) async fn replay_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
    Json(Asked(changes)): Json<Asked>,
) -> Result<Json<Replay>> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    let turn = timeout(WAIT_FOR_A_TURN, state.replays.take(user)).await;
    let turn = turn.map_err(|_| Error::Unavailable)?;
    let run = state.store.run(user, id).await?.ok_or(Error::NotFound)?;
    let Some(Outcome::Report(report)) = run.outcome else {
        return Err(Error::NotReplayable(Message::new("api-no-report")));
    };
    // The turn goes along, as the work outlives a request that is dropped.
    let replayed = spawn_blocking(move || (replay(&report, &changes), turn)).await;
    let replayed = replayed.map_err(Error::internal)?.0;
    let replayed = replayed.map_err(|error| match error.is_bad_input() {
        true => Error::Invalid {
            field: "changes",
            why: error.message(),
        },
        false => Error::NotReplayable(error.message()),
    })?;
    let notes = replayed.notes.iter();
    Ok(Json(Replay {
        source: TimingSource::Modelled,
        notes: notes.map(|note| visitor.locale.message(note)).collect(),
        total_us: replayed.total_us,
        calls: replayed.calls,
        operations: replayed.operations,
        breakdown: replayed.breakdown,
        pinning: replayed.pinning,
    }))
}
