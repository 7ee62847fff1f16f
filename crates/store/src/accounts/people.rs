//! The list of accounts, their roles, and disabling them.

use sqlx::PgConnection;
use time::OffsetDateTime;
use unicode_normalization::UnicodeNormalization;

use crate::queue::cancel_jobs;
use crate::{Deed, Email, Error, Result, Role, Store, UserId};

/// An account as an administrator sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: UserId,
    pub email: String,
    pub name: String,
    pub role: Role,
    pub created_at: OffsetDateTime,
    pub disabled: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PeopleFilter<'a> {
    /// Part of an address or a name.
    pub search: &'a str,
    pub role: Option<Role>,
    pub only_disabled: bool,
}

/// Text as a query compares it: `lower(normalize(…, NFKC))`.
pub(crate) fn search_term(text: &str) -> String {
    text.trim().nfkc().filter(|c| *c != '\0').collect()
}

impl Store {
    /// One page, by address, and how many match in all.
    pub async fn people(
        &self,
        filter: PeopleFilter<'_>,
        offset: u32,
        limit: u32,
    ) -> Result<(Vec<Person>, u32)> {
        let rows = sqlx::query!(
            r#"SELECT id, email AS "email!", name, role AS "role: Role", created_at,
                      disabled_at IS NOT NULL AS "disabled!", count(*) OVER () AS "total!"
               FROM users
               WHERE email IS NOT NULL AND ($2::user_role IS NULL OR role = $2)
                 AND (NOT $3 OR disabled_at IS NOT NULL)
                 AND ($1 = '' OR strpos(lower(email || ' ' || normalize(name, NFKC)), lower($1)) > 0)
               ORDER BY email OFFSET $4 LIMIT $5"#,
            search_term(filter.search),
            filter.role as _,
            filter.only_disabled,
            i64::from(offset),
            i64::from(limit),
        );
        let rows = rows.fetch_all(&self.pool).await?;
        let total = rows.first().map_or(0, |row| row.total as u32);
        let people = rows.into_iter().map(|row| Person {
            id: row.id.into(),
            email: row.email,
            name: row.name,
            role: row.role,
            created_at: row.created_at,
            disabled: row.disabled,
        });
        Ok((people.collect(), total))
    }

    /// `None` for a guest too.
    pub async fn person(&self, user: UserId) -> Result<Option<Person>> {
        let person = sqlx::query_as!(
            Person,
            r#"SELECT id, email AS "email!", name, role AS "role: _", created_at,
                      disabled_at IS NOT NULL AS "disabled!"
               FROM users WHERE id = $1 AND email IS NOT NULL"#,
            user.0,
        );
        Ok(person.fetch_optional(&self.pool).await?)
    }

    pub async fn person_at(&self, email: &Email) -> Result<Option<Person>> {
        let id = sqlx::query_scalar!("SELECT id FROM users WHERE email = $1", email.as_str());
        match id.fetch_optional(&self.pool).await? {
            Some(id) => self.person(id.into()).await,
            None => Ok(None),
        }
    }

    /// False if there is no such account.
    pub async fn set_role(&self, actor: Option<UserId>, user: UserId, role: Role) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        if role != Role::Admin {
            step_down(&mut transaction, user).await?;
        }
        let before = sqlx::query_scalar!(
            r#"SELECT role AS "role: Role" FROM users
               WHERE id = $1 AND email IS NOT NULL FOR NO KEY UPDATE"#,
            user.0,
        );
        let before = before.fetch_optional(&mut *transaction).await?;
        if let Some(before) = before.filter(|before| *before != role) {
            sqlx::query!(
                "UPDATE users SET role = $2 WHERE id = $1",
                user.0,
                role as _
            )
            .execute(&mut *transaction)
            .await?;
            let deed = Deed::new(actor, "account-role").about(user);
            let deed = deed.with("from", before.as_str()).with("to", role.as_str());
            deed.record(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(before.is_some())
    }

    /// Disabling closes every way in for good, and cancels the account's jobs. Its work stays,
    /// and its password works again once it is enabled.
    pub async fn set_disabled(
        &self,
        actor: Option<UserId>,
        user: UserId,
        disabled: bool,
    ) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        if disabled {
            step_down(&mut transaction, user).await?;
        }
        let changed = sqlx::query!(
            "UPDATE users SET disabled_at = CASE WHEN $2 THEN now() END
             WHERE id = $1 AND email IS NOT NULL AND (disabled_at IS NULL) = $2",
            user.0,
            disabled,
        );
        if changed.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(());
        }
        // On enabling too: a request that was under way may have added one since.
        sqlx::query!(
            "WITH ended AS (DELETE FROM sessions WHERE user_id = $1),
                  revoked AS (DELETE FROM api_tokens WHERE user_id = $1),
                  unshared AS (DELETE FROM shares WHERE user_id = $1)
             DELETE FROM reset_links WHERE user_id = $1",
            user.0,
        )
        .execute(&mut *transaction)
        .await?;
        cancel_jobs(&mut transaction, user, None).await?;
        let action = match disabled {
            true => "account-disabled",
            false => "account-enabled",
        };
        let deed = Deed::new(actor, action).about(user);
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Before a change that leaves the user without an administrator's powers. The links that they
/// made would be a way back to those.
pub(super) async fn step_down(connection: &mut PgConnection, user: UserId) -> Result<()> {
    // Locked, so that two administrators cannot remove each other at once.
    let admins = sqlx::query_scalar!(
        "SELECT id FROM users WHERE role = 'admin' AND disabled_at IS NULL
         ORDER BY id FOR NO KEY UPDATE"
    );
    if admins.fetch_all(&mut *connection).await? == [user.0] {
        return Err(Error::LastAdmin);
    }
    sqlx::query!(
        "WITH withdrawn AS (DELETE FROM site_invitations WHERE made_by = $1)
         DELETE FROM reset_links WHERE made_by = $1",
        user.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}
