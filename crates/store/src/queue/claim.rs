//! Leasing a job to a worker, and keeping or ending the lease.

use std::time::Duration;

use academy_trace::Report;
use academy_trace::protocol::{Attempt, Lease, Outcome, Progress, Stage, WorkerId};
use uuid::Uuid;

use super::appetite::appetite;
use super::finish::record;
use super::{CHECK_PRIORITY, MAX_ATTEMPTS, parse_attempt};
use crate::{Error, Notice, Result, Store};

/// If a crash loses a claim or a renewal, the worker finds its lease gone and the job is run again.
/// That is no reason to make every learner wait for the disk.
const BEGIN_UNFLUSHED: &str = "BEGIN; SET LOCAL synchronous_commit = off";
/// The queue is empty whenever statistics are gathered and plans are made, and then a class
/// arrives. So a claim is held to walking the indexes in their order.
const BEGIN_CLAIM: &str = "BEGIN; SET LOCAL synchronous_commit = off; SET LOCAL jit = off;
    SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off";

impl Store {
    /// Leases the next job that this worker may take, and notes that the worker is alive.
    pub async fn claim(
        &self,
        token: &str,
        worker: &WorkerId,
        lease: Duration,
    ) -> Result<Option<Lease>> {
        let worker: Uuid = worker.0.parse().map_err(|_| Error::UnknownWorker)?;
        let mut transaction = self.pool.begin_with(BEGIN_CLAIM).await?;
        let appetite = appetite(&mut transaction, token, worker).await?;
        let Some(appetite) = appetite else {
            transaction.commit().await?;
            return Ok(None);
        };

        // Only a learner's oldest waiting job is on offer. Otherwise a claim beside ours would
        // skip the locked one and give the same learner a second turn.
        let attempt = Uuid::new_v4();
        let job = sqlx::query!(
            r#"WITH first AS (
                   SELECT run_id, user_id, priority, attempts FROM queue AS job
                   WHERE token IS NULL AND priority BETWEEN $4 AND $5 AND ($6 OR NOT needs_gpu)
                     AND queued_at <= clock_timestamp() - make_interval(secs => $7)
                     AND (priority >= $8 OR user_id <> ALL ($10))
                     AND (priority > $8 OR arrival = (
                         SELECT arrival FROM queue
                         WHERE user_id = job.user_id AND priority = job.priority
                           AND token IS NULL AND ($6 OR NOT needs_gpu)
                         ORDER BY arrival LIMIT 1
                     ))
                   ORDER BY priority, ticket, arrival LIMIT 1 FOR UPDATE SKIP LOCKED
               ), next AS (
                   SELECT * FROM first WHERE attempts < $9
               ), sent_back AS (
                   UPDATE queue SET ticket = (SELECT nextval('tickets')) WHERE run_id = ANY (ARRAY(
                       SELECT run_id FROM queue
                       WHERE user_id = (SELECT user_id FROM next WHERE priority <= $8)
                         AND priority = (SELECT priority FROM next)
                         AND token IS NULL AND run_id <> (SELECT run_id FROM next)
                       ORDER BY arrival FOR UPDATE SKIP LOCKED
                   )) RETURNING 1
               )
               UPDATE queue SET token = $1, worker_id = $2, attempts = attempts + 1,
                                crowded_since = CASE WHEN $11 THEN now() END,
                                lease_until = now() + make_interval(secs => $3)
               WHERE run_id = (SELECT run_id FROM next)
               RETURNING run_id, task::text AS "task!",
                         EXISTS (SELECT FROM sent_back) AS "has_more!""#,
            attempt,
            worker,
            lease.as_secs_f64(),
            *appetite.priorities.start(),
            *appetite.priorities.end(),
            appetite.gpu,
            appetite.after.as_secs_f64(),
            CHECK_PRIORITY,
            appetite.attempts_below,
            &appetite.served,
            appetite.is_crowded,
        );
        let Some(job) = job.fetch_optional(&mut *transaction).await? else {
            transaction.commit().await?;
            return Ok(None);
        };
        let changed = Notice::Changed(job.run_id.into());
        changed.send(&mut transaction).await?;
        if job.has_more {
            // A claim beside ours may have found nothing on offer.
            Notice::Queued.send(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(Some(Lease {
            attempt: Attempt {
                job: job.run_id.to_string(),
                token: attempt.to_string(),
            },
            seconds: lease.as_secs(),
            task: serde_json::from_str(&job.task)?,
        }))
    }

    /// Records the stage and extends the lease.
    pub async fn renew(&self, progress: &Progress, lease: Duration) -> Result<()> {
        let (run, token) = parse_attempt(&progress.attempt)?;
        let mut transaction = self.pool.begin_with(BEGIN_UNFLUSHED).await?;
        let renewed = sqlx::query_scalar!(
            r#"WITH before AS (SELECT running, fraction FROM queue WHERE run_id = $1), job AS (
                 UPDATE queue
                 SET lease_until = now() + make_interval(secs => $3), running = $4, fraction = $5
                 WHERE run_id = $1 AND token = $2 RETURNING worker_id
             ), seen AS (
                 UPDATE workers SET seen_at = now() WHERE id IN (
                     SELECT id FROM workers JOIN job ON id = worker_id
                     FOR UPDATE OF workers SKIP LOCKED
                 )
             )
             SELECT (running, fraction) IS DISTINCT FROM ($4, $5) AS "is_news!" FROM job, before"#,
            run,
            token,
            lease.as_secs_f64(),
            progress.stage == Stage::Running,
            progress.fraction.map(|fraction| fraction.clamp(0.0, 1.0)),
        );
        let renewed = renewed.fetch_optional(&mut *transaction).await?;
        if renewed.ok_or(Error::LeaseLost)? {
            Notice::Changed(run.into()).send(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Takes jobs back from workers that have gone silent. They keep their place in the line.
    pub async fn expire_leases(&self) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let expired = sqlx::query!(
            "UPDATE queue
             SET token = NULL, worker_id = NULL, lease_until = NULL,
                 running = false, fraction = NULL
             WHERE run_id = ANY (ARRAY(
                 SELECT run_id FROM queue WHERE lease_until < now() FOR UPDATE SKIP LOCKED
             )) RETURNING run_id, attempts"
        );
        for job in expired.fetch_all(&mut *transaction).await? {
            tracing::warn!(run = %job.run_id, job.attempts, "a job lost its worker");
            if job.attempts >= MAX_ATTEMPTS {
                let cause = format!("{MAX_ATTEMPTS} workers in a row stopped answering");
                let outcome = Outcome::Report(Box::new(Report::platform_error(None, &cause)));
                record(&mut transaction, job.run_id, None, &outcome).await?;
            } else {
                let changed = Notice::Changed(job.run_id.into());
                changed.send(&mut transaction).await?;
                Notice::Queued.send(&mut transaction).await?;
            }
        }
        Ok(transaction.commit().await?)
    }
}
