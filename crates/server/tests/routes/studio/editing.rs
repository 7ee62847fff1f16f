use super::*;

#[test]
fn a_save_from_an_older_revision_is_refused_and_changes_nothing() {
    let app = TestApp::start();
    let (first, second) = (Writer::with_draft(&app), Writer::new(&app));
    first.add_author(&second);
    let start = first.file(LESSON)["revision"].clone();
    assert_eq!(first.put(LESSON, "# First\r\n", &start).status, 200);
    assert_eq!(
        second.put(LESSON, "# Second\n", &start).refusal(),
        "409 edit-conflict"
    );
    assert_eq!(
        second.put(LESSON, "# Second\n", &Value::Null).refusal(),
        "409 edit-conflict"
    );
    let theirs = second.file(LESSON);
    assert_eq!(
        (&theirs["text"], &theirs["editor"]),
        (&json!("# First\n"), &json!(first.user.name))
    );
    // A save whose answer was lost can be sent again.
    assert_eq!(
        first.put(LESSON, "# First\n", &start).json()["revision"],
        theirs["revision"]
    );
    assert_eq!(
        second.put(LESSON, "# Both\n", &theirs["revision"]).status,
        200
    );

    let stale =
        json!({"action": "delete", "path": LESSON, "revisions": {LESSON: theirs["revision"]}});
    assert_eq!(first.change(stale).refusal(), "409 edit-conflict");
}

#[test]
fn of_many_saves_at_once_from_one_revision_exactly_one_is_taken() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let start = writer.file(LESSON)["revision"].clone();
    let saves = (0..6).map(|number| {
        let (client, body) = (
            writer.client.clone(),
            json!({"text": number.to_string(), "revision": start}),
        );
        std::thread::spawn(move || {
            client
                .put_json(&format!("{API}/files/{LESSON}"), &body)
                .status
        })
    });
    let statuses: Vec<_> = saves
        .collect::<Vec<_>>()
        .into_iter()
        .map(|save| save.join().unwrap())
        .collect();
    let winner: usize = writer.text(LESSON).parse().unwrap();
    assert!((0..6).all(|number| statuses[number] == if number == winner { 200 } else { 409 }));
}

#[test]
fn the_form_without_a_script_shows_both_texts_of_a_conflict() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let start = writer.file(LESSON)["revision"].as_str().unwrap().to_owned();
    let save = |text| {
        writer.client.post_form(
            PAGES,
            &[("file", LESSON), ("text", text), ("revision", &start)],
        )
    };
    assert_eq!(save("one text").status, 303);
    let refused = save("another text");
    assert_eq!(refused.status, 409);
    assert!(
        refused.body.contains("another text</textarea>") && refused.body.contains("<pre>one text")
    );
}

#[test]
fn the_preview_follows_the_draft_despite_faults_and_lets_no_markup_through() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let lines = writer.text(LESSON).lines().count();
    writer.append(
        LESSON,
        "- Fresh <script>alert(1)</script> <img src=x onerror=alert(2)> [a](javascript:alert(3))\n",
    );
    let svg = r#"<svg viewBox="0 0 9 9" onload="alert(4)"><title>T</title><script>alert(5)</script></svg>"#;
    let path = "diagrams/round-trip.svg";
    writer.put(path, svg, &writer.file(path)["revision"]);
    let draft = writer.client.get(&format!("{API}?preview={LESSON}")).json();
    let faults = draft["faults"].as_array().unwrap();
    assert!(
        faults
            .iter()
            .any(|fault| fault["file"] == LESSON && fault["line"] == lines + 1)
    );
    assert!(faults.iter().any(|fault| fault["file"] == path));
    let preview = draft["preview"].as_str().unwrap();
    assert!(preview.contains("Fresh") && preview.contains("id=\"quiz-size-argument\""));
    for markup in ["<script", "<img", "onload=", "href=\"javascript"] {
        assert!(!preview.contains(markup), "{markup} in {preview}");
    }
    for tab in ["", "/publish"] {
        assert!(
            !writer
                .client
                .get(&format!("{PAGES}{tab}"))
                .body
                .contains("<script>alert")
        );
    }
    assert_eq!(writer.publish(&[]).status, 400);
}

#[test]
fn a_question_can_be_tried_in_the_preview_which_stores_nothing() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let preview = |keys| {
        writer
            .client
            .get(&format!("{API}?preview={LESSON}&keys={keys}"))
            .body
    };
    assert!(
        !preview(false).contains("cannot know the size")
            && preview(true).contains("cannot know the size")
    );
    let card = writer.post("preview/first-copy/array-size", &[("answer", "1")]);
    assert!(card.body.contains("notice error"), "{}", card.body);
    assert!(
        app.block_on(app.store.progress(writer.user.id, "mine"))
            .unwrap()
            .answers
            .is_empty()
    );
}

#[test]
fn one_program_is_tried_and_judged_as_publishing_would() {
    let app = TestApp::start();
    let (writer, worker) = (Writer::with_draft(&app), app.worker());
    let run = |file: &str| {
        writer
            .client
            .post_json(&format!("{API}/runs"), &json!({"file": file}))
    };
    let verdict = || {
        let id = run(SOLUTION).json()["id"].as_str().unwrap().to_owned();
        work(&worker, 1);
        assert_eq!(
            writer.client.get(&format!("/api/v1/runs/{id}")).json()["state"],
            "done"
        );
        writer
            .client
            .get(&format!("{API}/runs/{id}?file={SOLUTION}"))
            .json()
    };
    assert_eq!(verdict()["state"], "ok");
    writer.put(
        SOLUTION,
        "void solve();",
        &writer.file(SOLUTION)["revision"],
    );
    assert_eq!(verdict()["fault"]["file"], SOLUTION);
    assert_eq!(run(LESSON).refusal(), "400 bad-request");
}

#[test]
fn files_have_limits_of_path_and_size() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    for path in [
        ".env",
        "a%2F..%2F..%2Fb",
        "a//b",
        "a%00b",
        "a%5Cb",
        &"a/".repeat(20),
    ] {
        assert_eq!(
            writer.put(path, "", &Value::Null).refusal(),
            "400 bad-request",
            "{path}"
        );
    }
    let large = writer.put("large.md", &"a".repeat(257 << 10), &Value::Null);
    assert!(large.body.contains("256 KiB"), "{}", large.body);

    let full = (0..CourseFiles::MAX_FILES)
        .map(|number| (number.to_string(), Vec::new()))
        .collect();
    let seen = edit_stamp(&app, &writer);
    app.block_on(
        app.store
            .replace_draft(writer.user.id, "mine", &full, &seen),
    )
    .unwrap();
    assert_eq!(
        writer.put("one-more", "", &Value::Null).refusal(),
        "413 draft-full"
    );
}

#[test]
fn a_course_is_made_from_a_zip_or_a_folder_and_comes_back_the_same() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    let make = |fields: &[(&str, &str)], files: &[_]| {
        multipart(
            &writer.client,
            "/studio/new",
            &[&[("source", "upload")], fields].concat(),
            files,
        )
    };
    let zip = template().to_zip("any name").unwrap();
    assert_eq!(
        make(&[], &[("zip", "a.zip", &zip), ("folder", "", b"")]).status,
        303
    );
    assert_eq!(writer.seen(), template().hash().to_string());
    assert_eq!(make(&[], &[("zip", "a.zip", &zip)]).status, 409);
    let refused = make(&[], &[("zip", "a.zip", b"not a zip")]);
    assert!(refused.status == 400 && refused.body.contains("cannot be read as a zip"));

    let saved: Vec<_> = (template().iter())
        .map(|(path, text)| {
            (
                format!("My course/{path}"),
                format!("\u{feff}{}", text.replace('\n', "\r\n")),
            )
        })
        .chain([("My course/.git/HEAD".to_owned(), String::new())])
        .collect();
    let parts: Vec<_> = saved
        .iter()
        .map(|(path, text)| ("folder", &**path, text.as_bytes()))
        .collect();
    assert_eq!(make(&[("id", "other")], &parts).status, 303);
    let other = CourseFiles::from_zip(
        &writer
            .client
            .download("/api/v1/studio/courses/other/archive"),
    );
    assert_eq!(other.unwrap(), CourseFiles::template("other", "Mine"));
}

#[test]
fn an_upload_replaces_unpublished_work_only_when_told_to() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let send = |files: &CourseFiles, fields: &[_]| {
        let zip = files.to_zip("mine").unwrap();
        multipart(
            &writer.client,
            &format!("{PAGES}/upload"),
            fields,
            &[("zip", "a.zip", &zip)],
        )
        .status
    };
    assert_eq!(send(&saying("Uploaded"), &[]), 409);
    let stale = edit_stamp(&app, &writer);
    writer.put("later.md", "Written since", &Value::Null);
    assert_eq!(send(&saying("Uploaded"), &[("discard", &stale)]), 409);
    let seen = edit_stamp(&app, &writer);
    assert_eq!(
        send(
            &CourseFiles::template("other", "Other"),
            &[("discard", &seen)]
        ),
        400
    );
    assert!(!writer.text(LESSON).contains("Uploaded"));
    assert_eq!(send(&saying("Uploaded"), &[("discard", &seen)]), 303);
    assert!(writer.text(LESSON).contains("Uploaded"));
}

#[test]
fn a_draft_cannot_be_published_under_another_id() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    let text = writer.text("course.toml").replace("\"mine\"", "\"tiny\"");
    writer.put(
        "course.toml",
        &text,
        &writer.file("course.toml")["revision"],
    );
    assert!(
        writer.draft()["faults"][0]["fix"]
            .as_str()
            .unwrap()
            .contains("id = \"mine\"")
    );
    assert_eq!(writer.publish(&[]).status, 400);
}

fn edit_stamp(app: &TestApp, writer: &Writer) -> String {
    let mut own = app
        .block_on(app.store.authored(writer.user.id, Some("mine")))
        .unwrap();
    own.remove(0).edit_stamp
}
