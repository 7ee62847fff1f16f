//! One account: a link to reset its password, and disabling it.

use academy_store::{Person, RESET_HOURS, UserId};
use askama::Template;
use axum::Router;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};

use super::Admin;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::pages::{Page, urls};
use crate::{AppState, Error, Result, accounts};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/admin/people/{user}", get(show))
        .route("/admin/people/{user}/reset-link", post(reset_link))
        .route("/admin/people/{user}/disable", post(disable))
        .route("/admin/people/{user}/enable", post(enable))
}

#[derive(Template)]
#[template(path = "admin/person.html")]
struct PersonPage {
    page: Page,
    person: Person,
    link: Option<String>,
    refusal: Option<Refusal>,
}

fn address(user: UserId) -> String {
    format!("/admin/people/{user}")
}

async fn find(state: &AppState, user: UserId) -> Result<Person> {
    state.store.person(user).await?.ok_or(Error::NotFound)
}

/// `news` is a new link, or why a change was refused.
fn page(who: &Admin, person: Person, news: Result<Option<String>>) -> Result<Response> {
    let template = PersonPage {
        page: Page::at(&who.visitor, &address(person.id)),
        person,
        refusal: (news.as_ref().err()).map(|error| Refusal::new(error, &who.visitor)),
        link: news.ok().flatten(),
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn show(
    State(state): State<AppState>,
    who: Admin,
    Path(user): Path<UserId>,
) -> Result<Response> {
    page(&who, find(&state, user).await?, Ok(None))
}

async fn reset_link(
    State(state): State<AppState>,
    who: Admin,
    Path(user): Path<UserId>,
) -> Result<Response> {
    let person = find(&state, user).await?;
    let secret = state.store.create_reset_link(Some(who.user.id), user).await;
    let link = secret.map(|secret| Some(accounts::reset_url(&state.config.public_url, &secret)));
    page(&who, person, link.map_err(Error::from))
}

async fn disable(
    State(state): State<AppState>,
    who: Admin,
    Path(user): Path<UserId>,
) -> Result<Response> {
    set_disabled(&state, &who, user, true).await
}

async fn enable(
    State(state): State<AppState>,
    who: Admin,
    Path(user): Path<UserId>,
) -> Result<Response> {
    set_disabled(&state, &who, user, false).await
}

async fn set_disabled(
    state: &AppState,
    who: &Admin,
    user: UserId,
    disabled: bool,
) -> Result<Response> {
    let (person, actor) = (find(state, user).await?, Some(who.user.id));
    match state.store.set_disabled(actor, user, disabled).await {
        Ok(()) => Ok(Redirect::to(&address(user)).into_response()),
        Err(error) => page(who, person, Err(error.into())),
    }
}
