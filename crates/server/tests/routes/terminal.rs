//! The routes that the command line uses, and the API's reference.

use academy_server::accounts::reset_password;
use serde_json::{Value, json};

use crate::TestApp;

#[test]
fn a_password_gets_a_token_unless_the_account_is_disabled_or_guessed_at() {
    let app = TestApp::start();
    let email = "learner@example.org".parse().unwrap();
    let password = app.block_on(reset_password(&app.store, &email)).unwrap();
    let ask = |password: &str| {
        let body = json!({"email": email.to_string(), "password": password, "name": "laptop"});
        app.anonymous().post_json("/api/v1/tokens", &body)
    };
    let [first, second] = [(); 2].map(|()| {
        let token = ask(password.as_str()).json()["token"].take();
        app.anonymous().with_bearer(token.as_str().unwrap())
    });
    assert_eq!(
        first.send("DELETE", "/api/v1/tokens/current", None).status,
        204
    );
    assert_eq!(first.get("/api/v1/me").refusal(), "401 bad-token");
    assert_eq!(
        second.get("/api/v1/me").json()["email"],
        "learner@example.org"
    );
    assert_eq!(
        app.anonymous().get("/api/v1/me").refusal(),
        "401 sign-in-required"
    );

    let user = app
        .block_on(app.store.ensure_account(&email, None))
        .unwrap();
    app.block_on(app.store.set_disabled(None, user.id, true))
        .unwrap();
    assert_eq!(ask(password.as_str()).refusal(), "403 account-disabled");
    for _ in 0..10 {
        assert_eq!(ask("a guess").refusal(), "401 wrong-credentials");
    }
    assert_eq!(ask("a guess").refusal(), "429 too-many-requests");
}

#[test]
fn a_handout_has_the_contract_in_the_readers_language_and_no_solution() {
    let client = TestApp::start();
    let get = |language| {
        let path = format!("/api/v1/courses/tiny/exercises/double/handout?lang={language}");
        client.anonymous().get(&path)
    };
    let english = get("en");
    let task = english.json()["task"].take();
    let row = "| `out` | Output (device memory) | 65,536 × float (256 KiB) | 256 × float (1 KiB) |";
    assert!(task.as_str().unwrap().contains(row), "{task}");
    assert!(!english.body.contains("cudaMemcpy(out, in") && !english.body.contains("{#"));
    assert!(get("ja").body.contains("## 実行のしかた"));
}

#[test]
fn the_reference_shows_every_operation_and_all_its_links_lead_somewhere() {
    let app = TestApp::start();
    let page = app.anonymous().get("/api").body;
    let document = app.anonymous().get("/api/v1/openapi.json").json();
    let paths = document["paths"].as_object().unwrap().values();
    let operations: Vec<&Value> = paths
        .flat_map(|it| it.as_object().unwrap().values())
        .collect();
    assert_eq!(
        page.matches("class=\"api-route\"").count(),
        operations.len()
    );
    for link in page.split("<a href=\"#").skip(1) {
        let id = format!(" id=\"{}\"", link.split('"').next().unwrap());
        assert_eq!(page.matches(&id).count(), 1, "{id}");
    }
    assert!(page.contains(&format!("{}/api/v1/runs/$ID/events", app.url)));
    assert!(page.contains("<code>error.code</code>"));
}
