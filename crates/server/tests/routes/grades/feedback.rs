use super::*;

/// Each entry's action and details, oldest first, must be exactly these.
pub fn assert_log(room: &Room<'_>, pattern: &str, entries: &[&str]) {
    room.sql(&format!(
        "DO $$ DECLARE found text := (
             SELECT string_agg(concat_ws(' ', action, details->>'from', details->>'to'), ', ' ORDER BY id)
             FROM audit WHERE class_id = {} AND actor IS NOT NULL AND action ~ '{pattern}');
         BEGIN ASSERT found = '{}', found; END $$",
        room.class,
        entries.join(", "),
    ));
}

#[test]
fn an_override_wins_until_it_is_undone_and_both_are_logged() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let (learner, assistant) = (room.learner(), room.add(ClassRole::Assistant));
    let form = [("points", "６,５"), ("reason", "Right <idea>")];
    next_page(
        &assistant
            .client
            .post_form(&room.work(&learner, "/override"), &form),
    );
    room.submit(&learner, "right", Status::Passed);
    let score = room.score(&learner, "double");
    assert_eq!([&score["points"], &score["earned"]], [6.5, 10.0]);
    shows(
        &learner.client.get(&room.path("/scores")).body,
        &["Set by staff", "Right &#60;idea&#62;"],
    );

    next_page(&room.instructor.post(&room.work(&learner, "/override/undo")));
    assert_eq!(room.score(&learner, "double")["points"], 10);
    let route = format!("/api/v1{}", room.work(&learner, "/override"));
    let body = json!({"points": 0.25, "reason": "Copied"});
    assert_eq!(room.instructor.put_json(&route, &body).status, 204);
    for _ in 0..2 {
        assert_eq!(room.instructor.send("DELETE", &route, None).status, 204);
    }
    let entries = [
        "score-overridden 0 6.5",
        "override-undone 6.5 10",
        "score-overridden 10 0.25",
        "override-undone 0.25 10",
    ];
    assert_log(&room, "overrid", &entries);
}

#[test]
fn a_refused_form_names_the_cause_and_keeps_what_was_typed() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let learner = room.learner();
    let run = room.submit(&learner, "one\ntwo\n", Status::Failed);
    let (comments, long) = (format!("/comments?attempt={run}"), "長".repeat(4001));
    for (rest, form, cause) in [
        (
            "/override",
            [("points", "10.01"), ("reason", "kept")],
            "from 0 to 10",
        ),
        (
            "/override",
            [("points", "-1"), ("reason", "kept")],
            "from 0 to 10",
        ),
        (
            "/override",
            [("reason", " \0 "), ("points", "3.25")],
            "Give a reason",
        ),
        (&comments, [("line", "3"), ("body", "kept")], "has 2 lines"),
        (
            &comments,
            [("line", ""), ("body", &long)],
            "1 to 4000 characters",
        ),
    ] {
        let reply = room.instructor.post_form(&room.work(&learner, rest), &form);
        assert_eq!(reply.status, 400);
        shows(&reply.body, &[cause, form[1].1]);
    }
    assert_eq!(room.score(&learner, "double")["marks"], json!([]));
}

#[test]
fn a_learner_is_told_of_a_comment_until_they_have_seen_it() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let (learner, assistant) = (room.learner(), room.add(ClassRole::Assistant));
    let run = room.submit(&learner, "one\ntwo\n", Status::Failed);
    let form = [("body", "Count `<bytes>`.\r\n"), ("line", "2")];
    next_page(&room.instructor.post_form(
        &room.work(&learner, &format!("/comments?attempt={run}")),
        &form,
    ));
    shows(&room.page(&room.work(&learner, "")), &["Not read yet"]);

    let is_told = |path: &str| {
        learner
            .client
            .get(path)
            .body
            .contains("You have a new comment")
    };
    assert!(is_told("/") && is_told("/courses/tiny") && is_told(&room.path("")));
    let link = format!("/scores/double?attempt={run}#line-2");
    let page = learner.client.get(&room.path("/scores")).body;
    shows(
        &page,
        &["Count <code>&#60;bytes&#62;</code>.</p>", ">New<", &link],
    );
    assert!(!is_told("/"));

    let delete = room.work(&learner, "/comments/1/delete");
    assert_eq!(assistant.client.post(&delete).status, 403);
    next_page(&room.instructor.post(&delete));
    assert!(
        !learner
            .client
            .get(&room.path("/scores/double"))
            .body
            .contains("Count <code>")
    );
}
