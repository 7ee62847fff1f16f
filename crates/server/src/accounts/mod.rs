//! Signing up, in and out, and what an account's owner can change. These set the session's
//! cookie themselves, and move a guest's work to the account.

mod export;
mod links;
mod passwords;
mod same_person;
pub(crate) mod throttle;

use academy_store::{Email, NewAccount, Secret, Store, User, UserId};

use crate::{AppState, Error, Result, Visitor};
pub(crate) use export::export;
pub use links::{choose_password, invitation_url, reset_url};
pub(crate) use passwords::Hasher;
pub(crate) use same_person::same_person;
use throttle::Guess;

pub const MIN_PASSWORD_CHARS: usize = 8;
pub const MAX_PASSWORD_CHARS: usize = 256;
pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_TOKENS: usize = 50;

/// What lets someone create an account.
#[derive(Clone, Copy, Debug)]
pub enum Entrance<'a> {
    /// The sign-up page, with the address that it leads on to.
    SignUp { next: &'a str },
    /// The token of an administrator's invitation.
    Invitation(&'a str),
    /// The token of the link that the server prints, which creates the first administrator.
    Setup(&'a str),
}

impl Entrance<'_> {
    /// To this address, or with none to somebody.
    pub async fn is_open(self, state: &AppState, email: Option<&Email>) -> Result<bool> {
        Ok(match self {
            Self::SignUp { .. } if sign_up_is_open(state).await? => true,
            Self::SignUp { next } => match class_invitation(next) {
                Some(token) => crate::classes::invites(state, token, email).await?,
                None => false,
            },
            Self::Invitation(token) => !state.store.site_invitations(Some(token)).await?.is_empty(),
            Self::Setup(token) => state.store.setup_link_is_open(token).await?,
        })
    }
}

fn class_invitation(next: &str) -> Option<&str> {
    next.strip_prefix("/join/")?.split(['?', '#']).next()
}

/// Both the operator and the administrators have to leave it open.
pub async fn sign_up_is_open(state: &AppState) -> Result<bool> {
    Ok(state.config.sign_up_open && state.store.sign_up_open().await?)
}

pub async fn sign_up(
    state: &AppState,
    visitor: &Visitor,
    entrance: Entrance<'_>,
    email: &str,
    name: &str,
    password: &str,
) -> Result<User> {
    let (email, name) = (parse_email(email)?, parse_name(name)?);
    // First, so that a closed site does not say which addresses have an account.
    if !entrance.is_open(state, Some(&email)).await? {
        return Err(match entrance {
            Entrance::SignUp { .. } if entrance.is_open(state, None).await? => {
                academy_store::Error::InvitedElsewhere.into()
            }
            Entrance::SignUp { .. } => Error::SignUpClosed,
            Entrance::Invitation(_) => academy_store::Error::LinkClosed.into(),
            Entrance::Setup(_) => academy_store::Error::SetupClosed.into(),
        });
    }
    check_password(password)?;
    throttle::new_account(state, visitor.address).await?;
    let account = NewAccount {
        email: &email,
        name,
        password_hash: &state.hasher.hash(password).await?,
        seed: visitor.seed(),
        guest: visitor.guest_id(),
    };
    let user = match entrance {
        Entrance::SignUp { .. } => state.store.create_account(&account).await?,
        Entrance::Invitation(token) => state.store.create_invited(token, &account).await?,
        Entrance::Setup(token) => state.store.create_first_admin(token, &account).await?,
    };
    visitor.change_session(state, Some(user.id)).await?;
    Ok(user)
}

pub async fn sign_in(
    state: &AppState,
    visitor: &Visitor,
    email: &str,
    password: &str,
) -> Result<()> {
    let user = authenticate(state, visitor, &parse_email(email)?, password).await?;
    enter(state, visitor, user.ok_or(Error::WrongCredentials)?).await
}

/// Only someone who has proved who they are learns that the account is disabled.
async fn check_enabled(state: &AppState, user: UserId) -> Result<()> {
    if state.store.person(user).await?.is_none_or(|it| it.disabled) {
        return Err(academy_store::Error::AccountDisabled.into());
    }
    Ok(())
}

async fn enter(state: &AppState, visitor: &Visitor, user: UserId) -> Result<()> {
    check_enabled(state, user).await?;
    if let Some(guest) = visitor.guest_id() {
        state.store.merge_guest(guest, user).await?;
    }
    visitor.change_session(state, Some(user)).await
}

pub async fn sign_out(state: &AppState, visitor: &Visitor) -> Result<()> {
    visitor.change_session(state, None).await
}

/// Signs out every other device.
pub async fn change_password(
    state: &AppState,
    visitor: &Visitor,
    current: &str,
    new: &str,
) -> Result<()> {
    check_password(new)?;
    let user = confirm(state, visitor, current).await?;
    let hash = state.hasher.hash(new).await?;
    state.store.set_password_hash(user, &hash).await?;
    visitor.change_session(state, Some(user)).await
}

pub async fn delete_account(state: &AppState, visitor: &Visitor, password: &str) -> Result<()> {
    let user = confirm(state, visitor, password).await?;
    state.store.delete_account(user).await?;
    visitor.change_session(state, None).await
}

/// Someone who has only found a browser signed in does not know the password.
async fn confirm(state: &AppState, visitor: &Visitor, password: &str) -> Result<UserId> {
    let email = parse_email(account(visitor)?.email.as_deref().unwrap_or_default())?;
    let user = authenticate(state, visitor, &email, password).await?;
    user.ok_or_else(|| Error::invalid("current-password", "api-wrong-password"))
}

/// For the operator: a new, random password, which signs the account out everywhere. The
/// account is created if need be.
pub async fn reset_password(store: &Store, email: &Email) -> Result<Secret> {
    let password = Secret::from(Secret::generate("").as_str()[..20].to_owned());
    let hash = Hasher::default().hash(password.as_str()).await?;
    let user = store.ensure_account(email, None).await?;
    store.impose_password(user.id, &hash).await?;
    Ok(password)
}

pub async fn change_name(state: &AppState, visitor: &Visitor, name: &str) -> Result<()> {
    let user = account(visitor)?;
    Ok(state.store.set_name(user.id, parse_name(name)?).await?)
}

/// An API token. This is the only time that it can be shown.
pub async fn create_token(state: &AppState, visitor: &Visitor, name: &str) -> Result<Secret> {
    issue_token(state, account(visitor)?.id, name).await
}

/// The same for a program, which has no session and so gives the password.
pub async fn token_for(
    state: &AppState,
    visitor: &Visitor,
    email: &str,
    password: &str,
    name: &str,
) -> Result<Secret> {
    let user = authenticate(state, visitor, &parse_email(email)?, password).await?;
    let user = user.ok_or(Error::WrongCredentials)?;
    check_enabled(state, user).await?;
    issue_token(state, user, name).await
}

async fn issue_token(state: &AppState, user: UserId, name: &str) -> Result<Secret> {
    let name = parse_name(name)?;
    if state.store.api_tokens(user).await?.len() >= MAX_TOKENS {
        return Err(Error::outside("name", "api-too-many-tokens", MAX_TOKENS));
    }
    Ok(state.store.create_api_token(user, name).await?)
}

/// Where to go after signing in: `next` if it is a path on this site, or else the front page.
pub fn safe_next(next: Option<&str>) -> &str {
    // Browsers read `\` as `/`, and skip tabs and line breaks.
    let plain = |path: &str| path.bytes().all(|b| b.is_ascii_graphic() && b != b'\\');
    next.filter(|path| path.starts_with('/') && !path.starts_with("//") && plain(path))
        .unwrap_or("/")
}

async fn authenticate(
    state: &AppState,
    visitor: &Visitor,
    email: &Email,
    password: &str,
) -> Result<Option<UserId>> {
    let guess = Guess::begin(state, email, visitor.address).await?;
    let (user, hash) = state.store.password_hash(email).await?.unzip();
    if !state.hasher.verify(password, hash.as_deref()).await? {
        return Ok(None);
    }
    guess.was_right(state).await?;
    Ok(user)
}

fn account(visitor: &Visitor) -> Result<&User> {
    visitor.account().ok_or(Error::SignInRequired)
}

pub(crate) fn parse_email(text: &str) -> Result<Email> {
    text.parse()
        .map_err(|_| Error::invalid("email", "api-bad-email"))
}

fn parse_name(text: &str) -> Result<&str> {
    let name = text.trim();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        return Err(Error::outside("name", "api-bad-name", MAX_NAME_CHARS));
    }
    Ok(name)
}

fn check_password(password: &str) -> Result<()> {
    let (id, limit) = match password.chars().count() {
        ..MIN_PASSWORD_CHARS => ("api-short-password", MIN_PASSWORD_CHARS),
        MIN_PASSWORD_CHARS..=MAX_PASSWORD_CHARS => return Ok(()),
        _ => ("api-long-password", MAX_PASSWORD_CHARS),
    };
    Err(Error::outside("password", id, limit))
}
