//! One-time links with which someone chooses a new password.

use crate::secret::hash;
use crate::users::replace_password;
use crate::{Deed, Error, Person, Result, Secret, Store, UserId};

pub const RESET_HOURS: i32 = 48;

impl Store {
    /// Replaces the account's earlier link. The password works until the link is used.
    pub async fn create_reset_link(&self, actor: Option<UserId>, user: UserId) -> Result<Secret> {
        let secret = Secret::generate("");
        let mut transaction = self.pool.begin().await?;
        let created = sqlx::query!(
            "INSERT INTO reset_links
             SELECT id, $2, $3, now() + make_interval(hours => $4) FROM users
             WHERE id = $1 AND email IS NOT NULL AND disabled_at IS NULL
             ON CONFLICT (user_id) DO UPDATE
             SET hash = $2, made_by = $3, expires_at = excluded.expires_at",
            user.0,
            secret.hash(),
            actor.map(|actor| actor.0),
            RESET_HOURS,
        );
        if created.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Error::AccountDisabled);
        }
        let deed = Deed::new(actor, "reset-link-made").about(user);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Whose link it is, while it works. Looking does not spend it, as a mail program may.
    pub async fn reset_link_owner(&self, secret: &str) -> Result<Option<Person>> {
        let user = sqlx::query_scalar!(
            "SELECT user_id FROM reset_links WHERE hash = $1 AND expires_at > now()",
            hash(secret),
        );
        match user.fetch_optional(&self.pool).await? {
            Some(user) => self.person(user.into()).await,
            None => Ok(None),
        }
    }

    /// Spends the link, and ends the account's sessions.
    pub async fn use_reset_link(&self, secret: &str, password_hash: &str) -> Result<UserId> {
        let mut transaction = self.pool.begin().await?;
        let user = sqlx::query_scalar!(
            "DELETE FROM reset_links WHERE hash = $1 AND expires_at > now() RETURNING user_id",
            hash(secret),
        );
        let user = user.fetch_optional(&mut *transaction).await?;
        let user = UserId(user.ok_or(Error::LinkClosed)?);
        replace_password(&mut transaction, user, password_hash).await?;
        let deed = Deed::new(user, "reset-link-used").about(user);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(user)
    }

    /// For the operator, who chooses it in the owner's place.
    pub async fn impose_password(&self, user: UserId, password_hash: &str) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        replace_password(&mut transaction, user, password_hash).await?;
        let deed = Deed::new(None, "password-set").about(user);
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}
