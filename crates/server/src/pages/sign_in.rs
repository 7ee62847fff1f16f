//! Signing in, up and out, and the one-time links that do the same.

use academy_store::Role;
use askama::Template;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Form, Router};
use serde::Deserialize;

use super::Page;
use super::error::Refusal;
use super::page::render_as;
use crate::accounts::{self, Entrance};
use crate::{AppState, Result, Visitor};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/sign-in", gate(Kind::SignIn))
        .route("/sign-up", gate(Kind::SignUp))
        .route("/setup", gate(Kind::Setup))
        .route("/invitation", gate(Kind::Invitation))
        .route("/reset-password", gate(Kind::Reset))
        .route("/sign-out", post(sign_out))
}

/// Whether to tell this visitor that signing up keeps their progress.
pub async fn is_offered(state: &AppState, visitor: &Visitor) -> Result<bool> {
    Ok(visitor.account().is_none() && accounts::sign_up_is_open(state).await?)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    SignIn,
    SignUp,
    Setup,
    Invitation,
    Reset,
}

impl Kind {
    fn as_str(self) -> &'static str {
        match self {
            Self::SignIn => "sign-in",
            Self::SignUp => "sign-up",
            Self::Setup => "setup",
            Self::Invitation => "invitation",
            Self::Reset => "reset",
        }
    }

    fn creates_account(self) -> bool {
        !matches!(self, Self::SignIn | Self::Reset)
    }
}

/// The query stays in each form's action, so it outlives a refusal and a change of language.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Link {
    next: Option<String>,
    token: String,
    /// The visitor has just deleted their account.
    deleted: bool,
}

impl Link {
    fn next(&self) -> &str {
        accounts::safe_next(self.next.as_deref())
    }

    fn entrance(&self, kind: Kind) -> Entrance<'_> {
        match kind {
            Kind::Setup => Entrance::Setup(&self.token),
            Kind::Invitation => Entrance::Invitation(&self.token),
            _ => Entrance::SignUp { next: self.next() },
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    email: String,
    name: String,
    password: String,
}

#[derive(Template)]
#[template(path = "sign-in.html")]
struct Gate {
    page: Page,
    kind: Kind,
    is_open: bool,
    sign_up_open: bool,
    has_guest_work: bool,
    deleted: bool,
    /// That of an invitation.
    role: Option<Role>,
    /// The link is for `fields.email`, and no other address.
    is_addressed: bool,
    fields: Fields,
    refusal: Option<Refusal>,
}

fn gate(kind: Kind) -> MethodRouter<AppState> {
    let form = move |State(state), visitor: Visitor, Query(link): Query<Link>| async move {
        if visitor.account().is_some() && matches!(kind, Kind::SignIn | Kind::SignUp) {
            return Ok(Redirect::to(link.next()).into_response());
        }
        show(&state, &visitor, kind, &link, Fields::default(), None).await
    };
    let send = move |State(state), visitor, Query(link): Query<Link>, Form(fields)| async move {
        let Err(error) = pass(&state, &visitor, kind, &link, &fields).await else {
            return Ok(Redirect::to(link.next()).into_response());
        };
        let refusal = Some(Refusal::new(&error, &visitor));
        show(&state, &visitor, kind, &link, fields, refusal).await
    };
    get(form).post(send)
}

async fn pass(
    state: &AppState,
    visitor: &Visitor,
    kind: Kind,
    link: &Link,
    fields: &Fields,
) -> Result<()> {
    let (email, name, password) = (&fields.email, &fields.name, &fields.password);
    match (kind, visitor.account()) {
        (Kind::SignIn, _) => accounts::sign_in(state, visitor, email, password).await,
        (Kind::Reset, _) => accounts::choose_password(state, visitor, &link.token, password).await,
        (Kind::Invitation, Some(user)) => {
            let accepted = state.store.accept_site_invitation(&link.token, user);
            Ok(accepted.await?)
        }
        _ => {
            accounts::sign_up(state, visitor, link.entrance(kind), email, name, password).await?;
            Ok(())
        }
    }
}

async fn show(
    state: &AppState,
    visitor: &Visitor,
    kind: Kind,
    link: &Link,
    mut fields: Fields,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let entrance_open = link.entrance(kind).is_open(state, None).await?;
    let (is_open, role, address) = match kind {
        Kind::SignIn => (true, None, None),
        Kind::SignUp | Kind::Setup => (entrance_open, None, None),
        Kind::Invitation => {
            let found = state.store.site_invitations(Some(&link.token)).await?.pop();
            let (role, email) = found.map(|it| (it.role, it.email)).unzip();
            (role.is_some(), role, email.flatten())
        }
        Kind::Reset => {
            let owner = state.store.reset_link_owner(&link.token).await?;
            (owner.is_some(), None, owner.map(|owner| owner.email))
        }
    };
    let is_addressed = address.is_some();
    fields.email = address.unwrap_or(fields.email);
    let status = match is_open {
        true => Refusal::status_of(refusal.as_ref()),
        false => StatusCode::FORBIDDEN,
    };
    let gate = Gate {
        page: Page::new(visitor),
        kind,
        is_open,
        sign_up_open: entrance_open,
        has_guest_work: visitor.guest_id().is_some(),
        deleted: link.deleted,
        role,
        is_addressed,
        fields,
        refusal,
    };
    render_as(status, &gate)
}

async fn sign_out(State(state): State<AppState>, visitor: Visitor) -> Result<Redirect> {
    accounts::sign_out(&state, &visitor).await?;
    Ok(Redirect::to("/"))
}
