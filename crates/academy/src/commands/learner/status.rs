//! `academy status`: a learner's progress and due dates, or one run. And `academy cancel`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use academy_course::ANSWER_FILE;
use academy_i18n::Locale;
use academy_store::RunId;
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Catalogue;
use crate::remote::folder::{Id, State};
use crate::remote::{Client, Options, Patience, Request, runs};
use crate::terminal::{padded, print_json, say, stdout};

#[derive(clap::Args)]
pub struct Args {
    /// [default: that of this folder, or else every course]
    course: Option<Id>,
    /// Wait for this run, and show its result
    #[arg(long, value_name = "ID", conflicts_with = "course")]
    run: Option<RunId>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(clap::Args)]
pub struct CancelArgs {
    /// A run that has no verdict yet
    #[arg(value_name = "ID")]
    run: RunId,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Deserialize)]
struct Progress {
    id: String,
    title: String,
    percent: u32,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
struct Lesson {
    title: String,
    done: bool,
    steps: Tally,
    questions: Tally,
    notes: Vec<String>,
    exercises: Vec<Exercise>,
}

#[derive(Deserialize)]
struct Tally {
    done: u32,
    total: u32,
}

#[derive(Deserialize)]
struct Exercise {
    id: String,
    title: String,
    state: String,
    attempts_left: Option<u32>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let (client, here) = connect(&args.options)?;
    if let Some(id) = args.run {
        return runs::show(&client, id, ANSWER_FILE, args.options.json);
    }
    let catalogue = Catalogue::of(&client)?;
    let courses = match args.course.clone().or(here.map(|it| it.name.course)) {
        Some(id) => vec![catalogue.course(&client, &id)?],
        None => catalogue.courses.iter().collect(),
    };
    let account: Value = client.get("/me")?;
    let mut all: Vec<Value> = Vec::new();
    for course in courses {
        all.push(client.get(&format!("/courses/{}/progress", course.id))?);
    }
    if args.options.json {
        print_json(&json!({"url": client.url, "account": account, "courses": all}))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (mut out, email) = (stdout(), account["email"].as_str().unwrap_or_default());
    writeln!(
        out,
        "{}",
        say!(client.locale, "account", email = email, url = client.url)
    )?;
    for progress in all {
        let progress = Progress::deserialize(progress).map_err(|it| client.bad_answer(it))?;
        write_course(&mut out, client.locale, &progress)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn cancel(args: &CancelArgs) -> Result<()> {
    let (client, id) = (connect(&args.options)?.0, args.run);
    let request = Request::new("POST", format!("/runs/{id}/cancel"), Patience::Brief);
    client.send::<Value>(&request)?;
    match args.options.json {
        true => print_json(&json!({"id": id, "cancelled": true}))?,
        false => writeln!(stdout(), "{}", say!(client.locale, "was-cancelled"))?,
    }
    Ok(())
}

fn connect(options: &Options) -> Result<(Client, Option<State>)> {
    let here = State::load(Path::new("."), options.locale())?;
    let client = options.client(here.as_ref().map(|it| it.server.as_str()))?;
    let here = here.filter(|it| it.server == client.url);
    Ok((client, here))
}

fn write_course(out: &mut impl Write, locale: Locale, course: &Progress) -> io::Result<()> {
    let heading = say!(
        locale,
        "course",
        title = course.title,
        id = course.id,
        percent = course.percent
    );
    writeln!(out, "\n{heading}")?;
    let exercises = course.lessons.iter().flat_map(|lesson| &lesson.exercises);
    let width = exercises.map(|it| it.id.len()).max().unwrap_or(0);
    for lesson in &course.lessons {
        let tallies = [("steps", &lesson.steps), ("questions", &lesson.questions)];
        let tallies: Vec<_> = (tallies.iter().filter(|(_, tally)| tally.total > 0))
            .map(|(id, tally)| say!(locale, id, done = tally.done, total = tally.total))
            .collect();
        let mark = if lesson.done { 'x' } else { ' ' };
        writeln!(out, "  [{mark}] {} ({})", lesson.title, tallies.join(", "))?;
        for note in &lesson.notes {
            writeln!(out, "      {note}")?;
        }
        for exercise in &lesson.exercises {
            let state = padded(&say!(locale, format!("state-{}", exercise.state)), 10);
            let left = exercise
                .attempts_left
                .map(|count| say!(locale, "attempts-left", count = count));
            let left = left.map(|text| format!(" ({text})")).unwrap_or_default();
            let id = padded(&exercise.id, width);
            writeln!(out, "      {state} {id}  {}{left}", exercise.title)?;
        }
    }
    Ok(())
}
