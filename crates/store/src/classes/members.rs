//! Who is in a class, and as what.

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use time::OffsetDateTime;

use super::Class;
use super::clock::local;
use crate::{ClassId, Error, Result, Store, UserId};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, sqlx::Type,
)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "class_role", rename_all = "lowercase")]
pub enum ClassRole {
    Learner,
    /// Sees and grades, but changes no settings, members or roles.
    Assistant,
    Instructor,
}

impl ClassRole {
    pub const ALL: [Self; 3] = [Self::Learner, Self::Assistant, Self::Instructor];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Learner => "learner",
            Self::Assistant => "assistant",
            Self::Instructor => "instructor",
        }
    }

    pub fn is_staff(self) -> bool {
        self != Self::Learner
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassMember {
    pub user: UserId,
    /// The roster's, or else the account's.
    pub name: String,
    pub email: String,
    /// The address that was invited, if they came by a personal link.
    pub roster_email: Option<String>,
    pub role: ClassRole,
    pub student_id: String,
    /// At the offset of the class's zone.
    pub joined_at: OffsetDateTime,
}

impl Store {
    /// Instructors, assistants, then learners; each by student ID and name.
    pub async fn members(&self, class: ClassId) -> Result<Vec<ClassMember>> {
        self.members_from(class, ClassRole::Learner).await
    }

    /// Those with that role or a higher one.
    pub async fn members_from(&self, class: ClassId, least: ClassRole) -> Result<Vec<ClassMember>> {
        let rows = sqlx::query!(
            r#"SELECT user_id, coalesce(nullif(roster_name, ''), users.name) AS "name!", email,
                      members.role AS "role: ClassRole", student_id, joined_at, roster_email,
                      utc_offset(joined_at, time_zone) AS offset
               FROM members JOIN users ON users.id = user_id JOIN classes ON classes.id = class_id
               WHERE class_id = $1 AND members.role >= $2
               ORDER BY members.role DESC, student_id, 2, user_id"#,
            class.0,
            least as _,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let members = rows.map(|row| ClassMember {
            user: row.user_id.into(),
            name: row.name,
            email: row.email.unwrap_or_default(),
            roster_email: row.roster_email,
            role: row.role,
            student_id: row.student_id,
            joined_at: local(row.joined_at, row.offset),
        });
        Ok(members.collect())
    }

    /// With no invitation, and so for synthetic learners only: a person joins by their own act.
    pub async fn add_member(
        &self,
        class: ClassId,
        user: UserId,
        role: ClassRole,
        student_id: &str,
    ) -> Result<()> {
        sqlx::query!(
            "INSERT INTO members (class_id, user_id, role, student_id) VALUES ($1, $2, $3, $4)
             ON CONFLICT (class_id, user_id) DO UPDATE SET role = $3, student_id = $4",
            class.0,
            user.0,
            role as _,
            student_id,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// False if there is no such member. An empty `name` stands for the account's own.
    pub async fn change_member(
        &self,
        class: &Class,
        actor: UserId,
        user: UserId,
        role: ClassRole,
        name: &str,
        student_id: &str,
    ) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(before) = vacate(&mut transaction, class.id, user, Some(role)).await? else {
            return Ok(false);
        };
        sqlx::query!(
            "UPDATE members SET role = $3, student_id = $5,
                 roster_name = coalesce(nullif($4, (SELECT name FROM users WHERE id = $2)), '')
             WHERE class_id = $1 AND user_id = $2",
            class.id.0,
            user.0,
            role as _,
            name,
            student_id,
        )
        .execute(&mut *transaction)
        .await?;
        if role != before {
            let deed = class.deed(actor, "class-role").about(user);
            let deed = deed.with("from", before.as_str()).with("to", role.as_str());
            deed.record(&mut transaction).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    /// Also for leaving. Their work stays theirs. False if there is no such member.
    pub async fn remove_member(&self, class: &Class, actor: UserId, user: UserId) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let Some(role) = vacate(&mut transaction, class.id, user, None).await? else {
            return Ok(false);
        };
        sqlx::query!(
            "WITH gone AS (DELETE FROM members WHERE class_id = $1 AND user_id = $2 RETURNING *),
             uninvited AS (
                 DELETE FROM invitations
                 WHERE class_id = $1 AND email = (SELECT email FROM users WHERE id = $2)
             )
             INSERT INTO departures SELECT class_id, user_id, joined_at FROM gone
             ON CONFLICT DO NOTHING",
            class.id.0,
            user.0,
        )
        .execute(&mut *transaction)
        .await?;
        let action = if actor == user {
            "class-left"
        } else {
            "class-removed"
        };
        let deed = class.deed(actor, action).about(user);
        (deed.with("role", role.as_str()).record(&mut transaction)).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

/// Changes to a class's people take turns, so that two instructors cannot remove each other.
pub(super) async fn lock_class(connection: &mut PgConnection, class: ClassId) -> Result<()> {
    let lock = sqlx::query!(
        "SELECT id FROM classes WHERE id = $1 FOR NO KEY UPDATE",
        class.0
    );
    lock.fetch_optional(connection).await?;
    Ok(())
}

/// The member's present role, if the class would still have an instructor after the change.
async fn vacate(
    connection: &mut PgConnection,
    class: ClassId,
    user: UserId,
    next: Option<ClassRole>,
) -> Result<Option<ClassRole>> {
    lock_class(connection, class).await?;
    let row = sqlx::query!(
        r#"SELECT role AS "role: ClassRole", role = 'instructor' AND NOT EXISTS (
               SELECT FROM members WHERE class_id = $1 AND user_id <> $2 AND role = 'instructor'
           ) AS "is_last!"
           FROM members WHERE class_id = $1 AND user_id = $2"#,
        class.0,
        user.0,
    );
    let Some(row) = row.fetch_optional(&mut *connection).await? else {
        return Ok(None);
    };
    if row.role == ClassRole::Instructor && next != Some(row.role) {
        if row.is_last {
            return Err(Error::LastInstructor);
        }
        // They have seen these links, and any account can use one.
        sqlx::query!(
            "UPDATE invitations SET token = gen_random_uuid()
             WHERE class_id = $1 AND role <> 'learner'",
            class.0,
        )
        .execute(connection)
        .await?;
    }
    Ok(Some(row.role))
}
