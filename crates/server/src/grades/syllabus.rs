//! What a class is graded on: the questions and exercises of its released lessons.

use std::ops::Range;

use academy_course::{Edition, Lesson, Question, QuestionKind, Seed};
use academy_i18n::Locale;
use academy_store::Class;
use academy_store::grades::{ItemKey, Points};
use academy_trace::Message;
use time::OffsetDateTime;

use crate::classes::Member;
use crate::pages::urls;
use crate::{AppState, CourseView, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Exercise,
    Question,
    Prediction,
}

impl Kind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Exercise => "exercise",
            Self::Question => "question",
            Self::Prediction => "prediction",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub key: ItemKey,
    /// The author's, within its lesson or course.
    pub id: String,
    /// Its place in [`Syllabus::sections`].
    pub section: usize,
    pub kind: Kind,
    pub title: String,
    pub points: Points,
    /// Where a learner works on it.
    pub url: String,
}

/// An assigned lesson.
#[derive(Clone, Debug)]
pub struct Section {
    pub id: String,
    pub title: String,
    pub due: Option<OffsetDateTime>,
    pub assigned_at: OffsetDateTime,
    /// Places in [`Syllabus::items`].
    pub items: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Syllabus {
    pub class: Class,
    pub course: CourseView,
    pub locale: Locale,
    pub sections: Vec<Section>,
    pub items: Vec<Item>,
    /// Assigned lessons that count only from their release.
    pub unreleased: usize,
}

impl Syllabus {
    pub async fn load(state: &AppState, member: &Member) -> Result<Self> {
        let (class, locale) = (member.class.clone(), member.visitor.locale);
        let course = state.course_for(&member.visitor, &class.course).await?;
        let course = state.as_it_ended(course, &class).await?;
        let assignments = state.store.assignments(class.id).await?;
        let (mut sections, mut items, mut unreleased) = (Vec::new(), Vec::new(), 0);
        let edition = course.edition(locale.tag());
        for lesson in &edition.lessons {
            let Some(assignment) = assignments.iter().find(|it| it.lesson == lesson.id) else {
                continue;
            };
            if assignment
                .release_at
                .is_some_and(|at| at > class.ended_at.unwrap_or(course.now))
            {
                unreleased += usize::from(class.ended_at.is_none());
                continue;
            }
            let first = items.len();
            items.extend(items_of(
                &course.id,
                edition,
                lesson,
                sections.len(),
                locale,
            ));
            sections.push(Section {
                id: lesson.id.clone(),
                title: lesson.title.clone(),
                due: assignment.due_at,
                assigned_at: assignment.assigned_at,
                items: first..items.len(),
            });
        }
        Ok(Self {
            class,
            course,
            locale,
            sections,
            items,
            unreleased,
        })
    }

    /// With that item and its lesson alone.
    pub fn only(mut self, key: &str) -> Result<Self> {
        let mut item = self.item(key).ok_or(Error::NotFound)?.clone();
        let mut section = self.sections.swap_remove(item.section);
        (item.section, section.items) = (0, 0..1);
        (self.items, self.sections) = (vec![item], vec![section]);
        Ok(self)
    }

    pub fn item(&self, key: &str) -> Option<&Item> {
        self.items.iter().find(|item| item.key.as_str() == key)
    }

    pub fn section(&self, id: &str) -> Result<&Section> {
        let mut sections = self.sections.iter();
        sections.find(|it| it.id == id).ok_or(Error::NotFound)
    }

    pub fn items_in(&self, section: &Section) -> &[Item] {
        &self.items[section.items.clone()]
    }

    pub fn all(&self) -> Range<usize> {
        0..self.items.len()
    }

    pub fn possible(&self, items: &Range<usize>) -> Points {
        self.items[items.clone()].iter().map(|it| it.points).sum()
    }

    pub fn edition(&self) -> &Edition {
        self.course.edition(self.locale.tag())
    }

    /// `None` for an exercise.
    pub fn question(&self, item: &Item) -> Option<&Question> {
        let lesson = self.edition().lesson(&self.sections[item.section].id)?;
        (lesson.question(&item.id)).filter(|_| item.kind != Kind::Exercise)
    }

    /// The start of a question, as plain text with that learner's values. Empty for an exercise.
    pub fn gist(&self, item: &Item, seed: u64) -> String {
        const CHARS: usize = 110;
        let prompt = self.question(item).map(|it| it.view(Seed(seed)).prompt);
        let text = prompt.unwrap_or_default().text();
        match text.char_indices().nth(CHARS) {
            Some((end, _)) => {
                let whole_words = text[..end].trim_end_matches(|c: char| c.is_ascii_graphic());
                format!("{}…", whole_words.trim_end())
            }
            None => text,
        }
    }

    /// A title that says which lesson a question is in.
    pub fn full_title(&self, item: &Item) -> String {
        let title = Message::new("grades-item-in-lesson").with("item", &item.title);
        let lesson = &self.sections[item.section].title;
        self.locale.message(&title.with("lesson", lesson))
    }
}

fn items_of(
    course: &str,
    edition: &Edition,
    lesson: &Lesson,
    section: usize,
    locale: Locale,
) -> Vec<Item> {
    let questions = lesson
        .quiz
        .iter()
        .zip(1..)
        .map(|(it, number): (_, u32)| Item {
            key: ItemKey::question(&lesson.id, &it.id),
            id: it.id.clone(),
            section,
            kind: match it.kind {
                QuestionKind::Predict => Kind::Prediction,
                _ => Kind::Question,
            },
            title: locale.message(&Message::new("grades-question").with("number", number)),
            points: Points::whole(it.points),
            url: format!("{}#quiz-{}", urls::lesson(course, &lesson.id), it.id),
        });
    let exercises = lesson.exercises.iter();
    let exercises = (exercises.filter_map(|id| edition.exercise(id))).map(|it| Item {
        key: ItemKey::exercise(&it.id),
        id: it.id.clone(),
        section,
        kind: Kind::Exercise,
        title: it.title.clone(),
        points: Points::whole(it.points),
        url: urls::exercise(course, &it.id),
    });
    questions.chain(exercises).collect()
}
