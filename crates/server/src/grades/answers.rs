//! Quiz answers as staff see them: what was given, and what was wrong with it.

use academy_course::{Answer, Html, Marked, Measured, Question, QuestionKind, Seed};
use academy_store::grades::{GivenAnswer, ItemKey, Mistake};
use academy_store::{Store, UserId};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Given {
    pub answer: Answer,
    /// What a prediction's run gave, once it has.
    pub measured: Option<Measured>,
    #[serde(default)]
    pub seed: u64,
    /// Those that the question showed, if it had any and they were noted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<String>,
}

impl Given {
    pub(super) fn of(stored: &GivenAnswer) -> Option<Self> {
        let given = Self::deserialize(&stored.answer).ok()?;
        Some(Self {
            seed: stored.seed,
            ..given
        })
    }

    /// By the question as it is now. `None` if it no longer fits, or still awaits its run.
    pub(super) fn mark(&self, question: &Question) -> Option<Marked> {
        if (self.numbers.as_ref()).is_some_and(|it| *it != question.numbers(Seed(self.seed))) {
            return None;
        }
        match (&self.answer, &self.measured) {
            (Answer::Text(text), Some(measured)) => question.compare(text, measured.clone()).ok(),
            (answer, _) => question.mark(Seed(self.seed), answer, None).ok(),
        }
    }

    /// Empty for a choice.
    pub(super) fn typed(&self) -> &str {
        match &self.answer {
            Answer::Text(text) => text,
            Answer::Choices(_) => "",
        }
    }

    /// In the order given, less any that the question has lost.
    pub(super) fn chosen(&self, question: &Question) -> Vec<Html> {
        let Answer::Choices(tokens) = &self.answer else {
            return Vec::new();
        };
        let choices = question.view(Seed(self.seed)).choices;
        let find = |token: &String| choices.iter().find(|choice| choice.token == *token);
        let chosen = tokens.iter().filter_map(find);
        chosen.map(|choice| choice.text.clone()).collect()
    }

    pub(super) fn mistakes(&self, question: &Question) -> Vec<Mistake> {
        let Some(marked) = self.mark(question) else {
            return Vec::new();
        };
        if marked.correct {
            return vec![Mistake::Right];
        }
        let seed = Seed(self.seed);
        let key = question.right_answer(seed);
        let right = (key.as_ref()).and_then(|key| question.mark(seed, key, None).ok());
        let (picked, right) = (&marked.picked, right.unwrap_or_default().picked);
        let beyond = |all: &[String], others: &[String], mistake: fn(String) -> Mistake| {
            let extra = all.iter().filter(|id| !others.contains(id));
            extra.cloned().map(mistake).collect::<Vec<_>>()
        };
        let given = marked.read_as.as_deref().and_then(leading_number);
        match question.kind {
            QuestionKind::One => beyond(picked, &right, Mistake::Chose),
            QuestionKind::Several => [
                beyond(picked, &right, Mistake::Chose),
                beyond(&right, picked, Mistake::Missed),
            ]
            .concat(),
            QuestionKind::Order => {
                let first = picked.iter().zip(&right).find(|(a, b)| a != b);
                Vec::from_iter(first.map(|(id, _)| Mistake::Misplaced(id.clone())))
            }
            QuestionKind::Number if !picked.is_empty() => beyond(picked, &[], Mistake::Foreseen),
            QuestionKind::Number => {
                let expected = match &key {
                    Some(Answer::Text(text)) => leading_number(text),
                    _ => None,
                };
                let multiple = given.zip(expected).map(|(given, right)| given / right);
                vec![Mistake::Multiple(
                    multiple.and_then(rounded).unwrap_or_default(),
                )]
            }
            QuestionKind::Predict => {
                let is_high = given > marked.measured.map(|measured| measured.value);
                vec![Mistake::Predicted(
                    if is_high { "high" } else { "low" }.to_owned(),
                )]
            }
        }
    }
}

/// Adds an answer that has just been stored to what its learner's classes get wrong.
pub async fn note_answer(
    store: &Store,
    user: UserId,
    (course, lesson, question): (&str, &str, &Question),
    given: &Given,
) -> Result<()> {
    let details = serde_json::to_value(given).map_err(Error::internal)?;
    let (item, mistakes) = (
        ItemKey::question(lesson, &question.id),
        given.mistakes(question),
    );
    Ok((store.note_answer(user, course, &item, &mistakes, &details)).await?)
}

fn leading_number(text: &str) -> Option<f64> {
    let mut parts = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
    parts.next()?.parse().ok()
}

/// Two digits gather the same slip from answers that were rounded differently; near 1 it takes
/// three to tell 1000 from 1024. Wild guesses have nothing in common, and give `None`.
fn rounded(multiple: f64) -> Option<String> {
    let decimals = if (0.9..1.1).contains(&multiple) { 2 } else { 1 };
    let short: f64 = format!("{multiple:.decimals$e}").parse().ok()?;
    (1e-10..1e10)
        .contains(&short.abs())
        .then(|| short.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_has_one_name_however_it_was_rounded() {
        let name = |multiple| rounded(multiple).unwrap_or_default();
        assert_eq!([3.98, 4.0, 4.04].map(name), ["4"; 3]);
        assert_eq!([0.2501, 1.024, 998.0].map(name), ["0.25", "1.02", "1000"]);
        assert_eq!([0.0, f64::INFINITY, f64::NAN, 1e30].map(name), [""; 4]);
    }
}
