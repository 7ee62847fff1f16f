//! An exercise: its task and contract beside the editor.

use academy_course::{Edition, Exercise, Html, highlight};
use academy_i18n::Locale;
use academy_trace::Message;
use askama::Template;
use axum::extract::{Path, State};
use axum::response::Response;

use super::contract::Contract;
use super::{Seat, bench_scripts};
use crate::api::terms::Assignment;
use crate::pages::page::{Page, render};
use crate::pages::urls;
use crate::{AppState, CourseView, Error, Result, Visitor};

#[derive(Template)]
#[template(path = "workbench/exercise.html")]
struct ExercisePage<'a> {
    page: Page,
    scripts: String,
    seat: Seat,
    course: &'a str,
    lesson_title: &'a str,
    place: String,
    exercise: &'a Exercise,
    contract: Contract,
    code: Html,
    next: Next,
    tutor: String,
    assignment: Option<Assignment>,
}

struct Next {
    url: String,
    label: String,
}

pub async fn show(
    State(state): State<AppState>,
    Path((course, id)): Path<(String, String)>,
    visitor: Visitor,
) -> Result<Response> {
    let page = Page::new(&visitor);
    let course = state.course_for(&visitor, &course).await?;
    let locale = page.locale;
    let edition = course.edition(locale.tag());
    let exercise = course.exercise(locale.tag(), &id)?;
    let lesson = edition.lesson(&exercise.lesson).ok_or(Error::NotFound)?;
    let before = lesson.exercises.iter().take_while(|other| **other != id);
    let place = Message::new("workbench-place")
        .with("number", before.count() + 1)
        .with("all", lesson.exercises.len());
    let page = ExercisePage {
        tutor: crate::tutor::page::launcher(&page, &course, "", &id)?,
        page,
        scripts: bench_scripts(locale, "exercise"),
        seat: Seat::of(&visitor, &state),
        course: &course.id,
        lesson_title: &lesson.title,
        place: locale.message(&place),
        exercise,
        contract: Contract::of(exercise, locale),
        code: highlight(&exercise.starter),
        next: next(&course, edition, exercise, locale),
        assignment: Assignment::of(&state, &visitor, &course, exercise).await?,
    };
    render(&page)
}

/// The lesson's next exercise, else its recap, else the next lesson, else the course's end.
fn next(view: &CourseView, edition: &Edition, exercise: &Exercise, locale: Locale) -> Next {
    let course = &view.id;
    let link = |url: String, label: &str, title: &str| Next {
        url,
        label: locale.message(&Message::new(label).with("title", title)),
    };
    let exercises = edition.exercises.iter();
    let following = exercises.skip_while(|other| other.id != exercise.id).nth(1);
    if let Some(next) = following.filter(|next| next.lesson == exercise.lesson) {
        let url = urls::exercise(course, &next.id);
        return link(url, "workbench-next-exercise", &next.title);
    }
    let lessons = edition.lessons.iter().filter(|it| view.may_read(&it.id));
    let mut lessons = lessons.skip_while(|lesson| lesson.id != exercise.lesson);
    match (lessons.next(), lessons.next()) {
        (Some(own), _) if own.recap.is_some() => link(
            urls::lesson(course, &own.id) + "#recap",
            "workbench-next-recap",
            "",
        ),
        (_, Some(next)) => link(
            urls::lesson(course, &next.id),
            "workbench-next-lesson",
            &next.title,
        ),
        _ => link(urls::completion(course), "workbench-next-finish", ""),
    }
}
