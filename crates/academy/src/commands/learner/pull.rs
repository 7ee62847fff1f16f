//! `academy pull`: exercises as folders, to work on in any editor.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use academy_course::{ANSWER_FILE, HARNESS_FILE, nvcc_line};
use academy_i18n::Locale;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Catalogue;
use crate::remote::folder::{Change, ExerciseName, Id, State, digest, merge};
use crate::remote::{Client, Options, Patience, Request};
use crate::terminal::{print_json, printable, say, stdout};

const TASK_FILE: &str = "task.md";
const SCRIPT_FILE: &str = "run.sh";
/// An nvcc from NVIDIA's wheels, such as the one that `academy setup` fetches, looks only in `lib64`.
const WHEEL_LIBRARIES: &str = r#"-L "$(dirname "$(command -v nvcc)")/../lib""#;

#[derive(clap::Args)]
pub struct Args {
    /// A course, or one of its exercises [default: the exercise of this folder]
    #[arg(value_name = "COURSE[/ID]")]
    target: Option<Target>,
    /// Make the course's folder here [default: this folder, unless it is the course's already]
    #[arg(long, value_name = "DIR", requires = "target")]
    into: Option<PathBuf>,
    /// Take the server's text even where you have edited a file. Yours is kept beside it
    #[arg(long)]
    force: bool,
    /// Start again from the starter, not from your draft. Your answer is kept beside it
    #[arg(long)]
    starter: bool,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Clone)]
struct Target(Id, Option<Id>);

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim_end_matches('/').split_once('/') {
            Some((course, id)) => Ok(Self(course.parse()?, Some(id.parse()?))),
            None => Ok(Self(text.parse()?, None)),
        }
    }
}

#[derive(Deserialize)]
struct Handout {
    kind: String,
    task: String,
    starter: String,
    harness: String,
}

#[derive(Deserialize)]
struct Draft {
    source: Option<String>,
    revision: i64,
}

#[derive(Serialize)]
struct Pulled {
    exercise: String,
    folder: PathBuf,
    /// `starter` or `draft`.
    answer_from: &'static str,
    nvcc: String,
    files: Vec<File>,
}

#[derive(Serialize)]
struct File {
    name: &'static str,
    #[serde(flatten)]
    change: Change,
}

pub fn run(args: &Args) -> Result<()> {
    let locale = args.options.locale();
    let here = State::load(Path::new("."), locale)?;
    let client = (args.options).client(here.as_ref().map(|it| it.server.as_str()))?;
    let catalogue = Catalogue::of(&client)?;
    let wanted: Vec<_> = match (&args.target, &here) {
        (Some(Target(course, only)), _) => {
            let root = course_folder(args, course, here.as_ref())?;
            let names = catalogue.exercises(&client, course, only.as_ref())?;
            let placed = |name: ExerciseName| (root.join(&name.exercise), name);
            names.into_iter().map(placed).collect()
        }
        (None, Some(State { name, .. })) => {
            catalogue.exercises(&client, &name.course, Some(&name.exercise))?;
            vec![(PathBuf::from("."), name.clone())]
        }
        (None, None) => bail!(say!(locale, "name-a-course", known = catalogue.names())),
    };
    let mut all = Vec::new();
    for (folder, name) in wanted {
        let pulled = pull(&client, args, folder, name)?;
        if !args.options.json {
            describe(&pulled, locale)?;
        }
        all.push(pulled);
    }
    match (args.options.json, all.first()) {
        (false, Some(first)) => {
            let next = say!(locale, "pulled-next", nvcc = first.nvcc);
            Ok(writeln!(stdout(), "\n{next}")?)
        }
        _ => Ok(print_json(&json!({"exercises": all}))?),
    }
}

fn course_folder(args: &Args, course: &Id, here: Option<&State>) -> Result<PathBuf> {
    Ok(match &args.into {
        Some(into) => into.join(course),
        None if here.is_some_and(|state| state.name.course == *course) => "..".into(),
        None if std::env::current_dir()?.ends_with(course) => PathBuf::new(),
        None => Path::new("").join(course),
    })
}

fn pull(client: &Client, args: &Args, folder: PathBuf, name: ExerciseName) -> Result<Pulled> {
    let locale = client.locale;
    let handout: Handout = client.get(&format!("{}/handout", name.path()))?;
    let draft: Draft = client.get(&format!("{}/draft", name.path()))?;
    let cannot_write = |path: &Path| say!(locale, "cannot-write", path = path.display());
    fs::create_dir_all(&folder).with_context(|| cannot_write(&folder))?;
    let before =
        State::load(&folder, locale)?.filter(|it| it.server == client.url && it.name == name);
    let (mut known, revision, unanswered) = match before {
        Some(state) => (state.files, state.revision, state.unanswered),
        None => Default::default(),
    };
    let latest = draft.source.as_ref().unwrap_or(&handout.starter);
    let from_starter = args.starter || draft.source.is_none();
    if let Some(source) = draft
        .source
        .as_ref()
        .filter(|it| args.starter && **it != handout.starter)
    {
        // The next submission replaces the draft, which the browser's history then still has.
        let body = json!({"source": source, "exercise": name.to_string()});
        client.send::<Value>(&Request::new("POST", "/shelf", Patience::Once).json(&body))?;
    }
    // The answer was once a draft, which this server or account may no longer have.
    if args.starter || draft.revision < revision {
        known.remove(ANSWER_FILE);
    }
    // The script is ours, so that no server chooses what a shell runs.
    let nvcc = nvcc_line(handout.kind == "program");
    let script = format!(
        "#!/bin/sh\n# {}\ncd \"$(dirname \"$0\")\" || exit 2\n{nvcc} {WHEEL_LIBRARIES} \"$@\" && ./harness\n",
        say!(locale, "script-comment")
    );
    let answer = if from_starter {
        &handout.starter
    } else {
        latest
    };
    let mut files = Vec::new();
    for (name, text, force) in [
        (TASK_FILE, &printable(&handout.task), args.force),
        (ANSWER_FILE, answer, args.force || args.starter),
        (HARNESS_FILE, &printable(&handout.harness), args.force),
        (SCRIPT_FILE, &script, args.force),
    ] {
        let path = folder.join(name);
        let change = merge(&path, text, known.get(name).map(String::as_str), force);
        let change = change.with_context(|| cannot_write(&path))?;
        known.insert(name.to_owned(), digest(text));
        files.push(File { name, change });
    }
    known.insert(ANSWER_FILE.to_owned(), digest(latest));
    let state = State {
        server: client.url.clone(),
        name,
        revision: draft.revision,
        files: known,
        unanswered,
    };
    state.save(&folder, locale)?;
    Ok(Pulled {
        exercise: state.name.to_string(),
        folder,
        answer_from: if from_starter { "starter" } else { "draft" },
        nvcc,
        files,
    })
}

fn describe(pulled: &Pulled, locale: Locale) -> Result<()> {
    let (mut out, folder) = (stdout(), pulled.folder.display());
    let all_are = |change| pulled.files.iter().all(|file| file.change == change);
    if all_are(Change::Created) {
        let id = format!("pulled-{}", pulled.answer_from);
        return Ok(writeln!(out, "{}", say!(locale, id, path = folder))?);
    }
    if all_are(Change::Unchanged) {
        return Ok(writeln!(
            out,
            "{}",
            say!(locale, "file-unchanged", path = folder)
        )?);
    }
    for file in &pulled.files {
        let (id, copy) = match &file.change {
            Change::Unchanged => continue,
            Change::Created => ("file-created", Path::new("")),
            Change::Updated => ("file-updated", Path::new("")),
            Change::Kept => ("file-kept", Path::new("")),
            Change::Conflict { copy } => ("file-conflict", &**copy),
            Change::Replaced { copy } => ("file-replaced", &**copy),
        };
        let (path, copy) = (
            pulled.folder.join(file.name),
            copy.file_name().unwrap_or_default(),
        );
        writeln!(
            out,
            "{}",
            say!(locale, id, path = path.display(), copy = copy.display())
        )?;
    }
    Ok(())
}
