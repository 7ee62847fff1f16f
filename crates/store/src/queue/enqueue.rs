//! Putting a job in the queue.

use academy_trace::lab::Lab;
use academy_trace::protocol::Task;
use sqlx::PgConnection;
use uuid::Uuid;

use super::{CHECK_PRIORITY, RUN_PRIORITY};
use crate::classes::{Allowance, allow_submission};
use crate::progress::visit_exercise;
use crate::secret::hash;
use crate::{CourseVersion, Error, ExerciseKey, Notice, Result, RunId, Store, UserId};

#[derive(Clone, Debug)]
pub struct NewJob {
    pub user: UserId,
    pub task: Task,
    /// The exercise, and the version of its course that the task was made from.
    pub exercise: Option<(ExerciseKey, CourseVersion)>,
    pub purpose: Purpose,
    pub idempotency_key: Option<String>,
    /// No emulator may take it.
    pub needs_gpu: bool,
    /// It is refused if one of these is used up.
    pub allowances: Vec<Allowance>,
}

/// Why code is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Try,
    /// A pass marks the exercise solved.
    Submit,
    /// The exercise's own solution, to compare with. It is no attempt, and is not kept for long.
    Reference,
}

impl NewJob {
    /// A job with no exercise and no key.
    pub fn new(user: UserId, task: Task) -> Self {
        Self {
            user,
            task,
            exercise: None,
            purpose: Purpose::Try,
            idempotency_key: None,
            needs_gpu: false,
            allowances: Vec::new(),
        }
    }
}

impl Store {
    /// Durable on return. A learner may have `limit` unfinished runs and labs, and as many checks.
    pub async fn enqueue(&self, job: &NewJob, limit: u32) -> Result<RunId> {
        let key = job.exercise.as_ref().map(|(key, _)| key);
        let (course, mut exercise) = ExerciseKey::columns(key);
        let lab;
        let (kind, priority, source) = match &job.task {
            Task::Run(run) => match job.purpose {
                Purpose::Try => ("run", RUN_PRIORITY, Some(&run.source)),
                Purpose::Submit => ("submit", RUN_PRIORITY, Some(&run.source)),
                Purpose::Reference => ("reference", RUN_PRIORITY, None),
            },
            Task::Check(check) => ("check", CHECK_PRIORITY, Some(&check.source)),
            Task::Lab { lab: name } => {
                lab = lab_name(*name)?;
                exercise = &lab;
                ("lab", RUN_PRIORITY, None)
            }
        };
        let request_hash = (job.idempotency_key.as_ref())
            .map(|_| serde_json::to_string(&(kind, course, exercise, source)))
            .transpose()?
            .map(|request| hash(&request));

        let mut transaction = self.pool.begin().await?;
        // One learner's requests take turns, so that neither the limit nor a key can be raced.
        sqlx::query!(
            "SELECT id FROM users WHERE id = $1 FOR NO KEY UPDATE",
            job.user.0
        )
        .fetch_one(&mut *transaction)
        .await?;
        if let Some(key) = &job.idempotency_key {
            let earlier = sqlx::query!(
                "SELECT id, request_hash FROM runs WHERE user_id = $1 AND idempotency_key = $2",
                job.user.0,
                key,
            );
            match earlier.fetch_optional(&mut *transaction).await? {
                Some(earlier) if earlier.request_hash == request_hash => {
                    return Ok(earlier.id.into());
                }
                Some(_) => return Err(Error::IdempotencyConflict),
                None => {}
            }
        }
        if let Some(key) = key {
            allow_submission(&mut transaction, job.user, key, &job.allowances).await?;
        }
        if source.is_some() {
            supersede_checks(&mut transaction, job.user).await?;
        }

        let id = Uuid::new_v4();
        let queued = sqlx::query!(
            "WITH run AS (
                 INSERT INTO runs (id, user_id, kind, course, exercise, course_version, source,
                                   idempotency_key, request_hash)
                 SELECT $1, $2, $3::text::run_kind, $4, $5, $6, $7, $8, $9
                 WHERE (SELECT count(*) FROM queue WHERE user_id = $2 AND priority = $10) < $12
                 RETURNING id
             )
             INSERT INTO queue (run_id, user_id, priority, task, needs_gpu)
             SELECT id, $2, $10, $11::text::json, $13 FROM run",
            id,
            job.user.0,
            kind,
            course,
            exercise,
            job.exercise.as_ref().map(|(_, version)| version.0),
            source.filter(|_| priority == RUN_PRIORITY),
            job.idempotency_key,
            request_hash,
            priority,
            serde_json::to_string(&job.task)?,
            i64::from(limit),
            job.needs_gpu,
        );
        if queued.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Error::TooManyJobs { limit });
        }
        if let Some(key) = key.filter(|_| priority == RUN_PRIORITY) {
            visit_exercise(&mut *transaction, job.user, key).await?;
        }
        Notice::Queued.send(&mut transaction).await?;
        transaction.commit().await?;
        Ok(id.into())
    }
}

/// Nobody is waiting for the errors of a text that has been edited or run since.
async fn supersede_checks(connection: &mut PgConnection, user: UserId) -> Result<()> {
    let superseded = sqlx::query_scalar!(
        "WITH dropped AS (
             DELETE FROM queue WHERE user_id = $1 AND priority = $2 AND token IS NULL
             RETURNING run_id
         )
         UPDATE runs SET finished_at = now() FROM dropped WHERE id = run_id RETURNING id",
        user.0,
        CHECK_PRIORITY,
    );
    for run in superseded.fetch_all(&mut *connection).await? {
        Notice::Changed(run.into()).send(connection).await?;
    }
    Ok(())
}

pub(crate) fn lab_name(lab: Lab) -> Result<String> {
    Ok(serde_json::from_value(serde_json::to_value(lab)?)?)
}
