//! Search by substring, which needs no spaces between words and so serves Japanese too.

use std::ops::Range;
use std::sync::OnceLock;

use serde::Serialize;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::html::{Html, escape};
use crate::links::{Link, Target};
use crate::markdown::is_unspaced;
use crate::{Course, Edition};

/// The rest of a longer query is ignored.
pub const MAX_QUERY_CHARS: usize = 200;
const MAX_HITS: usize = 30;
/// In bytes, which gives English and Japanese about the same amount of meaning.
const SNIPPET_BEFORE: usize = 60;
const SNIPPET_LENGTH: usize = 220;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Hit {
    pub url: String,
    /// Of the lesson, page or exercise.
    pub title: String,
    /// Of the step, term or question; empty for the top of a page.
    pub heading: String,
    /// The lesson that it belongs to, if any.
    pub lesson: Option<String>,
    /// Of the title, heading and snippet.
    pub language: String,
    /// Text, with the matches in `<mark>`.
    pub snippet: Html,
    /// Higher is better. It can be compared across courses.
    pub score: u32,
}

/// Each part is built when it is first needed.
#[derive(Debug, Default)]
pub(crate) struct Index {
    /// They hold nothing of quizzes, hints or solutions.
    entries: OnceLock<Vec<Entry>>,
    /// The main edition's serve every language.
    pub passages: OnceLock<crate::passages::Counts>,
}

#[derive(Debug)]
struct Entry {
    hit: Hit,
    text: String,
    folded_heading: String,
    folded_text: String,
}

impl Course {
    /// Passages that have every word of `query`, best first. Those in `language` come before
    /// those that match only in another.
    pub fn search(&self, query: &str, language: &str) -> Vec<Hit> {
        let query: String = query.chars().take(MAX_QUERY_CHARS).collect();
        let terms = terms(&query);
        let phrase = fold(query.trim());
        let own = self.edition(language);
        let others = self
            .editions()
            .filter(|other| other.language != own.language);
        let mut hits: Vec<Hit> = Vec::new();
        for edition in std::iter::once(own).chain(others) {
            let entries = edition
                .index
                .entries
                .get_or_init(|| entries(&self.id, edition));
            let mut found: Vec<_> = (entries.iter())
                .filter(|entry| hits.iter().all(|hit| hit.url != entry.hit.url))
                .filter_map(|entry| Some((entry.score(&terms, &phrase)?, entry)))
                .collect();
            found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
            found.truncate(MAX_HITS - hits.len());
            let bonus = if edition.language == own.language {
                10_000
            } else {
                0
            };
            hits.extend(found.into_iter().map(|(score, entry)| Hit {
                score: score + bonus,
                snippet: entry.snippet(&terms),
                ..entry.hit.clone()
            }));
        }
        hits
    }
}

impl Entry {
    fn score(&self, terms: &[String], phrase: &str) -> Option<u32> {
        let score = |term: &str| {
            let in_heading = matches(&self.folded_heading, term).take(1).count();
            (10 * in_heading + matches(&self.folded_text, term).take(5).count()) as u32
        };
        let scores = terms
            .iter()
            .map(|term| Some(score(term)).filter(|score| *score > 0));
        let exact = if self.folded_heading == phrase { 20 } else { 0 };
        let sum = scores.sum::<Option<u32>>().filter(|sum| *sum > 0)?;
        Some(sum + 2 * score(phrase) + exact)
    }

    fn snippet(&self, terms: &[String]) -> Html {
        // For each byte of the folded text, where its character starts in the original.
        let origins: Vec<_> = (self.text.char_indices())
            .flat_map(|(at, c)| std::iter::repeat_n(at, fold(c.encode_utf8(&mut [0; 4])).len()))
            .collect();
        let found: Vec<_> = (terms
            .iter()
            .flat_map(|term| matches(&self.folded_text, term)))
        .map(|range| origins[range.start]..=origins[range.end - 1])
        .collect();
        let first = found.iter().map(|range| *range.start()).min().unwrap_or(0);
        let mut start = self
            .text
            .floor_char_boundary(first.saturating_sub(SNIPPET_BEFORE));
        if start > 0 {
            start += self.text[start..first]
                .find(' ')
                .map_or(0, |space| space + 1);
        }
        let end = self.text.floor_char_boundary(start + SNIPPET_LENGTH);

        let (mut html, mut marking) = (String::from(if start > 0 { "…" } else { "" }), false);
        for (at, character) in self.text[start..end].char_indices() {
            let marked = found.iter().any(|range| range.contains(&(start + at)));
            if marked != marking {
                html += if marked { "<mark>" } else { "</mark>" };
                marking = marked;
            }
            html += &escape(character.encode_utf8(&mut [0; 4]));
        }
        html += if marking { "</mark>" } else { "" };
        Html(html + if end < self.text.len() { "…" } else { "" })
    }
}

fn entries(course: &str, edition: &Edition) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |target: &Target, title: &str, [anchor, heading, language, text]: [&str; 4]| {
        let lesson = match target {
            Target::Lesson(id) => Some(id.clone()),
            Target::Exercise(id) => edition.exercise(id).map(|exercise| exercise.lesson.clone()),
            _ => None,
        };
        let link = Link {
            target: target.clone(),
            anchor: anchor.to_owned(),
        };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        entries.push(Entry {
            hit: Hit {
                url: link.url(course),
                title: title.to_owned(),
                heading: heading.to_owned(),
                lesson,
                language: language.to_owned(),
                snippet: Html::default(),
                score: 0,
            },
            folded_heading: fold(if anchor.is_empty() { title } else { heading }),
            folded_text: fold(&text),
            text,
        });
    };
    for lesson in &edition.lessons {
        let (target, language) = (Target::Lesson(lesson.id.clone()), &*lesson.language);
        add(
            &target,
            &lesson.title,
            ["", "", language, &lesson.summary_text],
        );
        for step in &lesson.steps {
            add(
                &target,
                &lesson.title,
                [&step.id, &step.title, &step.language, &step.text],
            );
        }
        if let Some(recap) = &lesson.recap {
            add(
                &target,
                &lesson.title,
                ["recap", "", language, &recap.text()],
            );
        }
        for entry in &lesson.common_questions {
            let (question, answer) = (entry.question.text(), entry.answer.text());
            add(
                &target,
                &lesson.title,
                ["questions", &question, language, &answer],
            );
        }
    }
    let pages = edition
        .pages
        .iter()
        .map(|page| (Target::Page(page.id.clone()), page));
    for (target, page) in pages.chain(edition.glossary.iter().map(|page| (Target::Glossary, page)))
    {
        add(
            &target,
            &page.title,
            ["", "", &page.language, &page.summary_text],
        );
        for step in &page.steps {
            add(
                &target,
                &page.title,
                [&step.id, &step.title, &step.language, &step.text],
            );
        }
    }
    for exercise in &edition.exercises {
        let target = Target::Exercise(exercise.id.clone());
        add(
            &target,
            &exercise.title,
            ["", "", &exercise.language, &exercise.task_text],
        );
    }
    entries
}

/// Drops differences of case and width, and between the two kana.
fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        decompose_compatible(character, |part| match part {
            'ァ'..='ヶ' => folded.extend(char::from_u32(part as u32 - 0x60)),
            _ => folded.extend(part.to_lowercase()),
        });
    }
    folded
}

/// Folding splits ピ into ヒ and a mark, and ヒ alone must not match that.
fn matches<'a>(text: &'a str, term: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let ranges = text.match_indices(term).map(|(at, _)| at..at + term.len());
    ranges.filter(|range| !text[range.end..].starts_with(is_combining_mark))
}

/// Words end at spaces, and where the script changes. Hiragana among other scripts is grammar,
/// so `ピン留めメモリの転送` finds a text that has those words in another order.
fn terms(query: &str) -> Vec<String> {
    let script = |character: &char| match character {
        'ぁ'..='ゖ' => 0,
        '\u{3099}'..='ヿ' | 'ｦ'..='ﾟ' => 1,
        '！'..='～' => 2,
        other if is_unspaced(*other) => 3,
        _ => 2,
    };
    let mut terms = Vec::new();
    for word in query.split(|c: char| c.is_whitespace() || "、。？「」・?\"".contains(c)) {
        let characters: Vec<_> = word.chars().collect();
        let runs: Vec<_> = characters.chunk_by(|a, b| script(a) == script(b)).collect();
        let kept = runs
            .iter()
            .filter(|run| runs.len() == 1 || script(&run[0]) != 0);
        terms.extend(kept.map(|run| fold(&String::from_iter(*run))));
    }
    terms
}
