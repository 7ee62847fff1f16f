//! Files as editors, word processors and operating systems really save them.

use academy_course::CourseFiles;

use crate::{EXERCISE, LESSON, QUIZ, Tiny};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

#[test]
fn line_ends_and_unicode_encodings_make_no_difference() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for encode in encodings {
        let files = Tiny::new()
            .0
            .into_iter()
            .map(|(path, text)| (path, encode(&text)));
        assert_eq!(CourseFiles::new(files).unwrap(), Tiny::new().files());
    }
}

#[test]
fn a_trailing_space_on_every_line_changes_no_stamp_and_no_step() {
    let mut spaced = Tiny::new();
    spaced
        .0
        .values_mut()
        .for_each(|text| *text = text.replace('\n', " \n"));
    let (spaced, clean) = (spaced.load(), Tiny::new().load());
    assert_eq!(spaced.warnings, []);
    let texts = |course: &academy_course::Course| -> Vec<_> {
        let steps = course.main().lessons[0].steps.iter();
        steps
            .map(|step| (step.id.clone(), step.title.clone()))
            .collect()
    };
    assert_eq!(texts(&spaced), texts(&clean));
}

#[test]
fn what_editors_leave_behind_is_ignored() {
    let litter = [
        "glossary.md~",
        "#glossary.md#",
        ".glossary.md.swp",
        "glossary.md.bak",
        "glossary.md.orig",
        "~$ossary.md",
        "pages/Desktop.ini",
        "glossary.md:Zone.Identifier",
        "Readme.md",
        "README.ja.md",
    ];
    let littered = litter
        .iter()
        .fold(Tiny::new(), |tiny, path| tiny.with(path, "x"));
    assert_eq!(littered.files(), Tiny::new().files());
}

#[test]
fn a_misnamed_file_is_told_its_name() {
    for (right, wrong, fix) in [
        (LESSON, "lessons/copy/Lesson.MD", "letter case matters"),
        (
            LESSON,
            "lessons/copy/lesson.md.txt",
            "to lessons/copy/lesson.md",
        ),
        ("course.toml", "Course.toml", "letter case matters"),
        ("glossary.ja.md", "glossary.JA.md", "letter case matters"),
        (
            "glossary.ja.md",
            "glossary.ja.md ",
            "`glossary.ja.md ` to glossary.ja.md",
        ),
        (
            "glossary.ja.md",
            "diagrams/bus.PNG",
            "pictures are SVG files",
        ),
    ] {
        let tiny = Tiny::new();
        let text = tiny.0[right].clone();
        let faults = tiny.without(right).with(wrong, &text).faults();
        assert!(
            faults.iter().any(|fault| fault.fix.contains(fix)),
            "{wrong}: {faults:#?}"
        );
    }
}

#[test]
fn a_slip_of_the_keyboard_is_named() {
    for (path, from, to, fix) in [
        (
            "course.toml",
            "\"A tiny course\"",
            "“A tiny course”",
            "not curly ones",
        ),
        (
            "course.toml",
            "title = \"A",
            "title\u{3000}= \"A",
            "not full-width",
        ),
        ("course.toml", "pages =", "Pages =", "did you mean `pages`?"),
        (
            EXERCISE,
            "[sizes]",
            "requires-gpu = true\n[sizes]",
            "did you mean `requires_gpu`?",
        ),
        (
            EXERCISE,
            "\"device\"",
            "\"Device\"",
            "did you mean `device`?",
        ),
        (
            EXERCISE,
            "[\"bytes-up\"]",
            "[\"byte-up\"]",
            "did you mean `bytes-up`?",
        ),
        (
            EXERCISE,
            "memory =",
            "colour =",
            "use one of `length`, `memory`",
        ),
        (
            QUIZ,
            "\"several\"",
            "\"sevreal\"",
            "did you mean `several`?",
        ),
        (
            LESSON,
            "glossary:pinned",
            "glossary:pined",
            "did you mean `pinned`?",
        ),
        (LESSON, "## Recap", "##Recap", "a plain space after"),
        (LESSON, "## Recap", "##\u{a0}Recap", "a plain space after"),
    ] {
        let faults = Tiny::new().edit(path, from, to).faults();
        let is_named = faults
            .iter()
            .any(|it| it.file == path && it.fix.contains(fix));
        assert!(is_named, "{to}: {faults:#?}");
    }
}
