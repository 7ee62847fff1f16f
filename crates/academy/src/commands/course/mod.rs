//! `academy course`: tools for an author's folder.

mod check;
mod new;
mod preview;
mod publish;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use academy_course::{CourseFiles, Fault};
use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a small course that passes every check, to start from
    New(new::Args),
    /// Show a course in a browser, which reloads when you save a file
    Preview(Box<preview::Args>),
    /// Report every fault in a course's files, then run all of its code
    Check(Box<check::Args>),
    /// Have a server check a course, and make it the current version
    Publish(publish::Args),
    /// Mark translations as following their originals as those are now
    Stamp {
        dir: PathBuf,
        /// Translations, from DIR or from here [default: all]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: &Args) -> Result<ExitCode> {
    match &args.command {
        Command::New(args) => new::run(args).map(|()| ExitCode::SUCCESS),
        Command::Preview(args) => preview::run(args).map(|()| ExitCode::SUCCESS),
        Command::Publish(args) => args.options.conclude(publish::run(args)),
        Command::Check(args) => check::run(args),
        Command::Stamp { dir, files } => stamp(dir, files).map(|()| ExitCode::SUCCESS),
    }
}

/// A manifest that is merely misnamed is left for the loader to explain.
fn ensure_course(dir: &Path) -> Result<()> {
    let entries = fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))?;
    let mut names = entries
        .flatten()
        .map(|it| it.file_name().to_ascii_lowercase());
    ensure!(
        names.any(|name| name == "course.toml" || name == "course.toml.txt"),
        "{} is not a course's folder: it has no course.toml. `academy course new DIR` makes one",
        dir.display()
    );
    Ok(())
}

fn write_faults<'a>(
    out: &mut impl Write,
    faults: impl IntoIterator<Item = &'a Fault>,
    warnings: &[Fault],
) -> io::Result<()> {
    (warnings.iter()).try_for_each(|warning| writeln!(out, "warning: {warning}"))?;
    (faults.into_iter()).try_for_each(|fault| writeln!(out, "fault: {fault}"))
}

fn stamp(dir: &Path, named: &[PathBuf]) -> Result<()> {
    ensure_course(dir)?;
    let files = CourseFiles::read_dir(dir)?;
    let mut stamped: Vec<_> = files.stamped_translations().collect();
    let names = |name: &Path, path: &str| {
        let real = dir.join(path).canonicalize().ok();
        name == Path::new(path) || (real.is_some() && name.canonicalize().ok() == real)
    };
    for name in named {
        let known = stamped.iter().any(|(path, _)| names(name, path));
        ensure!(
            known,
            "{} is not a translation in {}",
            name.display(),
            dir.display()
        );
    }
    stamped.retain(|(path, text)| {
        (named.is_empty() || named.iter().any(|name| names(name, path)))
            && files.get(path) != Some(text)
    });
    // Such a file was read with replacement characters, and writing it back would lose its text.
    for (path, text) in &stamped {
        ensure!(
            !text.contains('\u{fffd}'),
            "{path} is not UTF-8 text; save it as UTF-8"
        );
    }
    for (path, text) in stamped {
        fs::write(dir.join(path), text).with_context(|| format!("cannot write {path}"))?;
        println!("stamped {path}");
    }
    Ok(())
}
