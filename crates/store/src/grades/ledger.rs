//! All that a class's scores are worked out from, read in a few statements.

use std::collections::HashMap;

use time::OffsetDateTime;

use super::{Attempt, AttemptId, ItemKey, Points, Verdict};
use crate::{ClassId, RegradeId, Result, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learner {
    pub id: UserId,
    pub name: String,
    pub email: String,
    pub student_id: String,
    pub joined_at: OffsetDateTime,
    pub seed: i64,
}

/// One learner's work on one item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub attempts: Vec<Attempt>,
    pub gave_up: Option<OffsetDateTime>,
    pub overridden: Option<Points>,
}

impl Store {
    /// Of all the class's learners, or `only` one, each with their work in the order of `items`.
    /// `preview` is taken as if it had been applied.
    pub async fn ledger(
        &self,
        class: ClassId,
        items: &[&ItemKey],
        only: Option<UserId>,
        preview: Option<RegradeId>,
    ) -> Result<Vec<(Learner, Vec<Work>)>> {
        let (learners, submitted, answered, verdicts, adjustments) = tokio::try_join!(
            self.learners(class, only),
            self.submitted(class, only),
            self.answered(class, only),
            self.new_verdicts(class, only, preview),
            self.adjustments(class, only),
        )?;
        let columns: HashMap<&str, usize> = items.iter().map(|it| it.as_str()).zip(0..).collect();
        let rows: HashMap<UserId, usize> = learners.iter().map(|it| it.id).zip(0..).collect();
        let mut work = vec![vec![Work::default(); items.len()]; learners.len()];
        for history in submitted.into_iter().chain(answered) {
            let Some(&row) = rows.get(&history.user) else {
                continue;
            };
            for (item, mut attempt) in history.items.split(' ').zip(history.attempts) {
                let Some(&column) = columns.get(item) else {
                    continue;
                };
                if let Some(new) = verdicts.get(&attempt.id) {
                    new.replace(&mut attempt);
                }
                work[row][column].attempts.push(attempt);
            }
        }
        for (user, item, adjustment) in adjustments {
            if let (Some(&row), Some(&column)) = (rows.get(&user), columns.get(item.as_str())) {
                let work = &mut work[row][column];
                work.gave_up = work.gave_up.or(adjustment.gave_up);
                work.overridden = work.overridden.or(adjustment.overridden);
            }
        }
        Ok(learners.into_iter().zip(work).collect())
    }

    /// Those of the class's members who get grades.
    pub async fn learners(&self, class: ClassId, only: Option<UserId>) -> Result<Vec<Learner>> {
        let learners = sqlx::query_as!(
            Learner,
            r#"SELECT id, coalesce(nullif(roster_name, ''), name) AS "name!",
                      coalesce(roster_email, email, '') AS "email!", student_id, joined_at, seed
               FROM members JOIN users ON id = user_id
               WHERE class_id = $1 AND members.role = 'learner' AND ($2::bigint IS NULL OR id = $2)
               ORDER BY student_id, 2, id"#,
            class.0,
            only.map(|user| user.0),
        );
        Ok(learners.fetch_all(&self.pool).await?)
    }

    /// A row of arrays for each learner costs a fraction of a row for each attempt.
    async fn submitted(&self, class: ClassId, only: Option<UserId>) -> Result<Vec<History>> {
        let rows = sqlx::query!(
            r#"SELECT user_id, items AS "items!", ids AS "ids!", times AS "times!",
                      verdicts AS "verdicts!", emulated AS "emulated!"
               FROM members JOIN classes ON id = class_id, LATERAL (
                   SELECT string_agg(exercise, ' ') AS items, array_agg(id) AS ids,
                          array_agg(created_at) AS times,
                          array_agg(coalesce(modelled, false)) AS emulated,
                          string_agg(CASE
                              WHEN finished_at IS NULL THEN 'w'
                              WHEN status = 'passed' THEN 'p'
                              WHEN status NOT IN ('platform-error', 'unsupported') THEN 'f'
                              ELSE 'v' END, '') AS verdicts
                   FROM runs
                   WHERE user_id = members.user_id AND course = classes.course AND kind = 'submit'
                     AND in_term(coalesce(merged_at, runs.created_at), ended_at)
               ) AS own
               WHERE class_id = $1 AND role = 'learner' AND ($2::bigint IS NULL OR user_id = $2)
                 AND items IS NOT NULL"#,
            class.0,
            only.map(|user| user.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let histories = rows.map(|row| {
            let verdicts = row.verdicts.bytes().zip(row.emulated);
            let attempts = row.ids.into_iter().zip(row.times).zip(verdicts);
            let attempts = attempts.map(|((id, at), (verdict, emulated))| Attempt {
                id: AttemptId::Run(id.into()),
                at,
                verdict: match verdict {
                    b'p' => Verdict::Passed,
                    b'f' => Verdict::Failed,
                    b'w' => Verdict::Waiting,
                    _ => Verdict::Void,
                },
                emulated,
                regraded: false,
            });
            History::new(row.user_id, row.items, attempts)
        });
        Ok(histories.collect())
    }

    async fn answered(&self, class: ClassId, only: Option<UserId>) -> Result<Vec<History>> {
        let rows = sqlx::query!(
            r#"SELECT user_id, items AS "items!", ids AS "ids!", times AS "times!",
                      correct AS "correct!"
               FROM members JOIN classes ON id = class_id, LATERAL (
                   SELECT string_agg(lesson || '.' || question, ' ') AS items, array_agg(id) AS ids,
                          array_agg(answered_at) AS times, array_agg(correct) AS correct
                   FROM quiz_answers WHERE user_id = members.user_id AND course = classes.course
                     AND in_term(coalesce(merged_at, answered_at), ended_at)
               ) AS own
               WHERE class_id = $1 AND role = 'learner' AND ($2::bigint IS NULL OR user_id = $2)
                 AND items IS NOT NULL"#,
            class.0,
            only.map(|user| user.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let histories = rows.map(|row| {
            let attempts = row.ids.into_iter().zip(row.times).zip(row.correct);
            let attempts = attempts.map(|((id, at), correct)| Attempt {
                id: AttemptId::Answer(id),
                at,
                verdict: verdict_of(correct),
                emulated: false,
                regraded: false,
            });
            History::new(row.user_id, row.items, attempts)
        });
        Ok(histories.collect())
    }

    /// Of two for one attempt, the later regrade's stays.
    async fn new_verdicts(
        &self,
        class: ClassId,
        only: Option<UserId>,
        preview: Option<RegradeId>,
    ) -> Result<HashMap<AttemptId, NewVerdict>> {
        let rows = sqlx::query!(
            r#"SELECT run_id, answer_id, passed AS "passed!", modelled
               FROM regrades JOIN regraded ON regrade_id = id
               WHERE class_id = $1 AND (state = 'applied' OR id = $3) AND passed IS NOT NULL
                 AND ($2::bigint IS NULL OR user_id = $2)
               ORDER BY id"#,
            class.0,
            only.map(|user| user.0),
            preview.map(|regrade| regrade.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let verdicts = rows.filter_map(|row| {
            let run = row.run_id.map(|id| AttemptId::Run(id.into()));
            let verdict = NewVerdict {
                verdict: verdict_of(row.passed),
                emulated: row.modelled,
            };
            Some((run.or(row.answer_id.map(AttemptId::Answer))?, verdict))
        });
        Ok(verdicts.collect())
    }

    /// Who gave up on what, and whose score was overridden.
    async fn adjustments(
        &self,
        class: ClassId,
        only: Option<UserId>,
    ) -> Result<Vec<(UserId, String, Work)>> {
        let rows = sqlx::query!(
            r#"SELECT user_id AS "user_id!", item AS "item!", given_up_at, hundredths FROM (
                   SELECT user_id, exercise AS item, given_up_at, NULL AS hundredths
                   FROM members JOIN classes ON id = class_id JOIN standings USING (user_id, course)
                   WHERE class_id = $1 AND given_up_at IS NOT NULL AND in_term(given_up_at, ended_at)
                   UNION ALL
                   SELECT user_id, item, NULL, hundredths FROM overrides WHERE class_id = $1
               ) AS adjustments WHERE $2::bigint IS NULL OR user_id = $2"#,
            class.0,
            only.map(|user| user.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let adjustments = rows.map(|row| {
            let work = Work {
                attempts: Vec::new(),
                gave_up: row.given_up_at,
                overridden: row.hundredths.map(|it| Points(it as u32)),
            };
            (row.user_id.into(), row.item, work)
        });
        Ok(adjustments.collect())
    }
}

/// One learner's attempts, and the item of each, with spaces between.
struct History {
    user: UserId,
    items: String,
    attempts: Vec<Attempt>,
}

impl History {
    fn new(user: i64, items: String, attempts: impl Iterator<Item = Attempt>) -> Self {
        Self {
            user: user.into(),
            items,
            attempts: attempts.collect(),
        }
    }
}

struct NewVerdict {
    verdict: Verdict,
    emulated: bool,
}

impl NewVerdict {
    /// What cost no attempt does not come to cost one by failing a regrade.
    fn replace(&self, attempt: &mut Attempt) {
        let stays_void = attempt.verdict == Verdict::Void && self.verdict == Verdict::Failed;
        if self.verdict != attempt.verdict && !stays_void {
            attempt.verdict = self.verdict;
            attempt.emulated = self.emulated;
            attempt.regraded = true;
        }
    }
}

fn verdict_of(passed: bool) -> Verdict {
    match passed {
        true => Verdict::Passed,
        false => Verdict::Failed,
    }
}
