//! Pages, the API and sign-in.
//!
//! ```text
//! headers, gzip --+-- /healthz, /readyz, /livez, /metrics, /static
//!                 +-- worker token -- body limit -- /worker
//!                 '-- visitor, errors -- CSRF -- body limit --+-- /api/v1
//!                                                             '-- pages
//! ```
//!
//! A server keeps nothing that another would need, so any number can share one database.

pub mod access;
pub mod accounts;
mod api;
pub mod assets;
mod background;
mod body;
mod catalogue;
mod chrome_trace;
pub mod classes;
mod config;
mod cookies;
mod edge;
mod error;
pub mod grades;
mod health;
pub mod jobs;
mod metrics;
mod pages;
pub mod preview;
mod reports;
mod sharing;
mod spreadsheet;
mod state;
mod studio;
mod turns;
mod tutor;
mod visitor;
mod wakers;
mod workers;

use std::time::Duration;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

pub use access::CourseView;
pub use axum::http::HeaderName;
pub use catalogue::Published;
pub use config::{Config, PublicUrl};
pub use error::{Error, Result};
pub use pages::workbench::Viewer;
pub use preview::Preview;
pub use state::AppState;
pub use tutor::{Endpoint, ModelSettings};
pub use visitor::{SignedIn, Visitor};

/// How long requests that are under way may hold up a shutdown.
const GRACE: Duration = Duration::from_secs(5);

/// Publishes the built-in courses, then answers requests until `shutdown` resolves.
pub async fn serve(
    listener: TcpListener,
    store: academy_store::Store,
    config: Config,
    shutdown: impl Future<Output = ()>,
) -> Result<()> {
    // Listening starts first, so that nothing published meanwhile is missed.
    let notices = store.listen().await?;
    let state = AppState::new(store, config).await?;
    let mut tasks = JoinSet::new();
    tasks.spawn(background::relay_notices(state.clone(), notices));
    tasks.spawn(background::follow_courses(state.clone()));
    tasks.spawn(background::expire_leases(state.clone()));
    tasks.spawn(background::clean_up(state.clone()));
    tasks.spawn(studio::carry_on(state.clone()));
    tasks.spawn(grades::carry_on(state.clone()));

    // An event is a small write after another, which Nagle's algorithm would hold for 40 ms.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let app = router(&state).into_make_service_with_connect_info::<std::net::SocketAddr>();
    let server = axum::serve(listener, app).with_graceful_shutdown(state.wakers.stopping());
    tokio::select! {
        served = server => served.map_err(Error::internal),
        () = async {
            shutdown.await;
            state.wakers.stop();
            tokio::time::sleep(GRACE).await;
        } => Ok(()),
    }
}

fn router(state: &AppState) -> Router {
    let site = Router::new()
        .nest(api::PREFIX, api::router())
        .layer(middleware::from_fn(accounts::same_person))
        .merge(pages::routes())
        .merge(grades::routes())
        .layer(middleware::from_fn_with_state(
            body::BodyLimit::for_visitors(&state.config),
            body::limit,
        ))
        .layer(edge::csrf(&state.config))
        .layer(middleware::from_fn_with_state(state.clone(), edge::visit));
    let site = match state.config.preview.clone() {
        Some(it) => site.layer(middleware::from_fn_with_state(
            (state.clone(), it),
            preview::frame,
        )),
        None => site,
    };
    let all = Router::new()
        .route("/healthz", get(health::ready))
        .route("/readyz", get(health::ready))
        .route("/livez", get(health::alive))
        .route("/metrics", get(metrics::show))
        .route("/static/{*path}", get(assets::serve))
        .merge(workers::router(state))
        .merge(site)
        .layer(middleware::from_fn_with_state(
            state.clone(),
            metrics::observe,
        ));
    edge::wrap(all, state).with_state(state.clone())
}

/// The pattern of every route. axum gives them only in its router's debug text.
#[cfg(feature = "testing")]
pub async fn routes_for_test(store: academy_store::Store) -> Vec<String> {
    let mut config = Config::new(([127, 0, 0, 1], 0).into(), None);
    config.built_in_courses.clear();
    let state = AppState::new(store, config).await.expect("it starts");
    let text = format!("{:?}", router(&state));
    let patterns = text.split('"').filter(|part| part.starts_with('/'));
    // These are fallbacks.
    let ours = patterns.filter(|it| !it.contains("__private__") && *it != api::PREFIX);
    ours.map(str::to_owned).collect()
}
