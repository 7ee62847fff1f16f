//! Workers and their tokens.

use academy_trace::Backend;
use academy_trace::protocol::{Hello, Leave, WorkerId};
use time::OffsetDateTime;
use uuid::Uuid;

use crate::secret::hash;
use crate::{Deed, Error, Result, Secret, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorkerToken {
    pub name: String,
    pub created_at: OffsetDateTime,
    pub workers_online: i64,
}

impl WorkerToken {
    pub const MAX_NAME_CHARS: usize = 100;

    pub fn is_name(name: &str) -> bool {
        (1..=Self::MAX_NAME_CHARS).contains(&name.chars().count())
            && !name.contains(char::is_control)
    }
}

impl Store {
    pub async fn create_worker_token(&self, by: Option<UserId>, name: &str) -> Result<Secret> {
        let secret = Secret::generate("acw_");
        let mut transaction = self.pool.begin().await?;
        sqlx::query!(
            "INSERT INTO worker_tokens VALUES ($1, $2)",
            name,
            secret.hash()
        )
        .execute(&mut *transaction)
        .await
        .map_err(Error::if_duplicate(Error::NameTaken))?;
        let deed = Deed::new(by, "worker-token-created").with("token", name);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    pub async fn worker_tokens(&self) -> Result<Vec<WorkerToken>> {
        let tokens = sqlx::query_as!(
            WorkerToken,
            r#"SELECT name, created_at,
                      (SELECT count(*) FROM live_workers JOIN workers USING (id)
                       WHERE token_hash = hash) AS "workers_online!"
               FROM worker_tokens ORDER BY name"#
        );
        Ok(tokens.fetch_all(&self.pool).await?)
    }

    pub async fn is_worker_token(&self, secret: &str) -> Result<bool> {
        let found = sqlx::query!(
            "SELECT name FROM worker_tokens WHERE hash = $1",
            hash(secret)
        );
        Ok(found.fetch_optional(&self.pool).await?.is_some())
    }

    /// Its workers are dismissed. False if there is no such token.
    pub async fn revoke_worker_token(&self, by: Option<UserId>, name: &str) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let revoked = sqlx::query_scalar!(
            "DELETE FROM worker_tokens WHERE name = $1 RETURNING hash",
            name
        );
        let Some(hash) = revoked.fetch_optional(&mut *transaction).await? else {
            return Ok(false);
        };
        let deed = Deed::new(by, "worker-token-revoked").with("token", name);
        deed.record(&mut transaction).await?;
        transaction.commit().await?;
        self.dismiss(&hash).await?;
        Ok(true)
    }

    /// Forgets the workers that joined with this token, and puts their jobs back at once.
    /// That does not count against the jobs.
    pub async fn dismiss_workers(&self, token: &Secret) -> Result<()> {
        self.dismiss(&token.hash()).await
    }

    pub async fn register_worker(&self, token: &str, hello: &Hello) -> Result<WorkerId> {
        let id = Uuid::new_v4();
        sqlx::query!(
            "WITH former AS (
                 DELETE FROM workers WHERE name = $3 AND id NOT IN (SELECT id FROM live_workers)
                   AND NOT EXISTS (SELECT FROM queue WHERE worker_id = workers.id)
                 RETURNING gpu, slots, job_seconds
             )
             INSERT INTO workers (id, token_hash, name, gpu, slots, hello, protocol, job_seconds)
             SELECT $1, $2, $3, $4, $5, $6::text::json, $7, avg(job_seconds) FROM former
             WHERE gpu = $4 AND slots = $5",
            id,
            hash(token),
            hello.name.replace('\0', ""),
            hello.backend == Backend::Gpu,
            i32::try_from(hello.slots).unwrap_or(i32::MAX).max(1),
            serde_json::to_string(hello)?,
            hello.protocol.cast_signed(),
        )
        .execute(&self.pool)
        .await?;
        Ok(WorkerId(id.to_string()))
    }

    /// Its jobs go back at once. A fault counts against them, as one of them may be its cause.
    pub async fn leave(&self, token: &str, leave: &Leave) -> Result<()> {
        let worker: Uuid = leave.worker.0.parse().map_err(|_| Error::UnknownWorker)?;
        sqlx::query!(
            "WITH gone AS (
                 UPDATE workers SET fault = $3, draining = true WHERE id = $1 AND token_hash = $2
                 RETURNING id
             )
             UPDATE queue SET lease_until = '-infinity', attempts = attempts - ($3 IS NULL)::integer
             WHERE worker_id IN (SELECT id FROM gone) AND lease_until > '-infinity'",
            worker,
            hash(token),
            leave.fault.as_ref().map(|fault| fault.replace('\0', "")),
        )
        .execute(&self.pool)
        .await?;
        sqlx::query!(
            "DELETE FROM workers WHERE id = $1 AND token_hash = $2 AND fault IS NULL",
            worker,
            hash(token),
        )
        .execute(&self.pool)
        .await?;
        self.expire_leases().await?;
        self.expire_inspections().await
    }

    pub async fn workers_online(&self) -> Result<u32> {
        let count = sqlx::query_scalar!(r#"SELECT count(*) AS "count!" FROM live_workers"#);
        Ok(count.fetch_one(&self.pool).await? as u32)
    }

    async fn dismiss(&self, token_hash: &[u8]) -> Result<()> {
        sqlx::query!(
            "WITH gone AS (DELETE FROM workers WHERE token_hash = $1 RETURNING id)
             UPDATE queue SET lease_until = '-infinity', attempts = attempts - 1
             WHERE worker_id IN (SELECT id FROM gone)",
            token_hash,
        )
        .execute(&self.pool)
        .await?;
        self.expire_leases().await?;
        self.expire_inspections().await
    }
}
