//! One file of a draft.

use academy_store::studio::{FileChange, Revision};
use axum::Json;
use axum::extract::Path;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::CoursePath;
use crate::Result;
use crate::studio::ROOM;
use crate::studio::author::Author;
use crate::studio::refusals::{check_file, check_path};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct FilePath {
    /// From the course's folder.
    path: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftFile {
    /// This and `revision` are null if the draft has no such file.
    #[schema(required)]
    pub text: Option<String>,
    #[schema(required, value_type = Option<String>)]
    pub revision: Option<Revision>,
    /// The name of whoever last edited it, if it differs from the published one.
    #[schema(required)]
    pub editor: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewDraftFile {
    pub text: String,
    /// The one that the edit started from; null for a new file.
    #[schema(value_type = Option<String>)]
    pub revision: Option<Revision>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct SavedFile {
    #[schema(value_type = String)]
    revision: Revision,
}

/// Get a file of a course's draft
#[utoipa::path(
    get,
    path = "/studio/courses/{course}/files/{path}",
    params(CoursePath, FilePath),
    responses((status = OK, body = DraftFile))
)]
pub(crate) async fn get_file(
    author: Author,
    Path(FilePath { path }): Path<FilePath>,
) -> Result<Json<DraftFile>> {
    load(&author, &path).await.map(Json)
}

/// Save a file of a course's draft, unless someone else has changed it
#[utoipa::path(
    put,
    path = "/studio/courses/{course}/files/{path}",
    params(CoursePath, FilePath),
    request_body = NewDraftFile,
    responses((status = OK, body = SavedFile))
)]
pub(crate) async fn put_file(
    author: Author,
    Path(FilePath { path }): Path<FilePath>,
    Json(file): Json<NewDraftFile>,
) -> Result<Json<SavedFile>> {
    let revision = save(&author, &path, file).await?;
    Ok(Json(SavedFile { revision }))
}

pub(in crate::studio) async fn load(author: &Author, path: &str) -> Result<DraftFile> {
    let (store, course) = (&author.state.store, &author.course.id);
    let draft = store.course_draft(course, Some(check_path(path)?)).await?;
    let content = draft.get(path);
    Ok(DraftFile {
        text: content.map(|content| String::from_utf8_lossy(content).into_owned()),
        revision: content.map(Revision::of),
        editor: draft.edits.get(path).and_then(|edit| edit.editor.clone()),
    })
}

pub(in crate::studio) async fn save(
    author: &Author,
    path: &str,
    file: NewDraftFile,
) -> Result<Revision> {
    let text = check_file(path, &file.text)?;
    let revision = Revision::of(&text);
    let change = FileChange {
        path: path.to_owned(),
        from: file.revision,
        content: Some(text.into()),
    };
    let (store, course) = (&author.state.store, &author.course.id);
    store
        .change_draft(author.user.id, course, &[change], ROOM)
        .await?;
    Ok(revision)
}
