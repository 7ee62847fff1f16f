use super::*;

#[test]
fn dates_are_read_and_shown_on_the_classs_clock_in_summer_and_winter() {
    let app = TestApp::start();
    let class = TestClass::in_zone(&app, "America/New_York");
    let learner = class.learner();
    class.assign("2020-01-15T09:00", "2120-07-01T23:59");
    assert_eq!(
        assignment(&learner)["due_at"],
        "2120-07-01T23:59:59.999999-04:00"
    );
    shows(&class.get("/assignments"), "value=\"2020-01-15T09:00\"");
    for page in [
        LESSON,
        "/",
        "/courses/tiny",
        "/courses/tiny/exercises/double",
        &class.at(""),
    ] {
        shows(&learner.get(page).body, "Mon 1 Jul 2120, 23:59 (UTC-4)");
    }
    let listed = learner.get("/api/v1/courses").json();
    assert_eq!(
        listed["courses"][0]["lessons"][0]["due_at"],
        assignment(&learner)["due_at"]
    );

    // Another zone shows the same instant.
    class.rules(&[]);
    shows(
        &learner.get("/?lang=ja").body,
        "2120年7月2日(火) 12:59（UTC+9）",
    );
}

#[test]
fn a_time_that_the_clocks_skip_or_repeat_is_refused_by_name() {
    let app = TestApp::start();
    for (zone, skipped, repeated, after) in [
        (
            "America/New_York",
            "2024-03-10T02:30",
            "2024-11-03T01:30",
            "2024-11-03T02:00",
        ),
        (
            "Australia/Lord_Howe",
            "2024-10-06T02:15",
            "2024-04-07T01:45",
            "2024-04-07T02:00",
        ),
        (
            "America/Santiago",
            "2019-09-08T00:00",
            "2019-04-06T23:59",
            "2019-04-07T00:00",
        ),
    ] {
        let class = TestClass::in_zone(&app, zone);
        refused(&class.try_assign(skipped, ""), 400, "the clocks go forward");
        let reply = class.try_assign("", repeated);
        refused(&reply, 400, &format!("happens twice in {zone}"));
        shows(&reply.body, &format!("value=\"{repeated}\""));
        shows(&class.get(""), "Nothing is assigned yet");
        class.assign("", after);
    }
}

#[test]
fn dates_that_make_no_sense_are_refused() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    refused(&class.try_assign(FUTURE, PAST), 400, "before the release");
    for bad in ["tomorrow", "2030-02-30T10:00", "0030-01-01T10:00", "\0"] {
        refused(&class.try_assign("", bad), 400, "Give a date and a time");
    }
}

#[test]
fn a_form_that_was_left_open_does_not_undo_a_colleagues_change() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    class.assign("", FUTURE);
    redirect(&class.post("/assignments", &[("was-copy", "false//")]));
    shows(&class.get(""), "10 Jan 2190");
    let was = format!("true//{FUTURE}");
    redirect(&class.post("/assignments", &[("was-copy", &was), ("due-copy", FUTURE)]));
    shows(&class.get(""), "Nothing is assigned yet");
}

#[test]
fn an_extension_moves_one_learners_due_date_and_hides_their_solution_longer() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let ((extended, user), other) = (class.enrol("learner"), class.learner());
    refused(
        &class.extend(&user, FUTURE),
        400,
        "an assignment that has a due date",
    );
    class.assign("", PAST);
    class.rules(&[("hide_solutions", "true"), ("late_penalty", "10")]);
    refused(&class.extend(&user, PAST), 400, "ends after the class");
    refused(
        &class.extend(&class.owner, FUTURE),
        400,
        "Choose one of the class",
    );
    redirect(&class.extend(&user, FUTURE));

    let terms = |client| {
        let terms = assignment(client);
        json!([
            terms["late"],
            terms["late_penalty"],
            terms["solution_hidden"]
        ])
    };
    assert_eq!(terms(&extended), json!([false, 0, true]));
    assert_eq!(terms(&other), json!([true, 100, false]));
    shows(&extended.get(&class.at("")).body, "Extended");
    shows(&other.get(&class.at("")).body, "Overdue");

    let id = user.id.to_string();
    redirect(&class.post("/extensions/remove", &[("user", &id), ("lesson", "copy")]));
    assert_eq!(terms(&extended), terms(&other));
}

#[test]
fn the_penalty_grows_with_each_day_that_has_begun() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let learner = class.learner();
    class.assign("", FUTURE);
    class.rules(&[("late_penalty", "15")]);
    for (hours, penalty) in [(-1, 0), (1, 15), (23, 15), (25, 30), (24 * 7, 100)] {
        sql(
            &app,
            &format!("UPDATE assignments SET due_at = now() - interval '{hours} hours'"),
        );
        assert_eq!(
            assignment(&learner)["late_penalty"],
            penalty,
            "after {hours} hours"
        );
    }
}
