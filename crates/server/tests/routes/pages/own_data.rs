use academy_store::{ClassRole, EXPORTED, NOT_EXPORTED, Policy, Role};
use academy_trace::Status;
use serde_json::json;

use super::administration::{PASSWORD, fields, signed_up};
use super::*;
use crate::TestApp;
use crate::api_runs::queue;
use crate::sharing::class_of;

fn delete(client: &Client) -> Reply {
    client.post_form("/account/delete", &[("current-password", PASSWORD.1)])
}

#[test]
fn every_table_that_names_a_person_is_exported_or_excused_and_yields_to_deletion() {
    let app = TestApp::start();
    let tables = app.block_on(app.store.personal_tables()).unwrap();
    let blocking: Vec<_> = tables.iter().filter(|(_, yields)| !yields).collect();
    assert!(blocking.is_empty(), "{blocking:?} would outlive an account");
    let exported = EXPORTED.iter().map(|section| section.table);
    let mut decided: Vec<_> = exported.chain(NOT_EXPORTED.iter().map(|it| it.0)).collect();
    decided.sort_unstable();
    decided.dedup();
    let found: Vec<_> = tables.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(found, decided, "decide in store/src/accounts/export.rs");
}

#[test]
fn an_export_holds_all_of_ones_own_data_and_no_secret_or_anyone_elses() {
    let app = TestApp::with(|config| config.jobs_per_learner = 100);
    let (ada, user) = signed_up(&app, "ada@example.org", Role::Learner);
    let (other, teacher) = app.signed_in(Role::Instructor);
    class_of(&app, &teacher, &[&user], Policy::default());
    // Exactly two pages of them.
    let sources: Vec<_> = (0..16).map(|n| format!("// \"{n}\" 日本語")).collect();
    for source in &sources {
        queue(&ada, "/api/v1/runs", json!({"source": source}));
    }
    let mut report = academy_trace::Report::new(Status::Ran, None);
    report.stdout = "a\0b".to_owned();
    app.worker().report(report);
    answer_rightly(&ada, &user, "size");
    ada.put_json("/api/v1/playground/draft", &json!({"source": "my draft"}));
    queue(&other, "/api/v1/runs", json!({"source": "not hers"}));

    let reply = ada.get("/account/export");
    let data = reply.json();
    assert!(EXPORTED.iter().all(|it| data[it.name].is_array()));
    let runs = data["runs"].as_array().unwrap();
    assert!(runs.iter().map(|run| &run["source"]).eq(&sources));
    assert_eq!(runs[0]["outcome"]["report"]["stdout"], "a\0b");
    assert_eq!(data["account"][0]["email"], "ada@example.org");
    assert_eq!(data["drafts"][0]["source"], "my draft");
    assert_eq!(data["quiz_answers"][0]["correct"], true);
    assert_eq!(data["classes"][0]["name"], "Autumn");
    for foreign in ["not hers", &teacher.name, "argon2", "\"hash\"", "\"seed\""] {
        assert_lacks(&reply.body, foreign);
    }
    redirect(&app.anonymous().get("/account/export"));
    let again: Vec<_> = (0..10).map(|_| ada.get("/account/export").status).collect();
    assert_eq!(again[8..], [200, 429]);
}

#[test]
fn deleting_needs_the_password_and_leaves_no_name_behind() {
    let app = TestApp::start();
    let (ada, user) = signed_up(&app, "ada@example.org", Role::Learner);
    let (admin, admin_user) = app.signed_in(Role::Admin);
    let class = class_of(&app, &admin_user, &[&user], Policy::default());
    admin.post(&format!("/admin/people/{}/reset-link", user.id));
    let run = queue(&ada, "/api/v1/runs", json!({"source": "// running"}));
    let worker = app.worker();
    let lease = worker.claim();
    assert_shows(
        &ada.get("/account/delete").body,
        "class “Autumn”, and your grades",
    );
    let guess = ada.post_form("/account/delete", &[("current-password", "a guess")]);
    assert_eq!((guess.status, ada.get(&run).status), (400, 200));

    assert_shows(&ada.get(redirect(&delete(&ada))).body, "have been deleted");
    let report = academy_trace::Report::new(Status::Ran, None);
    let outcome = academy_trace::protocol::Outcome::Report(Box::new(report));
    assert_eq!(worker.finish(&lease, outcome).refusal(), "409 lease-lost");
    let log = admin.get("/admin/audit").body;
    assert_shows(&log, "Made a link to reset a password");
    assert_lacks(&log, "ada@example.org");
    let log = admin.get(&format!("/classes/{class}/audit")).body;
    assert_shows(&log, "A learner deleted their account");
    redirect(&ada.post_form("/sign-up", &fields("ada@example.org")));
    assert_eq!(ada.get(&run).status, 404);
}

#[test]
fn neither_the_last_administrator_nor_a_classes_only_instructor_can_leave() {
    let app = TestApp::start();
    let (ada, user) = signed_up(&app, "ada@example.org", Role::Admin);
    assert_shows(&delete(&ada).body, "the only administrator");
    let (admin, deputy) = app.signed_in(Role::Admin);
    let pupil = app.signed_in(Role::Learner).1;
    let taught = class_of(&app, &user, &[&pupil], Policy::default());
    let empty = class_of(&app, &user, &[], Policy::default());
    let sql = format!("INSERT INTO course_authors VALUES ('tiny', {})", user.id);
    app.block_on(app.store.execute_for_test(&sql));
    let refused = delete(&ada);
    assert_eq!(refused.status, 409);
    assert_shows(&refused.body, "only author of the course “tiny”");

    let added = (app.store).add_member(taught, deputy.id, ClassRole::Instructor, "");
    app.block_on(added).unwrap();
    redirect(&delete(&ada));
    let status = |class| admin.get(&format!("/classes/{class}/audit")).status;
    assert_eq!([taught, empty].map(status), [200, 404]);
    assert_eq!(admin.get(LESSON).status, 200);
}
