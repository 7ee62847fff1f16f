use academy_store::{Policy, Role};
use academy_trace::Status;

use super::*;
use crate::TestApp;
use crate::api_runs::queue_program;
use crate::sharing::class_of;

pub const PASSWORD: (&str, &str) = ("password", "a long password");

pub fn fields(email: &str) -> [(&str, &str); 3] {
    [("name", "Ada"), ("email", email), PASSWORD]
}

/// A browser that has signed up, and so has a password.
pub fn signed_up(app: &TestApp, email: &str, role: Role) -> (Client, User) {
    let client = app.anonymous();
    redirect(&client.post_form("/sign-up", &fields(email)));
    let email = email.parse().unwrap();
    let user = app.block_on(app.store.ensure_account(&email, Some(role)));
    (client, user.unwrap())
}

/// The path of the link that the page shows once.
fn link(app: &TestApp, reply: &Reply) -> String {
    assert_shows(&reply.body, "class=\"secret\">");
    let secret = reply.body.split_once("class=\"secret\">").unwrap().1;
    secret.split_once('<').unwrap().0.replace(&app.url, "")
}

fn invite(app: &TestApp, admin: &Client, role: &str, email: &str) -> String {
    let form = [("role", role), ("email", email)];
    link(app, &admin.post_form("/admin/invitations", &form))
}

#[test]
fn only_an_administrator_administers() {
    let app = TestApp::start();
    let (admin, own) = app.signed_in(Role::Admin);
    let invitation = invite(&app, &admin, "learner", "");
    let person = format!("/admin/people/{}", own.id);
    let instructor = app.signed_in(Role::Instructor).0;
    for path in ["/admin", "/admin/invitations", "/admin/audit", &person] {
        assert_eq!(instructor.get(path).status, 403, "{path}");
        assert!(redirect(&app.anonymous().get(path)).starts_with("/sign-in"));
    }
    let changes = ["reset-link", "disable", "enable"].map(|change| format!("{person}/{change}"));
    let others = [
        "/admin/invitations",
        "/admin/invitations/1/withdraw",
        "/admin/sign-up",
    ];
    for path in changes.iter().map(String::as_str).chain(others) {
        let form = [("role", "admin"), ("open", "false")];
        assert_eq!(instructor.post_form(path, &form).status, 403, "{path}");
    }
    assert_eq!(app.anonymous().get(&invitation).status, 200);
}

#[test]
fn an_invite_only_site_admits_each_invitation_once_with_its_role() {
    let app = TestApp::start();
    let admin = app.signed_in(Role::Admin).0;
    redirect(&admin.post_form("/admin/sign-up", &[("open", "false")]));
    let other_server = Client::new(&app.add_server(|_| {}));
    let sign_up = || other_server.post_form("/sign-up", &fields("eve@example.org"));
    assert_eq!(sign_up().status, 403);
    assert_lacks(&other_server.get(LESSON).body, "href=\"/sign-up");

    let invitation = invite(&app, &admin, "instructor", " Ada@Example.org ");
    let ada = app.anonymous();
    let wrong = ada.post_form(&invitation, &fields("eve@example.org"));
    assert_shows(&wrong.body, "for another email address");
    redirect(&ada.post_form(&invitation, &fields("ada@example.org")));
    assert_shows(&ada.get("/account").body, ">Instructor<");
    assert_eq!(app.anonymous().get(&invitation).status, 403);

    redirect(&admin.post_form("/admin/sign-up", &[("open", "true")]));
    redirect(&sign_up());
}

#[test]
fn a_classes_link_admits_to_an_invite_only_site() {
    let app = TestApp::with(|config| config.sign_up_open = false);
    let teacher = app.signed_in(Role::Instructor).1;
    class_of(&app, &teacher, &[], Policy::default());
    let token = "6f1c1b0e-8d55-4c1f-9a57-0d6f3b1c2a90";
    let path = format!("/sign-up?next=/join/{token}");
    let sign_up = || app.anonymous().post_form(&path, &fields("ada@example.org"));
    assert_eq!(sign_up().status, 403);
    let sql = format!("UPDATE classes SET link = '{token}'");
    app.block_on(app.store.execute_for_test(&sql));
    assert_eq!(redirect(&sign_up()), format!("/join/{token}"));
}

#[test]
fn the_operators_setting_outranks_the_switch() {
    let app = TestApp::with(|config| config.sign_up_open = false);
    let admin = app.signed_in(Role::Admin).0;
    redirect(&admin.post_form("/admin/sign-up", &[("open", "true")]));
    assert_shows(
        &admin.get("/admin/invitations").body,
        "ACADEMY_SIGN_UP_OPEN",
    );
    assert_eq!(app.anonymous().get("/sign-up").status, 403);
}

#[test]
fn an_invitation_raises_an_existing_role_and_never_lowers_one() {
    let app = TestApp::start();
    let (admin, learner) = (app.signed_in(Role::Admin).0, app.learner());
    redirect(&learner.post_form(&invite(&app, &admin, "admin", ""), &[]));
    redirect(&learner.post_form(&invite(&app, &admin, "learner", ""), &[]));
    assert_eq!(learner.get("/admin/people").status, 200);
}

#[test]
fn links_end_when_withdrawn_when_old_and_with_their_makers_powers() {
    let app = TestApp::start();
    let [(first, user), (second, other)] = [(); 2].map(|()| app.signed_in(Role::Admin));
    let reset = |by: &Client, of: &User| {
        link(
            &app,
            &by.post(&format!("/admin/people/{}/reset-link", of.id)),
        )
    };
    let status = |links: &[String]| -> Vec<_> {
        (links.iter().map(|link| app.anonymous().get(link).status)).collect()
    };
    let links = [
        invite(&app, &second, "admin", ""),
        invite(&app, &first, "admin", ""),
        reset(&first, &other),
        invite(&app, &second, "admin", ""),
        reset(&second, &user),
    ];
    redirect(&first.post("/admin/invitations/1/withdraw"));
    assert_eq!(status(&links), [403, 200, 200, 200, 200]);
    let id = user.id.to_string();
    redirect(&second.post_form("/admin/people", &[("user", &id), ("role", "learner")]));
    assert_eq!(status(&links), [403, 403, 403, 200, 200]);
    let sql =
        "UPDATE site_invitations SET expires_at = now(); UPDATE reset_links SET expires_at = now()";
    app.block_on(app.store.execute_for_test(sql));
    assert_eq!(status(&links), [403; 5]);
}

#[test]
fn a_reset_link_works_once_and_signs_out_other_devices() {
    let app = TestApp::start();
    let admin = app.signed_in(Role::Admin).0;
    let (old_device, user) = signed_up(&app, "ada@example.org", Role::Learner);
    let make = || {
        link(
            &app,
            &admin.post(&format!("/admin/people/{}/reset-link", user.id)),
        )
    };
    let (replaced, reset) = (make(), make());
    let new = ("password", "another long one");
    let sign_in = |password| {
        let form = [("email", "ada@example.org"), password];
        app.anonymous().post_form("/sign-in", &form).status
    };
    let guesses: Vec<_> = (0..11).map(|_| sign_in(new)).collect();
    assert_eq!(guesses.last(), Some(&429));

    let ada = app.anonymous();
    assert_eq!(ada.post_form(&replaced, &[new]).status, 403);
    assert_eq!(ada.post_form(&reset, &[("password", "short")]).status, 400);
    assert_eq!(old_device.get("/account").status, 200);
    redirect(&ada.post_form(&reset, &[new]));
    assert_eq!(
        [&ada, &old_device].map(|it| it.get("/account").status),
        [200, 303]
    );
    assert_eq!(app.anonymous().post_form(&reset, &[PASSWORD]).status, 403);
    assert_eq!([sign_in(PASSWORD), sign_in(new)], [401, 303]);
    assert_shows(&admin.get("/admin/audit").body, "through a reset link");
}

#[test]
fn disabling_stops_sessions_tokens_links_and_jobs_at_once() {
    let app = TestApp::start();
    let (admin, own) = app.signed_in(Role::Admin);
    let (ada, user) = signed_up(&app, "ada@example.org", Role::Learner);
    let token = app
        .block_on(app.store.create_api_token(user.id, ""))
        .unwrap();
    let program = app.anonymous().with_bearer(token.as_str());
    let finished = queue_program(&ada);
    app.worker().judge(Status::Ran);
    let shared = ada.post(&format!("{finished}/share")).json();
    let shared = shared["url"].as_str().unwrap().replace(&app.url, "");
    let waiting = queue_program(&ada);
    let person = format!("/admin/people/{}", user.id);
    let reset = link(&app, &admin.post(&format!("{person}/reset-link")));
    let ways_in = || {
        let stranger = app.anonymous();
        let replies = [
            ada.get("/account"),
            program.get(&finished),
            stranger.get(&shared),
            stranger.get(&reset),
        ];
        replies.map(|reply| reply.status)
    };
    assert_eq!(ways_in(), [200; 4]);

    redirect(&admin.post(&format!("{person}/disable")));
    assert_eq!(ways_in(), [303, 401, 404, 403]);
    let device = app.anonymous();
    let refused = device.post_form("/sign-in", &fields("ada@example.org"));
    assert_shows(&refused.body, "This account is disabled");
    assert_eq!(admin.post(&format!("{person}/reset-link")).status, 403);
    let listed = admin.get("/admin/people?only=disabled").body;
    assert_eq!(listed.matches("id=\"person-").count(), 1);

    redirect(&admin.post(&format!("{person}/enable")));
    assert_eq!(ways_in(), [303, 401, 404, 403]);
    redirect(&device.post_form("/sign-in", &fields("ada@example.org")));
    assert_eq!(device.get(&waiting).json()["cancelled"], true);
    assert_eq!(device.get(&finished).json()["report"]["status"], "ran");

    // A disabled administrator does not count as another.
    let spare = app.signed_in(Role::Admin).1;
    redirect(&admin.post(&format!("/admin/people/{}/disable", spare.id)));
    assert_eq!(
        admin
            .post(&format!("/admin/people/{}/disable", own.id))
            .status,
        409
    );
}

#[test]
fn the_audit_log_is_filtered_and_paged_and_a_class_sees_only_its_own() {
    let app = TestApp::start();
    let admin = app.signed_in(Role::Admin).0;
    let ((teacher, teacher_user), (pupil, user)) = (
        app.signed_in(Role::Instructor),
        app.signed_in(Role::Learner),
    );
    let class = class_of(&app, &teacher_user, &[&user], Policy::default());
    for role in [Role::Instructor, Role::Learner].repeat(30) {
        app.block_on(app.store.set_role(None, user.id, role))
            .unwrap();
    }
    let count = |page: &str| page.matches(" UTC</time>").count();
    let first = admin.get("/admin/audit?action=account-role").body;
    assert_shows(&first, "Changed a role from instructor to learner");
    assert_shows(&first, "Command line");
    let older = attribute_before(&first, "rel=\"next\"", "href").replace("&#38;", "&");
    assert_eq!([count(&first), count(&admin.get(&older).body)], [50, 10]);
    let filters = [
        ("q=AUTUMN", 1),
        ("q=nobody%00", 0),
        ("to=2001-01-01", 0),
        ("from=2001-01-01&to=&q=instructor", 1),
    ];
    for (query, entries) in filters {
        let page = admin.get(&format!("/admin/audit?{query}"));
        assert_eq!((page.status, count(&page.body)), (200, entries), "{query}");
    }
    assert_eq!(admin.get("/admin/audit?from=yesterday").status, 400);

    let own = format!("/classes/{class}/audit");
    assert_eq!(count(&teacher.get(&own).body), 1);
    assert_lacks(&teacher.get(&own).body, "account-role");
    for outsider in [pupil, app.signed_in(Role::Instructor).0] {
        assert_eq!(outsider.get(&own).status, 404);
    }
}
