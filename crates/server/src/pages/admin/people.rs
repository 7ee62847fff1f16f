//! The administrator's list of accounts, where roles are given.

use academy_store::{Role, User, UserId};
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
use crate::{AppState, Result, accounts};

const PER_PAGE: u32 = 50;

pub fn routes() -> Router<AppState> {
    Router::new().route("/admin/people", get(show).post(set_role))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Listing {
    q: String,
    offset: u32,
    /// The account whose role has just been set.
    saved: Option<UserId>,
}

impl Listing {
    fn at(&self, offset: u32) -> String {
        let address = urls::with("/admin/people", "q", &self.q);
        urls::with(&address, "offset", &offset.to_string())
    }
}

#[derive(Template)]
#[template(path = "admin/people.html")]
struct People {
    page: Page,
    listing: Listing,
    people: Vec<User>,
    previous: Option<String>,
    next: Option<String>,
    refusal: Option<Refusal>,
}

async fn list(
    state: &AppState,
    who: &Admin,
    listing: Listing,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let offset = listing.offset;
    // One more than is shown tells whether there is a next page.
    let mut people = state
        .store
        .accounts(&listing.q, offset, PER_PAGE + 1)
        .await?;
    let has_more = people.len() > PER_PAGE as usize;
    people.truncate(PER_PAGE as usize);
    let template = People {
        page: Page::at(&who.visitor, &listing.at(offset)),
        previous: (offset > 0).then(|| listing.at(offset.saturating_sub(PER_PAGE))),
        next: has_more.then(|| listing.at(offset.saturating_add(PER_PAGE))),
        listing,
        people,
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
    if let Err(error) = accounts::set_role(&state, &who.visitor, user, role).await {
        let refusal = Refusal::new(&error, &who.visitor);
        return list(&state, &who, listing, Some(refusal)).await;
    }
    // Whoever has just stepped down may no longer see the list.
    let next = match user == who.user.id && role != Role::Admin {
        true => "/account".to_owned(),
        false => format!("{}&saved={user}#person-{user}", listing.at(listing.offset)),
    };
    Ok(Redirect::to(&next).into_response())
}
