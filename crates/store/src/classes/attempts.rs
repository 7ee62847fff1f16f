//! Limits on attempts. Each check holds the learner's row, so requests sent at once take turns.

use serde_json::Value;
use sqlx::{PgConnection, PgExecutor};
use time::OffsetDateTime;

use crate::{Error, ExerciseKey, Result, Store, UserId};

/// One class's limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub attempts: u32,
    pub since: OffsetDateTime,
}

impl Allowance {
    /// No more than the answers that are kept of one question.
    pub const MAX: u32 = 100;

    /// Under the strictest of `all`, after attempts at these times. `None` is no limit.
    pub fn left(all: &[Self], made: &[OffsetDateTime]) -> Option<u32> {
        let left = all.iter().map(|allowance| {
            let used = made.iter().filter(|at| **at >= allowance.since).count();
            allowance.attempts.saturating_sub(used as u32)
        });
        left.min()
    }
}

pub struct NewAnswer<'a> {
    pub user: UserId,
    pub course: &'a str,
    pub lesson: &'a str,
    pub question: &'a str,
    pub answer: &'a Value,
    pub seed: u64,
    pub correct: bool,
}

impl Store {
    /// `None` is no limit.
    pub async fn submissions_left(
        &self,
        user: UserId,
        key: &ExerciseKey,
        allowances: &[Allowance],
    ) -> Result<Option<u32>> {
        submissions_left(&self.pool, user, key, allowances).await
    }

    pub async fn given_up_at(
        &self,
        user: UserId,
        key: &ExerciseKey,
    ) -> Result<Option<OffsetDateTime>> {
        let at = sqlx::query_scalar!(
            "SELECT given_up_at FROM standings WHERE user_id = $1 AND course = $2 AND exercise = $3",
            user.0,
            key.course,
            key.exercise,
        );
        Ok(at.fetch_optional(&self.pool).await?.flatten())
    }

    /// The same answer twice in a row is a double click or a retry, and is stored once.
    pub async fn record_limited_answer(
        &self,
        new: &NewAnswer<'_>,
        allowances: &[Allowance],
    ) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query!(
            "SELECT id FROM users WHERE id = $1 FOR NO KEY UPDATE",
            new.user.0
        )
        .fetch_one(&mut *transaction)
        .await?;
        let earlier = sqlx::query!(
            "SELECT answer, seed, correct, answered_at FROM quiz_answers
             WHERE user_id = $1 AND course = $2 AND lesson = $3 AND question = $4 ORDER BY id",
            new.user.0,
            new.course,
            new.lesson,
            new.question,
        );
        let earlier = earlier.fetch_all(&mut *transaction).await?;
        let given = (new.answer, new.seed.cast_signed(), new.correct);
        if (earlier.last()).is_some_and(|last| (&last.answer, last.seed, last.correct) == given) {
            return Ok(());
        }
        let made: Vec<_> = earlier.iter().map(|row| row.answered_at).collect();
        if Allowance::left(allowances, &made) == Some(0) {
            return Err(Error::NoAttemptsLeft);
        }
        sqlx::query!(
            "INSERT INTO quiz_answers (user_id, course, lesson, question, answer, seed, correct)
             VALUES ($1, $2, $3, $4, $5::text::json, $6, $7)",
            new.user.0,
            new.course,
            new.lesson,
            new.question,
            new.answer.to_string(),
            new.seed.cast_signed(),
            new.correct,
        )
        .execute(&mut *transaction)
        .await?;
        Ok(transaction.commit().await?)
    }
}

/// Before a guest's work moves to an account: what was tried while signed out was held to no
/// limit, so where the account has one it must not score. Submitted code is kept, as a run.
pub(crate) async fn set_aside_unlimited(
    connection: &mut PgConnection,
    guest: UserId,
    account: UserId,
) -> Result<()> {
    sqlx::query!(
        "WITH ruled AS (
             SELECT course, lesson, exercise_attempts, question_attempts, ended_at,
                    greatest(joined_at, assigned_at) AS since
             FROM members JOIN classes ON id = class_id JOIN assignments USING (class_id)
             WHERE user_id = $2 AND role = 'learner'
         ), answers AS (
             DELETE FROM quiz_answers AS it USING ruled
             WHERE user_id = $1 AND (it.course, it.lesson) = (ruled.course, ruled.lesson)
               AND question_attempts IS NOT NULL AND answered_at >= since
               AND in_term(answered_at, ended_at)
         ), demoted AS (
             UPDATE runs SET kind = 'run' FROM ruled
             WHERE user_id = $1 AND kind = 'submit' AND runs.course = ruled.course
               AND exercise_attempts IS NOT NULL AND created_at >= since
               AND in_term(created_at, ended_at)
             RETURNING runs.course, exercise, since
         )
         UPDATE standings AS it SET solved_at = NULL FROM demoted
         WHERE user_id = $1 AND (it.course, it.exercise) = (demoted.course, demoted.exercise)
           AND solved_at >= since",
        guest.0,
        account.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// The caller holds the learner's row until the submission is stored.
pub(crate) async fn allow_submission(
    connection: &mut PgConnection,
    user: UserId,
    key: &ExerciseKey,
    allowances: &[Allowance],
) -> Result<()> {
    match submissions_left(connection, user, key, allowances).await? {
        Some(0) => Err(Error::NoAttemptsLeft),
        _ => Ok(()),
    }
}

/// One that waits counts, until it ends with no verdict on the learner's code.
async fn submissions_left(
    executor: impl PgExecutor<'_>,
    user: UserId,
    key: &ExerciseKey,
    allowances: &[Allowance],
) -> Result<Option<u32>> {
    let Some(since) = allowances.iter().map(|it| it.since).min() else {
        return Ok(None);
    };
    let made = sqlx::query_scalar!(
        "SELECT created_at FROM runs
         WHERE user_id = $1 AND course = $2 AND exercise = $3 AND created_at >= $4
           AND kind = 'submit'
           AND (finished_at IS NULL OR status NOT IN ('platform-error', 'unsupported'))",
        user.0,
        key.course,
        key.exercise,
        since,
    );
    let made = made.fetch_all(executor).await?;
    Ok(Allowance::left(allowances, &made))
}
