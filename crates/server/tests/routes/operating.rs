use academy_store::Role;
use academy_store::testing::hello;
use academy_trace::protocol::HELLO_PATH;
use academy_trace::{Backend, Status};

use crate::TestApp;
use crate::api_runs::queue_program;

const METRICS_TOKEN: &str = "the tests' metrics token";

#[test]
fn metrics_need_their_own_token_and_tell_of_the_queue() {
    let app = TestApp::with(|it| it.metrics_token = Some(METRICS_TOKEN.to_owned().into()));
    let without = crate::Client::new(&app.add_server(|_| {}));
    assert_eq!(without.with_bearer("").get("/metrics").status, 404);
    let (worker, program) = (app.worker(), app.program());
    for client in [&app.signed_in(Role::Admin).0, &program, &worker.client] {
        assert_eq!(client.get("/metrics").status, 401);
    }
    let run = [(); 3].map(|()| queue_program(&program));
    worker.judge(Status::Crashed);
    program.get(&run[0]);
    let text = app
        .anonymous()
        .with_bearer(METRICS_TOKEN)
        .get("/metrics")
        .body;
    for line in [
        r#"academy_jobs_waiting{kind="run"} 2.0"#,
        r#"academy_results_total{status="crashed"} 1"#,
        r#"academy_workers{backend="gpu",state="ready"} 1.0"#,
        r#"academy_requests_total{route="/api/v1/runs/{id}",status="200"} 1"#,
        "academy_database_up 1",
    ] {
        assert!(text.lines().any(|it| it == line), "{line} in {text}");
    }
}

#[test]
fn an_administrator_sees_a_workers_link_and_drains_it() {
    let app = TestApp::start();
    let (admin, program) = (app.signed_in(Role::Admin).0, app.program());
    assert!(
        admin
            .get("/admin/workers")
            .body
            .contains("No worker is taking jobs")
    );
    let made = admin.post_form("/admin/workers/tokens", &[("name", "<rack>")]);
    let token = made.body.split("ACADEMY_WORKER_TOKEN=").nth(1).unwrap();
    let rack = app
        .anonymous()
        .with_bearer(token.split(' ').next().unwrap());
    let again = admin.post_form("/admin/workers/tokens", &[("name", "<rack>")]);
    assert_eq!(again.status, 400);
    let id = rack.post_json(HELLO_PATH, &hello(Backend::Gpu)).json()["worker"].take();
    let page = admin.get("/admin/workers").body;
    assert!(page.contains("Link, measured") && page.contains("Pinned: 50.0 GB/s up"));
    assert!(!page.contains("<rack>") && !page.contains("No worker is taking jobs"));

    let run = queue_program(&program);
    let fields = [("worker", id.as_str().unwrap()), ("draining", "true")];
    assert_eq!(admin.post_form("/admin/workers/drain", &fields).status, 303);
    assert!(admin.get("/admin/workers").body.contains("Drained"));
    assert_eq!(program.get(&run).json()["workers_online"], 0);
    admin.post_form("/admin/workers/tokens/revoke", &[("name", "<rack>")]);
    assert_eq!(rack.post_json(HELLO_PATH, &hello(Backend::Gpu)).status, 401);
}

#[test]
fn where_guests_run_code_a_strangers_name_for_this_machine_is_refused() {
    let app = TestApp::start();
    let proxied = app.add_server(|it| it.public_url = "https://example.org".parse().unwrap());
    let status = |url: &str, host| {
        let client = crate::Client::new(url).with_header("host", host);
        client.get("/api/v1/courses").status
    };
    for host in ["localhost:8080", "127.0.0.1", "[::1]:80", "192.0.2.7:8080"] {
        assert_eq!(status(&app.url, host), 200, "{host}");
    }
    assert_eq!(status(&app.url, "localhost.example.org:8080"), 400);
    assert_eq!(status(&proxied, "example.org"), 200);
}
