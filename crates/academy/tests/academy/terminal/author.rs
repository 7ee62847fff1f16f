//! From `course new` to a learner's pass.

use super::{Machine, Running, Server, get, wait_for};

const LESSON: &str = "gpu/lessons/first-copy/lesson.md";
const STARTER: &str = "gpu/exercises/double/starter.cu";
const TODO: &str = "// TODO: upload `in` to `data`.";
const UPLOAD: &str = "cudaMemcpy(data, in, n * sizeof(float), cudaMemcpyHostToDevice);";

#[test]
fn a_new_course_passes_the_strict_check_and_overwrites_nothing() {
    let machine = Machine::new();
    machine
        .run("", "course new GPU_Basics")
        .expect(0, &["`gpu-basics`"]);
    let check = machine.run("GPU_Basics", "course check --strict");
    check.expect(0, &["programs run: 4, faults: 0, warnings: 0"]);
    machine
        .run("", "course new GPU_Basics")
        .expect(2, &["not an empty folder"]);
    machine.run("", "course new 入門").expect(2, &["--id"]);
    machine.run("", "course new 入門 --id intro").expect(0, &[]);
    assert!(
        machine
            .read("入門/course.toml")
            .contains("title = \"入門\"")
    );
}

#[test]
fn a_published_exercise_is_pulled_failed_and_passed() {
    let server = Server::start("");
    let (author, learner) = (
        server.user("author", "instructor"),
        server.user("learner", "learner"),
    );
    learner.run("", "course new gpu").expect(0, &[]);
    learner
        .run("gpu", "course publish")
        .expect(2, &["only instructors"]);
    std::fs::remove_dir_all(learner.path("gpu")).unwrap();

    author.run("", "course new gpu").expect(0, &[]);
    author.edit(LESSON, "glossary:device", "glossary:devise");
    let refused = author.run("gpu", "course publish");
    refused.expect(
        1,
        &[
            "fault: lessons/first-copy/lesson.md:8:",
            "did you mean `device`?",
        ],
    );
    author.edit(LESSON, "glossary:devise", "glossary:device");
    author.edit(STARTER, TODO, UPLOAD);
    let refused = author.run("gpu", "course publish");
    refused.expect(
        1,
        &["fault: exercises/double/starter.cu:6: the starter already passes"],
    );
    author.edit(STARTER, UPLOAD, TODO);
    author
        .run("gpu", "course publish")
        .expect(0, &["/courses/gpu", "private"]);
    learner.run("", "pull gpu").expect(2, &["no course `gpu`"]);
    let opened = author.run("gpu", "course publish --access public --json");
    assert_eq!(opened.expect(0, &[]).json()["access"], "public");

    learner.run("", "pull gpu").expect(0, &[]);
    let answer = "gpu/double/answer.cu";
    learner.edit(answer, TODO, &UPLOAD.replace(" * sizeof(float)", ""));
    let step = format!("{}/courses/gpu/first-copy#bytes", server.url);
    let failed = learner.run("", "submit gpu/double");
    failed.expect(
        1,
        &[
            "Timeline (modelled):",
            "gpu/double/answer.cu:9: ",
            &step,
            "FAIL",
        ],
    );

    let state = || {
        let status = learner.run("gpu/double", "status --json").json();
        status["courses"][0]["lessons"][0]["exercises"][0]["state"].clone()
    };
    learner.edit(answer, "in, n,", "in, n * sizeof(float),");
    let tried = learner.run("gpu/double", "submit --run-only --lang ja");
    tried.expect(0, &["タイムライン（モデル値）", "合格", "実行のみ"]);
    assert_eq!(state(), "started");
    let passed = learner
        .run("gpu/double", "submit --json")
        .expect(0, &[])
        .json();
    assert_eq!(
        [&passed["report"]["status"], &state()],
        ["passed", "solved"]
    );
    let again = format!("status --run {}", passed["id"].as_str().unwrap());
    learner.run("", &again).expect(0, &["passed: "]);

    author.edit("gpu/course.toml", "exercises = [\"double\"]", "");
    author.edit(LESSON, "(exercise:double)", "(#bytes)");
    std::fs::remove_dir_all(author.path("gpu/exercises")).unwrap();
    author
        .run("gpu", "course publish")
        .expect(2, &["double", "--yes"]);
    author.run("gpu", "course publish --yes").expect(0, &[]);
}

#[test]
fn a_preview_follows_each_save_outlives_faults_and_leaves_nothing() {
    let machine = Machine::new();
    machine.run("", "course new gpu").expect(0, &[]);
    machine.edit(LESSON, "{#bytes}", "{#<b>}");
    let mut command = machine.command("gpu", "course preview --listen 127.0.0.1:0 --no-worker");
    let scratch = tempfile::tempdir().unwrap();
    command
        .env("DATABASE_URL", "not a database")
        .env("TMPDIR", scratch.path());
    let mut preview = Running::start(&mut command);
    let url = wait_for(&mut preview.0.stdout, "The preview is at");
    let lesson = || get(&format!("{url}courses/gpu/first-copy"));
    let version = || get(&format!("{url}preview/version")).1;

    let (status, page) = lesson();
    assert!(
        status == 404 && page.contains("lesson.md:12") && !page.contains("<b>"),
        "{page}"
    );
    let before = version();
    assert_eq!(version(), before);
    machine.edit(
        LESSON,
        "Copies count bytes {#<b>}",
        "Count the bytes {#bytes}",
    );
    assert_ne!(version(), before);
    let (status, page) = lesson();
    assert!(status == 200 && page.contains("Count the bytes") && page.contains(&version()));

    machine.edit("gpu/course.toml", "format = 1", "format = ");
    let (status, page) = lesson();
    assert!(status == 200 && page.contains("Count the bytes") && page.contains("course.toml:1"));
    preview.interrupt().expect(0, &[]);
    assert!(!machine.path("postgres").exists());
    assert_eq!(scratch.path().read_dir().unwrap().count(), 0);
}
