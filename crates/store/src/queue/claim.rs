//! Leasing a job to a worker, and keeping or ending the lease.

use std::time::Duration;

use academy_trace::Report;
use academy_trace::protocol::{Attempt, Lease, Outcome, Progress, Stage, WorkerId};
use sqlx::{Postgres, Transaction};
use uuid::Uuid;

use super::finish::record;
use super::{CHECK_PRIORITY, MAX_ATTEMPTS, parse_attempt};
use crate::secret::hash;
use crate::{Error, Notice, Result, Store};

/// A check is worth most on the GPU worker, whose cache the run will use. If that worker is too
/// busy to take one within this time, an emulator may.
const CHECK_HEAD_START: Duration = Duration::from_secs(2);

impl Store {
    /// Leases the next job that this worker may take, and notes that the worker is alive.
    pub async fn claim(
        &self,
        token: &str,
        worker: &WorkerId,
        lease: Duration,
    ) -> Result<Option<Lease>> {
        let worker: Uuid = worker.0.parse().map_err(|_| Error::UnknownWorker)?;
        let mut transaction = self.begin_without_flush().await?;
        // A worker's slots all poll, so most polls leave its row alone.
        let member = sqlx::query!(
            r#"WITH seen AS (
                   UPDATE workers SET seen_at = now() WHERE id IN (
                       SELECT id FROM workers
                       WHERE id = $1 AND token_hash = $2 AND seen_at < now() - interval '1 second'
                       FOR UPDATE SKIP LOCKED
                   )
               )
               SELECT gpu, draining,
                      NOT gpu AND EXISTS (SELECT FROM live_workers WHERE gpu AND NOT draining)
                          AS "leaves_runs!"
               FROM workers WHERE id = $1 AND token_hash = $2"#,
            worker,
            hash(token),
        );
        let member = member.fetch_optional(&mut *transaction).await?;
        let member = member.ok_or(Error::UnknownWorker)?;
        if member.draining {
            transaction.commit().await?;
            return Ok(None);
        }

        // Only a learner's oldest waiting job is on offer. Otherwise a claim beside ours would
        // skip the locked one and give the same learner a second turn.
        //
        // `ANY (ARRAY(…))` runs its subquery once under any plan. A plan made while the queue was
        // empty would run an `IN` or a correlated one for each row, just when a class arrives.
        let attempt = Uuid::new_v4();
        let job = sqlx::query!(
            r#"WITH next AS (
                   SELECT run_id, user_id, priority FROM queue
                   WHERE token IS NULL
                     AND (NOT $4 OR priority = $5 AND queued_at < now() - make_interval(secs => $6))
                     AND arrival = ANY (ARRAY(
                         SELECT min(arrival) FROM queue WHERE token IS NULL AND ($7 OR NOT needs_gpu)
                         GROUP BY user_id, priority
                     ))
                   ORDER BY priority, ticket, arrival LIMIT 1 FOR UPDATE SKIP LOCKED
               ), sent_back AS (
                   UPDATE queue SET ticket = (SELECT nextval('tickets')) WHERE run_id = ANY (ARRAY(
                       SELECT own.run_id FROM queue AS own JOIN next USING (user_id, priority)
                       WHERE own.token IS NULL AND own.run_id <> next.run_id
                       FOR UPDATE OF own SKIP LOCKED
                   )) RETURNING 1
               )
               UPDATE queue SET token = $1, worker_id = $2, attempts = attempts + 1,
                                lease_until = now() + make_interval(secs => $3)
               FROM next WHERE queue.run_id = next.run_id
               RETURNING queue.run_id, task::text AS "task!",
                         EXISTS (SELECT FROM sent_back) AS "has_more!""#,
            attempt,
            worker,
            lease.as_secs_f64(),
            member.leaves_runs,
            CHECK_PRIORITY,
            CHECK_HEAD_START.as_secs_f64(),
            member.gpu,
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
        let mut transaction = self.begin_without_flush().await?;
        let renewed = sqlx::query!(
            "WITH job AS (
                 UPDATE queue
                 SET lease_until = now() + make_interval(secs => $3), running = $4, fraction = $5
                 WHERE run_id = $1 AND token = $2 RETURNING worker_id
             ), seen AS (
                 UPDATE workers SET seen_at = now() WHERE id IN (
                     SELECT id FROM workers JOIN job ON id = worker_id
                     FOR UPDATE OF workers SKIP LOCKED
                 )
             )
             SELECT worker_id FROM job",
            run,
            token,
            lease.as_secs_f64(),
            progress.stage == Stage::Running,
            progress.fraction.map(|fraction| fraction.clamp(0.0, 1.0)),
        );
        let renewed = renewed.fetch_optional(&mut *transaction).await?;
        renewed.ok_or(Error::LeaseLost)?;
        Notice::Changed(run.into()).send(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Takes jobs back from workers that have gone silent. They keep their place in the line.
    pub async fn expire_leases(&self) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let expired = sqlx::query!(
            "UPDATE queue
             SET token = NULL, worker_id = NULL, lease_until = NULL, running = false, fraction = NULL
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

    /// If a crash loses such a transaction, the worker finds its lease gone and the job is run
    /// again. That is no reason to make every learner wait for the disk.
    async fn begin_without_flush(&self) -> Result<Transaction<'static, Postgres>> {
        let begin = "BEGIN; SET LOCAL synchronous_commit = off";
        Ok(self.pool.begin_with(begin).await?)
    }
}
