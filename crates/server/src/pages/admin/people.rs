//! The list of accounts, where roles are given.

use academy_store::{PeopleFilter, Person, Role, UserId};
use askama::Template;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};
use serde::Deserialize;

use super::Admin;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::pages::{Page, urls};
use crate::{AppState, Error, Result};

const PER_PAGE: u32 = 50;

pub fn routes() -> Router<AppState> {
    Router::new().route("/admin/people", get(show).post(set_role))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Listing {
    q: String,
    /// A role, or `disabled`.
    only: String,
    offset: u32,
    /// The account whose role has just been set.
    saved: Option<UserId>,
}

impl Listing {
    fn at(&self, offset: u32) -> String {
        let address = urls::with("/admin/people", "q", &self.q);
        let address = urls::with(&address, "only", &self.only);
        urls::with(&address, "offset", &offset.to_string())
    }
}

#[derive(Template)]
#[template(path = "admin/people.html")]
struct People {
    page: Page,
    listing: Listing,
    people: Vec<Person>,
    total: u32,
    previous: Option<String>,
    next: Option<String>,
    refusal: Option<Refusal>,
}

impl People {
    fn range(&self) -> String {
        let from = self.listing.offset as usize;
        let shown = format!("{}–{}", from + 1, from + self.people.len());
        self.page.share("admin-people-range", shown, self.total)
    }
}

async fn list(
    state: &AppState,
    who: &Admin,
    listing: Listing,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let filter = PeopleFilter {
        search: &listing.q,
        role: listing.only.parse().ok(),
        only_disabled: listing.only == "disabled",
    };
    let offset = listing.offset;
    let (people, total) = state.store.people(filter, offset, PER_PAGE).await?;
    let onward = offset.saturating_add(PER_PAGE);
    let template = People {
        page: Page::at(&who.visitor, &listing.at(offset)),
        previous: (offset > 0).then(|| listing.at(offset.saturating_sub(PER_PAGE))),
        next: (onward < total).then(|| listing.at(onward)),
        listing,
        people,
        total,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn show(
    State(state): State<AppState>,
    who: Admin,
    Query(listing): Query<Listing>,
) -> Result<Response> {
    list(&state, &who, listing, None).await
}

#[derive(Deserialize)]
struct Change {
    user: UserId,
    role: Role,
}

async fn set_role(
    State(state): State<AppState>,
    who: Admin,
    Query(listing): Query<Listing>,
    Form(Change { user, role }): Form<Change>,
) -> Result<Response> {
    match state.store.set_role(Some(who.user.id), user, role).await {
        Ok(true) => {}
        Ok(false) => return Err(Error::NotFound),
        Err(error) => {
            let refusal = Refusal::new(&error.into(), &who.visitor);
            return list(&state, &who, listing, Some(refusal)).await;
        }
    }
    // Whoever has just stepped down may no longer see the list.
    let next = match user == who.user.id && role != Role::Admin {
        true => "/account".to_owned(),
        false => format!("{}&saved={user}#person-{user}", listing.at(listing.offset)),
    };
    Ok(Redirect::to(&next).into_response())
}
