//! The one-time links that an administrator or the operator hands out.

use academy_store::Secret;

use super::{check_password, enter, throttle};
use crate::{AppState, PublicUrl, Result, Visitor};

pub fn invitation_url(site: &PublicUrl, secret: &Secret) -> String {
    format!("{site}/invitation?token={secret}")
}

pub fn reset_url(site: &PublicUrl, secret: &Secret) -> String {
    format!("{site}/reset-password?token={secret}")
}

/// Spends a reset link, and signs its owner in here and out everywhere else.
pub async fn choose_password(
    state: &AppState,
    visitor: &Visitor,
    link_token: &str,
    password: &str,
) -> Result<()> {
    check_password(password)?;
    // Before the hashing, which a made-up token should not be able to ask for.
    let owner = state.store.reset_link_owner(link_token).await?;
    let owner = owner.ok_or(academy_store::Error::LinkClosed)?;
    let hash = state.hasher.hash(password).await?;
    let user = state.store.use_reset_link(link_token, &hash).await?;
    throttle::forget_guesses(state, &owner.email, visitor.address).await?;
    enter(state, visitor, user).await
}
