//! Who may use a course and who may edit it; taking its folder out, and putting one in.

use academy_store::studio::{CoAuthor, Denial};
use academy_store::{CourseAccess, UserId};
use askama::Template;
use axum::Form;
use axum::extract::{Multipart, Query};
use axum::response::Response;
use serde::Deserialize;

use super::upload::{Upload, named};
use super::{Frame, refusal, see};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::studio::author::{Author, stored};
use crate::studio::refusals::{deny, invalid};
use crate::studio::url;
use crate::{Error, Result};

#[derive(Template)]
#[template(path = "studio/settings.html")]
struct Settings {
    page: Page,
    frame: Frame,
    authors: Vec<CoAuthor>,
    /// The section that has just been saved, or whose form was refused.
    section: String,
    refusal: Option<Refusal>,
}

impl Settings {
    fn refusal_of(&self, section: &str) -> Option<&Refusal> {
        self.refusal.as_ref().filter(|_| self.section == section)
    }

    fn saved(&self, section: &str) -> bool {
        self.section == section && self.refusal.is_none()
    }
}

async fn page(author: &Author, section: &str, error: Option<Error>) -> Result<Response> {
    let (page, frame) = Frame::open(author, "/settings");
    let template = Settings {
        page,
        frame,
        authors: author.state.store.co_authors(&author.course.id).await?,
        section: section.to_owned(),
        refusal: error
            .map(|error| refusal(error, &author.visitor))
            .transpose()?,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Saved {
    saved: String,
}

pub async fn show(author: Author, Query(Saved { saved }): Query<Saved>) -> Result<Response> {
    page(&author, &saved, None).await
}

/// One form's field.
#[derive(Deserialize)]
pub struct Action {
    access: Option<CourseAccess>,
    /// Of an author to add.
    email: Option<String>,
    remove: Option<UserId>,
    /// The course's id, typed out.
    delete: Option<String>,
}

pub async fn act(author: Author, Form(form): Form<Action>) -> Result<Response> {
    let section = match (&form.access, &form.delete) {
        (Some(_), _) => "access",
        (_, Some(_)) => "delete",
        _ => "authors",
    };
    if let Err(error) = carry_out(&author, &form).await {
        return page(&author, section, Some(error)).await;
    }
    let has_left = section == "delete" || form.remove == Some(author.user.id);
    Ok(match has_left {
        true => see("/studio"),
        false => see(&url(
            &author.course.id,
            &format!("/settings?saved={section}#{section}"),
        )),
    })
}

async fn carry_out(author: &Author, form: &Action) -> Result<()> {
    let (store, actor, course) = (&author.state.store, author.user.id, &author.course.id);
    if let Some(access) = form.access {
        store.change_access(actor, course, access).await?;
    } else if let Some(typed) = &form.delete {
        if typed.trim() != course {
            return Err(invalid("delete", "type-id", course));
        }
        store.delete_course(actor, course).await?;
    } else if let Some(user) = form.remove {
        store.remove_author(actor, course, user).await?;
    } else {
        let email = form.email.as_deref().unwrap_or_default().parse();
        let email = email.map_err(|_| deny(Denial::NoSuchInstructor))?;
        store.add_author(actor, course, &email).await?;
    }
    Ok(())
}

/// Replaces the draft, and publishes nothing.
pub async fn upload(author: Author, form: Multipart) -> Result<Response> {
    let (state, user, course) = (&author.state, author.user.id, &author.course.id);
    let replaced = async {
        let mut upload = Upload::read(form).await?;
        let files = upload.take_files(state, user).await?;
        if let Some(other) = named(&files, "id").filter(|id| id != course) {
            return Err(invalid("zip", "other-course", &other));
        }
        let discard = upload.field("discard");
        Ok(state
            .store
            .replace_draft(user, course, &stored(&files), discard)
            .await?)
    };
    match replaced.await {
        Ok(()) => Ok(see(&url(course, "/publish"))),
        Err(error) => page(&author, "folder", Some(error)).await,
    }
}
