use std::thread::sleep;
use std::time::Duration;

use academy_trace::Report;

use super::*;

#[test]
fn a_course_is_published_once_its_programs_have_run_and_is_private_unless_asked() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    let started = writer.upload(&template(), "?note=First");
    let waiting = started.json();
    assert_eq!(
        (started.status, &waiting["state"]),
        (201, &json!("checking"))
    );
    assert_eq!(
        (&waiting["total"], &waiting["workers_online"]),
        (&json!(4), &json!(0))
    );
    assert!(
        waiting["message"]
            .as_str()
            .unwrap()
            .contains("no fault of the course")
    );
    assert_eq!(lesson_page(&writer.client).status, 404);

    let worker = app.worker();
    work(&worker, 3);
    assert_eq!(writer.follow(&started)["done"], 3);
    assert_eq!(lesson_page(&writer.client).status, 404);
    work(&worker, 1);
    let done = writer.follow(&started);
    assert_eq!(
        (&done["version"], &done["access"]),
        (&json!(1), &json!("private"))
    );
    assert_eq!(lesson_page(&writer.client).status, 200);

    let listed = || {
        app.anonymous()
            .get("/api/v1/courses")
            .body
            .contains("\"mine\"")
    };
    assert!(!listed());
    writer.post("settings", &[("access", "public")]);
    assert!(listed());
}

#[test]
fn faulty_files_are_refused_with_every_fault_and_nothing_runs() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    let files = edited(&saying("[gone](lesson:gone)"), "course.toml", |text| {
        format!("colour = 1\n{text}")
    });
    let refused = writer.upload(&files, "");
    assert_eq!(refused.refusal(), "422 course-faults");
    let faults = &refused.json()["faults"];
    assert_eq!(
        (&faults[0]["file"], &faults[0]["line"]),
        (&json!("course.toml"), &json!(1))
    );
    assert_eq!(faults[1]["file"], LESSON);
    assert!(faults[1]["fix"].as_str().unwrap().contains("first-copy"));

    let no_zip = Some(("application/zip", "plain text".to_owned()));
    assert_eq!(
        writer.client.send("POST", PUBLICATIONS, no_zip).refusal(),
        "422 course-faults"
    );
    assert_eq!(writer.client.get(API).status, 404);
}

#[test]
fn a_failing_solution_and_a_passing_starter_are_both_named_and_only_they_run_again() {
    let app = TestApp::start();
    let (writer, worker) = (Writer::new(&app), app.worker());
    let solution = template().get(SOLUTION).unwrap().to_owned();
    let files = edited(&template(), SOLUTION, |_| "void solve();".to_owned());
    let files = edited(&files, "exercises/double/starter.cu", |_| solution.clone());
    let started = writer.upload(&files, "");
    let refused = writer.finish(&worker, &started);
    assert_eq!(refused["state"], "refused");
    assert_eq!(refused["faults"][0]["file"], SOLUTION);
    assert_eq!(
        refused["faults"][1]["problem"],
        "the starter already passes"
    );
    assert_eq!(lesson_page(&writer.client).status, 404);
    assert_eq!(writer.upload(&files, "").json()["total"], 2);
}

#[test]
fn a_platform_fault_is_ours_and_not_the_authors() {
    let app = TestApp::start();
    let (writer, worker) = (Writer::new(&app), app.worker());
    let started = writer.upload(&template(), "");
    worker.report(Report::platform_error(None, "the disk is full"));
    work(&worker, 3);
    let failed = writer.follow(&started);
    assert_eq!(
        (&failed["state"], &failed["faults"]),
        (&json!("failed"), &json!([]))
    );
    let again = writer.upload(&template(), "");
    assert_eq!(again.json()["total"], 1);
    assert_eq!(writer.finish(&worker, &again)["state"], "published");
}

#[test]
fn a_typo_is_mended_without_a_run_and_changed_code_runs_again() {
    let app = TestApp::start();
    let worker = app.worker();
    let writer = Writer::with_course(&app, &worker);
    let mended = writer.upload(&saying("Mended"), "").json();
    assert_eq!(
        (&mended["version"], &mended["reused"]),
        (&json!(2), &json!(4))
    );
    assert!(lesson_page(&app.anonymous()).body.contains("Mended"));
    assert_eq!(writer.upload(&saying("Mended"), "").json()["version"], 2);

    // The exercise's three programs are all judged by its oracle, and the example is not.
    let files = edited(&template(), "exercises/double/oracle.cpp", |text| {
        format!("{text}\n//")
    });
    assert_eq!(writer.upload(&files, "").json()["total"], 3);
    let files = edited(&template(), "exercises/double/exercise.toml", |text| {
        text.replace(r#"["output", "bytes-up"]"#, r#"["on-device"]"#)
    });
    let started = writer.upload(&files, "");
    assert_eq!(started.json()["total"], 1);
    assert_eq!(writer.finish(&worker, &started)["state"], "refused");
}

#[test]
fn a_publication_outlives_the_server_that_took_it_and_reaches_the_others() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    let listener = app
        .block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let mut config = academy_server::Config::new(listener.local_addr().unwrap(), None);
    config.built_in_courses = Vec::new();
    let client = Client::new(config.public_url.as_str());
    let server = academy_server::serve(listener, app.store.clone(), config, std::future::pending());
    let doomed = app.block_on(async { tokio::spawn(server).abort_handle() });
    client.set_cookie(
        "academy-session",
        &writer.client.cookie("academy-session").unwrap(),
    );
    let there = Writer { client, ..writer };
    assert_eq!(there.upload(&template(), "?access=public").status, 201);
    doomed.abort();

    let third = Client::new(&app.add_server(|_| {}));
    work(&app.worker(), 4);
    // Nobody asks after the publication.
    for client in [app.anonymous(), third] {
        let is_there = |_| {
            sleep(Duration::from_millis(100));
            lesson_page(&client).status == 200
        };
        assert!((0..600).any(is_there));
    }
}

#[test]
fn of_two_that_race_the_older_is_told_and_never_replaces_the_newer() {
    let app = TestApp::start();
    let worker = app.worker();
    let writer = Writer::with_course(&app, &worker);
    let slow = edited(&saying("Older"), SOLUTION, |text| format!("{text}//"));
    let older = writer.upload(&slow, "");
    let held = worker.claim();
    assert_eq!(writer.upload(&saying("Newer"), "").json()["version"], 2);
    let late = Outcome::Report(Box::new(Report::new(Status::Passed, None)));
    assert_eq!(worker.finish(&held, late).refusal(), "409 lease-lost");
    assert_eq!(writer.follow(&older)["state"], "superseded");
    assert!(lesson_page(&writer.client).body.contains("Newer"));

    let overtaken = writer.upload(&slow, "");
    writer.post("history/1", &[("action", "roll-back"), ("from", "2")]);
    assert_eq!(writer.follow(&overtaken)["state"], "superseded");
}

#[test]
fn of_two_instructors_after_one_id_the_first_to_pass_has_it() {
    let app = TestApp::start();
    let (first, second, worker) = (Writer::new(&app), Writer::new(&app), app.worker());
    let started = first.upload(&template(), "");
    // Its run is held up.
    worker.claim();
    let rival = second.upload(&saying("Rival"), "");
    assert_eq!(first.follow(&started)["state"], "checking");
    work(&worker, 7);
    assert_eq!(second.follow(&rival)["state"], "published");
    assert_eq!(first.follow(&started)["state"], "superseded");
    assert_eq!(second.follow(&started)["error"]["code"], "not-found");
    assert_eq!(
        first.upload(&template(), "").refusal(),
        "409 course-id-taken"
    );
}

#[test]
fn an_author_who_is_removed_while_the_checks_run_publishes_nothing() {
    let app = TestApp::start();
    let worker = app.worker();
    let (owner, guest) = (Writer::with_course(&app, &worker), Writer::new(&app));
    owner.add_author(&guest);
    let started = guest.upload(
        &edited(&template(), SOLUTION, |text| format!("{text}//")),
        "?confirm=true",
    );
    owner.post("settings", &[("remove", &guest.user.id.to_string())]);
    assert_eq!(owner.finish(&worker, &started)["state"], "cancelled");
}

#[test]
fn checks_are_limited_and_can_be_cancelled() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    let upload = |id| writer.upload(&CourseFiles::template(id, "Title"), "");
    let started = ["a", "b", "c"].map(upload);
    assert_eq!(upload("d").refusal(), "429 too-many-checks");
    let address = format!(
        "{PUBLICATIONS}/{}",
        started[0].json()["id"].as_str().unwrap()
    );
    assert_eq!(
        writer.client.send("DELETE", &address, None).json()["state"],
        "cancelled"
    );
    assert_eq!(upload("d").status, 201);
}

#[test]
fn an_upload_has_its_own_limit_and_only_for_an_instructor() {
    let app = TestApp::start();
    let send = |client: &Client, mib: usize| {
        client.send_bytes(
            "POST",
            PUBLICATIONS,
            Some(("application/zip", vec![0; mib << 20])),
        )
    };
    let writer = Writer::new(&app);
    assert_eq!(send(&writer.client, 8).refusal(), "422 course-faults");
    let refused = send(&writer.client, 34);
    assert_eq!(refused.refusal(), "413 upload-too-large");
    assert!(refused.body.contains("32 MiB"), "{}", refused.body);
    assert_eq!(send(&app.learner(), 8).refusal(), "413 body-too-large");
}
