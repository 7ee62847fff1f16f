//! Which lessons a class is given, and when: one form for them all.

use std::collections::HashMap;

use academy_store::Reassignment;
use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;

use super::{Instructor, dates};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::{render, render_as};
use crate::{AppState, Error, Result};

#[derive(Template)]
#[template(path = "classes/assignments.html")]
struct Assignments<'a> {
    page: Page,
    member: &'a Instructor,
    rows: Vec<Row>,
}

/// Its fields are `assign-LESSON`, `release-LESSON`, `due-LESSON` and `was-LESSON`.
struct Row {
    lesson: String,
    /// `None` for a lesson that the course no longer has.
    title: Option<String>,
    is_assigned: bool,
    release: String,
    due: String,
    /// How the row was when the form was shown. Only rows that differ are saved, so that two
    /// instructors do not undo each other's changes to other lessons.
    was: String,
    refusal: Option<Refusal>,
}

impl Row {
    fn state(&self) -> String {
        format!("{}/{}/{}", self.is_assigned, self.release, self.due)
    }

    /// False if the form has no such row.
    fn fill(&mut self, fields: &HashMap<String, String>) -> bool {
        let field = |name| fields.get(&format!("{name}-{}", self.lesson)).cloned();
        let (assign, release, due, was) = (
            field("assign"),
            field("release"),
            field("due"),
            field("was"),
        );
        if assign.is_none() && was.is_none() {
            return false;
        }
        (self.release, self.due) = (release.unwrap_or_default(), due.unwrap_or_default());
        self.was = was.unwrap_or_default();
        // Dates for a lesson that was not assigned can only mean that it is to be.
        let is_dated = !self.release.is_empty() || !self.due.is_empty();
        self.is_assigned = assign.is_some() || is_dated && self.was.starts_with("false");
        true
    }

    async fn change(&self, state: &AppState, member: &Instructor) -> Result<Reassignment> {
        let lesson = self.lesson.clone();
        if !self.is_assigned {
            return Ok(Reassignment::Remove { lesson });
        }
        let release_at = dates::read(state, &member.class, "release", &self.release).await?;
        let due_at = dates::read_due(state, &member.class, &self.due).await?;
        if due_at.is_some() && due_at < release_at {
            return Err(Error::invalid("due", "classes-due-before-release"));
        }
        Ok(Reassignment::Set {
            lesson,
            release_at,
            due_at,
        })
    }

    fn blames(&self, field: &str) -> bool {
        self.refusal.as_ref().is_some_and(|it| it.blames(field))
    }
}

impl<'a> Assignments<'a> {
    async fn stored(state: &AppState, member: &'a Instructor) -> Result<Self> {
        let page = member.page("/assignments");
        let course = state
            .course_for(&member.visitor, &member.class.course)
            .await?;
        let edition = course.edition(page.locale.tag());
        let assignments = state.store.assignments(member.class.id).await?;
        let gone = assignments.iter().map(|it| &it.lesson);
        let gone = gone.filter(|id| edition.lesson(id).is_none());
        let rows = edition
            .lessons
            .iter()
            .map(|it| &it.id)
            .chain(gone)
            .map(|id| {
                let assignment = assignments.iter().find(|it| it.lesson == *id);
                let mut row = Row {
                    lesson: id.clone(),
                    title: edition.lesson(id).map(|it| it.title.clone()),
                    is_assigned: assignment.is_some(),
                    release: dates::typed(assignment.and_then(|it| it.release_at)),
                    due: dates::typed(assignment.and_then(|it| it.due_at)),
                    was: String::new(),
                    refusal: None,
                };
                row.was = row.state();
                row
            });
        let rows = rows.collect();
        Ok(Self { page, member, rows })
    }

    fn is_refused(&self) -> bool {
        self.rows.iter().any(|row| row.refusal.is_some())
    }
}

pub async fn show(State(state): State<AppState>, member: Instructor) -> Result<Response> {
    render(&Assignments::stored(&state, &member).await?)
}

pub async fn save(
    State(state): State<AppState>,
    member: Instructor,
    Form(fields): Form<HashMap<String, String>>,
) -> Result<Response> {
    member.check_running()?;
    let mut form = Assignments::stored(&state, &member).await?;
    let mut changes = Vec::new();
    for row in &mut form.rows {
        if row.fill(&fields) && row.state() != row.was {
            match row.change(&state, &member).await {
                Ok(change) => changes.push(change),
                Err(error) => row.refusal = member.refusal(Some(error)),
            }
        }
    }
    if form.is_refused() {
        return render_as(StatusCode::BAD_REQUEST, &form);
    }
    state
        .store
        .reassign(&member.class, member.user.id, &changes)
        .await?;
    Ok(member.saved("/assignments"))
}
