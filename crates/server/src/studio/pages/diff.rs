//! How one text of a file differs from another.

use std::time::{Duration, Instant};

use academy_store::CourseFiles;
use similar::{ChangeTag, TextDiff};

const CONTEXT_LINES: usize = 2;
const MAX_LINES: usize = 400;
/// Beyond this, a page only names its files.
const MAX_PAGE_LINES: usize = 4000;
const MAX_LINE_CHARS: usize = 1000;
/// After it, differences are still right, but coarser.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Diff {
    pub path: String,
    /// `added`, `edited` or `deleted`.
    pub kind: &'static str,
    pub lines: Vec<Line>,
    /// There is more than is shown.
    pub is_cut: bool,
}

pub enum Line {
    Same(String),
    Gone(String),
    New(String),
    Gap,
}

/// Of every file that differs, by path.
pub fn between(old: &CourseFiles, new: &CourseFiles) -> Vec<Diff> {
    let only_new = new.keys().filter(|path| !old.contains_key(*path));
    let mut paths: Vec<_> = old.keys().chain(only_new).collect();
    paths.retain(|path| old.get(*path) != new.get(*path));
    paths.sort();
    let (deadline, mut room) = (Instant::now() + PATIENCE, MAX_PAGE_LINES);
    let diffs = paths.into_iter().map(|path| {
        let (old, new) = (old.get(path), new.get(path));
        let kind = match (old, new) {
            (None, _) => "added",
            (_, None) => "deleted",
            _ => "edited",
        };
        let text = |content: Option<&Vec<u8>>| {
            String::from_utf8_lossy(content.map_or(&[][..], Vec::as_slice)).into_owned()
        };
        // A whole new file can be read in the editor, so the room is kept for edits.
        let wanted = if kind == "added" {
            room.min(MAX_LINES) / 20
        } else {
            room.min(MAX_LINES)
        };
        let mut lines = lines(&text(old), &text(new), deadline, wanted + 1);
        let is_cut = lines.len() > wanted;
        lines.truncate(wanted);
        room -= lines.len();
        Diff {
            path: path.clone(),
            kind,
            lines,
            is_cut,
        }
    });
    diffs.collect()
}

fn lines(old: &str, new: &str, deadline: Instant, most: usize) -> Vec<Line> {
    let diff = TextDiff::configure()
        .deadline(deadline)
        .diff_lines(old, new);
    let hunks = diff.grouped_ops(CONTEXT_LINES);
    let lines = hunks.iter().flat_map(|hunk| {
        let changes = hunk
            .iter()
            .flat_map(|operation| diff.iter_changes(operation));
        let lines = changes.map(|change| {
            let text = change.value().trim_end_matches('\n');
            let text = text.chars().take(MAX_LINE_CHARS).collect();
            match change.tag() {
                ChangeTag::Equal => Line::Same(text),
                ChangeTag::Delete => Line::Gone(text),
                ChangeTag::Insert => Line::New(text),
            }
        });
        std::iter::once(Line::Gap).chain(lines)
    });
    lines.skip(1).take(most).collect()
}
