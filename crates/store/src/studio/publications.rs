//! A set of files on its way through the checks, and perhaps on to be the current version.

use academy_trace::protocol::Submission;
use serde::Serialize;
use serde_json::Value;
use sqlx::PgConnection;
use time::OffsetDateTime;
use uuid::Uuid;

use super::authors::{authored, check_claim};
use super::{Denial, MAX_CHECKS, MAX_CHECKS_AN_HOUR, Origin, TrialState, trials};
use crate::courses::content_hash;
use crate::{CourseAccess, CourseFiles, PublicationId, Result, Store, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "publication_state", rename_all = "lowercase")]
pub enum PublicationState {
    Checking,
    Published,
    /// A check that was to publish nothing.
    Passed,
    /// The course has faults.
    Refused,
    /// The platform could not tell.
    Failed,
    Superseded,
    Cancelled,
}

impl PublicationState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Checking => "checking",
            Self::Published => "published",
            Self::Passed => "passed",
            Self::Refused => "refused",
            Self::Failed => "failed",
            Self::Superseded => "superseded",
            Self::Cancelled => "cancelled",
        }
    }
}

pub struct NewTrial {
    pub file: String,
    pub fingerprint: [u8; 32],
    pub submission: Submission,
}

pub struct NewPublication {
    pub user: UserId,
    pub course: String,
    /// `None` for a check that publishes nothing.
    pub origin: Option<Origin>,
    /// The release that the author means to replace.
    pub base: Option<i32>,
    pub note: String,
    pub access: Option<CourseAccess>,
    pub files: CourseFiles,
    /// Those that have passed before are not run again.
    pub trials: Vec<NewTrial>,
    /// Programs that the caller knows to be sound, and has left out of `trials`.
    pub known: usize,
    pub gaps: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Publication {
    pub id: PublicationId,
    pub course: String,
    pub publishes: bool,
    pub state: PublicationState,
    pub hash: Vec<u8>,
    pub starter: String,
    pub started_at: OffsetDateTime,
    pub reused: i32,
    pub gaps: Value,
    /// Once it is published.
    pub release: Option<i32>,
    pub access: Option<CourseAccess>,
    pub workers_online: i64,
    pub trials: Vec<TrialState>,
}

impl Store {
    /// Supersedes the course's publication, or check, that is under way. So of two that race,
    /// only the newer can end up current.
    pub async fn start_publication(&self, new: NewPublication) -> Result<PublicationId> {
        let (user, course, publishes) = (new.user, new.course.as_str(), new.origin.is_some());
        let mut transaction = self.begin_on_course(course).await?;
        let known = authored(&mut transaction, user, Some(course)).await?;
        let claims = known.is_empty();
        match known.first() {
            None => check_claim(&mut transaction, user, course).await?,
            Some(known) if publishes && known.release != new.base => {
                return Err(Denial::CourseChanged.into());
            }
            Some(_) => {}
        }
        let (own, superseded) = (claims.then_some(user), PublicationState::Superseded);
        end_under_way(&mut transaction, course, own, publishes, superseded).await?;

        let id = Uuid::new_v4();
        let (all, hash) = (new.trials.len() + new.known, content_hash(&new.files));
        let untried = trials::untried(&mut transaction, new.trials).await?;
        let (paths, contents): (Vec<_>, Vec<_>) = new.files.into_iter().unzip();
        // One author's requests take turns, so that the limits cannot be raced.
        sqlx::query!(
            "SELECT id FROM users WHERE id = $1 FOR NO KEY UPDATE",
            user.0
        )
        .fetch_one(&mut *transaction)
        .await?;
        let started = sqlx::query!(
            "INSERT INTO publications (id, course, user_id, origin, claims, base, note, access,
                                       hash, paths, contents, reused, gaps)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13::text::json
             FROM publications WHERE user_id = $3
             HAVING count(*) FILTER (WHERE state = 'checking') < $14
                AND count(*) FILTER (WHERE started_at > now() - interval '1 hour') < $15",
            id,
            course,
            user.0,
            new.origin as _,
            claims,
            new.base,
            new.note,
            new.access as _,
            hash,
            &paths,
            &contents,
            (all - untried.len()) as i32,
            new.gaps.to_string(),
            MAX_CHECKS,
            MAX_CHECKS_AN_HOUR,
        );
        if started.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Denial::TooManyChecks.into());
        }
        trials::enqueue(&mut transaction, id.into(), user, untried).await?;
        transaction.commit().await?;
        Ok(id.into())
    }

    /// `None` unless `user` may see it: as its course's author, or as the one who means to be.
    pub async fn publication(
        &self,
        user: UserId,
        id: PublicationId,
    ) -> Result<Option<Publication>> {
        let row = sqlx::query!(
            r#"SELECT it.course, origin IS NOT NULL AS "publishes!", it.hash, started_at, reused,
                      state AS "state: PublicationState", gaps, release, starter.name,
                      (SELECT access FROM courses WHERE id = it.course AND release IS NOT NULL)
                          AS "access: CourseAccess",
                      (SELECT count(*) FROM live_workers) AS "workers_online!"
               FROM publications AS it JOIN users AS starter ON starter.id = user_id
               JOIN users AS reader ON reader.id = $2
               WHERE it.id = $1 AND (reader.role = 'admin' OR CASE WHEN claims THEN user_id = $2
                   ELSE $2 IN (SELECT user_id FROM course_authors WHERE course = it.course) END)"#,
            id.0,
            user.0,
        );
        let Some(row) = row.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        Ok(Some(Publication {
            id,
            course: row.course,
            publishes: row.publishes,
            state: row.state,
            hash: row.hash,
            starter: row.name,
            started_at: row.started_at,
            reused: row.reused,
            gaps: row.gaps,
            release: row.release,
            access: row.access,
            workers_online: row.workers_online,
            trials: self.trial_states(id).await?,
        }))
    }

    /// The course's publication that is under way, or else its newest publication or check.
    pub async fn latest_publication(&self, course: &str) -> Result<Option<PublicationId>> {
        let id = sqlx::query_scalar!(
            "SELECT id FROM publications WHERE course = $1 AND NOT claims
             ORDER BY state = 'checking' AND origin IS NOT NULL DESC, started_at DESC LIMIT 1",
            course,
        );
        Ok(id.fetch_optional(&self.pool).await?.map(PublicationId))
    }

    /// Does nothing to one that has ended.
    pub async fn cancel_publication(&self, publication: &Publication) -> Result<()> {
        let mut transaction = self.begin_on_course(&publication.course).await?;
        let ids = [publication.id.0];
        end(&mut transaction, &ids, PublicationState::Cancelled).await?;
        Ok(transaction.commit().await?)
    }

    /// None, once it has ended.
    pub async fn publication_files(&self, id: PublicationId) -> Result<CourseFiles> {
        files(&mut *self.pool.acquire().await?, id).await
    }
}

pub(super) async fn files(connection: &mut PgConnection, id: PublicationId) -> Result<CourseFiles> {
    let rows = sqlx::query!(
        r#"SELECT path AS "path!", content AS "content!"
           FROM publications, unnest(paths, contents) AS file (path, content) WHERE id = $1"#,
        id.0,
    );
    let rows = rows.fetch_all(connection).await?.into_iter();
    Ok(rows.map(|row| (row.path, row.content)).collect())
}

/// Ends the course's publications, or its checks. With `claimant`, the id is nobody's yet, and
/// only theirs are meant.
pub(super) async fn end_under_way(
    connection: &mut PgConnection,
    course: &str,
    claimant: Option<UserId>,
    publishing: bool,
    state: PublicationState,
) -> Result<()> {
    let ids = sqlx::query_scalar!(
        "SELECT id FROM publications
         WHERE course = $1 AND state = 'checking' AND (origin IS NOT NULL) = $2
           AND user_id = coalesce($3, user_id)",
        course,
        publishing,
        claimant.map(|user| user.0),
    );
    let ids = ids.fetch_all(&mut *connection).await?;
    end(connection, &ids, state).await
}

/// Takes their jobs out of the queue too. The caller holds their course's lock.
pub(super) async fn end(
    connection: &mut PgConnection,
    ids: &[Uuid],
    state: PublicationState,
) -> Result<()> {
    // A worker's result locks the queue's row and then the run's, so we take them in that order.
    sqlx::query!(
        "DELETE FROM queue
         WHERE run_id IN (SELECT run_id FROM publication_trials WHERE publication = ANY ($1))",
        ids,
    )
    .execute(&mut *connection)
    .await?;
    sqlx::query!(
        "WITH ended AS (
             UPDATE publications SET state = $2, paths = '{}', contents = '{}'
             WHERE id = ANY ($1) AND state = 'checking'
         )
         DELETE FROM runs
         WHERE id IN (SELECT run_id FROM publication_trials WHERE publication = ANY ($1))",
        ids,
        state as _,
    )
    .execute(connection)
    .await?;
    Ok(())
}
