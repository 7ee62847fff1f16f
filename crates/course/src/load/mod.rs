//! From files to a [`Course`], starting at `course.toml`.

pub(crate) mod budget;
mod lesson;
mod loader;
mod place;
mod strays;
mod table;
mod wording;

use std::collections::BTreeSet;

pub(crate) use loader::Loader;
pub(crate) use place::{Place, Source};
pub(crate) use table::{Table, Text};

use crate::explanations::{self, Explanations};
use crate::links::Target;
use crate::search::Index;
use crate::{Course, CourseFiles, Edition, Example, FORMAT, Fault, Faults, Html, Outcome};
use crate::{exercise, highlight};

const MAX_LANGUAGES: usize = 16;
const MAX_TAG_BYTES: usize = 35;
pub(crate) const MAX_TITLE_CHARS: usize = 200;
pub(crate) const MAX_SUMMARY_CHARS: usize = 2000;
/// A lesson's address has these as siblings.
const RESERVED_LESSON_IDS: [&str; 4] = ["complete", "exercises", "glossary", "pages"];

/// What loading one edition needs.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub loader: &'a Loader<'a>,
    pub course: &'a str,
    pub language: &'a str,
    pub main_language: &'a str,
    pub examples: &'a [Example],
}

impl<'a> Context<'a> {
    /// `None` in the main edition too.
    pub fn translation(self, original: Source<'a>) -> Option<Source<'a>> {
        (self.language != self.main_language)
            .then(|| self.loader.translation(original, self.language))?
    }

    /// The code of a required file, plain and highlighted.
    pub fn listing(self, path: &str) -> (String, Html) {
        let Some(source) = self.loader.required(path) else {
            return Default::default();
        };
        let html = highlight(source.text);
        source.at.spend(html.0.len());
        (source.text.to_owned(), html)
    }

    pub fn language_of(self, translated: bool) -> String {
        if translated {
            self.language
        } else {
            self.main_language
        }
        .to_owned()
    }
}

impl Course {
    /// Reports every fault at once.
    pub fn load(files: &CourseFiles) -> Result<Self, Faults> {
        let (course, faults) = Self::load_partly(files);
        course.filter(|_| faults.is_empty()).ok_or(Faults(faults))
    }

    /// Where there is a fault the course holds stand-in values, which are safe to show.
    pub(crate) fn load_partly(files: &CourseFiles) -> (Option<Self>, Vec<Fault>) {
        let loader = Loader::new(files);
        let course = load(&loader, files).filter(|_| !loader.has_given_up());
        (course, loader.faults().0)
    }
}

fn load<'a>(loader: &'a Loader<'a>, files: &CourseFiles) -> Option<Course> {
    let source = loader.required("course.toml")?;
    // What can be read of a broken manifest still leads to the other files, and their faults.
    let (manifest, is_whole) = Table::recover(source);
    if !is_whole {
        loader.mute("course.toml");
    }
    if let Some(format) = manifest.required::<u32>("format").filter(|f| *f != FORMAT) {
        let problem = format!("this version of CUDA Academy reads format {FORMAT}, not {format}");
        let fix = format!("upgrade CUDA Academy, or write `format = {FORMAT}`");
        manifest.place("format").fault(problem, fix);
        return None;
    }
    let id: Option<String> = manifest.required("id");
    let id = id.filter(|id| manifest.place("id").check_id(id));
    let id = id.unwrap_or_default();
    let languages = languages(&manifest);
    let mut editions = languages.iter().map(|language| {
        let context = Context {
            loader,
            course: &id,
            language,
            main_language: &languages[0],
            examples: &[],
        };
        edition(context, source, &manifest)
    });
    let main = editions.next()?;
    let translations = editions.collect();
    manifest.finish();
    loader.check_links(&main);
    if is_whole && !main.lessons.is_empty() {
        loader.check_strays(&languages[1..]);
    }
    Some(Course {
        id,
        hash: files.hash(),
        warnings: loader.gaps(),
        main,
        translations,
    })
}

/// Never empty.
fn languages(manifest: &Table<'_>) -> Vec<String> {
    let at = manifest.place("languages");
    manifest.require("languages");
    let tags = manifest.one_or_more("languages");
    let mut tags: Vec<String> = tags.unwrap_or_else(|| vec!["en".to_owned()]);
    if tags.len() > MAX_LANGUAGES {
        at.fault(
            format!("there are more than {MAX_LANGUAGES} languages"),
            "remove some",
        );
        tags.truncate(MAX_LANGUAGES);
    }
    let mut seen = BTreeSet::new();
    tags.retain(|tag| {
        let mut parts = tag.split('-');
        let primary = |part: &str| {
            matches!(part.len(), 2 | 3) && part.bytes().all(|b| b.is_ascii_lowercase())
        };
        let subtag = |part: &str| {
            matches!(part.len(), 2..=8) && part.bytes().all(|b| b.is_ascii_alphanumeric())
        };
        let valid =
            tag.len() <= MAX_TAG_BYTES && parts.next().is_some_and(primary) && parts.all(subtag);
        if !valid {
            at.fault(
                format!("`{tag}` is not a language tag"),
                "write it like `en` or `pt-BR`",
            );
        }
        valid && at.check_unique(&tag.to_lowercase(), &mut seen)
    });
    if tags.is_empty() {
        tags.push("en".to_owned());
    }
    tags
}

fn edition<'a>(context: Context<'a>, source: Source<'a>, manifest: &Table<'a>) -> Edition {
    let course = context.course;
    let translation = context.translation(source).and_then(Table::parse);
    let translation = translation.as_ref();
    let examples: Vec<_> = (manifest.paired("examples", translation).into_iter())
        .map(|(id, table, translation)| example(context, id, &table, translation.as_ref()))
        .collect();
    let context = Context {
        examples: &examples,
        ..context
    };

    let (mut lessons, mut exercises, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (id, table) in manifest.identified("lessons") {
        if context.loader.has_given_up() {
            break;
        }
        if RESERVED_LESSON_IDS.contains(&id.as_str()) {
            table
                .place("id")
                .fault(format!("`{id}` is reserved"), "choose another id");
        }
        let mut lesson = lesson::lesson(context, id, table.count("minutes", 600));
        lesson.exercises = ids(&table, "exercises", &mut seen);
        let ids = lesson.exercises.iter();
        exercises.extend(ids.map(|id| exercise::load(context, id, &lesson.id)));
        lessons.push(lesson);
        table.finish();
    }
    if lessons.is_empty() {
        manifest.at.fault(
            "the course has no lessons",
            "add `[[lessons]]` with an `id`",
        );
    }
    let pages = (ids(manifest, "pages", &mut BTreeSet::new()).into_iter())
        .map(|id| {
            let source = context.loader.required(&format!("pages/{id}.md"));
            lesson::page(context, source, &id, &Target::Page(id.clone()))
        })
        .collect();
    let glossary = context.loader.optional("glossary.md");
    let glossary =
        glossary.map(|file| lesson::page(context, Some(file), "glossary", &Target::Glossary));

    manifest.require("title");
    manifest.require("summary");
    let mut edition = Edition {
        language: context.language.to_owned(),
        title: plain(manifest.translated("title", translation), MAX_TITLE_CHARS),
        summary: plain(
            manifest.translated("summary", translation),
            MAX_SUMMARY_CHARS,
        ),
        lessons,
        pages,
        glossary,
        exercises,
        examples,
        explanations: Explanations::new(),
        index: Index::default(),
    };
    edition.explanations = explanations::load(manifest, course, &edition);
    translation.inspect(|table| table.finish());
    edition
}

fn example<'a>(
    context: Context<'a>,
    id: String,
    table: &Table<'a>,
    translation: Option<&Table<'a>>,
) -> Example {
    table.require("title");
    let (source, html) = context.listing(&format!("examples/{id}.cu"));
    let example = Example {
        id,
        title: plain(table.translated("title", translation), MAX_TITLE_CHARS),
        summary: plain(table.translated("summary", translation), MAX_SUMMARY_CHARS),
        html,
        source,
        ends: table.one_or_more("ends").unwrap_or(vec![Outcome::Success]),
    };
    table.finish();
    translation.inspect(|table| table.finish());
    example
}

fn ids(table: &Table<'_>, key: &str, seen: &mut BTreeSet<String>) -> Vec<String> {
    let at = table.place(key);
    let mut ids: Vec<String> = table.optional(key).unwrap_or_default();
    if !at.check_count(ids.len(), table::MAX_ENTRIES, key) {
        ids.clear();
    }
    ids.retain(|id| at.check_id(id) && at.check_unique(id, seen));
    ids
}

fn plain(text: Option<Text<'_>>, limit: usize) -> String {
    text.map_or_else(String::new, |Text { at, text }| {
        at.check_length(&text, limit);
        text.trim().to_owned()
    })
}
