use academy_store::{NewClass, Policy};

use super::*;

const GLOSSARY: &str = "glossary.md";

#[test]
fn the_draft_is_checked_without_publishing_and_then_published_without_a_run() {
    let app = TestApp::start();
    let (writer, worker) = (Writer::with_draft(&app), app.worker());
    let started = writer.post("publish", &[("action", "check")]);
    assert_eq!(writer.finish(&worker, &started)["state"], "passed");
    assert_eq!(lesson_page(&writer.client).status, 404);

    let seen = writer.seen();
    writer.append(LESSON, "- Half a sen");
    assert_eq!(
        writer
            .post("publish", &[("action", "publish"), ("seen", &seen)])
            .status,
        409
    );
    let done = writer.follow(&writer.publish(&[("access", "readable"), ("note", "<b>Go</b>")]));
    assert_eq!(
        (&done["version"], &done["access"]),
        (&json!(1), &json!("readable"))
    );
    assert_eq!(writer.draft()["changes"], 0);
    let history = writer.client.get(&format!("{PAGES}/history")).body;
    assert!(
        history.contains(&writer.user.name) && history.contains("Go") && !history.contains("<b>")
    );
}

#[test]
fn what_is_typed_while_the_checks_run_stays_in_the_draft() {
    let app = TestApp::start();
    let worker = app.worker();
    let writer = Writer::with_course(&app, &worker);
    let glossary = writer.text(GLOSSARY);
    writer.append(SOLUTION, "//");
    writer.append(GLOSSARY, "Regretted.");
    writer.append(LESSON, "- Before\n");
    let started = writer.publish(&[]);
    writer.append(LESSON, "- During\n");
    writer.put(GLOSSARY, &glossary, &writer.file(GLOSSARY)["revision"]);
    assert_eq!(writer.finish(&worker, &started)["version"], 2);
    let page = lesson_page(&writer.client).body;
    assert!(page.contains("Before") && !page.contains("During"));
    assert_eq!(
        (writer.text(GLOSSARY), &writer.draft()["changes"]),
        (glossary, &json!(2))
    );
    assert_eq!(writer.follow(&writer.publish(&[]))["version"], 3);
}

#[test]
fn an_upload_neither_destroys_the_draft_nor_is_undone_by_it() {
    let app = TestApp::start();
    let writer = Writer::with_course(&app, &app.worker());
    writer.append(LESSON, "- From the browser\n");
    let files = edited(&saying("From git"), GLOSSARY, |text| {
        format!("{text}More.\n")
    });
    assert_eq!(writer.upload(&files, "").json()["version"], 2);
    assert!(
        writer.text(LESSON).contains("From the browser") && writer.text(GLOSSARY).contains("More.")
    );

    // Typing on does not settle it.
    writer.append(LESSON, "- And on\n");
    let refused = writer.publish(&[]);
    assert_eq!(refused.status, 400);
    assert!(
        refused.body.contains("<del>- From git")
            && refused.body.contains("<ins>- From the browser")
    );
    let keep = |seen: &str| {
        writer.post(
            "publish",
            &[("action", "keep"), ("path", LESSON), ("seen", seen)],
        )
    };
    assert_eq!(keep("another text's").status, 409);
    keep(&academy_store::studio::Revision::of(files.get(LESSON).unwrap()).0);
    assert_eq!(writer.follow(&writer.publish(&[]))["version"], 3);

    // Nor does the next upload undo that without a word.
    let warned = writer.upload(&files, "");
    assert_eq!(warned.refusal(), "409 unconfirmed");
    let warning = warned.json()["warnings"][0].to_string();
    assert!(
        warning.contains(LESSON) && !warning.contains(GLOSSARY),
        "{warning}"
    );
    assert_eq!(writer.upload(&files, "?confirm=true").json()["version"], 4);
}

#[test]
fn a_change_can_be_discarded() {
    let app = TestApp::start();
    let writer = Writer::with_course(&app, &app.worker());
    writer.append(LESSON, "- Regretted\n");
    let revision = writer.file(LESSON)["revision"].clone();
    let discard = |seen| {
        writer.post(
            "publish",
            &[("action", "discard"), ("path", LESSON), ("seen", seen)],
        )
    };
    assert_eq!(discard("older").status, 409);
    discard(revision.as_str().unwrap());
    assert_eq!(writer.draft()["changes"], 0);
}

#[test]
fn losing_ids_with_work_on_them_needs_confirming_and_a_roll_back_brings_the_work_back() {
    let app = TestApp::start();
    let writer = Writer::with_course(&app, &app.worker());
    let learner = app.learner();
    let draft = "/api/v1/courses/mine/exercises/double/draft";
    learner.put_json(draft, &json!({"source": "my work"}));
    learner.post("/api/v1/courses/mine/lessons/first-copy/steps/bytes/read");
    learner.post_form(
        "/courses/mine/first-copy/quiz/array-size",
        &[("answer", "1")],
    );
    let class = NewClass {
        name: "Class",
        course: "mine",
        time_zone: "UTC",
        policy: Policy::default(),
        instructor: Some(writer.user.id),
        synthetic: false,
    };
    let class = app.block_on(app.store.create_class(&class)).unwrap();
    app.block_on(app.store.assign(class.id, "first-copy", None, None))
        .unwrap();

    writer.append(LESSON, "- Harmless\n");
    assert_eq!(writer.follow(&writer.publish(&[]))["version"], 2);
    assert_eq!(learner.get(draft).json()["source"], "my work");

    writer.change(json!({"action": "rename", "path": "lessons/first-copy", "to": "lessons/other"}));
    writer.change(json!({"action": "rename", "path": "exercises/double", "to": "exercises/other"}));
    let refused = writer.publish(&[]);
    assert_eq!(refused.status, 400);
    for loss in [
        "lesson first-copy would go, which 1 class",
        "exercise double",
        "first-copy/array-size",
        "first-copy#bytes",
    ] {
        assert!(refused.body.contains(loss), "{loss}");
    }
    assert!(!refused.body.contains("first-copy#two-memories"));
    assert_eq!(
        writer.follow(&writer.publish(&[("confirm", "true")]))["version"],
        3
    );
    assert_eq!(learner.get(draft).status, 404);

    let roll_back = |from| {
        writer
            .post("history/2", &[("action", "roll-back"), ("from", from)])
            .status
    };
    assert_eq!((roll_back("2"), roll_back("3")), (409, 303));
    assert_eq!(learner.get(draft).json()["source"], "my work");
    assert!(
        writer
            .client
            .get(&format!("{PAGES}/history"))
            .body
            .contains("Same as version 2")
    );
    let first = writer.client.download(&format!("{API}/archive?version=1"));
    assert_eq!(CourseFiles::from_zip(&first).unwrap(), template());

    writer.post("history/3", &[("action", "restore")]);
    assert_eq!(writer.draft()["outline"]["lessons"][0]["id"], "other");
    assert_eq!(lesson_page(&learner).status, 200);
}

#[test]
fn an_upgrade_leaves_an_administrators_edit_and_offers_itself() {
    let app = TestApp::start();
    let admin = Writer::with_role(&app, Role::Admin);
    let tiny = |words: &str| {
        edited(&crate::app::tiny_course(), "course.toml", |text| {
            text.replace("A tiny course", words)
        })
    };
    assert_eq!(
        admin.upload(&tiny("Ours"), "?confirm=true").json()["version"],
        2
    );
    let upgraded =
        Client::new(&app.add_server(|config| config.built_in_courses = vec![tiny("Upgraded")]));
    assert!(upgraded.get("/courses/tiny").body.contains("Ours"));

    let history = "/studio/courses/tiny/history";
    assert!(
        admin
            .client
            .get(history)
            .body
            .contains("An upgrade has brought")
    );
    admin.client.post_form(
        &format!("{history}/built-in"),
        &[("action", "roll-back"), ("from", "2")],
    );
    assert!(admin.client.get("/courses/tiny").body.contains("Upgraded"));
    assert!(
        !admin
            .client
            .get(history)
            .body
            .contains("An upgrade has brought")
    );
}

#[test]
fn a_new_built_in_course_does_not_take_an_authors_id() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let upgraded =
        Client::new(&app.add_server(|config| config.built_in_courses = vec![saying("Shipped")]));
    assert_eq!(lesson_page(&upgraded).status, 404);
    assert_eq!(writer.seen(), template().hash().to_string());
}
