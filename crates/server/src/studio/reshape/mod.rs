//! Changes to a course's shape, which keep its files and their lists in step.

mod add;
mod lists;
mod moves;
mod translate;

use std::collections::{BTreeMap, BTreeSet};

use academy_course::{CourseFiles, QuestionKind};
use academy_i18n::Locale;
use academy_store::studio::{FileChange, Revision};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::reading::Reading;
use super::refusals::{check_id, check_path, check_title, invalid};
use crate::{Error, Result};
pub use lists::{read_string, set_string};

pub const MANIFEST: &str = "course.toml";

#[derive(Debug, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "kebab-case", deny_unknown_fields)]
#[schema(as = DraftChange)]
pub enum Change {
    AddLesson {
        id: String,
        title: String,
    },
    AddPage {
        id: String,
        title: String,
    },
    AddTerm {
        id: String,
        title: String,
    },
    AddQuestion {
        lesson: String,
        id: String,
        #[schema(value_type = String)]
        kind: QuestionKind,
    },
    AddExercise {
        lesson: String,
        id: String,
        title: String,
        #[schema(inline)]
        kind: ExerciseKind,
    },
    AddExample {
        lesson: String,
        id: String,
        title: String,
    },
    AddDiagram {
        lesson: String,
        id: String,
        title: String,
    },
    AddHint {
        exercise: String,
        title: String,
    },
    AddWrong {
        exercise: String,
        id: String,
    },
    AddTranslation {
        path: String,
        language: String,
    },
    AddFile {
        path: String,
    },
    /// Marks a translation as following its original.
    Stamp {
        path: String,
    },
    /// A file or a folder.
    Rename {
        path: String,
        to: String,
    },
    Delete {
        path: String,
        /// Of each file at or under `path`, as the author last saw it.
        revisions: BTreeMap<String, String>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ExerciseKind {
    Function,
    Program,
}

/// Where the author goes on.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = DraftPlace)]
pub struct Spot {
    file: String,
    line: usize,
}

impl Spot {
    fn top(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            line: 1,
        }
    }
}

struct Folder<'a> {
    before: &'a Reading,
    files: BTreeMap<String, String>,
    /// For the words of a skeleton: the course's main language, if the site has it.
    locale: Locale,
}

pub fn apply(reading: &Reading, change: Change) -> Result<(Vec<FileChange>, Spot)> {
    let course = reading.review.draft();
    let locale = course.and_then(|course| Locale::from_tag(&course.main().language));
    let files = reading.files.iter();
    let mut folder = Folder {
        before: reading,
        files: files
            .map(|(path, text)| (path.into(), text.into()))
            .collect(),
        locale: locale.unwrap_or_default(),
    };
    let spot = folder.apply(change)?;
    Ok((folder.changes(), spot))
}

impl Folder<'_> {
    fn apply(&mut self, change: Change) -> Result<Spot> {
        use Change as C;
        match change {
            C::AddLesson { id, title } => self.add_lesson(check_id(&id)?, &check_title(&title)?),
            C::AddPage { id, title } => self.add_page(check_id(&id)?, &check_title(&title)?),
            C::AddTerm { id, title } => self.add_term(check_id(&id)?, &check_title(&title)?),
            C::AddQuestion { lesson, id, kind } => self.add_question(&lesson, check_id(&id)?, kind),
            C::AddExercise {
                lesson,
                id,
                title,
                kind,
            } => self.add_exercise(&lesson, check_id(&id)?, &check_title(&title)?, kind),
            C::AddExample { lesson, id, title } => {
                self.add_example(&lesson, check_id(&id)?, &check_title(&title)?)
            }
            C::AddDiagram { lesson, id, title } => {
                self.add_diagram(&lesson, check_id(&id)?, &check_title(&title)?)
            }
            C::AddHint { exercise, title } => self.add_hint(&exercise, &check_title(&title)?),
            C::AddWrong { exercise, id } => self.add_wrong(&exercise, check_id(&id)?),
            C::AddTranslation { path, language } => self.add_translation(&path, language.trim()),
            C::AddFile { path } => self.create(&path, String::new()),
            C::Stamp { path } => self.stamp(&[path.as_str()]).map(|()| Spot::top(&path)),
            C::Rename { path, to } => self.rename(&path, to.trim().trim_end_matches('/')),
            C::Delete { path, revisions } => self.delete(&path, &revisions),
        }
    }

    fn changes(&self) -> Vec<FileChange> {
        let before = &self.before.files;
        let paths = before.iter().map(|(path, _)| path);
        let paths: BTreeSet<_> = paths.chain(self.files.keys().map(String::as_str)).collect();
        let changes = paths.into_iter().filter_map(|path| {
            let (old, new) = (before.get(path), self.files.get(path).map(String::as_str));
            (old != new).then(|| FileChange {
                path: path.to_owned(),
                from: old.map(Revision::of),
                content: new.map(Into::into),
            })
        });
        changes.collect()
    }

    fn get(&self, path: &str) -> Result<&str> {
        let text = self.files.get(path).map(String::as_str);
        text.ok_or_else(|| invalid("path", "missing", path))
    }

    fn create(&mut self, path: &str, text: String) -> Result<Spot> {
        // A file and a folder of one name could not be unpacked side by side.
        let within = |inner: &str, outer: &str| {
            (inner.strip_prefix(outer)).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let mut others = self.files.keys();
        if others.any(|other| within(other, path) || within(path, other)) {
            return Err(invalid("id", "exists", path));
        }
        self.files.insert(check_path(path)?.to_owned(), text);
        Ok(Spot::top(path))
    }

    /// The file may be new. The spot is the first line that `edit` changes.
    fn edit(&mut self, path: &str, edit: impl FnOnce(&str) -> Option<String>) -> Result<Spot> {
        let old = self.files.get(path).map_or("", String::as_str);
        let new = edit(old).ok_or_else(|| invalid("path", "unreadable", path))?;
        let same = old
            .lines()
            .zip(new.lines())
            .take_while(|(a, b)| a == b)
            .count();
        let blank = new.lines().skip(same).take_while(|line| line.is_empty());
        let spot = Spot {
            file: path.to_owned(),
            line: same + blank.count() + 1,
        };
        self.files.insert(path.to_owned(), new);
        Ok(spot)
    }

    fn stamp(&mut self, paths: &[&str]) -> Result<()> {
        let files = self.files.iter();
        let files = files.map(|(path, text)| (path.clone(), text.clone().into_bytes()));
        let files = CourseFiles::new(files).map_err(Error::internal)?;
        let stamped = files.stamped_translations();
        let stamped = stamped.filter(|(path, _)| paths.contains(path));
        (self.files).extend(stamped.map(|(path, text)| (path.to_owned(), text)));
        Ok(())
    }

    fn words(&self, id: &str) -> String {
        self.locale.text(&format!("studio-skeleton-{id}"))
    }
}
