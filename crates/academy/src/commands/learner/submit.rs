//! `academy submit`: has a server run and grade a file.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use academy_course::ANSWER_FILE;
use academy_store::{RunId, Secret};
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Catalogue;
use crate::commands::run::read_source;
use crate::remote::folder::{ExerciseName, State, digest};
use crate::remote::{Client, Failure, Options, Patience, Request, runs};
use crate::terminal::{note, say, stdout};

/// Far above any server's limit, which the server names.
const MAX_SOURCE_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A pulled exercise's folder, or any CUDA file [default: this folder]
    path: Option<PathBuf>,
    /// Run it and show the checks, at the cost of no attempt and for no points
    #[arg(long)]
    run_only: bool,
    /// [default: that of the file's folder. With none, --run-only runs a whole program]
    #[arg(long, value_name = "COURSE/ID")]
    exercise: Option<ExerciseName>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Deserialize)]
struct Queued {
    id: RunId,
}

#[derive(Deserialize)]
struct Saved {
    revision: i64,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let locale = args.options.locale();
    let (file, is_named) = match &args.path {
        Some(path) if !path.is_dir() => (path.clone(), true),
        folder => (folder.clone().unwrap_or_default().join(ANSWER_FILE), false),
    };
    let folder = file.parent().unwrap_or(Path::new(""));
    let mut state = State::load(folder, locale)?;
    let name = (args.exercise.clone()).or_else(|| Some(state.as_ref()?.name.clone()));
    ensure!(
        name.is_some() || (args.run_only && is_named),
        say!(locale, "which-exercise")
    );
    let source = read_source(&file, MAX_SOURCE_BYTES, locale)?;
    let client = (args.options).client(state.as_ref().map(|it| it.server.as_str()))?;
    state.take_if(|it| it.server != client.url || Some(&it.name) != name.as_ref());

    let exercise = name.as_ref().map(ExerciseName::to_string);
    let body = json!({"source": source, "exercise": exercise, "submit": !args.run_only});
    let queued = queue(&client, &body, state.as_mut(), folder)?;
    if let (Err(failure), Some(name)) = (&queued, &name)
        && failure.code == "not-found"
    {
        Catalogue::of(&client)?.exercises(&client, &name.course, Some(&name.exercise))?;
    }
    let Queued { id } = queued?;
    let verb = if args.run_only { "sent" } else { "submitted" };
    note(&say!(locale, verb, file = file.display(), id = id));
    if let Some(state) = state.as_mut().filter(|_| file.ends_with(ANSWER_FILE)) {
        // The run is under way, and is what the learner asked for.
        if let Err(error) = save_draft(&client, state, folder, &source) {
            note(&say!(
                locale,
                "draft-not-saved",
                cause = format!("{error:#}")
            ));
        }
    }
    let code = runs::show(&client, id, &file.to_string_lossy(), args.options.json)?;
    if let Some(name) = name.filter(|_| !args.options.json) {
        let standing: Value = client.get(&name.path()).unwrap_or_default();
        let notes = standing["assignment"]["notes"].as_array();
        for text in notes.into_iter().flatten().filter_map(Value::as_str) {
            writeln!(stdout(), "{text}")?;
        }
        if args.run_only {
            writeln!(stdout(), "{}", say!(locale, "not-submitted"))?;
        }
    }
    Ok(code)
}

/// The key outlives a command that got no answer, so that giving it again costs no second attempt.
fn queue(
    client: &Client,
    body: &Value,
    state: Option<&mut State>,
    folder: &Path,
) -> Result<Result<Queued, Failure>> {
    let send = |key: &str| {
        let request = Request::new("POST", "/runs", Patience::Long);
        client.send(&request.header("idempotency-key", key).json(body))
    };
    let fresh = || Secret::generate("").to_string();
    let Some(state) = state else {
        return Ok(send(&fresh()));
    };
    let request = digest(body.to_string());
    let earlier = state.unanswered.take().filter(|(it, _)| *it == request);
    let key = earlier.map_or_else(fresh, |(_, key)| key);
    state.unanswered = Some((request, key.clone()));
    state.save(folder, client.locale)?;
    let answer = send(&key);
    if !answer.as_ref().is_err_and(Failure::is_transient) {
        state.unanswered = None;
        state.save(folder, client.locale)?;
    }
    Ok(answer)
}

/// So that the browser goes on from here. A newer draft from elsewhere is left alone.
fn save_draft(client: &Client, state: &mut State, folder: &Path, source: &str) -> Result<()> {
    let request = Request::new(
        "PUT",
        format!("{}/draft", state.name.path()),
        Patience::Once,
    );
    let source = source.replace("\r\n", "\n");
    let body = json!({"source": source, "revision": state.revision});
    match client.send(&request.json(&body)) {
        Err(failure) if failure.code == "draft-conflict" => {
            note(&say!(client.locale, "draft-conflict"))
        }
        saved => {
            let Saved { revision } = saved?;
            state.revision = revision;
            state.files.insert(ANSWER_FILE.to_owned(), digest(source));
            state.save(folder, client.locale)?;
        }
    }
    Ok(())
}
