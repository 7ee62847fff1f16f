//! Accounts and their roles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result, Store, UserId};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type,
)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "user_role", rename_all = "lowercase")]
pub enum Role {
    Learner,
    Instructor,
    Admin,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Learner, Self::Instructor, Self::Admin];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Learner => "learner",
            Self::Instructor => "instructor",
            Self::Admin => "admin",
        }
    }
}

impl FromStr for Role {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|role| role.as_str().eq_ignore_ascii_case(text))
            .ok_or("a role is learner, instructor or admin")
    }
}

/// An address in the one form under which it is stored: trimmed, in lower case, and with the
/// full-width letters of a Japanese keyboard made plain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Email(String);

impl Email {
    pub const MAX_BYTES: usize = 254;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Email {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().nfkc().collect::<String>().to_lowercase();
        let odd = |c: char| c.is_whitespace() || c.is_control() || "<>\",;".contains(c);
        let parts: Vec<_> = text.split('@').collect();
        let valid = matches!(parts[..], [user, host] if !user.is_empty() && !host.is_empty());
        (valid && text.len() <= Self::MAX_BYTES && !text.contains(odd))
            .then_some(Self(text))
            .ok_or("an email address looks like name@example.org")
    }
}

impl fmt::Display for Email {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct User {
    pub id: UserId,
    /// `None` for a guest.
    pub email: Option<String>,
    pub name: String,
    pub role: Role,
    /// Chooses this learner's numbers in quizzes.
    pub seed: i64,
}

impl User {
    pub fn is_guest(&self) -> bool {
        self.email.is_none()
    }
}

pub struct NewAccount<'a> {
    pub email: &'a Email,
    pub name: &'a str,
    pub password_hash: &'a str,
    pub seed: u64,
    /// The guest whose work becomes the account's.
    pub guest: Option<UserId>,
}

impl Store {
    pub async fn create_account(&self, account: &NewAccount<'_>) -> Result<User> {
        let mut transaction = self.pool.begin().await?;
        let user = insert(&mut transaction, account, Role::Learner).await?;
        transaction.commit().await?;
        Ok(user)
    }

    /// Finds the account or makes one with no password, and gives it `role` if there is one.
    /// Unlike [`Self::set_role`], it logs nothing.
    pub async fn ensure_account(&self, email: &Email, role: Option<Role>) -> Result<User> {
        let user = sqlx::query_as!(
            User,
            r#"INSERT INTO users (email, name, role, seed)
               VALUES ($1, split_part($1, '@', 1), coalesce($2::user_role, 'learner'),
                       (random() * 1e15)::bigint)
               ON CONFLICT (email) DO UPDATE SET role = coalesce($2, users.role)
               RETURNING id, email, name, role AS "role: _", seed"#,
            email.as_str(),
            role as _,
        );
        Ok(user.fetch_one(&self.pool).await?)
    }

    /// `None` if there is no such account, or it has no password.
    pub async fn password_hash(&self, email: &Email) -> Result<Option<(UserId, String)>> {
        let row = sqlx::query!(
            "SELECT id, password_hash FROM users WHERE email = $1",
            email.as_str()
        );
        let row = row.fetch_optional(&self.pool).await?;
        Ok(row.and_then(|row| Some((UserId(row.id), row.password_hash?))))
    }

    pub async fn set_name(&self, user: UserId, name: &str) -> Result<()> {
        sqlx::query!("UPDATE users SET name = $2 WHERE id = $1", user.0, name)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Also ends every session of the user, and any link that would reset it.
    pub async fn set_password_hash(&self, user: UserId, password_hash: &str) -> Result<()> {
        replace_password(&mut *self.pool.acquire().await?, user, password_hash).await
    }
}

pub(crate) async fn replace_password(
    connection: &mut PgConnection,
    user: UserId,
    password_hash: &str,
) -> Result<()> {
    sqlx::query!(
        "WITH ended AS (DELETE FROM sessions WHERE user_id = $1),
              spent AS (DELETE FROM reset_links WHERE user_id = $1)
         UPDATE users SET password_hash = $2 WHERE id = $1",
        user.0,
        password_hash,
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub(crate) async fn insert(
    connection: &mut PgConnection,
    account: &NewAccount<'_>,
    role: Role,
) -> Result<User> {
    let user = sqlx::query_as!(
        User,
        r#"INSERT INTO users (email, name, password_hash, role, seed) VALUES ($1, $2, $3, $4, $5)
           RETURNING id, email, name, role AS "role: _", seed"#,
        account.email.as_str(),
        account.name,
        account.password_hash,
        role as _,
        account.seed.cast_signed(),
    )
    .fetch_one(&mut *connection)
    .await
    .map_err(Error::if_duplicate(Error::EmailTaken))?;
    adopt_guest(connection, account, user).await
}

pub(crate) async fn adopt_guest(
    connection: &mut PgConnection,
    account: &NewAccount<'_>,
    user: User,
) -> Result<User> {
    if let Some(guest) = account.guest {
        crate::guests::merge(connection, guest, user.id).await?;
    }
    Ok(user)
}
