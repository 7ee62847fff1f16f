//! The workers and the queue, as an operator sees them.

use academy_trace::protocol::{Hello, WorkerId};
use time::OffsetDateTime;
use uuid::Uuid;

use crate::{Deed, Result, Store, UserId};

/// One GPU of a worker, or its emulator.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    pub id: WorkerId,
    pub hello: Hello,
    /// `None` for a token from a server's settings.
    pub token: Option<String>,
    pub state: DeviceState,
    pub fault: Option<String>,
    pub jobs: i64,
    /// With every slot full. Unknown until jobs have had to wait for it.
    pub jobs_per_second: Option<f64>,
    pub joined_at: OffsetDateTime,
    pub seen_at: OffsetDateTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceState {
    Ready,
    /// It is finishing its jobs, and takes no more.
    Draining,
    Drained,
    Silent,
    /// It took itself out.
    Faulty,
}

impl DeviceState {
    pub const ALL: [Self; 5] = [
        Self::Ready,
        Self::Draining,
        Self::Drained,
        Self::Silent,
        Self::Faulty,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Draining => "draining",
            Self::Drained => "drained",
            Self::Silent => "silent",
            Self::Faulty => "faulty",
        }
    }
}

/// The unfinished jobs of one kind.
#[derive(Clone, Debug, PartialEq)]
pub struct Backlog {
    pub kind: String,
    pub waiting: i64,
    /// Of those that wait.
    pub for_gpu: i64,
    pub held: i64,
    pub longest_wait_seconds: f64,
}

impl Store {
    /// Those heard from within a day, by name.
    pub async fn devices(&self) -> Result<Vec<Device>> {
        let rows = sqlx::query!(
            r#"SELECT id, hello::text AS "hello!", draining, fault, joined_at, seen_at,
                      slots / nullif(job_seconds, 0) AS jobs_per_second,
                      id IN (SELECT id FROM live_workers) AS "live!",
                      (SELECT name FROM worker_tokens WHERE hash = token_hash) AS token,
                      (SELECT count(*) FROM queue WHERE worker_id = workers.id) AS "jobs!"
               FROM workers ORDER BY name, joined_at"#
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            Ok(Device {
                id: WorkerId(row.id.to_string()),
                hello: serde_json::from_str(&row.hello)?,
                token: row.token,
                state: match (row.live, row.draining) {
                    _ if row.fault.is_some() => DeviceState::Faulty,
                    (false, _) => DeviceState::Silent,
                    (true, false) => DeviceState::Ready,
                    (true, true) if row.jobs > 0 => DeviceState::Draining,
                    (true, true) => DeviceState::Drained,
                },
                fault: row.fault,
                jobs: row.jobs,
                jobs_per_second: row.jobs_per_second,
                joined_at: row.joined_at,
                seen_at: row.seen_at,
            })
        })
        .collect()
    }

    /// Every kind of job, those with none too.
    pub async fn backlog(&self) -> Result<Vec<Backlog>> {
        let kinds = sqlx::query_as!(
            Backlog,
            r#"WITH job AS MATERIALIZED (
                   SELECT (SELECT kind FROM runs WHERE id = run_id), token IS NULL AS waits,
                          needs_gpu, queued_at
                   FROM queue
               )
               SELECT kind::text AS "kind!", count(*) FILTER (WHERE waits) AS "waiting!",
                      count(*) FILTER (WHERE waits AND needs_gpu) AS "for_gpu!",
                      count(*) FILTER (WHERE NOT waits) AS "held!",
                      coalesce(extract(epoch FROM now() - min(queued_at) FILTER (WHERE waits)), 0)
                          ::float8 AS "longest_wait_seconds!"
               FROM unnest(enum_range(NULL::run_kind)) AS kinds (kind) LEFT JOIN job USING (kind)
               GROUP BY kinds.kind ORDER BY kinds.kind"#
        );
        Ok(kinds.fetch_all(&self.pool).await?)
    }

    /// How the runs of the last hour ended: each status with its count, the commonest first.
    pub async fn recent_verdicts(&self) -> Result<Vec<(String, i64)>> {
        let rows = sqlx::query!(
            r#"SELECT status AS "status!", count(*) AS "count!" FROM runs
               WHERE finished_at > now() - interval '1 hour' AND kind IN ('run', 'submit', 'lab')
                 AND status IS NOT NULL
               GROUP BY status ORDER BY 2 DESC, 1"#
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(|row| (row.status, row.count)).collect())
    }

    /// It lasts until it is undone, or the worker restarts. False if there is no such device.
    pub async fn drain(&self, by: Option<UserId>, id: &WorkerId, draining: bool) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let name = sqlx::query_scalar!(
            "UPDATE workers SET draining = $2 WHERE id = $1 AND fault IS NULL RETURNING name",
            id.0.parse::<Uuid>().ok(),
            draining,
        );
        let Some(name) = name.fetch_optional(&mut *transaction).await? else {
            return Ok(false);
        };
        let deed = Deed::new(by, if draining { "drain" } else { "resume" });
        deed.with("worker", name).record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
