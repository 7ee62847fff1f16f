//! Conversations with the tutor, the runs that it talks about, and the model's allowances.

mod allowance;

use academy_trace::Report;
use academy_trace::protocol::Outcome;
pub use allowance::{Allowances, Caller, ModelCall, Refused};
use serde_json::Value;
use time::OffsetDateTime;

use crate::{ExerciseKey, Result, RunId, Store, UserId};

/// A conversation keeps this many, and forgets the oldest.
pub const MAX_EXCHANGES: i64 = 50;

/// Where a conversation is held: a lesson, an exercise or, with both empty, a whole course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topic {
    pub course: String,
    pub lesson: String,
    pub exercise: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exchange {
    pub question: String,
    pub answer: Value,
    pub asked_at: OffsetDateTime,
}

/// A finished run of the learner's own code.
#[derive(Clone, Debug, PartialEq)]
pub struct TutoredRun {
    pub id: RunId,
    /// `None` for a whole program.
    pub exercise: Option<ExerciseKey>,
    pub source: String,
    pub report: Report,
}

impl Store {
    /// Oldest first.
    pub async fn conversation(&self, user: UserId, topic: &Topic) -> Result<Vec<Exchange>> {
        let newest = sqlx::query_as!(
            Exchange,
            "SELECT question, answer, asked_at FROM tutor_exchanges
             WHERE user_id = $1 AND course = $2 AND lesson = $3 AND exercise = $4
             ORDER BY id DESC LIMIT $5",
            user.0,
            topic.course,
            topic.lesson,
            topic.exercise,
            MAX_EXCHANGES,
        );
        let newest = newest.fetch_all(&self.pool).await?;
        Ok(newest.into_iter().rev().collect())
    }

    pub async fn add_exchange(
        &self,
        user: UserId,
        topic: &Topic,
        question: &str,
        answer: &Value,
    ) -> Result<()> {
        sqlx::query!(
            "WITH forgotten AS (
                 DELETE FROM tutor_exchanges WHERE id IN (
                     SELECT id FROM tutor_exchanges
                     WHERE user_id = $1 AND course = $2 AND lesson = $3 AND exercise = $4
                     ORDER BY id DESC OFFSET $7
                 )
             )
             INSERT INTO tutor_exchanges (user_id, course, lesson, exercise, question, answer)
             VALUES ($1, $2, $3, $4, $5, $6::text::json)",
            user.0,
            topic.course,
            topic.lesson,
            topic.exercise,
            question,
            answer.to_string(),
            MAX_EXCHANGES - 1,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn clear_conversation(&self, user: UserId, topic: &Topic) -> Result<()> {
        sqlx::query!(
            "DELETE FROM tutor_exchanges
             WHERE user_id = $1 AND course = $2 AND lesson = $3 AND exercise = $4",
            user.0,
            topic.course,
            topic.lesson,
            topic.exercise,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Never a run of a reference solution, a trial or a regrade, whoever started it.
    pub async fn tutored_run(&self, user: UserId, id: RunId) -> Result<Option<TutoredRun>> {
        let row = sqlx::query!(
            r#"SELECT course, exercise, source AS "source!" FROM runs
               WHERE id = $2 AND user_id = $1 AND kind IN ('run', 'submit') AND source IS NOT NULL"#,
            user.0,
            id.0,
        );
        let Some(row) = row.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let outcome = self.run(user, id).await?.and_then(|run| run.outcome);
        let Some(Outcome::Report(report)) = outcome else {
            return Ok(None);
        };
        Ok(Some(TutoredRun {
            id,
            exercise: (!row.course.is_empty())
                .then(|| ExerciseKey::new(&row.course, &row.exercise)),
            source: row.source,
            report: *report,
        }))
    }

    /// The newest run of any of `exercises` that has a report, or the newest before another.
    pub async fn last_tutored_run(
        &self,
        user: UserId,
        course: &str,
        exercises: &[String],
        before: Option<RunId>,
    ) -> Result<Option<TutoredRun>> {
        let id = sqlx::query_scalar!(
            "SELECT id FROM runs
             WHERE user_id = $1 AND course = $2 AND exercise = ANY($3)
               AND kind IN ('run', 'submit') AND outcome IS NOT NULL
               AND ($4::uuid IS NULL OR created_at < (SELECT created_at FROM runs WHERE id = $4))
             ORDER BY created_at DESC LIMIT 1",
            user.0,
            course,
            exercises,
            before.map(|run| run.0),
        );
        match id.fetch_optional(&self.pool).await? {
            Some(id) => self.tutored_run(user, id.into()).await,
            None => Ok(None),
        }
    }
}
