//! The terms of one course, counted for each passage over all its languages.
//!
//! It holds nothing of hints, solutions, or a quiz's choices and explanations.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use academy_i18n::Locale;

use super::loanwords;
use super::terms::{Script, pairs, stem, words};
use crate::links::{Link, Target};
use crate::{Block, Course, Edition, Html, Lesson, Seed, Step};

/// What a word counts for, where one in a step's text counts 1.
const IN_HEADING: f64 = 3.0;
const IN_DIAGRAM: f64 = 0.6;
const IN_DEFINITION: f64 = 0.3;
const IN_PROGRAM: f64 = 0.15;

/// Where a passage is. All editions have the same places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub link: Link,
    /// Among a lesson's common questions, which share one anchor.
    pub question: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Document {
    /// `None` for text that points to its lesson and is never quoted.
    pub spot: Option<Spot>,
    pub lesson: Option<String>,
    pub length: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Counts {
    pub(super) documents: Vec<Document>,
    /// A term's weighted count in each document that has it.
    pub(super) postings: HashMap<String, BTreeMap<usize, f64>>,
    /// Spaced words as they are written, to correct a spelling by.
    pub(super) spellings: BTreeSet<String>,
    /// The stems of the headings' words, by their consonants.
    pub(super) sounds: HashMap<String, BTreeSet<String>>,
    places: HashMap<String, usize>,
}

impl Counts {
    pub(super) fn of(course: &Course) -> Self {
        let mut counts = Self::default();
        for edition in course.editions() {
            for lesson in &edition.lessons {
                counts.add_lesson(course, edition, lesson);
            }
            let pages = (edition.pages.iter()).map(|page| (Target::Page(page.id.clone()), page));
            let glossary = edition.glossary.iter().map(|page| (Target::Glossary, page));
            for (target, page) in pages.chain(glossary) {
                for step in &page.steps {
                    counts.add_step(course, edition, &target, step);
                }
            }
        }
        counts
    }

    fn add_lesson(&mut self, course: &Course, edition: &Edition, lesson: &Lesson) {
        let target = Target::Lesson(lesson.id.clone());
        for step in &lesson.steps {
            self.add_step(course, edition, &target, step);
        }
        for (number, entry) in lesson.common_questions.iter().enumerate() {
            let document = self.quotable(&target, "questions", Some(number));
            self.add_heading(document, &entry.question.text());
            self.add(document, &entry.answer.text(), 1.0);
        }
        let head = self.evidence(lesson, "head");
        self.add_heading(head, &lesson.title);
        self.add(head, &lesson.summary_text, 1.0);
        if let Some(recap) = &lesson.recap {
            self.add(head, &recap.text(), 1.0);
        }
        for question in &lesson.quiz {
            let document = self.evidence(lesson, &format!("quiz {}", question.id));
            self.add(document, &question.view(Seed(0)).prompt.text(), 1.0);
        }
        for exercise in (lesson.exercises.iter()).filter_map(|id| edition.exercise(id)) {
            let document = self.evidence(lesson, &format!("exercise {}", exercise.id));
            self.add_heading(document, &exercise.title);
            self.add(document, &exercise.task_text, 1.0);
        }
    }

    fn add_step(&mut self, course: &Course, edition: &Edition, target: &Target, step: &Step) {
        let document = self.quotable(target, &step.id, None);
        self.add_heading(document, &step.title);
        self.add(document, &step.text, 1.0);
        let terms = edition.glossary.iter().flat_map(|glossary| &glossary.steps);
        for block in &step.blocks {
            match block {
                Block::Example(example) => {
                    self.add(document, &example.title, 1.0);
                    self.add(document, &example.summary, 1.0);
                    self.add(document, &example.source, IN_PROGRAM);
                }
                Block::Html(html) if *target != Target::Glossary => {
                    for start in html.as_str().split("<svg").skip(1) {
                        let diagram = start.split("</svg>").next().unwrap_or_default();
                        let labels = Html(diagram.replace('<', " <")).text();
                        self.add(document, &labels, IN_DIAGRAM);
                    }
                    // A term's definition says the same in other words.
                    let href = |term: &Step| format!("/glossary#{}\"", term.id);
                    for term in terms.clone().filter(|it| html.as_str().contains(&href(it))) {
                        self.add(document, &term.text, IN_DEFINITION);
                    }
                }
                _ => {}
            }
        }
        // The name of a finding is the symptom that its step explains.
        let (locale, anchor) = (Locale::negotiate(&edition.language), step.id.clone());
        let target = target.clone();
        let url = Link { target, anchor }.url(&course.id);
        for (kind, _) in (edition.explanations.iter()).filter(|(_, step)| step.url == url) {
            self.add(document, kind, 1.0);
            self.add_heading(document, &locale.text(&format!("wb-kind-{kind}")));
        }
    }

    fn quotable(&mut self, target: &Target, anchor: &str, question: Option<usize>) -> usize {
        let lesson = match target {
            Target::Lesson(id) => Some(id.clone()),
            _ => None,
        };
        let (target, anchor) = (target.clone(), anchor.to_owned());
        let link = Link { target, anchor };
        let name = format!("{} {question:?}", link.url(""));
        self.document(name, Some(Spot { link, question }), lesson)
    }

    fn evidence(&mut self, lesson: &Lesson, part: &str) -> usize {
        let name = format!("{} {part}", lesson.id);
        self.document(name, None, Some(lesson.id.clone()))
    }

    fn document(&mut self, name: String, spot: Option<Spot>, lesson: Option<String>) -> usize {
        *self.places.entry(name).or_insert_with(|| {
            let length = 0.0;
            self.documents.push(Document {
                spot,
                lesson,
                length,
            });
            self.documents.len() - 1
        })
    }

    fn add_heading(&mut self, document: usize, text: &str) {
        self.add(document, text, IN_HEADING);
        for word in words(text).iter().filter(|word| word.text.is_ascii()) {
            let sound = self.sounds.entry(loanwords::of_english(&word.text));
            sound.or_default().insert(stem(&word.text));
        }
    }

    fn add(&mut self, document: usize, text: &str, weight: f64) {
        let words = words(text);
        self.documents[document].length += weight * words.len() as f64;
        let terms = words.iter().flat_map(|word| &word.terms);
        for term in terms.map(|(term, _)| term.clone()).chain(pairs(&words)) {
            let postings = self.postings.entry(term).or_default();
            *postings.entry(document).or_default() += weight;
        }
        let spaced = words.into_iter().filter(|it| it.script == Script::Spaced);
        self.spellings.extend(spaced.map(|word| word.text));
    }
}
