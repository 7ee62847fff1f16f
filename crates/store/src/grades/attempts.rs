//! One learner's work on one item, in the detail that its page shows.

use academy_trace::Status;
use serde_json::Value;
use time::OffsetDateTime;

use crate::classes::clock::local;
use crate::{Class, ClassId, ExerciseKey, Result, RunId, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedRun {
    pub id: RunId,
    pub at: OffsetDateTime,
    pub is_submission: bool,
    pub is_finished: bool,
    /// A finished run with none was cancelled.
    pub status: Option<Status>,
    pub emulated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sources {
    pub source: String,
    /// Of the submission before a submission; of the run or submission before a run.
    pub previous: Option<String>,
    /// The run in which a regrade of this class came to another verdict, applied or not.
    pub regrade: Option<RunId>,
    pub regrade_is_applied: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GivenAnswer {
    pub id: i64,
    pub user: UserId,
    pub answer: Value,
    pub seed: u64,
    pub at: OffsetDateTime,
}

impl Store {
    /// The same moments, each at the offset that the zone had then.
    pub async fn in_zone(
        &self,
        zone: &str,
        times: &[OffsetDateTime],
    ) -> Result<Vec<OffsetDateTime>> {
        let rows = sqlx::query!(
            r#"SELECT at AS "at!", utc_offset(at, $1) AS offset FROM unnest($2::timestamptz[]) AS at"#,
            zone,
            times,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(|row| local(row.at, row.offset)).collect())
    }

    /// Newest first: the latest `limit` runs, as many submissions, and `also` if they exist.
    pub async fn listed_runs(
        &self,
        class: &Class,
        learner: UserId,
        key: &ExerciseKey,
        limit: u32,
        also: &[RunId],
    ) -> Result<Vec<ListedRun>> {
        let also: Vec<_> = also.iter().map(|run| run.0).collect();
        let rows = sqlx::query!(
            r#"SELECT id, created_at, kind = 'submit' AS "is_submission!", to_json(status) AS status,
                      finished_at IS NOT NULL AS "is_finished!", modelled
               FROM (
                   SELECT id, created_at, kind, status, finished_at, modelled,
                          row_number() OVER (PARTITION BY kind ORDER BY created_at DESC) AS place
                   FROM runs WHERE user_id = $1 AND course = $2 AND exercise = $3
                               AND kind IN ('run', 'submit')
                               AND in_term(coalesce(merged_at, created_at), $6)
               ) AS own WHERE place <= $4 OR id = ANY ($5) ORDER BY created_at DESC"#,
            learner.0,
            key.course,
            key.exercise,
            i64::from(limit),
            &also,
            class.ended_at,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            Ok(ListedRun {
                id: row.id.into(),
                at: row.created_at,
                is_submission: row.is_submission,
                is_finished: row.is_finished,
                status: row.status.map(serde_json::from_value).transpose()?,
                emulated: row.modelled.unwrap_or(false),
            })
        })
        .collect()
    }

    /// `None` unless it is this learner's run or submission of this exercise.
    pub async fn sources(
        &self,
        class: ClassId,
        learner: UserId,
        key: &ExerciseKey,
        run: RunId,
    ) -> Result<Option<Sources>> {
        let row = sqlx::query!(
            r#"SELECT coalesce(source, '') AS "source!", job AS "job?", applied, (
                   SELECT source FROM runs AS earlier
                   WHERE user_id = $1 AND course = $2 AND exercise = $3
                     AND kind IN ('submit', runs.kind) AND created_at < runs.created_at
                   ORDER BY created_at DESC LIMIT 1
               ) AS previous
               FROM runs LEFT JOIN LATERAL (
                   SELECT job, state = 'applied' AS applied
                   FROM regraded JOIN regrades ON regrades.id = regrade_id
                   WHERE run_id = $4 AND class_id = $5
                     AND passed <> coalesce(runs.status = 'passed', false)
                   ORDER BY applied DESC LIMIT 1
               ) AS again ON true
               WHERE id = $4 AND user_id = $1 AND course = $2 AND exercise = $3
                 AND kind IN ('run', 'submit')"#,
            learner.0,
            key.course,
            key.exercise,
            run.0,
            class.0,
        );
        Ok(row.fetch_optional(&self.pool).await?.map(|row| Sources {
            source: row.source,
            previous: row.previous,
            regrade: row.job.map(RunId),
            regrade_is_applied: row.applied.unwrap_or(false),
        }))
    }

    /// To one question, by all the class's learners or `only` one. Oldest first.
    pub async fn given_answers(
        &self,
        class: ClassId,
        only: Option<UserId>,
        lesson: &str,
        question: &str,
    ) -> Result<Vec<GivenAnswer>> {
        let rows = sqlx::query!(
            "SELECT quiz_answers.id, user_id, answer, seed, answered_at
             FROM members JOIN classes ON classes.id = class_id
             JOIN quiz_answers USING (user_id, course)
             WHERE class_id = $1 AND role = 'learner' AND ($2::bigint IS NULL OR user_id = $2)
               AND lesson = $3 AND question = $4
               AND in_term(coalesce(merged_at, answered_at), ended_at)
             ORDER BY quiz_answers.id",
            class.0,
            only.map(|user| user.0),
            lesson,
            question,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let answers = rows.map(|row| GivenAnswer {
            id: row.id,
            user: row.user_id.into(),
            answer: row.answer,
            seed: row.seed.cast_unsigned(),
            at: row.answered_at,
        });
        Ok(answers.collect())
    }
}
