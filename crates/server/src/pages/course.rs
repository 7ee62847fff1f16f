//! A course's page: its lessons, the learner's progress, and the time to finish.

use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;

use super::journey::{Journey, progress_of};
use super::page::render;
use super::{Page, sign_in, urls};
use crate::{AppState, Result, Visitor};

#[derive(Template)]
#[template(path = "course.html")]
struct CoursePage<'a> {
    page: &'a Page,
    journey: Journey<'a>,
    offer_sign_up: bool,
    unread: String,
}

pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(course): Path<String>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    let page = Page::new(&visitor);
    let progress = progress_of(&state, &visitor, &course.id).await?;
    render(&CoursePage {
        page: &page,
        unread: crate::grades::unread_notice(&state, &visitor).await?,
        journey: Journey::new(&course, &page, &progress),
        offer_sign_up: sign_in::is_offered(&state, &visitor).await?,
    })
}
