//! Reads, validates and renders a course folder, and marks quiz answers.
//!
//! [`CourseFiles`] holds a folder in memory, wherever it came from. [`Course::load`] turns it
//! into one rendered [`Edition`] for each language, or reports every [`Fault`] in it.
//! A [`Review`] goes further, to the programs that must be run before a course is published.
//! `docs/course-format.md` describes the files.

mod archive;
mod builtin;
mod course;
mod diagram;
mod exercise;
mod explanations;
mod expression;
mod fault;
mod files;
mod harness;
mod highlight;
mod html;
mod links;
mod load;
mod markdown;
mod passages;
mod quiz;
mod review;
mod search;
mod stamp;
mod template;
mod trial;

pub use builtin::{builtin, recording};
pub use course::{Block, CommonQuestion, Course, Edition, Example, Lesson, Outcome, Page, Step};
pub use exercise::{Exercise, ExpectedFailure, Hint, WrongSolution};
pub use explanations::link_findings;
pub use fault::{Fault, Faults};
pub use files::{ContentHash, CourseFiles};
pub use harness::{ANSWER_FILE, HARNESS_FILE, nvcc_line};
pub use highlight::highlight;
pub use html::Html;
pub use markdown::render_untrusted;
pub use passages::{Coverage, Library, Passage, Ranking, names_a_subject};
pub use quiz::{
    Answer, AnswerError, ChoiceFeedback, ChoiceView, Marked, Measured, Question, QuestionKind,
    QuestionView, Seed,
};
pub use review::Review;
pub use search::{Hit, MAX_QUERY_CHARS};
pub use trial::{Role, Trial, Verdict};

/// The version of the folder format that this crate reads.
pub const FORMAT: u32 = 1;
