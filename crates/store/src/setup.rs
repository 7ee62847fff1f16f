//! The one-time link that creates the first administrator.

use crate::secret::hash;
use crate::users::{adopt_guest, insert};
use crate::{Deed, Error, NewAccount, Result, Role, Secret, Store, User};

impl Store {
    /// The secret of a link that creates the first administrator, unless one can sign in.
    pub async fn create_setup_link(&self) -> Result<Option<Secret>> {
        let secret = Secret::generate("");
        let created = sqlx::query!(
            "INSERT INTO setup_links SELECT $1, now() + interval '7 days'
             WHERE NOT EXISTS (
                 SELECT FROM users
                 WHERE role = 'admin' AND password_hash IS NOT NULL AND disabled_at IS NULL
             )",
            secret.hash(),
        )
        .execute(&self.pool)
        .await?;
        Ok((created.rows_affected() == 1).then_some(secret))
    }

    pub async fn setup_link_is_open(&self, secret: &str) -> Result<bool> {
        let open = sqlx::query_scalar!(
            r#"SELECT EXISTS (
                   SELECT FROM setup_links WHERE hash = $1 AND expires_at > now()
               ) AND NOT EXISTS (
                   SELECT FROM users
                   WHERE role = 'admin' AND password_hash IS NOT NULL AND disabled_at IS NULL
               ) AS "open!""#,
            hash(secret),
        );
        Ok(open.fetch_one(&self.pool).await?)
    }

    /// Spends every set-up link. Whoever holds one runs the server, so an account that already
    /// has the address becomes the administrator, with the new password.
    pub async fn create_first_admin(&self, secret: &str, account: &NewAccount<'_>) -> Result<User> {
        if !self.setup_link_is_open(secret).await? {
            return Err(Error::SetupClosed);
        }
        let mut transaction = self.pool.begin().await?;
        // Of two uses at once, the second waits here and then finds nothing.
        let spent = sqlx::query_scalar!("DELETE FROM setup_links RETURNING hash")
            .fetch_all(&mut *transaction)
            .await?;
        if !spent.contains(&hash(secret)) {
            return Err(Error::SetupClosed);
        }
        // Anyone could have signed up under the address, so their ways in are closed. An account
        // with no password came from the operator's command line, and keeps its tokens.
        let existing = sqlx::query_as!(
            User,
            r#"WITH stranger AS (SELECT id FROM users WHERE email = $1 AND password_hash IS NOT NULL),
               ended AS (DELETE FROM sessions WHERE user_id IN (SELECT id FROM stranger)),
               revoked AS (DELETE FROM api_tokens WHERE user_id IN (SELECT id FROM stranger))
               UPDATE users SET name = $2, password_hash = $3, role = 'admin', disabled_at = NULL
               WHERE email = $1
               RETURNING id, email, name, role AS "role: _", seed"#,
            account.email.as_str(),
            account.name,
            account.password_hash,
        )
        .fetch_optional(&mut *transaction)
        .await?;
        let user = match existing {
            Some(user) => adopt_guest(&mut transaction, account, user).await?,
            None => insert(&mut transaction, account, Role::Admin).await?,
        };
        let deed = Deed::new(user.id, "site-set-up").about(user.id);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(user)
    }
}
