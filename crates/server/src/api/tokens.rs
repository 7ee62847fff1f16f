//! Signing a program in and out.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::error::Refusal;
use crate::visitor::bearer;
use crate::{AppState, Error, Result, SignedIn, Visitor, accounts};

#[derive(Serialize, ToSchema)]
pub(super) struct Me {
    email: String,
    name: String,
    /// `learner`, `instructor` or `admin`.
    role: &'static str,
}

/// Get your account
#[utoipa::path(get, path = "/me", responses((status = OK, body = Me)))]
pub(super) async fn get_me(SignedIn { user, .. }: SignedIn) -> Json<Me> {
    Json(Me {
        email: user.email.unwrap_or_default(),
        name: user.name,
        role: user.role.as_str(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewToken {
    email: String,
    password: String,
    /// What the account page calls it.
    name: String,
}

#[derive(Serialize, ToSchema)]
pub(super) struct IssuedToken {
    /// It cannot be shown again.
    token: String,
}

/// Get a token for a password
///
/// Wrong passwords count towards the same limits as on the sign-in page.
#[utoipa::path(
    post,
    path = "/tokens",
    security(()),
    request_body = NewToken,
    responses(
        (status = CREATED, body = IssuedToken),
        (status = BAD_REQUEST, body = Refusal, description = "`bad-request`, also with too many tokens"),
        (status = UNAUTHORIZED, body = Refusal, description = "`wrong-credentials`")
    )
)]
pub(super) async fn create_token(
    State(state): State<AppState>,
    visitor: Visitor,
    Json(new): Json<NewToken>,
) -> Result<(StatusCode, Json<IssuedToken>)> {
    let token = accounts::token_for(&state, &visitor, &new.email, &new.password, &new.name);
    let token = token.await?.to_string();
    Ok((StatusCode::CREATED, Json(IssuedToken { token })))
}

/// Revoke the token of this request
#[utoipa::path(delete, path = "/tokens/current", responses((status = NO_CONTENT)))]
pub(super) async fn revoke_token(
    State(state): State<AppState>,
    _: SignedIn,
    headers: HeaderMap,
) -> Result<StatusCode> {
    let token = bearer(&headers).ok_or(Error::NotFound)?;
    state.store.surrender_api_token(token).await?;
    Ok(StatusCode::NO_CONTENT)
}
