use academy_course::{Block, Course, CourseFiles};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{DIAGRAM, EXERCISE, LESSON, QUIZ, Tiny, headlines};

#[test]
fn every_fault_is_reported_at_once_with_its_line() {
    let faults = Tiny::new()
        .edit(
            "course.toml",
            "title = \"Allocate\"",
            "title = \"Allocate\"\nend = \"crash\"",
        )
        .edit(DIAGRAM, "class=\"host\"", "fill=\"red\"")
        .edit(EXERCISE, "4 * n", "4 * m")
        .edit(EXERCISE, "\"device\"", "\"gpu\"")
        .edit(LESSON, "glossary:pinned", "glossary:pined")
        .edit(QUIZ, ", why = \"They stay on the card.\"", "")
        .edit(
            QUIZ,
            "\"Put the calls in order.\"",
            "\"\"\"\nPut\n[them](#nowhere)\"\"\"",
        )
        .without("exercises/double/starter.cu")
        .with("notes.txt", "")
        .faults();
    assert_eq!(
        headlines(&faults),
        [
            "course.toml:15: unknown key `end`",
            "diagrams/memories.svg:3: `fill=\"red\"` is not allowed in a diagram",
            "exercises/double/exercise.toml:15: `memory`: unknown value `gpu`",
            "exercises/double/exercise.toml:30: `max`: `m` is not known here",
            "exercises/double/starter.cu: the file is missing",
            "lessons/copy/lesson.md:14: there is no step or term `pined`",
            "lessons/copy/quiz.toml:20: nothing says why `within` is wrong",
            "lessons/copy/quiz.toml:28: there is no step or term `nowhere`",
            "notes.txt: nothing uses this file",
        ]
    );
    assert_eq!(faults[0].fix, "did you mean `ends`?");
}

#[test]
fn each_mistake_gets_one_fault_that_names_it() {
    let groups = format!("{}{}<rect ", "<g>".repeat(10_000), "</g>".repeat(10_000));
    let quotes = format!("{} It joins", ">".repeat(10_000));
    for (path, from, to, problem) in [
        (
            "course.toml",
            "format = 1",
            "format = 2",
            "reads format 1, not 2",
        ),
        ("course.toml", "\"tiny\"", "\"Tiny\"", "not a valid id"),
        ("course.toml", "\"tiny\"", "\"tiny", "not valid TOML"),
        (
            "course.toml",
            "[\"primer\"]",
            "[\"primer\", \"primer\"]",
            "appears twice",
        ),
        (LESSON, " {#bus}", "", "has no id"),
        (LESSON, "{#bus}", "{#memories}", "appears twice"),
        (LESSON, "{#bus}", "{#quiz}", "is reserved"),
        (LESSON, "# Copying\n", "", "has no title"),
        (LESSON, "lab:transfer", "lab:warps", "no lab `warps`"),
        (
            LESSON,
            "- Copies count bytes.",
            "![](lab:transfer)",
            "cannot be shown here",
        ),
        (LESSON, "(#memories)", "(javascript:alert(1))", "not a link"),
        (
            LESSON,
            "It joins",
            "<script>alert(1)</script>",
            "HTML is not allowed",
        ),
        (
            LESSON,
            "It joins",
            "It <sup onclick=x> joins",
            "HTML is not allowed",
        ),
        (LESSON, "It joins", "It <sup> joins", "not closed"),
        (
            LESSON,
            "It joins",
            "![](https://example.com/a.png)",
            "cannot be shown",
        ),
        (LESSON, "It joins", &quotes, "nested more than"),
        (
            DIAGRAM,
            "<rect ",
            "<script/><rect ",
            "`<script>` is not allowed",
        ),
        (DIAGRAM, "<svg ", "<svg onload=\"x\" ", "onload"),
        (
            DIAGRAM,
            "<rect ",
            "<rect marker-end=\"url(//example.com)\" ",
            "marker-end",
        ),
        (DIAGRAM, "\"host\"", "\"button\"", "class"),
        (DIAGRAM, "<rect ", &groups, "nested more than"),
        (DIAGRAM, "</svg>", "", "not valid XML"),
        (
            QUIZ,
            "\"several\"",
            "\"one\"",
            "several choices are correct",
        ),
        (
            QUIZ,
            "min = 10",
            "min = 0",
            "no value for { rate = 0, size = 64 }",
        ),
        (QUIZ, "max = 50", "max = 1e300", "combinations"),
        (QUIZ, "{{rate}}", "{{answer}}", "`answer` is not known"),
        (
            QUIZ,
            "unit = \"ms\"",
            "unit = \"ms\"\ntolerance = 0.1",
            "never be told",
        ),
        (QUIZ, "\"ms\"", "\"furlongs\"", "not a known unit"),
        (EXERCISE, "\"4 * n\"", "\"n / 512\"", "0.5 on the emulator"),
        (EXERCISE, "2^16", "2^26", "hold 512 MiB on the gpu"),
        (EXERCISE, "\"size_t\"", "\"float\"", "no type for a size"),
        (
            EXERCISE,
            "[\"bytes-up\"]",
            "[\"bytes\"]",
            "no check `bytes`",
        ),
        (EXERCISE, "fails = [\"bytes-up\"]", "", "does not say how"),
        (
            EXERCISE,
            "kind = \"output\"",
            "kind = \"on-device\"",
            "nothing checks the output",
        ),
        (
            "exercises/double/exercise.md",
            "hint-1",
            "hint-2",
            "not the next hint",
        ),
    ] {
        let faults = Tiny::new().edit(path, from, to).faults();
        let named = faults
            .iter()
            .all(|fault| fault.file == path && fault.problem.contains(problem));
        // A size is worked out for each back end.
        assert!(
            named && matches!(faults.len(), 1 | 2),
            "{problem}: {faults:#?}"
        );
    }
}

#[test]
fn files_that_cannot_be_used_are_named() {
    let shift_jis = (LESSON.to_owned(), b"# A\n\x83\x52\x83\x73".to_vec());
    let files = Tiny::new()
        .0
        .into_iter()
        .map(|(path, text)| (path, text.into()));
    let faults = Course::load(&CourseFiles::new(files.chain([shift_jis])).unwrap()).unwrap_err();
    assert_eq!(
        headlines(&faults.0),
        ["lessons/copy/lesson.md:2: the file is not UTF-8 text"]
    );

    let faults = Tiny::new()
        .with("examples/allocate.cu", &" ".repeat(300_000))
        .faults();
    assert_eq!(
        headlines(&faults),
        ["examples/allocate.cu: the file is larger than 256 KiB"]
    );

    let faults = Tiny::new()
        .without("examples/allocate.cu")
        .with("examples/Allocate.cu", "")
        .faults();
    assert_eq!(
        faults[0].fix,
        "rename examples/Allocate.cu to examples/allocate.cu: letter case matters"
    );

    assert!(CourseFiles::new([("../up.md".to_owned(), Vec::new())]).is_err());
    assert!(CourseFiles::new((0..2001).map(|n| (format!("{n}.md"), Vec::new()))).is_err());
}

#[test]
fn a_link_on_disk_is_not_followed() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::write(dir.path().join(".private"), "").unwrap();
    std::os::unix::fs::symlink(".private", dir.path().join("glossary.md")).unwrap();
    let faults = CourseFiles::read_dir(dir.path()).unwrap_err();
    assert_eq!(
        headlines(&faults.0),
        ["glossary.md: this is a link or a special file"]
    );
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_damaged_course_loads_safely_or_points_into_its_files(
        path in select(&["course.toml", LESSON, QUIZ, EXERCISE, DIAGRAM, "lessons/copy/lesson.ja.md"][..]),
        at in any::<Index>(),
        cut in 0..12usize,
        insert in "([\\[\\]{}<>\"'=#`*|:!\n 0-9転-]|<script>|\\{\\{){0,4}",
    ) {
        let tiny = Tiny::new();
        let mut text: Vec<char> = tiny.0[path].chars().collect();
        let at = at.index(text.len());
        text.splice(at..text.len().min(at + cut), insert.chars());
        let tiny = tiny.with(path, &String::from_iter(text));
        match Course::load(&tiny.files()) {
            Ok(course) => {
                let steps = course.editions().flat_map(|edition| &edition.lessons[0].steps);
                for block in steps.flat_map(|step| &step.blocks) {
                    prop_assert!(!matches!(block, Block::Html(html) if html.as_str().contains("<script")));
                }
                prop_assert!(course.search(&insert, "ja").iter().all(|hit| !hit.snippet.as_str().contains("<script")));
            }
            Err(faults) => {
                prop_assert!(!faults.0.is_empty());
                for fault in faults.0 {
                    let lines = tiny.0.get(&fault.file).map_or(0, |text| text.split('\n').count());
                    prop_assert!(fault.line.is_none_or(|line| (1..=lines).contains(&line)), "{fault}");
                }
            }
        }
    }
}
