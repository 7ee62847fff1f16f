//! Who may use the studio, and for which course.

use std::collections::HashMap;
use std::sync::Arc;

use academy_course::CourseFiles;
use academy_store::studio::{Authored, CourseDraft};
use academy_store::{CourseVersion, Role, User};
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;

use super::reading::{Reading, Shelf};
use super::refusals::check_id;
use crate::{AppState, Error, Result, SignedIn, Visitor};

/// An instructor or an administrator.
pub struct Instructor {
    pub state: AppState,
    pub user: User,
    pub visitor: Visitor,
}

impl FromRequestParts<AppState> for Instructor {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let SignedIn { user, visitor } = SignedIn::from_request_parts(parts, state).await?;
        if user.role < Role::Instructor {
            return Err(Error::Forbidden);
        }
        let state = state.clone();
        Ok(Self {
            state,
            user,
            visitor,
        })
    }
}

/// One who may edit the route's `{course}`. For anyone else there is no such course.
pub struct Author {
    pub state: AppState,
    pub user: User,
    pub visitor: Visitor,
    pub course: Authored,
}

impl FromRequestParts<AppState> for Author {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, state: &AppState) -> Result<Self> {
        let SignedIn { user, visitor } = SignedIn::from_request_parts(parts, state).await?;
        let names = Path::<HashMap<String, String>>::from_request_parts(parts, state).await;
        let names = names.map_err(|_| Error::NotFound)?;
        let id = names.get("course").filter(|id| check_id(id).is_ok());
        let id = id.ok_or(Error::NotFound)?;
        let course = state.store.authored(user.id, Some(id)).await?.pop();
        Ok(Self {
            state: state.clone(),
            course: course.ok_or(Error::NotFound)?,
            user,
            visitor,
        })
    }
}

impl Author {
    pub async fn draft(&self) -> Result<CourseDraft> {
        Ok(self.state.store.course_draft(&self.course.id, None).await?)
    }

    pub async fn read(&self, draft: &CourseDraft) -> Result<Arc<Reading>> {
        let shelf = Shelf::Draft(self.course.id.clone());
        let readings = &self.state.readings;
        readings
            .read(Some(self.user.id), shelf, draft.files())
            .await
    }

    /// By its number, or `built-in` for the one that came with the program.
    pub async fn version(&self, name: &str) -> Result<CourseVersion> {
        if name == "built-in" {
            return self.course.built_in.ok_or(Error::NotFound);
        }
        let releases = self.state.store.releases(&self.course.id).await?;
        let release = releases.iter().find(|it| it.number.to_string() == name);
        Ok(release.ok_or(Error::NotFound)?.version)
    }
}

pub fn stored(files: &CourseFiles) -> academy_store::CourseFiles {
    let files = files.iter();
    files
        .map(|(path, text)| (path.to_owned(), text.into()))
        .collect()
}
