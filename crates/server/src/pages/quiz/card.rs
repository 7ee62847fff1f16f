//! One question as its learner sees it now. A key gets here only through a marked answer.

use academy_course::{
    Answer, AnswerError, ChoiceFeedback, ChoiceView, Marked, Question, QuestionKind, QuestionView,
    Seed,
};
use academy_store::{Progress, Run, RunState};
use academy_trace::TimingSource;
use askama::Template;

use super::{Fields, Quiz, Record, Rejected, attempts_left, is_settled};
use crate::Result;
use crate::pages::Page;

#[derive(Template)]
#[template(path = "question.html")]
pub struct Card<'a> {
    page: &'a Page,
    action: String,
    number: usize,
    total: usize,
    is_untranslated: bool,
    view: QuestionView,
    /// What the form shows: the latest answer, marked or not.
    fields: Fields,
    marked: Option<Marked>,
    problem: Option<String>,
    settled: bool,
    /// A prediction has been made, and can no longer be changed.
    is_fixed: bool,
    /// Of a prediction that is not marked yet.
    run: Option<Run>,
    device: Option<String>,
    may_run: bool,
    /// Shown where a class assigns the question.
    points: Option<u32>,
    attempts_left: Option<u32>,
    /// A class hides solutions, so `marked` says right or wrong and no more.
    is_hushed: bool,
    /// The right answer, for one who has no attempt left.
    key: Option<Marked>,
}

impl<'a> Quiz<'a> {
    pub async fn card(
        &self,
        question: &Question,
        progress: &mut Progress,
        rejected: Option<Rejected>,
    ) -> Result<Card<'a>> {
        let run = self.settle(question, progress).await?;
        let stored = self.latest(question, progress);
        let own_seed = Seed(self.visitor.seed());
        // An answer from before signing in was given to other numbers. It is shown with those if
        // it needs no further attempt; and not at all if the question has since changed.
        let earlier = stored.and_then(|stored| {
            let (seed, record) = (Seed(stored.seed), Record::of(stored)?);
            let marked = match (&record.answer, &record.measured) {
                (Answer::Text(text), Some(measured)) => {
                    Some(question.compare(text, measured.clone()).ok()?)
                }
                (answer, _) if question.mark(seed, answer, None) == Err(AnswerError::NeedsRun) => {
                    None
                }
                (answer, _) => {
                    let marked = question.mark(seed, answer, None).ok()?;
                    let stands = marked.correct == stored.correct;
                    Some((stands && (marked.correct || seed == own_seed)).then_some(marked)?)
                }
            };
            Some((seed, record, marked))
        });
        let mut questions = self.lesson.quiz.iter();
        let terms = self.course.terms(&self.lesson.id);
        let mut card = Card {
            page: self.page,
            action: format!("{}/quiz/{}", self.address(), question.id),
            number: questions.position(|it| it.id == question.id).unwrap_or(0) + 1,
            total: self.lesson.quiz.len(),
            is_untranslated: question.language != self.lesson.language,
            view: question.view(earlier.as_ref().map_or(own_seed, |(seed, ..)| *seed)),
            fields: Fields::default(),
            marked: None,
            problem: None,
            settled: stored.is_some_and(is_settled),
            is_fixed: false,
            run,
            device: None,
            may_run: self.visitor.may_run(self.state),
            points: (!terms.duties.is_empty()).then_some(question.points),
            attempts_left: attempts_left(question, stored, &terms.question_allowances()),
            is_hushed: terms.hides_solutions(),
            key: None,
        };
        if let Some((_, record, marked)) = earlier {
            card.fields = Fields::of(&record.answer);
            card.marked = marked;
            card.is_fixed = record.run.is_some();
            card.device = record.device;
        }
        if card.is_hushed {
            card.marked = card.marked.map(hush);
        } else if card.is_exhausted() {
            let right = question.right_answer(own_seed);
            card.key = right.and_then(|right| key(question, own_seed, &right));
        }
        if let Some(rejected) = rejected {
            card.problem = Some(rejected.message);
            if !card.is_fixed && !card.is_exhausted() {
                (card.fields, card.marked) = (rejected.fields, None);
            }
        }
        if question.kind == QuestionKind::Order {
            (card.view.choices).sort_by_key(|item| card.fields.place_of(&item.token));
        }
        Ok(card)
    }
}

/// Its right choices are in their right order.
fn key(question: &Question, seed: Seed, right: &Answer) -> Option<Marked> {
    let mut key = question.mark(seed, right, None).ok()?;
    if let (QuestionKind::Order, Answer::Choices(tokens)) = (question.kind, right) {
        let items = question.view(seed).choices;
        let feedback = |item: &ChoiceView| ChoiceFeedback {
            token: item.token.clone(),
            text: item.text.clone(),
            chosen: true,
            correct: true,
            why: None,
        };
        key.choices = (tokens.iter())
            .filter_map(|token| items.iter().find(|item| item.token == *token))
            .map(feedback)
            .collect();
    }
    Some(key)
}

/// Which choice was wrong, or which way a number is off, would lead to the key.
fn hush(marked: Marked) -> Marked {
    Marked {
        correct: marked.correct,
        read_as: marked.read_as,
        note: marked.note.filter(|_| marked.measured.is_some()),
        measured: marked.measured,
        ..Marked::default()
    }
}

impl Card<'_> {
    /// It takes no further answer.
    pub(super) fn is_closed(&self) -> bool {
        self.is_answered() || self.is_exhausted()
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.attempts_left == Some(0) && !self.is_answered()
    }

    fn is_answered(&self) -> bool {
        (self.marked.as_ref()).is_some_and(|marked| marked.correct || marked.measured.is_some())
    }

    pub(super) fn is_waiting(&self) -> bool {
        (self.run.as_ref()).is_some_and(|run| run.state != RunState::Done)
    }

    pub(super) fn fixed_prediction(&self) -> Option<&str> {
        self.is_fixed.then(|| self.fields.text())
    }

    /// The question's unit beside "1.5 GB/s" would contradict it, or say it twice.
    fn shows_own_unit(&self) -> bool {
        (self.is_closed() || self.is_fixed) && !self.fields.text().ends_with(char::is_numeric)
    }

    fn feedback(&self, choice: &ChoiceView) -> Option<&ChoiceFeedback> {
        let mut all = self.marked.as_ref()?.choices.iter();
        all.find(|feedback| feedback.token == choice.token)
    }

    /// The class of the verdict's notice, and its heading.
    fn verdict(&self, marked: &Marked) -> (&'static str, String) {
        let (tone, name) = match (marked.correct, marked.measured.is_some()) {
            (true, false) => ("ok", "right"),
            (false, false) => ("error", "wrong"),
            (true, true) => ("ok", "close"),
            (false, true) => ("warning", "surprise"),
        };
        (tone, self.page.variant("site-verdict", name))
    }

    fn waiting_text(&self, run: &Run) -> String {
        match (run.state, run.position) {
            (RunState::Queued, _) if run.workers_online == 0 => self.page.t("site-run-no-worker"),
            (RunState::Queued, place) => {
                self.page.t1("site-run-queued", "place", place.unwrap_or(1))
            }
            (RunState::Compiling, _) => self.page.t("site-run-compiling"),
            (RunState::Running | RunState::Done, _) => self.page.t("site-run-running"),
        }
    }
}

impl<'a> Card<'a> {
    /// For an author, whose answer is marked and stored nowhere.
    pub fn preview(
        page: &'a Page,
        action: String,
        lesson: &academy_course::Lesson,
        question: &Question,
        seed: Seed,
        fields: Option<Fields>,
    ) -> Self {
        let mark = |fields: &Fields| question.mark(seed, &fields.answer(question.kind)?, None);
        let outcome = fields.as_ref().map(mark).transpose();
        let problem = outcome.as_ref().err().map(|error| match error {
            AnswerError::NeedsRun => page.t("studio-preview-prediction"),
            error => page.locale.message(&error.message()),
        });
        let (fields, mut view) = (fields.unwrap_or_default(), question.view(seed));
        if question.kind == QuestionKind::Order {
            view.choices
                .sort_by_key(|item| fields.place_of(&item.token));
        }
        let before = lesson.quiz.iter().take_while(|it| it.id != question.id);
        Self {
            page,
            action,
            number: before.count() + 1,
            total: lesson.quiz.len(),
            is_untranslated: question.language != lesson.language,
            view,
            fields,
            marked: outcome.ok().flatten(),
            problem,
            settled: false,
            is_fixed: false,
            run: None,
            device: None,
            may_run: true,
            points: Some(question.points),
            attempts_left: None,
            is_hushed: false,
            key: None,
        }
    }
}
