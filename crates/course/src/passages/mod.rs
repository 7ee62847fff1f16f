//! Finds the passages that answer a question in a learner's own words.
//!
//! Unlike a search, it needs only some of the words, forgives their spelling, and judges whether
//! the courses cover the question at all. All that it knows of a subject comes from the courses.

mod excerpt;
mod index;
mod loanwords;
mod query;
mod rank;
mod terms;

pub(crate) use index::Counts;
use index::Spot;

use crate::links::{Link, Target};
use crate::{Block, Course, Html};

/// What one reader may read.
pub struct Library<'a> {
    language: String,
    shelves: Vec<Shelf<'a>>,
    /// The course and the lesson that the reader is in.
    place: Option<(String, Option<String>)>,
}

struct Shelf<'a> {
    course: &'a Course,
    lessons: Vec<&'a str>,
}

impl<'a> Shelf<'a> {
    fn counts(&self) -> &'a Counts {
        let counts = &self.course.main().index.passages;
        counts.get_or_init(|| Counts::of(self.course))
    }

    /// Pages and the glossary belong to no lesson, and are always open.
    fn has(&self, lesson: Option<&str>) -> bool {
        lesson.is_none_or(|lesson| self.lessons.contains(&lesson))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Covered,
    /// Some of the question's words are there, which may be chance.
    Doubtful,
    Uncovered,
}

#[derive(Debug)]
pub struct Ranking<'a> {
    pub coverage: Coverage,
    /// The best passage of the likeliest lesson, and of the next if that comes near.
    pub lessons: Vec<Passage<'a>>,
    /// Of lessons, pages and glossaries, best first.
    pub passages: Vec<Passage<'a>>,
}

impl<'a> Ranking<'a> {
    /// What an answer links: a step of each of the likeliest lessons, and then the best passage
    /// if it is neither. Nothing for a question that is not covered.
    pub fn sources(&self) -> Vec<&Passage<'a>> {
        let best = self
            .passages
            .first()
            .filter(|it| !self.lessons.contains(it));
        let all = self.lessons.iter().chain(best);
        all.filter(|_| self.coverage != Coverage::Uncovered)
            .collect()
    }
}

impl<'a> Library<'a> {
    /// Passages come in `language`, whichever the question is in.
    pub fn new(language: &str) -> Self {
        Self {
            language: language.to_owned(),
            shelves: Vec::new(),
            place: None,
        }
    }

    /// `is_open` is asked about each lesson's id.
    pub fn add(&mut self, course: &'a Course, is_open: impl Fn(&str) -> bool) {
        let lessons = course.main().lessons.iter().map(|it| it.id.as_str());
        let lessons = lessons.filter(|id| is_open(id)).collect();
        self.shelves.push(Shelf { course, lessons });
    }

    /// Where the reader is decides between passages that match about as well.
    pub fn prefer(&mut self, course: &str, lesson: Option<&str>) {
        self.place = Some((course.to_owned(), lesson.map(str::to_owned)));
    }

    /// The first call for a course counts its terms, which takes a moment.
    pub fn find(&self, question: &str) -> Ranking<'a> {
        rank::rank(self, question)
    }

    /// The step at an address of the site, if the reader may read it.
    pub fn step(&self, url: &str) -> Option<Passage<'a>> {
        self.shelves.iter().find_map(|shelf| {
            let documents = shelf.counts().documents.iter();
            let open = documents.filter(|it| shelf.has(it.lesson.as_deref()));
            let mut spots = open.filter_map(|it| it.spot.as_ref());
            let spot = spots.find(|spot| spot.link.url(&shelf.course.id) == url)?;
            Passage::at(shelf.course, &self.language, spot)
        })
    }

    fn preference(&self, shelf: usize, lesson: Option<&str>) -> f64 {
        match &self.place {
            Some((course, _)) if *course != self.shelves[shelf].course.id => 0.45,
            Some((_, Some(own))) if lesson == Some(own) => 1.15,
            _ => 1.0,
        }
    }
}

/// Whether anything is left of `text` without its grammar: "why is that?" names no subject.
pub fn names_a_subject(text: &str) -> bool {
    let mut words = terms::words(text).into_iter();
    words.any(|word| word.script != terms::Script::Hiragana)
}

/// A step, a common question with its answer, or a term of the glossary.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage<'a> {
    pub course: &'a str,
    /// The id of its lesson or page, or `glossary`.
    pub page: &'a str,
    pub in_lesson: bool,
    pub page_title: &'a str,
    pub anchor: String,
    pub heading: String,
    pub language: &'a str,
    pub url: String,
    /// All of it, as plain text.
    pub text: String,
    pieces: Vec<Html>,
}

impl<'a> Passage<'a> {
    /// The paragraphs that bear most on `question`. Empty for a step that is only an example.
    pub fn excerpt(&self, question: &str) -> Html {
        excerpt::best(&self.pieces, question)
    }

    /// `None` where a translation has fewer common questions than another.
    fn at(course: &'a Course, language: &str, spot: &Spot) -> Option<Self> {
        let edition = course.edition(language);
        let of_page = |page: &'a crate::Page| (&page.id, &page.title, &page.steps, None);
        let (page, page_title, steps, lesson) = match &spot.link.target {
            Target::Lesson(id) => {
                let lesson = edition.lesson(id)?;
                (&lesson.id, &lesson.title, &lesson.steps, Some(lesson))
            }
            Target::Page(id) => of_page(edition.page(id)?),
            _ => of_page(edition.glossary.as_ref()?),
        };
        let (heading, language, text, pieces) = match lesson.zip(spot.question) {
            Some((lesson, number)) => {
                let entry = lesson.common_questions.get(number)?;
                let pieces = excerpt::pieces(&[Block::Html(entry.answer.clone())]);
                (
                    entry.question.text(),
                    &lesson.language,
                    entry.answer.text(),
                    pieces,
                )
            }
            None => {
                let step = steps.iter().find(|step| step.id == spot.link.anchor)?;
                let pieces = excerpt::pieces(&step.blocks);
                (
                    step.title.clone(),
                    &step.language,
                    step.text.clone(),
                    pieces,
                )
            }
        };
        Some(Self {
            course: &course.id,
            page,
            in_lesson: lesson.is_some(),
            page_title,
            anchor: spot.link.anchor.clone(),
            heading,
            language,
            url: spot.link.url(&course.id),
            text,
            pieces,
        })
    }

    /// A lesson's first step.
    fn opening(course: &'a Course, language: &str, lesson: &str) -> Option<Self> {
        let link = Link {
            anchor: course.main().lesson(lesson)?.steps.first()?.id.clone(),
            target: Target::Lesson(lesson.to_owned()),
        };
        let question = None;
        Self::at(course, language, &Spot { link, question })
    }
}
