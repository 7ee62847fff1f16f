//! An exercise: what the learner reads, and what a worker needs to judge it.

mod checks;
mod recording;
mod workload;
mod wrong;

use academy_trace::{Backend, Harness, Report, Workload};
use serde::Deserialize;
pub use wrong::{ExpectedFailure, WrongSolution};

use crate::links::{Link, Target};
use crate::load::{Context, Table};
use crate::markdown::Document;
use crate::{Html, markdown};

const DEFAULT_POINTS: u32 = 10;
pub(crate) const MAX_POINTS: u32 = 1000;

/// Hints, solutions and `spec` are secrets: a page shows only what the learner has opened.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    /// The id of the lesson that it belongs to.
    pub lesson: String,
    pub language: String,
    pub title: String,
    pub points: u32,
    pub task: Html,
    pub task_text: String,
    /// In the order in which they open.
    pub hints: Vec<Hint>,
    pub worked_solution: Html,
    pub starter: String,
    pub solution: String,
    pub solution_html: Html,
    /// Such as `void solve(const float* in, size_t n)`; `None` for a whole program.
    pub signature: Option<String>,
    pub spec: academy_trace::Exercise,
    pub wrong: Vec<WrongSolution>,
    /// The solution's run on a real GPU.
    pub recorded: Option<Report>,
    /// The harness that a learner can take away may hold the oracle, or a program's output.
    pub share_oracle: bool,
    /// All of `exercise.md`, hints included.
    markdown: String,
}

impl Exercise {
    /// The title and the task, with links that lead to the site at this URL.
    pub fn task_markdown(&self, course: &str, site: &str) -> String {
        let (target, anchor) = (Target::Exercise(self.id.clone()), String::new());
        let page = Link { target, anchor }.url(course);
        let here = Target::Lesson(self.lesson.clone());
        markdown::portable::head(&self.markdown, &here, course, site, &page)
    }
}

#[derive(Clone, Debug)]
pub struct Hint {
    /// Plain text. It may give the hint away.
    pub title: String,
    pub body: Html,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    Function,
    Program,
}

pub(crate) fn load(context: Context<'_>, id: &str, lesson: &str) -> Exercise {
    let (loader, folder) = (context.loader, format!("exercises/{id}"));
    let here = Target::Lesson(lesson.to_owned());
    let source = loader.required(&format!("{folder}/exercise.md"));
    let Document { head, sections } = Document::load(context, source, &here);
    let (mut hints, mut worked_solution) = (Vec::new(), None);
    for section in sections {
        let (body, next) = (section.html(), format!("hint-{}", hints.len() + 1));
        if section.id == "solution" {
            worked_solution = Some(body);
            continue;
        }
        if section.id != next {
            let fix =
                format!("use `{{#{next}}}` or `{{#solution}}`; the task's headings are `###`");
            section.fault(format!("`{}` is not the next hint", section.id), fix);
        }
        hints.push(Hint {
            title: section.title,
            body,
        });
    }
    if source.is_some() && head.blocks.is_empty() {
        head.fault("the exercise has no task", "write it below the title");
    }
    if worked_solution.is_none() {
        head.fault(
            "there is no worked solution",
            "add `## Worked solution {#solution}`",
        );
    }

    let (solution, solution_html) = context.listing(&format!("{folder}/solution.cu"));
    let empty = || Workload {
        arguments: Vec::new(),
        checks: Vec::new(),
    };
    let translated = source.and_then(|source| context.translation(source));
    let mut exercise = Exercise {
        share_oracle: true,
        markdown: (translated.or(source)).map_or_else(String::new, |it| it.text.to_owned()),
        id: id.to_owned(),
        lesson: lesson.to_owned(),
        task: head.html(),
        task_text: head.text,
        language: head.language,
        title: head.title,
        points: DEFAULT_POINTS,
        hints,
        worked_solution: worked_solution.unwrap_or_default(),
        starter: loader.code(&format!("{folder}/starter.cu")),
        solution_html,
        signature: None,
        spec: academy_trace::Exercise {
            harness: None,
            reference: solution.clone(),
            gpu: empty(),
            emulator: empty(),
            requires_gpu: false,
        },
        solution,
        wrong: Vec::new(),
        recorded: None,
    };
    match loader
        .required(&format!("{folder}/exercise.toml"))
        .and_then(Table::parse)
    {
        Some(table) => declare(&mut exercise, context, &folder, &table),
        None => loader.excuse(&folder),
    }
    exercise.recorded = recording::load(context, &exercise);
    exercise
}

fn declare(exercise: &mut Exercise, context: Context<'_>, folder: &str, table: &Table<'_>) {
    let kind = table.optional("kind").unwrap_or_default();
    let spec = &mut exercise.spec;
    spec.requires_gpu = table.optional("requires_gpu").unwrap_or(false);
    spec.gpu = workload::load(table, kind, Backend::Gpu);
    spec.emulator = workload::load(table, kind, Backend::Emulator);
    if kind == Kind::Function {
        let oracle = context.loader.code(&format!("{folder}/oracle.cpp"));
        spec.harness = Some(Harness { oracle });
        let parameters: Vec<_> = (spec.gpu.arguments.iter())
            .map(|argument| format!("{} {}", argument.parameter_type(), argument.name))
            .collect();
        exercise.signature = Some(format!("void solve({})", parameters.join(", ")));
    }
    exercise.share_oracle = table.optional("share_oracle").unwrap_or(true);
    exercise.points = table.count("points", MAX_POINTS).unwrap_or(DEFAULT_POINTS);
    exercise.wrong = wrong::load(context, folder, table);
    table.finish();
}
