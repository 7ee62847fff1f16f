//! What each release stored opens, and its clients and its workers still get their answers.

use std::fs;
use std::path::Path;

use academy_trace::Status;
use serde_json::{Value, json};

use crate::site::Site;

/// Where `now` lacks something of `then`. It may have more, and `*` stands for any text.
fn loss(then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => then.iter().find_map(|(key, then)| {
            let lost = (now.get(key)).map_or(Some(" is gone".into()), |now| loss(then, now));
            lost.map(|it| format!(".{key}{it}"))
        }),
        (Value::Array(then), Value::Array(now)) => (0..).zip(then).find_map(|(at, then)| {
            let is_kept = now.iter().any(|now| loss(then, now).is_none());
            let why = || now.get(at).and_then(|now| loss(then, now));
            (!is_kept).then(|| format!("[{at}]{}", why().unwrap_or(" is gone".into())))
        }),
        (Value::String(any), Value::String(_)) if any == "*" => None,
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}

fn for_each_release(test: impl Fn(&Path, Value)) {
    let entries = fs::read_dir("../../tests/released").unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let backups = paths
        .map(|it| it.join("site.backup"))
        .filter(|it| it.exists());
    let tested = backups.map(|backup| {
        let expected = fs::read(backup.with_file_name("expected.json")).unwrap();
        test(&backup, serde_json::from_slice(&expected).unwrap());
    });
    assert_ne!(tested.count(), 0);
}

#[test]
fn a_loss_is_found_at_any_depth_and_a_gain_is_none() {
    let then = json!({"a": [{"id": 1, "text": "*"}]});
    let lost = |now| loss(&then, &now);
    assert_eq!(
        lost(json!({"a": [0, {"id": 1, "text": "", "new": 2}]})),
        None
    );
    assert_eq!(
        lost(json!({"a": [{"id": 1}]})).unwrap(),
        ".a[0].text is gone"
    );
    assert_eq!(
        lost(json!({"a": [{"id": 2, "text": ""}]})).unwrap(),
        ".a[0].id was 1, and is 2"
    );
}

#[test]
fn its_backup_opens_with_the_same_answers_and_its_waiting_job_is_graded() {
    for_each_release(|backup, mut expected| {
        let site = Site::restored(backup, &["--backend", "emulator"]);
        expected["account"]["name"] = json!("test");
        let token = site.send("", "/api/v1/tokens", &expected["account"])["token"].take();
        let site = site.with_token(token.as_str().unwrap());
        for (path, then) in expected["answers"].as_object().unwrap() {
            assert_eq!(loss(then, &site.get(path)), None, "{backup:?}: {path}");
        }
        let report = site.report(expected["waiting"].as_str().unwrap());
        assert_eq!(report.status, Status::CompileError);
    });
}

#[test]
fn its_worker_is_given_a_job_and_its_result_is_taken() {
    for_each_release(|backup, expected| {
        let site = Site::restored(backup, &["--no-worker"]);
        let token = site.admin(&["worker-token", "create", "earlier"]);
        let worker = site.send(&token, "/worker/hello", &expected["hello"]);
        let lease = site.send(&token, "/worker/claim", &worker);
        assert_eq!(loss(&expected["task"], &lease["task"]), None);
        let finish = json!({"attempt": lease["attempt"], "outcome": expected["outcome"]});
        site.send(&token, "/worker/finish", &finish);
        let owner = site.admin(&["token", expected["account"]["email"].as_str().unwrap()]);
        let report = (site.with_token(&owner)).report(expected["waiting"].as_str().unwrap());
        assert_eq!(report.status, Status::Passed);
    });
}
