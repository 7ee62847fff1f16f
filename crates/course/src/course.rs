//! A loaded course: what is the same in every language, and one edition for each language.

use academy_trace::lab::Lab;
use academy_trace::{Report, Severity, Status};
use serde::Deserialize;

use crate::explanations::Explanations;
use crate::search::Index;
use crate::{ContentHash, Exercise, Fault, Html, Question};

#[derive(Debug)]
pub struct Course {
    pub id: String,
    pub hash: ContentHash,
    /// Gaps in translations, and stale recordings. They do not stop a course from loading.
    pub warnings: Vec<Fault>,
    pub(crate) main: Edition,
    pub(crate) translations: Vec<Edition>,
}

impl Course {
    /// The edition in the main language.
    pub fn main(&self) -> &Edition {
        &self.main
    }

    /// The edition for a language tag, or else the main one.
    pub fn edition(&self, language: &str) -> &Edition {
        self.editions()
            .find(|edition| edition.language.eq_ignore_ascii_case(language))
            .unwrap_or(&self.main)
    }

    /// The main one first.
    pub fn editions(&self) -> impl Iterator<Item = &Edition> {
        std::iter::once(&self.main).chain(&self.translations)
    }

    /// The main one first.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.editions().map(|edition| edition.language.as_str())
    }
}

/// The whole course for readers of one language. All editions have the same ids in the same
/// order. A part that is not translated is in the main language, and its `language` says so.
#[derive(Debug)]
pub struct Edition {
    pub language: String,
    pub title: String,
    /// Plain text.
    pub summary: String,
    pub lessons: Vec<Lesson>,
    pub pages: Vec<Page>,
    /// Each step is a term.
    pub glossary: Option<Page>,
    /// In the order of their lessons.
    pub exercises: Vec<Exercise>,
    pub examples: Vec<Example>,
    pub(crate) explanations: Explanations,
    pub(crate) index: Index,
}

impl Edition {
    pub fn lesson(&self, id: &str) -> Option<&Lesson> {
        self.lessons.iter().find(|lesson| lesson.id == id)
    }

    pub fn page(&self, id: &str) -> Option<&Page> {
        self.pages.iter().find(|page| page.id == id)
    }

    pub fn exercise(&self, id: &str) -> Option<&Exercise> {
        self.exercises.iter().find(|exercise| exercise.id == id)
    }

    pub fn example(&self, id: &str) -> Option<&Example> {
        self.examples.iter().find(|example| example.id == id)
    }
}

#[derive(Clone, Debug)]
pub struct Lesson {
    pub id: String,
    pub language: String,
    pub title: String,
    pub summary: Html,
    pub summary_text: String,
    /// Reading time.
    pub minutes: u32,
    pub steps: Vec<Step>,
    pub quiz: Vec<Question>,
    /// Ids, for [`Edition::exercise`].
    pub exercises: Vec<String>,
    pub recap: Option<Html>,
    pub common_questions: Vec<CommonQuestion>,
    pub further_reading: Option<Html>,
}

impl Lesson {
    pub fn step(&self, id: &str) -> Option<&Step> {
        self.steps.iter().find(|step| step.id == id)
    }

    pub fn question(&self, id: &str) -> Option<&Question> {
        self.quiz.iter().find(|question| question.id == id)
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    pub id: String,
    pub language: String,
    pub title: String,
    pub summary: Html,
    pub summary_text: String,
    pub minutes: u32,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub id: String,
    pub language: String,
    /// Plain text.
    pub title: String,
    pub blocks: Vec<Block>,
    /// The body as plain text.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Html(Html),
    Example(Example),
    Lab(Lab),
}

#[derive(Clone, Debug)]
pub struct CommonQuestion {
    /// Inline.
    pub question: Html,
    pub answer: Html,
}

/// A whole program that runs in place.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub id: String,
    pub title: String,
    /// Plain text, perhaps empty.
    pub summary: String,
    pub source: String,
    /// `source`, highlighted, in a `<pre>`.
    pub html: Html,
    /// The ways in which it may end.
    pub ends: Vec<Outcome>,
}

impl Example {
    /// It shows a mistake on purpose.
    pub fn is_faulty(&self) -> bool {
        self.ends != [Outcome::Success]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Success,
    Failure,
    Crash,
    CompileError,
}

impl Outcome {
    /// `None` for an ending that no example may have, such as running into a limit.
    pub fn of(report: &Report) -> Option<Self> {
        let mut findings = report.findings.iter();
        let sound = findings.all(|finding| finding.severity != Severity::Error);
        match report.status {
            Status::Ran if sound && report.exit_code == Some(0) => Some(Self::Success),
            Status::Ran => Some(Self::Failure),
            Status::Crashed => Some(Self::Crash),
            Status::CompileError => Some(Self::CompileError),
            _ => None,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Success => "success",
            Self::Failure => "failure",
            Self::Crash => "crash",
            Self::CompileError => "compile-error",
        }
    }
}
