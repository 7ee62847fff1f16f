//! The page behind a run's link.

use askama::Template;
use axum::extract::{Path, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::map_response;
use axum::response::Response;
use axum::{Router, routing::get};

use super::Viewer;
use crate::pages::page::{render, render_as};
use crate::pages::{Page, urls};
use crate::reports::Reader;
use crate::{AppState, Error, Result, Visitor, chrome_trace, sharing};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/shared/{token}", get(show))
        .route("/shared/{token}/trace", get(trace))
        .route_layer(map_response(async |mut response: Response| {
            let unlisted = HeaderValue::from_static("noindex, nofollow");
            response.headers_mut().insert("x-robots-tag", unlisted);
            response
        }))
}

#[derive(Template)]
#[template(path = "workbench/shared.html")]
struct SharedPage<'a> {
    page: Page,
    /// Its title and address.
    exercise: Option<(&'a str, String)>,
    trace: Option<String>,
    viewer: Viewer,
}

#[derive(Template)]
#[template(path = "workbench/unshared.html")]
struct UnsharedPage {
    page: Page,
}

async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(token): Path<String>,
) -> Result<Response> {
    let page = Page::new(&visitor);
    let Some((run, course)) = sharing::open(&state, &visitor, &token).await? else {
        return render_as(StatusCode::NOT_FOUND, &UnsharedPage { page });
    };
    let key = run.exercise.as_ref();
    let exercise = key.zip(course.as_ref()).and_then(|(key, course)| {
        let exercise = course.exercise(page.locale.tag(), &key.exercise).ok()?;
        let address = urls::exercise(&key.course, &key.exercise);
        Some((exercise.title.as_str(), address))
    });
    let reader = Reader::new(&state, &visitor).await?;
    let course_id = key.map(|key| key.course.as_str());
    render(&SharedPage {
        exercise,
        trace: chrome_trace::has_timeline(&run.report).then(|| format!("/shared/{token}/trace")),
        viewer: Viewer::new(&reader, &page, course_id, &run.source, run.report)?,
        page,
    })
}

async fn trace(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(token): Path<String>,
) -> Result<Response> {
    let opened = sharing::open(&state, &visitor, &token).await?;
    let (run, _) = opened.ok_or(Error::NotFound)?;
    chrome_trace::download(run.report, run.source, visitor.locale, "shared-run").await
}
