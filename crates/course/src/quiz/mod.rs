//! Quiz questions. Their keys are private: a page gets a [`QuestionView`], and after an answer
//! a [`Marked`].

mod load;
mod mark;
mod measure;
mod number;
mod template;
mod unit;
mod values;

pub(crate) use load::load;
pub use mark::{Answer, AnswerError, ChoiceFeedback, Marked, Measured};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use template::Template;
pub(crate) use unit::Unit;

use crate::Html;
use crate::expression::Expression;

/// A random number that is kept for each learner, and from them. It chooses their values and
/// the order of their choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum QuestionKind {
    One,
    Several,
    Order,
    Number,
    Predict,
}

#[derive(Clone, Debug)]
pub struct Question {
    pub id: String,
    pub language: String,
    pub points: u32,
    pub kind: QuestionKind,
    prompt: Template,
    explanation: Template,
    key: Key,
}

#[derive(Clone, Debug)]
enum Key {
    /// Of an `order` question, in the right order.
    Choices {
        choices: Vec<Choice>,
        shuffle: bool,
    },
    Number(NumberKey),
    Predict(PredictKey),
}

#[derive(Clone, Debug)]
struct Choice {
    id: String,
    text: Html,
    correct: bool,
    why: Option<Html>,
}

#[derive(Clone, Debug)]
struct NumberKey {
    /// Each variable's name, and the values that it may take.
    values: Vec<(String, Vec<f64>)>,
    answer: Expression,
    unit: Unit,
    tolerance: f64,
    mistakes: Vec<Mistake>,
}

impl NumberKey {
    fn accepts(&self, given: f64, expected: f64) -> bool {
        // The extra share absorbs rounding in a change of units.
        (given - expected).abs() <= (self.tolerance + 1e-12) * expected.abs()
    }
}

#[derive(Clone, Debug)]
struct Mistake {
    id: String,
    answer: Expression,
    why: Template,
}

#[derive(Clone, Debug)]
struct PredictKey {
    path: String,
    program: String,
    measure: Expression,
    unit: Unit,
    factor: f64,
}

/// All that a learner may see before answering. Text of one paragraph comes without a `<p>`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct QuestionView {
    pub id: String,
    pub language: String,
    pub kind: QuestionKind,
    pub points: u32,
    pub prompt: Html,
    /// Choices, or items to put in order, as shuffled for this learner.
    pub choices: Vec<ChoiceView>,
    /// What a number with no unit is taken to be in.
    pub unit: Option<String>,
    /// A `predict` question's program, highlighted.
    pub program: Option<Html>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ChoiceView {
    /// Stands for the choice in an [`Answer`], and says nothing about it. It is the same in
    /// every language and version of the course.
    pub token: String,
    pub text: Html,
}

impl Question {
    pub fn view(&self, seed: Seed) -> QuestionView {
        let unit = match &self.key {
            Key::Choices { .. } => None,
            Key::Number(NumberKey { unit, .. }) | Key::Predict(PredictKey { unit, .. }) => {
                Some(unit)
            }
        };
        QuestionView {
            id: self.id.clone(),
            language: self.language.clone(),
            kind: self.kind,
            points: self.points,
            prompt: self.prompt.fill(&self.values(seed)),
            choices: (self.shown(seed).into_iter())
                .map(|(token, choice)| ChoiceView {
                    token,
                    text: choice.text.clone(),
                })
                .collect(),
            unit: unit
                .map(|unit| unit.symbol.clone())
                .filter(|symbol| !symbol.is_empty()),
            program: self.program().map(crate::highlight),
        }
    }

    /// The source that a `predict` question is marked against a run of.
    pub fn program(&self) -> Option<&str> {
        self.predict_key().map(|key| key.program.as_str())
    }

    /// That source's path from the course's folder.
    pub fn program_path(&self) -> Option<&str> {
        self.predict_key().map(|key| key.path.as_str())
    }

    /// The text of the choice with this id in [`Marked::picked`], for an instructor.
    pub fn choice_text(&self, id: &str) -> Option<&Html> {
        let choice = self.choices().iter().find(|choice| choice.id == id);
        choice.map(|choice| &choice.text)
    }

    fn predict_key(&self) -> Option<&PredictKey> {
        match &self.key {
            Key::Predict(key) => Some(key),
            _ => None,
        }
    }

    fn choices(&self) -> &[Choice] {
        match &self.key {
            Key::Choices { choices, .. } => choices,
            _ => &[],
        }
    }

    /// The choices with their tokens, in this learner's order.
    fn shown(&self, seed: Seed) -> Vec<(String, &Choice)> {
        let mut shown: Vec<_> = (self.choices().iter())
            .map(|choice| (format!("{:016x}", self.draw(seed, &choice.id)), choice))
            .collect();
        if matches!(self.key, Key::Choices { shuffle: true, .. }) {
            shown.sort_by(|a, b| a.0.cmp(&b.0));
            let solved = shown
                .iter()
                .zip(self.choices())
                .all(|(a, b)| a.1.id == b.id);
            if self.kind == QuestionKind::Order && solved {
                shown.rotate_left(1);
            }
        }
        shown
    }

    /// Differs between two versions of the question that give this learner other numbers.
    pub fn numbers(&self, seed: Seed) -> String {
        let values = self.values(seed).into_iter().map(|it| it.to_string());
        values.collect::<Vec<_>>().join(" ")
    }

    /// This learner's value of each variable.
    fn values(&self, seed: Seed) -> Vec<f64> {
        let Key::Number(key) = &self.key else {
            return Vec::new();
        };
        (key.values.iter())
            .map(|(name, values)| values[(self.draw(seed, name) % values.len() as u64) as usize])
            .collect()
    }

    /// Drawing by name keeps a learner's question the same when its author adds to it.
    fn draw(&self, seed: Seed, name: &str) -> u64 {
        let hash = Sha256::digest(format!("{}/{}/{name}", seed.0, self.id));
        hash[..8]
            .iter()
            .fold(0, |number, byte| number << 8 | u64::from(*byte))
    }
}
