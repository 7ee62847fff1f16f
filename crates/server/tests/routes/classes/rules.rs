use academy_course::{Answer, Course, Seed};
use academy_trace::Status;

use super::*;
use crate::app::tiny_course;

fn answer(client: &Client, question: &str, field: &str, value: &str) -> Reply {
    client.post_form(&format!("{LESSON}/quiz/{question}?card"), &[(field, value)])
}

/// The tokens of the right and the wrong choice of the question `size`.
fn choices(user: &User) -> (String, String) {
    let course = Course::load(&tiny_course()).unwrap();
    let question = course.main().lessons[0].question("size").unwrap();
    let seed = Seed(user.seed.cast_unsigned());
    let Some(Answer::Choices(mut right)) = question.right_answer(seed) else {
        panic!("it is a question with choices");
    };
    let mut tokens = question.view(seed).choices.into_iter().map(|it| it.token);
    let wrong = tokens.find(|token| !right.contains(token)).unwrap();
    (right.remove(0), wrong)
}

/// How many of eight requests, sent at once, get this status.
fn at_once(client: &Client, status: u16, send: fn(&Client, usize) -> Reply) -> usize {
    let start = |at| {
        let client = client.clone();
        std::thread::spawn(move || send(&client, at).status)
    };
    let threads: Vec<_> = (0..8).map(start).collect();
    let statuses = threads.into_iter().map(|thread| thread.join().unwrap());
    statuses.filter(|it| *it == status).count()
}

#[test]
fn only_a_verdict_on_the_learners_code_costs_an_attempt() {
    let app = TestApp::start();
    let (class, worker) = (TestClass::new(&app), app.worker());
    let learner = class.learner();
    class.rules(&[("exercise_attempts", "2")]);
    let left = || assignment(&learner)["attempts_left"].take();
    // Practice, as the lesson is not assigned yet.
    submit(&learner);
    worker.judge(Status::Failed);
    class.assign("", FUTURE);

    for fault in [Status::PlatformError, Status::Unsupported] {
        submit(&learner);
        assert_eq!(left(), 1, "one that waits counts");
        worker.judge(fault);
        assert_eq!(left(), 2);
    }
    submit(&learner);
    worker.judge(Status::CompileError);
    let retrying = learner.with_header("idempotency-key", "last");
    let last = submit(&retrying).json();
    assert_eq!(submit(&retrying).json(), last);
    assert_eq!(submit(&learner).refusal(), "403 no-attempts-left");
    assert_eq!(learner.post_json("/api/v1/runs", &code(false)).status, 201);
    shows(
        &learner.get("/courses/tiny/exercises/double").body,
        "no submissions left",
    );

    class.rules(&[("exercise_attempts", "3")]);
    assert_eq!(left(), 1);
}

#[test]
fn requests_sent_at_once_get_no_more_than_the_strictest_class_allows() {
    let app = TestApp::start();
    let learner = app.learner();
    for limit in ["5", "3", ""] {
        let class = TestClass::new(&app);
        class.assign("", FUTURE);
        class.rules(&[("exercise_attempts", limit), ("question_attempts", limit)]);
        redirect(&learner.post(&class.link()));
    }
    assert_eq!(at_once(&learner, 201, |client, _| submit(client)), 3);
    let guess = |client: &Client, at| answer(client, "time", "answer", &format!("900{at}"));
    assert_eq!(at_once(&learner, 200, guess), 3);
}

#[test]
fn attempts_made_while_signed_out_do_not_come_along_past_a_limit() {
    sign_in_after_trying_as_a_guest("false");
}

#[test]
fn attempts_made_while_signed_out_do_not_come_along_while_a_class_is_ended() {
    sign_in_after_trying_as_a_guest("true");
}

fn sign_in_after_trying_as_a_guest(ended: &str) {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    class.assign("", FUTURE);
    class.rules(&[("exercise_attempts", "1"), ("question_attempts", "1")]);
    let fields = [
        ("email", "a@example.org"),
        ("password", "long enough"),
        ("name", "A"),
    ];
    let (learner, guest) = (app.anonymous(), app.anonymous());
    redirect(&learner.post_form("/sign-up", &fields));
    redirect(&learner.post(&class.link()));
    assert_eq!(answer(&guest, "time", "answer", "9000").status, 200);
    assert_eq!(submit(&guest).status, 201);
    app.worker().judge(academy_trace::Status::Passed);

    redirect(&class.post("/end", &[("ended", ended)]));
    redirect(&guest.post_form("/sign-in", &fields));
    redirect(&class.post("/end", &[("ended", "false")]));
    lacks(&learner.get(LESSON).body, "No attempts left");
    let runs = learner.get("/api/v1/runs?exercise=tiny/double").json();
    assert_eq!(runs["runs"][0]["submit"], false);
    assert_eq!(learner.get(STANDING).json()["solved"], false);
}

#[test]
fn last_terms_class_does_not_hold_back_one_who_takes_the_course_again() {
    let app = TestApp::start();
    let (earlier, later) = (TestClass::new(&app), TestClass::new(&app));
    let learner = earlier.learner();
    earlier.assign("", PAST);
    earlier.rules(&[("exercise_attempts", "1")]);
    assert_eq!(
        (submit(&learner).status, submit(&learner).status),
        (201, 403)
    );
    later.assign("", FUTURE);
    later.rules(&[("exercise_attempts", "2")]);
    redirect(&learner.post(&later.link()));
    let terms = assignment(&learner);
    assert_eq!(
        json!([terms["attempts_left"], terms["late"]]),
        json!([2, false])
    );
}

#[test]
fn a_question_closes_with_its_key_when_the_attempts_are_used() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (learner, user) = class.enrol("learner");
    class.assign("", FUTURE);
    class.rules(&[("question_attempts", "2")]);
    refused(
        &answer(&learner, "time", "answer", "soon"),
        400,
        "2 attempts left",
    );
    for _repeat in 0..2 {
        shows(
            &answer(&learner, "time", "answer", "9000").body,
            "One attempt left",
        );
    }
    let last = answer(&learner, "time", "answer", "9001").body;
    shows(&last, "The right answer");
    lacks(&last, "Check answer");

    class.rules(&[("question_attempts", "1")]);
    let (right, wrong) = choices(&user);
    shows(
        &answer(&learner, "size", "choice", &wrong).body,
        "It sees only",
    );
    refused(
        &answer(&learner, "size", "choice", &right),
        403,
        "used all the attempts",
    );
    shows(&learner.get(LESSON).body, "2 of 5 done");
}

#[test]
fn a_quiz_says_only_right_or_wrong_while_solutions_are_hidden() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (learner, user) = class.enrol("learner");
    class.assign("", FUTURE);
    class.rules(&[("hide_solutions", "true"), ("question_attempts", "2")]);
    let (right, wrong) = choices(&user);
    let cards = [
        answer(&learner, "size", "choice", &wrong),
        answer(&learner, "size", "choice", &right),
        answer(&learner, "time", "answer", "9000"),
        answer(&learner, "time", "answer", "9001"),
        learner.get(LESSON),
    ];
    shows(&cards[0].body, "Not quite");
    shows(&cards[1].body, "Correct");
    let seen = cards.map(|card| card.body).concat();
    lacks(&seen, "cannot know their size");
    class.assign("", PAST);
    let later = learner.get(LESSON).body;
    for secret in ["It sees only", "bytes take", "too high", "choice right"] {
        lacks(&seen, secret);
        shows(&later, secret);
    }
}

#[test]
fn a_hidden_solution_comes_out_by_no_route_until_the_due_date() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (solver, quitter) = (class.learner(), class.learner());
    class.assign("", FUTURE);
    class.rules(&[("hide_solutions", "true")]);
    let (give_up, reference) = (
        format!("{STANDING}/give-up"),
        format!("{STANDING}/reference/runs"),
    );
    submit(&solver);
    app.worker().judge(Status::Passed);
    let standing = solver.get(STANDING).json();
    assert_eq!(
        json!([standing["solved"], standing["solution"]]),
        json!([true, null])
    );
    assert_eq!(solver.post(&reference).refusal(), "403 solution-hidden");
    assert_eq!(quitter.post(&give_up).refusal(), "403 solution-hidden");
    let hinted = quitter.post(&format!("{STANDING}/hints/1")).json();
    assert_eq!(
        json!([hinted["given_up"], hinted["solution"]]),
        json!([false, null])
    );

    class.assign("", PAST);
    assert!(solver.get(STANDING).json()["solution"].is_object());
    assert_eq!(solver.post(&reference).status, 201);
    let given_up = quitter.post(&give_up);
    assert!(given_up.json()["solution"].is_object());
    shows(&given_up.body, "further submissions earn no points");
}

#[test]
fn in_a_gpu_class_the_emulator_runs_code_but_grades_none() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let learner = class.learner();
    class.assign("", "");
    class.rules(&[("needs_gpu", "true")]);
    let needs_gpu = |submit| {
        let id = learner.post_json("/api/v1/runs", &code(submit)).json();
        let run = learner.get(&format!("/api/v1/runs/{}", id["id"].as_str().unwrap()));
        run.json()["needs_gpu"] == true
    };
    assert_eq!((needs_gpu(true), needs_gpu(false)), (true, false));

    let waiting = "SELECT count(*)::text FROM queue WHERE needs_gpu";
    class.rules(&[]);
    assert_eq!(app.block_on(app.store.ask_for_test(waiting)), "0");

    class.rules(&[("needs_gpu", "true")]);
    assert!(needs_gpu(true));
    redirect(&class.post("/end", &[("ended", "true")]));
    let other = TestClass::new(&app);
    redirect(&learner.post(&other.link()));
    other.rules(&[("late_penalty", "5")]);
    assert_eq!(app.block_on(app.store.ask_for_test(waiting)), "1");
    class.rules(&[]);
    assert_eq!(app.block_on(app.store.ask_for_test(waiting)), "0");
}

#[test]
fn a_learner_of_an_ended_class_cannot_join_its_staff() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let learner = class.learner();
    let link = class.invite("helper@example.org", "assistant");
    redirect(&class.post("/end", &[("ended", "true")]));
    refused(&learner.post(&link), 409, "cannot join its staff");
}
