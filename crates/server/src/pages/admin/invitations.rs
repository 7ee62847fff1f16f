//! Who may sign up: anyone, or only those with an invitation.

use academy_store::{INVITATION_DAYS, InvitationId, Role, SiteInvitation};
use askama::Template;
use axum::extract::{Path, State};
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;

use super::Admin;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Error, Result, accounts};

const ADDRESS: &str = "/admin/invitations";
/// The page lists them all. A class has its own invitations.
const MAX_OPEN: usize = 500;

pub fn routes() -> Router<AppState> {
    Router::new()
        .route(ADDRESS, get(show).post(invite))
        .route("/admin/invitations/{invitation}/withdraw", post(withdraw))
        .route("/admin/sign-up", post(switch))
}

#[derive(Deserialize)]
struct Fields {
    role: Role,
    #[serde(default)]
    email: String,
}

impl Default for Fields {
    fn default() -> Self {
        Self {
            role: Role::Learner,
            email: String::new(),
        }
    }
}

#[derive(Template)]
#[template(path = "admin/invitations.html")]
struct InvitationsPage {
    page: Page,
    is_open: bool,
    /// The operator has closed it, which no page can undo.
    is_fixed: bool,
    invitations: Vec<SiteInvitation>,
    fields: Fields,
    link: Option<String>,
    refusal: Option<Refusal>,
}

async fn page(
    state: &AppState,
    who: &Admin,
    fields: Fields,
    link: Option<String>,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let template = InvitationsPage {
        page: Page::at(&who.visitor, ADDRESS),
        is_open: accounts::sign_up_is_open(state).await?,
        is_fixed: !state.config.sign_up_open,
        invitations: state.store.site_invitations(None).await?,
        fields,
        link,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn show(State(state): State<AppState>, who: Admin) -> Result<Response> {
    page(&state, &who, Fields::default(), None, None).await
}

async fn make_link(state: &AppState, who: &Admin, fields: &Fields) -> Result<String> {
    let email = Some(fields.email.trim()).filter(|email| !email.is_empty());
    let email = email.map(accounts::parse_email).transpose()?;
    if state.store.site_invitations(None).await?.len() >= MAX_OPEN {
        return Err(Error::outside("role", "admin-invitations-full", MAX_OPEN));
    }
    let secret = (state.store).invite_to_site(Some(who.user.id), fields.role, email.as_ref());
    let site = &state.config.public_url;
    Ok(accounts::invitation_url(site, &secret.await?))
}

async fn invite(
    State(state): State<AppState>,
    who: Admin,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    match make_link(&state, &who, &fields).await {
        Ok(link) => page(&state, &who, Fields::default(), Some(link), None).await,
        Err(error) => {
            let refusal = Refusal::new(&error, &who.visitor);
            page(&state, &who, fields, None, Some(refusal)).await
        }
    }
}

async fn withdraw(
    State(state): State<AppState>,
    who: Admin,
    Path(id): Path<InvitationId>,
) -> Result<Redirect> {
    let store = &state.store;
    store.withdraw_site_invitation(who.user.id, id).await?;
    Ok(Redirect::to(ADDRESS))
}

#[derive(Deserialize)]
struct Switch {
    open: bool,
}

async fn switch(
    State(state): State<AppState>,
    who: Admin,
    Form(Switch { open }): Form<Switch>,
) -> Result<Redirect> {
    state.store.set_sign_up_open(who.user.id, open).await?;
    Ok(Redirect::to(ADDRESS))
}
