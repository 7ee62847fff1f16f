//! Which courses are whose.

use sqlx::PgConnection;

use super::draft::set_draft;
use super::publications::end_under_way;
use super::{Denial, MAX_COURSES, PublicationState};
use crate::{
    CourseAccess, CourseFiles, CourseVersion, Deed, Email, Error, Notice, Result, Store, UserId,
};

/// A course as its authors know it.
#[derive(Clone, Debug, PartialEq)]
pub struct Authored {
    pub id: String,
    /// The number of the current release. This and the next two are `None` until there is one.
    pub release: Option<i32>,
    pub version: Option<CourseVersion>,
    pub access: Option<CourseAccess>,
    /// The last version that came with the program.
    pub built_in: Option<CourseVersion>,
    /// Files in which the draft differs.
    pub edits: i64,
    /// Changes with each edit, so that a discard can name the edits that its author saw.
    pub edit_stamp: String,
    /// The draft's `course.toml`.
    pub manifest: Option<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CoAuthor {
    pub id: UserId,
    pub name: String,
    pub email: String,
}

impl Store {
    /// The courses that `user` may edit, by id: all of them for an administrator.
    pub async fn authored(&self, user: UserId, only: Option<&str>) -> Result<Vec<Authored>> {
        authored(&mut *self.pool.acquire().await?, user, only).await
    }

    /// The files become its draft.
    pub async fn create_course(&self, user: UserId, id: &str, files: &CourseFiles) -> Result<()> {
        let mut transaction = self.begin_on_course(id).await?;
        check_claim(&mut transaction, user, id).await?;
        claim(&mut transaction, user, id).await?;
        set_draft(&mut transaction, id, Some(user), files).await?;
        Ok(transaction.commit().await?)
    }

    /// Only one that has never been published, as nobody's work can hang on it.
    pub async fn delete_course(&self, actor: UserId, id: &str) -> Result<()> {
        let mut transaction = self.begin_on_course(id).await?;
        if super::releases::current(&mut transaction, id)
            .await?
            .is_some()
        {
            return Err(Denial::Published.into());
        }
        for publishing in [true, false] {
            let state = PublicationState::Cancelled;
            end_under_way(&mut transaction, id, None, publishing, state).await?;
        }
        sqlx::query!(
            "WITH edits AS (DELETE FROM course_edits WHERE course = $1),
             authors AS (DELETE FROM course_authors WHERE course = $1),
             checks AS (DELETE FROM publications WHERE course = $1 AND NOT claims)
             DELETE FROM course_claims WHERE id = $1",
            id,
        )
        .execute(&mut *transaction)
        .await?;
        let deed = Deed::new(actor, "course-deleted").in_course(id);
        deed.record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn co_authors(&self, course: &str) -> Result<Vec<CoAuthor>> {
        let authors = sqlx::query_as!(
            CoAuthor,
            r#"SELECT id, name, email AS "email!" FROM course_authors JOIN users ON id = user_id
               WHERE course = $1 ORDER BY name, email"#,
            course,
        );
        Ok(authors.fetch_all(&self.pool).await?)
    }

    pub async fn add_author(&self, actor: UserId, course: &str, email: &Email) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        let user = sqlx::query_scalar!(
            "SELECT id FROM users WHERE email = $1 AND role <> 'learner'",
            email.as_str()
        );
        let user = user.fetch_optional(&mut *transaction).await?;
        let user = user.ok_or(Denial::NoSuchInstructor)?;
        let added = sqlx::query!(
            "INSERT INTO course_authors SELECT id, $2 FROM course_ids WHERE id = $1
             ON CONFLICT DO NOTHING",
            course,
            user,
        );
        if added.execute(&mut *transaction).await?.rows_affected() > 0 {
            let deed = Deed::new(actor, "author-added").in_course(course);
            deed.about(user.into()).record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// Only an administrator may leave a course with no author.
    pub async fn remove_author(&self, actor: UserId, course: &str, user: UserId) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        let removed = sqlx::query_scalar!(
            r#"DELETE FROM course_authors WHERE course = $1 AND user_id = $2
               RETURNING EXISTS (SELECT FROM course_authors WHERE course = $1 AND user_id <> $2)
                      OR EXISTS (SELECT FROM users WHERE id = $3 AND role = 'admin') AS "allowed!""#,
            course,
            user.0,
            actor.0,
        );
        match removed.fetch_optional(&mut *transaction).await? {
            None => return Ok(()),
            Some(false) => return Err(Denial::LastAuthor.into()),
            Some(true) => {}
        }
        let deed = Deed::new(actor, "author-removed").in_course(course);
        deed.about(user).record(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Does nothing to a course that has not been published.
    pub async fn change_access(
        &self,
        actor: UserId,
        course: &str,
        access: CourseAccess,
    ) -> Result<()> {
        let mut transaction = self.begin_on_course(course).await?;
        change_access(&mut transaction, Some(actor), course, access).await?;
        Ok(transaction.commit().await?)
    }
}

pub(super) async fn authored(
    connection: &mut PgConnection,
    user: UserId,
    only: Option<&str>,
) -> Result<Vec<Authored>> {
    let rows = sqlx::query!(
        r#"SELECT ids.id AS "id!", courses.version AS "version?", access AS "access?: CourseAccess",
                  built_in_version,
                  (SELECT max(number) FROM course_releases WHERE course = ids.id) AS release,
                  (SELECT count(*) FROM course_edits WHERE course = ids.id) AS "edits!",
                  (SELECT concat(count(*), '-', extract(epoch FROM max(edited_at)))
                   FROM course_edits WHERE course = ids.id) AS "edit_stamp!",
                  coalesce(
                      (SELECT content FROM course_edits
                       WHERE course = ids.id AND path = 'course.toml'),
                      (SELECT content FROM course_files
                       WHERE version = courses.version AND path = 'course.toml')
                  ) AS manifest
           FROM course_ids AS ids LEFT JOIN courses USING (id) JOIN users ON users.id = $1
           WHERE ids.id = coalesce($2, ids.id) AND disabled_at IS NULL
             AND (role = 'admin' OR role = 'instructor' AND EXISTS (
                 SELECT FROM course_authors WHERE course = ids.id AND user_id = $1
             ))
           ORDER BY ids.id"#,
        user.0,
        only,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    let courses = rows.map(|row| Authored {
        id: row.id,
        release: row.release,
        version: row.version.map(CourseVersion),
        access: row.access,
        built_in: row.built_in_version.map(CourseVersion),
        edits: row.edits,
        edit_stamp: row.edit_stamp,
        manifest: row.manifest,
    });
    Ok(courses.collect())
}

/// Whether `user` may have a new course with this id. One user's claims take turns.
pub(super) async fn check_claim(
    connection: &mut PgConnection,
    user: UserId,
    id: &str,
) -> Result<()> {
    let teaches = sqlx::query_scalar!(
        r#"SELECT role <> 'learner' AND disabled_at IS NULL AS "teaches!"
           FROM users WHERE id = $1 FOR NO KEY UPDATE"#,
        user.0
    );
    let teaches = teaches.fetch_one(&mut *connection).await?;
    let row = sqlx::query!(
        r#"SELECT EXISTS (SELECT FROM course_ids WHERE id = $2) AS "taken!",
                  (SELECT count(*) FROM course_authors WHERE user_id = $1) AS "owned!""#,
        user.0,
        id,
    );
    let row = row.fetch_one(connection).await?;
    let denial = match () {
        () if !teaches => Denial::NoSuchInstructor,
        () if row.taken => Denial::IdTaken,
        () if row.owned >= MAX_COURSES => Denial::TooManyCourses,
        () => return Ok(()),
    };
    Err(Error::Studio(denial))
}

pub(super) async fn claim(connection: &mut PgConnection, user: UserId, id: &str) -> Result<()> {
    sqlx::query!(
        "WITH claim AS (INSERT INTO course_claims VALUES ($1))
         INSERT INTO course_authors VALUES ($1, $2)",
        id,
        user.0,
    )
    .execute(connection)
    .await?;
    Ok(())
}

pub(super) async fn change_access(
    connection: &mut PgConnection,
    actor: Option<UserId>,
    course: &str,
    access: CourseAccess,
) -> Result<()> {
    let changed = sqlx::query!(
        "UPDATE courses SET access = $2 WHERE id = $1 AND access <> $2",
        course,
        access as _,
    );
    if changed.execute(&mut *connection).await?.rows_affected() > 0 {
        let deed = Deed::new(actor, "course-access").in_course(course);
        let deed = deed.with("access", access.as_str());
        deed.record(connection).await?;
        Notice::Published.send(connection).await?;
    }
    Ok(())
}
