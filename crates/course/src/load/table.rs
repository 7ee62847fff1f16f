//! Reads TOML a key at a time. Deriving `Deserialize` would stop at a file's first fault.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::wording::{mistyped, syntax_fix};
use super::{Place, Source, budget};
use crate::expression::Expression;
use crate::fault::instead_of;

/// The keys of a table, and the entries of a list.
pub(super) const MAX_ENTRIES: usize = 500;
/// In one file. Later ones mostly follow from the first.
const MAX_SYNTAX_FAULTS: usize = 10;

pub(crate) struct Table<'a> {
    pub at: Place<'a>,
    file: Source<'a>,
    entries: DeTable<'a>,
    /// The keys asked for so far. Any other is unknown.
    asked: RefCell<BTreeSet<String>>,
}

/// A string, and where it was written.
pub(crate) struct Text<'a> {
    pub at: Place<'a>,
    pub text: String,
}

impl<'a> Table<'a> {
    pub fn parse(file: Source<'a>) -> Option<Self> {
        let (table, is_whole) = Self::recover(file);
        is_whole.then_some(table)
    }

    /// What can be read of the file, and whether that is all of it.
    pub fn recover(file: Source<'a>) -> (Self, bool) {
        let (table, errors) = DeTable::parse_recoverable(file.text);
        let mut lines = BTreeSet::new();
        for error in &errors {
            let at = file.place_of(error.span().map_or(0, |span| span.start));
            if lines.len() < MAX_SYNTAX_FAULTS && lines.insert(at.line) {
                let line = file.text.lines().nth(at.line - 1).unwrap_or_default();
                let problem = format!("this is not valid TOML: {}", error.message());
                at.fault(problem, syntax_fix(line));
            }
        }
        (Self::new(file, 0, table.into_inner()), errors.is_empty())
    }

    fn new(file: Source<'a>, offset: usize, mut entries: DeTable<'a>) -> Self {
        let at = file.place_of(offset);
        if !at.check_count(entries.len(), MAX_ENTRIES, "keys") {
            entries.clear();
        }
        Self {
            at,
            file,
            entries,
            asked: RefCell::default(),
        }
    }

    fn value(&self, key: &str) -> Option<&Spanned<DeValue<'a>>> {
        self.asked.borrow_mut().insert(key.to_owned());
        self.entries.get(key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.value(key).is_some()
    }

    pub fn is_table(&self, key: &str) -> bool {
        self.value(key)
            .is_some_and(|value| value.get_ref().is_table())
    }

    pub fn keys(&self) -> Vec<String> {
        self.entries
            .keys()
            .map(|key| key.get_ref().to_string())
            .collect()
    }

    /// The line of `key`, or of the table if it has none.
    pub fn place(&self, key: &str) -> Place<'a> {
        let value = self.entries.get(key);
        value.map_or(self.at, |value| self.file.place_of(value.span().start))
    }

    /// Whether `key` is there, as it must be.
    pub fn require(&self, key: &str) -> bool {
        if !self.has(key) {
            self.at
                .fault(format!("`{key}` is missing"), format!("add `{key} = …`"));
        }
        self.has(key)
    }

    pub fn optional<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        T::deserialize(self.value(key)?.clone().into_deserializer())
            .inspect_err(|error| {
                let (problem, fix) = mistyped(error.message());
                self.place(key).fault(format!("`{key}`: {problem}"), fix);
            })
            .ok()
    }

    pub fn required<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        self.require(key).then(|| self.optional(key))?
    }

    /// One value, or a list of them that is not empty.
    pub fn one_or_more<T: DeserializeOwned>(&self, key: &str) -> Option<Vec<T>> {
        match self.value(key)?.get_ref().as_array() {
            Some(list) if list.is_empty() => {
                self.place(key)
                    .fault(format!("`{key}` is empty"), "list at least one value");
                None
            }
            Some(_) => self.optional(key),
            None => Some(vec![self.optional(key)?]),
        }
    }

    /// A finite number from `min` to `max`.
    pub fn number(&self, key: &str, min: f64, max: f64) -> Option<f64> {
        let number: f64 = self.optional(key)?;
        if number.is_finite() && (min..=max).contains(&number) {
            return Some(number);
        }
        let fix = match max.is_finite() {
            true => format!("write a number from {min} to {max}"),
            false => format!("write a number of at least {min}"),
        };
        self.place(key)
            .fault(format!("`{key}` cannot be {number}"), fix);
        None
    }

    pub fn count(&self, key: &str, max: u32) -> Option<u32> {
        self.optional::<u32>(key)?;
        self.number(key, 0.0, max.into()).map(|count| count as u32)
    }

    pub fn expression(&self, key: &str, names: &[String]) -> Option<Expression> {
        if !self.value(key)?.get_ref().is_str() {
            return self.optional(key).map(Expression::Number);
        }
        Expression::parse(&self.optional::<String>(key)?, names)
            .inspect_err(|error| {
                self.place(key)
                    .fault(format!("`{key}`: {error}"), error.fix())
            })
            .ok()
    }

    /// A string that is not blank.
    pub fn text(&self, key: &str) -> Option<Text<'a>> {
        let text: String = self.optional(key)?;
        let mut at = self.place(key);
        if text.trim().is_empty() {
            at.fault(format!("`{key}` is empty"), "write some text");
        }
        if text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
            let fix = "write a backslash as `\\\\`, or put the text in single quotes";
            at.fault(format!("`{key}` holds a control character"), fix);
            return None;
        }
        // TOML drops a line break that follows the opening quotes.
        let written = self.file.text.get(self.value(key)?.span())?;
        if written.starts_with("\"\"\"\n") || written.starts_with("'''\n") {
            at = at.below(1);
        }
        Some(Text { at, text })
    }

    /// `key` from the translation if that has it, and otherwise from here.
    pub fn translated(&self, key: &str, translation: Option<&Self>) -> Option<Text<'a>> {
        let translated = translation.and_then(|table| table.text(key));
        match (self.text(key), translated) {
            (Some(_), Some(translated)) => Some(translated),
            (None, Some(Text { at, .. })) => {
                at.gap(format!("the original has no `{key}` here"), "remove it");
                None
            }
            (original, None) => {
                if let (Some(_), Some(table)) = (&original, translation) {
                    table.at.gap(format!("`{key}` is not translated"), "add it");
                }
                original
            }
        }
    }

    pub fn table(&self, key: &str) -> Option<Self> {
        self.nested(key, self.value(key)?)
    }

    pub fn tables(&self, key: &str) -> Vec<Self> {
        match self.value(key).map(|value| value.get_ref().as_array()) {
            Some(Some(list)) => list
                .iter()
                .take_while(|_| self.place(key).check_count(list.len(), MAX_ENTRIES, key))
                .filter_map(|item| self.nested(key, item))
                .collect(),
            Some(None) => {
                let fix = format!("write `[[{key}]]` above each entry");
                self.place(key).fault(format!("`{key}` is not a list"), fix);
                Vec::new()
            }
            None => Vec::new(),
        }
    }

    /// The entries of a list that have a valid, unique `id`.
    pub fn identified(&self, key: &str) -> Vec<(String, Self)> {
        let mut seen = BTreeSet::new();
        let tables = self.tables(key).into_iter();
        tables
            .filter_map(|table| {
                let id: String = table.required("id")?;
                let at = table.place("id");
                (at.check_id(&id) && at.check_unique(&id, &mut seen)).then_some((id, table))
            })
            .collect()
    }

    /// [`Self::identified`], each with the translation's entry of the same id.
    pub fn paired(
        &self,
        key: &str,
        translation: Option<&Self>,
    ) -> Vec<(String, Self, Option<Self>)> {
        let mut translated = translation.map_or_else(Vec::new, |table| table.identified(key));
        let mut pairs = Vec::new();
        for (id, table) in self.identified(key) {
            let index = translated.iter().position(|(other, _)| *other == id);
            if let (None, Some(table)) = (index, translation) {
                table.at.gap(
                    format!("`{id}` is not translated"),
                    format!("add it to `{key}`"),
                );
            }
            pairs.push((id, table, index.map(|index| translated.remove(index).1)));
        }
        for (id, table) in translated {
            table
                .at
                .gap(format!("the original has no `{id}`"), "rename or remove it");
        }
        pairs
    }

    /// Reports every key that nothing asked for.
    pub fn finish(&self) {
        let asked = self.asked.borrow();
        for key in self.keys().iter().filter(|key| !asked.contains(*key)) {
            self.place(key)
                .fault(format!("unknown key `{key}`"), instead_of(key, &*asked));
        }
    }

    fn nested(&self, key: &str, value: &Spanned<DeValue<'a>>) -> Option<Self> {
        let offset = value.span().start;
        if !self.at.spend(budget::NODE) {
            return None;
        }
        let entries = value.get_ref().as_table();
        if entries.is_none() {
            let problem = format!("`{key}` needs a table here");
            self.file
                .place_of(offset)
                .fault(problem, "write `{ key = value }`");
        }
        Some(Self::new(self.file, offset, entries?.clone()))
    }
}
