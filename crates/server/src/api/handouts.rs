//! An exercise to take away: all that `academy pull` writes, and none of its secrets.

use std::fmt::{self, Write};

use academy_course::{ANSWER_FILE, Exercise, HARNESS_FILE, nvcc_line};
use academy_i18n::Locale;
use academy_trace::Message;
use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use utoipa::ToSchema;

use super::exercises::ExercisePath;
use crate::pages::urls;
use crate::pages::workbench::contract::{Amount, Contract};
use crate::{AppState, Error, Result, Visitor};

#[derive(Serialize, ToSchema)]
pub(super) struct Handout {
    title: String,
    /// `function`, or `program` where you write `main`.
    kind: &'static str,
    /// Markdown: the task, the arguments and the checks.
    task: String,
    starter: String,
    /// C++ that runs, checks and times an answer on your own GPU.
    harness: String,
    /// False if it can only run and time it.
    harness_checks_output: bool,
    /// Builds `./harness` from `answer.cu` and `harness.cpp`.
    nvcc: String,
}

/// Get an exercise's task, starter and harness
#[utoipa::path(
    get,
    path = "/courses/{course}/exercises/{exercise}/handout",
    params(ExercisePath),
    responses((status = OK, body = Handout))
)]
pub(super) async fn get_handout(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(path): Path<ExercisePath>,
) -> Result<Json<Handout>> {
    let course = state.course_for(&visitor, &path.course).await?;
    let (locale, site) = (visitor.locale, state.config.public_url.as_str());
    let exercise = course.exercise(locale.tag(), &path.exercise)?;
    let is_program = exercise.signature.is_none();
    let nvcc = nvcc_line(is_program);
    let how = match exercise.harness_checks_output() {
        true => "terminal-task-harness",
        false => "terminal-task-harness-unchecked",
    };
    let how = (Message::new(how).with("answer", ANSWER_FILE)).with("harness", HARNESS_FILE);
    let page = format!("{site}{}", urls::exercise(&course.id, &exercise.id));
    let mut task = exercise.task_markdown(&course.id, site);
    write_contract(&mut task, exercise, locale).map_err(Error::internal)?;
    task += &format!(
        "\n## {}\n\n{}\n\n{}\n\n```sh\n{nvcc}\n./harness\n```\n",
        locale.text("terminal-task-running"),
        locale.message(&Message::new("terminal-task-submit").with("page", page)),
        locale.message(&how),
    );
    Ok(Json(Handout {
        title: exercise.title.clone(),
        kind: if is_program { "program" } else { "function" },
        task,
        starter: exercise.starter.clone(),
        harness: exercise.harness(),
        harness_checks_output: exercise.harness_checks_output(),
        nvcc,
    }))
}

/// What the exercise's page shows beside the task, in the same words.
fn write_contract(out: &mut String, exercise: &Exercise, locale: Locale) -> fmt::Result {
    let contract = Contract::of(exercise, locale);
    let text = |id: &str| locale.text(&format!("workbench-{id}"));
    writeln!(out, "\n## {}\n", text("contract"))?;
    if let Some(signature) = &exercise.signature {
        writeln!(
            out,
            "```cpp\n{signature}\n```\n\n{}\n",
            text("contract-calls")
        )?;
        let heads = ["argument", "argument-what", "on-gpu", "on-emulator"].map(text);
        writeln!(out, "| {} |\n|---|---|---|---|", heads.join(" | "))?;
        for argument in &contract.arguments {
            let (name, role) = (&argument.name, text(&format!("role-{}", argument.role)));
            let memory = argument
                .memory
                .map(|it| format!(" ({})", text(&format!("memory-{it}"))));
            let [gpu, emulator] = argument.amounts.each_ref().map(amount);
            let memory = memory.unwrap_or_default();
            writeln!(out, "| `{name}` | {role}{memory} | {gpu} | {emulator} |")?;
        }
        let (untimed, why) = (contract.untimed.text(), text("contract-setup"));
        writeln!(
            out,
            "\n### {}\n\n```cpp\n{untimed}\n```\n\n{why}",
            text("contract-optional")
        )?;
    } else {
        writeln!(out, "{}", text("contract-program"))?;
    }
    writeln!(out, "\n## {}\n", text("to-pass"))?;
    for rule in &contract.rules {
        let aside = rule.aside.as_ref().map(|aside| format!("\n  - {aside}"));
        writeln!(out, "- {}{}", rule.text, aside.unwrap_or_default())?;
    }
    if exercise.spec.requires_gpu {
        writeln!(out, "\n{}", text("contract-gpu-only"))?;
    }
    Ok(())
}

fn amount(amount: &Amount) -> String {
    match amount.bytes {
        Some(bytes) => format!("{} ({bytes})", amount.count),
        None => amount.count.clone(),
    }
}
