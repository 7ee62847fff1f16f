//! Whether anyone may sign up, and one-time invitations to the site that carry a role.

use sqlx::PgConnection;
use time::OffsetDateTime;

use crate::secret::hash;
use crate::users::insert;
use crate::{
    Deed, Email, Error, InvitationId, NewAccount, Result, Role, Secret, Store, User, UserId,
};

pub const INVITATION_DAYS: i32 = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteInvitation {
    pub id: InvitationId,
    pub role: Role,
    /// The only address that may use it.
    pub email: Option<String>,
    pub expires_at: OffsetDateTime,
}

impl Store {
    pub async fn sign_up_open(&self) -> Result<bool> {
        let open = sqlx::query_scalar!("SELECT sign_up_open FROM installation");
        Ok(open.fetch_one(&self.pool).await?)
    }

    pub async fn set_sign_up_open(&self, actor: UserId, open: bool) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let changed = sqlx::query!(
            "UPDATE installation SET sign_up_open = $1 WHERE sign_up_open <> $1",
            open
        );
        if changed.execute(&mut *transaction).await?.rows_affected() > 0 {
            let action = match open {
                true => "sign-up-opened",
                false => "sign-up-closed",
            };
            Deed::new(actor, action).record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn invite_to_site(
        &self,
        actor: Option<UserId>,
        role: Role,
        email: Option<&Email>,
    ) -> Result<Secret> {
        let secret = Secret::generate("");
        let mut transaction = self.pool.begin().await?;
        let id = sqlx::query_scalar!(
            "WITH expired AS (DELETE FROM site_invitations WHERE expires_at < now())
             INSERT INTO site_invitations (hash, role, email, made_by, expires_at)
             VALUES ($1, $2, $3, $4, now() + make_interval(days => $5)) RETURNING id",
            secret.hash(),
            role as _,
            email.map(Email::as_str),
            actor.map(|actor| actor.0),
            INVITATION_DAYS,
        );
        let id = id.fetch_one(&mut *transaction).await?;
        let deed = Deed::new(actor, "site-invitation-made").with("number", id);
        let deed = deed.with("role", role.as_str());
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Those that still work, newest first. With `secret`, only that one.
    pub async fn site_invitations(&self, secret: Option<&str>) -> Result<Vec<SiteInvitation>> {
        let invitations = sqlx::query_as!(
            SiteInvitation,
            r#"SELECT id, role AS "role: _", email, expires_at FROM site_invitations
               WHERE expires_at > now() AND ($1::bytea IS NULL OR hash = $1) ORDER BY id DESC"#,
            secret.map(hash),
        );
        Ok(invitations.fetch_all(&self.pool).await?)
    }

    pub async fn withdraw_site_invitation(&self, actor: UserId, id: InvitationId) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let removed = sqlx::query!("DELETE FROM site_invitations WHERE id = $1", id.0);
        if removed.execute(&mut *transaction).await?.rows_affected() > 0 {
            let deed = Deed::new(actor, "site-invitation-withdrawn").with("number", id);
            deed.record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// If the account cannot be made, the invitation is not spent.
    pub async fn create_invited(&self, secret: &str, account: &NewAccount<'_>) -> Result<User> {
        let mut transaction = self.pool.begin().await?;
        let mut user = insert(&mut transaction, account, Role::Learner).await?;
        user.role = accept(&mut transaction, secret, &user).await?;
        transaction.commit().await?;
        Ok(user)
    }

    /// For someone who has an account already. It never lowers their role.
    pub async fn accept_site_invitation(&self, secret: &str, user: &User) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        accept(&mut transaction, secret, user).await?;
        Ok(transaction.commit().await?)
    }
}

async fn accept(connection: &mut PgConnection, secret: &str, user: &User) -> Result<Role> {
    let spent = sqlx::query!(
        r#"DELETE FROM site_invitations WHERE hash = $1 AND expires_at > now()
           RETURNING id, role AS "role: Role", email"#,
        hash(secret),
    );
    let spent = spent.fetch_optional(&mut *connection).await?;
    let spent = spent.ok_or(Error::LinkClosed)?;
    if spent.email.is_some() && spent.email != user.email {
        return Err(Error::InvitedElsewhere);
    }
    let role = sqlx::query_scalar!(
        r#"UPDATE users SET role = greatest(role, $2) WHERE id = $1
           RETURNING role AS "role: Role""#,
        user.id.0,
        spent.role as _,
    );
    let role = role.fetch_one(&mut *connection).await?;
    let deed = Deed::new(user.id, "site-invitation-used").about(user.id);
    let deed = deed.with("number", spent.id).with("role", role.as_str());
    deed.record(connection).await?;
    Ok(role)
}
