//! `academy course new`: a small course to start from.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use academy_course::{Course, CourseFiles};
use anyhow::{Context, Result, bail, ensure};

use crate::remote::folder::Id;
use crate::terminal::stdout;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that is new, or empty but for such files as .git and README.md
    dir: PathBuf,
    /// Part of the course's address, for good [default: from the folder's name]
    #[arg(long)]
    id: Option<Id>,
    /// [default: from the folder's name]
    #[arg(long)]
    title: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let (dir, shown) = (&args.dir, args.dir.display());
    let is_empty = || CourseFiles::read_dir(dir).is_ok_and(|files| files.iter().next().is_none());
    ensure!(
        !dir.exists() || is_empty(),
        "{shown} is not an empty folder: name a new one"
    );
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir))?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let words: Vec<_> = name
        .split(|c: char| !c.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect();
    let Some(id) = args
        .id
        .clone()
        .or(words.join("-").to_lowercase().parse().ok())
    else {
        bail!("`{name}` makes no id: give one of lower-case letters, digits and hyphens with --id");
    };
    let title = args
        .title
        .clone()
        .unwrap_or_else(|| sentence(&words.join(" ")));
    let files = CourseFiles::template(&id.to_string(), &title);
    Course::load(&files).context("this title will not do: give another with --title")?;

    let mut out = stdout();
    for (path, text) in files.iter() {
        let path = dir.join(path);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        writeln!(out, "{}", path.display())?;
    }
    Ok(writeln!(
        out,
        "\nThe course `{id}` is in {shown}. In that folder:\n  \
         academy course preview   shows it in a browser as you edit\n  \
         academy course check     finds every fault, and runs all its code\n  \
         academy course publish   sends it to a server, after `academy login`"
    )?)
}

fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
