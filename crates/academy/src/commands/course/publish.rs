//! `academy course publish`: a server checks the folder, and makes it the current version.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread::sleep;
use std::time::Duration;

use academy_course::{CourseFiles, Fault, Review};
use academy_store::RunId;
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::write_faults;
use crate::remote::{Client, Options, Patience, Request, on_interrupt};
use crate::terminal::{note, print_json, say, stdout};

const POLL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Who may use the course [default: as before; a new course is private]
    #[arg(long, value_parser = ["public", "readable", "private"])]
    access: Option<String>,
    /// What changed, for the course's history
    #[arg(long, short = 'm', value_name = "TEXT")]
    note: Option<String>,
    /// Go ahead even if that removes what learners have worked on, or undoes another's version
    #[arg(long)]
    yes: bool,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Deserialize)]
struct Publication {
    /// Like a run's, it is a UUID, and so is safe in a URL.
    id: RunId,
    state: String,
    message: String,
    done: u32,
    total: u32,
    workers_online: u32,
    faults: Vec<Fault>,
    gaps: Vec<Fault>,
    programs: Vec<Program>,
    access: Option<String>,
    url: Option<String>,
}

#[derive(Deserialize)]
struct Program {
    file: String,
    state: String,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    super::ensure_course(&args.dir)?;
    let client = args.options.client(None)?;
    let files = match CourseFiles::read_dir(&args.dir) {
        Ok(files) => files,
        Err(_) => return refused(args, &Review::of_dir(&args.dir).faults),
    };
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(args.access.iter().map(|it| ("access", it)));
    query.extend_pairs(args.note.iter().map(|it| ("note", it)));
    query.extend_pairs(args.yes.then_some(("confirm", "true")));
    let path = format!("/studio/publications?{}", query.finish());
    let request = Request::new("POST", path, Patience::Once);
    note(&say!(
        client.locale,
        "sending",
        count = files.iter().count(),
        url = client.url
    ));
    let started = match client.send(&request.body("application/zip", files.to_zip("course")?)) {
        Err(failure) if failure.code == "course-faults" => {
            let faults = Vec::deserialize(&failure.body["faults"]);
            return refused(args, &faults.map_err(|it| client.bad_answer(it))?);
        }
        Err(failure) if failure.code == "unconfirmed" => {
            let warnings = failure.body["warnings"].as_array().into_iter().flatten();
            let warnings: Vec<_> = warnings.filter_map(Value::as_str).collect();
            let text = say!(
                client.locale,
                "unconfirmed",
                warnings = warnings.join("\n  ")
            );
            return Err(anyhow::Error::new(crate::remote::Failure {
                message: text,
                ..failure
            }));
        }
        Err(failure) if failure.code == "forbidden" => {
            let message = say!(client.locale, "not-an-instructor");
            return Err(crate::remote::Failure { message, ..failure }.into());
        }
        started => started?,
    };
    let (publication, document) = follow(&client, started)?;
    if args.options.json {
        print_json(&document)?;
    } else {
        describe(&client, &publication)?;
    }
    Ok(ExitCode::from(match &*publication.state {
        "published" => 0,
        "refused" => 1,
        _ => crate::OUR_FAULT,
    }))
}

fn refused(args: &Args, faults: &[Fault]) -> Result<ExitCode> {
    if args.options.json {
        print_json(&json!({"state": "refused", "faults": faults}))?;
    } else {
        write_faults(&mut stdout(), faults, &[])?;
        let text = say!(args.options.locale(), "files-refused", count = faults.len());
        writeln!(stdout(), "{text}")?;
    }
    Ok(ExitCode::FAILURE)
}

fn follow(client: &Client, mut document: Value) -> Result<(Publication, Value)> {
    let read =
        |document: &Value| Publication::deserialize(document).map_err(|it| client.bad_answer(it));
    let path = format!("/studio/publications/{}", read(&document)?.id);
    // Left alone, it would be published some time after its author had stopped it.
    let (other, cancel) = (
        client.clone(),
        Request::new("DELETE", &path, Patience::Brief),
    );
    on_interrupt(move || match other.send::<Publication>(&cancel) {
        Ok(publication) => note(&format!("\n{}", publication.message)),
        Err(failure) => note(&format!("\n{failure}")),
    })?;
    let (mut shown, mut has_warned) = (BTreeSet::new(), false);
    loop {
        let publication = read(&document)?;
        for (index, program) in publication.programs.iter().enumerate() {
            let mark = match &*program.state {
                "ok" => "ok",
                "fault" => "FAULT",
                "unknown" => "OURS",
                _ => continue,
            };
            if shown.insert(index) {
                let (done, total) = (publication.done, publication.total);
                note(&format!("{mark:<5} {}  ({done}/{total})", program.file));
            }
        }
        if publication.state != "checking" {
            return Ok((publication, document));
        }
        if publication.workers_online == 0 && !std::mem::replace(&mut has_warned, true) {
            note(&say!(client.locale, "no-workers"));
        }
        sleep(POLL);
        let asked = client.send(&Request::new("GET", &path, Patience::Long));
        document = asked.inspect_err(|_| note(&say!(client.locale, "may-still-publish")))?;
    }
}

fn describe(client: &Client, publication: &Publication) -> Result<()> {
    let mut out = stdout();
    write_faults(&mut out, &publication.faults, &publication.gaps)?;
    writeln!(out, "{}", publication.message)?;
    if let Some(path) = publication
        .url
        .as_ref()
        .filter(|_| publication.state == "published")
    {
        writeln!(out, "{}{path}", client.url)?;
        if publication.access.as_deref() == Some("private") {
            writeln!(out, "{}", say!(client.locale, "is-private"))?;
        }
    }
    Ok(())
}
