//! Search across every course, in every language that it has.

use std::cmp::Reverse;

use academy_course::{Hit, MAX_QUERY_CHARS};
use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;

use super::page::render;
use super::{Page, urls};
use crate::{AppState, Result, Visitor};

const MAX_RESULTS: usize = 30;

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: String,
}

#[derive(Template)]
#[template(path = "search.html")]
struct Results<'a> {
    page: &'a Page,
    query: &'a str,
    /// Each with the title of its course.
    hits: Vec<(&'a str, Hit)>,
    /// Address and title, for when nothing is found.
    glossaries: Vec<(String, String)>,
}

pub async fn show(
    State(state): State<AppState>,
    visitor: Visitor,
    Query(search): Query<Search>,
) -> Result<Response> {
    let page = Page::new(&visitor);
    let language = page.locale.tag();
    let query: String = search.q.trim().chars().take(MAX_QUERY_CHARS).collect();
    let courses = state.courses_for(&visitor).await?;
    let (mut hits, mut glossaries) = (Vec::new(), Vec::new());
    for course in &courses {
        let edition = course.edition(language);
        let found = course.search(&query, language).into_iter();
        let exercises = urls::exercise(&course.id, "");
        let found = found.filter(|hit| match &hit.lesson {
            Some(lesson) if hit.url.starts_with(&exercises) => course.may_practise(lesson),
            Some(lesson) => course.may_read(lesson),
            None => true,
        });
        hits.extend(found.map(|hit| (edition.title.as_str(), hit)));
        if let Some(glossary) = &edition.glossary {
            let title = format!("{} · {}", edition.title, glossary.title);
            glossaries.push((urls::glossary(&course.id), title));
        }
    }
    hits.sort_by_key(|(_, hit)| Reverse(hit.score));
    hits.truncate(MAX_RESULTS);
    render(&Results {
        page: &page,
        query: &query,
        hits,
        glossaries,
    })
}
