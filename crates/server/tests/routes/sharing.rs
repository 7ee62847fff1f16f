//! Cancelling a run, its trace, its link, and the drafts that are set aside.

use academy_store::{ClassId, ClassRole, NewClass, Policy, Role, User};
use academy_trace::protocol::{self, Outcome};
use academy_trace::{Report, Status};
use serde_json::{Value, json};

use crate::api_runs::{queue, queue_program};
use crate::{Client, TestApp};

const RUNS: &str = "/api/v1/runs";

fn submit(client: &Client, source: &str) -> String {
    let body = json!({"source": source, "exercise": "tiny/double", "submit": true});
    queue(client, RUNS, body)
}

/// The path of the link.
fn share(app: &TestApp, client: &Client, run: &str) -> String {
    let reply = client.post(&format!("{run}/share"));
    assert_eq!(reply.status, 200, "{}", reply.body);
    reply.json()["url"].as_str().unwrap().replace(&app.url, "")
}

pub fn class_of(app: &TestApp, instructor: &User, learners: &[&User], policy: Policy) -> ClassId {
    let class = NewClass {
        name: "Autumn",
        course: "tiny",
        time_zone: "UTC",
        policy,
        synthetic: false,
        instructor: Some(instructor.id),
    };
    let class = app.block_on(app.store.create_class(&class)).unwrap().id;
    for learner in learners {
        let added = (app.store).add_member(class, learner.id, ClassRole::Learner, "");
        app.block_on(added).unwrap();
    }
    class
}

#[test]
fn a_cancelled_submission_gets_no_verdict_and_its_worker_loses_the_lease() {
    let app = TestApp::start();
    let (client, worker) = (app.program(), app.worker());
    let run = submit(&client, "// mine");
    let lease = worker.claim();
    let events = client.events(&format!("{run}/events"));
    let cancel = format!("{run}/cancel");
    assert_eq!(app.program().post(&cancel).refusal(), "404 not-found");
    for _ in 0..2 {
        assert_eq!(client.post(&cancel).status, 204);
    }

    let progress = json!({"attempt": lease.attempt, "stage": "running"});
    let renewed = worker.client.post_json(protocol::PROGRESS_PATH, &progress);
    assert_eq!(renewed.refusal(), "409 lease-lost");
    let passed = Outcome::Report(Box::new(Report::new(Status::Passed, None)));
    assert_eq!(worker.finish(&lease, passed).refusal(), "409 lease-lost");
    let last = events.last().unwrap();
    assert_eq!(last["cancelled"], true);
    assert!(last["report"].is_null() && last["superseded"].is_null());
    let listed = &client.get("/api/v1/runs?exercise=tiny/double").json()["runs"][0];
    assert!(listed["cancelled"] == true && listed["status"].is_null());
    let standing = client.get("/api/v1/courses/tiny/exercises/double").json();
    assert_eq!(standing["solved"], false);
}

#[test]
fn cancelling_frees_the_queue_and_cannot_erase_a_verdict() {
    let app = TestApp::with(|config| config.jobs_per_learner = 1);
    let client = app.program();
    let waiting = queue_program(&client);
    assert_eq!(client.post(&format!("{waiting}/cancel")).status, 204);
    let graded = submit(&client, "// wrong");
    assert!(graded.ends_with(&app.worker().judge(Status::Failed).attempt.job));
    let refused = client.post(&format!("{graded}/cancel"));
    assert_eq!(refused.refusal(), "409 already-finished");
    assert_eq!(client.get(&graded).json()["report"]["status"], "failed");
}

#[test]
fn of_a_cancellation_and_a_verdict_at_once_exactly_one_counts() {
    let app = TestApp::start();
    let (client, worker) = (app.program(), app.worker());
    for _ in 0..10 {
        let run = submit(&client, "// mine");
        let lease = worker.claim();
        let (canceller, cancel) = (client.clone(), format!("{run}/cancel"));
        let cancelling = std::thread::spawn(move || canceller.post(&cancel).status);
        let failed = Outcome::Report(Box::new(Report::new(Status::Failed, None)));
        let graded = worker.finish(&lease, failed).status == 204;
        assert_eq!(cancelling.join().unwrap(), if graded { 409 } else { 204 });
        let run = client.get(&run).json();
        assert_eq!(run["report"].is_object(), graded);
        assert_eq!(run["cancelled"] == true, !graded);
    }
}

/// Two streams whose kernels overlap, a copy that starts before zero, and times finer than a viewer's.
fn overlapping() -> Report {
    let call = |id: u32, name: &str, start: f64, end: f64| json!({"id": id, "name": name, "start_us": start, "end_us": end, "line": id, "returned": true});
    let kernel = |call: u32, stream: u32, start: f64, end: f64| {
        let launch =
            json!({"name": "k", "grid": [2, 1, 1], "block": [32, 1, 1], "shared_bytes": 0});
        json!({"kind": "kernel", "bytes": 0, "stream": stream, "start_us": start, "end_us": end,
               "line": call, "call": call, "launch": launch})
    };
    let copy = json!({"kind": "copy", "direction": "host-to-device", "bytes": 4096, "stream": 1,
                      "start_us": -0.5, "end_us": 10.0004, "line": 1, "call": 1});
    let calls = json!([
        call(1, "cudaMemcpyAsync", -1.0, 2.0),
        call(2, "cudaLaunchKernel", 2.0, 3.0),
        call(3, "cudaLaunchKernel", 3.0, 4.0),
    ]);
    let operations = json!([copy, kernel(2, 1, 10.0004, 30.0), kernel(3, 2, 20.0, 40.0)]);
    let mut report = Report::new(Status::Ran, None);
    report.calls = serde_json::from_value(calls).unwrap();
    report.operations = serde_json::from_value(operations).unwrap();
    report
}

#[test]
fn a_trace_has_tracks_that_never_overlap_with_lines_arrows_and_the_modelled_label() {
    let app = TestApp::start();
    let client = app.program();
    let source = "upload();\n  first();\nsecond();";
    let trace = format!("{}/trace", queue(&client, RUNS, json!({"source": source})));
    assert_eq!(client.get(&trace).refusal(), "409 no-timeline");
    app.worker().report(overlapping());
    assert_eq!(app.program().get(&trace).refusal(), "404 not-found");

    let trace = client.get(&trace).json();
    let events = trace["traceEvents"].as_array().unwrap();
    let of =
        |key: &'static str, value: &'static str| events.iter().filter(move |it| it[key] == value);
    let name = |event: &Value| event["args"]["name"].as_str().unwrap().to_owned();
    assert_eq!(
        of("name", "process_name")
            .filter(|it| name(it).contains("modelled"))
            .count(),
        3
    );
    let tracks = of("name", "thread_name").map(|track| {
        let slices = of("ph", "X").filter(|slice| slice["tid"] == track["tid"]);
        let spans = slices.map(|it| format!(" {}+{}", it["ts"], it["dur"]));
        name(track) + ":" + &spans.collect::<String>()
    });
    let expected = [
        "Host calls: 0.0+3.0 3.0+1.0 4.0+1.0",
        "Stream 1: 0.5+10.5 11.0+20.0",
        "Stream 2: 21.0+20.0",
        "Copy engine, up: 0.5+10.5",
        "Kernels: 11.0+20.0",
        "Kernels: 21.0+20.0",
    ];
    assert_eq!(tracks.collect::<Vec<_>>(), expected);
    let args = &of("cat", "kernel").next().unwrap()["args"];
    let facts = json!([args["line"], args["code"], args["timing"]]);
    assert_eq!(facts, json!([2, "first();", "modelled"]));
    let arrows = of("ph", "s").zip(of("ph", "f"));
    let arrows: Value = arrows
        .map(|(from, to)| json!([from["ts"], to["ts"]]))
        .collect();
    assert_eq!(arrows, json!([[0.0, 0.5], [3.0, 11.0], [4.0, 21.0]]));
}

#[test]
fn a_link_shows_the_run_and_not_its_owner_until_it_is_revoked() {
    let app = TestApp::start();
    let (owner, user) = app.signed_in(Role::Learner);
    let run = queue(&owner, RUNS, json!({"source": "// </script><b>mine"}));
    let sharing = format!("{run}/share");
    assert_eq!(owner.post(&sharing).refusal(), "403 not-shareable");
    app.worker().report(overlapping());
    assert_eq!(app.learner().post(&sharing).refusal(), "404 not-found");
    let link = share(&app, &owner, &run);
    assert_eq!(share(&app, &owner, &run), link);

    let stranger = app.anonymous();
    let page = stranger.get(&link);
    assert_eq!(page.header("x-robots-tag"), Some("noindex, nofollow"));
    assert!(page.body.contains("mine") && !page.body.contains("<b>mine"));
    let id = run.rsplit('/').next().unwrap();
    assert!(!page.body.contains(&user.name) && !page.body.contains(id));
    assert_eq!(stranger.get(&format!("{link}/trace")).status, 200);
    assert!(owner.get("/account").body.contains(&link));
    assert_eq!(owner.get("/api/v1/shares").json()["shares"][0]["run"], id);

    let revoke = format!("/account/shares/{id}/revoke");
    assert_eq!(app.learner().post(&revoke).status, 404);
    assert_eq!(app.learner().send("DELETE", &sharing, None).status, 404);
    assert_eq!(owner.post(&revoke).status, 303);
    assert_ne!(share(&app, &owner, &run), link);
    for path in [&link, &format!("{link}/trace"), "/shared/%00"] {
        assert_eq!(stranger.get(path).status, 404);
    }
}

#[test]
fn a_worked_solution_is_never_shared_however_it_was_run() {
    let app = TestApp::start();
    let (client, worker) = (app.learner(), app.worker());
    let solution = include_str!("../../../../tests/courses/tiny/exercises/double/solution.cu");
    let loaded = submit(&client, &solution.replace('\n', "\r\n "));
    worker.judge(Status::Passed);
    let reference = "/api/v1/courses/tiny/exercises/double/reference/runs";
    let reference = queue(&client, reference, Value::Null);
    worker.judge(Status::Passed);
    for run in [loaded, reference] {
        let refused = client.post(&format!("{run}/share"));
        assert_eq!(refused.refusal(), "403 not-shareable");
    }
}

#[test]
fn a_link_follows_its_courses_and_classes_rules_as_they_change() {
    let app = TestApp::start();
    let [(pupil, pupil_user), (outsider, _)] = [(); 2].map(|()| app.signed_in(Role::Learner));
    let worker = app.worker();
    let [(own_run, own), (_, others)] = [&pupil, &outsider].map(|client| {
        let run = submit(client, "// an answer");
        worker.judge(Status::Passed);
        let link = share(&app, client, &run);
        (run, link)
    });
    let seen = |client: &Client| [&own, &others].map(|link| client.get(link).status);
    assert_eq!(seen(&app.anonymous()), [200, 200]);

    let policy = Policy {
        hide_solutions: true,
        ..Policy::default()
    };
    let teacher = app.signed_in(Role::Instructor).1;
    let class = class_of(&app, &teacher, &[&pupil_user], policy);
    app.block_on(app.store.assign(class, "copy", None, None))
        .unwrap();
    assert_eq!(seen(&app.anonymous()), [404, 200]);
    assert_eq!(seen(&pupil), [404, 404]);
    let refused = pupil.post(&format!("{own_run}/share"));
    assert_eq!(refused.refusal(), "403 not-shareable");

    let sql = "UPDATE assignments SET due_at = now(); UPDATE courses SET access = 'private'";
    app.block_on(app.store.execute_for_test(sql));
    assert_eq!(seen(&pupil), [200, 404]);
    assert_eq!(seen(&app.anonymous()), [404, 404]);
}

#[test]
fn the_shelf_keeps_the_ten_newest_texts_that_no_run_has() {
    let app = TestApp::start();
    let client = app.learner();
    submit(&client, "ran");
    let texts = (0..12)
        .map(|n| n.to_string())
        .chain(["5", "ran"].map(String::from));
    for source in texts {
        let body = json!({"source": source, "exercise": "tiny/double"});
        assert_eq!(client.post_json("/api/v1/shelf", &body).status, 204);
    }
    let shelf = |client: &Client| -> Vec<String> {
        let drafts = client.get("/api/v1/shelf?exercise=tiny/double").json();
        let drafts = drafts["drafts"].as_array().unwrap().iter();
        drafts
            .map(|it| it["source"].as_str().unwrap().into())
            .collect()
    };
    assert_eq!(shelf(&client).join(" "), "5 11 10 9 8 7 6 4 3 2");
    assert!(shelf(&app.learner()).is_empty());
    let unknown = json!({"source": "", "exercise": "tiny/none"});
    assert_eq!(client.post_json("/api/v1/shelf", &unknown).status, 404);
}

#[test]
fn a_page_made_for_one_account_neither_writes_as_another_nor_makes_a_guest() {
    let app = TestApp::start();
    let (owner, user) = app.signed_in(Role::Learner);
    let draft = "/api/v1/playground/draft";
    let save = |client: &Client, account: &str| {
        let page = client.with_header("academy-account", account);
        page.put_json(draft, &json!({"source": "private"}))
    };
    let (id, nobody, other) = (user.id.to_string(), app.anonymous(), app.learner());
    nobody.get("/");
    assert_eq!(save(&nobody, &id).refusal(), "401 signed-out");
    assert_eq!(save(&other, &id).refusal(), "409 other-account");
    assert_eq!(save(&other, "guest").refusal(), "409 other-account");
    for client in [&nobody, &other] {
        assert!(client.get(draft).json()["source"].is_null());
    }
    assert_eq!(save(&owner, &id).status, 200);
}
