use academy_trace::{Finding, Message, Report, Severity};

use super::*;

fn end(room: &Room<'_>, ended: &str) {
    next_page(&(room.instructor).post_form(&room.path("/end"), &[("ended", ended)]));
}

#[test]
fn an_ended_class_keeps_its_grades_and_binds_nobody() {
    let app = TestApp::start();
    let policy = Policy {
        exercise_attempts: Some(1),
        ..Policy::default()
    };
    let room = Room::new(&app, policy);
    let (early, late) = (room.learner(), room.learner());
    room.submit(&early, "one", Status::Passed);
    room.submit(&late, "one", Status::Failed);
    end(&room, "true");
    let later = room.submit(&late, "two", Status::Passed);
    room.publish(|text| text.replace("kind = \"predict\"", "kind = \"predict\"\npoints = 50"));
    let standing = || {
        let points = |learner| room.score(learner, "double")["points"].take();
        [
            points(&early),
            points(&late),
            room.api("/grades")["possible"].take(),
        ]
    };
    assert_eq!(standing(), [10, 0, 16]);
    shows(&late.client.get(&room.path("")).body, &["This class ended"]);
    assert_eq!(late.client.post(&room.path("/leave")).status, 400);
    for (rest, field) in [
        ("/assignments", ("due-copy", "")),
        ("/link", ("open", "true")),
        ("/regrades", ("item", "double")),
        (&format!("/people/{}", late.id), ("role", "assistant")),
        (&format!("/people/{}/remove", late.id), ("", "")),
    ] {
        let refused = room.instructor.post_form(&room.path(rest), &[field]);
        shows(&refused.body, &["This class has ended"]);
    }
    let later = room.work(&late, &format!("?attempt={later}"));
    assert_eq!(room.instructor.get(&later).status, 404);
    end(&room, "false");
    assert_eq!(standing(), [10, 10, 65]);
}

#[test]
fn a_guests_work_that_arrives_after_the_end_is_kept_but_not_graded() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let fields = [
        ("email", "a@example.org"),
        ("password", "long enough"),
        ("name", "A"),
    ];
    next_page(&app.anonymous().post_form("/sign-up", &fields));
    let id = app
        .store
        .ask_for_test("SELECT id::text FROM users WHERE email = 'a@example.org'");
    let guest = Person {
        client: app.anonymous(),
        id: UserId(app.block_on(id).parse().unwrap()),
        seed: Seed(0),
    };
    room.enrol(&guest, ClassRole::Learner);
    room.submit(&guest, "right", Status::Passed);
    end(&room, "true");

    next_page(&guest.client.post_form("/sign-in", &fields));
    let runs = guest.client.get("/api/v1/runs?exercise=tiny/double").json();
    assert_eq!(runs["runs"][0]["submit"], true);
    assert_eq!(room.score(&guest, "double")["points"], 0);
    end(&room, "false");
    assert_eq!(room.score(&guest, "double")["points"], 10);
}

#[test]
fn later_mistakes_are_neither_counted_nor_shown() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let fail = |who: &Person, kind| {
        let (run, mut report) = (who.queue("wrong", false), Report::new(Status::Failed, None));
        let text = Message::new("grades-wrong");
        report.findings = vec![Finding::new(kind, Severity::Error, [1], text)];
        room.worker.report(report);
        run
    };
    let (stuck, waiting) = (room.learner(), room.learner());
    let kept = fail(&stuck, "leak");
    waiting.queue("right", true);
    end(&room, "true");
    room.worker.judge(Status::Passed);
    let later = [fail(&stuck, "leak"), fail(&waiting, "short-copy")];

    let all = room.api("/mistakes").to_string();
    shows(&all, &[&kept, "\"right\":1"]);
    assert!(!later.iter().any(|run| all.contains(run)) && !all.contains("short-copy"));
}
