//! Following a run on a server, and showing how it ended.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

use academy_store::RunId;
use academy_trace::{Report, Status};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::client::MAX_BYTES;
use super::{Client, Failure, Patience, Request, on_interrupt};
use crate::terminal::{exit_code, note, print_json, say, status_name, stdout, write_report};

const RECONNECT: Duration = Duration::from_millis(500);

#[derive(Deserialize)]
struct Run {
    state: String,
    position: Option<u32>,
    workers_online: u32,
    report: Option<Gist>,
    #[serde(default)]
    cancelled: bool,
}

/// What the report of every later release has too.
#[derive(Deserialize)]
struct Gist {
    status: Status,
    inspection: String,
    checks: Vec<Sentence>,
    findings: Vec<Sentence>,
}

#[derive(Deserialize)]
struct Sentence {
    message: String,
}

impl Run {
    /// What it is waiting for; `None` once there is nothing more to come.
    fn progress(&self, client: &Client) -> Option<String> {
        let locale = client.locale;
        Some(match (&*self.state, &self.report) {
            ("queued", _) if self.workers_online == 0 => say!(locale, "no-workers"),
            ("queued", _) => say!(locale, "queued", position = self.position.unwrap_or(1)),
            ("compiling", _) => say!(locale, "compiling"),
            ("done", Some(report)) if report.inspection == "pending" => {
                let status = status_name(locale, report.status);
                say!(locale, "inspecting", status = status)
            }
            ("done", _) => return None,
            _ => say!(locale, "running"),
        })
    }
}

/// Waits for the run's end and prints it. Findings name `file`.
pub fn show(client: &Client, id: RunId, file: &str, json: bool) -> Result<ExitCode> {
    // A submission counts from when it was made, so an interrupt must not withdraw it.
    let way_back = say!(client.locale, "way-back", id = id);
    let last_words = format!("\n{way_back}");
    on_interrupt(move || note(&last_words))?;
    let (run, document) = match follow(client, id) {
        Err(failure) if failure.is_transient() => {
            note(&way_back);
            return Err(failure.into());
        }
        Err(failure) if failure.code == "not-found" => {
            return Err(failure).context(say!(client.locale, "no-such-run", id = id));
        }
        ended => ended?,
    };
    let Some(gist) = run.report else {
        let why = if run.cancelled {
            "was-cancelled"
        } else {
            "no-report"
        };
        bail!(say!(client.locale, why));
    };
    if json {
        print_json(&document)?;
    } else if let Ok(mut report) = Report::deserialize(&document["report"]) {
        for step in report.findings.iter_mut().flat_map(|it| &mut it.lesson) {
            step.url.insert_str(0, &client.url);
        }
        write_report(&mut stdout(), client.locale, file, &report)?;
    } else {
        for Sentence { message } in gist.findings.iter().chain(&gist.checks) {
            writeln!(stdout(), "{message}")?;
        }
        writeln!(stdout(), "{}", status_name(client.locale, gist.status))?;
        note(&say!(client.locale, "later-report"));
    }
    Ok(exit_code(gist.status))
}

fn follow(client: &Client, id: RunId) -> Result<(Run, Value), Failure> {
    let request = Request::new("GET", format!("/runs/{id}/events"), Patience::Long);
    let mut shown = String::new();
    loop {
        let ended = client.persist(Patience::Long, || {
            let stream = client.open(&request)?.into_body().into_reader();
            let lines = BufReader::new(stream.take(MAX_BYTES)).split(b'\n');
            let mut heard = false;
            for line in lines.map_while(Result::ok) {
                // A line that was cut off is sent again, on the next connection.
                let Some(Ok(document)) = line.strip_prefix(b"data:").map(serde_json::from_slice)
                else {
                    continue;
                };
                let run = Run::deserialize(&document).map_err(|it| client.bad_answer(it))?;
                let Some(progress) = run.progress(client) else {
                    return Ok(Some((run, document)));
                };
                if progress != shown {
                    note(&progress);
                }
                (shown, heard) = (progress, true);
            }
            match heard {
                true => Ok(None),
                false => Err(client.unreachable(say!(client.locale, "no-events"))),
            }
        })?;
        match ended {
            Some(ended) => return Ok(ended),
            None => std::thread::sleep(RECONNECT),
        }
    }
}
