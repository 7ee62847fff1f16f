//! Reading one's own runs: once, as a stream, or as a list.

use academy_store::{CourseVersion, RunId, RunState, UserId};
use academy_trace::lab::LabResult;
use academy_trace::protocol::Outcome;
use academy_trace::{Micros, Report, Status, TimingSource};
use axum::Json;
use axum::extract::{Path, Query, State};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use utoipa::{IntoParams, ToSchema};

use super::{parse_exercise, parse_lab};
use crate::jobs::Follower;
use crate::reports::Reader;
use crate::{AppState, Error, Result, Visitor};

const DEFAULT_ATTEMPTS: u32 = 20;
const MAX_ATTEMPTS: u32 = 100;

#[derive(Serialize, ToSchema)]
pub(super) struct Run {
    #[schema(value_type = String, format = "uuid")]
    id: RunId,
    /// `queued`, `compiling`, `running` or `done`.
    #[schema(value_type = String)]
    state: RunState,
    /// While queued; 1 is next.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<u32>,
    /// While queued: an estimate of the time until its result, once the workers' pace is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    wait_seconds: Option<u32>,
    /// Devices that would take it.
    workers_online: u32,
    /// Its class is graded on a GPU, so it waits for one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    needs_gpu: bool,
    /// Of a running lab, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    report: Option<Box<Report>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Object>)]
    lab: Option<Box<LabResult>>,
    /// A queued check that a newer check or run replaced.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    superseded: bool,
    /// It was cancelled before it had a verdict.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cancelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Run {
    fn new(run: academy_store::Run, reader: &Reader) -> Self {
        let superseded = run.state == RunState::Done && run.outcome.is_none() && !run.cancelled;
        let (report, lab) = match run.outcome {
            Some(Outcome::Report(mut report)) => {
                reader.present(run.course.as_deref(), &mut report);
                (Some(report), None)
            }
            Some(Outcome::Lab(lab)) => (None, Some(lab)),
            None => (None, None),
        };
        Self {
            id: run.id,
            state: run.state,
            position: run.position,
            wait_seconds: run.wait_seconds,
            workers_online: run.workers_online,
            needs_gpu: run.needs_gpu,
            progress: run.fraction,
            report,
            lab,
            superseded,
            cancelled: run.cancelled,
            source: None,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct RunQuery {
    /// Include the source.
    #[serde(default)]
    source: bool,
}

/// Get a run
#[utoipa::path(
    get,
    path = "/runs/{id}",
    params(("id" = String, Path), RunQuery),
    responses((status = OK, body = Run))
)]
pub(super) async fn get_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
    Query(query): Query<RunQuery>,
) -> Result<Json<Run>> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    let run = state.store.run(user, id).await?.ok_or(Error::NotFound)?;
    let mut run = Run::new(run, &Reader::new(&state, &visitor).await?);
    if query.source {
        run.source = state.store.run_source(user, id).await?;
    }
    Ok(Json(run))
}

/// Follow a run
///
/// Sends the present state and then each change, and ends after `done`. If that report's
/// `inspection` is `pending`, one more `done` follows, in which it is `done` or `skipped`.
#[utoipa::path(
    get,
    path = "/runs/{id}/events",
    params(("id" = String, Path)),
    responses((status = OK, body = Run, content_type = "text/event-stream"))
)]
pub(super) async fn stream_run(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let (user, id) = owner_and_run(&visitor, &id)?;
    let follower = Follower::start(&state, user, id).await?;
    let start = (follower, Reader::new(&state, &visitor).await?, true);
    let events = stream::unfold(start, async |(mut follower, reader, first)| {
        (first || follower.advance().await).then(|| {
            let event = Event::default().json_data(Run::new(follower.run.clone(), &reader));
            (event, (follower, reader, false))
        })
    });
    // Without the header, nginx holds events back until its buffer fills.
    let unbuffered = [("x-accel-buffering", "no")];
    Ok((
        unbuffered,
        Sse::new(events).keep_alive(KeepAlive::default()),
    ))
}

#[derive(Serialize, ToSchema)]
pub(super) struct Lab {
    /// Your newest run that is under way or gave a result.
    #[schema(required)]
    latest: Option<Run>,
}

/// Get your latest run of a lab
#[utoipa::path(
    get,
    path = "/labs/{name}",
    params(("name" = String, Path)),
    responses((status = OK, body = Lab))
)]
pub(super) async fn get_lab(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(name): Path<String>,
) -> Result<Json<Lab>> {
    let lab = parse_lab(&name)?;
    let latest = match visitor.user_id() {
        Some(user) => state.store.latest_lab(user, lab).await?,
        None => None,
    };
    let reader = Reader::new(&state, &visitor).await?;
    let latest = latest.map(|run| Run::new(run, &reader));
    Ok(Json(Lab { latest }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct AttemptsQuery {
    /// `COURSE/ID`. Without it, the playground's runs.
    exercise: Option<String>,
    /// Include each source.
    #[serde(default)]
    source: bool,
    /// From 1 to 100; 20 without it.
    limit: Option<u32>,
    /// Only runs older than this one.
    #[param(value_type = Option<String>, format = "uuid")]
    before: Option<RunId>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct Attempts {
    /// Newest first.
    runs: Vec<Attempt>,
}

#[derive(Serialize, ToSchema)]
struct Attempt {
    #[schema(value_type = String, format = "uuid")]
    id: RunId,
    #[serde(serialize_with = "time::serde::rfc3339::serialize")]
    #[schema(value_type = String, format = DateTime)]
    created_at: OffsetDateTime,
    submit: bool,
    #[schema(value_type = String)]
    state: RunState,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    cancelled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    status: Option<Status>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<f64>)]
    total_us: Option<Micros>,
    /// `measured` or `modelled`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    timing_source: Option<TimingSource>,
    /// The version that graded it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    course_version: Option<CourseVersion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

/// List your attempts
#[utoipa::path(get, path = "/runs", params(AttemptsQuery), responses((status = OK, body = Attempts)))]
pub(super) async fn list_runs(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(query): Query<AttemptsQuery>,
) -> Result<Json<Attempts>> {
    let key = parse_exercise(query.exercise.as_deref())?;
    let limit = query.limit.unwrap_or(DEFAULT_ATTEMPTS);
    if !(1..=MAX_ATTEMPTS).contains(&limit) {
        return Err(Error::outside(
            "limit",
            "api-bad-limit",
            MAX_ATTEMPTS as usize,
        ));
    }
    let Some(user) = visitor.user_id() else {
        return Ok(Json(Attempts { runs: Vec::new() }));
    };
    let runs = state
        .store
        .attempts(user, key.as_ref(), query.before, limit, query.source);
    let runs = runs.await?.into_iter().map(|run| Attempt {
        id: run.id,
        created_at: run.created_at,
        submit: run.submit,
        state: run.state,
        cancelled: run.cancelled,
        status: run.status,
        total_us: run.total_us,
        timing_source: run.timing_source,
        course_version: run.course_version,
        source: run.source,
    });
    Ok(Json(Attempts {
        runs: runs.collect(),
    }))
}

pub(super) fn owner_and_run(visitor: &Visitor, id: &str) -> Result<(UserId, RunId)> {
    let user = visitor.user_id().ok_or(Error::SignInRequired)?;
    Ok((user, id.parse().map_err(|_| Error::NotFound)?))
}
