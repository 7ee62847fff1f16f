use academy_course::Answer;
use academy_trace::protocol::{AMEND_PATH, Amendment};
use academy_trace::{Finding, Inspection, Message, Report, Severity};

use super::*;

fn failing(kinds: &[&str]) -> Report {
    let mut report = Report::new(Status::Failed, None);
    let finding = |kind, severity| Finding::new(kind, severity, [2], Message::new("grades-wrong"));
    report
        .findings
        .extend(kinds.iter().map(|kind| finding(kind, Severity::Error)));
    report
        .findings
        .push(finding("transfer-bound", Severity::Note));
    report
}

fn item(room: &Room<'_>, item: &str) -> Value {
    let all = room.api("/mistakes");
    let mut items = all["items"].as_array().unwrap().iter();
    items.find(|it| it["item"] == item).unwrap().clone()
}

/// Each as `KIND ID LEARNERS STUCK`.
fn listed(room: &Room<'_>, key: &str) -> Vec<String> {
    let line = |it: &Value| {
        format!(
            "{} {} {} {}",
            it["kind"], it["id"], it["learners"], it["stuck"]
        )
    };
    let all = item(room, key)["mistakes"].as_array().unwrap().clone();
    all.iter().map(|it| line(it).replace('"', "")).collect()
}

#[test]
fn findings_are_counted_by_learners_and_lead_to_the_line_and_the_lesson() {
    let app = TestApp::start();
    let (room, other) = (
        Room::new(&app, Policy::default()),
        Room::new(&app, Policy::default()),
    );
    let (mended, stuck, flooding) = (room.learner(), room.learner(), room.learner());
    let run = |who: &Person, report| {
        let run = who.queue("first\n  copy(<n>);\r\n", false);
        room.worker.report(report);
        run
    };
    for who in [&flooding, &flooding, &flooding, &other.learner()] {
        run(who, failing(&["leak", "leak"]));
    }
    run(&mended, failing(&["short-copy"]));
    let example = run(&stuck, failing(&["short-copy"]));
    run(&mended, Report::new(Status::Passed, None));
    run(&room.learner(), Report::platform_error(None, "ours"));

    assert_eq!(
        listed(&room, "double"),
        ["finding short-copy 2 1", "finding leak 1 1"]
    );
    let found = item(&room, "double");
    assert_eq!([&found["tried"], &found["right"]], [3, 1]);
    let url = room.work(&stuck, &format!("?attempt={example}#line-2"));
    assert_eq!(found["mistakes"][0]["examples"][0]["url"], url);
    let texts = [
        &url,
        "Too little is copied",
        "<code>copy(&#60;n&#62;);</code>",
        "/courses/tiny/copy#memories",
    ];
    shows(&room.page(&room.path("/mistakes")), &texts);
    shows(&room.page(&url), &["Run, not submitted"]);
}

#[test]
fn a_run_is_counted_as_its_inspection_leaves_it() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let learner = room.learner();
    let pending = |kind| {
        learner.queue("code", false);
        room.worker.report(Report {
            inspection: Inspection::Pending,
            ..failing(&[kind])
        })
    };
    let amendment = Amendment {
        attempt: pending("kernel-fault").attempt,
        report: Some(Box::new(failing(&["out-of-bounds"]))),
    };
    assert_eq!(
        room.worker.client.post_json(AMEND_PATH, &amendment).status,
        204
    );
    pending("leak");
    assert_eq!(listed(&room, "double"), ["finding out-of-bounds 1 1"]);
    room.sql("UPDATE runs SET inspect_until = '-infinity' WHERE inspect_until IS NOT NULL");
    app.block_on(app.store.expire_inspections()).unwrap();
    until(|| listed(&room, "double") == ["finding leak 1 1", "finding out-of-bounds 1 1"]);
}

#[test]
fn wrong_answers_are_gathered_across_each_learners_own_choices_and_numbers() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let course = Course::load(&tiny_course()).unwrap();
    let time = course.main().lessons[0].question("time").unwrap();
    let learners = [(); 3].map(|()| room.learner());
    for (learner, factor) in learners.iter().zip([4.0, 4.01, 1.0 / 1.048_576]) {
        learner.choose("size", &["Elements"]);
        let Some(Answer::Text(right)) = time.right_answer(learner.seed) else {
            panic!("a number has a key");
        };
        let wrong = right.parse::<f64>().unwrap() * factor;
        learner.answer("time", &[("answer", &format!("{wrong:.5}"))]);
    }
    learners[0].choose("size", &["Bytes"]);
    learners[0].choose("bus", &["Uploads", "Device copies"]);
    learners[0].choose("life", &["cudaMalloc", "cudaFree", "cudaMemcpy"]);

    assert_eq!(listed(&room, "copy.size"), ["chose elements 3 2"]);
    assert_eq!(
        listed(&room, "copy.bus"),
        ["chose within 1 1", "missed down 1 1"]
    );
    assert_eq!(listed(&room, "copy.life"), ["misplaced free 1 1"]);
    assert_eq!(
        listed(&room, "copy.time"),
        ["multiple 4 2 2", "foreseen decimal 1 1"]
    );
    let page = room.page(&room.path("/mistakes?lesson=copy"));
    shows(
        &page,
        &[
            "About 4 × the right answer",
            "A MiB is more than a million bytes.",
        ],
    );

    room.change_key();
    assert_eq!(listed(&room, "copy.size"), [""; 0]);
}
