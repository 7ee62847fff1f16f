//! Taking a job out of the queue before it has a verdict.

use sqlx::PgConnection;

use super::CHECK_PRIORITY;
use crate::{Error, Notice, Result, RunId, Store, UserId};

impl Store {
    /// False if the user has no such run. Repeating it changes nothing.
    ///
    /// It and a worker's result both need the job's row of the queue, so exactly one of them
    /// happens: a cancelled run never gets a verdict, and one with a verdict stays.
    pub async fn cancel(&self, user: UserId, run: RunId) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        cancel_jobs(&mut transaction, user, Some(run)).await?;
        let cancelled = sqlx::query_scalar!(
            "SELECT cancelled FROM runs
             WHERE id = $2 AND user_id = $1 AND kind NOT IN ('trial', 'regrade')",
            user.0,
            run.0,
        );
        let cancelled = cancelled.fetch_optional(&mut *transaction).await?;
        transaction.commit().await?;
        match cancelled {
            Some(false) => Err(Error::AlreadyFinished),
            found => Ok(found.is_some()),
        }
    }
}

/// One of the user's own jobs, or all. A publication's or a regrade's are not theirs to stop.
pub(crate) async fn cancel_jobs(
    connection: &mut PgConnection,
    user: UserId,
    run: Option<RunId>,
) -> Result<()> {
    let cancelled = sqlx::query_scalar!(
        "WITH dropped AS (
             DELETE FROM queue
             WHERE user_id = $1 AND priority <= $3 AND ($2::uuid IS NULL OR run_id = $2)
             RETURNING run_id
         )
         UPDATE runs SET finished_at = now(), cancelled = true
         FROM dropped WHERE id = run_id RETURNING id",
        user.0,
        run.map(|run| run.0),
        CHECK_PRIORITY,
    );
    for run in cancelled.fetch_all(&mut *connection).await? {
        Notice::Changed(run.into()).send(connection).await?;
    }
    Ok(())
}
