//! The studio's ways of saying no, and its checks of what an author types.

use academy_course::CourseFiles;
use academy_store::studio::{Denial, MAX_CHECKS, MAX_CHECKS_AN_HOUR, MAX_COURSES};
use academy_trace::Message;
use axum::http::StatusCode;

use super::{MAX_FILE, MAX_NOTE_CHARS, MAX_TITLE_CHARS, ROOM};
use crate::{Error, Result};

/// The status, the code and the sentence.
pub(crate) fn denied(denial: &Denial) -> (StatusCode, &'static str, Message) {
    use StatusCode as S;
    let (status, code) = match denial {
        Denial::IdTaken => (S::CONFLICT, "course-id-taken"),
        Denial::TooManyCourses => (S::TOO_MANY_REQUESTS, "too-many-courses"),
        Denial::TooManyChecks => (S::TOO_MANY_REQUESTS, "too-many-checks"),
        Denial::EditConflict(_) => (S::CONFLICT, "edit-conflict"),
        Denial::DraftHasEdits => (S::CONFLICT, "draft-has-edits"),
        Denial::DraftFull => (S::PAYLOAD_TOO_LARGE, "draft-full"),
        Denial::CourseChanged => (S::CONFLICT, "course-changed"),
        Denial::Published => (S::CONFLICT, "course-published"),
        Denial::NoSuchInstructor => (S::BAD_REQUEST, "no-such-instructor"),
        Denial::LastAuthor => (S::CONFLICT, "last-author"),
    };
    let text = Message::new(format!("api-{code}"));
    let text = match denial {
        Denial::TooManyCourses => text.with("limit", MAX_COURSES),
        Denial::TooManyChecks => text
            .with("limit", MAX_CHECKS)
            .with("hourly", MAX_CHECKS_AN_HOUR),
        Denial::EditConflict(file) => text.with("file", file),
        Denial::DraftFull => text.with("files", ROOM.files).with("bytes", ROOM.bytes),
        _ => text,
    };
    (status, code, text)
}

pub fn deny(denial: Denial) -> Error {
    Error::Store(denial.into())
}

/// For a message of `studio.ftl` that names a thing, as `$name`.
pub fn invalid(field: &'static str, message: &str, name: &str) -> Error {
    let why = Message::new(format!("studio-refused-{message}")).with("name", name);
    Error::Invalid { field, why }
}

pub fn check_id(id: &str) -> Result<&str> {
    let allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    let valid = (1..=64).contains(&id.len()) && id.bytes().all(allowed);
    valid.then_some(id).ok_or_else(|| invalid("id", "id", ""))
}

/// On one line.
pub fn check_title(title: &str) -> Result<String> {
    let title = one_line(title);
    match (1..=MAX_TITLE_CHARS).contains(&title.chars().count()) {
        true => Ok(title),
        false => Err(Error::outside(
            "title",
            "studio-refused-title",
            MAX_TITLE_CHARS,
        )),
    }
}

pub fn check_note(note: &str) -> Result<String> {
    let note = one_line(note);
    match note.chars().count() <= MAX_NOTE_CHARS {
        true => Ok(note),
        false => Err(Error::outside(
            "note",
            "studio-refused-note",
            MAX_NOTE_CHARS,
        )),
    }
}

/// One that a course could hold, and would not ignore.
pub fn check_path(path: &str) -> Result<&str> {
    check_file(path, "").map(|_| path)
}

/// The text as a course holds it.
pub fn check_file(path: &str, text: &str) -> Result<String> {
    if text.len() > MAX_FILE.usize() {
        return Err(invalid("text", "file-too-large", &MAX_FILE.to_string()));
    }
    let files = CourseFiles::new([(path.to_owned(), text.into())]).unwrap_or_default();
    let text = files.get(path).filter(|_| !path.contains('\0'));
    Ok(text.ok_or_else(|| invalid("path", "path", ""))?.to_owned())
}

fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c == ' ' || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").trim().to_owned()
}
