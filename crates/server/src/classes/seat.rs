//! Who is asking under `/classes/{class}`. To anyone who may not see a page, it is not found.

use std::ops::Deref;

use academy_store::{Class, ClassRole, Role, User};
use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};

use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::{AppState, Error, Result, SignedIn, Visitor};

/// Anyone in the class. An administrator counts as an instructor of every class.
#[derive(Clone, Debug)]
pub struct Member {
    pub class: Class,
    pub role: ClassRole,
    pub user: User,
    pub visitor: Visitor,
    /// What the list of members says, which for an administrator may be nothing.
    pub listed_as: Option<ClassRole>,
}

/// An assistant or an instructor.
#[derive(Clone, Debug)]
pub struct Staff(pub Member);

/// One who may change the class's settings, members and assignments.
#[derive(Clone, Debug)]
pub struct Instructor(pub Member);

impl Member {
    /// The class's address, with `rest` after it.
    pub fn href(&self, rest: &str) -> String {
        format!("/classes/{}{rest}", self.class.id)
    }

    /// For a form at `rest`, which may be answering a request to another address.
    pub(super) fn page(&self, rest: &str) -> Page {
        let address = self.href(rest);
        match self.visitor.path.split('?').next() == Some(&address) {
            true => Page::new(&self.visitor),
            false => Page::at(&self.visitor, &address),
        }
    }

    /// Back to the form at `rest`, which then says that it was saved.
    pub(super) fn saved(&self, rest: &str) -> Response {
        Redirect::to(&self.href(&format!("{rest}?saved"))).into_response()
    }

    pub(super) fn refusal(&self, error: Option<Error>) -> Option<Refusal> {
        error.map(|error| Refusal::new(&error, &self.visitor))
    }

    /// Before whatever would change the grades, or whose they are.
    pub fn check_running(&self) -> Result<()> {
        match self.class.ended_at {
            None => Ok(()),
            Some(_) => Err(Error::invalid("class", "classes-has-ended")),
        }
    }

    pub fn is_instructor(&self) -> bool {
        self.role == ClassRole::Instructor
    }

    /// For `classes/tabs.html`: each tab's name, and what follows the class's address.
    pub fn tabs(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        use ClassRole::{Assistant, Instructor};
        let tabs = [
            ("overview", "", Assistant),
            ("grades", "/grades", Assistant),
            ("mistakes", "/mistakes", Assistant),
            ("regrades", "/regrades", Assistant),
            ("assignments", "/assignments", Instructor),
            ("extensions", "/extensions", Assistant),
            ("people", "/people", Assistant),
            ("audit", "/audit", Instructor),
            ("settings", "/settings", Instructor),
        ];
        let shown = tabs.into_iter().filter(|(.., least)| self.role >= *least);
        shown.map(|(name, rest, _)| (name, rest))
    }

    async fn at_least(least: ClassRole, parts: &mut Parts, state: &AppState) -> Result<Self> {
        let SignedIn { user, visitor } = SignedIn::from_request_parts(parts, state).await?;
        let params = RawPathParams::from_request_parts(parts, state).await;
        let params = params.map_err(|_| Error::NotFound)?;
        let id = params.iter().find(|(name, _)| *name == "class");
        let id = id.and_then(|(_, id)| id.parse().ok());
        let id = id.ok_or(Error::NotFound)?;
        let found = state.store.class_for(id, Some(user.id)).await?;
        let (class, listed_as) = found.ok_or(Error::NotFound)?;
        let role = (user.role == Role::Admin).then_some(ClassRole::Instructor);
        let role = role.or(listed_as).filter(|role| *role >= least);
        Ok(Self {
            class,
            role: role.ok_or(Error::NotFound)?,
            user,
            visitor,
            listed_as,
        })
    }
}

impl FromRequestParts<AppState> for Member {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        Self::at_least(ClassRole::Learner, parts, state).await
    }
}

macro_rules! at_least {
    ($seat:ident, $role:expr) => {
        impl FromRequestParts<AppState> for $seat {
            type Rejection = Error;

            async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
                Member::at_least($role, parts, state).await.map(Self)
            }
        }

        impl Deref for $seat {
            type Target = Member;

            fn deref(&self) -> &Member {
                &self.0
            }
        }
    };
}

at_least!(Staff, ClassRole::Assistant);
at_least!(Instructor, ClassRole::Instructor);
