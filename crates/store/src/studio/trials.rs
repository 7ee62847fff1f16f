//! The runs of a publication's programs, their verdicts, and the end that these lead to.

use academy_trace::protocol::Outcome;
use academy_trace::{Backend, Report};
use serde_json::Value;
use sqlx::PgConnection;

use super::authors::{authored, check_claim, claim};
use super::publications::{end, files};
use super::{NewRelease, NewTrial, Origin, PublicationState};
use crate::courses::store_version;
use crate::{Batch, BatchJob, CourseAccess, Error, PublicationId, Result, Store, UserId};

/// A publication that went live long after its author gave up on it would be a surprise.
const PATIENCE_HOURS: i32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum TrialVerdict {
    Sound(Backend),
    Fault(Value),
    /// The platform could not tell.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TrialState {
    pub file: String,
    /// `queued`, `running`, `ok`, `fault` or `unknown`.
    pub state: String,
    pub fault: Option<Value>,
}

/// A trial whose run has ended, and which has no verdict yet.
#[derive(Clone, Debug)]
pub struct DueTrial {
    pub position: i32,
    pub file: String,
    pub fingerprint: Vec<u8>,
    pub report: Option<Report>,
}

impl Store {
    pub async fn publications_under_way(&self) -> Result<Vec<PublicationId>> {
        let rows = sqlx::query_scalar!(
            "SELECT id FROM publications WHERE state = 'checking' ORDER BY started_at"
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(PublicationId).collect())
    }

    /// One at a time, as a report can be large. Its inspection is waited for.
    pub async fn due_trial(&self, id: PublicationId) -> Result<Option<DueTrial>> {
        let row = sqlx::query!(
            "SELECT position, file, fingerprint, outcome::text
             FROM publication_trials JOIN publications ON publications.id = publication
             LEFT JOIN runs ON runs.id = run_id
             WHERE publication = $1 AND state = 'checking' AND verdict IS NULL
               AND (runs.id IS NULL OR finished_at IS NOT NULL AND inspect_until IS NULL)
             ORDER BY position LIMIT 1",
            id.0,
        );
        Ok(row.fetch_optional(&self.pool).await?.map(|row| DueTrial {
            position: row.position,
            file: row.file,
            fingerprint: row.fingerprint,
            report: match row.outcome.as_deref().map(serde_json::from_str) {
                Some(Ok(Outcome::Report(report))) => Some(*report),
                _ => None,
            },
        }))
    }

    /// The first verdict stands, whichever server gave it.
    pub async fn judge_trial(
        &self,
        id: PublicationId,
        position: i32,
        verdict: TrialVerdict,
    ) -> Result<()> {
        let gpu = verdict == TrialVerdict::Sound(Backend::Gpu);
        let (verdict, fault) = match verdict {
            TrialVerdict::Sound(_) => ("ok", None),
            TrialVerdict::Fault(fault) => ("fault", Some(fault.to_string())),
            TrialVerdict::Unknown => ("unknown", None),
        };
        sqlx::query!(
            "WITH judged AS (
                 UPDATE publication_trials SET verdict = $3::text::trial_verdict, fault = $4::text::json
                 WHERE publication = $1 AND position = $2 AND verdict IS NULL
                 RETURNING run_id, fingerprint
             ), spent AS (DELETE FROM runs WHERE id IN (SELECT run_id FROM judged))
             INSERT INTO passed_trials AS old SELECT fingerprint, $5 FROM judged WHERE $3 = 'ok'
             ON CONFLICT (fingerprint) DO UPDATE SET gpu = old.gpu OR $5, passed_at = now()",
            id.0,
            position,
            verdict,
            fault,
            gpu,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Ends a publication if every trial has a verdict, or if it has waited too long.
    pub async fn conclude_publication(&self, id: PublicationId) -> Result<()> {
        let tally = sqlx::query!(
            r#"SELECT course, count(*) FILTER (WHERE verdict = 'fault') AS "faults!",
                      count(position) = count(*) FILTER (WHERE verdict = 'ok') AS "sound!"
               FROM publications LEFT JOIN publication_trials ON publication = id
               WHERE id = $1 AND state = 'checking' GROUP BY id
               HAVING count(position) = count(verdict)
                   OR started_at < now() - make_interval(hours => $2)"#,
            id.0,
            PATIENCE_HOURS,
        );
        let Some(tally) = tally.fetch_optional(&self.pool).await? else {
            return Ok(());
        };
        let mut transaction = self.begin_on_course(&tally.course).await?;
        match (tally.sound, tally.faults) {
            (true, _) => release(&mut transaction, id).await?,
            (false, 0) => end(&mut transaction, &[id.0], PublicationState::Failed).await?,
            (false, _) => end(&mut transaction, &[id.0], PublicationState::Refused).await?,
        }
        Ok(transaction.commit().await?)
    }

    pub async fn forget_old_publications(&self) -> Result<()> {
        sqlx::query!(
            "WITH passes AS (DELETE FROM passed_trials WHERE passed_at < now() - interval '1 year')
             DELETE FROM publications
             WHERE state <> 'checking' AND started_at < now() - interval '30 days'"
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub(super) async fn trial_states(&self, id: PublicationId) -> Result<Vec<TrialState>> {
        let states = sqlx::query_as!(
            TrialState,
            r#"SELECT file, fault, coalesce(verdict::text, CASE
                          WHEN state <> 'checking' THEN 'unknown'
                          WHEN queue.run_id IS NOT NULL AND token IS NULL THEN 'queued'
                          ELSE 'running'
                      END) AS "state!"
               FROM publication_trials JOIN publications ON id = publication
               LEFT JOIN queue USING (run_id) WHERE publication = $1 ORDER BY position"#,
            id.0,
        );
        Ok(states.fetch_all(&self.pool).await?)
    }
}

/// A pass on the emulator no longer counts once there is a GPU to ask.
pub(super) async fn untried(
    connection: &mut PgConnection,
    mut trials: Vec<NewTrial>,
) -> Result<Vec<NewTrial>> {
    let all: Vec<_> = trials.iter().map(|it| it.fingerprint.to_vec()).collect();
    let passed = sqlx::query_scalar!(
        "SELECT fingerprint FROM passed_trials WHERE fingerprint = ANY ($1)
           AND (gpu OR NOT EXISTS (SELECT FROM live_workers WHERE gpu AND NOT draining))",
        &all,
    );
    let passed = passed.fetch_all(connection).await?;
    trials.retain(|trial| !passed.iter().any(|known| *known == trial.fingerprint));
    Ok(trials)
}

pub(super) async fn enqueue(
    connection: &mut PgConnection,
    id: PublicationId,
    user: UserId,
    trials: Vec<NewTrial>,
) -> Result<()> {
    let (mut files, mut fingerprints, mut jobs) = (Vec::new(), Vec::new(), Vec::new());
    for trial in trials {
        files.push(trial.file);
        fingerprints.push(trial.fingerprint.to_vec());
        jobs.push(BatchJob {
            submission: trial.submission,
            exercise: None,
            version: None,
            needs_gpu: false,
        });
    }
    let runs = Batch::Trial.enqueue(connection, user, jobs).await?;
    let runs: Vec<_> = runs.iter().map(|run| run.0).collect();
    sqlx::query!(
        "INSERT INTO publication_trials (publication, file, fingerprint, run_id, position)
         SELECT $1, * FROM unnest($2::text[], $3::bytea[], $4::uuid[]) WITH ORDINALITY",
        id.0,
        &files,
        &fingerprints,
        &runs,
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Every trial was sound. The caller holds the course's lock.
async fn release(connection: &mut PgConnection, id: PublicationId) -> Result<()> {
    let row = sqlx::query!(
        r#"SELECT course, user_id, origin AS "origin: Origin", claims, base, note,
                  access AS "access: CourseAccess"
           FROM publications WHERE id = $1 AND state = 'checking'"#,
        id.0,
    );
    let Some(row) = row.fetch_optional(&mut *connection).await? else {
        return Ok(());
    };
    let Some(origin) = row.origin else {
        return end(connection, &[id.0], PublicationState::Passed).await;
    };
    // While the checks ran, its author may have lost the course, or someone may have taken its id.
    let (user, course) = (UserId(row.user_id), row.course.as_str());
    let obstacle = match authored(connection, user, Some(course)).await?.first() {
        Some(known) if known.release == row.base && !row.claims => None,
        Some(_) => Some(PublicationState::Superseded),
        None if !row.claims => Some(PublicationState::Cancelled),
        None => match check_claim(connection, user, course).await {
            Ok(()) => claim(connection, user, course).await.map(|()| None)?,
            Err(Error::Studio(_)) => Some(PublicationState::Cancelled),
            Err(error) => return Err(error),
        },
    };
    if let Some(state) = obstacle {
        return end(connection, &[id.0], state).await;
    }
    let files = files(connection, id).await?;
    end(connection, &[id.0], PublicationState::Published).await?;
    let release = NewRelease {
        course,
        version: store_version(connection, course, &files).await?,
        origin,
        author: Some(user),
        note: &row.note,
        access: row.access,
    };
    sqlx::query!(
        "UPDATE publications SET release = $2, claims = false WHERE id = $1",
        id.0,
        release.make(connection).await?,
    )
    .execute(connection)
    .await?;
    Ok(())
}
