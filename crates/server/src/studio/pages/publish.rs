//! What the draft changes, its checks, and publishing it.

use std::sync::Arc;

use academy_store::studio::{CourseDraft, Denial, Edit, FileChange, Origin, Revision};
use academy_store::{CourseAccess, PublicationId};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;
use time::OffsetDateTime;

use super::diff::{self, Diff, Line};
use super::{Frame, moment, pieces_of, refusal, see};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::{render, render_as};
use crate::studio::api::publications::Publication;
use crate::studio::api::{CourseFault, described};
use crate::studio::author::Author;
use crate::studio::publishing::{self, Request};
use crate::studio::reading::Reading;
use crate::studio::refusals::{check_note, check_path, deny, invalid};
use crate::studio::{MAX_NOTE_CHARS, ROOM, warnings};
use crate::{Error, Result};

#[derive(Template)]
#[template(path = "studio/publish.html")]
struct Publish<'a> {
    page: &'a Page,
    frame: &'a Frame,
    progress: Option<Progress<'a>>,
    changes: Vec<Changed<'a>>,
    faults: Vec<CourseFault>,
    gaps: Vec<CourseFault>,
    warnings: Vec<String>,
    /// The hash of the draft that the page shows.
    seen: String,
    form: Action,
    refusal: Option<Refusal>,
}

impl Publish<'_> {
    fn overtaken(&self) -> usize {
        self.changes.iter().filter(|it| it.is_overtaken).count()
    }

    /// What is shown is in this state, and is or is not of this very draft.
    fn watches(&self, state: &str, is_same: bool) -> bool {
        let progress = self.progress.as_ref().filter(|it| it.it.state == state);
        progress.is_some_and(|it| (hex::encode(&it.hash) == self.seen) == is_same)
    }

    fn chosen_access(&self) -> CourseAccess {
        self.form.access.unwrap_or(CourseAccess::Private)
    }
}

struct Changed<'a> {
    diff: Diff,
    edit: &'a Edit,
    is_overtaken: bool,
    /// Empty for no file, as is `published`.
    revision: String,
    published: String,
}

#[derive(Template)]
#[template(path = "studio/progress.html")]
struct Progress<'a> {
    page: &'a Page,
    frame: &'a Frame,
    it: Publication,
    publishes: bool,
    starter: String,
    started_at: OffsetDateTime,
    hash: Vec<u8>,
}

impl<'a> Progress<'a> {
    async fn of(
        author: &Author,
        page: &'a Page,
        frame: &'a Frame,
        id: PublicationId,
    ) -> Result<Self> {
        let publication = publishing::follow(&author.state, author.user.id, id).await?;
        if publication.course != author.course.id {
            return Err(Error::NotFound);
        }
        Ok(Self {
            page,
            frame,
            it: Publication::of(&publication, page.locale)?,
            publishes: publication.publishes,
            starter: publication.starter,
            started_at: publication.started_at,
            hash: publication.hash,
        })
    }

    fn tone(&self) -> &'static str {
        match self.it.state {
            "published" | "passed" => "ok",
            "refused" => "error",
            "checking" if self.it.workers_online > 0 => "info",
            _ => "warning",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Action {
    /// `publish`, `check`, `cancel`, `discard` or `keep`.
    action: String,
    /// The draft's hash, a file's revision or a publication's id, as the page showed it.
    seen: String,
    path: String,
    note: String,
    access: Option<CourseAccess>,
    confirm: bool,
}

#[derive(Deserialize)]
pub struct Watching {
    publication: Option<PublicationId>,
}

pub async fn show(author: Author, Query(watching): Query<Watching>) -> Result<Response> {
    page(author, watching.publication, Action::default(), None).await
}

/// That part of the page alone, for its script.
pub async fn progress(author: Author, Path((_, id)): Path<(String, String)>) -> Result<Response> {
    let (page, frame) = Frame::open(&author, "/publish");
    let id = id.parse().map_err(|_| Error::NotFound)?;
    render(&Progress::of(&author, &page, &frame, id).await?)
}

async fn page(
    mut author: Author,
    watched: Option<PublicationId>,
    form: Action,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let state = author.state.clone();
    let id = match watched {
        Some(id) => Some(id),
        None => state.store.latest_publication(&author.course.id).await?,
    };
    if let Some(id) = id {
        // First, as looking may be what publishes it.
        publishing::follow(&state, author.user.id, id).await?;
        let course = state
            .store
            .authored(author.user.id, Some(&author.course.id))
            .await?;
        author.course = course.into_iter().next().ok_or(Error::NotFound)?;
    }
    let (page, frame) = Frame::open(&author, "/publish");
    let mut progress = match id {
        Some(id) => Some(Progress::of(&author, &page, &frame, id).await?),
        None => None,
    };
    let draft = Arc::new(author.draft().await?);
    let reading = author.read(&draft).await?;
    // An outcome for other files than these would mislead, unless it was asked for. Faults stay,
    // as a list of what to mend.
    progress.take_if(|it| {
        let is_of_interest = matches!(it.it.state, "checking" | "refused") || watched.is_some();
        !is_of_interest && it.hash != reading.hash.0
    });
    let compared = draft.clone();
    let diffs = move || diff::between(&compared.published, &compared.files());
    let diffs = state.readings.work(Some(author.user.id), diffs).await?;
    let template = Publish {
        page: &page,
        frame: &frame,
        progress,
        changes: diffs
            .into_iter()
            .filter_map(|diff| changed(&draft, diff))
            .collect(),
        faults: described(&reading.faults(&author.course.id)),
        gaps: described(&reading.review.warnings),
        warnings: losses(&author, &reading).await?,
        seen: reading.hash.to_string(),
        form,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

fn changed(draft: &CourseDraft, diff: Diff) -> Option<Changed<'_>> {
    let revision =
        |content: Option<&[u8]>| content.map(|it| Revision::of(it).0).unwrap_or_default();
    Some(Changed {
        edit: draft.edits.get(&diff.path)?,
        is_overtaken: draft.is_overtaken(&diff.path),
        revision: revision(draft.get(&diff.path)),
        published: revision(draft.published.get(&diff.path).map(Vec::as_slice)),
        diff,
    })
}

pub(super) async fn losses(author: &Author, next: &Reading) -> Result<Vec<String>> {
    let Some(next) = next.review.course() else {
        return Ok(Vec::new());
    };
    let losses = warnings::losses(&author.state, &author.course.id, next).await?;
    Ok(losses
        .iter()
        .map(|it| author.visitor.locale.message(it))
        .collect())
}

pub async fn act(author: Author, Form(form): Form<Action>) -> Result<Response> {
    match carry_out(&author, &form).await {
        Ok(rest) => Ok(see(&crate::studio::url(
            &author.course.id,
            &format!("/publish{rest}"),
        ))),
        Err(error) => {
            let refusal = refusal(error, &author.visitor)?;
            page(author, None, form, Some(refusal)).await
        }
    }
}

/// Gives the end of the address to go on to.
async fn carry_out(author: &Author, form: &Action) -> Result<String> {
    let (store, course) = (&author.state.store, &author.course.id);
    let seen = (!form.seen.is_empty()).then(|| Revision(form.seen.clone()));
    match form.action.as_str() {
        "keep" => {
            store
                .keep_edit(course, check_path(&form.path)?, seen.as_ref())
                .await?
        }
        "discard" => {
            let mut draft = store
                .course_draft(course, Some(check_path(&form.path)?))
                .await?;
            let change = FileChange {
                path: form.path.clone(),
                from: seen,
                content: draft.published.remove(&form.path),
            };
            store
                .change_draft(author.user.id, course, &[change], ROOM)
                .await?;
        }
        "cancel" => {
            publishing::cancel(&author.state, author.user.id, &form.seen).await?;
            return Ok(String::new());
        }
        action => {
            let id = start(author, form, action == "publish").await?;
            return Ok(format!("?publication={id}"));
        }
    }
    Ok("#changes".to_owned())
}

async fn start(author: &Author, form: &Action, publishes: bool) -> Result<PublicationId> {
    let draft = author.draft().await?;
    let reading = author.read(&draft).await?;
    if !reading.faults(&author.course.id).is_empty() {
        return Err(Error::invalid("action", "api-course-faults"));
    }
    if publishes {
        // A co-author may be in mid-sentence.
        if form.seen != reading.hash.to_string() {
            return Err(deny(Denial::CourseChanged));
        }
        if let Some(path) = draft.edits.keys().find(|path| draft.is_overtaken(path)) {
            return Err(invalid("action", "overtaken", path));
        }
        if !form.confirm && !losses(author, &reading).await?.is_empty() {
            return Err(invalid("confirm", "unconfirmed", ""));
        }
    }
    let request = Request {
        user: author.user.id,
        course: author.course.id.clone(),
        origin: publishes.then_some(Origin::Draft),
        base: draft.release,
        note: check_note(&form.note)?,
        access: form.access,
    };
    publishing::start(&author.state, request, reading).await
}
