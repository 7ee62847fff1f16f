//! From files to a [`Course`], starting at `course.toml`.

mod lesson;
mod loader;
mod table;

use std::collections::BTreeSet;

pub(crate) use loader::{Loader, Place, Source};
pub(crate) use table::{Table, Text};

use crate::explanations::{self, Explanations};
use crate::links::Target;
use crate::search::Index;
use crate::{Course, CourseFiles, Edition, Example, FORMAT, Faults, Outcome, exercise, highlight};

const MAX_LANGUAGES: usize = 16;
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
        let (course, faults) = Self::load_despite_faults(files);
        course.filter(|_| faults.0.is_empty()).ok_or(faults)
    }

    /// Beside any fault, the course holds stand-in values.
    pub(crate) fn load_despite_faults(files: &CourseFiles) -> (Option<Self>, Faults) {
        let loader = Loader::new(files);
        (load(&loader, files), loader.faults())
    }
}

fn load<'a>(loader: &'a Loader<'a>, files: &CourseFiles) -> Option<Course> {
    let source = loader.required("course.toml")?;
    let manifest = Table::parse(source)?;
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
    loader.check_strays(&languages[1..]);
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
    for tag in &tags {
        let mut parts = tag.split('-');
        let primary = |part: &str| {
            matches!(part.len(), 2 | 3) && part.bytes().all(|b| b.is_ascii_lowercase())
        };
        let subtag = |part: &str| {
            matches!(part.len(), 2..=8) && part.bytes().all(|b| b.is_ascii_alphanumeric())
        };
        if !(parts.next().is_some_and(primary) && parts.all(subtag)) {
            at.fault(
                format!("`{tag}` is not a language tag"),
                "write it like `en` or `pt-BR`",
            );
        }
        at.check_unique(&tag.to_lowercase(), &mut seen);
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
        title: plain(manifest.translated("title", translation)),
        summary: plain(manifest.translated("summary", translation)),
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
    let source = context.loader.code(&format!("examples/{id}.cu"));
    let example = Example {
        id,
        title: plain(table.translated("title", translation)),
        summary: plain(table.translated("summary", translation)),
        html: highlight(&source),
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
    ids.retain(|id| at.check_id(id) && at.check_unique(id, seen));
    ids
}

fn plain(text: Option<Text<'_>>) -> String {
    text.map_or_else(String::new, |text| text.text.trim().to_owned())
}
