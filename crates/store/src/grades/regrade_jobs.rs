//! Feeding a regrade's submissions to the queue, and collecting their verdicts.

use academy_trace::Exercise;
use academy_trace::protocol::Submission;
use sqlx::PgConnection;

use crate::{Batch, BatchJob, ExerciseKey, Result, Store};

/// Of one regrade's attempts. Every claim looks at the whole queue, so thousands of jobs in it
/// would slow down the learners that they are meant to stand behind.
const QUEUED_AT_ONCE: i64 = 32;

impl Store {
    /// Safe to call from several servers at once.
    pub async fn advance_regrades(&self) -> Result<()> {
        let running = sqlx::query_scalar!("SELECT id FROM regrades WHERE state = 'running'");
        for regrade in running.fetch_all(&self.pool).await? {
            let mut transaction = self.pool.begin().await?;
            match advance(&mut transaction, regrade).await {
                Ok(()) => transaction.commit().await?,
                Err(error) if error.is_outage() => return Err(error),
                // The others need not wait for it.
                Err(error) => tracing::warn!(regrade, "cannot carry on with a regrade: {error}"),
            }
        }
        Ok(())
    }

    /// Removes the jobs of regrades whose class has been deleted.
    pub async fn sweep_regrades(&self) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        drop_unused_jobs(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

pub(super) async fn advance(connection: &mut PgConnection, id: i64) -> Result<()> {
    let regrade = sqlx::query!(
        "SELECT item, course_version, exercise::text, course, needs_gpu
         FROM regrades JOIN classes ON classes.id = class_id
         WHERE regrades.id = $1 AND state = 'running' FOR NO KEY UPDATE OF regrades SKIP LOCKED",
        id,
    );
    let Some(regrade) = regrade.fetch_optional(&mut *connection).await? else {
        return Ok(());
    };
    sqlx::query!(
        "UPDATE regraded
         SET done = true, modelled = coalesce(runs.modelled, false),
             passed = CASE WHEN status NOT IN ('platform-error', 'unsupported')
                           THEN status = 'passed' END
         FROM runs WHERE regrade_id = $1 AND NOT done AND runs.id = job AND finished_at IS NOT NULL",
        id,
    )
    .execute(&mut *connection)
    .await?;
    let next = sqlx::query!(
        r#"SELECT next.user_id, source_hash, source AS "source!" FROM (
               SELECT DISTINCT ON (user_id, source_hash) user_id, source_hash, run_id FROM regraded
               WHERE regrade_id = $1 AND NOT done AND job IS NULL
               LIMIT greatest(0, $2 - (
                   SELECT count(DISTINCT job) FROM regraded WHERE regrade_id = $1 AND NOT done
               ))
           ) AS next JOIN runs ON id = run_id"#,
        id,
        QUEUED_AT_ONCE,
    );
    for next in next.fetch_all(&mut *connection).await? {
        let exercise = regrade.exercise.as_deref().unwrap_or_default();
        let job = BatchJob {
            submission: Submission {
                source: next.source,
                exercise: Some(serde_json::from_str::<Box<Exercise>>(exercise)?),
            },
            exercise: Some(ExerciseKey::new(&regrade.course, &regrade.item)),
            version: Some(regrade.course_version.into()),
            needs_gpu: regrade.needs_gpu,
        };
        // The job is the learner's, so that its report goes when their account does.
        let owner = next.user_id.into();
        for job in Batch::Regrade.enqueue(connection, owner, vec![job]).await? {
            sqlx::query!(
                "UPDATE regraded SET job = $4
                 WHERE regrade_id = $1 AND NOT done AND user_id = $2 AND source_hash = $3",
                id,
                next.user_id,
                next.source_hash,
                job.0,
            )
            .execute(&mut *connection)
            .await?;
        }
    }
    sqlx::query!(
        "UPDATE regrades SET state = 'ready', exercise = NULL
         WHERE id = $1 AND NOT EXISTS (SELECT FROM regraded WHERE regrade_id = $1 AND NOT done)",
        id,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// The queue's rows go first, as a worker that finishes a job locks them in that order.
pub(super) async fn drop_unused_jobs(connection: &mut PgConnection) -> Result<()> {
    let unused = sqlx::query_scalar!(
        "SELECT id FROM runs
         WHERE kind = 'regrade' AND NOT EXISTS (SELECT FROM regraded WHERE job = runs.id)"
    );
    let unused = unused.fetch_all(&mut *connection).await?;
    sqlx::query!("DELETE FROM queue WHERE run_id = ANY ($1)", &unused)
        .execute(&mut *connection)
        .await?;
    sqlx::query!("DELETE FROM runs WHERE id = ANY ($1)", &unused)
        .execute(connection)
        .await?;
    Ok(())
}
