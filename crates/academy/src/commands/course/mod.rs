//! `academy course`: tools for an author's folder.

mod check;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use academy_course::CourseFiles;
use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Report every fault in a course's files, then run all of its code
    Check(Box<check::Args>),
    /// Mark translations as following their originals as those are now
    Stamp {
        dir: PathBuf,
        /// Translations, from DIR or from here [default: all]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: &Args) -> Result<ExitCode> {
    match &args.command {
        Command::Check(args) => check::run(args),
        Command::Stamp { dir, files } => stamp(dir, files).map(|()| ExitCode::SUCCESS),
    }
}

fn ensure_course(dir: &Path) -> Result<()> {
    let is_course = dir.join("course.toml").exists();
    ensure!(
        is_course,
        "{} is not a course's folder: it has no course.toml",
        dir.display()
    );
    Ok(())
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
