//! The inspection that follows a GPU's verdict.
//!
//! A run awaits one while its `inspect_until` is set. The stored report is never rewritten to say
//! that none came: [`crate::runs`] reads `pending` as `skipped` once that column is empty.

use academy_trace::Report;
use academy_trace::protocol::{Amendment, Outcome};

use super::parse_attempt;
use crate::grades::note_run;
use crate::{Error, Notice, Result, Store};

impl Store {
    /// Only from the attempt that gave the verdict, and only once: a repeat changes nothing, and
    /// neither does one that comes after the wait has ended.
    pub async fn amend(&self, amendment: Amendment) -> Result<()> {
        let (run, token) = parse_attempt(&amendment.attempt)?;
        let mut transaction = self.pool.begin().await?;
        let awaiting = sqlx::query_scalar!(
            "SELECT CASE WHEN inspect_until IS NOT NULL THEN outcome::text END
             FROM runs WHERE id = $1 AND finished_by = $2 FOR NO KEY UPDATE",
            run,
            token,
        );
        let awaiting = awaiting.fetch_optional(&mut *transaction).await?;
        let Some(stored) = awaiting.ok_or(Error::LeaseLost)? else {
            return Ok(());
        };
        let fuller = match (serde_json::from_str(&stored)?, amendment.report) {
            (Outcome::Report(verdict), Some(fuller)) => {
                let report = Box::new(with_verdict(*verdict, *fuller));
                note_run(&mut transaction, run, &report).await?;
                Some(serde_json::to_string(&Outcome::Report(report))?)
            }
            (Outcome::Report(verdict), None) => {
                note_run(&mut transaction, run, &verdict).await?;
                None
            }
            _ => None,
        };
        sqlx::query!(
            "UPDATE runs SET outcome = coalesce($2::text::json, outcome), inspect_until = NULL,
                             inspector = NULL
             WHERE id = $1",
            run,
            fuller,
        )
        .execute(&mut *transaction)
        .await?;
        Notice::Changed(run.into()).send(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Stops waiting for inspections that are overdue, or whose worker has gone.
    pub async fn expire_inspections(&self) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let expired = sqlx::query!(
            "UPDATE runs SET inspect_until = NULL, inspector = NULL WHERE id = ANY (ARRAY(
                 SELECT id FROM runs
                 WHERE inspect_until IS NOT NULL
                   AND (inspect_until < now() OR inspector NOT IN (SELECT id FROM live_workers))
                 FOR NO KEY UPDATE SKIP LOCKED
             )) RETURNING id, outcome::text"
        );
        for expired in expired.fetch_all(&mut *transaction).await? {
            let (run, stored) = (expired.id, expired.outcome.unwrap_or_default());
            if let Ok(Outcome::Report(verdict)) = serde_json::from_str(&stored) {
                note_run(&mut transaction, run, &verdict).await?;
            }
            tracing::warn!(%run, "an inspection never came");
            Notice::Changed(run.into()).send(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// The learner has been told how the run ended, and may have been credited for it.
fn with_verdict(verdict: Report, fuller: Report) -> Report {
    Report {
        status: verdict.status,
        checks: verdict.checks,
        device: verdict.device,
        timing: verdict.timing,
        exit_code: verdict.exit_code,
        stdout: verdict.stdout,
        stderr: verdict.stderr,
        ..fuller
    }
}
