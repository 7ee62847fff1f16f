//! Classes: their rules, members, invitations and assignments.

mod assignments;
mod entitlements;
mod members;

use serde::{Deserialize, Serialize};

use crate::{ClassId, Deed, Result, Store, UserId};
pub use assignments::{Assignment, Extension};
pub use entitlements::{CourseAccess, Enrolment, Entitlement};
pub use members::{ClassMember, ClassRole};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    pub course: String,
    pub time_zone: String,
    #[serde(flatten)]
    pub policy: Policy,
    /// Its learners are made up.
    pub synthetic: bool,
}

/// The rules for a class's learners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Policy {
    /// For each exercise. `None` is no limit.
    pub exercise_attempts: Option<u32>,
    pub question_attempts: Option<u32>,
    /// Until the learner's own due date.
    pub hide_solutions: bool,
    /// Per cent of an attempt's points, for each day or part of one after the due date.
    pub late_penalty: u32,
    pub tutor: bool,
    pub needs_gpu: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            exercise_attempts: None,
            question_attempts: None,
            hide_solutions: false,
            late_penalty: 0,
            tutor: true,
            needs_gpu: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct NewClass<'a> {
    pub name: &'a str,
    pub course: &'a str,
    pub time_zone: &'a str,
    pub policy: Policy,
    pub synthetic: bool,
    /// Its first instructor. `None` for an operator's command.
    pub instructor: Option<UserId>,
}

impl Store {
    pub async fn create_class(&self, class: &NewClass<'_>) -> Result<Class> {
        let mut transaction = self.pool.begin().await?;
        let policy = class.policy;
        let row = sqlx::query_scalar!(
            r#"WITH class AS (
                   INSERT INTO classes (name, course, time_zone, exercise_attempts,
                       question_attempts, hide_solutions, late_penalty, tutor, needs_gpu, synthetic)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING *
               ), first AS (
                   INSERT INTO members (class_id, user_id, role)
                   SELECT id, $11, 'instructor' FROM class WHERE $11::bigint IS NOT NULL
               )
               SELECT to_json(class) AS "class!" FROM class"#,
            class.name,
            class.course,
            class.time_zone,
            policy.exercise_attempts.map(u32::cast_signed),
            policy.question_attempts.map(u32::cast_signed),
            policy.hide_solutions,
            policy.late_penalty.cast_signed(),
            policy.tutor,
            policy.needs_gpu,
            class.synthetic,
            class.instructor.map(|id| id.0),
        );
        let created: Class = serde_json::from_value(row.fetch_one(&mut *transaction).await?)?;
        let deed = created.deed(class.instructor, "class-created");
        let deed = deed.with("name", &created.name);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(created)
    }

    pub async fn class(&self, id: ClassId) -> Result<Option<Class>> {
        Ok(self.class_for(id, None).await?.map(|(class, _)| class))
    }

    /// With the user's role, if they are a member.
    pub async fn class_for(
        &self,
        id: ClassId,
        user: Option<UserId>,
    ) -> Result<Option<(Class, Option<ClassRole>)>> {
        let row = sqlx::query!(
            r#"SELECT to_json(classes) AS "class!", role AS "role?: ClassRole" FROM classes
               LEFT JOIN members ON class_id = id AND user_id = $2 WHERE id = $1"#,
            id.0,
            user.map(|id| id.0),
        );
        let row = row.fetch_optional(&self.pool).await?;
        row.map(|row| Ok((serde_json::from_value(row.class)?, row.role)))
            .transpose()
    }
}

impl Class {
    fn deed(&self, actor: impl Into<Option<UserId>>, action: &str) -> Deed {
        let deed = Deed::new(actor, action);
        deed.in_class(self.id).in_course(&self.course)
    }
}
