//! Hands out a course's files, and collects what is wrong with them.
//!
//! Loading goes on after a fault, with stand-in values, so that one pass finds them all. Originals
//! are read again for each edition, so faults are kept in sets.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use academy_trace::Bytes;

use super::budget::{self, Budget};
use super::{Place, Source, strays};
use crate::links::Link;
use crate::{CourseFiles, Edition, Fault, Faults, stamp};

/// And as many warnings.
const MAX_FAULTS: usize = 1000;
const MAX_FILE: Bytes = Bytes::kib(256);
const MAX_RECORDING: Bytes = Bytes::mib(4);

pub(crate) struct Loader<'a> {
    files: &'a CourseFiles,
    budget: Budget,
    /// Files, and with a final `/` folders, that need no report as stray.
    used: RefCell<BTreeSet<String>>,
    /// Optional files that were looked for in vain.
    absent: RefCell<BTreeSet<String>>,
    /// Files that get no further faults, as those would follow from one that is reported.
    muted: RefCell<BTreeSet<String>>,
    /// The offset of each line break, by file.
    breaks: RefCell<BTreeMap<String, Vec<usize>>>,
    faults: RefCell<BTreeSet<Fault>>,
    gaps: RefCell<BTreeSet<Fault>>,
    links: RefCell<Vec<(Fault, Link)>>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a CourseFiles) -> Self {
        Self {
            files,
            budget: Budget::new(),
            used: RefCell::default(),
            absent: RefCell::default(),
            muted: RefCell::default(),
            breaks: RefCell::default(),
            faults: RefCell::default(),
            gaps: RefCell::default(),
            links: RefCell::default(),
        }
    }

    pub fn optional(&'a self, path: &str) -> Option<Source<'a>> {
        if self.has_given_up() {
            return None;
        }
        let Some((file, text)) = self.files.entry(path) else {
            self.absent.borrow_mut().insert(path.to_owned());
            return None;
        };
        self.used.borrow_mut().insert(path.to_owned());
        let at = Place::top(self, file);
        let source = Source { at, text };
        let limit = if path.ends_with("/recorded.json") {
            MAX_RECORDING
        } else {
            MAX_FILE
        };
        if text.len() > limit.usize() {
            let problem = format!("the file is larger than {limit}");
            self.fault(Fault::new(path, problem, "shorten or split it"));
        } else if !at.spend(text.len()) {
            return None;
        } else if let Some(offset) = text.find('\u{fffd}').or_else(|| text.find('\0')) {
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
        if !self.has(path) && !self.has_given_up() {
            let mut paths = self.files.iter().map(|(path, _)| path);
            let fix = match paths.find(|other| strays::is_misnamed(other, path)) {
                Some(other) => {
                    self.used.borrow_mut().insert(other.to_owned());
                    strays::renaming(other, path)
                }
                None => "create it, or correct the name that refers to it".to_owned(),
            };
            self.fault(Fault::new(path, "the file is missing", fix));
            if path.ends_with(".md") {
                self.excuse("diagrams");
            }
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
            self.gap(gap);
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
            if self.has_given_up() {
                return;
            }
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
            if self.has_given_up() {
                return;
            }
            let mut folders = path.match_indices('/').map(|(at, _)| &path[..=at]);
            if used.contains(path) || folders.any(|folder| used.contains(folder)) {
                continue;
            }
            let absent = self.absent.borrow();
            let fix = match absent.iter().find(|it| strays::is_misnamed(path, it)) {
                Some(wanted) => strays::renaming(path, wanted),
                None => strays::fix(path).to_owned(),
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

    pub fn mute(&self, path: &str) {
        self.muted.borrow_mut().insert(path.to_owned());
    }

    /// What has been loaded is then of no use, and a last fault says why.
    pub fn has_given_up(&self) -> bool {
        self.budget.is_spent()
    }

    pub(super) fn spend(&self, at: Place<'_>, amount: usize) -> bool {
        if !self.has_given_up() && !self.budget.spend(amount) {
            let limit = budget::LIMIT;
            let problem = format!("rendered in every language, the course passes {limit} here");
            let fix = "repeat large diagrams, examples and tables less often, or split the course";
            self.faults.borrow_mut().insert(at.describe(problem, fix));
        }
        !self.has_given_up()
    }

    pub(super) fn lines_before(&self, source: Source<'_>, offset: usize) -> usize {
        let mut all = self.breaks.borrow_mut();
        let breaks = all.entry(source.at.file.to_owned()).or_insert_with(|| {
            let breaks = source.text.match_indices('\n');
            breaks.map(|(at, _)| at).collect()
        });
        breaks.partition_point(|at| *at < offset)
    }

    pub(super) fn link(&self, place: Fault, link: Link) {
        self.links.borrow_mut().push((place, link));
    }

    pub(super) fn gap(&self, gap: Fault) {
        let mut gaps = self.gaps.borrow_mut();
        if gaps.len() < MAX_FAULTS {
            gaps.insert(gap.shortened());
        }
    }

    pub(super) fn fault(&self, fault: Fault) {
        if self.has_given_up() {
            return;
        }
        let mut faults = self.faults.borrow_mut();
        // The same fault again costs too, or a file could go on making it.
        let affordable = self.budget.spend(budget::LOOK_UP);
        if !affordable || faults.len() == MAX_FAULTS {
            self.budget.exhaust();
            let problem = "there are too many faults to list them all";
            faults.insert(Fault::new(
                &fault.file,
                problem,
                "mend these, and check again",
            ));
        } else if !self.muted.borrow().contains(&fault.file) {
            faults.insert(fault.shortened());
        }
    }
}
