//! The lessons that a class is given, and their dates. Times come at the offset of its zone.

use time::OffsetDateTime;

use super::Class;
use super::clock::{local, stamp};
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reassignment {
    Set {
        lesson: String,
        release_at: Option<OffsetDateTime>,
        due_at: Option<OffsetDateTime>,
    },
    /// Its extensions go with it.
    Remove { lesson: String },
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

    /// Of all its learners, or `only` one.
    pub async fn extensions(&self, class: ClassId, only: Option<UserId>) -> Result<Vec<Extension>> {
        let rows = sqlx::query!(
            "SELECT lesson, user_id, due_at, utc_offset(due_at, time_zone) AS offset
             FROM extensions JOIN classes ON id = class_id
             WHERE id = $1 AND ($2::bigint IS NULL OR user_id = $2) ORDER BY lesson, user_id",
            class.0,
            only.map(|user| user.0),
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

    /// All of the changes, or none.
    pub async fn reassign(
        &self,
        class: &Class,
        actor: UserId,
        changes: &[Reassignment],
    ) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        for change in changes {
            let deed = match change {
                Reassignment::Set {
                    lesson,
                    release_at,
                    due_at,
                } => {
                    assign(&mut *transaction, class.id, lesson, *release_at, *due_at).await?;
                    let deed = class.deed(actor, "class-assigned").with("lesson", lesson);
                    deed.with("release", stamp(*release_at))
                        .with("due", stamp(*due_at))
                }
                Reassignment::Remove { lesson } => {
                    sqlx::query!(
                        "DELETE FROM assignments WHERE class_id = $1 AND lesson = $2",
                        class.id.0,
                        lesson,
                    )
                    .execute(&mut *transaction)
                    .await?;
                    class.deed(actor, "class-unassigned").with("lesson", lesson)
                }
            };
            deed.record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// `None` takes an extension back. False if there is no such learner, assignment or extension.
    pub async fn extend(
        &self,
        class: &Class,
        actor: UserId,
        learner: UserId,
        lesson: &str,
        due_at: Option<OffsetDateTime>,
    ) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let (action, change) = match due_at {
            Some(due_at) => (
                "class-extended",
                sqlx::query!(
                    "INSERT INTO extensions (class_id, lesson, user_id, due_at)
                     SELECT class_id, lesson, user_id, $4 FROM assignments JOIN members USING (class_id)
                     WHERE class_id = $1 AND lesson = $2 AND user_id = $3 AND role = 'learner'
                     ON CONFLICT (class_id, lesson, user_id) DO UPDATE SET due_at = $4",
                    class.id.0,
                    lesson,
                    learner.0,
                    due_at,
                ),
            ),
            None => (
                "class-extension-removed",
                sqlx::query!(
                    "DELETE FROM extensions WHERE class_id = $1 AND lesson = $2 AND user_id = $3",
                    class.id.0,
                    lesson,
                    learner.0,
                ),
            ),
        };
        if change.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(false);
        }
        let deed = class
            .deed(actor, action)
            .about(learner)
            .with("lesson", lesson);
        (deed.with("due", stamp(due_at)).record(&mut transaction)).await?;
        transaction.commit().await?;
        Ok(true)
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
