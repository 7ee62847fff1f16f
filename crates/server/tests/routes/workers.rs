use std::time::Duration;

use academy_store::testing::hello;
use academy_trace::protocol::{
    AMEND_PATH, CLAIM_PATH, FINISH_PATH, HELLO_PATH, Outcome, PROGRESS_PATH,
};
use academy_trace::{Backend, Report, Status};
use serde_json::json;

use crate::TestApp;
use crate::api_runs::queue_program;
use crate::app::TestWorker;

fn outcome(status: Status) -> Outcome {
    Outcome::Report(Box::new(Report::new(status, None)))
}

#[test]
fn only_a_live_worker_token_opens_the_workers_routes() {
    let app = TestApp::start();
    let token = app
        .block_on(app.store.create_worker_token(None, "rack"))
        .unwrap();
    let rack = app.anonymous().with_bearer(token.as_str());
    assert_eq!(rack.post_json(HELLO_PATH, &hello(Backend::Gpu)).status, 200);
    assert_eq!(rack.get("/api/v1/runs").refusal(), "401 bad-token");
    app.block_on(app.store.revoke_worker_token(None, "rack"))
        .unwrap();
    for client in [rack, app.anonymous(), app.learner(), app.program()] {
        for path in [
            HELLO_PATH,
            CLAIM_PATH,
            PROGRESS_PATH,
            FINISH_PATH,
            AMEND_PATH,
        ] {
            assert_eq!(
                client.post_json(path, &json!({})).refusal(),
                "401 bad-token"
            );
        }
    }
}

#[test]
fn a_worker_is_told_what_it_got_wrong() {
    let app = TestApp::start();
    let client = app.worker().client;
    let newer = client.post_json(HELLO_PATH, &json!({"protocol": 99, "devices": []}));
    assert_eq!(newer.refusal(), "426 protocol-version");
    assert!(newer.body.contains("99"));
    let stranger = client.post_json(CLAIM_PATH, &json!({"worker": "stranger"}));
    assert_eq!(stranger.refusal(), "410 unknown-worker");
    assert_eq!(
        client.post_json(FINISH_PATH, &json!({})).refusal(),
        "400 bad-request"
    );
}

#[test]
fn a_silent_workers_job_goes_to_another_and_its_late_result_is_refused() {
    let app = TestApp::with(|config| config.lease = Duration::from_millis(100));
    let patient = app.add_server(|_| {});
    let client = app.program();
    let run = queue_program(&client);
    let (frozen, other) = (app.worker(), TestWorker::join(&patient));
    let lost = frozen.claim();
    // Waits, on another server, until the lease has ended.
    let lease = other.claim();
    assert_eq!(lease.attempt.job, lost.attempt.job);

    assert_eq!(
        frozen.finish(&lost, outcome(Status::Crashed)).refusal(),
        "409 lease-lost"
    );
    assert_eq!(other.finish(&lease, outcome(Status::Ran)).status, 204);
    assert_eq!(other.finish(&lease, outcome(Status::Crashed)).status, 204);
    assert_eq!(client.get(&run).json()["report"]["status"], "ran");
}
