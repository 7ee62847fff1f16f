//! The audit log: all of it for administrators, and a class's part for its instructors.

use academy_store::{AuditEntry, AuditFilter, ClassId};
use academy_trace::Message;
use askama::Template;
use axum::Router;
use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::get;
use serde::Deserialize;
use time::Date;
use time::macros::format_description;

use super::Admin;
use crate::classes::{Instructor, Member};
use crate::pages::page::render;
use crate::pages::{Page, urls};
use crate::{AppState, Error, Result};

const PER_PAGE: usize = 50;

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/admin/audit", get(whole))
        .route("/classes/{class}/audit", get(of_class))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Listing {
    q: String,
    action: String,
    from: String,
    to: String,
    before: Option<i64>,
}

fn day(text: &str) -> Result<Option<Date>> {
    let day = Some(text.trim()).filter(|text| !text.is_empty());
    let day = day.map(|text| Date::parse(text, format_description!("[year]-[month]-[day]")));
    // Postgres's calendar does not reach as far back as ours.
    match day {
        None => Ok(None),
        Some(Ok(day)) if day.year() > 0 => Ok(Some(day)),
        Some(_) => Err(Error::invalid("from", "log-bad-day")),
    }
}

/// What `admin/log.html` shows.
struct Log {
    listing: Listing,
    entries: Vec<AuditEntry>,
    actions: Vec<String>,
    /// Otherwise each entry names its class and course.
    is_of_class: bool,
    newest: Option<String>,
    older: Option<String>,
}

impl Log {
    async fn read(
        state: &AppState,
        page: &Page,
        class: Option<ClassId>,
        listing: Listing,
    ) -> Result<Self> {
        let filter = AuditFilter {
            class,
            action: &listing.action,
            search: &listing.q,
            days: (day(&listing.from)?, day(&listing.to)?),
            before: listing.before,
        };
        // One more than is shown tells whether there are older ones.
        let mut entries = state.store.audit(filter, PER_PAGE as u32 + 1).await?;
        let has_older = entries.len() > PER_PAGE;
        entries.truncate(PER_PAGE);
        let first = urls::without(&page.address, "before");
        let last = entries.last().filter(|_| has_older);
        Ok(Self {
            older: last.map(|last| urls::with(&first, "before", &last.id.to_string())),
            newest: listing.before.map(|_| first),
            actions: state.store.audit_actions(class).await?,
            is_of_class: class.is_some(),
            listing,
            entries,
        })
    }

    fn sentence(&self, page: &Page, entry: &AuditEntry) -> String {
        let message = Message::new(format!("audit-{}", entry.action));
        let details = entry.details.iter();
        (page.locale).message(&details.fold(message, |it, (name, value)| it.with(name, value)))
    }

    fn time(&self, entry: &AuditEntry) -> String {
        let (hour, minute, second) = entry.at.to_hms();
        format!("{} {hour:02}:{minute:02}:{second:02}", entry.at.date())
    }
}

#[derive(Template)]
#[template(path = "admin/audit.html")]
struct WholeLog {
    page: Page,
    log: Log,
}

async fn whole(
    State(state): State<AppState>,
    who: Admin,
    Query(listing): Query<Listing>,
) -> Result<Response> {
    let page = Page::new(&who.visitor);
    let log = Log::read(&state, &page, None, listing).await?;
    render(&WholeLog { page, log })
}

#[derive(Template)]
#[template(path = "admin/class-audit.html")]
struct ClassLog {
    page: Page,
    member: Member,
    log: Log,
}

async fn of_class(
    State(state): State<AppState>,
    Instructor(member): Instructor,
    Query(listing): Query<Listing>,
) -> Result<Response> {
    let page = Page::new(&member.visitor);
    let log = Log::read(&state, &page, Some(member.class.id), listing).await?;
    render(&ClassLog { page, member, log })
}
