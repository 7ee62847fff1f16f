use academy_course::{Course, CourseFiles, Review};
use academy_trace::{Backend, Device, Report, Status};

use crate::{EXERCISE, LESSON, Tiny, headlines};

const RECORDING: &str = "exercises/double/recorded.json";

fn programs(tiny: Tiny) -> Vec<String> {
    let review = Review::of(&tiny.files());
    let name = |path: &str| path.rsplit('/').next().unwrap().to_owned();
    review
        .trials()
        .iter()
        .map(|trial| name(&trial.path))
        .collect()
}

/// With a recording of a solution that printed `stdout`.
pub fn recorded(tiny: Tiny, stdout: &str) -> Tiny {
    let (name, backend) = ("A GPU".to_owned(), Backend::Gpu);
    let mut report = Report::new(Status::Passed, Some(Device { name, backend }));
    report.stdout = stdout.to_owned();
    let text = tiny.load().main().exercises[0].recording(&report).unwrap();
    tiny.with(RECORDING, &text)
}

#[test]
fn a_fault_holds_back_only_the_programs_that_it_touches() {
    let all = [
        "solution.cu",
        "starter.cu",
        "twice.cu",
        "allocate.cu",
        "upload.cu",
    ];
    assert_eq!(programs(Tiny::new().edit(LESSON, "# Copying", "")), all);
    assert_eq!(
        programs(Tiny::new().edit(EXERCISE, "4 * n", "4 * m")),
        all[3..]
    );
    let missing = Tiny::new().without("exercises/double/starter.cu");
    assert_eq!(programs(missing), [&all[..1], &all[2..]].concat());
}

#[test]
fn a_broken_manifest_hides_no_fault_of_another_file() {
    let tiny = Tiny::new()
        .edit(
            "course.toml",
            "\"One of everything.\"",
            "\"One of everything.",
        )
        .edit(LESSON, "glossary:pinned", "glossary:pined");
    let places: Vec<_> = tiny
        .faults()
        .into_iter()
        .map(|it| (it.file, it.line))
        .collect();
    assert_eq!(
        places,
        [("course.toml".into(), Some(4)), (LESSON.into(), Some(14))]
    );
    assert!(programs(tiny).contains(&"solution.cu".to_owned()));
}

#[test]
fn an_empty_manifest_is_not_blamed_on_every_other_file() {
    let faults = Tiny::new().with("course.toml", "").faults();
    assert!(!faults.is_empty() && faults.iter().all(|it| it.file == "course.toml"));
}

#[test]
fn a_link_on_disk_hides_no_other_fault() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join("course.toml"), "format = 2").unwrap();
    std::os::unix::fs::symlink("course.toml", dir.path().join("glossary.md")).unwrap();
    let files: Vec<_> = Review::of_dir(dir.path())
        .faults
        .into_iter()
        .map(|it| it.file)
        .collect();
    assert_eq!(files, ["course.toml", "glossary.md"]);
}

#[test]
fn a_recording_goes_stale_with_what_was_run_and_is_then_not_shown() {
    let tiny = recorded(Tiny::new(), "");
    let fresh = tiny
        .clone()
        .edit(EXERCISE, "[sizes]", "points = 3\n[sizes]")
        .load();
    assert!(fresh.warnings.is_empty() && fresh.main().exercises[0].recorded.is_some());
    for (path, from, to) in [
        ("exercises/double/solution.cu", "256>>>", "512>>>"),
        ("exercises/double/oracle.cpp", "-1, 1", "-2, 2"),
        (EXERCISE, "2^16", "2^17"),
    ] {
        let course = tiny.clone().edit(path, from, to).load();
        assert!(headlines(&course.warnings)[0].contains("recorded.json:1: the recording is stale"));
        assert_eq!(course.main().exercises[0].recorded, None);
    }
}

#[test]
fn the_template_loads_with_any_title() {
    let title = "\"GPU\" 入門 \\ \"my-course\"";
    let course = Course::load(&CourseFiles::template("gpu-101", title)).unwrap();
    assert_eq!([&course.id, &course.main().title], ["gpu-101", title]);
    assert_eq!(course.warnings, []);
}
