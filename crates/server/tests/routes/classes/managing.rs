use super::*;

#[test]
fn each_page_of_a_class_is_for_its_role_and_not_found_by_anyone_else() {
    let app = TestApp::start();
    let (class, other) = (TestClass::new(&app), TestClass::new(&app));
    let (learner, user) = class.enrol("learner");
    let (assistant, admin) = (class.enrol("assistant").0, app.signed_in(Role::Admin).0);
    let (person, removal) = (
        format!("/people/{}", user.id),
        format!("/people/{}/remove", user.id),
    );
    let clients = [
        &other.instructor,
        &learner,
        &assistant,
        &class.instructor,
        &admin,
    ];
    // Each with the first of `clients` who may use it.
    for (method, rest, first) in [
        ("GET", "", 1),
        ("GET", "/people", 2),
        ("GET", "/extensions", 2),
        ("POST", "/extensions", 2),
        ("POST", "/extensions/remove", 2),
        ("GET", "/settings", 3),
        ("POST", "/settings", 3),
        ("POST", "/delete", 3),
        ("GET", "/assignments", 3),
        ("POST", "/assignments", 3),
        ("GET", &person, 3),
        ("POST", &person, 3),
        ("GET", "/invitations", 3),
        ("GET", "/invitations.csv", 3),
        ("POST", "/invitations/withdraw", 3),
        ("POST", "/link", 3),
        ("POST", "/roster", 3),
        ("POST", "/view-as", 2),
    ] {
        let send = |client: &Client| match method {
            "GET" => client.get(&class.at(rest)),
            _ => client.post_form(&class.at(rest), &[("user", "0")]),
        };
        assert!(redirect(&send(&app.anonymous())).starts_with("/sign-in"));
        for (at, client) in clients.iter().enumerate() {
            let status = send(client).status;
            assert!(
                (status == 404) == (at < first) && status < 500,
                "{method} {rest}, {at}: {status}"
            );
        }
    }
    for client in &clients[..3] {
        assert_eq!(client.post(&class.at(&removal)).status, 404);
    }
    // Nor through a class of one's own.
    assert_eq!(other.post(&removal, &[]).status, 404);
    assert_eq!(other.post(&person, &[("role", "assistant")]).status, 404);
    lacks(&learner.get(&class.at("")).body, "@example.org");
    lacks(
        &other.instructor.get("/classes").body,
        &format!("\"{}\"", class.at("")),
    );
    shows(
        &admin.get("/classes").body,
        &format!("\"{}\"", class.at("")),
    );
    redirect(&class.post(&removal, &[]));
    assert_eq!(learner.get(&class.at("")).status, 404);
}

#[test]
fn a_class_keeps_an_instructor() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let own = format!("/people/{}", class.owner.id);
    refused(
        &class.post(&own, &[("role", "learner")]),
        409,
        "needs an instructor",
    );
    refused(
        &class.post(&format!("{own}/remove"), &[]),
        409,
        "needs an instructor",
    );
    refused(&class.post("/leave", &[]), 409, "needs an instructor");
    let colleague = class.enrol("instructor").0;
    redirect(&class.post("/leave", &[]));
    assert_eq!(colleague.post(&class.at("/leave")).status, 409);
}

#[test]
fn bad_settings_name_their_cause_and_keep_what_was_typed() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    for (field, value, cause) in [
        ("exercise_attempts", "0", "from 1 to 100"),
        ("question_attempts", "2.5", "from 1 to 100"),
        ("late_penalty", "101", "from 0 to 100"),
    ] {
        let reply = class.try_rules(&[(field, value)]);
        refused(&reply, 400, cause);
        shows(&reply.body, &format!("value=\"{value}\" aria-invalid"));
    }
    let save = |name, zone| class.post("/settings", &[("name", name), ("time_zone", zone)]);
    refused(&save("Autumn", "CET"), 400, "Choose a time zone");
    assert_eq!(
        (save(" ", "UTC").status, save("a\0b", "UTC").status),
        (400, 400)
    );
}

#[test]
fn a_new_class_is_offered_the_last_ones_zone_and_the_gpu_if_there_is_one() {
    let app = TestApp::start();
    let newcomer = app.signed_in(Role::Instructor).0;
    shows(
        &newcomer.get("/classes/new?lang=ja").body,
        "selected>Asia/Tokyo",
    );
    let class = TestClass::in_zone(&app, "Europe/Paris");
    let form = || class.instructor.get("/classes/new").body;
    shows(&form(), "selected>Europe/Paris");
    lacks(&form(), " checked");
    app.worker();
    shows(&form(), "needs_gpu-hint\" checked");
}

#[test]
fn deleting_a_class_takes_its_name_and_leaves_learners_their_work() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let learner = class.learner();
    class.assign("", "");
    submit(&learner);
    app.worker().judge(academy_trace::Status::Passed);
    refused(
        &class.post("/delete", &[("confirm", "Spring")]),
        400,
        "nothing was deleted",
    );
    assert_eq!(
        redirect(&class.post("/delete", &[("confirm", "Autumn")])),
        "/classes"
    );
    assert_eq!(learner.get(&class.at("")).status, 404);
    assert_eq!(learner.get(STANDING).json()["solved"], true);
}
