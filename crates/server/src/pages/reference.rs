//! A course's pages outside its sequence of lessons: primers and the glossary.

use academy_course::Block;
use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;

use super::journey::{Journey, progress_of};
use super::page::render;
use super::{Page, urls};
use crate::{AppState, CourseView, Error, Result, Visitor};

#[derive(Template)]
#[template(path = "reference.html")]
struct Reference<'a> {
    page: &'a Page,
    journey: Journey<'a>,
    text: &'a academy_course::Page,
    is_glossary: bool,
}

pub async fn page(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, id)): Path<(String, String)>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    show(&state, &visitor, &course, Some(&id)).await
}

pub async fn glossary(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(course): Path<String>,
) -> Result<Response> {
    let course = state.course_for(&visitor, &course).await?;
    show(&state, &visitor, &course, None).await
}

async fn show(
    state: &AppState,
    visitor: &Visitor,
    course: &CourseView,
    id: Option<&str>,
) -> Result<Response> {
    let page = Page::new(visitor);
    let edition = course.edition(page.locale.tag());
    let text = id.map_or(edition.glossary.as_ref(), |id| edition.page(id));
    let text = text.ok_or(Error::NotFound)?;
    let progress = progress_of(state, visitor, &course.id).await?;
    render(&Reference {
        page: &page,
        journey: Journey::new(course, &page, &progress),
        text,
        is_glossary: id.is_none(),
    })
}
