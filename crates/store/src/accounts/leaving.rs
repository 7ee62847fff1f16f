//! Deleting an account, and what that would do to others.

use sqlx::{PgConnection, PgExecutor};

use super::people::step_down;
use crate::{ClassId, Deed, Error, Result, Store, UserId};

/// What depends on an account.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ties {
    /// Classes with other members and no other instructor. They stand in the way.
    pub only_instructor: Vec<(ClassId, String)>,
    /// Classes with nobody else in them, which go with the account.
    pub only_member: Vec<(ClassId, String)>,
    /// Classes whose gradebook loses this learner.
    pub learner: Vec<(ClassId, String)>,
    /// Courses with no other author. They stay, in the administrators' care.
    pub only_author: Vec<String>,
}

impl Store {
    pub async fn ties(&self, user: UserId) -> Result<Ties> {
        let mut ties = class_ties(&self.pool, user).await?;
        let courses = sqlx::query_scalar!(
            "SELECT course FROM course_authors AS own WHERE user_id = $1 AND NOT EXISTS (
                 SELECT FROM course_authors WHERE course = own.course AND user_id <> $1
             ) ORDER BY course",
            user.0,
        );
        ties.only_author = courses.fetch_all(&self.pool).await?;
        Ok(ties)
    }

    /// Removes the account and everything that is its own.
    pub async fn delete_account(&self, user: UserId) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        step_down(&mut transaction, user).await?;
        leave_classes(&mut transaction, user).await?;
        // In the order of `guests::merge`, and for its reason: no new job, then no finishing one.
        sqlx::query!(
            "SELECT id FROM users WHERE id = $1 FOR NO KEY UPDATE",
            user.0
        )
        .fetch_optional(&mut *transaction)
        .await?;
        sqlx::query!("DELETE FROM queue WHERE user_id = $1", user.0)
            .execute(&mut *transaction)
            .await?;
        let deed = Deed::new(user, "account-deleted");
        deed.record(&mut transaction).await?;
        sqlx::query!("DELETE FROM users WHERE id = $1", user.0)
            .execute(&mut *transaction)
            .await?;
        Ok(transaction.commit().await?)
    }
}

async fn leave_classes(connection: &mut PgConnection, user: UserId) -> Result<()> {
    // Locked, so that a class's two instructors cannot both leave it to the other.
    sqlx::query!(
        "SELECT id FROM classes WHERE id IN (
             SELECT class_id FROM members WHERE user_id = $1 AND role = 'instructor'
         ) ORDER BY id FOR UPDATE",
        user.0,
    )
    .fetch_all(&mut *connection)
    .await?;
    let ties = class_ties(&mut *connection, user).await?;
    if !ties.only_instructor.is_empty() {
        return Err(Error::StillTeaching);
    }
    let empty: Vec<_> = ties.only_member.iter().map(|(id, _)| id.0).collect();
    sqlx::query!("DELETE FROM classes WHERE id = ANY ($1)", &empty)
        .execute(&mut *connection)
        .await?;
    // Its instructors can then tell why a row has left the gradebook.
    for (class, _) in ties.learner {
        let deed = Deed::new(user, "learner-deleted").in_class(class);
        deed.record(connection).await?;
    }
    Ok(())
}

async fn class_ties(executor: impl PgExecutor<'_>, user: UserId) -> Result<Ties> {
    let classes = sqlx::query!(
        r#"SELECT id, name, own.role = 'instructor' AS "teaches!", own.role = 'learner' AS "learns!",
                  EXISTS (SELECT FROM members WHERE class_id = id AND user_id <> $1) AS "has_others!",
                  EXISTS (SELECT FROM members WHERE class_id = id AND user_id <> $1
                                                AND role = 'instructor') AS "has_deputy!"
           FROM members AS own JOIN classes ON id = own.class_id
           WHERE own.user_id = $1 ORDER BY id"#,
        user.0,
    );
    let mut ties = Ties::default();
    for class in classes.fetch_all(executor).await? {
        let list = match class {
            _ if class.learns => &mut ties.learner,
            _ if !class.teaches || class.has_deputy => continue,
            _ if class.has_others => &mut ties.only_instructor,
            _ => &mut ties.only_member,
        };
        list.push((class.id.into(), class.name));
    }
    Ok(ties)
}
