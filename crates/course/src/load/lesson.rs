//! Lessons, pages and the glossary, from their documents.

use super::{Context, Source};
use crate::links::Target;
use crate::markdown::{Document, Section, is_unspaced};
use crate::{Block, Lesson, Page, Step, quiz};

const WORDS_A_MINUTE: f64 = 200.0;
const IDEOGRAPHS_A_MINUTE: f64 = 500.0;
const MINUTES_AN_EMBED: f64 = 0.5;

pub(super) fn lesson(context: Context<'_>, id: String, minutes: Option<u32>) -> Lesson {
    let here = Target::Lesson(id.clone());
    let source = context.loader.required(&format!("lessons/{id}/lesson.md"));
    let document = Document::load(context, source, &here);
    let mut lesson = Lesson {
        quiz: quiz::load(context, &format!("lessons/{id}"), &here),
        id,
        language: document.head.language.clone(),
        title: document.head.title.clone(),
        summary: document.head.html(),
        summary_text: document.head.text,
        minutes: 0,
        steps: Vec::new(),
        exercises: Vec::new(),
        recap: None,
        common_questions: Vec::new(),
        further_reading: None,
    };
    for section in document.sections {
        match section.id.as_str() {
            "recap" => lesson.recap = Some(section.html()),
            "reading" => lesson.further_reading = Some(section.html()),
            "questions" => lesson.common_questions = section.questions(),
            _ => lesson.steps.push(step(section)),
        }
    }
    if let (Some(source), []) = (source, &*lesson.steps) {
        let fix = "start one with `## Title {#id}`";
        source.at.fault("the lesson has no steps", fix);
    }
    lesson.minutes = minutes.unwrap_or_else(|| reading_minutes(&lesson.steps));
    lesson
}

pub(super) fn page<'a>(
    context: Context<'a>,
    source: Option<Source<'a>>,
    id: &str,
    here: &Target,
) -> Page {
    let Document { head, sections } = Document::load(context, source, here);
    let steps: Vec<_> = sections.into_iter().map(step).collect();
    Page {
        id: id.to_owned(),
        summary: head.html(),
        summary_text: head.text,
        language: head.language,
        title: head.title,
        minutes: reading_minutes(&steps),
        steps,
    }
}

fn step(section: Section<'_>) -> Step {
    // A step's id is its anchor, on a page that has anchors of its own.
    let id = section.id.as_str();
    let prefixed = ["quiz-", "icon-", "diagram-", "workbench-", "tutor-"]
        .iter()
        .any(|start| id.starts_with(start));
    if prefixed || matches!(id, "quiz" | "exercises" | "main" | "tutor") {
        section.fault(format!("`{id}` is reserved"), "choose another id");
    }
    Step {
        id: section.id,
        language: section.language,
        title: section.title,
        blocks: section.blocks,
        text: section.text,
    }
}

fn reading_minutes(steps: &[Step]) -> u32 {
    let minutes = |step: &Step| {
        let words = step
            .text
            .split(|c: char| c.is_whitespace() || is_unspaced(c));
        let words = words.filter(|word| word.contains(char::is_alphanumeric));
        let ideographs = step.text.chars().filter(|c| is_unspaced(*c));
        let embeds = step.blocks.iter().filter(|b| !matches!(b, Block::Html(_)));
        words.count() as f64 / WORDS_A_MINUTE
            + ideographs.count() as f64 / IDEOGRAPHS_A_MINUTE
            + embeds.count() as f64 * MINUTES_AN_EMBED
    };
    steps.iter().map(minutes).sum::<f64>().round().max(1.0) as u32
}
