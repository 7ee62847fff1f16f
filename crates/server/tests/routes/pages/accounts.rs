use academy_store::Role;

use super::*;
use crate::TestApp;

const ADA: [(&str, &str); 3] = [
    ("name", "Ada <L>"),
    ("email", "ada@example.org"),
    ("password", "a long password"),
];

#[test]
fn a_guest_who_signs_up_keeps_their_progress_on_another_device() {
    let app = TestApp::start();
    let guest = app.anonymous();
    let right = attribute_before(&card(&guest, "size"), ">Bytes<", "value").to_owned();
    answer(&guest, "size", &[("choice", &right)]);
    let lesson = guest.get(LESSON).body;
    let sign_up = attribute_before(&lesson, "Sign up to keep it", "href");
    assert_shows(&guest.get(sign_up).body, "will come with you");
    assert_eq!(redirect(&guest.post_form(sign_up, &ADA)), LESSON);
    assert_lacks(&guest.get(LESSON).body, "Sign up to keep it");

    let phone = app.anonymous();
    redirect(&phone.post_form("/sign-in", &ADA));
    assert_shows(&card(&phone, "size"), "It sees only");
    assert_shows(&phone.get("/").body, "Ada &#60;L&#62;");
    redirect(&phone.post("/sign-out"));
    assert_shows(&phone.get(LESSON).body, "0 of 5 done");
}

#[test]
fn a_refused_form_names_the_cause_and_keeps_all_but_the_password() {
    let app = TestApp::start();
    let client = app.anonymous();
    let short = client.post_form("/sign-up", &[ADA[0], ADA[1], ("password", "tiny1")]);
    assert_eq!(short.status, 400);
    assert_eq!(
        attribute_before(&short.body, "aria-invalid", "id"),
        "password"
    );
    assert_shows(&short.body, "value=\"ada@example.org\"");
    assert_lacks(&short.body, "tiny1");
    let unknown = client.post_form("/sign-in", &ADA);
    assert_eq!(unknown.status, 401);
    assert_shows(&unknown.body, "role=\"alert\"");
}

#[test]
fn a_closed_site_offers_no_sign_up() {
    let app = TestApp::with(|config| config.sign_up_open = false);
    let client = app.anonymous();
    for path in [LESSON, "/sign-in"] {
        assert_lacks(&client.get(path).body, "href=\"/sign-up");
    }
    assert_shows(&client.get("/sign-up").body, "Sign-up is closed");
    assert_eq!(client.post_form("/sign-up", &ADA).status, 403);
}

#[test]
fn the_set_up_link_makes_one_administrator() {
    let app = TestApp::start();
    let token = app.block_on(app.store.create_setup_link()).unwrap();
    let link = format!("/setup?token={}", token.unwrap());
    let client = app.anonymous();
    assert_shows(&client.get(&link).body, "Create the administrator");
    redirect(&client.post_form(&link, &ADA));
    assert_eq!(client.get("/admin/people").status, 200);

    let second = [ADA[0], ("email", "second@example.org"), ADA[2]];
    let late = app.anonymous().post_form(&link, &second);
    assert_eq!(late.status, 403);
    assert_shows(&late.body, "This link has been used");
}

#[test]
fn the_account_page_changes_the_name_and_the_password() {
    let app = TestApp::start();
    let client = app.anonymous();
    assert_eq!(
        redirect(&client.get("/account")),
        "/sign-in?next=%2Faccount"
    );
    client.post_form("/sign-up", &ADA);
    assert_eq!(
        client.post_form("/account/name", &[("name", " ")]).status,
        400
    );
    redirect(&client.post_form("/account/name", &[("name", "エイダ")]));
    assert_shows(&client.get("/account").body, "value=\"エイダ\"");

    let new = ("password", "another long one");
    let change =
        |current| client.post_form("/account/password", &[("current-password", current), new]);
    let refused = change("not the password").body;
    assert_eq!(
        attribute_before(&refused, "aria-invalid", "id"),
        "current-password"
    );
    redirect(&change(ADA[2].1));
    assert_eq!(app.anonymous().post_form("/sign-in", &ADA).status, 401);
    redirect(&app.anonymous().post_form("/sign-in", &[ADA[1], new]));
}

#[test]
fn a_token_is_shown_once_and_only_its_owner_can_revoke_it() {
    let app = TestApp::start();
    let client = app.learner();
    let page = client
        .post_form("/account/tokens", &[("name", "laptop")])
        .body;
    let secret = page.split_once("class=\"secret\">").unwrap().1;
    let secret = secret.split_once('<').unwrap().0;
    let program = app.anonymous().with_bearer(secret);
    assert_lacks(&client.get("/account").body, secret);

    let revoke = attribute_before(&page, "Revoke laptop", "action");
    assert_eq!(app.learner().post(revoke).status, 404);
    assert_eq!(program.get("/api/v1/runs").status, 200);
    redirect(&client.post(revoke));
    assert_eq!(program.get("/api/v1/runs").status, 401);
}

#[test]
fn only_an_administrator_sees_people_and_gives_roles() {
    let app = TestApp::start();
    let ((admin, own), (other, user)) =
        (app.signed_in(Role::Admin), app.signed_in(Role::Instructor));
    let give = |client: &Client, user: &User, role| {
        client.post_form(
            "/admin/people",
            &[("user", &user.id.to_string()), ("role", role)],
        )
    };
    assert_eq!(other.get("/admin/people").status, 403);
    let refused = give(&other, &user, "admin");
    assert_eq!(refused.status, 403);
    assert_lacks(&refused.body, own.email.as_deref().unwrap());

    assert_eq!(give(&admin, &own, "learner").status, 409);
    redirect(&give(&admin, &user, "admin"));
    assert_eq!(other.get("/admin/people").status, 200);
    assert_eq!(redirect(&give(&admin, &own, "learner")), "/account");
}

#[test]
fn people_are_listed_fifty_at_a_time() {
    let app = TestApp::start();
    let admin = app.signed_in(Role::Admin).0;
    for _ in 0..51 {
        app.learner();
    }
    let first = admin.get("/admin/people?q=LEARNER").body;
    assert_eq!(first.matches("id=\"person-").count(), 50);
    let next = attribute_before(&first, "rel=\"next\"", "href").replace("&#38;", "&");
    let second = admin.get(&next).body;
    assert_eq!(second.matches("id=\"person-").count(), 1);
    assert_lacks(&second, "rel=\"next\"");
}
