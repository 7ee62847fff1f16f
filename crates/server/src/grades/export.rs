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
use crate::{AppState, Error, Result};

/// Without it, Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet shows a longer number with an exponent.
const SAFE_DIGITS: usize = 11;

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
    let mut file = (csv::WriterBuilder::new().terminator(csv::Terminator::CRLF))
        .from_writer(Vec::from(BYTE_ORDER_MARK));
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

/// An apostrophe keeps a cell from being a formula. Where the decimal sign is a comma, a
/// spreadsheet starts a new cell at a semicolon, and pays no heed to our quotes.
fn text(cell: &str) -> String {
    let cell = cell.replace(char::is_control, " ");
    let parts = cell.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        match start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        }
    });
    parts.collect::<Vec<_>>().join(";")
}

/// A spreadsheet would turn `00123` into 123, `12E3` into 12000 and `1-2` into a date.
fn student_id(id: &str) -> String {
    let looks_numeric = id.starts_with(char::is_numeric)
        && !id.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    let survives = id.len() <= SAFE_DIGITS && id.parse::<u64>().is_ok() && !id.starts_with('0');
    match looks_numeric && !survives {
        true => format!("'{}", text(id)),
        false => text(id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_becomes_a_formula() {
        for (cell, written) in [
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("\u{3000}＝1", "'\u{3000}＝1"),
            ("a;-2;b;\"+3", "a;'-2;b;'\"+3"),
            ("a\r\n=1", "a  =1"),
            ("山田 花子", "山田 花子"),
            ("Anne-Marie O'Neil", "Anne-Marie O'Neil"),
        ] {
            assert_eq!(text(cell), written);
        }
    }

    #[test]
    fn only_an_id_that_a_spreadsheet_would_change_is_marked_as_text() {
        for id in ["00123", "12E3", "1-2", "123456789012", "０１２", "=1"] {
            assert_eq!(student_id(id), format!("'{id}"));
        }
        for id in ["", "20260123", "s00123", "26B0012", "E123"] {
            assert_eq!(student_id(id), id);
        }
    }
}
