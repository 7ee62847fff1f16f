//! How fast the queue moves, from which a learner's wait is estimated.
//!
//! While jobs wait, every slot is full, so a worker finishes `slots / job_seconds` of them a
//! second. Only jobs that waited, and then went to a crowded worker, are timed: the others had the
//! cores and the GPU more to themselves.

use sqlx::PgConnection;
use uuid::Uuid;

use super::RUN_PRIORITY;
use crate::Result;

/// The mean follows about this many of the latest jobs.
const MEMORY: i32 = 48;

/// For a job that is about to leave the queue.
pub(super) async fn time_job(connection: &mut PgConnection, run: Uuid) -> Result<()> {
    sqlx::query!(
        "WITH job AS (
             SELECT worker_id, extract(epoch FROM now() - crowded_since)::float8 AS seconds FROM queue
             WHERE run_id = $1 AND priority = $2 AND attempts = 1
               AND crowded_since > queued_at + interval '0.5 seconds'
         )
         UPDATE workers
         SET job_seconds = (coalesce(job_seconds, 0) * jobs_timed + seconds) / (jobs_timed + 1),
             jobs_timed = least(jobs_timed + 1, $3)
         FROM job WHERE id = (
             SELECT id FROM workers WHERE id = (SELECT worker_id FROM job) FOR UPDATE SKIP LOCKED
         )",
        run,
        RUN_PRIORITY,
        MEMORY,
    )
    .execute(connection)
    .await?;
    Ok(())
}
