//! Which jobs a worker may take just now.

use std::ops::RangeInclusive;
use std::time::Duration;

use sqlx::PgConnection;
use uuid::Uuid;

use super::{CHECK_PRIORITY, MAX_ATTEMPTS, REGRADE_PRIORITY, RUN_PRIORITY};
use crate::secret::hash;
use crate::{Error, Result};

/// A check is worth most on the GPU worker, whose cache the run will use. If that worker is too
/// busy to take one within this time, an emulator may.
const CHECK_HEAD_START: Duration = Duration::from_secs(2);
/// A GPU's jobs take turns on it, so a learner waits for every batch job that its worker holds.
const GPU_SLOTS_PER_BATCH_JOB: i64 = 4;
/// For the same reason, a GPU with the usual 16 slots or fewer holds one run of each learner's.
const GPU_SLOTS_PER_RUN_OF_ONE: i64 = 16;

pub(super) struct Appetite {
    pub gpu: bool,
    pub priorities: RangeInclusive<i16>,
    /// How long a job must have waited.
    pub after: Duration,
    /// A job's last attempt runs alone. Otherwise one that kills workers would take those beside it
    /// down to their last attempt too.
    pub attempts_below: i32,
    /// Learners of whose runs it holds enough.
    pub served: Vec<i64>,
    /// With one more job, three quarters of its slots or more are full.
    pub is_crowded: bool,
}

/// `None` if it may take none. Notes that the worker is alive.
pub(super) async fn appetite(
    connection: &mut PgConnection,
    token: &str,
    worker: Uuid,
) -> Result<Option<Appetite>> {
    // A worker's slots all poll, so most polls leave its row alone.
    let row = sqlx::query!(
        r#"WITH seen AS (
               UPDATE workers SET seen_at = now() WHERE id = (
                   SELECT id FROM workers
                   WHERE id = $1 AND token_hash = $2 AND fault IS NULL AND protocol = $6
                     AND seen_at < now() - interval '1 second'
                   FOR UPDATE SKIP LOCKED
               )
           ), held AS (
               SELECT count(*) AS jobs, max(attempts) AS attempts,
                      count(*) FILTER (WHERE priority > $3) AS batched
               FROM queue WHERE worker_id = $1
           )
           SELECT gpu, draining, slots, attempts, jobs AS "jobs!", batched AS "batched!",
                  NOT gpu AND EXISTS (SELECT FROM live_workers WHERE gpu AND NOT draining)
                      AS "leaves_runs!",
                  ARRAY(
                      SELECT user_id FROM queue WHERE worker_id = $1 AND priority = $4 AND gpu
                      GROUP BY user_id HAVING count(*) * $5 >= slots
                  ) AS "served!"
           FROM workers, held WHERE id = $1 AND token_hash = $2 AND fault IS NULL AND protocol = $6"#,
        worker,
        hash(token),
        CHECK_PRIORITY,
        RUN_PRIORITY,
        GPU_SLOTS_PER_RUN_OF_ONE,
        academy_trace::protocol::VERSION.cast_signed(),
    );
    let row = row.fetch_optional(connection).await?;
    let row = row.ok_or(Error::UnknownWorker)?;
    if row.draining || row.attempts >= Some(MAX_ATTEMPTS) {
        return Ok(None);
    }
    let batches_are_full = row.gpu && row.batched * GPU_SLOTS_PER_BATCH_JOB >= row.slots.into();
    let (priorities, after) = match (row.leaves_runs, batches_are_full) {
        (true, _) => (CHECK_PRIORITY..=CHECK_PRIORITY, CHECK_HEAD_START),
        (false, true) => (RUN_PRIORITY..=CHECK_PRIORITY, Duration::ZERO),
        (false, false) => (RUN_PRIORITY..=REGRADE_PRIORITY, Duration::ZERO),
    };
    Ok(Some(Appetite {
        gpu: row.gpu,
        priorities,
        after,
        served: row.served,
        is_crowded: (row.jobs + 1) * 4 >= i64::from(row.slots) * 3,
        attempts_below: MAX_ATTEMPTS - i32::from(row.jobs > 0),
    }))
}
