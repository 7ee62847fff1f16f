//! Places in a course that a link can name, and their addresses on the site.

use academy_trace::lab::Lab;

use crate::fault::instead_of;
use crate::{Edition, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Lesson(String),
    Page(String),
    Glossary,
    Exercise(String),
    Lab(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub target: Target,
    /// Empty for the top of the page.
    pub anchor: String,
}

impl Link {
    /// `here` is what a bare `#anchor` refers to.
    pub fn parse(url: &str, here: &Target) -> Option<Self> {
        let (place, mut anchor) = url.split_once('#').unwrap_or((url, ""));
        let target = match place.split_once(':') {
            None if place.is_empty() && !anchor.is_empty() => here.clone(),
            Some(("lesson", id)) => Target::Lesson(id.to_owned()),
            Some(("page", id)) => Target::Page(id.to_owned()),
            Some(("exercise", id)) => Target::Exercise(id.to_owned()),
            Some(("lab", id)) => Target::Lab(id.to_owned()),
            Some(("glossary", term)) if anchor.is_empty() => {
                anchor = term;
                Target::Glossary
            }
            _ => return None,
        };
        // A preview shows a link before it is checked, and it must not lead out of the course.
        if place.contains(['/', '\\', '.', '%']) {
            return None;
        }
        let anchor = anchor.to_owned();
        Some(Self { target, anchor })
    }

    pub fn url(&self, course: &str) -> String {
        let path = match &self.target {
            Target::Lesson(id) => format!("/courses/{course}/{id}"),
            Target::Page(id) => format!("/courses/{course}/pages/{id}"),
            Target::Glossary => format!("/courses/{course}/glossary"),
            Target::Exercise(id) => format!("/courses/{course}/exercises/{id}"),
            Target::Lab(id) => format!("/labs/{id}"),
        };
        match self.anchor.as_str() {
            "" => path,
            anchor => format!("{path}#{anchor}"),
        }
    }

    /// The problem and its fix, if the link leads nowhere.
    pub fn check(&self, edition: &Edition) -> Result<(), (String, String)> {
        fn ids(steps: &[Step]) -> Vec<&str> {
            steps.iter().map(|step| step.id.as_str()).collect()
        }
        let anchors = match &self.target {
            Target::Lesson(id) => {
                let lesson = find("lesson", id, &edition.lessons, |lesson| &lesson.id)?;
                let parts = [
                    ("quiz", !lesson.quiz.is_empty()),
                    ("exercises", !lesson.exercises.is_empty()),
                    ("recap", lesson.recap.is_some()),
                    ("questions", !lesson.common_questions.is_empty()),
                    ("reading", lesson.further_reading.is_some()),
                ];
                let mut anchors = ids(&lesson.steps);
                anchors.extend(parts.iter().filter(|part| part.1).map(|part| part.0));
                anchors
            }
            Target::Page(id) => ids(&find("page", id, &edition.pages, |page| &page.id)?.steps),
            Target::Glossary => match &edition.glossary {
                Some(glossary) => ids(&glossary.steps),
                None => return Err(("there is no glossary".into(), "add glossary.md".into())),
            },
            Target::Exercise(id) => {
                find("exercise", id, &edition.exercises, |exercise| &exercise.id)?;
                Vec::new()
            }
            Target::Lab(id) => {
                find("lab", id, &Lab::ALL, |lab| lab.as_str())?;
                Vec::new()
            }
        };
        if !self.anchor.is_empty() {
            find("step or term", &self.anchor, &anchors, |anchor| anchor)?;
        }
        Ok(())
    }
}

pub(crate) fn find<'a, T>(
    kind: &str,
    id: &str,
    all: &'a [T],
    id_of: fn(&T) -> &str,
) -> Result<&'a T, (String, String)> {
    all.iter().find(|item| id_of(item) == id).ok_or_else(|| {
        let fix = instead_of(id, all.iter().map(id_of));
        (format!("there is no {kind} `{id}`"), fix)
    })
}
