//! Whose conversations and runs the tutor may use, and where it is off.

use academy_store::MAX_EXCHANGES;

use super::*;

fn questions(client: &Client, address: &str) -> Vec<String> {
    let exchanges = client.get(address).json()["exchanges"].take();
    let exchanges = exchanges.as_array().unwrap().iter();
    exchanges
        .map(|it| it["question"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_conversation_is_its_learners_own_bounded_and_clearable() {
    let app = TestApp::start();
    let (client, other) = (app.learner(), app.learner());
    ask(&client, "in the lesson", json!({"lesson": "copy"}));
    ask(&other, "another's", json!({}));
    for number in 0..=MAX_EXCHANGES {
        ask(&client, &format!("bus\0 {number}"), json!({}));
    }
    let kept = questions(&client, CONVERSATION);
    assert_eq!(
        (kept.len() as i64, kept[0].as_str()),
        (MAX_EXCHANGES, "bus 1")
    );
    app.block_on(app.store.execute_for_test(
        "DO $$ BEGIN ASSERT (SELECT count(*) FROM tutor_exchanges) = 52; END $$",
    ));

    assert_eq!(client.send("DELETE", CONVERSATION, None).status, 204);
    assert!(questions(&client, CONVERSATION).is_empty());
    assert_eq!(
        questions(&client, &format!("{CONVERSATION}&lesson=copy")),
        ["in the lesson"]
    );
    assert_eq!(questions(&other, CONVERSATION), ["another's"]);
    assert!(questions(&app.anonymous(), CONVERSATION).is_empty());
}

#[test]
fn a_guests_conversation_follows_them_into_an_account() {
    let app = TestApp::start();
    let guest = app.anonymous();
    ask(&guest, QUESTION, json!({}));
    let session = guest.cookie("academy-session").unwrap();
    let id = app
        .block_on(app.store.session_user(&session))
        .unwrap()
        .unwrap()
        .id;
    let (client, user) = app.signed_in(Role::Learner);
    app.block_on(app.store.merge_guest(id, user.id)).unwrap();
    assert_eq!(questions(&client, CONVERSATION), [QUESTION]);
}

#[test]
fn a_bad_question_is_refused_with_its_cause() {
    let app = TestApp::start();
    let (client, other) = (app.learner(), app.learner());
    let own = run(&app, &client, "tiny/double", FAULTY, faulty());
    let others = run(&app, &other, "tiny/double", FAULTY, faulty());
    for (question, fields, refusal) in [
        (" \n", json!({}), "400 bad-request"),
        (&"x".repeat(2001), json!({}), "400 bad-request"),
        ("?", json!({"course": "none"}), "404 not-found"),
        ("?", json!({"lesson": "no\0ne"}), "404 not-found"),
        ("?", json!({"exercise": "none"}), "404 not-found"),
        ("?", json!({"lessen": "copy"}), "400 bad-request"),
        ("?", json!({"run": "none"}), "400 bad-request"),
        ("?", json!({"run": others}), "404 not-found"),
        ("?", json!({"run": own, "finding": 2}), "400 bad-request"),
        (
            "?",
            json!({"source": "x".repeat(300_000)}),
            "413 source-too-large",
        ),
    ] {
        assert_eq!(try_ask(&client, question, fields).refusal(), refusal);
    }
    assert!(questions(&client, CONVERSATION).is_empty());
}

#[test]
fn a_class_can_turn_it_off() {
    let (app, mock) = with_model(|_| {});
    let off = Policy {
        tutor: false,
        ..Policy::default()
    };
    let (learner, _) = enrolled(&app, "tiny", off);
    assert_eq!(
        try_ask(&learner, QUESTION, json!({})).refusal(),
        "403 tutor-off"
    );
    assert_eq!(learner.get(CONVERSATION).refusal(), "403 tutor-off");
    assert_eq!(learner.get("/tutor?course=tiny").status, 403);
    assert_eq!(
        learner
            .post_form("/tutor?course=tiny", &[("question", QUESTION)])
            .status,
        403
    );
    assert!(mock.all().is_empty());
    for page in ["/courses/tiny/copy", "/courses/tiny/exercises/double"] {
        assert!(!learner.get(page).body.contains("tutor-open"));
        assert!(app.learner().get(page).body.contains("tutor-open"));
    }
}

#[test]
fn a_course_where_it_is_off_cannot_be_asked_about_from_another() {
    let app = TestApp::with(built_in);
    let off = Policy {
        tutor: false,
        ..Policy::default()
    };
    let (learner, _) = enrolled(&app, "feeding-the-gpu", off);
    let reply = ask(
        &learner,
        "bank conflicts in shared memory",
        json!({"course": "data-transfer"}),
    );
    assert!(!reply.to_string().contains("feeding-the-gpu"), "{reply}");
    let id = run(
        &app,
        &learner,
        "feeding-the-gpu/launch-shape",
        FAULTY,
        faulty(),
    );
    let asked = try_ask(
        &learner,
        "why?",
        json!({"course": "data-transfer", "run": id}),
    );
    assert_eq!(asked.refusal(), "400 bad-request");
}
