//! Learners' scores on a syllabus.

use std::collections::HashMap;
use std::ops::{Deref, Range};

use academy_store::grades::{Attempt, Learner, Points, Score, Terms, Work};
use academy_store::{RegradeId, UserId};
use time::OffsetDateTime;

use super::syllabus::{Item, Kind, Syllabus};
use crate::{AppState, Error, Result};

pub struct Book {
    pub syllabus: Syllabus,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub learner: Learner,
    /// For each section, with any extension.
    pub dues: Vec<Option<OffsetDateTime>>,
    /// These two for each item.
    work: Vec<Work>,
    pub scores: Vec<Score>,
}

impl Book {
    pub async fn of_class(state: &AppState, syllabus: Syllabus) -> Result<Self> {
        Self::load(state, syllabus, None, None).await
    }

    /// With exactly one row: whoever is not a learner of the class is not found.
    pub async fn of_learner(state: &AppState, syllabus: Syllabus, user: UserId) -> Result<Self> {
        let book = Self::load(state, syllabus, Some(user), None).await?;
        (book.rows.len() == 1)
            .then_some(book)
            .ok_or(Error::NotFound)
    }

    /// As it would be if the regrade were applied in full.
    pub async fn after(state: &AppState, syllabus: Syllabus, regrade: RegradeId) -> Result<Self> {
        Self::load(state, syllabus, None, Some(regrade)).await
    }

    async fn load(
        state: &AppState,
        syllabus: Syllabus,
        only: Option<UserId>,
        preview: Option<RegradeId>,
    ) -> Result<Self> {
        let keys: Vec<_> = syllabus.items.iter().map(|item| &item.key).collect();
        let class = syllabus.class.id;
        let (ledger, extensions) = tokio::try_join!(
            state.store.ledger(class, &keys, only, preview),
            state.store.extensions(class, only),
        )?;
        let extensions: HashMap<_, _> = (extensions.iter())
            .map(|it| ((it.user, it.lesson.as_str()), it.due_at))
            .collect();
        let rows = ledger.into_iter().map(|(learner, work)| {
            let dues = syllabus.sections.iter().map(|section| {
                let extension = extensions.get(&(learner.id, section.id.as_str()));
                section.due.and(section.due.max(extension.copied()))
            });
            let mut row = Row {
                dues: dues.collect(),
                learner,
                work,
                scores: Vec::new(),
            };
            let score = |item| row.terms(&syllabus, item).score(row.attempts(item));
            row.scores = syllabus.all().map(score).collect();
            if syllabus.class.ended_at.is_some() {
                row.scores.iter_mut().for_each(|it| it.attempts_left = None);
            }
            row
        });
        Ok(Self {
            rows: rows.collect(),
            syllabus,
        })
    }

    pub fn average(&self, items: &Range<usize>) -> Points {
        Points::mean(self.rows.iter().map(|row| row.points(items)))
    }
}

impl Deref for Book {
    type Target = Syllabus;

    fn deref(&self) -> &Syllabus {
        &self.syllabus
    }
}

impl Row {
    pub fn points(&self, items: &Range<usize>) -> Points {
        self.scores[items.clone()].iter().map(|it| it.points).sum()
    }

    /// In no order.
    pub fn attempts(&self, item: usize) -> &[Attempt] {
        &self.work[item].attempts
    }

    pub fn terms(&self, syllabus: &Syllabus, item: usize) -> Terms {
        let (policy, work) = (&syllabus.class.policy, &self.work[item]);
        let Item { section, kind, .. } = syllabus.items[item];
        Terms {
            points: syllabus.items[item].points,
            is_prediction: kind == Kind::Prediction,
            due: self.dues[section],
            late_penalty: policy.late_penalty,
            gave_up: work.gave_up,
            limit: match kind {
                Kind::Exercise => policy.exercise_attempts,
                Kind::Question | Kind::Prediction => policy.question_attempts,
            },
            since: (self.learner.joined_at).max(syllabus.sections[section].assigned_at),
            overridden: work.overridden,
        }
    }
}
