//! The lessons that a class is given, and their dates. Times come at the offset of its zone.

use time::{OffsetDateTime, UtcOffset};

use crate::{ClassId, Result, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub lesson: String,
    pub release_at: Option<OffsetDateTime>,
    pub due_at: Option<OffsetDateTime>,
    /// What a learner did before this was practice.
    pub assigned_at: OffsetDateTime,
}

/// A learner's due date is the later of this and the class's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extension {
    pub lesson: String,
    pub user: UserId,
    pub due_at: OffsetDateTime,
}

impl Store {
    /// By lesson id. It may name a lesson that the course's current version lacks.
    pub async fn assignments(&self, class: ClassId) -> Result<Vec<Assignment>> {
        let rows = sqlx::query!(
            "SELECT lesson, release_at, utc_offset(release_at, time_zone) AS release_offset,
                    due_at, utc_offset(due_at, time_zone) AS due_offset, assigned_at
             FROM assignments JOIN classes ON id = class_id WHERE id = $1 ORDER BY lesson",
            class.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let assignments = rows.map(|row| Assignment {
            lesson: row.lesson,
            release_at: row.release_at.map(|at| local(at, row.release_offset)),
            due_at: row.due_at.map(|at| local(at, row.due_offset)),
            assigned_at: row.assigned_at,
        });
        Ok(assignments.collect())
    }

    pub async fn extensions(&self, class: ClassId) -> Result<Vec<Extension>> {
        let rows = sqlx::query!(
            "SELECT lesson, user_id, due_at, utc_offset(due_at, time_zone) AS offset
             FROM extensions JOIN classes ON id = class_id WHERE id = $1 ORDER BY lesson, user_id",
            class.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let extensions = rows.map(|row| Extension {
            lesson: row.lesson,
            user: row.user_id.into(),
            due_at: local(row.due_at, row.offset),
        });
        Ok(extensions.collect())
    }

    /// Assigns a lesson, or sets its dates anew, with no entry in the audit log.
    pub async fn assign(
        &self,
        class: ClassId,
        lesson: &str,
        release_at: Option<OffsetDateTime>,
        due_at: Option<OffsetDateTime>,
    ) -> Result<()> {
        assign(&self.pool, class, lesson, release_at, due_at).await
    }
}

async fn assign(
    executor: impl sqlx::PgExecutor<'_>,
    class: ClassId,
    lesson: &str,
    release_at: Option<OffsetDateTime>,
    due_at: Option<OffsetDateTime>,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO assignments (class_id, lesson, release_at, due_at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (class_id, lesson) DO UPDATE SET release_at = $3, due_at = $4",
        class.0,
        lesson,
        release_at,
        due_at,
    )
    .execute(executor)
    .await?;
    Ok(())
}

/// `offset` is from the SQL function `utc_offset`.
pub(crate) fn local(at: OffsetDateTime, offset: Option<i32>) -> OffsetDateTime {
    let offset = offset.and_then(|seconds| UtcOffset::from_whole_seconds(seconds).ok());
    (offset.and_then(|offset| at.checked_to_offset(offset))).unwrap_or(at)
}
