//! The home page: what this is, where the visitor stopped, and the courses.

use askama::Template;
use axum::extract::State;
use axum::response::{Redirect, Response};

use super::journey::{Journey, progress_of};
use super::page::render;
use super::stage::Stop;
use super::{Page, sign_in};
use crate::classes::Shelf;
use crate::{AppState, Result, Visitor};

#[derive(Template)]
#[template(path = "catalogue.html")]
struct Catalogue<'a> {
    page: &'a Page,
    journeys: &'a [Journey<'a>],
    resume: Option<(&'a Journey<'a>, Stop)>,
    offer_sign_up: bool,
    classes: Shelf<'a>,
    unread: String,
}

pub async fn show(State(state): State<AppState>, visitor: Visitor) -> Result<Response> {
    let page = Page::new(&visitor);
    let courses = state.courses_for(&visitor).await?;
    let mut journeys = Vec::new();
    for course in &courses {
        let progress = progress_of(&state, &visitor, &course.id).await?;
        journeys.push(Journey::new(course, &page, &progress));
    }
    let last = match visitor.user_id() {
        Some(user) => state.store.last_place(user).await?,
        None => None,
    };
    let resume = last.and_then(|(course, _)| {
        let journey = journeys.iter().find(|journey| journey.id == course)?;
        Some((journey, journey.next_stop(&page)?))
    });
    render(&Catalogue {
        page: &page,
        journeys: &journeys,
        resume,
        unread: crate::grades::unread_notice(&state, &visitor).await?,
        offer_sign_up: sign_in::is_offered(&state, &visitor).await?,
        classes: Shelf::new(&state, &visitor, &page, &courses, false).await?,
    })
}

/// For whoever shortens a course's address.
pub async fn from_courses() -> Redirect {
    Redirect::to("/#courses")
}
