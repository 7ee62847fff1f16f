//! Recording a job's one result.

use academy_trace::protocol::{Finish, INSPECTION_WAIT_SECONDS, Outcome};
use academy_trace::{Inspection, Status, TimingSource};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{pace, parse_attempt};
use crate::grades::note_run;
use crate::{Error, Notice, Result, Store};

impl Store {
    /// Repeating it changes nothing. A passed submission solves its exercise in the same commit.
    pub async fn finish(&self, finish: &Finish) -> Result<()> {
        let (run, token) = parse_attempt(&finish.attempt)?;
        let mut transaction = self.pool.begin().await?;
        let held = sqlx::query_scalar!(
            r#"SELECT EXISTS (
                   SELECT FROM queue WHERE user_id = job.user_id AND token IS NULL
               ) AS "has_more!"
               FROM queue AS job WHERE run_id = $1 AND token = $2 FOR UPDATE"#,
            run,
            token,
        );
        if let Some(has_more) = held.fetch_optional(&mut *transaction).await? {
            if has_more {
                // A worker may have been passing them over while it held this one.
                Notice::Queued.send(&mut transaction).await?;
            }
            pace::time_job(&mut transaction, run).await?;
            record(&mut transaction, run, Some(token), &finish.outcome).await?;
            return Ok(transaction.commit().await?);
        }
        let repeated = sqlx::query!(
            "SELECT id FROM runs WHERE id = $1 AND finished_by = $2",
            run,
            token,
        );
        let repeated = repeated.fetch_optional(&mut *transaction).await?;
        repeated.map(drop).ok_or(Error::LeaseLost)
    }
}

/// The caller has locked the job's row of the queue.
pub(super) async fn record(
    connection: &mut PgConnection,
    run: Uuid,
    token: Option<Uuid>,
    outcome: &Outcome,
) -> Result<()> {
    let (status, timing) = match outcome {
        Outcome::Report(report) => (report.status, report.timing.as_ref()),
        Outcome::Lab(_) => (Status::Ran, None),
    };
    let pending = matches!(outcome, Outcome::Report(it) if it.inspection == Inspection::Pending);
    sqlx::query!(
        "WITH dequeued AS (DELETE FROM queue WHERE run_id = $1 RETURNING worker_id),
         run AS (
             UPDATE runs SET finished_at = now(), finished_by = $2, outcome = $3::text::json,
                             status = $4, total_us = $5, modelled = $6,
                             inspect_until = now() + make_interval(secs => $8),
                             inspector = (SELECT worker_id FROM dequeued WHERE $8 IS NOT NULL)
             WHERE id = $1 RETURNING user_id, kind, course, exercise, created_at
         )
         INSERT INTO standings AS old (user_id, course, exercise, solved_at)
         SELECT user_id, course, exercise, created_at FROM run WHERE kind = 'submit' AND $7
         ON CONFLICT (user_id, course, exercise) DO UPDATE
         SET solved_at = least(old.solved_at, excluded.solved_at)",
        run,
        token,
        serde_json::to_string(outcome)?,
        status.as_str(),
        timing.map(|timing| timing.total_us.0),
        timing.map(|timing| timing.source == TimingSource::Modelled),
        status == Status::Passed,
        pending.then_some(INSPECTION_WAIT_SECONDS as f64),
    )
    .execute(&mut *connection)
    .await?;
    // An inspection may drop findings, so a report that awaits one is noted later.
    if let Outcome::Report(report) = outcome
        && !pending
    {
        note_run(connection, run, report).await?;
    }
    Notice::Changed(run.into()).send(connection).await
}
