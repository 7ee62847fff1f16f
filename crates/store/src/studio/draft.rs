//! A course's draft: its current version, with its authors' edits laid over it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use sqlx::PgConnection;
use time::OffsetDateTime;

use super::releases::current;
use super::{Denial, Room};
use crate::courses::files_of;
use crate::{CourseFiles, Result, Store, UserId};

/// Names one content of a file. Being a hash, it needs no counter, and holds across versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Revision(pub String);

impl Revision {
    pub fn of(content: impl AsRef<[u8]>) -> Self {
        Self(hex::encode(&Sha256::digest(content)[..12]))
    }
}

#[derive(Clone, Debug, Default)]
pub struct CourseDraft {
    /// The number of the release that `published` is.
    pub release: Option<i32>,
    pub published: CourseFiles,
    pub edits: BTreeMap<String, Edit>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// `None` where the file is deleted.
    pub content: Option<Vec<u8>>,
    /// Of the published file that it started from.
    base: Option<Revision>,
    /// Their name.
    pub editor: Option<String>,
    pub edited_at: OffsetDateTime,
}

impl CourseDraft {
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        match self.edits.get(path) {
            Some(edit) => edit.content.as_deref(),
            None => self.published.get(path).map(Vec::as_slice),
        }
    }

    pub fn files(&self) -> CourseFiles {
        let paths = self.published.keys().chain(self.edits.keys());
        let files = paths.filter_map(|path| Some((path.clone(), self.get(path)?.to_vec())));
        files.collect()
    }

    /// The file was edited here, and has since been published with another text.
    pub fn is_overtaken(&self, path: &str) -> bool {
        let published = || self.published.get(path).map(Revision::of);
        (self.edits.get(path)).is_some_and(|edit| edit.base != published())
    }
}

#[derive(Clone, Debug)]
pub struct FileChange {
    pub path: String,
    /// What the draft held when the change was thought of. `None` for no file.
    pub from: Option<Revision>,
    /// `None` deletes the file.
    pub content: Option<Vec<u8>>,
}

impl Store {
    /// With `only`, that one file of it.
    pub async fn course_draft(&self, course: &str, only: Option<&str>) -> Result<CourseDraft> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        let mut transaction = self.pool.begin_with(begin).await?;
        let only = only.map(|path| vec![path.to_owned()]);
        let draft = read(&mut transaction, course, only.as_deref()).await?;
        transaction.commit().await?;
        Ok(draft)
    }

    /// All or nothing. A file that someone else has changed meanwhile is refused, unless to the
    /// very same text, which makes it safe to send a change again.
    pub async fn change_draft(
        &self,
        user: UserId,
        course: &str,
        changes: &[FileChange],
        room: Room,
    ) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        let paths: Vec<_> = changes.iter().map(|change| change.path.clone()).collect();
        let draft = read(&mut transaction, course, Some(&paths)).await?;
        for change in changes {
            let (path, content) = (&change.path, change.content.as_deref());
            if draft.get(path) == content {
                continue;
            }
            if draft.get(path).map(Revision::of) != change.from {
                return Err(Denial::EditConflict(path.clone()).into());
            }
            write(&mut transaction, course, Some(user), &draft, path, content).await?;
        }
        let size = sqlx::query!(
            r#"SELECT count(size) AS "files!", coalesce(sum(size), 0) AS "bytes!",
                      EXISTS (SELECT FROM course_ids WHERE id = $1) AS "exists!"
               FROM (
                   SELECT length(content) AS size FROM course_edits WHERE course = $1
                   UNION ALL
                   SELECT length(content) FROM course_files JOIN courses USING (version)
                   WHERE id = $1 AND path NOT IN (SELECT path FROM course_edits WHERE course = $1)
               ) AS files"#,
            course,
        );
        let size = size.fetch_one(&mut *transaction).await?;
        if !size.exists {
            return Err(Denial::CourseChanged.into());
        }
        if size.files as usize > room.files || size.bytes as u64 > room.bytes.0 {
            return Err(Denial::DraftFull.into());
        }
        Ok(transaction.commit().await?)
    }

    /// Lets an overtaken edit stand. `seen` is the published file that its author has looked at.
    pub async fn keep_edit(&self, course: &str, path: &str, seen: Option<&Revision>) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        let draft = read(&mut transaction, course, Some(&[path.to_owned()])).await?;
        if draft.published.get(path).map(Revision::of).as_ref() != seen {
            return Err(Denial::CourseChanged.into());
        }
        sqlx::query!(
            "UPDATE course_edits SET base = $3 WHERE course = $1 AND path = $2",
            course,
            path,
            seen.map(|revision| revision.0.as_str()),
        )
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }

    /// Makes the draft exactly these files. Unpublished edits go only if `discard` is their stamp.
    pub async fn replace_draft(
        &self,
        user: UserId,
        course: &str,
        files: &CourseFiles,
        discard: &str,
    ) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        let known = super::authors::authored(&mut transaction, user, Some(course)).await?;
        let known = known.first().ok_or(Denial::CourseChanged)?;
        if known.edits > 0 && discard != known.edit_stamp {
            return Err(match discard {
                "" => Denial::DraftHasEdits.into(),
                _ => Denial::CourseChanged.into(),
            });
        }
        set_draft(&mut transaction, course, Some(user), files).await?;
        Ok(transaction.commit().await?)
    }
}

pub(super) async fn read(
    connection: &mut PgConnection,
    course: &str,
    only: Option<&[String]>,
) -> Result<CourseDraft> {
    let current = current(connection, course).await?;
    let published = sqlx::query!(
        "SELECT path, content FROM course_files
         WHERE version = $1 AND ($2::text[] IS NULL OR path = ANY ($2))",
        current.map(|(_, version)| version.0),
        only,
    );
    let published = published.fetch_all(&mut *connection).await?.into_iter();
    let edits = sqlx::query!(
        r#"SELECT path, content, base, name AS "editor?", edited_at
           FROM course_edits LEFT JOIN users ON id = editor
           WHERE course = $1 AND ($2::text[] IS NULL OR path = ANY ($2))"#,
        course,
        only,
    );
    let edits = edits.fetch_all(connection).await?.into_iter().map(|row| {
        let edit = Edit {
            content: row.content,
            base: row.base.map(Revision),
            editor: row.editor,
            edited_at: row.edited_at,
        };
        (row.path, edit)
    });
    Ok(CourseDraft {
        release: current.map(|(number, _)| number),
        published: published.map(|row| (row.path, row.content)).collect(),
        edits: edits.collect(),
    })
}

/// A file that is as it was published has no edit.
async fn write(
    connection: &mut PgConnection,
    course: &str,
    user: Option<UserId>,
    draft: &CourseDraft,
    path: &str,
    content: Option<&[u8]>,
) -> Result<()> {
    let published = draft.published.get(path).map(Vec::as_slice);
    let query = match content == published {
        true => sqlx::query!(
            "DELETE FROM course_edits WHERE course = $1 AND path = $2",
            course,
            path
        ),
        false => sqlx::query!(
            "INSERT INTO course_edits VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (course, path) DO UPDATE SET content = $3, editor = $5, edited_at = now()",
            course,
            path,
            content,
            published.map(|content| Revision::of(content).0),
            user.map(|user| user.0),
        ),
    };
    query.execute(connection).await?;
    Ok(())
}

/// Makes the draft these files, as edits of the current version. An edit that stays as it is
/// keeps its editor.
pub(super) async fn set_draft(
    connection: &mut PgConnection,
    course: &str,
    user: Option<UserId>,
    files: &CourseFiles,
) -> Result<()> {
    let version = current(connection, course).await?;
    let published = files_of(connection, version.map(|(_, version)| version)).await?;
    let all: BTreeSet<_> = files.keys().chain(published.keys()).collect();
    let (mut paths, mut contents, mut bases) = (Vec::new(), Vec::new(), Vec::new());
    for path in all {
        if files.get(path) != published.get(path) {
            paths.push(path.clone());
            contents.push(files.get(path).cloned());
            bases.push(published.get(path).map(|content| Revision::of(content).0));
        }
    }
    sqlx::query!(
        "WITH gone AS (DELETE FROM course_edits WHERE course = $1 AND path <> ALL ($2))
         INSERT INTO course_edits AS old (course, editor, path, content, base)
         SELECT $1, $5, * FROM unnest($2::text[], $3::bytea[], $4::text[])
         ON CONFLICT (course, path) DO UPDATE
         SET content = excluded.content, base = excluded.base,
             editor = CASE WHEN old.content = excluded.content THEN old.editor ELSE $5 END,
             edited_at = CASE WHEN old.content = excluded.content THEN old.edited_at ELSE now() END",
        course,
        &paths,
        &contents as &[Option<Vec<u8>>],
        &bases as &[Option<String>],
        user.map(|user| user.0),
    )
    .execute(connection)
    .await?;
    Ok(())
}
