//! Reading runs. Every query names the owner, so nobody can be shown another's.

use academy_trace::lab::Lab;
use academy_trace::protocol::Outcome;
use academy_trace::{Inspection, Micros, Report, Status, TimingSource};
use serde::Serialize;
use time::OffsetDateTime;

use crate::queue::lab_name;
use crate::{CourseVersion, ExerciseKey, Result, RunId, Store, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunState {
    Queued,
    Compiling,
    Running,
    Done,
}

impl RunState {
    /// From the run's row of the queue, which a finished run lacks.
    fn of(leased: bool, running: Option<bool>) -> Self {
        match (leased, running) {
            (_, None) => Self::Done,
            (false, _) => Self::Queued,
            (true, Some(false)) => Self::Compiling,
            (true, Some(true)) => Self::Running,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub id: RunId,
    pub state: RunState,
    /// While it is queued; 1 is next.
    pub position: Option<u32>,
    /// Until its result, while it is queued and the workers' pace is known.
    pub wait_seconds: Option<u32>,
    pub needs_gpu: bool,
    pub fraction: Option<f64>,
    /// Those that would take it.
    pub workers_online: u32,
    /// A run that is done and has none was cancelled, or is a check that was superseded.
    pub outcome: Option<Outcome>,
    pub cancelled: bool,
    /// That of its exercise.
    pub course: Option<String>,
}

impl Run {
    /// Its verdict is there, and its inspection is still to come.
    pub fn is_inspecting(&self) -> bool {
        matches!(&self.outcome, Some(Outcome::Report(it)) if it.inspection == Inspection::Pending)
    }
}

/// An inspection that is no longer awaited was skipped.
pub(crate) fn read_outcome(json: &str, awaited: bool) -> Result<Outcome> {
    let mut outcome = serde_json::from_str(json)?;
    if let Outcome::Report(report) = &mut outcome
        && report.inspection == Inspection::Pending
        && !awaited
    {
        report.inspection = Inspection::Skipped;
    }
    Ok(outcome)
}

/// A line in a list of attempts.
#[derive(Clone, Debug, PartialEq)]
pub struct RunSummary {
    pub id: RunId,
    pub created_at: OffsetDateTime,
    pub submit: bool,
    pub state: RunState,
    pub cancelled: bool,
    pub status: Option<Status>,
    pub total_us: Option<Micros>,
    pub timing_source: Option<TimingSource>,
    pub course_version: Option<CourseVersion>,
    pub source: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum RunOf<'a> {
    Exercise(&'a ExerciseKey),
    /// A whole program with exactly this text, such as a lesson's example.
    Source(&'a str),
}

impl Store {
    pub async fn run(&self, user: UserId, id: RunId) -> Result<Option<Run>> {
        // The line is read off as claims will take it: everyone's first job, then their second.
        let row = sqlx::query!(
            r#"SELECT outcome::text, token IS NOT NULL AS "leased!", running AS "running?", fraction,
                      nullif(course, '') AS course, inspect_until IS NOT NULL AS "awaited!",
                      (SELECT count(*) FROM live_workers
                       WHERE NOT draining AND (gpu OR needs_gpu IS NOT TRUE)) AS "workers_online!",
                      needs_gpu IS TRUE AS "needs_gpu!", pace.per_second, pace.job_seconds, cancelled,
                      CASE WHEN run_id IS NOT NULL AND token IS NULL THEN (
                          SELECT position FROM (
                              SELECT run_id,
                                     row_number() OVER (ORDER BY priority, round, turn) AS position
                              FROM (
                                  SELECT run_id, priority, row_number() OVER own AS round,
                                         first_value(ticket) OVER own AS turn
                                  FROM queue WHERE token IS NULL AND priority <= job.priority
                                  WINDOW own AS (PARTITION BY user_id, priority ORDER BY arrival)
                              ) AS waiting
                          ) AS line WHERE run_id = $2
                      ) END AS position
               FROM runs LEFT JOIN queue AS job ON run_id = id LEFT JOIN LATERAL (
                   SELECT sum(slots / job_seconds) AS per_second, avg(job_seconds) AS job_seconds
                   FROM live_workers WHERE NOT draining AND (gpu OR NOT needs_gpu)
                   GROUP BY gpu ORDER BY gpu DESC LIMIT 1
               ) AS pace ON true
               WHERE id = $2 AND runs.user_id = $1"#,
            user.0,
            id.0,
        );
        let Some(row) = row.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        Ok(Some(Run {
            id,
            state: RunState::of(row.leased, row.running),
            position: row.position.map(|position| position as u32),
            wait_seconds: (row.position.zip(row.per_second).zip(row.job_seconds))
                .map(|((position, rate), own)| (position as f64 / rate + own).round() as u32),
            needs_gpu: row.needs_gpu,
            fraction: row.fraction,
            workers_online: row.workers_online as u32,
            outcome: (row.outcome.as_deref())
                .map(|json| read_outcome(json, row.awaited))
                .transpose()?,
            cancelled: row.cancelled,
            course: row.course,
        }))
    }

    pub async fn run_source(&self, user: UserId, id: RunId) -> Result<Option<String>> {
        let source = sqlx::query_scalar!(
            "SELECT source FROM runs WHERE id = $2 AND user_id = $1",
            user.0,
            id.0,
        );
        Ok(source.fetch_optional(&self.pool).await?.flatten())
    }

    /// Runs and submissions of an exercise or the playground, newest first.
    pub async fn attempts(
        &self,
        user: UserId,
        key: Option<&ExerciseKey>,
        before: Option<RunId>,
        limit: u32,
        with_source: bool,
    ) -> Result<Vec<RunSummary>> {
        let (course, exercise) = ExerciseKey::columns(key);
        let rows = sqlx::query!(
            r#"SELECT id, created_at, kind = 'submit' AS "submit!", token IS NOT NULL AS "leased!",
                      running AS "running?", to_json(status) AS status, total_us, modelled,
                      cancelled, course_version, CASE WHEN $6 THEN source END AS source
               FROM runs LEFT JOIN queue ON run_id = id
               WHERE runs.user_id = $1 AND course = $2 AND exercise = $3
                 AND kind IN ('run', 'submit')
                 AND ($4::uuid IS NULL
                      OR created_at < (SELECT created_at FROM runs WHERE id = $4 AND user_id = $1))
               ORDER BY created_at DESC LIMIT $5"#,
            user.0,
            course,
            exercise,
            before.map(|run| run.0),
            i64::from(limit),
            with_source,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            Ok(RunSummary {
                id: row.id.into(),
                created_at: row.created_at,
                submit: row.submit,
                state: RunState::of(row.leased, row.running),
                cancelled: row.cancelled,
                status: row.status.map(serde_json::from_value).transpose()?,
                total_us: row.total_us.map(Micros),
                timing_source: row.modelled.map(|modelled| match modelled {
                    true => TimingSource::Modelled,
                    false => TimingSource::Measured,
                }),
                course_version: row.course_version.map(CourseVersion),
                source: row.source,
            })
        })
        .collect()
    }

    /// The newest report of a run that went to its end, and so has times to compare with.
    pub async fn latest_report(&self, user: UserId, of: RunOf<'_>) -> Result<Option<Report>> {
        let (key, source) = match of {
            RunOf::Exercise(key) => (Some(key), None),
            RunOf::Source(source) => (None, Some(source)),
        };
        let (course, exercise) = ExerciseKey::columns(key);
        let outcome = sqlx::query_scalar!(
            r#"SELECT outcome::text AS "outcome!" FROM runs
               WHERE user_id = $1 AND course = $2 AND exercise = $3 AND kind IN ('run', 'submit')
                 AND status IN ('ran', 'passed', 'failed') AND ($4::text IS NULL OR source = $4)
               ORDER BY created_at DESC LIMIT 1"#,
            user.0,
            course,
            exercise,
            source,
        );
        let outcome = outcome.fetch_optional(&self.pool).await?;
        match outcome.as_deref().map(serde_json::from_str).transpose()? {
            Some(Outcome::Report(report)) => Ok(Some(*report)),
            _ => Ok(None),
        }
    }

    /// The newest run of the lab that is under way or gave a result.
    pub async fn latest_lab(&self, user: UserId, lab: Lab) -> Result<Option<Run>> {
        let id = sqlx::query_scalar!(
            "SELECT id FROM runs
             WHERE user_id = $1 AND course = '' AND exercise = $2 AND kind = 'lab'
               AND coalesce(status, 'ran') = 'ran' AND NOT cancelled
             ORDER BY created_at DESC LIMIT 1",
            user.0,
            lab_name(lab)?,
        );
        match id.fetch_optional(&self.pool).await? {
            Some(id) => self.run(user, id.into()).await,
            None => Ok(None),
        }
    }
}
