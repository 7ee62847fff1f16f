//! Authoring in the browser, and publishing from anywhere.
//!
//! The pages under `/studio` are forms, but for the editor, whose script uses `/api/v1/studio`.
//! All that lasts is in Postgres; a server only remembers what it has lately parsed.

pub(crate) mod api;
mod author;
mod pages;
mod preview;
mod publishing;
mod reading;
mod refusals;
mod reshape;
mod warnings;

use std::time::Duration;

use academy_course::CourseFiles;
use academy_store::Role;
use academy_store::studio::Room;
use academy_trace::Bytes;
use axum::http::Method;
use axum::http::request::Parts;

use crate::Visitor;
pub(crate) use pages::routes;
pub(crate) use publishing::carry_on;
pub(crate) use reading::Readings;
pub(crate) use refusals::denied;

/// The largest archive, and room for the form around it.
pub(crate) const MAX_UPLOAD: Bytes = Bytes(CourseFiles::MAX_ARCHIVE_BYTES.0 + Bytes::mib(1).0);
pub(crate) const UPLOAD_TIMEOUT: Duration = Duration::from_mins(5);

/// The course format's own limit, for all but recordings, which nobody types.
const MAX_FILE: Bytes = Bytes::kib(256);
const MAX_NOTE_CHARS: usize = 500;
const MAX_TITLE_CHARS: usize = 200;
const ROOM: Room = Room {
    files: CourseFiles::MAX_FILES,
    bytes: CourseFiles::MAX_BYTES,
};

/// Whether the request may bring a whole course. Only an instructor's may.
pub(crate) fn is_upload(request: &Parts) -> bool {
    let path = request.uri.path();
    let takes_course = matches!(path, "/api/v1/studio/publications" | "/studio/new")
        || path.starts_with("/studio/courses/") && path.ends_with("/upload");
    let visitor = request.extensions.get::<Visitor>();
    let account = visitor.and_then(Visitor::account);
    let teaches = account.is_some_and(|user| user.role >= Role::Instructor);
    request.method == Method::POST && takes_course && teaches
}

fn url(course: &str, rest: &str) -> String {
    format!("/studio/courses/{course}{rest}")
}

/// The editor, at a file and perhaps a line of it.
fn file_url(course: &str, file: &str, line: Option<usize>) -> String {
    let address = crate::pages::urls::with(&url(course, ""), "file", file);
    match line {
        Some(line) => format!("{address}&line={line}"),
        None => address,
    }
}
