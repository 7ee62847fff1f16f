//! `academy run`: one file, compiled, run and reported on this machine.

use std::cell::LazyCell;
use std::fs::File;
use std::io::Read;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use academy_course::{Course, CourseFiles, link_findings};
use academy_i18n::Locale;
use academy_trace::protocol::Submission;
use academy_trace::{Exercise, Report};
use anyhow::{Context, Result, anyhow};

use crate::options::EngineOptions;
use crate::terminal::{Language, exit_code, note, print_json, say, stdout, write_report};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE.cu")]
    file: PathBuf,
    /// Grade it as this exercise of a built-in course, or of the course folder at that path
    #[arg(long, value_name = "COURSE/ID")]
    exercise: Option<String>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: Language,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let locale = args.language.locale();
    let source = read_source(&args.file, args.engine.limits().source_bytes.0, locale)?;
    // Reading the courses takes a moment, and with no exercise only findings need them.
    let loading = std::thread::spawn(built_in_courses);
    let mut courses = LazyCell::new(|| loading.join().unwrap_or_else(|panic| resume_unwind(panic)));
    let mut own = None;
    let mut submission = Submission {
        source,
        exercise: None,
    };
    if let Some(name) = &args.exercise {
        let (course, spec) = exercise(name, LazyCell::force_mut(&mut courses))?;
        (own, submission.exercise) = (Some(course), Some(Box::new(spec)));
    }
    let mut report = match args.engine.engine(1) {
        Ok(engine) => engine.run(&submission, &|| ()),
        Err(error) if args.json => Report::platform_error(None, &format!("{error:#}")),
        Err(error) => return Err(error),
    };
    locale.localise(&mut report);
    if !report.findings.is_empty() {
        link_findings(&mut report, courses.iter(), own.as_deref(), locale.tag());
    }
    if args.json {
        print_json(&report)?;
    } else {
        write_report(&mut stdout(), locale, &args.file.to_string_lossy(), &report)?;
    }
    Ok(exit_code(report.status))
}

/// Reads just past the limit, so that the report can say that it was passed.
pub fn read_source(path: &Path, limit: u64, locale: Locale) -> Result<String> {
    let mut bytes = Vec::new();
    // UTF-16 takes two bytes for one, and as many for its mark.
    let read = File::open(path).and_then(|file| file.take(2 * limit + 4).read_to_end(&mut bytes));
    let path = path.display();
    read.with_context(|| say!(locale, "cannot-read", path = path))?;
    // Comments in a legacy encoding mean nothing to the compiler either.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn built_in_courses() -> Vec<Course> {
    loaded(&academy_course::builtin(), note)
}

/// One that does not load is reported, and keeps no program from running.
fn loaded(all: &[CourseFiles], mut warn: impl FnMut(&str)) -> Vec<Course> {
    let load = |files| match Course::load(files) {
        Ok(course) => Some(course),
        Err(faults) => {
            warn(&format!(
                "warning: a built-in course is left out, as it has faults:\n{faults}"
            ));
            None
        }
    };
    all.iter().filter_map(load).collect()
}

/// Its course's id, and the exercise. A course from a folder joins `courses`, at the front.
fn exercise(name: &str, courses: &mut Vec<Course>) -> Result<(String, Exercise)> {
    let (course, id) = name
        .rsplit_once('/')
        .context("an exercise is named as COURSE/ID")?;
    let index = match courses.iter().position(|it| it.id == course) {
        Some(index) => index,
        None if Path::new(course).is_dir() => {
            let loaded = CourseFiles::read_dir(course.as_ref()).and_then(|it| Course::load(&it));
            courses.insert(0, loaded.map_err(|faults| anyhow!("{faults}"))?);
            0
        }
        None => {
            let known: Vec<_> = courses.iter().map(|it| it.id.as_str()).collect();
            anyhow::bail!("`{course}` is no folder, nor one of: {}", known.join(", "))
        }
    };
    let course = &courses[index];
    let found = course.main().exercise(id).with_context(|| {
        let ids: Vec<_> = course
            .main()
            .exercises
            .iter()
            .map(|it| it.id.as_str())
            .collect();
        format!(
            "{} has no exercise `{id}`; it has: {}",
            course.id,
            ids.join(", ")
        )
    })?;
    Ok((course.id.clone(), found.spec.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_course_that_does_not_load_is_left_out_aloud() {
        let all = ["sound", "Not Sound"].map(|id| CourseFiles::template(id, "A title"));
        let mut said = String::new();
        assert_eq!(loaded(&all, |text| said += text).len(), 1);
        assert!(
            said.contains("course.toml:3: `Not Sound` is not a valid id"),
            "{said}"
        );
    }
}
