use academy_trace::{Finding, Message, Report, Severity, Status};

use super::*;

const OVERVIEW: [&str; 4] = [
    "/courses/tiny",
    "/courses/tiny/complete",
    "/courses/tiny/glossary",
    "/courses/tiny/pages/primer",
];

/// The statuses of every way to read the lesson.
fn reading(client: &Client) -> Vec<u16> {
    let replies = [
        client.get(LESSON),
        client.get("/playground?course=tiny&example=allocate"),
        client.post("/api/v1/courses/tiny/lessons/copy/steps/bus/read"),
        client.post(&format!("{LESSON}/steps/bus")),
    ];
    replies.iter().map(|reply| reply.status).collect()
}

/// The statuses of every way to practise it.
fn practising(client: &Client) -> Vec<u16> {
    let draft = format!("{STANDING}/draft");
    let replies = [
        client.get("/courses/tiny/exercises/double"),
        client.get(&format!("{LESSON}/quiz/size?card")),
        client.post_form(&format!("{LESSON}/quiz/time?card"), &[("answer", "1")]),
        client.get(STANDING),
        client.get(&draft),
        client.put_json(&draft, &json!({"source": "x"})),
        client.post(&format!("{STANDING}/hints/1")),
        client.post(&format!("{STANDING}/give-up")),
        client.post_json("/api/v1/checks", &code(false)),
        client.post_json("/api/v1/runs", &code(false)),
        submit(client),
    ];
    replies.iter().map(|reply| reply.status).collect()
}

fn listings(client: &Client) -> String {
    let paths = [
        "/",
        "/search?q=memory",
        "/search?q=zzz",
        "/playground",
        "/api/v1/courses",
    ];
    paths.map(|path| client.get(path).body).concat()
}

#[track_caller]
fn assert_lets_in(client: &Client) {
    let statuses = [reading(client), practising(client)].concat();
    assert!(statuses.iter().all(|status| *status < 400), "{statuses:?}");
}

#[test]
fn a_private_course_does_not_exist_for_outsiders_even_after_they_began_it() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (former, member) = (app.learner(), class.learner());
    let (author, user) = app.signed_in(Role::Instructor);
    sql(
        &app,
        &format!("INSERT INTO course_authors VALUES ('tiny', {})", user.id),
    );
    assert_lets_in(&former);
    shows(&listings(&former), "A tiny course");
    set_access(&app, "private");

    for client in [
        former,
        app.anonymous(),
        app.program(),
        app.signed_in(Role::Instructor).0,
    ] {
        assert_eq!(OVERVIEW.map(|path| client.get(path).status), [404; 4]);
        assert_eq!(
            (reading(&client), practising(&client)),
            (vec![404; 4], vec![404; 11])
        );
        assert_eq!(
            client.post(&format!("{STANDING}/reference/runs")).status,
            404
        );
        lacks(&listings(&client), "tiny");
    }
    for client in [
        member,
        author,
        class.instructor,
        app.signed_in(Role::Admin).0,
    ] {
        assert_lets_in(&client);
        shows(&listings(&client), "A tiny course");
    }
}

#[test]
fn a_readable_course_keeps_its_quiz_and_exercises_for_the_enrolled() {
    let app = TestApp::start();
    let member = TestClass::new(&app).learner();
    shows(
        &app.anonymous().get("/search?q=double").body,
        "/exercises/double",
    );
    set_access(&app, "readable");
    for client in [app.learner(), app.anonymous()] {
        assert_eq!(reading(&client), [200, 200, 204, 303]);
        assert_eq!(practising(&client), [403; 11]);
        assert_eq!(submit(&client).refusal(), "403 not-enrolled");
        let pages = [LESSON, "/courses/tiny", "/search?q=double"].map(|it| client.get(it).body);
        shows(&pages[0], "for those in one of its classes");
        lacks(&pages[0], "Which cross the bus?");
        lacks(&pages.concat(), "/exercises/double");
    }
    assert_lets_in(&member);
}

#[test]
fn a_lesson_is_closed_to_a_classs_learners_until_its_release() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let learner = class.learner();
    assert_lets_in(&learner);
    class.assign(FUTURE, "");

    assert_eq!(
        (reading(&learner), practising(&learner)),
        (vec![404; 4], vec![404; 11])
    );
    let pages = OVERVIEW.map(|path| learner.get(path).body).concat() + &listings(&learner);
    shows(&pages, "Opens Sun 10 Jan 2190, 12:00 (UTC+9)");
    for hidden in [
        "href=\"/courses/tiny/copy\"",
        "/exercises/double",
        "How data reaches",
    ] {
        lacks(&pages, hidden);
    }
    lacks(&listings(&learner), LESSON);
    assert_lets_in(&class.instructor);
    class.assign(PAST, "");
    assert_lets_in(&learner);
}

#[test]
fn a_finding_links_only_to_a_lesson_that_its_reader_may_open() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (outsider, learner) = (app.learner(), class.learner());
    let worker = app.worker();
    let link = |client: &Client| {
        let id = client
            .post_json("/api/v1/runs", &json!({"source": "int main() {}"}))
            .json();
        let mut report = Report::new(Status::Ran, None);
        report.findings.push(Finding::new(
            "short-copy",
            Severity::Error,
            [1],
            Message::default(),
        ));
        worker.report(report);
        let run = client.get(&format!("/api/v1/runs/{}", id["id"].as_str().unwrap()));
        run.json()["report"]["findings"][0]["lesson"]["url"].take()
    };
    set_access(&app, "private");
    assert_eq!(link(&learner), "/courses/tiny/copy#memories");
    assert_eq!(link(&outsider), Value::Null);
    class.assign(FUTURE, "");
    assert_eq!(link(&learner), Value::Null);
}

#[test]
fn a_class_cannot_open_someone_elses_closed_course() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let fields = [("name", "Spring"), ("course", "tiny"), ("time_zone", "UTC")];
    assert_eq!(app.learner().post_form("/classes/new", &fields).status, 403);
    for access in ["readable", "private"] {
        set_access(&app, access);
        let reply = class.instructor.post_form("/classes/new", &fields);
        refused(&reply, 400, "public, or that you author");
    }
    sql(
        &app,
        &format!(
            "INSERT INTO course_authors VALUES ('tiny', {})",
            class.owner.id
        ),
    );
    redirect(&class.instructor.post_form("/classes/new", &fields));
}

#[test]
fn staff_can_meet_the_rules_as_a_learner_and_leave_them_again() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let staff = &class.instructor;
    class.assign(FUTURE, "");
    class.rules(&[("hide_solutions", "true"), ("exercise_attempts", "1")]);
    assert_eq!(submit(staff).status, 201);

    redirect(&staff.post(&class.at("/view-as")));
    shows(&staff.get("/").body, "viewing a class as a learner");
    shows(&class.get(""), "Not open yet");
    assert_eq!(staff.get(LESSON).status, 404);
    class.assign(PAST, FUTURE);
    assert_eq!(
        staff.post(&format!("{STANDING}/give-up")).refusal(),
        "403 solution-hidden"
    );
    assert_eq!((submit(staff).status, submit(staff).status), (201, 403));
    shows(&class.get("/people"), "Nobody has joined yet");

    // The cookie opens nothing for anyone else.
    set_access(&app, "private");
    let (outsider, user) = app.signed_in(Role::Instructor);
    outsider.set_cookie("view-as", &format!("{}.{}.0", user.id, class.id));
    assert_eq!(outsider.get(LESSON).status, 404);

    assert_eq!(redirect(&staff.post("/classes/stop-viewing")), class.at(""));
    lacks(&staff.get("/").body, "viewing a class as a learner");
    assert_eq!(assignment(staff), Value::Null);
}

#[test]
fn staff_who_are_graded_on_the_same_course_cannot_view_it_as_a_learner() {
    let app = TestApp::start();
    let (taught, taken) = (TestClass::new(&app), TestClass::new(&app));
    redirect(&taught.instructor.post(&taken.link()));
    refused(&taught.post("/view-as", &[]), 400, "would be graded there");
}
