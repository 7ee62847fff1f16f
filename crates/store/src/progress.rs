//! What a learner has read, answered and solved.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use sqlx::PgExecutor;
use time::OffsetDateTime;

use crate::{Error, ExerciseKey, Result, Store, UserId};

/// Of the answers to one question, the latest ones are kept, and the first right one.
const KEPT_ANSWERS: i64 = 100;

/// One learner's progress in one course. It may name things that the current version lacks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// Lesson and step.
    pub steps: BTreeSet<(String, String)>,
    /// By lesson and question.
    pub answers: BTreeMap<(String, String), QuizAnswer>,
    pub exercises: BTreeMap<String, Standing>,
    pub place: Option<Place>,
}

/// Where "Continue" leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Place {
    Step { lesson: String, step: String },
    Quiz { lesson: String },
    Exercise { exercise: String },
}

/// The latest answer to a question.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct QuizAnswer {
    pub answer: Value,
    /// The seed of the numbers that the question showed.
    #[serde(deserialize_with = "unsigned")]
    pub seed: u64,
    pub correct: bool,
    pub ever_correct: bool,
    pub attempts: u32,
    /// When each was made.
    #[serde(deserialize_with = "instants")]
    pub times: Vec<OffsetDateTime>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Standing {
    pub hints_opened: u32,
    pub given_up: bool,
    pub solved: bool,
    pub drafted: bool,
}

impl Standing {
    pub fn may_see_solution(self) -> bool {
        self.solved || self.given_up
    }
}

impl Store {
    /// One statement, because every page of a course asks for it.
    pub async fn progress(&self, user: UserId, course: &str) -> Result<Progress> {
        let row = sqlx::query!(
            r#"SELECT
               (SELECT json_agg(ARRAY[lesson, step]) FROM steps_read
                WHERE user_id = $1 AND course = $2) AS steps,
               (SELECT json_agg(json_build_array(ARRAY[lesson, question], latest)) FROM (
                    SELECT DISTINCT ON (lesson, question) lesson, question, answer, seed, correct,
                           bool_or(correct) OVER tries AS ever_correct,
                           count(*) OVER tries AS attempts,
                           array_agg(answered_at) OVER tries AS times
                    FROM quiz_answers WHERE user_id = $1 AND course = $2
                    WINDOW tries AS (PARTITION BY lesson, question)
                    ORDER BY lesson, question, id DESC
                ) AS latest) AS answers,
               (SELECT json_object_agg(exercise, json_build_object(
                    'hints_opened', coalesce(hints_opened, 0), 'given_up', given_up_at IS NOT NULL,
                    'solved', solved_at IS NOT NULL, 'drafted', revision IS NOT NULL))
                FROM (SELECT * FROM standings WHERE user_id = $1 AND course = $2) AS standings
                FULL JOIN (SELECT * FROM drafts WHERE user_id = $1 AND course = $2) AS drafts
                USING (exercise)) AS exercises,
               (SELECT place FROM places WHERE user_id = $1 AND course = $2) AS place"#,
            user.0,
            course,
        )
        .fetch_one(&self.pool)
        .await?;
        Ok(Progress {
            steps: or_empty(row.steps)?,
            answers: or_empty::<Vec<_>>(row.answers)?.into_iter().collect(),
            exercises: or_empty(row.exercises)?,
            place: or_empty(row.place)?,
        })
    }

    /// The course that the learner was in last, and the place in it.
    pub async fn last_place(&self, user: UserId) -> Result<Option<(String, Place)>> {
        let row = sqlx::query!(
            "SELECT course, place FROM places WHERE user_id = $1 ORDER BY visited_at DESC LIMIT 1",
            user.0,
        );
        let row = row.fetch_optional(&self.pool).await?;
        row.map(|row| Ok((row.course, serde_json::from_value(row.place)?)))
            .transpose()
    }

    pub async fn set_place(&self, user: UserId, course: &str, place: &Place) -> Result<()> {
        set_place(&self.pool, user, course, place).await
    }

    /// Also makes the step the learner's place.
    pub async fn mark_step_read(
        &self,
        user: UserId,
        course: &str,
        lesson: &str,
        step: &str,
    ) -> Result<()> {
        sqlx::query!(
            "INSERT INTO steps_read VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            user.0,
            course,
            lesson,
            step,
        )
        .execute(&self.pool)
        .await?;
        let (lesson, step) = (lesson.to_owned(), step.to_owned());
        self.set_place(user, course, &Place::Step { lesson, step })
            .await
    }

    #[expect(clippy::too_many_arguments, reason = "one for each column")]
    pub async fn record_answer(
        &self,
        user: UserId,
        course: &str,
        lesson: &str,
        question: &str,
        answer: &Value,
        seed: u64,
        correct: bool,
    ) -> Result<()> {
        sqlx::query!(
            "WITH earlier AS (
                 SELECT id, correct FROM quiz_answers
                 WHERE user_id = $1 AND course = $2 AND lesson = $3 AND question = $4
             ), dropped AS (
                 DELETE FROM quiz_answers
                 WHERE id IN (SELECT id FROM earlier ORDER BY id DESC OFFSET $8)
                   AND id IS DISTINCT FROM (SELECT min(id) FROM earlier WHERE correct)
                   AND NOT EXISTS (SELECT FROM regraded WHERE answer_id = id AND passed)
             )
             INSERT INTO quiz_answers (user_id, course, lesson, question, answer, seed, correct)
             VALUES ($1, $2, $3, $4, $5::text::json, $6, $7)",
            user.0,
            course,
            lesson,
            question,
            answer.to_string(),
            seed.cast_signed(),
            correct,
            KEPT_ANSWERS - 1,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn standing(&self, user: UserId, key: &ExerciseKey) -> Result<Standing> {
        let mut all = self.progress(user, &key.course).await?.exercises;
        Ok(all.remove(&key.exercise).unwrap_or_default())
    }

    /// `number` counts from 1, and is the next hint or one that is open already.
    pub async fn open_hint(&self, user: UserId, key: &ExerciseKey, number: u32) -> Result<()> {
        // The count never falls, so this check cannot go stale.
        if number > self.standing(user, key).await?.hints_opened + 1 {
            return Err(Error::HintOrder);
        }
        sqlx::query!(
            "INSERT INTO standings AS old VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, course, exercise) DO UPDATE
             SET hints_opened = greatest(old.hints_opened, $4)",
            user.0,
            key.course,
            key.exercise,
            number.cast_signed(),
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Changes nothing once the exercise is solved.
    pub async fn give_up(&self, user: UserId, key: &ExerciseKey) -> Result<()> {
        sqlx::query!(
            "INSERT INTO standings AS old (user_id, course, exercise, given_up_at)
             VALUES ($1, $2, $3, now())
             ON CONFLICT (user_id, course, exercise) DO UPDATE SET given_up_at = now()
             WHERE old.given_up_at IS NULL AND old.solved_at IS NULL",
            user.0,
            key.course,
            key.exercise,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}

/// An aggregate of no rows is null.
fn or_empty<T: DeserializeOwned + Default>(json: Option<Value>) -> Result<T> {
    Ok(json
        .map(serde_json::from_value)
        .transpose()?
        .unwrap_or_default())
}

/// Postgres has no unsigned integers.
fn unsigned<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    i64::deserialize(deserializer).map(i64::cast_unsigned)
}

fn instants<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<OffsetDateTime>, D::Error> {
    #[derive(Deserialize)]
    struct Instant(#[serde(with = "time::serde::rfc3339")] OffsetDateTime);
    let all = Vec::<Instant>::deserialize(deserializer)?;
    Ok(all.into_iter().map(|instant| instant.0).collect())
}

async fn set_place(
    executor: impl PgExecutor<'_>,
    user: UserId,
    course: &str,
    place: &Place,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO places VALUES ($1, $2, $3)
         ON CONFLICT (user_id, course) DO UPDATE SET place = $3, visited_at = now()",
        user.0,
        course,
        serde_json::to_value(place)?,
    )
    .execute(executor)
    .await?;
    Ok(())
}

pub(crate) async fn visit_exercise(
    executor: impl PgExecutor<'_>,
    user: UserId,
    key: &ExerciseKey,
) -> Result<()> {
    let exercise = key.exercise.clone();
    set_place(executor, user, &key.course, &Place::Exercise { exercise }).await
}
