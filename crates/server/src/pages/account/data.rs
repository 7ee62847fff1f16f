//! Taking one's data away, and deleting one's account.

use academy_store::Ties;
use askama::Template;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Form, Router};

use super::Fields;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Result, SignedIn, accounts};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/account/export", get(export))
        .route("/account/delete", get(confirm).post(delete))
}

async fn export(State(state): State<AppState>, who: SignedIn) -> Result<Response> {
    let headers = [
        (CONTENT_TYPE, "application/json"),
        (
            CONTENT_DISPOSITION,
            "attachment; filename=\"cuda-academy-data.json\"",
        ),
    ];
    Ok((headers, accounts::export(&state, who.user.id).await?).into_response())
}

#[derive(Template)]
#[template(path = "account-delete.html")]
struct DeletePage<'a> {
    page: Page,
    email: &'a str,
    ties: Ties,
    refusal: Option<Refusal>,
}

async fn page(state: &AppState, who: &SignedIn, refusal: Option<Refusal>) -> Result<Response> {
    let template = DeletePage {
        page: Page::new(&who.visitor),
        email: who.user.email.as_deref().unwrap_or_default(),
        ties: state.store.ties(who.user.id).await?,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn confirm(State(state): State<AppState>, who: SignedIn) -> Result<Response> {
    page(&state, &who, None).await
}

async fn delete(
    State(state): State<AppState>,
    who: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    match accounts::delete_account(&state, &who.visitor, &fields.current_password).await {
        Ok(()) => Ok(Redirect::to("/sign-in?deleted=true").into_response()),
        Err(error) => page(&state, &who, Some(Refusal::new(&error, &who.visitor))).await,
    }
}
