use academy_store::studio::MAX_COURSES;

use super::*;

#[test]
fn every_route_of_a_course_is_its_authors_and_missing_for_anyone_else() {
    let app = TestApp::start();
    let worker = app.worker();
    let writer = Writer::with_course(&app, &worker);
    writer.append(LESSON, "- Secret\n");
    let check = writer.follow(&writer.post("publish", &[("action", "check")]));
    let check = check["id"].as_str().unwrap();
    let run = writer
        .client
        .post_json(&format!("{API}/runs"), &json!({"file": SOLUTION}))
        .json();
    let reads = [
        API.to_owned(),
        format!("{API}/archive"),
        format!("{API}/archive?version=1"),
        format!("{API}/files/{SOLUTION}"),
        format!("{API}/runs/{}?file={SOLUTION}", run["id"].as_str().unwrap()),
        PAGES.to_owned(),
        format!("{PAGES}/publish"),
        format!("{PAGES}/publications/{check}"),
        format!("{PAGES}/history"),
        format!("{PAGES}/history/1"),
        format!("{PAGES}/settings"),
    ];
    let writes = [
        "",
        "/publish",
        "/history/1",
        "/settings",
        "/upload",
        "/preview/first-copy/array-size",
    ];
    let writes = writes
        .map(|rest| ("POST", format!("{PAGES}{rest}")))
        .into_iter()
        .chain([
            ("PUT", format!("{API}/files/{LESSON}")),
            ("POST", format!("{API}/changes")),
            ("POST", format!("{API}/runs")),
        ]);
    let routes: Vec<_> = (reads.iter().map(|path| ("GET", path.clone())))
        .chain(writes)
        .collect();
    let (stranger, admin) = (Writer::new(&app), Writer::with_role(&app, Role::Admin));
    for (method, path) in &routes {
        let status = |client: &Client| client.send(method, path, None).status;
        assert_eq!(
            [status(&stranger.client), status(&app.learner())],
            [404; 2],
            "{method} {path}"
        );
        assert!(
            matches!(status(&app.anonymous()), 303 | 401),
            "{method} {path}"
        );
        // With no body, a write is refused for that.
        assert_eq!(
            status(&writer.client),
            if *method == "GET" { 200 } else { 400 },
            "{method} {path}"
        );
    }
    for method in ["GET", "DELETE"] {
        let status = |client: &Client| {
            client
                .send(method, &format!("{PUBLICATIONS}/{check}"), None)
                .status
        };
        assert_eq!(
            [&stranger.client, &app.learner(), &admin.client].map(status),
            [404, 403, 200]
        );
    }
    assert!(admin.text(LESSON).contains("Secret"));
    assert!(!stranger.client.get("/studio").body.contains("mine"));
    assert_eq!(
        stranger.upload(&template(), "?confirm=true").refusal(),
        "409 course-id-taken"
    );
    for path in ["/studio", "/studio/new"] {
        assert_eq!(app.learner().get(path).status, 403);
    }

    app.block_on(app.store.ensure_account(
        &writer.user.email.as_ref().unwrap().parse().unwrap(),
        Some(Role::Learner),
    ))
    .unwrap();
    assert_eq!(writer.client.get(API).status, 404);
}

#[test]
fn a_built_in_course_is_the_administrators_and_a_fork_has_only_what_was_shipped() {
    let app = TestApp::start();
    let (writer, admin) = (Writer::new(&app), Writer::with_role(&app, Role::Admin));
    let ours = edited(&crate::app::tiny_course(), "glossary.md", |text| {
        format!("{text}\nSecret.\n")
    });
    assert_eq!(writer.client.get("/studio/courses/tiny").status, 404);
    assert_eq!(
        writer.upload(&ours, "?confirm=true").refusal(),
        "409 course-id-taken"
    );
    assert_eq!(admin.upload(&ours, "?confirm=true").json()["version"], 2);

    let fork = |who: &Writer, from, id| {
        multipart(
            &who.client,
            "/studio/new",
            &[("source", "fork"), ("fork", from), ("id", id)],
            &[],
        )
        .status
    };
    assert_eq!(fork(&writer, "tiny", "mine"), 303);
    assert!(!writer.text("glossary.md").contains("Secret"));
    assert_eq!(
        writer.follow(&writer.publish(&[("access", "public")]))["version"],
        1
    );
    assert_eq!(fork(&Writer::new(&app), "mine", "theirs"), 404);
    assert_eq!(fork(&writer, "mine", "second"), 303);
}

#[test]
fn only_instructors_become_authors_and_one_always_stays() {
    let app = TestApp::start();
    let (writer, other) = (Writer::with_draft(&app), Writer::new(&app));
    let learner = app.signed_in(Role::Learner).1.email.unwrap();
    for email in [&learner, "nobody@example.org", "nonsense"] {
        assert_eq!(writer.post("settings", &[("email", email)]).status, 400);
    }
    let leave = || {
        writer
            .post("settings", &[("remove", &writer.user.id.to_string())])
            .status
    };
    assert_eq!(leave(), 409);
    writer.add_author(&other);
    assert_eq!(leave(), 303);
    assert_eq!(
        [writer.client.get(API).status, other.client.get(API).status],
        [404, 200]
    );
}

#[test]
fn only_a_course_that_was_never_published_can_be_deleted_and_leaves_nothing() {
    let app = TestApp::start();
    let first = Writer::with_draft(&app);
    first.append(LESSON, "- Secret\n");
    let started = first.publish(&[]);
    assert_eq!(first.post("settings", &[("delete", "nine")]).status, 400);
    assert_eq!(first.post("settings", &[("delete", "mine")]).status, 303);

    let second = Writer::with_course(&app, &app.worker());
    assert_eq!(second.follow(&started)["error"]["code"], "not-found");
    assert_eq!(
        (first.client.get(API).status, &second.draft()["changes"]),
        (404, &json!(0))
    );
    assert_eq!(second.post("settings", &[("delete", "mine")]).status, 409);
}

#[test]
fn an_author_has_a_limited_number_of_courses() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    for number in 0..MAX_COURSES {
        let id = number.to_string();
        app.block_on(
            app.store
                .create_course(writer.user.id, &id, &Default::default()),
        )
        .unwrap();
    }
    assert_eq!(
        writer.upload(&template(), "").refusal(),
        "429 too-many-courses"
    );
    let made = multipart(
        &writer.client,
        "/studio/new",
        &[("id", "mine"), ("title", "Mine")],
        &[],
    );
    assert_eq!(made.status, 429);
}

#[test]
fn publishing_and_changes_of_access_and_authors_are_in_the_audit_log() {
    let app = TestApp::start();
    let (writer, other) = (Writer::with_course(&app, &app.worker()), Writer::new(&app));
    writer.upload(&saying("Second"), "");
    writer.post("history/1", &[("action", "roll-back"), ("from", "2")]);
    writer.post("settings", &[("access", "private")]);
    writer.add_author(&other);
    writer.post("settings", &[("remove", &other.user.id.to_string())]);
    let entries = app
        .block_on(app.store.audit(Default::default(), 100))
        .unwrap();
    let entries = (entries.iter().rev()).filter(|it| it.course.as_deref() == Some("mine"));
    let entries =
        entries.inspect(|it| assert_eq!(it.actor.as_ref().unwrap().name, writer.user.name));
    assert_eq!(
        entries
            .map(|it| it.action.as_str())
            .collect::<Vec<_>>()
            .join(" "),
        "course-published course-published course-rolled-back course-access author-added author-removed"
    );
}
