//! `academy course`, on copies of the tiny course.

use std::fs;
use std::path::Path;
use std::process::Command;

use academy_course::CourseFiles;
use tempfile::TempDir;

const EXERCISE: &str = "exercises/double";

/// The exit code, and all that was printed.
pub fn academy(dir: &Path, arguments: &str) -> (i32, String) {
    let mut command = Command::new(crate::driver::executable());
    command.current_dir(dir).env("ACADEMY_BACKEND", "emulator");
    let output = command.args(arguments.split(' ')).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

struct Tiny(TempDir);

impl Tiny {
    fn new() -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/courses/tiny");
        let tiny = Self(tempfile::tempdir().unwrap());
        for (path, text) in CourseFiles::read_dir(&source).unwrap().iter() {
            tiny.write(path, text);
        }
        tiny
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn edit(&self, path: &str, from: &str, to: &str) {
        assert!(self.read(path).contains(from));
        self.write(path, self.read(path).replacen(from, to, 1));
    }

    fn expect(&self, arguments: &str, code: i32, parts: &[&str]) {
        let (actual, text) = academy(self.0.path(), arguments);
        assert_eq!(actual, code, "{text}");
        for part in parts {
            assert!(text.contains(part), "no `{part}` in:\n{text}");
        }
    }
}

#[test]
fn a_sound_course_passes_and_shows_each_checks_value() {
    Tiny::new().expect(
        "course check . --strict",
        0,
        &[
            "pass bytes-up = 1024 (1 KiB), max 1024 (1 KiB)",
            "fail bytes-up = 2048 (2 KiB), max 1024 (1 KiB)",
            "answer to `rate`: ",
            "programs run: 5, faults: 0, warnings: 0",
        ],
    );
}

#[test]
fn every_program_that_breaks_its_promise_is_reported() {
    let tiny = Tiny::new();
    let [solution, starter, wrong] =
        ["solution", "starter", "wrong/twice"].map(|name| format!("{EXERCISE}/{name}.cu"));
    let (right, empty) = (tiny.read(&solution), tiny.read(&starter));
    tiny.write(&solution, tiny.read(&wrong));
    tiny.write(&starter, right);
    tiny.write(&wrong, empty);
    tiny.edit("examples/allocate.cu", "1024", "size");
    tiny.write(
        "lessons/copy/upload.cu",
        tiny.read("lessons/copy/upload.cu")
            .replace("cudaMemcpy(", "//"),
    );
    tiny.expect(
        "course check .",
        1,
        &[
            "the solution does not pass",
            "starter.cu:6: the starter already passes",
            "it does not fail `bytes-up`",
            "allocate.cu:3: the example ends in `compile-error`, not `success`",
            "upload.cu:3: the run gives question `rate` no value",
            "faults: 5",
        ],
    );
}

#[test]
fn a_wrong_solution_that_gets_through_is_a_fault() {
    let tiny = Tiny::new();
    tiny.edit(&format!("{EXERCISE}/exercise.toml"), "4 * n", "8 * n");
    tiny.expect(
        "course check . --only wrong",
        1,
        &["twice.cu:6: this wrong solution passes"],
    );
}

#[test]
fn a_broken_oracle_is_the_authors_fault() {
    let tiny = Tiny::new();
    tiny.edit(&format!("{EXERCISE}/oracle.cpp"), "2 * in", "2 * input");
    tiny.expect(
        "course check . --only exercises",
        1,
        &["fault: exercises/double: ", "faults: 1"],
    );
}

#[test]
fn an_exercise_that_requires_a_gpu_is_checked_as_far_as_the_emulator_can() {
    let tiny = Tiny::new();
    tiny.edit(
        &format!("{EXERCISE}/exercise.toml"),
        "[sizes]",
        "requires_gpu = true\n[sizes]",
    );
    tiny.expect(
        "course check . --only exercises",
        0,
        &["fail requires-gpu", "programs run: 3"],
    );
    tiny.expect("course check . --record", 2, &["--record needs a GPU"]);
}

#[test]
fn faults_of_files_and_of_programs_are_reported_together() {
    let tiny = Tiny::new();
    tiny.edit("glossary.md", "{#pinned}", "{#locked}");
    tiny.edit(&format!("{EXERCISE}/exercise.toml"), "4 * n", "8 * n");
    tiny.expect(
        "course check .",
        1,
        &[
            "fault: lessons/copy/lesson.md:14: there is no step or term",
            "twice.cu:6: this wrong solution passes",
            "programs run: 5",
        ],
    );
    tiny.expect(
        "course check . --cuda-home nowhere",
        2,
        &["lesson.md:14", "no CUDA 13 toolkit"],
    );
    tiny.expect("course check lessons", 2, &["has no course.toml"]);
}

#[test]
fn an_outdated_translation_is_reported_until_it_is_stamped() {
    let tiny = Tiny::new();
    tiny.edit("glossary.md", "cannot", "will not");
    tiny.edit("pages/primer.md", "runs", "executes");
    tiny.expect(
        "course check . --no-run",
        0,
        &["warning: glossary.ja.md:1: the translation is outdated"],
    );
    tiny.expect("course stamp . glossary.md", 2, &["not a translation"]);
    tiny.expect(
        "course stamp . ./glossary.ja.md",
        0,
        &["stamped glossary.ja.md"],
    );
    tiny.expect(
        "course check . --no-run --strict",
        1,
        &["fault: pages/primer.ja.md", "faults: 1"],
    );
    tiny.expect("course stamp .", 0, &["stamped pages/primer.ja.md"]);
    tiny.expect("course check . --no-run --strict", 0, &["faults: 0"]);
}

#[test]
fn stamping_leaves_a_file_in_another_encoding_alone() {
    let (tiny, shift_jis) = (Tiny::new(), b"# \x97\x70\x8c\xea\n");
    tiny.write("glossary.ja.md", shift_jis);
    tiny.expect("course stamp .", 2, &["glossary.ja.md is not UTF-8"]);
    assert_eq!(
        fs::read(tiny.0.path().join("glossary.ja.md")).unwrap(),
        shift_jis
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_gpu_records_solutions() {
    let tiny = Tiny::new();
    tiny.expect("course check . --backend gpu --record", 0, &["recorded in"]);
    let recorded = tiny.read(&format!("{EXERCISE}/recorded.json"));
    assert!(recorded.contains(r#""source": "measured""#));
    tiny.expect("course check . --no-run --strict", 0, &["faults: 0"]);
}
