//! A line of one of the course's files, at which faults are reported.

use std::collections::BTreeSet;

use super::{Loader, budget};
use crate::Fault;
use crate::links::Link;

/// A whole file.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub at: Place<'a>,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn place_of(self, offset: usize) -> Place<'a> {
        self.at.below(self.at.loader.lines_before(self, offset))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    loader: &'a Loader<'a>,
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Place<'a> {
    pub(super) fn top(loader: &'a Loader<'a>, file: &'a str) -> Self {
        Self {
            loader,
            file,
            line: 1,
        }
    }

    pub fn below(self, lines: usize) -> Self {
        let line = self.line + lines;
        Self { line, ..self }
    }

    pub fn fault(self, problem: impl Into<String>, fix: impl Into<String>) {
        self.loader.fault(self.describe(problem, fix));
    }

    /// A shortcoming, as of a translation, which does not stop the course from loading.
    pub fn gap(self, problem: impl Into<String>, fix: impl Into<String>) {
        if self.spend(budget::LOOK_UP) {
            self.loader.gap(self.describe(problem, fix));
        }
    }

    /// Notes a link, to be checked once every target is known.
    pub fn link(self, link: Link) {
        if self.spend(budget::LOOK_UP) {
            self.loader.link(self.describe("", ""), link);
        }
    }

    /// Counts work against the [`budget`]. If this is false, the work must not be done.
    pub fn spend(self, amount: usize) -> bool {
        self.loader.spend(self, amount)
    }

    pub fn may_go_on(self) -> bool {
        !self.loader.has_given_up()
    }

    /// Whether there are at most `limit` of these things.
    pub fn check_count(self, count: usize, limit: usize, things: &str) -> bool {
        if count > limit {
            self.fault(format!("there are more than {limit} {things}"), "use fewer");
        }
        count <= limit
    }

    pub fn check_id(self, id: &str) -> bool {
        let allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        let valid = (1..=64).contains(&id.len()) && id.bytes().all(allowed);
        if !valid {
            let fix = "use 1 to 64 lower-case letters, digits and hyphens";
            self.fault(format!("`{id}` is not a valid id"), fix);
        }
        valid
    }

    /// Whether `id` is new to `seen`.
    pub fn check_unique(self, id: &str, seen: &mut BTreeSet<String>) -> bool {
        let new = seen.insert(id.to_owned());
        if !new {
            self.fault(format!("`{id}` appears twice"), "rename or remove one");
        }
        new
    }

    /// For a title or a summary, which pages that are not the author's show too.
    pub fn check_length(self, text: &str, limit: usize) {
        if text.chars().count() > limit {
            self.fault(
                format!("this is longer than {limit} characters"),
                "shorten it",
            );
        }
    }

    pub(super) fn describe(self, problem: impl Into<String>, fix: impl Into<String>) -> Fault {
        Fault {
            line: Some(self.line),
            ..Fault::new(self.file, problem, fix)
        }
    }
}
