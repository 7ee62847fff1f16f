//! The harness that `pull` writes, through the real compiler.

use std::process::Command;

use academy_course::{Course, CourseFiles, Exercise, nvcc_line};
use academy_trace::{Backend, Device, Report, Status};

use super::{Ended, Machine, finish};
use crate::driver::{Academy, course};

/// An argument of every role and in every memory, under names that the harness uses too.
const MANIFEST: &str = r#"
sizes = { count = { gpu = 4096, emulator = 64 } }
arguments = [
  { name = "exercise", type = "unsigned char", role = "input", length = "count", memory = "pinned" },
  { name = "gain", type = "double", role = "scalar" },
  { name = "arguments", type = "float", role = "output", length = "count" },
  { name = "marks", type = "long long", role = "output", length = 1, memory = "device" },
  { name = "count", type = "int", role = "size" },
]
checks = [{ id = "output", kind = "output", relative = 1e-3 }]
"#;
const ORACLE: &str = "#include <numeric>
int seven() { return std::gcd(14, 21); }
void generate(uint64_t seed, unsigned char* in, double& gain, int n) {
    academy::Random r(seed);
    for (int i = 0; i < n; i++) in[i] = 1 + r.below(200);
    gain = r.uniform(2, 3);
}
void expect(const unsigned char* in, double gain, float* out, long long* marks, int n) {
    for (int i = 0; i < n; i++) out[i] = in[i] * gain;
    *marks = seven();
}";
const ANSWER: &str = "static int prepared;
int seven() { return 7; }
void setup(int n) { prepared = n; }
__global__ void mark(long long* marks, int value) { *marks = value; }
void solve(const unsigned char* in, double gain, float* out, long long* marks, int) {
    for (int i = 0; i < prepared; i++) out[i] = in[i] * gain * 1.0001;
    mark<<<1, 1>>>(marks, seven());
}";

fn function(extra_keys: &str) -> Exercise {
    let template = CourseFiles::template("a", "A");
    let files = template
        .iter()
        .filter(|(path, _)| !path.contains("/wrong/"));
    let files = files.map(|(path, text)| match path.rsplit('/').next() {
        Some("exercise.toml") => (path.into(), format!("{extra_keys}{MANIFEST}").into()),
        Some("oracle.cpp") => (path.into(), ORACLE.into()),
        _ => (path.into(), text.into()),
    });
    let course = Course::load(&CourseFiles::new(files).unwrap()).unwrap();
    course.main().exercises[0].clone()
}

/// It prints 144.
fn program() -> Exercise {
    let course = Course::load(&CourseFiles::read_dir(&course("shortcuts")).unwrap()).unwrap();
    let mut exercise = course.main().exercise("square").unwrap().clone();
    let (name, backend) = ("A GPU".to_owned(), Backend::Gpu);
    let mut report = Report::new(Status::Passed, Some(Device { name, backend }));
    report.stdout = "144\n".to_owned();
    exercise.recorded = Some(report);
    exercise
}

/// Builds as `run.sh` does, and runs the result.
fn build_and_run(exercise: &Exercise, answer: &str) -> Ended {
    let machine = Machine::new();
    machine.write("answer.cu", answer);
    machine.write("harness.cpp", &exercise.harness());
    let setup = machine.run("", "setup").expect(0, &[]).out;
    let bin = setup
        .trim()
        .rsplit(' ')
        .next()
        .unwrap()
        .trim_end_matches("/nvcc");
    let line = nvcc_line(exercise.signature.is_none());
    let script = format!("PATH={bin}:$PATH; {line} -L {bin}/../lib || exit 9; ./harness");
    finish(
        Command::new("sh")
            .args(["-c", &script])
            .current_dir(machine.path("")),
        "",
    )
}

#[test]
fn the_nvcc_line_builds_either_kind_and_the_result_says_when_there_is_no_gpu() {
    let program = program();
    for (exercise, answer) in [(&function(""), ANSWER), (&program, &program.solution)] {
        let ended = build_and_run(exercise, answer);
        match ended.code {
            0 => ended.expect(0, &["PASS", " us on "]),
            _ => ended.expect(2, &["cannot run: "]),
        };
    }
}

#[test]
fn a_functions_harness_tells_right_from_wrong_on_the_emulator() {
    let run = |exercise: &Exercise, answer: &str| {
        let report = Academy::on("emulator")
            .run(&format!("#define SMALL\n{}\n{answer}", exercise.harness()));
        assert_eq!(report.status, Status::Ran, "{:#?}", report.findings);
        let (code, out, err) = (report.exit_code.unwrap(), report.stdout, report.stderr);
        Ended { code, out, err }
    };
    run(&function(""), ANSWER).expect(0, &["PASS: the output is right on all 13 calls", " us on "]);
    let wrong = (ANSWER.replace("1.0001", "1.01"))
        .replace("mark<<<1, 1>>>", "*(char*)in = 0; mark<<<0, 1>>>");
    let faults = [
        "exercise[0] is an input",
        "(64 of 64 elements",
        "marks[0] was never written",
        "A CUDA call",
    ];
    run(&function(""), &wrong).expect(1, &faults);
    run(&function("share_oracle = false"), &wrong).expect(0, &["NOT CHECKED", " us on "]);
}

#[test]
#[ignore = "needs a GPU"]
fn either_kind_is_checked_and_timed_on_a_gpu() {
    let (function, program) = (function(""), program());
    build_and_run(&function, ANSWER).expect(0, &["PASS", " us on "]);
    build_and_run(&function, &ANSWER.replace("1.0001", "1.01")).expect(1, &["FAIL: arguments[0]"]);
    build_and_run(&program, &program.solution).expect(0, &["PASS", " us on "]);
    let wrong = program.solution.replace("12", "11");
    build_and_run(&program, &wrong).expect(1, &["FAIL: line 1 is \"121\", not \"144\""]);
}
