//! What only the synthetic class needs: people who never sign in, and work dated in the past.

use serde_json::Value;
use time::OffsetDateTime;

use crate::{ClassId, ExerciseKey, Result, RunId, Store, UserId};

/// Reserved for examples, so it is nobody's address.
const DOMAIN: &str = "synthetic.example";

impl Store {
    /// With no password. The address holds the class's id, so no earlier account has it.
    pub async fn add_synthetic_user(
        &self,
        class: ClassId,
        name: &str,
        seed: u64,
    ) -> Result<UserId> {
        let email = format!("{}.{class}@{DOMAIN}", name.to_lowercase().replace(' ', "-"));
        let user = sqlx::query_scalar!(
            "INSERT INTO users (email, name, seed) VALUES ($1, $2, $3) RETURNING id",
            email,
            name,
            seed.cast_signed(),
        );
        Ok(user.fetch_one(&self.pool).await?.into())
    }

    /// With its people and their work. A real person who had joined only loses the class.
    /// False if there was nothing to remove.
    pub async fn remove_synthetic_class(&self) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        // Those with no password are what is left of a class that was deleted on the site.
        let users = sqlx::query_scalar!(
            "SELECT id FROM users
             WHERE email LIKE 'synthetic-%@' || $1 AND (password_hash IS NULL OR EXISTS (
                 SELECT FROM members JOIN classes ON classes.id = class_id
                 WHERE user_id = users.id AND synthetic
             ))",
            DOMAIN,
        );
        let users = users.fetch_all(&mut *transaction).await?;
        sqlx::query!("DELETE FROM queue WHERE user_id = ANY ($1)", &users)
            .execute(&mut *transaction)
            .await?;
        // Made-up deeds have no place in the log once nothing labels them as such.
        let classes = sqlx::query!(
            "WITH entries AS (
                 DELETE FROM audit WHERE class_id IN (SELECT id FROM classes WHERE synthetic)
             )
             DELETE FROM classes WHERE synthetic"
        );
        let classes = classes.execute(&mut *transaction).await?.rows_affected();
        sqlx::query!("DELETE FROM users WHERE id = ANY ($1)", &users)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(classes > 0 || !users.is_empty())
    }

    /// Its members joined, and its lessons were assigned, at that time.
    pub async fn backdate_class(&self, class: ClassId, at: OffsetDateTime) -> Result<()> {
        sqlx::query!(
            "WITH joined AS (UPDATE members SET joined_at = $2 WHERE class_id = $1)
             UPDATE assignments SET assigned_at = $2 WHERE class_id = $1",
            class.0,
            at,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn backdate_run(&self, run: RunId, at: OffsetDateTime) -> Result<()> {
        sqlx::query!("UPDATE runs SET created_at = $2 WHERE id = $1", run.0, at)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    pub async fn add_past_answer(
        &self,
        user: UserId,
        (course, lesson, question): (&str, &str, &str),
        (answer, correct): (&Value, bool),
        at: OffsetDateTime,
    ) -> Result<()> {
        sqlx::query!(
            "INSERT INTO quiz_answers
                 (user_id, course, lesson, question, answer, seed, correct, answered_at)
             SELECT id, $2, $3, $4, $5::text::json, seed, $6, $7 FROM users WHERE id = $1",
            user.0,
            course,
            lesson,
            question,
            answer.to_string(),
            correct,
            at,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn add_past_give_up(
        &self,
        user: UserId,
        key: &ExerciseKey,
        at: OffsetDateTime,
    ) -> Result<()> {
        sqlx::query!(
            "INSERT INTO standings (user_id, course, exercise, given_up_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (user_id, course, exercise) DO UPDATE SET given_up_at = $4",
            user.0,
            key.course,
            key.exercise,
            at,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn add_past_extension(
        &self,
        class: ClassId,
        lesson: &str,
        user: UserId,
        due: OffsetDateTime,
    ) -> Result<()> {
        sqlx::query!(
            "INSERT INTO extensions (class_id, lesson, user_id, due_at) VALUES ($1, $2, $3, $4)",
            class.0,
            lesson,
            user.0,
            due,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Of these runs: how many are still in the queue, and how many met a fault of the platform.
    pub async fn unfinished_and_faulty(&self, runs: &[RunId]) -> Result<(u64, u64)> {
        let ids: Vec<_> = runs.iter().map(|run| run.0).collect();
        let row = sqlx::query!(
            r#"SELECT count(*) FILTER (WHERE finished_at IS NULL) AS "unfinished!",
                      count(*) FILTER (WHERE status = 'platform-error') AS "faulty!"
               FROM runs WHERE id = ANY ($1)"#,
            &ids,
        );
        let row = row.fetch_one(&self.pool).await?;
        Ok((row.unfinished as u64, row.faulty as u64))
    }
}
