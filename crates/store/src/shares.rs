//! Links through which others see one run.

use academy_trace::Report;
use academy_trace::protocol::Outcome;
use time::OffsetDateTime;

use crate::runs::read_outcome;
use crate::{Error, ExerciseKey, Result, Role, RunId, Secret, Store, User, UserId};

pub const MAX_SHARES: u32 = 200;
/// 128 bits.
const TOKEN_CHARS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub run: RunId,
    pub token: String,
    pub exercise: Option<ExerciseKey>,
    pub created_at: OffsetDateTime,
}

/// A finished run of someone's own code. No other kind can be shared.
#[derive(Clone, Debug)]
pub struct OwnRun {
    pub owner: User,
    pub exercise: Option<ExerciseKey>,
    pub source: String,
    pub report: Report,
}

fn exercise(course: &str, exercise: &str) -> Option<ExerciseKey> {
    (!course.is_empty()).then(|| ExerciseKey::new(course, exercise))
}

impl Store {
    pub async fn own_run(&self, user: UserId, run: RunId) -> Result<Option<OwnRun>> {
        let row = sqlx::query!(
            r#"SELECT course, exercise, source AS "source!", outcome::text AS "outcome!",
                      email, name, role AS "role: Role", seed
               FROM runs JOIN users ON users.id = user_id
               WHERE runs.id = $2 AND user_id = $1 AND kind IN ('run', 'submit')
                 AND outcome IS NOT NULL AND source IS NOT NULL AND disabled_at IS NULL"#,
            user.0,
            run.0,
        );
        let Some(row) = row.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        // A shared page does not wait for an inspection.
        let Outcome::Report(report) = read_outcome(&row.outcome, false)? else {
            return Ok(None);
        };
        Ok(Some(OwnRun {
            owner: User {
                id: user,
                email: row.email,
                name: row.name,
                role: row.role,
                seed: row.seed,
            },
            exercise: exercise(&row.course, &row.exercise),
            source: row.source,
            report: *report,
        }))
    }

    /// The token of the run's link, which is made if there is none. The caller has seen that
    /// the run is the user's, and may be shared.
    pub async fn share(&self, user: UserId, run: RunId) -> Result<String> {
        let token = Secret::generate("");
        let token = sqlx::query_scalar!(
            "INSERT INTO shares AS old SELECT $2, $1, $3
             WHERE (SELECT count(*) FROM shares WHERE user_id = $1 AND run_id <> $2) < $4
             ON CONFLICT (run_id) DO UPDATE SET token = old.token RETURNING token",
            user.0,
            run.0,
            &token.as_str()[..TOKEN_CHARS],
            i64::from(MAX_SHARES),
        );
        let token = token.fetch_optional(&self.pool).await?;
        token.ok_or(Error::TooManyShares)
    }

    /// False if the user has no such link.
    pub async fn unshare(&self, user: UserId, run: RunId) -> Result<bool> {
        let removed = sqlx::query!(
            "DELETE FROM shares WHERE user_id = $1 AND run_id = $2",
            user.0,
            run.0,
        );
        Ok(removed.execute(&self.pool).await?.rows_affected() == 1)
    }

    /// Newest first.
    pub async fn shares(&self, user: UserId) -> Result<Vec<Share>> {
        let rows = sqlx::query!(
            "SELECT run_id, token, course, exercise, shares.created_at
             FROM shares JOIN runs ON id = run_id WHERE shares.user_id = $1
             ORDER BY shares.created_at DESC",
            user.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let shares = rows.map(|row| Share {
            run: row.run_id.into(),
            token: row.token,
            exercise: exercise(&row.course, &row.exercise),
            created_at: row.created_at,
        });
        Ok(shares.collect())
    }

    pub async fn shared_run(&self, token: &str) -> Result<Option<OwnRun>> {
        let share = sqlx::query!(
            "SELECT user_id, run_id FROM shares WHERE token = $1",
            token.replace('\0', " "),
        );
        match share.fetch_optional(&self.pool).await? {
            Some(it) => self.own_run(it.user_id.into(), it.run_id.into()).await,
            None => Ok(None),
        }
    }
}
