//! What a file of a draft looks like to a learner, from the site's own templates.

use academy_course::{Block, Edition, Exercise, Lesson, Question, Seed};
use academy_i18n::Locale;
use askama::Template;

use super::author::Author;
use super::reading::Reading;
use crate::Result;
use crate::pages::quiz::{Card, Fields};
use crate::pages::workbench::contract::Contract;
use crate::pages::{Page, urls};

pub struct Preview<'a> {
    page: Page,
    journey: Journey<'a>,
    edition: &'a Edition,
    reading: &'a Reading,
    seed: Seed,
}

/// As much of one as `parts/blocks.html` asks for.
struct Journey<'a> {
    id: &'a str,
}

enum Subject<'a> {
    Course,
    /// Without its text, for a file of the quiz.
    Lesson(&'a Lesson, bool),
    Page(&'a academy_course::Page),
    Exercise(&'a Exercise, Box<Contract>),
}

#[derive(Template)]
#[template(path = "studio/preview.html")]
struct Shown<'a> {
    page: &'a Page,
    journey: &'a Journey<'a>,
    edition: &'a Edition,
    subject: Subject<'a>,
    questions: Vec<Card<'a>>,
}

impl<'a> Preview<'a> {
    /// `None` while `course.toml` cannot be read.
    pub fn new(author: &'a Author, reading: &'a Reading, language: &str) -> Option<Self> {
        let edition = reading.review.draft()?.edition(language);
        let mut page = Page::new(&author.visitor);
        page.locale = Locale::from_tag(&edition.language).unwrap_or(page.locale);
        Some(Self {
            page,
            journey: Journey {
                id: &author.course.id,
            },
            edition,
            reading,
            seed: Seed(author.visitor.seed()),
        })
    }

    /// `keys` shows each question as it is once it has been answered rightly.
    pub fn of(&self, file: &str, keys: bool) -> Result<Option<String>> {
        let Some(subject) = self.subject(file) else {
            return Ok(None);
        };
        let mut questions = Vec::new();
        if let Subject::Lesson(lesson, _) = subject {
            questions.extend(lesson.quiz.iter().map(|question| {
                let key = keys.then(|| question.right_answer(self.seed)).flatten();
                self.card(lesson, question, key.as_ref().map(Fields::of))
            }));
        }
        let shown = Shown {
            page: &self.page,
            journey: &self.journey,
            edition: self.edition,
            subject,
            questions,
        };
        Ok(Some(shown.render()?))
    }

    /// A question's card after an answer, which is stored nowhere.
    pub fn answered(&self, lesson: &str, question: &str, fields: Fields) -> Option<Card<'_>> {
        let lesson = self.edition.lesson(lesson)?;
        Some(self.card(lesson, lesson.question(question)?, Some(fields)))
    }

    fn card(&self, lesson: &Lesson, question: &Question, fields: Option<Fields>) -> Card<'_> {
        let action = format!("/preview/{}/{}", lesson.id, question.id);
        let action = super::url(self.journey.id, &action);
        let action = urls::with(&action, "language", &self.edition.language);
        Card::preview(&self.page, action, lesson, question, self.seed, fields)
    }

    fn subject(&self, file: &str) -> Option<Subject<'a>> {
        let edition = self.edition;
        let parts: Vec<_> = file.split('/').collect();
        let stem = parts.last()?.split('.').next()?;
        match parts[..] {
            [_] if stem == "course" => Some(Subject::Course),
            [_] if stem == "glossary" => edition.glossary.as_ref().map(Subject::Page),
            ["pages", _] => edition.page(stem).map(Subject::Page),
            ["lessons", id, _] => {
                let (lesson, with_text) = (edition.lesson(id)?, stem == "lesson");
                (with_text || !lesson.quiz.is_empty()).then_some(Subject::Lesson(lesson, with_text))
            }
            ["exercises", id, ..] => edition.exercise(id).map(|exercise| {
                Subject::Exercise(exercise, Box::new(Contract::of(exercise, self.page.locale)))
            }),
            ["diagrams", _] => self.user_of(&format!("(diagram:{stem})")),
            ["examples", _] => self.user_of(&format!("(example:{stem})")),
            _ => None,
        }
    }

    /// The first text that shows a diagram or an example.
    fn user_of(&self, embed: &str) -> Option<Subject<'a>> {
        let embedded = |path: &str| path.starts_with("diagrams/") || path.starts_with("examples/");
        let files = self.reading.files.iter();
        let mut users = files.filter(|(path, text)| !embedded(path) && text.contains(embed));
        users.find_map(|(path, _)| self.subject(path))
    }
}
