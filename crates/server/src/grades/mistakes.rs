//! The page of what a class gets wrong.

use std::cmp::Reverse;

use academy_trace::Severity;
use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use utoipa::IntoParams;

use super::syllabus::{Kind, Section, Syllabus};
use super::tally::{Trouble, Troubles, troubles};
use crate::classes::Staff;
use crate::pages::Page;
use crate::pages::page::render;
use crate::{AppState, Result};

/// Mistakes of one item, on the page of all lessons and on that of one.
const IN_BRIEF: usize = 4;
const IN_FULL: usize = 12;
const HEADLINES: usize = 5;

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub struct Scope {
    /// Only this lesson's items, with up to 12 mistakes of each and not 4.
    #[param(required = false)]
    lesson: String,
}

impl Scope {
    pub async fn troubles<'a>(
        &self,
        state: &AppState,
        staff: &Staff,
        syllabus: &'a Syllabus,
    ) -> Result<Vec<Troubles<'a>>> {
        let (items, most) = match self.lesson.as_str() {
            "" => (&syllabus.items[..], IN_BRIEF),
            lesson => (syllabus.items_in(syllabus.section(lesson)?), IN_FULL),
        };
        troubles(state, staff, syllabus, items, most).await
    }
}

#[derive(Template)]
#[template(path = "grades/mistakes.html")]
struct Mistakes<'a> {
    page: Page,
    staff: &'a Staff,
    syllabus: &'a Syllabus,
    scope: Scope,
    /// Of the items that have any.
    troubles: Vec<Troubles<'a>>,
}

impl Mistakes<'_> {
    /// What holds up the most learners now. A failed check names no cause, and a prediction that
    /// missed is the lesson working.
    fn headlines(&self) -> Vec<(&Troubles<'_>, &Trouble)> {
        let all = self.troubles.iter();
        let all = all.filter(|troubles| troubles.item.kind != Kind::Prediction);
        let all = all.flat_map(|troubles| troubles.mistakes.iter().map(move |it| (troubles, it)));
        let mut causes: Vec<_> = all.filter(|(_, it)| it.kind != "check").collect();
        causes.sort_by_key(|(_, it)| Reverse((it.stuck, it.learners)));
        causes.truncate(HEADLINES);
        causes
    }

    /// Exercises first.
    fn within(&self, section: &Section) -> Vec<&Troubles<'_>> {
        let is_in = |it: &&Troubles<'_>| self.syllabus.sections[it.item.section].id == section.id;
        let mut found: Vec<_> = self.troubles.iter().filter(is_in).collect();
        found.sort_by_key(|it| it.item.kind != Kind::Exercise);
        found
    }

    /// The tone and words of its badge.
    fn label(&self, trouble: &Trouble) -> (&'static str, String) {
        match trouble.severity {
            Some(Severity::Error) => ("error", self.page.t("wb-severity-error")),
            Some(_) => ("warning", self.page.t("wb-severity-warning")),
            None => ("plain", self.page.variant("grades-sort", trouble.kind)),
        }
    }
}

pub async fn show(
    State(state): State<AppState>,
    staff: Staff,
    Query(scope): Query<Scope>,
) -> Result<Response> {
    let syllabus = Syllabus::load(&state, &staff).await?;
    let mut troubles = scope.troubles(&state, &staff, &syllabus).await?;
    troubles.retain(|it| !it.mistakes.is_empty());
    render(&Mistakes {
        page: Page::new(&staff.visitor),
        staff: &staff,
        syllabus: &syllabus,
        scope,
        troubles,
    })
}
