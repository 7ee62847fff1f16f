//! Grading a class's attempts at one item again.
//!
//! ```text
//!   an exercise --> running --> ready --> applied
//!   a question  ------|-------> |
//!                     '---------'-------> discarded
//! ```
//!
//! New verdicts lie beside the attempts, and count only in this class and only once applied.

use academy_trace::Exercise;
use time::OffsetDateTime;

use super::regrade_jobs::{advance, drop_unused_jobs};
use super::{ItemKey, Points};
use crate::{ClassId, CourseVersion, Deed, RegradeId, Result, Store, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(type_name = "regrade_state", rename_all = "lowercase")]
pub enum RegradeState {
    Running,
    Ready,
    Applied,
    Discarded,
}

impl RegradeState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Ready => "ready",
            Self::Applied => "applied",
            Self::Discarded => "discarded",
        }
    }

    pub fn is_open(self) -> bool {
        matches!(self, Self::Running | Self::Ready)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regrade {
    pub id: RegradeId,
    pub item: ItemKey,
    pub version: CourseVersion,
    pub state: RegradeState,
    pub started_at: OffsetDateTime,
    pub attempts: u32,
    /// These two only while it is open.
    pub left: u32,
    /// Attempts that could not be graded again, and keep their verdicts.
    pub faults: u32,
    /// Scores, once it is applied.
    pub raised: u32,
    pub lowered: u32,
    /// A worker that may take its jobs is online.
    pub has_worker: bool,
}

pub struct NewRegrade<'a> {
    pub actor: UserId,
    pub class: ClassId,
    pub item: &'a ItemKey,
    pub version: CourseVersion,
    pub of: Regrading<'a>,
}

pub enum Regrading<'a> {
    Exercise(&'a Exercise),
    /// Each answer's id, and whether it is right by the new key, if that can mark it.
    Answers(Vec<(i64, Option<bool>)>),
}

/// What a regrade does to what one learner has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub learner: UserId,
    pub from: Points,
    pub to: Points,
}

impl Store {
    /// If the item has an open regrade already, gives that one.
    pub async fn start_regrade(&self, new: NewRegrade<'_>) -> Result<RegradeId> {
        let exercise = match new.of {
            Regrading::Exercise(exercise) => Some(serde_json::to_string(exercise)?),
            Regrading::Answers(_) => None,
        };
        let mut transaction = self.pool.begin().await?;
        let regrade = sqlx::query!(
            r#"INSERT INTO regrades AS old (class_id, item, course_version, exercise, state, attempts)
               VALUES ($1, $2, $3, $4::text::json, 'running', -1)
               ON CONFLICT (class_id, item) WHERE state IN ('running', 'ready')
               DO UPDATE SET attempts = old.attempts
               RETURNING id, attempts < 0 AS "is_new!""#,
            new.class.0,
            new.item.0,
            new.version.0,
            exercise,
        );
        let regrade = regrade.fetch_one(&mut *transaction).await?;
        if !regrade.is_new {
            return Ok(regrade.id.into());
        }
        let listed = match new.of {
            // A submission that met a platform fault is included: the fix may be for that fault.
            Regrading::Exercise(_) => sqlx::query!(
                "INSERT INTO regraded (regrade_id, user_id, run_id, source_hash)
                 SELECT $1, user_id, runs.id, sha256(convert_to(source, 'UTF8'))
                 FROM members JOIN classes ON classes.id = class_id JOIN runs USING (user_id, course)
                 WHERE class_id = $2 AND role = 'learner' AND exercise = $3 AND kind = 'submit'
                   AND source IS NOT NULL AND (status IS NOT NULL OR finished_at IS NULL)",
                regrade.id,
                new.class.0,
                new.item.0,
            ),
            Regrading::Answers(marks) => {
                let (ids, marks): (Vec<_>, Vec<_>) = marks.into_iter().unzip();
                sqlx::query!(
                    "INSERT INTO regraded (regrade_id, user_id, answer_id, done, passed)
                     SELECT $1, user_id, id, true, passed
                     FROM unnest($2::bigint[], $3::boolean[]) AS marks (id, passed)
                     JOIN quiz_answers USING (id)",
                    regrade.id,
                    &ids,
                    &marks as &[Option<bool>],
                )
            }
        };
        let attempts = listed.execute(&mut *transaction).await?.rows_affected();
        sqlx::query!(
            "UPDATE regrades SET attempts = $2 WHERE id = $1",
            regrade.id,
            attempts as i32,
        )
        .execute(&mut *transaction)
        .await?;
        let deed = Deed::new(new.actor, "regrade-started").in_class(new.class);
        deed.with("item", new.item).record(&mut transaction).await?;
        advance(&mut transaction, regrade.id).await?;
        transaction.commit().await?;
        Ok(regrade.id.into())
    }

    /// The class's open regrades and latest others, a hundred in all; or `only` one.
    pub async fn regrades(&self, class: ClassId, only: Option<RegradeId>) -> Result<Vec<Regrade>> {
        let rows = sqlx::query!(
            r#"SELECT regrades.id, item, course_version, state AS "state: RegradeState", started_at,
                      attempts, raised, lowered, "left" AS "left!", faults AS "faults!",
                      EXISTS (SELECT FROM live_workers WHERE NOT draining AND (gpu OR NOT needs_gpu))
                          AS "has_worker!"
               FROM regrades JOIN classes ON classes.id = class_id, LATERAL (
                   SELECT count(*) FILTER (WHERE NOT done) AS "left",
                          count(*) FILTER (WHERE done AND passed IS NULL) AS faults
                   FROM regraded WHERE regrade_id = regrades.id
               ) AS progress
               WHERE class_id = $1 AND ($2::bigint IS NULL OR regrades.id = $2)
               ORDER BY state NOT IN ('running', 'ready'), regrades.id DESC LIMIT 100"#,
            class.0,
            only.map(|regrade| regrade.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let regrades = rows.map(|row| Regrade {
            id: row.id.into(),
            item: ItemKey(row.item),
            version: row.course_version.into(),
            state: row.state,
            started_at: row.started_at,
            attempts: row.attempts as u32,
            left: row.left as u32,
            faults: row.faults as u32,
            raised: row.raised as u32,
            lowered: row.lowered as u32,
            has_worker: row.has_worker,
        });
        Ok(regrades.collect())
    }

    /// Unless it `may_lower`, no pass becomes a failure. `changes` are what its preview shows, for
    /// the audit log. False, with nothing done, unless the regrade was ready.
    pub async fn apply_regrade(
        &self,
        actor: UserId,
        regrade: RegradeId,
        may_lower: bool,
        changes: &[Change],
    ) -> Result<bool> {
        let changes = changes.iter().filter(|it| may_lower || it.to > it.from);
        let raised = changes.clone().filter(|it| it.to > it.from).count();
        let lowered = changes.clone().filter(|it| it.to < it.from).count();
        let mut transaction = self.pool.begin().await?;
        let applied = sqlx::query!(
            "UPDATE regrades SET state = 'applied', raised = $2, lowered = $3
             WHERE id = $1 AND state = 'ready' RETURNING class_id, item",
            regrade.0,
            raised as i32,
            lowered as i32,
        );
        let Some(applied) = applied.fetch_optional(&mut *transaction).await? else {
            return Ok(false);
        };
        sqlx::query!(
            "WITH taken AS (
                 SELECT run_id, answer_id FROM regraded
                 WHERE regrade_id = $1 AND (passed OR $2 AND NOT passed)
             ), replaced AS (
                 DELETE FROM regraded
                 WHERE regrade_id IN (SELECT id FROM regrades WHERE class_id = $3 AND id <> $1)
                   AND (run_id IN (SELECT run_id FROM taken)
                        OR answer_id IN (SELECT answer_id FROM taken))
             )
             DELETE FROM regraded
             WHERE regrade_id = $1 AND (passed IS NULL OR NOT passed AND NOT $2 OR passed = coalesce(
                 (SELECT status = 'passed' FROM runs WHERE id = run_id),
                 (SELECT correct FROM quiz_answers WHERE id = answer_id)))",
            regrade.0,
            may_lower,
            applied.class_id,
        )
        .execute(&mut *transaction)
        .await?;
        let deed = |action| {
            let deed = Deed::new(actor, action).in_class(applied.class_id.into());
            deed.with("item", &applied.item)
        };
        for change in changes {
            let deed = deed("score-regraded").about(change.learner);
            let deed = deed.with("from", change.from).with("to", change.to);
            deed.record(&mut transaction).await?;
        }
        let deed = deed("regrade-applied").with("raised", raised);
        deed.with("lowered", lowered)
            .record(&mut transaction)
            .await?;
        drop_unused_jobs(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Cancels one that is running. False, with nothing done, unless the regrade was open.
    pub async fn discard_regrade(&self, actor: UserId, regrade: RegradeId) -> Result<bool> {
        let mut transaction = self.pool.begin().await?;
        let discarded = sqlx::query!(
            "UPDATE regrades SET state = 'discarded', exercise = NULL
             WHERE id = $1 AND state IN ('running', 'ready') RETURNING class_id, item",
            regrade.0,
        );
        let Some(discarded) = discarded.fetch_optional(&mut *transaction).await? else {
            return Ok(false);
        };
        sqlx::query!("DELETE FROM regraded WHERE regrade_id = $1", regrade.0)
            .execute(&mut *transaction)
            .await?;
        let deed = Deed::new(actor, "regrade-discarded").in_class(discarded.class_id.into());
        let deed = deed.with("item", discarded.item);
        deed.record(&mut transaction).await?;
        drop_unused_jobs(&mut transaction).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
