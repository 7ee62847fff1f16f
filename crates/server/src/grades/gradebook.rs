//! The table of learners by lessons, or by one lesson's items.

use std::cmp::Reverse;
use std::ops::Range;

use academy_store::grades::{Learner, Points};
use askama::Template;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;

use super::book::{Book, Row};
use super::marks::{Mark, shade};
use super::syllabus::Syllabus;
use crate::classes::{Staff, folded};
use crate::pages::page::render;
use crate::pages::{Page, urls};
use crate::{AppState, Result};

const PER_PAGE: usize = 500;
const MAX_QUERY_CHARS: usize = 200;
/// Columns go by these, or by a lesson's or item's key, which cannot hold a capital.
const BY_ID: &str = "";
const BY_NAME: &str = "Name";
const BY_TOTAL: &str = "Total";

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Listing {
    lesson: String,
    q: String,
    sort: String,
    down: bool,
    offset: usize,
}

struct Column {
    key: String,
    title: String,
    /// A question's text.
    hint: String,
    items: Range<usize>,
    possible: Points,
    /// What follows a learner's address in a cell's link.
    suffix: String,
    /// The table of this lesson's items.
    drill: Option<String>,
}

struct Cell<'a> {
    points: Points,
    shade: &'static str,
    suffix: &'a str,
    marks: Vec<&'a Sign>,
}

/// A mark as a cell has room for it.
struct Sign {
    mark: Mark,
    letter: String,
    name: String,
}

#[derive(Template)]
#[template(path = "grades/gradebook.html")]
struct Gradebook<'a> {
    page: Page,
    staff: &'a Staff,
    book: &'a Book,
    listing: Listing,
    /// The total first.
    columns: Vec<Column>,
    rows: Vec<&'a Row>,
    found: usize,
    /// Those that occur.
    signs: Vec<Sign>,
    has_emulated: bool,
}

pub async fn show(
    State(state): State<AppState>,
    staff: Staff,
    Query(mut listing): Query<Listing>,
) -> Result<Response> {
    let book = Book::of_class(&state, Syllabus::load(&state, &staff).await?).await?;
    let columns = columns(&book, &staff, &listing)?;
    listing.q = listing.q.chars().take(MAX_QUERY_CHARS).collect();
    let words: Vec<String> = listing.q.split_whitespace().map(folded).collect();
    let mut rows: Vec<&Row> = book.rows.iter().collect();
    rows.retain(|row| words.is_empty() || is_found(&row.learner, &words));
    match columns.iter().find(|column| column.key == listing.sort) {
        Some(by) if listing.down => rows.sort_by_cached_key(|row| Reverse(row.points(&by.items))),
        Some(by) => rows.sort_by_cached_key(|row| row.points(&by.items)),
        None => {
            if listing.sort == BY_NAME {
                rows.sort_by_cached_key(|row| folded(&row.learner.name));
            }
            if listing.down {
                rows.reverse();
            }
        }
    }
    let occurs = |mark: Mark| {
        let mut scores = (rows.iter()).flat_map(|row| &row.scores[columns[0].items.clone()]);
        scores.any(|score| mark.is_on(score))
    };
    // A site with no GPU would have this one in every cell.
    let signs = Mark::ALL.into_iter();
    let signs = signs.filter(|mark| *mark != Mark::Emulated && occurs(*mark));
    let page = Page::new(&staff.visitor);
    let signs = signs.map(|mark| Sign {
        mark,
        letter: page.variant("grades-sign", mark.as_str()),
        name: mark.name(page.locale),
    });
    render(&Gradebook {
        signs: signs.collect(),
        has_emulated: occurs(Mark::Emulated),
        found: rows.len(),
        rows: (rows.into_iter().skip(listing.offset).take(PER_PAGE)).collect(),
        page,
        staff: &staff,
        book: &book,
        listing,
        columns,
    })
}

fn columns(book: &Book, staff: &Staff, listing: &Listing) -> Result<Vec<Column>> {
    let column = |key: &str, title: &str, items: Range<usize>, suffix: String| Column {
        key: key.to_owned(),
        title: title.to_owned(),
        hint: String::new(),
        possible: book.possible(&items),
        items,
        suffix,
        drill: None,
    };
    let total = book.locale.text("grades-total");
    if listing.lesson.is_empty() {
        let lessons = book.sections.iter().map(|it| Column {
            drill: Some(urls::with(&staff.href("/grades"), "lesson", &it.id)),
            ..column(
                &it.id,
                &it.title,
                it.items.clone(),
                format!("#lesson-{}", it.id),
            )
        });
        let total = column(BY_TOTAL, &total, book.all(), String::new());
        return Ok([total].into_iter().chain(lessons).collect());
    }
    let section = book.section(&listing.lesson)?;
    let items = section.items.clone().map(|at| {
        let item = &book.items[at];
        Column {
            hint: book.gist(item, 0),
            ..column(
                item.key.as_str(),
                &item.title,
                at..at + 1,
                format!("/{}", item.key),
            )
        }
    });
    let anchor = format!("#lesson-{}", section.id);
    let total = column(BY_TOTAL, &total, section.items.clone(), anchor);
    Ok([total].into_iter().chain(items).collect())
}

fn is_found(learner: &Learner, words: &[String]) -> bool {
    let fields = [&learner.name, &learner.email, &learner.student_id].map(|it| folded(it));
    let has = |word: &String| fields.iter().any(|field| field.contains(word));
    words.iter().all(has)
}

impl Gradebook<'_> {
    fn cells(&self, row: &Row) -> Vec<Cell<'_>> {
        let cells = self.columns.iter().map(|column| {
            let scores = &row.scores[column.items.clone()];
            let signs = self.signs.iter().filter(|_| column.key != BY_TOTAL);
            let signs = signs.filter(|sign| scores.iter().any(|score| sign.mark.is_on(score)));
            Cell {
                points: row.points(&column.items),
                shade: shade(scores, column.possible),
                suffix: &column.suffix,
                marks: signs.collect(),
            }
        });
        cells.collect()
    }

    fn address(&self, sort: &str, down: bool, offset: usize) -> String {
        let offset = offset.to_string();
        let parameters = [
            ("lesson", self.listing.lesson.as_str()),
            ("q", &self.listing.q),
            ("sort", sort),
            ("down", if down { "true" } else { "" }),
            ("offset", offset.trim_start_matches('0')),
        ];
        let given = parameters.iter().filter(|(_, value)| !value.is_empty());
        given.fold(self.staff.href("/grades"), |address, (name, value)| {
            urls::with(&address, name, value)
        })
    }

    fn sorted_by(&self, key: &str) -> String {
        self.address(key, self.listing.sort == key && !self.listing.down, 0)
    }

    /// For `aria-sort`.
    fn order(&self, key: &str) -> Option<&'static str> {
        let order = if self.listing.down {
            "descending"
        } else {
            "ascending"
        };
        (self.listing.sort == key).then_some(order)
    }

    fn previous(&self) -> Option<String> {
        let Listing {
            sort, down, offset, ..
        } = &self.listing;
        (*offset > 0).then(|| self.address(sort, *down, offset.saturating_sub(PER_PAGE)))
    }

    fn next(&self) -> Option<String> {
        let Listing {
            sort, down, offset, ..
        } = &self.listing;
        let end = offset.saturating_add(PER_PAGE);
        (end < self.found).then(|| self.address(sort, *down, end))
    }
}
