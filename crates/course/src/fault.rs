//! What is wrong with a course, where, and how to mend it.

use std::fmt;

use serde::{Deserialize, Serialize};

const MAX_LISTED: usize = 24;
const MAX_CHARS: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fault {
    /// Relative to the course's folder.
    pub file: String,
    /// Counted from 1; `None` when the whole file is meant.
    pub line: Option<usize>,
    pub problem: String,
    pub fix: String,
}

impl Fault {
    pub fn new(file: &str, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            file: file.to_owned(),
            line: None,
            problem: problem.into(),
            fix: fix.into(),
        }
    }

    /// It may quote an author's text, which is of any length.
    pub(crate) fn shortened(self) -> Self {
        Self {
            file: shortened(self.file, MAX_CHARS),
            line: self.line,
            problem: shortened(self.problem, MAX_CHARS),
            fix: shortened(self.fix, MAX_CHARS),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(out, ":{line}")?;
        }
        write!(out, ": {}\n    fix: {}", self.problem, self.fix)
    }
}

/// At least one fault, in order of file and line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub(crate) fn unless_empty(mut faults: Vec<Fault>) -> Result<(), Self> {
        faults.sort();
        faults.is_empty().then_some(()).ok_or(Self(faults))
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

/// A fix that lists what would have been accepted.
pub(crate) fn one_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    let mut names = names.into_iter().map(|name| format!("`{}`", name.as_ref()));
    let list: Vec<_> = names.by_ref().take(MAX_LISTED).collect();
    match (list.join(", "), names.next()) {
        (list, _) if list.is_empty() => "remove it".to_owned(),
        (list, None) => format!("use one of {list}"),
        (list, Some(_)) => format!("use one such as {list}"),
    }
}

/// A fix that names what `typed` is a slip for, or else lists what would have been accepted.
pub(crate) fn instead_of<S: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = S>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    let folded = |name: &str| name.trim().to_lowercase().replace('_', "-");
    let typed = folded(&shortened(typed.to_owned(), 64));
    let slips = (typed.len() / 3).clamp(1, 3);
    let nearest = (names.iter().map(AsRef::as_ref))
        .filter(|name| name.len().abs_diff(typed.len()) <= slips)
        .map(|name| (strsim::osa_distance(&typed, &folded(name)), name))
        .min();
    match nearest {
        Some((distance, name)) if distance <= slips => format!("did you mean `{name}`?"),
        _ => one_of(&names),
    }
}

fn shortened(mut text: String, chars: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(chars) {
        text.replace_range(end.., "…");
        text.shrink_to_fit();
    }
    text
}
