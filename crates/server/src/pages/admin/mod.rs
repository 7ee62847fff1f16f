//! The administrators' pages. Their templates extend `admin/frame.html`.

mod audit;
mod invitations;
mod people;
mod person;
mod workers;

use academy_store::{Role, User};
use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Redirect;
use axum::routing::get;

use crate::{AppState, Error, Result, SignedIn, Visitor};

/// Each is a page under `/admin`, and has a message `admin-tab-NAME`.
pub const TABS: [&str; 4] = ["people", "invitations", "audit", "workers"];

pub fn routes() -> Router<AppState> {
    Router::new()
        .route(
            "/admin",
            get(async |_: Admin| Redirect::to("/admin/people")),
        )
        .merge(people::routes())
        .merge(workers::routes())
        .merge(person::routes())
        .merge(invitations::routes())
        .merge(audit::routes())
}

/// An administrator. Any other account gets 403.
#[derive(Clone, Debug)]
pub struct Admin {
    pub user: User,
    pub visitor: Visitor,
}

impl<S: Sync> FromRequestParts<S> for Admin {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let SignedIn { user, visitor } = SignedIn::from_request_parts(parts, state).await?;
        match user.role {
            Role::Admin => Ok(Self { user, visitor }),
            _ => Err(Error::Forbidden),
        }
    }
}
