//! The start of a translation: all that has to be translated, still in the original's words.

use std::collections::BTreeSet;

use toml::{Table, Value};

use super::lists::{self, quoted};
use super::moves::stem;
use super::{Folder, MANIFEST, Spot};
use crate::Result;
use crate::studio::refusals::invalid;

const WORDS: [&str; 6] = ["title", "summary", "prompt", "explanation", "text", "why"];
const LISTS: [&str; 5] = ["examples", "questions", "choices", "items", "mistakes"];

impl Folder<'_> {
    /// It has no stamp, and so counts as a gap until its author says that it is done.
    pub(super) fn add_translation(&mut self, path: &str, language: &str) -> Result<Spot> {
        let review = &self.before.review;
        let unreadable = |path| invalid("path", "unreadable", path);
        let course = review.draft().ok_or_else(|| unreadable(MANIFEST))?;
        if !is_language(language) || language.eq_ignore_ascii_case(&course.main().language) {
            return Err(invalid("language", "language", &course.main().language));
        }
        // Only a diagram that has passed is known to be of a sane depth.
        if review.faults.iter().any(|fault| fault.file == path) {
            return Err(unreadable(path));
        }
        let original = self.get(path)?;
        let name = path.rsplit('/').next().unwrap_or(path);
        let (extension, text) = match name.split_once('.') {
            Some((_, "md")) => ("md", Some(original.to_owned())),
            Some(("course" | "quiz", "toml")) => ("toml", words_of(original)),
            Some((_, "svg")) => ("toml", labels_of(original)),
            _ => return Err(invalid("path", "untranslatable", path)),
        };
        let text = text.ok_or_else(|| unreadable(path))?;
        let known = course
            .languages()
            .find(|tag| tag.eq_ignore_ascii_case(language));
        let tag = known.unwrap_or(language);
        let spot = self.create(&format!("{}.{tag}.{extension}", stem(path)), text)?;
        if known.is_none() {
            self.edit(MANIFEST, |text| {
                lists::add_name(text, None, "languages", tag)
            })?;
        }
        Ok(spot)
    }
}

fn is_language(tag: &str) -> bool {
    tag.split('-').enumerate().all(|(index, part)| match index {
        0 => matches!(part.len(), 2 | 3) && part.bytes().all(|b| b.is_ascii_lowercase()),
        _ => matches!(part.len(), 2..=8) && part.bytes().all(|b| b.is_ascii_alphanumeric()),
    })
}

fn words_of(original: &str) -> Option<String> {
    let root: Table = original.parse().ok()?;
    let mut lines = pairs(&root, &[]);
    for (list, tables) in lists_of(&root) {
        for table in tables {
            lines.push(format!("\n[[{list}]]"));
            lines.extend(pairs(table, &["id"]));
            lines.extend(lists_of(table).map(|(list, entries)| {
                let line = |entry| format!("  {{ {} }},\n", pairs(entry, &["id"]).join(", "));
                format!("{list} = [\n{}]", entries.map(line).collect::<String>())
            }));
        }
    }
    Some(lines.join("\n").trim_start().to_owned() + "\n")
}

/// The table's words, after the keys in `first`.
fn pairs(table: &Table, first: &[&str]) -> Vec<String> {
    let pair = |key: &&str| Some(format!("{key} = {}", table.get(*key)?));
    first.iter().chain(&WORDS).filter_map(pair).collect()
}

fn lists_of(table: &Table) -> impl Iterator<Item = (&str, impl Iterator<Item = &Table>)> {
    LISTS.into_iter().filter_map(|list| {
        let entries = table.get(list)?.as_array()?.iter();
        Some((list, entries.filter_map(Value::as_table)))
    })
}

fn labels_of(svg: &str) -> Option<String> {
    let document = roxmltree::Document::parse(svg).ok()?;
    let mut seen = BTreeSet::new();
    let texts = document.descendants().filter(roxmltree::Node::is_text);
    let labels = texts.filter_map(|node| {
        let words: Vec<_> = node.text()?.split_ascii_whitespace().collect();
        let label = quoted(&words.join(" "));
        let is_new = label.contains(char::is_alphabetic) && seen.insert(label.clone());
        is_new.then(|| format!("{label} = {label}\n"))
    });
    Some(labels.collect())
}
