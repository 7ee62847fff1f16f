//! The studio's pages.

mod create;
mod diff;
mod editor;
mod history;
mod list;
mod publish;
mod settings;
mod upload;

use academy_store::studio::Authored;
use askama::filters::Safe;
use axum::Router;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use time::OffsetDateTime;

use super::api::CourseFault;
use super::author::Author;
use super::reshape;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::{AppState, Error, Result};

pub(crate) fn routes() -> Router<AppState> {
    let at = |rest: &str| super::url("{course}", rest);
    Router::new()
        .route("/studio", get(list::show))
        .route("/studio/new", get(create::show).post(create::create))
        .route(&at(""), get(editor::show).post(editor::save))
        .route(&at("/preview/{lesson}/{question}"), post(editor::answer))
        .route(&at("/publish"), get(publish::show).post(publish::act))
        .route(&at("/publications/{id}"), get(publish::progress))
        .route(&at("/history"), get(history::list))
        .route(
            &at("/history/{version}"),
            get(history::show).post(history::act),
        )
        .route(&at("/settings"), get(settings::show).post(settings::act))
        .route(&at("/upload"), post(settings::upload))
}

/// What the pages of one course share: its head and its tabs.
struct Frame {
    course: Authored,
    title: String,
    /// The end of the tab's address.
    tab: &'static str,
}

impl Frame {
    const TABS: [(&str, &str); 4] = [
        ("", "studio-tab-edit"),
        ("/publish", "studio-tab-publish"),
        ("/history", "studio-tab-history"),
        ("/settings", "studio-tab-settings"),
    ];

    fn new(course: &Authored, tab: &'static str) -> Self {
        let manifest = course.manifest.as_deref();
        let title = manifest.and_then(|it| reshape::read_string(str::from_utf8(it).ok()?, "title"));
        Self {
            title: (title.filter(|it| !it.trim().is_empty())).unwrap_or_else(|| course.id.clone()),
            course: course.clone(),
            tab,
        }
    }

    /// With the page, whose address is the tab's even where it answers a form.
    fn open(author: &Author, tab: &'static str) -> (Page, Self) {
        let frame = Self::new(&author.course, tab);
        (Page::at(&author.visitor, &frame.url(tab)), frame)
    }

    fn url(&self, rest: &str) -> String {
        super::url(&self.course.id, rest)
    }

    fn file_url(&self, file: &str) -> String {
        super::file_url(&self.course.id, file, None)
    }

    fn fault_url(&self, fault: &CourseFault) -> String {
        super::file_url(&self.course.id, &fault.file, fault.line)
    }

    fn archive_url(&self) -> String {
        format!("{}{}", crate::api::PREFIX, self.url("/archive"))
    }
}

/// A form's refusal is shown on the form. A fault of ours gets the error page.
fn refusal(error: Error, visitor: &crate::Visitor) -> Result<Refusal> {
    match error.status().is_server_error() || matches!(error, Error::NotFound) {
        true => Err(error),
        false => Ok(Refusal::new(&error, visitor)),
    }
}

fn see(address: &str) -> Response {
    Redirect::to(address).into_response()
}

/// In UTC, which a script turns into the reader's own time.
fn moment(at: &OffsetDateTime) -> Safe<String> {
    let (date, hour, minute) = (at.date(), at.hour(), at.minute());
    let time = format!("{hour:02}:{minute:02}");
    Safe(format!(
        r#"<time datetime="{date}T{time}Z">{date} {time} UTC</time>"#
    ))
}

/// A fault's text, with each piece marked as code or not.
fn pieces_of(text: &str) -> impl Iterator<Item = (bool, &str)> {
    let pieces = text.split('`').enumerate();
    pieces.map(|(index, piece)| (index % 2 == 1, piece))
}
