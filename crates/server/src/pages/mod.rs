//! The site's pages. All are rendered here and work without JavaScript.

mod account;
pub mod admin;
mod api_reference;
mod catalogue;
mod completion;
mod course;
pub(crate) mod error;
pub(crate) mod journey;
mod lesson;
mod offline;
pub(crate) mod page;
pub(crate) mod quiz;
mod reference;
mod search;
mod sign_in;
pub(crate) mod stage;
mod theme;
pub(crate) mod urls;
pub mod workbench;

use axum::Router;
use axum::routing::{get, post};

use crate::{AppState, Error};
pub use error::error_page;
pub use page::Page;
pub use theme::Theme;

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/", get(catalogue::show))
        .route("/search", get(search::show))
        .route("/api", get(api_reference::show))
        .route("/theme", post(theme::choose))
        .route("/courses", get(catalogue::from_courses))
        .route("/courses/{course}", get(course::show))
        .route("/courses/{course}/complete", get(completion::show))
        .route("/courses/{course}/glossary", get(reference::glossary))
        .route("/courses/{course}/pages/{page}", get(reference::page))
        .route("/courses/{course}/{lesson}", get(lesson::show))
        .route(
            "/courses/{course}/{lesson}/steps/{step}",
            post(lesson::mark_read),
        )
        .route(
            "/courses/{course}/{lesson}/quiz/{question}",
            get(quiz::show).post(quiz::answer),
        )
        .merge(sign_in::routes())
        .merge(account::routes())
        .merge(offline::routes())
        .merge(crate::classes::routes())
        .merge(admin::routes())
        .merge(workbench::routes())
        .merge(crate::studio::routes())
        .merge(crate::tutor::page::routes())
        .fallback(async || Error::NotFound)
}
