//! Where an invitation leads. Nobody is in a class until they press its button.

use academy_store::{ClassMember, ClassRole, Email, Entrance, Error as StoreError};
use askama::Template;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};

use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Result, SignedIn, Visitor};

#[derive(Template)]
#[template(path = "classes/join.html")]
struct Join<'a> {
    page: Page,
    entrance: Entrance,
    course_title: &'a str,
    instructors: Vec<ClassMember>,
    /// The visitor's address, once they are signed in.
    email: Option<&'a str>,
    refusal: Option<Refusal>,
}

#[derive(Template)]
#[template(path = "classes/gone.html")]
struct Gone {
    page: Page,
}

async fn entrance(state: &AppState, token: &str) -> Result<Option<Entrance>> {
    match token.parse() {
        Ok(token) => Ok(state.store.entrance(token).await?),
        Err(_) => Ok(None),
    }
}

/// Whether the token lets someone sign up where sign-up is by invitation only. A personal one is
/// good for its own address alone, and so for one account.
pub async fn invites(state: &AppState, token: &str, email: Option<&Email>) -> Result<bool> {
    let entrance = entrance(state, token).await?;
    Ok(
        entrance.is_some_and(|entrance| match (entrance.email, email) {
            (Some(invited), Some(email)) => invited == email.as_str(),
            _ => true,
        }),
    )
}

async fn page(
    state: &AppState,
    visitor: &Visitor,
    token: &str,
    refusal: Option<Refusal>,
) -> Result<Response> {
    let page = Page::new(visitor);
    let Some(entrance) = entrance(state, token).await? else {
        return render_as(StatusCode::NOT_FOUND, &Gone { page });
    };
    let (store, class) = (&state.store, entrance.class.id);
    let seat = store.class_for(class, visitor.user_id()).await?;
    if seat.and_then(|(_, role)| role) >= Some(entrance.role) {
        return Ok(Redirect::to(&format!("/classes/{}", entrance.class.id)).into_response());
    }
    // The token is the right to know what the class is about, though the course be private.
    let course = state.course(&entrance.class.course)?;
    let join = Join {
        course_title: &course.edition(page.locale.tag()).title,
        page,
        entrance,
        instructors: store.members_from(class, ClassRole::Instructor).await?,
        email: visitor.account().and_then(|user| user.email.as_deref()),
        refusal,
    };
    render_as(Refusal::status_of(join.refusal.as_ref()), &join)
}

pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(token): Path<String>,
) -> Result<Response> {
    page(&state, &visitor, &token, None).await
}

pub async fn accept(
    State(state): State<AppState>,
    who: SignedIn,
    Path(token): Path<String>,
) -> Result<Response> {
    let error = match entrance(&state, &token).await? {
        None => StoreError::InvitationGone,
        Some(entrance) => match state.store.join(&entrance, &who.user).await {
            Ok(()) => {
                return Ok(Redirect::to(&format!("/classes/{}", entrance.class.id)).into_response());
            }
            Err(error) => error,
        },
    };
    let refusal = Refusal::new(&error.into(), &who.visitor);
    page(&state, &who.visitor, &token, Some(refusal)).await
}

pub async fn decline(
    State(state): State<AppState>,
    who: SignedIn,
    Path(token): Path<String>,
) -> Result<Redirect> {
    if let Ok(token) = token.parse() {
        state.store.decline_invitation(token, &who.user).await?;
    }
    Ok(Redirect::to("/"))
}
