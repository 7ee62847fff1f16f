//! The end of a course: what the learner achieved, or what is still left.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;

use super::journey::{Journey, progress_of};
use super::page::render;
use super::{Page, sign_in, urls};
use crate::{AppState, Result, Visitor};

#[derive(Template)]
#[template(path = "completion.html")]
struct Completion<'a> {
    page: &'a Page,
    journey: Journey<'a>,
    offer_sign_up: bool,
}

pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(course): Path<String>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    let page = Page::new(&visitor);
    let progress = progress_of(&state, &visitor, &course.id).await?;
    render(&Completion {
        page: &page,
        journey: Journey::new(&course, &page, &progress),
        offer_sign_up: sign_in::is_offered(&state, &visitor).await?,
    })
}
