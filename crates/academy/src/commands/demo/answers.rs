//! The synthetic learners' quiz answers. They are made up, and then marked like anyone's.

use academy_course::{Answer, Measured, Question, QuestionKind, Seed};
use academy_server::grades::{Given, note_answer};
use academy_store::grades::ItemKey;
use academy_trace::protocol::Outcome;
use anyhow::Result;
use time::Duration;

use super::term::Term;

impl Term<'_> {
    pub async fn answer_quizzes(&self) -> Result<()> {
        for sitting in self.sittings() {
            let (user, seed) = (self.learners[sitting.learner], sitting.learner as u64);
            let (course, lesson) = (self.course.id.as_str(), sitting.lesson.id.as_str());
            let mut at = sitting.at;
            for (nth, question) in sitting.lesson.quiz.iter().enumerate() {
                let measured = self.measured(lesson, question).await?;
                let dice = (sitting.learner * (2 * nth + 1) + nth) % 11;
                for answer in answers(question, Seed(seed), dice, measured.as_ref()) {
                    let marked = match (&answer, &measured) {
                        (Answer::Text(text), Some(it)) => question.compare(text, it.clone()),
                        _ => question.mark(Seed(seed), &answer, None),
                    };
                    let Ok(marked) = marked else { continue };
                    let measured = marked.measured;
                    let given = Given {
                        answer,
                        measured,
                        seed,
                        numbers: None,
                    };
                    let stored = (&serde_json::to_value(&given)?, marked.correct);
                    at += Duration::seconds(83);
                    let id = (course, lesson, question.id.as_str());
                    self.store.add_past_answer(user, id, stored, at).await?;
                    note_answer(self.store, user, (course, lesson, question), &given).await?;
                }
            }
        }
        Ok(())
    }

    /// What a prediction's program gave.
    async fn measured(&self, lesson: &str, question: &Question) -> Result<Option<Measured>> {
        let key = ItemKey::question(lesson, &question.id);
        let Some((_, run)) = self.predictions.iter().find(|(item, _)| *item == key) else {
            return Ok(None);
        };
        Ok(
            match self
                .store
                .run(self.instructor, *run)
                .await?
                .and_then(|run| run.outcome)
            {
                Some(Outcome::Report(report)) => question.measure(&report),
                _ => None,
            },
        )
    }
}

/// By `dice`, from 0 to 10: wrong for good, wrong at first, or right at once.
fn answers(
    question: &Question,
    seed: Seed,
    dice: usize,
    measured: Option<&Measured>,
) -> Vec<Answer> {
    if let Some(measured) = measured {
        let factor = [0.1, 0.8, 1.2, 8.0][dice % 4];
        return vec![Answer::Text(format!("{:.4}", measured.value * factor))];
    }
    let Some(right) = question.right_answer(seed) else {
        return Vec::new();
    };
    match (dice, wrong(question, seed, &right, dice)) {
        (0, Some(wrong)) => vec![wrong],
        (1..=3, Some(wrong)) => vec![wrong, right],
        _ => vec![right],
    }
}

fn wrong(question: &Question, seed: Seed, right: &Answer, dice: usize) -> Option<Answer> {
    let tokens = match right {
        Answer::Text(text) => {
            let factor = if dice == 3 { 1000.0 } else { 0.25 };
            return Some(Answer::Text(
                (text.parse::<f64>().ok()? * factor).to_string(),
            ));
        }
        Answer::Choices(tokens) => tokens,
    };
    // By their text and not their shuffled place, so that learners agree on what is tempting.
    let mut others = question.view(seed).choices;
    others.retain(|choice| !tokens.contains(&choice.token));
    others.sort_by_key(|choice| choice.text.text());
    let other = others.get(dice / 3).or(others.first());
    let mut chosen = tokens.clone();
    match (question.kind, other) {
        (QuestionKind::Order, _) => chosen.rotate_right(1),
        (_, Some(other)) => *chosen.last_mut()? = other.token.clone(),
        (_, None) => drop(chosen.pop()),
    }
    Some(Answer::Choices(chosen))
}
