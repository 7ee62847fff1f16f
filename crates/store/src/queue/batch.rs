//! Many jobs at once, which wait until no learner does.

use academy_trace::protocol::{Submission, Task};
use sqlx::PgConnection;
use uuid::Uuid;

use super::{REGRADE_PRIORITY, TRIAL_PRIORITY};
use crate::{CourseVersion, ExerciseKey, Notice, Result, RunId, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    /// A course's own programs, before it is published.
    Trial,
    /// Learners' submissions, run again.
    Regrade,
}

#[derive(Clone, Debug)]
pub struct BatchJob {
    pub submission: Submission,
    pub exercise: Option<ExerciseKey>,
    pub version: Option<CourseVersion>,
    pub needs_gpu: bool,
}

impl Batch {
    /// The runs are `owner`'s, and are nobody's attempts. Their ids are in the order of `jobs`.
    /// The caller deletes them when it has no more use for them.
    pub async fn enqueue(
        self,
        connection: &mut PgConnection,
        owner: UserId,
        jobs: Vec<BatchJob>,
    ) -> Result<Vec<RunId>> {
        let (kind, priority) = match self {
            Self::Trial => ("trial", TRIAL_PRIORITY),
            Self::Regrade => ("regrade", REGRADE_PRIORITY),
        };
        let ids: Vec<Uuid> = jobs.iter().map(|_| Uuid::new_v4()).collect();
        let keys = jobs.iter().map(|job| job.exercise.as_ref());
        let keys = keys.map(ExerciseKey::columns);
        let (courses, exercises): (Vec<_>, Vec<_>) =
            keys.map(|(a, b)| (a.to_owned(), b.to_owned())).unzip();
        let versions = jobs.iter().map(|job| job.version.map(|version| version.0));
        let versions: Vec<Option<i64>> = versions.collect();
        let needs_gpu: Vec<bool> = jobs.iter().map(|job| job.needs_gpu).collect();
        let tasks = jobs.into_iter().map(|job| Task::Run(job.submission));
        let tasks = tasks.map(|task| serde_json::to_string(&task));
        let tasks: Vec<String> = tasks.collect::<serde_json::Result<_>>()?;
        sqlx::query!(
            "WITH run AS (
                 INSERT INTO runs (user_id, kind, id, course, exercise, course_version)
                 SELECT $1, $2::text::run_kind, *
                 FROM unnest($3::uuid[], $4::text[], $5::text[], $6::bigint[])
             )
             INSERT INTO queue (user_id, priority, run_id, task, needs_gpu)
             SELECT $1, $7, id, task::json, needs_gpu
             FROM unnest($3, $8::text[], $9::boolean[]) AS job (id, task, needs_gpu)",
            owner.0,
            kind,
            &ids,
            &courses,
            &exercises,
            &versions as &[Option<i64>],
            priority,
            &tasks,
            &needs_gpu,
        )
        .execute(&mut *connection)
        .await?;
        Notice::Queued.send(connection).await?;
        Ok(ids.into_iter().map(RunId).collect())
    }
}
