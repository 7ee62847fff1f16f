//! The labs' pages, what their scripts start from, and their tables as CSV.

use std::sync::LazyLock;

use academy_trace::lab::{Lab, LabResult};
use academy_trace::protocol::Outcome;
use askama::Template;
use axum::extract::{Path, Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::pages::page::{Page, render};
use crate::pages::urls;
use crate::{AppState, Error, Result, Visitor};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/labs", get(list))
        .route("/labs/{name}", get(show))
        .route("/labs/{name}/data.json", get(data))
        .route("/labs/{name}/csv/{table}", get(csv))
        .route("/labs/streams/schedules.json", get(schedules))
}

fn named(name: &str) -> Result<Lab> {
    Lab::named(name).ok_or(Error::NotFound)
}

#[derive(Template)]
#[template(path = "workbench/labs.html")]
struct ListPage {
    page: Page,
}

async fn list(visitor: Visitor) -> Result<Response> {
    render(&ListPage {
        page: Page::new(&visitor),
    })
}

#[derive(Template)]
#[template(path = "workbench/lab.html")]
struct LabPage {
    page: Page,
    lab: Lab,
    scripts: &'static str,
}

async fn show(visitor: Visitor, Path(name): Path<String>) -> Result<Response> {
    let (lab, page) = (named(&name)?, Page::new(&visitor));
    let scripts = super::embeds(&page);
    render(&LabPage { page, lab, scripts })
}

/// The text comes here and not with the page, as most lessons hold no lab.
async fn data(visitor: Visitor, Path(name): Path<String>) -> Result<Json<Value>> {
    let lab = named(&name)?;
    Ok(Json(json!({
        "recording": academy_course::recording(lab),
        "reference": academy_labs::reference(lab),
        "text": visitor.locale.templates("lab-"),
    })))
}

async fn schedules() -> impl IntoResponse {
    static ALL: LazyLock<String> =
        LazyLock::new(|| json!(academy_labs::streams::schedules()).to_string());
    ([(CONTENT_TYPE, "application/json")], ALL.as_str())
}

#[derive(Deserialize)]
struct Chosen {
    /// One of the visitor's own runs of the lab. Without it, the recording.
    run: Option<String>,
}

async fn csv(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((name, table)): Path<(String, String)>,
    Query(chosen): Query<Chosen>,
) -> Result<Response> {
    let lab = named(&name)?;
    let result = match chosen.run {
        Some(id) => own_result(&state, &visitor, &id).await?,
        None => academy_course::recording(lab),
    };
    let result = result.filter(|result| academy_labs::name(result) == lab);
    let mut sheets = result.iter().flat_map(academy_labs::sheets);
    let sheet = sheets
        .find(|sheet| sheet.name == table)
        .ok_or(Error::NotFound)?;
    let disposition = format!(
        "attachment; filename=\"{}-{}.csv\"",
        lab.as_str(),
        sheet.name
    );
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, &disposition),
    ];
    Ok((headers, sheet.csv()).into_response())
}

async fn own_result(state: &AppState, visitor: &Visitor, id: &str) -> Result<Option<LabResult>> {
    let user = visitor.user_id().ok_or(Error::NotFound)?;
    let id = id.parse().map_err(|_| Error::NotFound)?;
    let run = state.store.run(user, id).await?;
    Ok(match run.and_then(|run| run.outcome) {
        Some(Outcome::Lab(result)) => Some(*result),
        _ => None,
    })
}
