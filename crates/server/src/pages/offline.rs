//! What the installed site needs when there is no connection.

use askama::Template;
use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;

use super::Page;
use super::page::render;
use crate::{AppState, Result, Visitor, assets};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/offline", get(offline))
        .route("/service-worker.js", get(service_worker))
}

#[derive(Template)]
#[template(path = "offline.html")]
struct OfflinePage {
    page: Page,
}

/// The service worker keeps it, and fills in its list.
async fn offline(visitor: Visitor) -> Result<Response> {
    let page = Page::new(&visitor);
    render(&OfflinePage { page })
}

/// At the root, as a worker governs only its own folder. The first line changes with any static
/// file, which is what makes a browser install the worker anew after an upgrade.
async fn service_worker() -> impl IntoResponse {
    let script = assets::url("js/service-worker.js");
    let headers = [
        (CONTENT_TYPE, "text/javascript; charset=utf-8"),
        (CACHE_CONTROL, "no-cache"),
    ];
    let text = format!("self.RELEASE = \"{script}\";\nimportScripts(self.RELEASE);\n");
    (headers, text)
}
