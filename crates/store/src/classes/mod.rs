//! Classes: their rules, members, invitations and assignments.

mod assignments;
mod attempts;
pub(crate) mod clock;
mod entitlements;
mod invitations;
mod members;

use serde::{Deserialize, Serialize};
use sqlx::PgConnection;

use crate::{ClassId, CourseVersion, Deed, Notice, Result, Store, UserId};
pub use assignments::{Assignment, Extension, Reassignment};
pub use attempts::{Allowance, NewAnswer};
pub(crate) use attempts::{allow_submission, set_aside_unlimited};
pub use entitlements::{CourseAccess, Enrolment, Entitlement};
pub use invitations::{Entrance, Invitation, Invitee};
pub use members::{ClassMember, ClassRole};

/// A class's members and invitations together.
pub const MAX_PEOPLE: u32 = 5000;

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
    /// Its grades are those of that moment and that version, and its rules bind nobody any more.
    #[serde(with = "time::serde::rfc3339::option")]
    pub ended_at: Option<time::OffsetDateTime>,
    pub ended_version: Option<CourseVersion>,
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

/// A class in someone's list.
#[derive(Clone, Debug)]
pub struct ListedClass {
    pub class: Class,
    pub role: Option<ClassRole>,
    pub learners: u32,
}

impl Store {
    pub async fn create_class(&self, class: &NewClass<'_>) -> Result<Class> {
        let mut transaction = self.pool.begin().await?;
        let id = sqlx::query_scalar!(
            r#"WITH class AS (
                   INSERT INTO classes (name, course, time_zone, synthetic)
                   VALUES ($1, $2, $3, $4) RETURNING id
               ), first AS (
                   INSERT INTO members (class_id, user_id, role)
                   SELECT id, $5, 'instructor' FROM class WHERE $5::bigint IS NOT NULL
               )
               SELECT id AS "id!" FROM class"#,
            class.name,
            class.course,
            class.time_zone,
            class.synthetic,
            class.instructor.map(|id| id.0),
        );
        let created = Class {
            id: id.fetch_one(&mut *transaction).await?.into(),
            name: class.name.to_owned(),
            course: class.course.to_owned(),
            time_zone: class.time_zone.to_owned(),
            policy: class.policy,
            synthetic: class.synthetic,
            ended_at: None,
            ended_version: None,
        };
        created.store_settings(&mut transaction).await?;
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

    /// The user's classes, or with `all` everyone's; their own first, then the newest.
    pub async fn classes_of(&self, user: UserId, all: bool) -> Result<Vec<ListedClass>> {
        let rows = sqlx::query!(
            r#"SELECT to_json(classes) AS "class!", role AS "role?: ClassRole",
                      (SELECT count(*) FROM members WHERE class_id = id AND role = 'learner')
                          AS "learners!"
               FROM (SELECT class_id AS id FROM members WHERE user_id = $1
                     UNION SELECT id FROM classes WHERE $2) AS listed
               JOIN classes USING (id) LEFT JOIN members ON class_id = id AND user_id = $1
               ORDER BY role IS NULL, id DESC"#,
            user.0,
            all,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            Ok(ListedClass {
                class: serde_json::from_value(row.class)?,
                role: row.role,
                learners: row.learners as u32,
            })
        })
        .collect()
    }

    /// Stores its name, zone and policy. Dates stay the instants that they were.
    pub async fn update_class(&self, class: &Class, actor: UserId) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let policy = class.policy;
        class.store_settings(&mut transaction).await?;
        if !policy.needs_gpu {
            class.release_jobs(&mut transaction).await?;
        }
        let limit = |limit: Option<u32>| limit.map_or("∞".to_owned(), |it| it.to_string());
        let deed = (class.deed(actor, "class-settings"))
            .with("exercises", limit(policy.exercise_attempts))
            .with("questions", limit(policy.question_attempts))
            .with("penalty", policy.late_penalty)
            .with("hidden", policy.hide_solutions);
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Or opens it again. Ending also revokes its link.
    pub async fn end_class(&self, class: &Class, actor: UserId, ended: bool) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let change = sqlx::query!(
            "UPDATE classes SET link = NULL, ended_at = CASE WHEN $2 THEN now() END,
                 ended_version = (SELECT version FROM courses WHERE id = course AND $2)
             WHERE id = $1 AND (ended_at IS NULL) = $2",
            class.id.0,
            ended,
        );
        if change.execute(&mut *transaction).await?.rows_affected() > 0 {
            let action = if ended {
                "class-ended"
            } else {
                "class-reopened"
            };
            class.deed(actor, action).record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// With its members, dates and grades. Each learner keeps their own work.
    pub async fn delete_class(&self, class: &Class, actor: UserId) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query!("DELETE FROM classes WHERE id = $1", class.id.0)
            .execute(&mut *transaction)
            .await?;
        let deed = class.deed(actor, "class-deleted");
        (deed.with("name", &class.name).record(&mut transaction)).await?;
        Ok(transaction.commit().await?)
    }
}

impl Class {
    async fn store_settings(&self, connection: &mut PgConnection) -> Result<()> {
        let policy = self.policy;
        sqlx::query!(
            "UPDATE classes SET name = $2, time_zone = $3, exercise_attempts = $4,
                 question_attempts = $5, hide_solutions = $6, late_penalty = $7, tutor = $8,
                 needs_gpu = $9
             WHERE id = $1",
            self.id.0,
            self.name,
            self.time_zone,
            policy.exercise_attempts.map(u32::cast_signed),
            policy.question_attempts.map(u32::cast_signed),
            policy.hide_solutions,
            policy.late_penalty.cast_signed(),
            policy.tutor,
            policy.needs_gpu,
        )
        .execute(connection)
        .await?;
        Ok(())
    }

    /// Lets any worker take its learners' waiting jobs, unless another class asks for a GPU.
    async fn release_jobs(&self, connection: &mut PgConnection) -> Result<()> {
        sqlx::query!(
            "UPDATE queue SET needs_gpu = false FROM runs
             WHERE runs.id = run_id AND needs_gpu AND kind IN ('submit', 'regrade')
               AND runs.course = $2 AND (
                   SELECT bool_or(id = $1)
                      AND NOT bool_or(classes.needs_gpu AND in_term(runs.created_at, ended_at))
                   FROM members JOIN classes ON id = class_id
                   WHERE user_id = queue.user_id AND course = $2 AND role = 'learner'
               )",
            self.id.0,
            self.course,
        )
        .execute(&mut *connection)
        .await?;
        Notice::Queued.send(connection).await
    }

    fn deed(&self, actor: impl Into<Option<UserId>>, action: &str) -> Deed {
        let deed = Deed::new(actor, action);
        deed.in_class(self.id).in_course(&self.course)
    }
}
