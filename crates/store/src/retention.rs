//! Keeps what each learner's runs take up within bounds. Submissions and their verdicts stay.

use academy_trace::protocol::Outcome;
use academy_trace::{Bytes, Report};

use crate::{Result, Store};

/// Of one learner's runs and labs that were not submitted, or were cancelled.
const RUNS_KEPT: i64 = 2000;
/// Of each of a trimmed report's outputs.
const OUTPUT_KEPT: usize = 2048;

impl Store {
    /// Beyond `budget` of stored reports, a learner's older ones lose their timelines. It looks at
    /// those who have run something in the last hour. Several servers may call it at once.
    pub async fn trim_runs(&self, budget: Bytes) -> Result<()> {
        let learners = sqlx::query_scalar!(
            "SELECT DISTINCT user_id FROM runs WHERE finished_at > now() - interval '1 hour'"
        );
        for user in learners.fetch_all(&self.pool).await? {
            sqlx::query!(
                "DELETE FROM runs WHERE id = ANY (ARRAY(
                     SELECT id FROM runs
                     WHERE user_id = $1 AND finished_at IS NOT NULL
                       AND (kind IN ('run', 'lab') OR kind = 'submit' AND cancelled)
                     ORDER BY created_at DESC OFFSET $2
                 )) AND NOT EXISTS (SELECT FROM shares WHERE run_id = runs.id)
                    AND NOT EXISTS (SELECT FROM comments WHERE run_id = runs.id)",
                user,
                RUNS_KEPT,
            )
            .execute(&self.pool)
            .await?;
            let surplus = sqlx::query_scalar!(
                r#"SELECT id AS "id!" FROM (
                       SELECT id, sum(pg_column_size(outcome)) OVER (ORDER BY created_at DESC) AS size
                       FROM runs
                       WHERE user_id = $1 AND kind IN ('run', 'submit') AND NOT trimmed
                         AND outcome IS NOT NULL AND inspect_until IS NULL
                   ) AS stored WHERE size > $2
                     AND NOT EXISTS (SELECT FROM shares WHERE run_id = stored.id)"#,
                user,
                i64::try_from(budget.0).unwrap_or(i64::MAX),
            );
            for run in surplus.fetch_all(&self.pool).await? {
                self.trim_run(run).await?;
            }
        }
        Ok(())
    }

    async fn trim_run(&self, run: uuid::Uuid) -> Result<()> {
        let stored = sqlx::query_scalar!(
            r#"SELECT outcome::text AS "outcome!" FROM runs WHERE id = $1"#,
            run
        );
        let Some(stored) = stored.fetch_optional(&self.pool).await? else {
            return Ok(());
        };
        let mut outcome = serde_json::from_str(&stored)?;
        if let Outcome::Report(report) = &mut outcome {
            trim(report);
        }
        sqlx::query!(
            "UPDATE runs SET outcome = $2::text::json, trimmed = true WHERE id = $1",
            run,
            serde_json::to_string(&outcome)?,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }
}

fn trim(report: &mut Report) {
    report.omitted.operations += std::mem::take(&mut report.operations).len();
    report.omitted.calls += std::mem::take(&mut report.calls).len();
    report.profiles.clear();
    report.what_if = None;
    for text in [
        &mut report.stdout,
        &mut report.stderr,
        &mut report.compiler_output,
    ] {
        if text.len() > OUTPUT_KEPT {
            text.truncate(text.floor_char_boundary(OUTPUT_KEPT));
            text.push('…');
        }
    }
}
