//! The gradebook as a file that a spreadsheet opens safely.

use std::ops::Range;

use academy_trace::Message;
use axum::extract::{Query, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

use super::book::{Book, Row};
use super::marks::Mark;
use super::syllabus::Syllabus;
use crate::classes::Staff;
use crate::spreadsheet::{self, student_id, text};
use crate::{AppState, Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// A column for each question and exercise, and not only for each lesson.
    items: bool,
    /// Student IDs just as they are, for a program and not a spreadsheet.
    plain_ids: bool,
}

pub async fn download(
    State(state): State<AppState>,
    staff: Staff,
    Query(options): Query<Options>,
) -> Result<Response> {
    let book = Book::of_class(&state, Syllabus::load(&state, &staff).await?).await?;
    let synthetic = if book.class.synthetic {
        "synthetic-"
    } else {
        ""
    };
    let (class, date) = (book.class.id, book.course.now.date());
    let name = format!("attachment; filename=\"{synthetic}grades-{class}-{date}.csv\"");
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, name),
    ];
    Ok((headers, write(&book, &options).map_err(Error::internal)?).into_response())
}

fn write(book: &Book, options: &Options) -> csv::Result<Vec<u8>> {
    let locale = book.locale;
    let mut columns: Vec<(String, Range<usize>)> = vec![(locale.text("grades-total"), book.all())];
    for section in &book.sections {
        columns.push((section.title.clone(), section.items.clone()));
        let items = section.items.clone().filter(|_| options.items);
        columns.extend(items.map(|at| (book.full_title(&book.items[at]), at..at + 1)));
    }
    let mut file = spreadsheet::writer();
    let people = ["grades-student-id", "grades-name", "grades-email"].map(|id| locale.text(id));
    let titles = columns.iter().map(|(title, items)| {
        let heading = Message::new("grades-csv-column").with("title", title);
        text(&locale.message(&heading.with("points", book.possible(items))))
    });
    let last = [locale.text("grades-notes")];
    file.write_record(people.into_iter().chain(titles).chain(last))?;
    for row in &book.rows {
        let id = match options.plain_ids {
            true => text(&row.learner.student_id),
            false => student_id(&row.learner.student_id),
        };
        let person = [id, text(&row.learner.name), text(&row.learner.email)];
        let points = columns.iter().map(|(_, it)| row.points(it).to_string());
        let last = [text(&notes(book, row))];
        file.write_record(person.into_iter().chain(points).chain(last))?;
    }
    Ok(file.into_inner().map_err(|error| error.into_error())?)
}

/// Each mark, with the items that have it.
fn notes(book: &Book, row: &Row) -> String {
    let notes = Mark::ALL.into_iter().filter_map(|mark| {
        let marked = book.items.iter().zip(&row.scores);
        let marked = marked.filter(|(_, score)| mark.is_on(score));
        let keys: Vec<_> = marked.map(|(item, _)| item.key.as_str()).collect();
        (!keys.is_empty()).then(|| format!("{}: {}", mark.name(book.locale), keys.join(" ")))
    });
    notes.collect::<Vec<_>>().join(" / ")
}
