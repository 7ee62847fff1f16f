//! `academy course check`: a course's files, its translations, and every piece of its code.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use academy_course::{Fault, Review, Role, Trial, Verdict};
use academy_i18n::Locale;
use academy_trace::{Backend, Bytes, CheckResult, Report, Severity, Status, Unit};
use academy_worker::Engine;
use anyhow::{Context, Result, ensure};

use crate::options::EngineOptions;
use crate::terminal::{Plain, stdout, summary, write_report};

/// A GPU runs one at a time, so more would only wait.
const MAX_THREADS: usize = 8;
const WARM_RUNNERS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Count warnings as faults: gaps in translations, and stale recordings
    #[arg(long)]
    strict: bool,
    /// Check the files, and run no code
    #[arg(long, conflicts_with_all = ["record", "only"])]
    no_run: bool,
    /// Run only the files whose path contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Print the whole report of every run, not only of faulty ones
    #[arg(long, short)]
    verbose: bool,
    /// Write each solution's run to its recorded.json; needs a GPU
    #[arg(long)]
    record: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Default)]
struct Tally {
    faults: BTreeSet<Fault>,
    runs: usize,
    our_faults: usize,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    super::ensure_course(&args.dir)?;
    let (mut out, mut tally) = (stdout(), Tally::default());
    let review = Review::of_dir(&args.dir);
    tally.faults.extend(review.faults.iter().cloned());
    let mut warnings = review.warnings.clone();
    if args.record {
        // They are about to be replaced.
        warnings.retain(|warning| !warning.file.ends_with("/recorded.json"));
    }
    if args.strict {
        tally.faults.extend(warnings.drain(..));
    }
    let ran = match args.no_run || review.trials().is_empty() {
        true => Ok(()),
        false => run_code(args, &review, &mut tally, &mut out),
    };
    // What is known is worth reading even if no code can run here.
    super::write_faults(&mut out, &tally.faults, &warnings)?;
    ran?;
    let (faults, warnings, runs) = (tally.faults.len(), warnings.len(), tally.runs);
    writeln!(
        out,
        "programs run: {runs}, faults: {faults}, warnings: {warnings}"
    )?;
    ensure!(
        tally.our_faults == 0,
        "{} of the runs failed through no fault of the course: try `academy doctor`",
        tally.our_faults
    );
    Ok(ExitCode::from(u8::from(faults > 0)))
}

fn run_code(args: &Args, review: &Review, tally: &mut Tally, out: &mut impl Write) -> Result<()> {
    let engine = args.engine.engine(WARM_RUNNERS)?;
    let on_gpu = engine.backend() == Backend::Gpu;
    ensure!(
        on_gpu || !args.record,
        "--record needs a GPU, and this is the emulator"
    );
    let mut trials = review.trials();
    trials.retain(|trial| trial.applies_to(engine.backend()));
    if let Some(text) = &args.only {
        trials.retain(|trial| trial.path.contains(text));
        ensure!(!trials.is_empty(), "no program's path contains `{text}`");
    }
    run_in_order(&engine, &trials, |trial, report| {
        let verdict = trial.judge(report);
        let sound = matches!(verdict, Verdict::AsStated);
        write_run(out, trial, report, &verdict)?;
        if args.verbose || !sound {
            let mut text = Plain(Vec::new());
            write_report(&mut text, Locale::ENGLISH, &trial.path, report)?;
            for line in String::from_utf8_lossy(&text.0).lines() {
                writeln!(out, "      | {line}")?;
            }
        }
        tally.runs += 1;
        match (verdict, trial.role) {
            (Verdict::Fault(fault), _) => _ = tally.faults.insert(fault),
            (Verdict::OurFault, _) => tally.our_faults += 1,
            (_, Role::Solution(exercise)) if args.record && report.status == Status::Passed => {
                let path = args.dir.join(exercise.recording_path());
                fs::write(&path, exercise.recording(report)?)
                    .with_context(|| format!("cannot write {}", path.display()))?;
                writeln!(out, "      recorded in {}", path.display())?;
            }
            _ => {}
        }
        Ok(())
    })
}

/// Runs several trials at once, and hands their reports to `each` in order.
fn run_in_order(
    engine: &Engine,
    trials: &[Trial<'_>],
    mut each: impl FnMut(&Trial<'_>, &Report) -> Result<()>,
) -> Result<()> {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let next = &AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, reports) = mpsc::channel();
        for sender in vec![sender; threads.min(MAX_THREADS)] {
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let report = engine.run(&trials.get(index)?.submission(), &|| ());
                    // After an error nobody listens, and the rest are not worth running.
                    if sender.send((index, report)).is_err() {
                        return Some(());
                    }
                }
            });
        }
        let (mut early, mut shown) = (BTreeMap::new(), 0);
        for (index, report) in reports {
            early.insert(index, report);
            while let Some(report) = early.remove(&shown) {
                each(&trials[shown], &report)?;
                shown += 1;
            }
        }
        Ok(())
    })
}

fn write_run(
    out: &mut impl Write,
    trial: &Trial<'_>,
    report: &Report,
    verdict: &Verdict,
) -> io::Result<()> {
    let mark = match verdict {
        Verdict::AsStated => "ok",
        Verdict::Fault(_) => "FAULT",
        Verdict::OurFault => "OURS",
    };
    writeln!(
        out,
        "{mark:<5} {}  {}",
        trial.path,
        summary(Locale::ENGLISH, report)
    )?;
    for check in &report.checks {
        let mark = if check.passed { "pass" } else { "fail" };
        writeln!(
            out,
            "      {mark} {}{}",
            check.id,
            quantity(check).unwrap_or_default()
        )?;
    }
    if let Role::Prediction(question) = trial.role
        && let Some(measured) = question.measure(report)
    {
        writeln!(out, "      answer to `{}`: {}", question.id, measured.text)?;
    }
    let findings = report
        .findings
        .iter()
        .filter(|it| it.severity != Severity::Note);
    let kinds: Vec<_> = findings.map(|finding| finding.kind.as_str()).collect();
    if !kinds.is_empty() {
        writeln!(out, "      findings: {}", kinds.join(", "))?;
    }
    Ok(())
}

/// The value and its bounds, as they are written in `exercise.toml`.
fn quantity(check: &CheckResult) -> Option<String> {
    let quantity = check.quantity?;
    let show = |value: f64| match quantity.unit {
        Unit::Bytes if value >= 1024.0 => format!("{value} ({})", Bytes(value as u64)),
        Unit::Bytes | Unit::Count => value.to_string(),
        Unit::Share | Unit::Ratio => format!("{value:.3}"),
    };
    let mut text = format!(" = {}", show(quantity.value));
    for (name, bound) in [("min", quantity.min), ("max", quantity.max)] {
        text.extend(bound.map(|bound| format!(", {name} {}", show(bound))));
    }
    Some(text + if check.modelled { ", modelled" } else { "" })
}
