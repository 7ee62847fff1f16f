//! API tokens.

use time::OffsetDateTime;

use crate::secret::hash;
use crate::{Deed, Error, Result, Role, Secret, Store, TokenId, User, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ApiToken {
    pub id: TokenId,
    pub name: String,
    pub created_at: OffsetDateTime,
    /// To the hour.
    pub last_used_at: Option<OffsetDateTime>,
}

impl Store {
    pub async fn create_api_token(&self, user: UserId, name: &str) -> Result<Secret> {
        let secret = Secret::generate("aca_");
        sqlx::query!(
            "INSERT INTO api_tokens (hash, user_id, name) VALUES ($1, $2, $3)",
            secret.hash(),
            user.0,
            name,
        )
        .execute(&self.pool)
        .await?;
        Ok(secret)
    }

    /// A way into someone's account that they did not make, so it is logged, as is the role.
    pub async fn create_operators_token(&self, user: UserId, role: Option<Role>) -> Result<Secret> {
        if self.person(user).await?.is_none_or(|it| it.disabled) {
            return Err(Error::AccountDisabled);
        }
        if let Some(role) = role {
            self.set_role(None, user, role).await?;
        }
        let deed = Deed::new(None, "token-made").about(user);
        deed.record(&mut *self.pool.acquire().await?).await?;
        self.create_api_token(user, "academy admin").await
    }

    pub async fn api_token_user(&self, secret: &str) -> Result<Option<User>> {
        let user = sqlx::query_as!(
            User,
            r#"WITH used AS (
                   UPDATE api_tokens SET last_used_at = now()
                   WHERE hash = $1 AND coalesce(last_used_at < now() - interval '1 hour', true)
               )
               SELECT users.id, email, users.name, role AS "role: _", seed
               FROM api_tokens JOIN users ON users.id = user_id
               WHERE hash = $1 AND disabled_at IS NULL"#,
            hash(secret),
        );
        Ok(user.fetch_optional(&self.pool).await?)
    }

    /// Newest first.
    pub async fn api_tokens(&self, user: UserId) -> Result<Vec<ApiToken>> {
        let tokens = sqlx::query_as!(
            ApiToken,
            "SELECT id, name, created_at, last_used_at FROM api_tokens
             WHERE user_id = $1 ORDER BY id DESC",
            user.0,
        );
        Ok(tokens.fetch_all(&self.pool).await?)
    }

    /// Revokes a token at the request of whoever holds it.
    pub async fn surrender_api_token(&self, secret: &str) -> Result<()> {
        sqlx::query!("DELETE FROM api_tokens WHERE hash = $1", hash(secret))
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// False if the user has no such token.
    pub async fn revoke_api_token(&self, user: UserId, token: TokenId) -> Result<bool> {
        let revoked = sqlx::query!(
            "DELETE FROM api_tokens WHERE user_id = $1 AND id = $2",
            user.0,
            token.0,
        );
        Ok(revoked.execute(&self.pool).await?.rows_affected() == 1)
    }
}
