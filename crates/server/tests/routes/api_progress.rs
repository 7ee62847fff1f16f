use std::time::Duration;

use academy_store::{Place, Role};
use academy_trace::Status;
use serde_json::json;

use crate::TestApp;
use crate::api_runs::queue;
use crate::app::tiny_course;

const EXERCISE: &str = "/api/v1/courses/tiny/exercises/double";

#[test]
fn anyone_lists_the_courses_without_becoming_a_guest() {
    let app = TestApp::start();
    let reply = app.anonymous().get("/api/v1/courses");
    let course = &reply.json()["courses"][0];
    assert_eq!(
        (&course["id"], &course["title"]),
        (&json!("tiny"), &json!("A tiny course"))
    );
    assert_eq!(course["locales"], json!(["en", "ja"]));
    assert_eq!(course["lessons"][0]["exercises"], json!(["double"]));
    assert_eq!(reply.header("set-cookie"), None);
    let japanese = app.anonymous().get("/api/v1/courses?lang=ja").json();
    assert_ne!(japanese["courses"][0]["title"], course["title"]);
}

#[test]
fn a_new_version_is_served_with_no_restart_and_a_broken_one_harms_no_other() {
    let app = TestApp::start();
    let files = tiny_course();
    let files = files.iter().map(|(path, text)| {
        let text = text.replace("A tiny course", "Renamed");
        (path.to_owned(), text.into_bytes())
    });
    app.block_on(app.store.publish("broken", &Default::default()))
        .unwrap();
    app.block_on(app.store.publish("tiny", &files.collect()))
        .unwrap();
    let renamed = (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        app.anonymous().get("/api/v1/courses").json()["courses"][0]["title"] == "Renamed"
    });
    assert!(renamed);
}

#[test]
fn hints_and_the_solution_stay_on_the_server_until_opened() {
    let app = TestApp::start();
    let client = app.anonymous();
    let closed = json!({"solved": false, "given_up": false, "points": 10, "assignment": null, "hint_count": 1, "hints": [], "solution": null});
    assert_eq!(client.get(EXERCISE).json(), closed);
    for number in [0, 2] {
        let reply = client.post(&format!("{EXERCISE}/hints/{number}"));
        assert_eq!(reply.refusal(), "404 not-found");
    }

    let hinted = client.post(&format!("{EXERCISE}/hints/1")).json();
    assert!(hinted["hints"][0].as_str().unwrap().contains("sizeof"));
    assert!(hinted["solution"].is_null());
    let given_up = client.post(&format!("{EXERCISE}/give-up")).json();
    let solution = tiny_course();
    assert_eq!(
        given_up["solution"]["source"].as_str(),
        solution.get("exercises/double/solution.cu")
    );
    assert_eq!(client.get(EXERCISE).json(), given_up);
    assert_eq!(app.anonymous().get(EXERCISE).json(), closed);
}

#[test]
fn a_passed_submission_opens_the_solution_and_a_passed_run_does_not() {
    let app = TestApp::start();
    let (client, worker) = (app.program(), app.worker());
    for submit in [false, true] {
        let body = json!({"source": "", "exercise": "tiny/double", "submit": submit});
        let run = queue(&client, "/api/v1/runs", body);
        worker.judge(Status::Passed);
        assert!(
            !client
                .get(&format!("{run}?source=true"))
                .body
                .contains("solve")
        );
        let standing = client.get(EXERCISE).json();
        assert_eq!(standing["solved"], submit);
        assert_eq!(standing["solution"].is_object(), submit);
    }
}

#[test]
fn a_draft_comes_back_exactly_and_a_stale_tab_is_refused() {
    let app = TestApp::start();
    let client = app.anonymous();
    for path in [&format!("{EXERCISE}/draft"), "/api/v1/playground/draft"] {
        let none = json!({"source": null, "revision": 0, "updated_at": null});
        assert_eq!(client.get(path).json(), none);
        let source = "\u{feff}// 転送\r\n'); --</script>";
        let saved = client
            .put_json(path, &json!({"source": source, "revision": 0}))
            .json();
        assert_eq!(
            (&saved["source"], &saved["revision"]),
            (&json!(source), &json!(1))
        );
        assert!(saved["updated_at"].as_str().unwrap().ends_with('Z'));
        let stale = client.put_json(path, &json!({"source": "", "revision": 0}));
        assert_eq!(stale.refusal(), "409 draft-conflict");
        assert_eq!(client.get(path).json(), saved);
        assert_eq!(app.learner().get(path).json(), none);
    }
    let unknown = client.put_json(&format!("{EXERCISE}-not/draft"), &json!({"source": ""}));
    assert_eq!(unknown.refusal(), "404 not-found");
}

#[test]
fn continue_follows_the_last_step_read_or_draft_saved() {
    let app = TestApp::start();
    let (client, user) = app.signed_in(Role::Learner);
    let place = || {
        app.block_on(app.store.last_place(user.id))
            .unwrap()
            .unwrap()
            .1
    };
    let read = |step| {
        client.post(&format!(
            "/api/v1/courses/tiny/lessons/copy/steps/{step}/read"
        ))
    };
    assert_eq!((read("bus").status, read("none").status), (204, 404));
    assert!(matches!(place(), Place::Step { step, .. } if step == "bus"));
    client.put_json(&format!("{EXERCISE}/draft"), &json!({"source": ""}));
    assert!(matches!(place(), Place::Exercise { exercise } if exercise == "double"));
}
