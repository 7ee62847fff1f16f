//! A course's versions, and going back to one.

use academy_store::studio::Release;
use askama::Template;
use axum::Form;
use axum::extract::Path;
use axum::response::Response;
use serde::Deserialize;

use super::diff::{self, Diff, Line};
use super::publish::losses;
use super::{Frame, moment, refusal, see};
use crate::Result;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::{render, render_as};
use crate::studio::author::Author;
use crate::studio::reading::Shelf;
use crate::studio::refusals::{check_note, invalid};
use crate::studio::{MAX_NOTE_CHARS, url};

const NAMED_FILES: usize = 4;

#[derive(Template)]
#[template(path = "studio/history.html")]
struct History {
    page: Page,
    frame: Frame,
    releases: Vec<Release>,
}

impl History {
    /// The first release with the same files.
    fn original(&self, release: &Release) -> Option<i32> {
        let first = self
            .releases
            .iter()
            .rfind(|it| it.version == release.version);
        first
            .map(|it| it.number)
            .filter(|number| *number != release.number)
    }

    /// An upgrade has brought a version that has never been current.
    fn has_newer_built_in(&self) -> bool {
        let is_new = |version| self.releases.iter().all(|it| it.version != version);
        self.frame.course.built_in.is_some_and(is_new)
    }
}

pub async fn list(author: Author) -> Result<Response> {
    let (page, frame) = Frame::open(&author, "/history");
    let releases = author.state.store.releases(&author.course.id).await?;
    render(&History {
        page,
        frame,
        releases,
    })
}

#[derive(Template)]
#[template(path = "studio/version.html")]
struct Version {
    page: Page,
    frame: Frame,
    name: String,
    /// `None` for a built-in version, which is compared with the current one.
    release: Option<Release>,
    is_current: bool,
    diffs: Vec<Diff>,
    warnings: Vec<String>,
    refusal: Option<Refusal>,
}

async fn page(author: &Author, name: String, refusal: Option<Refusal>) -> Result<Response> {
    let (state, user) = (&author.state, Some(author.user.id));
    let version = author.version(&name).await?;
    let mut releases = state.store.releases(&author.course.id).await?;
    let place = releases.iter().position(|it| it.number.to_string() == name);
    let before = match releases.get(place.map_or(0, |place| place + 1)) {
        Some(before) => state.store.course_files(before.version).await?,
        None => academy_store::CourseFiles::new(),
    };
    let files = state.store.course_files(version).await?;
    let reading = state
        .readings
        .read(user, Shelf::Version, files.clone())
        .await?;
    let frame = Frame::new(&author.course, "/history");
    let template = Version {
        page: Page::at(&author.visitor, &frame.url(&format!("/history/{name}"))),
        release: place.map(|place| releases.swap_remove(place)),
        is_current: author.course.version == Some(version),
        diffs: state
            .readings
            .work(user, move || diff::between(&before, &files))
            .await?,
        warnings: losses(author, &reading).await?,
        frame,
        name,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

pub async fn show(author: Author, Path((_, name)): Path<(String, String)>) -> Result<Response> {
    page(&author, name, None).await
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Action {
    /// `roll-back`, or `restore` into the draft.
    action: String,
    /// The current release, as the page showed it.
    from: i32,
    note: String,
    confirm: bool,
    discard: String,
}

pub async fn act(
    author: Author,
    Path((_, name)): Path<(String, String)>,
    Form(form): Form<Action>,
) -> Result<Response> {
    match carry_out(&author, &name, &form).await {
        Ok(tab) => Ok(see(&url(&author.course.id, tab))),
        Err(error) => page(&author, name, Some(refusal(error, &author.visitor)?)).await,
    }
}

/// Gives the tab to go on to.
async fn carry_out(author: &Author, name: &str, form: &Action) -> Result<&'static str> {
    let (state, user, course) = (&author.state, author.user.id, &author.course.id);
    let version = author.version(name).await?;
    let files = state.store.course_files(version).await?;
    if form.action != "roll-back" {
        state
            .store
            .replace_draft(user, course, &files, &form.discard)
            .await?;
        return Ok("/publish");
    }
    let reading = state
        .readings
        .read(Some(user), Shelf::Version, files)
        .await?;
    // A later release of the program may ask more of a course.
    if let Some(fault) = reading.faults(course).first() {
        return Err(invalid("action", "old-version", &fault.file));
    }
    if !form.confirm && !losses(author, &reading).await?.is_empty() {
        return Err(invalid("confirm", "unconfirmed", ""));
    }
    let note = check_note(&form.note)?;
    state
        .store
        .roll_back(user, course, version, form.from, &note)
        .await?;
    state.catalogue.refresh(&state.store).await?;
    Ok("/history")
}
