//! Counting calls of the model, over all servers.
//!
//! A call is reserved before it is made, and then either kept or given back. One that is neither,
//! because its server died, lapses.

use std::time::Duration;

use sqlx::PgExecutor;

use crate::{Result, Store, UserId};

/// So that one learner cannot take every place.
const AT_ONCE_PER_CALLER: i64 = 2;

#[derive(Clone, Debug)]
pub enum Caller {
    Account(UserId),
    /// A guest costs nothing to become, so all guests of one network count as one.
    Guests(Vec<u8>),
}

impl Caller {
    fn columns(&self) -> (Option<i64>, Option<&[u8]>) {
        match self {
            Self::Account(user) => (Some(user.0), None),
            Self::Guests(network) => (None, Some(network)),
        }
    }
}

/// A day ends at midnight UTC.
#[derive(Clone, Copy, Debug)]
pub struct Allowances {
    pub daily_per_learner: u32,
    pub daily_in_all: u32,
    pub at_once: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refused {
    OwnAllowance,
    SiteAllowance,
    Busy,
}

#[derive(Debug)]
#[must_use]
pub struct ModelCall(i64);

struct Use {
    own: i64,
    everyone: i64,
    own_pending: i64,
    pending: i64,
}

async fn count(executor: impl PgExecutor<'_>, caller: &Caller) -> Result<Use> {
    let (user, network) = caller.columns();
    let counts = sqlx::query_as!(
        Use,
        r#"SELECT count(*) FILTER (WHERE own AND today) AS "own!",
                  count(*) FILTER (WHERE today) AS "everyone!",
                  count(pending_until) FILTER (WHERE own) AS "own_pending!",
                  count(pending_until) AS "pending!"
           FROM (
               SELECT user_id = $1 OR network = $2 AS own, pending_until,
                      day = (now() AT TIME ZONE 'UTC')::date AS today
               FROM tutor_calls WHERE pending_until IS NULL OR pending_until > now()
           ) AS calls"#,
        user,
        network,
    );
    Ok(counts.fetch_one(executor).await?)
}

impl Store {
    /// The reservation lapses after `longest`.
    pub async fn reserve_model_call(
        &self,
        caller: &Caller,
        allowances: Allowances,
        longest: Duration,
    ) -> Result<Result<ModelCall, Refused>> {
        let mut transaction = self.pool.begin().await?;
        // Two limits are the whole site's, so everyone takes turns, for two short statements.
        sqlx::query!("SELECT FROM pg_advisory_xact_lock(hashtext('tutor calls'))")
            .execute(&mut *transaction)
            .await?;
        let used = count(&mut *transaction, caller).await?;
        if used.own >= allowances.daily_per_learner.into() {
            return Ok(Err(Refused::OwnAllowance));
        } else if used.everyone >= allowances.daily_in_all.into() {
            return Ok(Err(Refused::SiteAllowance));
        } else if used.pending >= allowances.at_once.into()
            || used.own_pending >= AT_ONCE_PER_CALLER
        {
            return Ok(Err(Refused::Busy));
        }
        let (user, network) = caller.columns();
        let id = sqlx::query_scalar!(
            "WITH old AS (
                 DELETE FROM tutor_calls
                 WHERE day < (now() AT TIME ZONE 'UTC')::date
                   AND (pending_until IS NULL OR pending_until < now())
             )
             INSERT INTO tutor_calls (user_id, network, pending_until)
             VALUES ($1, $2, now() + make_interval(secs => $3)) RETURNING id",
            user,
            network,
            longest.as_secs_f64(),
        );
        let id = id.fetch_one(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(Ok(ModelCall(id)))
    }

    /// Frees its place. A call that does not count is given back to the allowances too.
    pub async fn end_model_call(&self, ModelCall(id): ModelCall, counts: bool) -> Result<()> {
        sqlx::query!(
            "WITH given_back AS (DELETE FROM tutor_calls WHERE id = $1 AND NOT $2)
             UPDATE tutor_calls SET pending_until = NULL WHERE id = $1 AND $2",
            id,
            counts,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn model_calls_left(&self, caller: &Caller, allowances: Allowances) -> Result<u32> {
        let used = count(&self.pool, caller).await?;
        let own = i64::from(allowances.daily_per_learner) - used.own;
        let left = own.min(i64::from(allowances.daily_in_all) - used.everyone);
        Ok(left.try_into().unwrap_or(0))
    }
}
