//! Published courses: immutable versions of a folder's files.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use sqlx::{PgConnection, Postgres, Transaction};

use crate::studio::{NewRelease, Origin};
use crate::{CourseAccess, CourseVersion, Result, Store};

/// Contents by path within the course's folder.
pub type CourseFiles = BTreeMap<String, Vec<u8>>;

impl Store {
    /// Makes these files the course's current version, with no check and in nobody's name.
    /// The same files give the same version.
    pub async fn publish(&self, course: &str, files: &CourseFiles) -> Result<CourseVersion> {
        let mut transaction = self.begin_on_course(course).await?;
        let version = store_version(&mut transaction, course, files).await?;
        let release = NewRelease::new(course, version, Origin::Upload);
        release.make(&mut transaction).await?;
        transaction.commit().await?;
        Ok(version)
    }

    /// Stores a course that came with the program. It becomes current only in place of the last
    /// one that did, so an upgrade undoes nobody's edit and takes nobody's id.
    pub async fn publish_built_in(
        &self,
        course: &str,
        files: &CourseFiles,
    ) -> Result<CourseVersion> {
        let mut transaction = self.begin_on_course(course).await?;
        let version = store_version(&mut transaction, course, files).await?;
        let known = sqlx::query!(
            r#"SELECT version AS "current?", built_in_version
               FROM course_ids LEFT JOIN courses USING (id) WHERE id = $1"#,
            course,
        );
        let known = known.fetch_optional(&mut *transaction).await?;
        let known = known.map(|row| (row.current, row.built_in_version));
        if let Some((_, None)) = known {
            tracing::warn!("the built-in course {course} is left out, as an author has its id");
            transaction.commit().await?;
            return Ok(version);
        }
        if known.is_none_or(|(current, shipped)| current == shipped) {
            let mut release = NewRelease::new(course, version, Origin::BuiltIn);
            release.access = known.is_none().then_some(CourseAccess::Public);
            release.make(&mut transaction).await?;
        }
        sqlx::query!(
            "UPDATE courses SET built_in_version = $2 WHERE id = $1",
            course,
            version.0,
        )
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await?;
        Ok(version)
    }

    /// Each course's id and current version, by id.
    pub async fn current_versions(&self) -> Result<Vec<(String, CourseVersion)>> {
        let rows = sqlx::query!("SELECT id, version FROM courses ORDER BY id")
            .fetch_all(&self.pool)
            .await?;
        let versions = rows.into_iter().map(|row| (row.id, row.version.into()));
        Ok(versions.collect())
    }

    pub async fn course_files(&self, version: CourseVersion) -> Result<CourseFiles> {
        files_of(&mut *self.pool.acquire().await?, Some(version)).await
    }

    /// Whatever changes a course, its draft or its authors takes turns, on every server.
    pub(crate) async fn begin_on_course(
        &self,
        course: &str,
    ) -> Result<Transaction<'static, Postgres>> {
        let mut transaction = self.pool.begin().await?;
        sqlx::query!(
            "SELECT FROM pg_advisory_xact_lock(hashtext('course'), hashtext($1))",
            course
        )
        .execute(&mut *transaction)
        .await?;
        Ok(transaction)
    }
}

/// No version has no files.
pub(crate) async fn files_of(
    connection: &mut PgConnection,
    version: Option<CourseVersion>,
) -> Result<CourseFiles> {
    let rows = sqlx::query!(
        "SELECT path, content FROM course_files WHERE version = $1",
        version.map(|version| version.0)
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    Ok(rows.map(|row| (row.path, row.content)).collect())
}

pub(crate) async fn store_version(
    connection: &mut PgConnection,
    course: &str,
    files: &CourseFiles,
) -> Result<CourseVersion> {
    let hash = content_hash(files);
    let created = sqlx::query_scalar!(
        "INSERT INTO course_versions (course, hash) VALUES ($1, $2)
         ON CONFLICT DO NOTHING RETURNING id",
        course,
        hash,
    );
    let Some(version) = created.fetch_optional(&mut *connection).await? else {
        let existing = sqlx::query_scalar!(
            "SELECT id FROM course_versions WHERE course = $1 AND hash = $2",
            course,
            hash,
        );
        return Ok(existing.fetch_one(connection).await?.into());
    };
    let (paths, contents): (Vec<_>, Vec<_>) = files.clone().into_iter().unzip();
    sqlx::query!(
        "INSERT INTO course_files SELECT $1, * FROM unnest($2::text[], $3::bytea[])",
        version,
        &paths,
        &contents,
    )
    .execute(connection)
    .await?;
    Ok(version.into())
}

pub(crate) fn content_hash(files: &CourseFiles) -> Vec<u8> {
    let mut hash = Sha256::new();
    for (path, content) in files {
        // With lengths, no two sets of files give the same bytes.
        for part in [path.as_bytes(), content] {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
    }
    hash.finalize().to_vec()
}
