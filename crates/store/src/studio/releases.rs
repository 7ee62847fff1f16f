//! A course's history: each time that it got another current version.

use sqlx::PgConnection;
use time::OffsetDateTime;

use super::publications::end_under_way;
use super::{Denial, PublicationState, authors, draft};
use crate::{CourseAccess, CourseVersion, Deed, Notice, Result, Store, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "release_origin", rename_all = "kebab-case")]
pub enum Origin {
    BuiltIn,
    /// The draft in the browser.
    Draft,
    /// A folder sent to the API.
    Upload,
    RollBack,
}

impl Origin {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::BuiltIn => "built-in",
            Self::Draft => "draft",
            Self::Upload => "upload",
            Self::RollBack => "roll-back",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub number: i32,
    pub version: CourseVersion,
    pub origin: Origin,
    pub author: Option<UserId>,
    pub author_name: Option<String>,
    pub note: String,
    /// The paths that differ from the release before.
    pub changed: Vec<String>,
    pub released_at: OffsetDateTime,
}

impl Store {
    /// The newest first.
    pub async fn releases(&self, course: &str) -> Result<Vec<Release>> {
        let rows = sqlx::query!(
            r#"SELECT number, version, origin AS "origin: Origin", author, name AS "name?", note,
                      changed, released_at
               FROM course_releases LEFT JOIN users ON id = author
               WHERE course = $1 ORDER BY number DESC"#,
            course,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let releases = rows.map(|row| Release {
            number: row.number,
            version: row.version.into(),
            origin: row.origin,
            author: row.author.map(UserId),
            author_name: row.name,
            note: row.note,
            changed: row.changed,
            released_at: row.released_at,
        });
        Ok(releases.collect())
    }

    /// Makes a stored version of the course current again, in place of release `from`. It has
    /// passed its checks before. Gives the new release's number.
    pub async fn roll_back(
        &self,
        actor: UserId,
        course: &str,
        to: CourseVersion,
        from: i32,
        note: &str,
    ) -> Result<i32> {
        let mut transaction = self.begin_on_course(course).await?;
        let current = current(&mut transaction, course).await?;
        if current.map(|(number, _)| number) != Some(from) {
            return Err(Denial::CourseChanged.into());
        }
        let release = NewRelease {
            author: Some(actor),
            note,
            ..NewRelease::new(course, to, Origin::RollBack)
        };
        let number = release.make(&mut transaction).await?;
        transaction.commit().await?;
        Ok(number)
    }

    /// The version that came with the program for each course that did, by id.
    pub async fn built_in_versions(&self) -> Result<Vec<(String, CourseVersion, CourseAccess)>> {
        let rows = sqlx::query!(
            r#"SELECT id, built_in_version AS "version!", access AS "access: CourseAccess" FROM courses
               WHERE built_in_version IS NOT NULL ORDER BY id"#
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows
            .map(|row| (row.id, row.version.into(), row.access))
            .collect())
    }
}

/// The current release's number and version.
pub(super) async fn current(
    connection: &mut PgConnection,
    course: &str,
) -> Result<Option<(i32, CourseVersion)>> {
    let row = sqlx::query!(
        "SELECT number, version FROM course_releases WHERE course = $1
         ORDER BY number DESC LIMIT 1",
        course,
    );
    let row = row.fetch_optional(connection).await?;
    Ok(row.map(|row| (row.number, row.version.into())))
}

pub(crate) struct NewRelease<'a> {
    pub course: &'a str,
    pub version: CourseVersion,
    pub origin: Origin,
    pub author: Option<UserId>,
    pub note: &'a str,
    /// Without it the course keeps its access.
    pub access: Option<CourseAccess>,
}

impl<'a> NewRelease<'a> {
    pub fn new(course: &'a str, version: CourseVersion, origin: Origin) -> Self {
        Self {
            course,
            version,
            origin,
            author: None,
            note: "",
            access: None,
        }
    }

    /// Gives its number, which is the current one's if that has the same files.
    /// The caller holds the course's lock.
    pub async fn make(&self, connection: &mut PgConnection) -> Result<i32> {
        let current = current(connection, self.course).await?;
        if let Some(access) = self.access {
            authors::change_access(connection, self.author, self.course, access).await?;
        }
        if let Some((number, _)) = current.filter(|(_, version)| *version == self.version) {
            return Ok(number);
        }
        // The draft may have been edited while its checks ran, and must stay as it is now.
        let draft = match self.origin {
            Origin::Draft => Some(draft::read(connection, self.course, None).await?.files()),
            _ => None,
        };
        let number = current.map_or(1, |(number, _)| number + 1);
        let access = self.record(connection, number, current).await?;
        match draft {
            Some(files) => draft::set_draft(connection, self.course, self.author, &files).await?,
            None => self.drop_published_edits(connection).await?,
        }
        let superseded = PublicationState::Superseded;
        end_under_way(connection, self.course, None, true, superseded).await?;
        if self.author.is_some() {
            let action = match self.origin {
                Origin::RollBack => "course-rolled-back",
                _ => "course-published",
            };
            let deed = Deed::new(self.author, action).in_course(self.course);
            let deed = deed.with("version", number).with("access", access.as_str());
            deed.record(connection).await?;
        }
        Notice::Published.send(connection).await?;
        Ok(number)
    }

    async fn record(
        &self,
        connection: &mut PgConnection,
        number: i32,
        before: Option<(i32, CourseVersion)>,
    ) -> Result<CourseAccess> {
        // An author's course is never public unless they have said so.
        let first_access = match self.author {
            Some(_) => CourseAccess::Private,
            None => CourseAccess::Public,
        };
        let access = sqlx::query_scalar!(
            r#"WITH release AS (
                   INSERT INTO course_releases
                   SELECT $1, $3, $2, $4, $5, $6, ARRAY(
                       SELECT path
                       FROM (SELECT * FROM course_files WHERE version = $2) AS new
                       FULL JOIN (SELECT * FROM course_files WHERE version = $7) AS old USING (path)
                       WHERE new.content IS DISTINCT FROM old.content ORDER BY path
                   )
               )
               INSERT INTO courses (id, version, access) VALUES ($1, $2, $8)
               ON CONFLICT (id) DO UPDATE SET version = $2 RETURNING access AS "access: CourseAccess""#,
            self.course,
            self.version.0,
            number,
            self.origin as _,
            self.author.map(|user| user.0),
            self.note,
            before.map(|(_, version)| version.0),
            self.access.unwrap_or(first_access) as _,
        );
        Ok(access.fetch_one(connection).await?)
    }

    async fn drop_published_edits(&self, connection: &mut PgConnection) -> Result<()> {
        sqlx::query!(
            "DELETE FROM course_edits AS edit WHERE course = $1 AND content IS NOT DISTINCT FROM (
                 SELECT content FROM course_files WHERE version = $2 AND path = edit.path
             )",
            self.course,
            self.version.0,
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}
