use super::*;

#[test]
fn a_link_says_what_staff_see_and_works_until_it_is_revoked() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    set_access(&app, "private");
    let (link, learner) = (class.link(), app.learner());
    shows(
        &app.anonymous().get(&link).body,
        &format!("/sign-up?next={link}"),
    );
    assert_eq!(redirect(&app.anonymous().post(&link)), "/sign-in");
    shows(&learner.get(&link).body, "Staff see your name");
    assert_eq!(learner.get(&class.at("")).status, 404);
    assert_eq!(redirect(&learner.post(&link)), class.at(""));
    assert_eq!(redirect(&learner.get(&link)), class.at(""));

    // It never lowers a role.
    redirect(&class.instructor.post(&link));
    shows(&class.get("/settings"), "Delete this class");

    let second = class.link();
    redirect(&class.post("/link", &[("open", "false")]));
    for dead in [&link, &second, "/join/cut-sho"] {
        refused(
            &app.learner().post(dead),
            404,
            "This invitation does not work",
        );
    }
    assert_eq!(learner.get(LESSON).status, 200);
}

#[test]
fn a_roster_is_previewed_with_its_faults_and_stored_only_when_confirmed() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let member = class.enrol("learner").1.email.unwrap();
    let text = format!(
        "\u{feff}Email;Name;Student ID\r\nnew@example.org;=SUM(1)<b>;7\r\nbroken;B;8\r\n\
         {member};山田 花子;9\r\n"
    );
    let preview = class.roster(&[("file", &text)]).body;
    for part in [
        "Line 3:",
        "“broken” is not an address",
        "In the class already: 1",
        "Invite one learner",
    ] {
        shows(&preview, part);
    }
    lacks(&preview, "<b>");
    lacks(&class.get("/invitations"), "new@example.org");

    let confirm = || redirect(&class.roster(&[("text", &text), ("confirm", "")])).to_owned();
    confirm();
    let csv = class.get("/invitations.csv");
    shows(
        &csv,
        "\u{feff}email,name,student_id,role,link\r\nnew@example.org,'=SUM(1)<b>,7,learner,http",
    );
    assert_eq!(csv.lines().count(), 2);
    shows(&class.get("/people?q=%E5%B1%B1%E7%94%B0%E8%8A%B1"), &member);
    lacks(&class.get("/people?q=nobody"), &member);
    confirm();
    assert_eq!(
        class.get("/invitations.csv"),
        csv,
        "links that were sent stay good"
    );

    let reply = class.roster(&[("text", "Just a name")]);
    refused(&reply, 400, "There is no email address");
    shows(&reply.body, "Just a name");
}

#[test]
fn an_invitation_is_offered_to_its_address_and_enrols_nobody_unasked() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (invited, user) = app.signed_in(Role::Learner);
    let link = class.invite(user.email.as_ref().unwrap(), "learner");
    shows(&class.get("/people"), "Nobody has joined yet");
    let other = app.learner();
    lacks(&other.get("/").body, &link);
    redirect(&other.post(&format!("{link}/decline")));
    shows(&invited.get("/").body, &link);

    redirect(&invited.post(&format!("{link}/decline")));
    lacks(&invited.get("/").body, &link);
    shows(&class.get("/invitations"), "Declined");
    redirect(&invited.post(&link));
    shows(&class.get("/people?q=S1"), "Listed Name");
    assert_eq!(other.post(&link).status, 404);
}

#[test]
fn a_personal_link_opens_a_closed_site_to_its_own_address_only() {
    let app = TestApp::with(|config| config.sign_up_open = false);
    let link = TestClass::new(&app).invite("a@example.org", "learner");
    let sign_up = |email| {
        let fields = [
            ("email", email),
            ("password", "long enough"),
            ("name", "A"),
            ("next", &link),
        ];
        app.anonymous()
            .post_form(&format!("/sign-up?next={link}"), &fields)
    };
    assert!(sign_up("b@example.org").status >= 400);
    assert_eq!(redirect(&sign_up("A@example.org")), link);
}

#[test]
fn joining_by_the_classs_link_takes_up_ones_invitation() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (invited, user) = app.signed_in(Role::Learner);
    let personal = class.invite(user.email.as_ref().unwrap(), "learner");
    redirect(&invited.post(&class.link()));
    shows(&class.get("/people?q=S1"), "Listed Name");
    assert_eq!(app.learner().get(&personal).status, 404);
}

#[test]
fn a_place_on_the_staff_goes_to_the_links_holder_and_not_to_whoever_has_the_address() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (namesake, user) = app.signed_in(Role::Learner);
    let email = user.email.unwrap();
    let (as_learner, link) = (
        class.invite(&email, "learner"),
        class.invite(&email, "assistant"),
    );
    assert_eq!(namesake.post(&as_learner).status, 404);
    lacks(&namesake.get("/").body, "/join/");
    redirect(&namesake.post(&class.link()));
    assert_eq!(namesake.get(&class.at("/people")).status, 404);

    let holder = app.learner();
    shows(&holder.get(&link).body, "This invitation was made for");
    redirect(&holder.post(&link));
    assert_eq!(holder.get(&class.at("/people")).status, 200);
}

#[test]
fn an_invitation_is_withdrawn_only_in_its_own_class() {
    let app = TestApp::start();
    let (class, other) = (TestClass::new(&app), TestClass::new(&app));
    let links = ["a", "b", "c"].map(|name| class.invite(&format!("{name}@example.org"), "learner"));
    let alive = || {
        links
            .each_ref()
            .map(|link| app.anonymous().get(link).status)
    };
    let first = [("token", &links[0]["/join/".len()..])];
    redirect(&other.post("/invitations/withdraw", &first));
    assert_eq!(alive(), [200; 3]);
    redirect(&class.post("/invitations/withdraw", &first));
    assert_eq!(alive(), [404, 200, 200]);
    redirect(&class.post("/invitations/withdraw", &[("token", "all")]));
    assert_eq!(alive(), [404; 3]);
}

#[test]
fn leaving_and_coming_back_needs_an_invitation_and_gives_no_new_attempts() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (learner, user) = class.enrol("learner");
    class.assign("", "");
    class.rules(&[("exercise_attempts", "1")]);
    assert_eq!(submit(&learner).status, 201);
    redirect(&learner.post(&class.at("/leave")));
    assert_eq!(learner.get(&class.at("")).status, 404);

    refused(&learner.post(&class.link()), 403, "a personal invitation");
    redirect(&learner.post(&class.invite(&user.email.unwrap(), "learner")));
    assert_eq!(submit(&learner).refusal(), "403 no-attempts-left");
}

#[test]
fn a_roster_that_would_overfill_the_class_invites_nobody() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let send = |batch: u32| {
        let text: String = (0..2000)
            .map(|at| format!("s{batch}-{at}@example.org\n"))
            .collect();
        class.roster(&[("text", &text), ("confirm", "")])
    };
    redirect(&send(1));
    redirect(&send(2));
    refused(&send(3), 409, "up to 5000");
    assert_eq!(class.get("/invitations.csv").lines().count(), 4001);
}

#[test]
fn a_roster_knows_whoever_took_its_link_under_another_address() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let link = class.invite("listed@example.org", "learner");
    redirect(&app.signed_in(Role::Learner).0.post(&link));
    let text = "Email,Student ID\nlisted@example.org,S2";
    redirect(&class.roster(&[("text", text), ("role", "learner"), ("confirm", "")]));
    lacks(&class.get("/invitations.csv"), "listed@");
    shows(
        &class.get("/grades.csv"),
        "S2,Listed Name,listed@example.org",
    );
}

#[test]
fn an_instructor_who_is_removed_cannot_return_by_a_link_that_they_saw() {
    let app = TestApp::start();
    let class = TestClass::new(&app);
    let (former, user) = class.enrol("instructor");
    let link = class.invite("colleague@example.org", "instructor");
    redirect(&class.post(&format!("/people/{}/remove", user.id), &[]));
    assert_eq!(former.post(&link).status, 404);
    shows(&class.get("/invitations.csv"), "colleague@example.org");
}
