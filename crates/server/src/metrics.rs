//! Counts and logs requests, and tells Prometheus of them and of the queue.

use std::sync::atomic::AtomicU64;
use std::time::Instant;

use academy_store::DeviceState;
use academy_trace::protocol::Outcome;
use academy_trace::{Backend, Status};
use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tracing::Instrument;

use crate::visitor::bearer;
use crate::{AppState, Error, Result};

const SECONDS: [f64; 8] = [0.002, 0.01, 0.05, 0.2, 1.0, 5.0, 20.0, 60.0];
const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Values come from our own routes and enums, so there are few and none needs escaping.
type Labels = Vec<(&'static str, String)>;
type Gauges = Family<Labels, Gauge<f64, AtomicU64>>;

/// What this server has done since it started.
pub(crate) struct Traffic {
    requests: Family<Labels, Counter>,
    durations: Family<Labels, Histogram>,
    results: Family<Labels, Counter>,
}

impl Default for Traffic {
    fn default() -> Self {
        Self {
            requests: Family::default(),
            durations: Family::new_with_constructor(|| Histogram::new(SECONDS)),
            results: Family::default(),
        }
    }
}

impl Traffic {
    pub fn count_result(&self, outcome: &Outcome) {
        let status = match outcome {
            Outcome::Report(report) => report.status,
            Outcome::Lab(_) => Status::Ran,
        };
        let labels = vec![("status", status.as_str().to_owned())];
        self.results.get_or_create(&labels).inc();
    }
}

/// Only the route's pattern is kept, as a path or a query may hold a link's secret.
pub(crate) async fn observe(
    State(state): State<AppState>,
    request: Request,
    next: Next,
) -> Response {
    let route = request.extensions().get::<MatchedPath>();
    let route = route.map_or("unknown", MatchedPath::as_str).to_owned();
    let span = tracing::error_span!("request", method = %request.method(), route);
    let began = Instant::now();
    let response = next.run(request).instrument(span.clone()).await;
    let (seconds, status) = (began.elapsed().as_secs_f64(), response.status().as_u16());
    tracing::debug!(parent: &span, status, seconds, "answered");
    let mut labels = vec![("route", route)];
    let traffic = &state.traffic;
    traffic.durations.get_or_create(&labels).observe(seconds);
    labels.push(("status", status.to_string()));
    traffic.requests.get_or_create(&labels).inc();
    response
}

pub(crate) async fn show(State(state): State<AppState>, headers: HeaderMap) -> Result<Response> {
    let token = state.config.metrics_token.as_ref().ok_or(Error::NotFound)?;
    if !bearer(&headers).is_some_and(|given| token.matches(given)) {
        return Err(Error::BadToken);
    }
    let mut registry = Registry::with_prefix("academy");
    let traffic = &state.traffic;
    registry.register("requests", "Answered", traffic.requests.clone());
    let durations = traffic.durations.clone();
    registry.register("request_seconds", "Until the answer began", durations);
    registry.register("results", "Taken from workers", traffic.results.clone());
    let streams: Gauge = Gauge::default();
    streams.set(state.wakers.followers() as i64);
    registry.register("event_streams", "Open on this server", streams);
    // The rest is the database's, and this server's own figures matter most while that is away.
    let database: Gauge = Gauge::default();
    database.set(register_fleet(&state, &mut registry).await.is_ok().into());
    registry.register("database_up", "Whether it answered", database);

    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).map_err(Error::internal)?;
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text).into_response())
}

async fn register_fleet(state: &AppState, registry: &mut Registry) -> Result<()> {
    let store = &state.store;
    let all = async { tokio::try_join!(store.backlog(), store.devices(), store.recent_verdicts()) };
    let all = tokio::time::timeout(std::time::Duration::from_secs(5), all).await;
    let (backlog, devices, verdicts) = all.map_err(|_| Error::Unavailable)??;
    let [waiting, held, longest, workers, recent] = std::array::from_fn(|_| Gauges::default());
    for (status, count) in verdicts {
        (recent.get_or_create(&vec![("status", status)])).set(count as f64);
    }
    registry.register("results_last_hour", "Also of jobs given up", recent);
    for kind in backlog {
        let labels = vec![("kind", kind.kind)];
        waiting.get_or_create(&labels).set(kind.waiting as f64);
        held.get_or_create(&labels).set(kind.held as f64);
        longest
            .get_or_create(&labels)
            .set(kind.longest_wait_seconds);
    }
    for backend in [Backend::Gpu, Backend::Emulator] {
        for state in DeviceState::ALL {
            let of_backend = devices.iter().filter(|it| it.hello.backend == backend);
            let count = of_backend.filter(|it| it.state == state).count();
            let labels = vec![
                ("backend", backend.as_str().to_owned()),
                ("state", state.as_str().to_owned()),
            ];
            workers.get_or_create(&labels).set(count as f64);
        }
    }
    registry.register("jobs_waiting", "In the queue", waiting);
    registry.register("jobs_held", "Held by a worker", held);
    registry.register("longest_wait_seconds", "Of a waiting job", longest);
    registry.register("workers", "Devices heard from within a day", workers);
    Ok(())
}
