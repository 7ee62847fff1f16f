//! Renaming and deleting, with the lists, links and translations that go with a file.

use std::collections::BTreeMap;

use academy_store::studio::{Denial, Revision};

use super::{Folder, MANIFEST, Spot, lists};
use crate::Result;
use crate::studio::refusals::{check_id, deny, invalid};

/// A file or folder that the course knows by name.
struct Unit<'a> {
    /// The TOML file that lists it, and the list.
    listed_in: String,
    list: &'a str,
    name: &'a str,
    /// What links to it start with. Its name is then an id.
    scheme: Option<&'static str>,
}

impl<'a> Unit<'a> {
    fn at(path: &'a str) -> Option<Self> {
        let plain =
            |file: &'a str, end: &str| file.strip_suffix(end).filter(|id| !id.contains('.'));
        let (list, name, scheme) = match path.split('/').collect::<Vec<_>>()[..] {
            [list @ "lessons", id] => (list, id, "lesson"),
            [list @ "exercises", id] => (list, id, "exercise"),
            [list @ "pages", file] => (list, plain(file, ".md")?, "page"),
            [list @ "examples", file] => (list, plain(file, ".cu")?, "example"),
            [list @ "diagrams", file] => (list, plain(file, ".svg")?, "diagram"),
            ["exercises", id, list @ "wrong", name] => {
                return Some(Self {
                    listed_in: format!("exercises/{id}/exercise.toml"),
                    list,
                    name,
                    scheme: None,
                });
            }
            _ => return None,
        };
        Some(Self {
            listed_in: MANIFEST.to_owned(),
            list,
            name,
            scheme: Some(scheme),
        })
    }
}

impl Folder<'_> {
    pub(super) fn rename(&mut self, path: &str, to: &str) -> Result<Spot> {
        let units = Unit::at(path).zip(Unit::at(to));
        let units =
            units.filter(|(old, new)| (&old.listed_in, old.list) == (&new.listed_in, new.list));
        if let Some((_, new)) = units.as_ref().filter(|(old, _)| old.scheme.is_some()) {
            check_id(new.name)?;
        }
        let current: Vec<_> = (self.before.files.stamped_translations())
            .filter(|(path, stamped)| self.before.files.get(path) == Some(stamped))
            .map(|(path, _)| path)
            .collect();
        let moved = |file: &str| match file.strip_prefix(path) {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => format!("{to}{rest}"),
            _ => match translation_suffix(file, path) {
                Some(suffix) => format!("{}{suffix}", stem(to)),
                None => file.to_owned(),
            },
        };
        let mut spots = Vec::new();
        for (file, text) in self.take(path)? {
            spots.push(self.create(&moved(&file), text)?);
        }
        // The original, and of a folder its text.
        let rank = |it: &Spot| (it.file.matches('.').count(), !it.file.ends_with(".md"));
        let spot = spots.into_iter().min_by_key(rank);
        if let Some((old, new)) = units {
            self.relist(&old, |text| {
                lists::rename(text, old.list, old.name, new.name)
            });
            self.relink(&old, new.name);
        }
        // What followed its original before still does, as both have changed alike.
        let current: Vec<_> = current.into_iter().map(moved).collect();
        self.stamp(&current.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(spot.unwrap_or_else(|| Spot::top(MANIFEST)))
    }

    pub(super) fn delete(&mut self, path: &str, seen: &BTreeMap<String, String>) -> Result<Spot> {
        let unit = Unit::at(path);
        let lesson = unit.as_ref().filter(|unit| unit.list == "lessons");
        let course = self.before.review.draft();
        let lesson = course
            .zip(lesson)
            .and_then(|(course, it)| course.main().lesson(it.name));
        if let Some(lesson) = lesson.filter(|lesson| !lesson.exercises.is_empty()) {
            return Err(invalid(
                "path",
                "has-exercises",
                &lesson.exercises.join(", "),
            ));
        }
        for (file, text) in self.take(path)? {
            if seen.get(&file) != Some(&Revision::of(text).0) {
                return Err(deny(Denial::EditConflict(file)));
            }
        }
        let Some(unit) = unit else {
            return Ok(Spot::top(MANIFEST));
        };
        self.relist(&unit, |text| lists::remove(text, unit.list, unit.name));
        Ok(Spot::top(&unit.listed_in))
    }

    /// Removes a folder's files, or a file and its translations.
    fn take(&mut self, path: &str) -> Result<Vec<(String, String)>> {
        if path == MANIFEST {
            return Err(invalid("path", "manifest", path));
        }
        let folder = format!("{path}/");
        let goes = |file: &String, _: &mut String| {
            file == path || file.starts_with(&folder) || translation_suffix(file, path).is_some()
        };
        let taken: Vec<_> = self.files.extract_if(.., goes).collect();
        match taken.is_empty() {
            true => Err(invalid("path", "missing", path)),
            false => Ok(taken),
        }
    }

    /// In the file that lists it and in that file's translations, wherever it is listed at all.
    fn relist(&mut self, unit: &Unit<'_>, edit: impl Fn(&str) -> Option<String>) {
        for (path, text) in &mut self.files {
            if *path == unit.listed_in || translation_suffix(path, &unit.listed_in).is_some() {
                *text = edit(text).unwrap_or_else(|| text.clone());
            }
        }
    }

    fn relink(&mut self, unit: &Unit<'_>, to: &str) {
        let Some(scheme) = unit.scheme else { return };
        let link = |start: char, id: &str, end: char| format!("{start}{scheme}:{id}{end}");
        for (path, text) in &mut self.files {
            if path.ends_with(".md") || path.ends_with(".toml") {
                for (start, end) in [('(', ')'), ('(', '#'), ('"', '#')] {
                    *text = text.replace(&link(start, unit.name, end), &link(start, to, end));
                }
            }
        }
    }
}

pub(super) fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}

/// Such as `.ja.md`, if `file` is a translation of `original`.
fn translation_suffix<'a>(file: &'a str, original: &str) -> Option<&'a str> {
    let (stem, extension) = original.rsplit_once('.')?;
    let suffix = file.strip_prefix(stem)?;
    let (_language, end) = suffix.strip_prefix('.')?.split_once('.')?;
    matches!((extension, end), ("md", "md") | ("toml" | "svg", "toml")).then_some(suffix)
}
