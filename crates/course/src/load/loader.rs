//! Hands out a course's files, and collects what is wrong with them.
//!
//! Loading goes on after a fault, with stand-in values, so that one pass finds them all. Originals
//! are read again for each edition, so faults are kept in sets.

use std::cell::RefCell;
use std::collections::BTreeSet;

use academy_trace::Bytes;

use crate::links::Link;
use crate::{CourseFiles, Edition, Fault, Faults, stamp};

const MAX_FILE: Bytes = Bytes::kib(256);
const MAX_RECORDING: Bytes = Bytes::mib(4);

/// A whole file, or a string within one.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub at: Place<'a>,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn place_of(self, offset: usize) -> Place<'a> {
        let before = self.text.bytes().take(offset);
        self.at.below(before.filter(|byte| *byte == b'\n').count())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    loader: &'a Loader<'a>,
    pub file: &'a str,
    line: usize,
}

impl Place<'_> {
    pub fn below(self, lines: usize) -> Self {
        let line = self.line + lines;
        Self { line, ..self }
    }

    pub fn fault(self, problem: impl Into<String>, fix: impl Into<String>) {
        self.loader.fault(self.describe(problem, fix));
    }

    /// A shortcoming, as of a translation, which does not stop the course from loading.
    pub fn gap(self, problem: impl Into<String>, fix: impl Into<String>) {
        let gap = self.describe(problem, fix);
        self.loader.gaps.borrow_mut().insert(gap);
    }

    /// Notes a link, to be checked once every target is known.
    pub fn link(self, link: Link) {
        let mut links = self.loader.links.borrow_mut();
        links.push((self.describe("", ""), link));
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

    fn describe(self, problem: impl Into<String>, fix: impl Into<String>) -> Fault {
        Fault {
            line: Some(self.line),
            ..Fault::new(self.file, problem, fix)
        }
    }
}

pub(crate) struct Loader<'a> {
    files: &'a CourseFiles,
    /// Files, and with a final `/` folders, that need no report as stray.
    used: RefCell<BTreeSet<String>>,
    faults: RefCell<BTreeSet<Fault>>,
    gaps: RefCell<BTreeSet<Fault>>,
    links: RefCell<Vec<(Fault, Link)>>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a CourseFiles) -> Self {
        Self {
            files,
            used: RefCell::default(),
            faults: RefCell::default(),
            gaps: RefCell::default(),
            links: RefCell::default(),
        }
    }

    pub fn optional(&'a self, path: &str) -> Option<Source<'a>> {
        let (file, text) = self.files.entry(path)?;
        self.used.borrow_mut().insert(path.to_owned());
        let (loader, line) = (self, 1);
        let at = Place { loader, file, line };
        let source = Source { at, text };
        let limit = if path.ends_with(".json") {
            MAX_RECORDING
        } else {
            MAX_FILE
        };
        if text.len() > limit.usize() {
            let problem = format!("the file is larger than {limit}");
            self.fault(Fault::new(path, problem, "shorten or split it"));
        } else if let Some(offset) = text.find(['\u{fffd}', '\0']) {
            let at = source.place_of(offset);
            at.fault("the file is not UTF-8 text", "save it as UTF-8");
        } else {
            return Some(source);
        }
        if path.ends_with(".md") {
            self.excuse("diagrams");
        }
        None
    }

    pub fn required(&'a self, path: &str) -> Option<Source<'a>> {
        if self.files.get(path).is_none() {
            let mut paths = self.files.iter().map(|(path, _)| path);
            let fix = match paths.find(|other| other.eq_ignore_ascii_case(path)) {
                Some(other) => {
                    self.used.borrow_mut().insert(other.to_owned());
                    format!("rename {other}: letter case matters")
                }
                None => "create it, or correct the name that refers to it".to_owned(),
            };
            self.fault(Fault::new(path, "the file is missing", fix));
        }
        self.optional(path)
    }

    /// A required file of code.
    pub fn code(&'a self, path: &str) -> String {
        let source = self.required(path);
        source.map_or_else(String::new, |source| source.text.to_owned())
    }

    /// The translation of `original`, noting a gap if it is missing or outdated.
    pub fn translation(&'a self, original: Source<'a>, language: &str) -> Option<Source<'a>> {
        let name = original.at.file;
        let path = stamp::translation_path(name, language);
        let Some(source) = self.optional(&path) else {
            let gap = Fault::new(
                &path,
                "the translation is missing",
                format!("translate {name}"),
            );
            self.gaps.borrow_mut().insert(gap);
            return None;
        };
        let problem = match stamp::split(source.text).0 {
            Some(stamp) if stamp == stamp::of_original(original.text) => return Some(source),
            Some(_) => format!("the translation is outdated: {name} has changed since"),
            None => "the translation has no stamp, so it may be outdated".to_owned(),
        };
        let fix = format!("compare it with {name}, then run `academy course stamp DIR {path}`");
        source.at.gap(problem, fix);
        Some(source)
    }

    /// After a file that names others could not be read, those others are not to blame.
    pub fn excuse(&self, folder: &str) {
        self.used.borrow_mut().insert(format!("{folder}/"));
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.get(path).is_some()
    }

    pub fn check_links(&self, edition: &Edition) {
        for (place, link) in self.links.take() {
            if let Err((problem, fix)) = link.check(edition) {
                self.fault(Fault {
                    problem,
                    fix,
                    ..place
                });
            }
        }
    }

    pub fn check_strays(&self, translated_into: &[String]) {
        // A translation shares the fate of its original, which is reported if need be.
        for (path, _) in self.files.iter() {
            if [".md", ".toml", ".svg"]
                .iter()
                .any(|end| path.ends_with(end))
            {
                let languages = translated_into.iter();
                let paths = languages.map(|language| stamp::translation_path(path, language));
                self.used.borrow_mut().extend(paths);
            }
        }
        let used = self.used.borrow();
        for (path, _) in self.files.iter() {
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
            if used.contains(path) || folders.any(|folder| used.contains(folder)) {
                continue;
            }
            let fix = match path.split_once('/') {
                _ if path.matches('.').count() > 1 => {
                    "remove it, or list its language in course.toml and use its original"
                }
                Some(("diagrams", _)) => "remove it, or show it with `![Caption](diagram:ID)`",
                _ if path.contains("/wrong/") => "remove it, or list it under `[[wrong]]`",
                _ => "remove it, correct its name, or list it in course.toml",
            };
            self.fault(Fault::new(path, "nothing uses this file", fix));
        }
    }

    pub fn faults(&self) -> Faults {
        Faults(self.faults.take().into_iter().collect())
    }

    pub fn gaps(&self) -> Vec<Fault> {
        self.gaps.take().into_iter().collect()
    }

    fn fault(&self, fault: Fault) {
        self.faults.borrow_mut().insert(fault);
    }
}
