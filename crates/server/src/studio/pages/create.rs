//! A new course: from the template, from another course, or from an upload.

use academy_course::CourseFiles;
use academy_store::{CourseAccess, CourseVersion};
use askama::Template;
use axum::extract::{Multipart, Query};
use axum::response::Response;
use serde::Deserialize;

use super::upload::{Upload, named};
use super::{Frame, refusal, see};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::studio::author::{Instructor, stored};
use crate::studio::refusals::{check_id, check_title};
use crate::studio::reshape::{MANIFEST, set_string};
use crate::{Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Choice {
    /// `template`, `fork` or `upload`.
    source: String,
    fork: String,
    id: String,
    title: String,
}

#[derive(Template)]
#[template(path = "studio/create.html")]
struct Create {
    page: Page,
    choice: Choice,
    originals: Vec<Original>,
    refusal: Option<Refusal>,
}

impl Create {
    fn sources(&self) -> impl Iterator<Item = &'static str> {
        let all = ["template", "fork", "upload"].into_iter();
        all.filter(|source| *source != "fork" || !self.originals.is_empty())
    }
}

/// A course that may be forked.
struct Original {
    id: String,
    title: String,
    /// `None` for its draft.
    version: Option<CourseVersion>,
}

/// A fork holds every solution and key. So only its own authors may fork a course, but for a
/// built-in one as it came with the program, whose files anyone can read in the program's source.
async fn originals(who: &Instructor) -> Result<Vec<Original>> {
    let store = &who.state.store;
    let own = store.authored(who.user.id, None).await?;
    let own = own.iter().map(|course| Original {
        id: course.id.clone(),
        title: Frame::new(course, "").title,
        version: None,
    });
    let mut all: Vec<_> = own.collect();
    let published = who.state.catalogue.current();
    for (id, version, access) in store.built_in_versions().await? {
        let course = published.iter().find(|course| course.id == id);
        let course = course.filter(|_| access == CourseAccess::Public);
        if let Some(course) = course.filter(|_| all.iter().all(|own| own.id != id)) {
            all.push(Original {
                title: course.edition(who.visitor.locale.tag()).title.clone(),
                version: Some(version),
                id,
            });
        }
    }
    Ok(all)
}

async fn page(who: &Instructor, choice: Choice, refusal: Option<Refusal>) -> Result<Response> {
    let template = Create {
        page: Page::at(&who.visitor, "/studio/new"),
        originals: originals(who).await?,
        choice,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

pub async fn show(who: Instructor, Query(choice): Query<Choice>) -> Result<Response> {
    page(&who, choice, None).await
}

pub async fn create(who: Instructor, form: Multipart) -> Result<Response> {
    let mut upload = Upload::read(form).await?;
    let [source, fork, id, title] =
        ["source", "fork", "id", "title"].map(|name| upload.field(name).to_owned());
    let choice = Choice {
        source,
        fork,
        id,
        title,
    };
    match make(&who, &choice, &mut upload).await {
        Ok(id) => Ok(see(&crate::studio::url(&id, ""))),
        Err(error) => page(&who, choice, Some(refusal(error, &who.visitor)?)).await,
    }
}

async fn make(who: &Instructor, choice: &Choice, upload: &mut Upload) -> Result<String> {
    let (store, mut id) = (&who.state.store, choice.id.clone());
    let mut files = match choice.source.as_str() {
        "upload" => {
            let files = upload.take_files(&who.state, who.user.id).await?;
            if id.is_empty() {
                id = named(&files, "id").unwrap_or_default();
            }
            stored(&files)
        }
        "fork" => {
            let mut originals = originals(who).await?.into_iter();
            let original = originals.find(|original| original.id == choice.fork);
            match original.ok_or(Error::NotFound)?.version {
                Some(version) => store.course_files(version).await?,
                None => store.course_draft(&choice.fork, None).await?.files(),
            }
        }
        _ => {
            let title = check_title(&choice.title)?;
            stored(&CourseFiles::template(check_id(&id)?, &title))
        }
    };
    let mut names = vec![("id", check_id(&id)?.to_owned())];
    if !choice.title.is_empty() {
        names.push(("title", check_title(&choice.title)?));
    }
    if let Some(manifest) = files.get_mut(MANIFEST) {
        for (key, value) in names {
            // Where it cannot be written, the editor shows the fault.
            let text = set_string(&String::from_utf8_lossy(manifest), key, &value);
            *manifest = text.map_or_else(|| manifest.clone(), Into::into);
        }
    }
    store.create_course(who.user.id, &id, &files).await?;
    Ok(id)
}
