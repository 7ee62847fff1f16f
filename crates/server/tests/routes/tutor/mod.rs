//! The tutor, with no model and with a mock of one.

mod access;
mod allowance;
mod guide;
mod mock;
mod model;
mod prompt;

use academy_server::{Config, ModelSettings};
use academy_store::{ClassId, ClassRole, NewClass, Policy, Role};
use academy_trace::{Finding, Message, Report, Severity, Status};
use mock::Mock;
use serde_json::{Value, json};

use crate::{Client, Reply, TestApp};

const TUTOR: &str = "/api/v1/tutor";
const QUESTION: &str = "what joins the two memories?";
const CONVERSATION: &str = "/api/v1/tutor/conversation?course=tiny";

fn built_in(config: &mut Config) {
    config.built_in_courses = academy_course::builtin();
}

fn with_model(adjust: impl FnOnce(&mut ModelSettings)) -> (TestApp, Mock) {
    let mock = Mock::start();
    let mut settings = mock.settings();
    adjust(&mut settings);
    (
        TestApp::with(|config| config.tutor_model = Some(settings)),
        mock,
    )
}

/// `fields` go beside the question, and the course is the tiny one unless they say otherwise.
fn try_ask(client: &Client, question: &str, fields: Value) -> Reply {
    let mut body = json!({"question": question, "course": "tiny"});
    (body.as_object_mut().unwrap()).extend(fields.as_object().unwrap().clone());
    client.post_json(TUTOR, &body)
}

#[track_caller]
fn ask(client: &Client, question: &str, fields: Value) -> Value {
    let reply = try_ask(client, question, fields);
    assert_eq!(reply.status, 200, "{}", reply.body);
    assert!(!reply.body.contains("{$"), "{}", reply.body);
    let reply = reply.json();
    assert!(
        !reply["answer"].as_str().unwrap().contains("tutor-"),
        "{reply}"
    );
    reply
}

#[track_caller]
fn assert_says(reply: &Value, words: &[&str]) {
    let answer = reply["answer"].as_str().unwrap();
    for word in words {
        assert!(answer.contains(word), "{word:?} is not in:\n{answer}");
    }
}

/// Runs `source` with this result, and gives the run's id.
fn run(app: &TestApp, client: &Client, exercise: &str, source: &str, report: Report) -> String {
    let queued = client.post_json(
        "/api/v1/runs",
        &json!({"source": source, "exercise": exercise}),
    );
    app.worker().report(report);
    queued.json()["id"].as_str().unwrap().to_owned()
}

/// Too little is copied on line 2, and line 3 makes a round trip.
fn faulty() -> Report {
    let short = Message::new("finding-short-elements").with("each", 4);
    let again = (Message::new("finding-repeated-upload").with("times", 9)).with("bytes", "9 MiB");
    let mut report = Report::new(Status::Failed, None);
    report.findings = vec![
        Finding::new("short-copy", Severity::Error, [2], short),
        Finding::new("repeated-upload", Severity::Warning, [3], again),
    ];
    report
}

const FAULTY: &str = "void solve() {\n    cudaMemcpy(d, h, n, kind);\n    upload_again();\n}";

/// A class of one learner.
fn enrolled(app: &TestApp, course: &str, policy: Policy) -> (Client, ClassId) {
    let (client, user) = app.signed_in(Role::Learner);
    let class = NewClass {
        name: "A class",
        course,
        time_zone: "UTC",
        policy,
        synthetic: false,
        instructor: None,
    };
    let class = app.block_on(app.store.create_class(&class)).unwrap().id;
    (app.block_on(app.store.add_member(class, user.id, ClassRole::Learner, ""))).unwrap();
    (client, class)
}
