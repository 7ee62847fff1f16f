//! The text in a learner's editor.

use time::OffsetDateTime;

use crate::progress::visit_exercise;
use crate::{Error, ExerciseKey, Result, Store, UserId};

/// For one learner and exercise. The oldest makes room.
const SHELF_SIZE: i64 = 10;

/// The default stands for no draft.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub source: Option<String>,
    /// Grows with each change of the text.
    pub revision: i64,
    pub updated_at: Option<OffsetDateTime>,
    /// The older text, when a guest with a draft signed in to an account with another.
    pub displaced: Option<String>,
}

impl Store {
    /// Without `key`, the playground's.
    pub async fn draft(&self, user: UserId, key: Option<&ExerciseKey>) -> Result<Draft> {
        let (course, exercise) = ExerciseKey::columns(key);
        let draft = sqlx::query_as!(
            Draft,
            "SELECT source, revision, updated_at, displaced FROM drafts
             WHERE user_id = $1 AND course = $2 AND exercise = $3",
            user.0,
            course,
            exercise,
        );
        Ok(draft.fetch_optional(&self.pool).await?.unwrap_or_default())
    }

    /// With the revision that the edit started from, refuses to overwrite a later, different text.
    /// An exercise also becomes the learner's place.
    pub async fn save_draft(
        &self,
        user: UserId,
        key: Option<&ExerciseKey>,
        source: &str,
        from_revision: Option<i64>,
    ) -> Result<Draft> {
        let (course, exercise) = ExerciseKey::columns(key);
        let saved = sqlx::query_as!(
            Draft,
            "INSERT INTO drafts AS old VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, course, exercise) DO UPDATE
             SET source = $4, revision = old.revision + (old.source <> $4)::int, updated_at = now(),
                 displaced = nullif(old.displaced, $4)
             WHERE old.revision = coalesce($5, old.revision) OR old.source = $4
             RETURNING source, revision, updated_at, displaced",
            user.0,
            course,
            exercise,
            source,
            from_revision,
        );
        let saved = saved.fetch_optional(&self.pool).await?;
        let draft = saved.ok_or(Error::DraftConflict)?;
        if let Some(key) = key {
            visit_exercise(&self.pool, user, key).await?;
        }
        Ok(draft)
    }

    /// Keeps a text that is about to leave the editor, unless a run has it already.
    pub async fn shelve(
        &self,
        user: UserId,
        key: Option<&ExerciseKey>,
        source: &str,
    ) -> Result<()> {
        let (course, exercise) = ExerciseKey::columns(key);
        sqlx::query!(
            "WITH added AS (
                 INSERT INTO shelf (user_id, course, exercise, source) SELECT $1, $2, $3, $4
                 WHERE NOT EXISTS (
                     SELECT FROM runs WHERE user_id = $1 AND course = $2 AND exercise = $3
                                        AND kind IN ('run', 'submit') AND source = $4
                 ) RETURNING id
             )
             DELETE FROM shelf
             WHERE user_id = $1 AND course = $2 AND exercise = $3 AND EXISTS (SELECT FROM added)
               AND id NOT IN (
                   SELECT id FROM shelf
                   WHERE user_id = $1 AND course = $2 AND exercise = $3 AND source <> $4
                   ORDER BY id DESC LIMIT $5
               )",
            user.0,
            course,
            exercise,
            source,
            SHELF_SIZE - 1,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Each text and when it was set aside, newest first.
    pub async fn shelf(
        &self,
        user: UserId,
        key: Option<&ExerciseKey>,
    ) -> Result<Vec<(String, OffsetDateTime)>> {
        let (course, exercise) = ExerciseKey::columns(key);
        let rows = sqlx::query!(
            "SELECT source, created_at FROM shelf
             WHERE user_id = $1 AND course = $2 AND exercise = $3 ORDER BY id DESC",
            user.0,
            course,
            exercise,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(|row| (row.source, row.created_at)).collect())
    }
}
