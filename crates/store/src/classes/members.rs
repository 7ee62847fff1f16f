//! Who is in a class, and as what.

use serde::{Deserialize, Serialize};
use time::OffsetDateTime;

use super::assignments::local;
use crate::{ClassId, Result, Store, UserId};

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
    pub role: ClassRole,
    pub student_id: String,
    /// At the offset of the class's zone.
    pub joined_at: OffsetDateTime,
}

impl Store {
    /// Instructors, assistants, then learners; each by student ID and name.
    pub async fn members(&self, class: ClassId) -> Result<Vec<ClassMember>> {
        let rows = sqlx::query!(
            r#"SELECT user_id, coalesce(nullif(roster_name, ''), users.name) AS "name!", email,
                      members.role AS "role: ClassRole", student_id, joined_at,
                      utc_offset(joined_at, time_zone) AS offset
               FROM members JOIN users ON users.id = user_id JOIN classes ON classes.id = class_id
               WHERE class_id = $1 ORDER BY members.role DESC, student_id, 2, user_id"#,
            class.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let members = rows.map(|row| ClassMember {
            user: row.user_id.into(),
            name: row.name,
            email: row.email.unwrap_or_default(),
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
}
