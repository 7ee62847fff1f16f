//! A whole draft: its files and faults, changes to its shape, and its archive.

use academy_course::CourseFiles;
use academy_store::studio::Revision;
use axum::Json;
use axum::extract::Query;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CourseFault, CoursePath, described};
use crate::studio::ROOM;
use crate::studio::author::Author;
use crate::studio::preview::Preview;
use crate::studio::reshape::{self, Change, Spot};
use crate::{Error, Result};

#[derive(Serialize, ToSchema)]
pub(crate) struct CourseDraft {
    #[schema(inline)]
    pub files: Vec<Listed>,
    /// Files that differ from the published version, deleted ones included.
    pub changes: usize,
    pub faults: Vec<CourseFault>,
    pub gaps: Vec<CourseFault>,
    /// Null while `course.toml` cannot be read.
    #[schema(required, inline)]
    pub outline: Option<Outline>,
    /// HTML, if `preview` names a file that has something to show.
    #[schema(required)]
    pub preview: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Listed {
    pub path: String,
    #[schema(value_type = String)]
    revision: Revision,
    changed: bool,
    /// It was edited here, and has since been published with another text.
    overtaken: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Outline {
    /// The main one first.
    languages: Vec<String>,
    #[schema(inline)]
    lessons: Vec<Titled>,
    #[schema(inline)]
    exercises: Vec<Titled>,
}

#[derive(Serialize, ToSchema)]
struct Titled {
    id: String,
    title: String,
    /// Of an exercise.
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<String>,
}

#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Looking {
    /// A file to show as learners will see it.
    pub preview: Option<String>,
    /// Of the preview.
    pub language: Option<String>,
    /// Show the answers to questions.
    pub keys: Option<bool>,
}

/// Get a course's draft: its files, its faults and a preview
#[utoipa::path(
    get,
    path = "/studio/courses/{course}",
    params(CoursePath, Looking),
    responses((status = OK, body = CourseDraft))
)]
pub(crate) async fn get_course_draft(
    author: Author,
    Query(looking): Query<Looking>,
) -> Result<Json<CourseDraft>> {
    survey(&author, &looking).await.map(Json)
}

pub(in crate::studio) async fn survey(author: &Author, looking: &Looking) -> Result<CourseDraft> {
    let draft = author.draft().await?;
    let reading = author.read(&draft).await?;
    let files =
        (reading.files.iter().zip(&reading.revisions)).map(|((path, _), revision)| Listed {
            path: path.to_owned(),
            revision: revision.clone(),
            changed: draft.edits.contains_key(path),
            overtaken: draft.is_overtaken(path),
        });
    let titled = |id: &String, title: &String, lesson: Option<&String>| Titled {
        id: id.clone(),
        title: if title.is_empty() { id } else { title }.clone(),
        lesson: lesson.cloned(),
    };
    let outline = reading.review.draft().map(|course| Outline {
        languages: course.languages().map(str::to_owned).collect(),
        lessons: (course.main().lessons.iter())
            .map(|it| titled(&it.id, &it.title, None))
            .collect(),
        exercises: (course.main().exercises.iter())
            .map(|it| titled(&it.id, &it.title, Some(&it.lesson)))
            .collect(),
    });
    let language = looking.language.as_deref().unwrap_or_default();
    let preview = match (Preview::new(author, &reading, language), &looking.preview) {
        (Some(preview), Some(file)) => preview.of(file, looking.keys == Some(true))?,
        _ => None,
    };
    Ok(CourseDraft {
        files: files.collect(),
        changes: draft.edits.len(),
        faults: described(&reading.faults(&author.course.id)),
        gaps: described(&reading.review.warnings),
        outline,
        preview,
    })
}

/// Add, rename or delete a part of a course's draft
#[utoipa::path(
    post,
    path = "/studio/courses/{course}/changes",
    params(CoursePath),
    request_body = Change,
    responses((status = OK, body = Spot))
)]
pub(crate) async fn change_draft(author: Author, Json(change): Json<Change>) -> Result<Json<Spot>> {
    let (state, user) = (&author.state, author.user.id);
    let reading = author.read(&author.draft().await?).await?;
    let apply = move || reshape::apply(&reading, change);
    let (changes, spot) = state.readings.work(Some(user), apply).await??;
    (state
        .store
        .change_draft(user, &author.course.id, &changes, ROOM))
    .await?;
    Ok(Json(spot))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Wanted {
    /// A version's number, or `built-in`. Without it, the draft.
    version: Option<String>,
}

/// Download a course's draft, or one of its versions
#[utoipa::path(
    get,
    path = "/studio/courses/{course}/archive",
    params(CoursePath, Wanted),
    responses((status = OK, content_type = "application/zip"))
)]
pub(crate) async fn get_archive(author: Author, Query(wanted): Query<Wanted>) -> Result<Response> {
    let (state, id) = (&author.state, author.course.id.clone());
    let files = match &wanted.version {
        Some(name) => {
            state
                .store
                .course_files(author.version(name).await?)
                .await?
        }
        None => author.draft().await?.files(),
    };
    let name = format!("{id}-{}.zip", wanted.version.as_deref().unwrap_or("draft"));
    let zip = state.readings.work(Some(author.user.id), move || {
        let files = CourseFiles::new(files).map_err(Error::internal)?;
        files.to_zip(&id).map_err(Error::internal)
    });
    let headers = [
        (CONTENT_TYPE, "application/zip".to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        ),
    ];
    Ok((headers, zip.await??).into_response())
}
