//! Browser sessions.

use std::time::Duration;

use crate::secret::hash;
use crate::{Result, Secret, Store, User, UserId};

/// A session ends after this long without use.
pub const SESSION_LIFETIME: Duration = Duration::from_hours(60 * 24);

impl Store {
    pub async fn create_session(&self, user: UserId) -> Result<Secret> {
        let secret = Secret::generate("");
        sqlx::query!(
            "INSERT INTO sessions VALUES ($1, $2, now() + make_interval(secs => $3))",
            secret.hash(),
            user.0,
            SESSION_LIFETIME.as_secs_f64(),
        )
        .execute(&self.pool)
        .await?;
        Ok(secret)
    }

    /// Also extends the session, though at most once a day, so that reading a page writes nothing.
    pub async fn session_user(&self, secret: &str) -> Result<Option<User>> {
        let user = sqlx::query_as!(
            User,
            r#"WITH extended AS (
                   UPDATE sessions SET expires_at = now() + make_interval(secs => $2)
                   WHERE hash = $1 AND expires_at > now()
                     AND expires_at < now() + make_interval(secs => $2) - interval '1 day'
               )
               SELECT id, email, name, role AS "role: _", seed
               FROM sessions JOIN users ON id = user_id
               WHERE hash = $1 AND expires_at > now() AND disabled_at IS NULL"#,
            hash(secret),
            SESSION_LIFETIME.as_secs_f64(),
        );
        Ok(user.fetch_optional(&self.pool).await?)
    }

    pub async fn end_session(&self, secret: &str) -> Result<()> {
        sqlx::query!("DELETE FROM sessions WHERE hash = $1", hash(secret))
            .execute(&self.pool)
            .await?;
        Ok(())
    }
}
