//! What is stored of an answer.

use academy_course::{Answer, Measured, Question, QuestionKind};
use academy_store::{Allowance, NewAnswer, Progress, QuizAnswer, Run, RunId};
use academy_trace::protocol::Outcome;
use serde::{Deserialize, Serialize};

use super::Quiz;
use crate::{Error, Result};

#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub answer: Answer,
    /// The run that a prediction is marked against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub run: Option<RunId>,
    /// Kept here, so that showing a lesson reads no reports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(flatten)]
    record: &'a Record,
    /// A regrade cannot mark an answer to other numbers than the question has by then.
    #[serde(skip_serializing_if = "String::is_empty")]
    numbers: String,
}

impl Record {
    pub fn new(answer: Answer) -> Self {
        Self {
            answer,
            run: None,
            measured: None,
            device: None,
        }
    }

    pub fn of(stored: &QuizAnswer) -> Option<Self> {
        Self::deserialize(&stored.answer).ok()
    }
}

/// A prediction cannot be made twice, so one that missed is done with too.
pub fn is_settled(stored: &QuizAnswer) -> bool {
    stored.ever_correct || Record::of(stored).is_some_and(|record| record.measured.is_some())
}

/// `None` is no limit, as for a prediction, which is made once in any case.
pub fn attempts_left(
    question: &Question,
    stored: Option<&QuizAnswer>,
    allowances: &[Allowance],
) -> Option<u32> {
    let left = Allowance::left(allowances, stored.map_or(&[], |it| &it.times));
    left.filter(|_| question.kind != QuestionKind::Predict)
}

impl Quiz<'_> {
    fn key(&self, question: &Question) -> (String, String) {
        (self.lesson.id.clone(), question.id.clone())
    }

    pub(super) fn latest<'p>(
        &self,
        question: &Question,
        progress: &'p Progress,
    ) -> Option<&'p QuizAnswer> {
        progress.answers.get(&self.key(question))
    }

    /// Also brings `progress` up to date.
    pub(super) async fn store(
        &self,
        question: &Question,
        record: &Record,
        correct: bool,
        progress: &mut Progress,
    ) -> Result<()> {
        let user = self.visitor.writer(self.state).await?;
        let (course, lesson, seed) = (&self.course.id, &self.lesson.id, self.visitor.seed());
        let numbers = question.numbers(super::Seed(seed));
        let answer = serde_json::to_value(Stored { record, numbers }).map_err(Error::internal)?;
        let store = &self.state.store;
        let allowances = self.course.terms(lesson).question_allowances();
        if attempts_left(question, None, &allowances).is_some() {
            let (question, answer) = (&question.id, &answer);
            let new = NewAnswer {
                user,
                course,
                lesson,
                question,
                answer,
                seed,
                correct,
            };
            let stored = store.record_limited_answer(&new, &allowances).await;
            // Another tab may have answered meanwhile, so only the database knows what is left.
            *progress = store.progress(user, course).await?;
            return Ok(stored?);
        }
        (store.record_answer(user, course, lesson, &question.id, &answer, seed, correct)).await?;
        let earlier = self.latest(question, progress);
        let stored = QuizAnswer {
            answer,
            seed,
            correct,
            ever_correct: correct || earlier.is_some_and(|it| it.ever_correct),
            attempts: earlier.map_or(0, |it| it.attempts) + 1,
            times: (earlier.iter().flat_map(|it| &it.times).copied())
                .chain([self.course.now])
                .collect(),
        };
        progress.answers.insert(self.key(question), stored);
        Ok(())
    }

    /// For the view of what a class gets wrong.
    pub(super) async fn note(&self, question: &Question, record: Record) -> Result<()> {
        let given = crate::grades::Given {
            answer: record.answer,
            measured: record.measured,
            seed: self.visitor.seed(),
            numbers: None,
        };
        let user = self.visitor.writer(self.state).await?;
        let place = (self.course.id.as_str(), self.lesson.id.as_str(), question);
        crate::grades::note_answer(&self.state.store, user, place, &given).await
    }

    pub(super) async fn run_of(&self, record: &Record) -> Result<Option<Run>> {
        match (self.visitor.user_id(), record.run) {
            (Some(user), Some(run)) => Ok(self.state.store.run(user, run).await?),
            _ => Ok(None),
        }
    }

    /// Marks a fixed prediction if its run has given a value. Returns the run if it has not.
    pub(super) async fn settle(
        &self,
        question: &Question,
        progress: &mut Progress,
    ) -> Result<Option<Run>> {
        let record = self.latest(question, progress).and_then(Record::of);
        let Some(mut record) = record.filter(|record| record.measured.is_none()) else {
            return Ok(None);
        };
        let run = self.run_of(&record).await?;
        if let Some(Outcome::Report(report)) = run.as_ref().and_then(|run| run.outcome.as_ref())
            && let Ok(marked) = question.mark(
                super::Seed(self.visitor.seed()),
                &record.answer,
                Some(report),
            )
        {
            record.measured = marked.measured;
            record.device = report.device.as_ref().map(|device| device.name.clone());
            self.store(question, &record, marked.correct, progress)
                .await?;
            self.note(question, record).await?;
            return Ok(None);
        }
        Ok(run)
    }
}
