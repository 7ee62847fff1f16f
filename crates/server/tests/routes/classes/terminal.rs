//! What the command line is told of a class's terms, and what it may take away.

use super::*;

const PROGRESS: &str = "/api/v1/courses/tiny/progress";

#[test]
fn progress_has_ones_own_due_date_and_attempts() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let ((learner, user), other) = (class.enrol("learner"), class.learner());
    class.rules(&[("exercise_attempts", "3")]);
    class.assign("", PAST);
    redirect(&class.extend(&user, FUTURE));
    submit(&learner);
    app.worker().judge(academy_trace::Status::Passed);
    let seen = |client: &Client| {
        let lesson = client.get(PROGRESS).json()["lessons"][0].take();
        let exercise = &lesson["exercises"][0];
        json!([
            lesson["due_at"],
            exercise["state"],
            exercise["attempts_left"]
        ])
    };
    assert_eq!(
        seen(&learner),
        json!(["2190-01-10T12:00:59.999999+09:00", "solved", 2])
    );
    assert_eq!(
        seen(&other),
        json!(["2020-01-10T12:00:59.999999+09:00", "new", 3])
    );
    assert_eq!(seen(&app.learner()), json!([null, "new", null]));
}

#[test]
fn nothing_is_handed_out_that_could_not_be_practised() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (learner, stranger) = (class.learner(), app.learner());
    let handout = |client: &Client| client.get(&format!("{STANDING}/handout")).status;
    set_access(&app, "readable");
    assert_eq!([handout(&learner), handout(&stranger)], [200, 403]);
    assert_eq!(
        stranger.get(PROGRESS).json()["lessons"][0]["exercises"],
        json!([])
    );
    set_access(&app, "private");
    assert_eq!(
        [handout(&stranger), stranger.get(PROGRESS).status],
        [404, 404]
    );
    class.assign(FUTURE, "");
    assert_eq!(handout(&learner), 404);
    assert_eq!(learner.get(PROGRESS).json()["lessons"], json!([]));
}
