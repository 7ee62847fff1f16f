//! The playground: any whole program, and a gallery of every course's examples.

use academy_course::{Edition, Example, Html, highlight};
use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;

use super::{Seat, bench_scripts};
use crate::pages::page::{Page, render};
use crate::{AppState, Error, Result, Visitor};

const FIRST_PROGRAM: &str = include_str!("first-program.cu");

#[derive(Deserialize)]
pub struct Choice {
    course: Option<String>,
    example: Option<String>,
}

#[derive(Template)]
#[template(path = "workbench/playground.html")]
struct PlaygroundPage<'a> {
    page: Page,
    scripts: String,
    seat: Seat,
    /// Each course that has examples, by id.
    gallery: Vec<(&'a str, &'a Edition, Vec<&'a Example>)>,
    chosen: Option<&'a Example>,
    code: Html,
}

impl PlaygroundPage<'_> {
    /// By identity, as two courses may have an example with the same id.
    fn is_chosen(&self, example: &Example) -> bool {
        self.chosen
            .is_some_and(|chosen| std::ptr::eq(chosen, example))
    }
}

pub async fn show(
    State(state): State<AppState>,
    Query(choice): Query<Choice>,
    visitor: Visitor,
) -> Result<Response> {
    let page = Page::new(&visitor);
    let courses = state.courses_for(&visitor).await?;
    let gallery: Vec<_> = courses
        .iter()
        .map(|course| {
            let edition = course.edition(page.locale.tag());
            (course.id.as_str(), edition, course.examples(edition))
        })
        .filter(|(.., examples)| !examples.is_empty())
        .collect();
    let find = |id: &str| {
        let mut shelves = gallery.iter();
        let (.., examples) =
            shelves.find(|(course, ..)| Some(*course) == choice.course.as_deref())?;
        examples.iter().copied().find(|example| example.id == id)
    };
    let chosen = match &choice.example {
        Some(id) => Some(find(id).ok_or(Error::NotFound)?),
        None => None,
    };
    let page = PlaygroundPage {
        scripts: bench_scripts(page.locale, "playground"),
        page,
        seat: Seat::of(&visitor, &state),
        code: highlight(chosen.map_or(FIRST_PROGRAM, |example| &example.source)),
        gallery,
        chosen,
    };
    render(&page)
}
