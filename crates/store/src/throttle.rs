//! Counting attempts in fixed windows.

use std::time::Duration;

use crate::{Result, Store};

impl Store {
    pub async fn forget_attempts(&self, keys: &[String]) -> Result<()> {
        sqlx::query!("DELETE FROM throttles WHERE key = ANY ($1)", keys)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Counts an attempt. If it is past `limit`, gives the time until the window ends.
    pub async fn count_attempt(
        &self,
        key: &str,
        limit: u32,
        window: Duration,
    ) -> Result<Option<Duration>> {
        let row = sqlx::query!(
            r#"INSERT INTO throttles AS old VALUES ($1, 1, now() + make_interval(secs => $2))
               ON CONFLICT (key) DO UPDATE
               SET count = CASE WHEN old.resets_at > now() THEN old.count + 1 ELSE 1 END,
                   resets_at = CASE WHEN old.resets_at > now()
                                    THEN old.resets_at ELSE excluded.resets_at END
               RETURNING count, ceil(extract(epoch FROM resets_at - now()))::bigint AS "wait!""#,
            key,
            window.as_secs_f64(),
        )
        .fetch_one(&self.pool)
        .await?;
        let wait = Duration::from_secs(row.wait.unsigned_abs());
        Ok((row.count.unsigned_abs() > limit).then_some(wait))
    }

    /// Takes back an attempt that turned out to be honest.
    pub async fn forgive_attempt(&self, key: &str) -> Result<()> {
        sqlx::query!(
            "UPDATE throttles SET count = count - 1 WHERE key = $1 AND count > 0",
            key
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}
