//! The editor. Without its script it is a list of files, a text area and the preview.

use academy_store::studio::Revision;
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query};
use axum::response::Response;
use serde::Deserialize;

use super::{Frame, pieces_of, refusal, see};
use crate::pages::error::Refusal;
use crate::pages::page::{render, render_as};
use crate::pages::quiz::Fields;
use crate::pages::{Page, workbench};
use crate::studio::api::draft::{CourseDraft, Looking, survey};
use crate::studio::api::files::{self, DraftFile, NewDraftFile};
use crate::studio::author::Author;
use crate::studio::preview::Preview;
use crate::studio::reshape::MANIFEST;
use crate::{Error, Result};

/// What the Add menu offers, each with the fields that it asks for.
const ADDITIONS: [(&str, &str); 11] = [
    ("lesson", "title id"),
    ("question", "lesson question id"),
    ("exercise", "lesson exercise-kind title id"),
    ("hint", "exercise title"),
    ("wrong", "exercise id"),
    ("example", "lesson title id"),
    ("diagram", "lesson title id"),
    ("term", "title id"),
    ("page", "title id"),
    ("translation", "original language"),
    ("file", "path"),
];

#[derive(Template)]
#[template(path = "studio/editor.html")]
struct Editor {
    page: Page,
    frame: Frame,
    scripts: String,
    /// Names this browser's copies of unsaved text.
    owner: String,
    path: String,
    /// As it is saved.
    file: DraftFile,
    draft: CourseDraft,
    /// Why the form's text was not saved, and that text.
    refusal: Option<Refusal>,
    unsaved: Option<String>,
}

#[derive(Deserialize)]
pub struct Opened {
    file: Option<String>,
}

async fn page(
    author: &Author,
    file: Option<String>,
    refused: Option<(Refusal, String)>,
) -> Result<Response> {
    let path = match file {
        Some(path) => path,
        None => first_lesson(author).await?,
    };
    let looking = Looking {
        language: path.split('.').nth(1).map(str::to_owned),
        preview: Some(path.clone()),
        keys: None,
    };
    let frame = Frame::new(&author.course, "");
    let (refusal, unsaved) = refused.unzip();
    let mut text = author.visitor.locale.templates("wb-");
    text.extend(author.visitor.locale.templates("studio-js-"));
    let sheets = [
        "lesson",
        "quiz",
        "report",
        "timeline",
        "insight",
        "workbench",
        "studio-editor",
    ];
    let template = Editor {
        page: Page::at(&author.visitor, &frame.file_url(&path)),
        scripts: workbench::scripts(&text, "studio-editor", &sheets),
        owner: author.user.id.to_string(),
        file: files::load(author, &path).await?,
        draft: survey(author, &looking).await?,
        frame,
        path,
        refusal,
        unsaved,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn first_lesson(author: &Author) -> Result<String> {
    let reading = author.read(&author.draft().await?).await?;
    let lesson = (reading.review.draft()).and_then(|course| course.main().lessons.first());
    let path = lesson.map(|lesson| format!("lessons/{}/lesson.md", lesson.id));
    Ok(path.unwrap_or_else(|| MANIFEST.to_owned()))
}

pub async fn show(author: Author, Query(opened): Query<Opened>) -> Result<Response> {
    page(&author, opened.file, None).await
}

#[derive(Deserialize)]
pub struct Saving {
    file: String,
    text: String,
    /// Empty for a new file.
    revision: String,
}

pub async fn save(author: Author, Form(saving): Form<Saving>) -> Result<Response> {
    let Saving {
        file,
        text,
        revision,
    } = saving;
    let new = NewDraftFile {
        text: text.clone(),
        revision: (!revision.is_empty()).then_some(Revision(revision)),
    };
    match files::save(&author, &file, new).await {
        Ok(_) => Ok(see(&crate::studio::file_url(
            &author.course.id,
            &file,
            None,
        ))),
        Err(error) => {
            page(
                &author,
                Some(file),
                Some((refusal(error, &author.visitor)?, text)),
            )
            .await
        }
    }
}

/// Marks an answer that was given in the preview, and gives the question's new card.
pub async fn answer(
    author: Author,
    Path((_, lesson, question)): Path<(String, String, String)>,
    Query(looking): Query<Looking>,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let reading = author.read(&author.draft().await?).await?;
    let preview = Preview::new(&author, &reading, &looking.language.unwrap_or_default());
    let card = preview
        .as_ref()
        .and_then(|it| it.answered(&lesson, &question, fields));
    render(&card.ok_or(Error::NotFound)?)
}
