use super::*;

#[test]
fn only_a_classes_own_staff_see_or_change_its_grades() {
    let app = TestApp::start();
    let (room, other) = (
        Room::new(&app, Policy::default()),
        Room::new(&app, Policy::default()),
    );
    let (learner, classmate) = (room.learner(), room.learner());
    let assistant = room.add(ClassRole::Assistant);
    room.submit(&learner, "secret", Status::Failed);
    let regrade = next_page(
        &room
            .instructor
            .post_form(&room.path("/regrades"), &[("item", "double")]),
    );
    let api = |path: String| format!("/api/v1{path}");
    let reads = [
        room.path("/grades"),
        room.path("/grades.csv"),
        room.path(&format!("/grades/{}", learner.id)),
        room.work(&learner, ""),
        room.path("/mistakes"),
        room.path("/regrades"),
        regrade.clone(),
        api(room.path("/grades")),
        api(room.path("/mistakes")),
    ];
    let grading = [
        "/override",
        "/override/undo",
        "/comments",
        "/comments/1/delete",
    ];
    let grading = grading.map(|rest| room.work(&learner, rest));
    let deciding = [
        room.path("/regrades"),
        format!("{regrade}/apply"),
        format!("{regrade}/discard"),
    ];
    let form = [
        ("points", "1"),
        ("reason", "r"),
        ("body", "b"),
        ("item", "double"),
    ];
    for path in &reads {
        assert_eq!(assistant.client.get(path).status, 200, "{path}");
        assert!(
            [303, 401].contains(&app.anonymous().get(path).status),
            "{path}"
        );
    }
    for path in &deciding {
        assert_eq!(
            assistant.client.post_form(path, &form).status,
            404,
            "{path}"
        );
    }
    for outsider in [&learner.client, &classmate.client, &other.instructor] {
        for path in &reads {
            assert_eq!(outsider.get(path).status, 404, "{path}");
        }
        for path in grading.iter().chain(&deciding) {
            assert_eq!(outsider.post_form(path, &form).status, 404, "{path}");
        }
        let (route, body) = (api(grading[0].clone()), json!({"points": 1, "reason": "r"}));
        assert_eq!(outsider.put_json(&route, &body).status, 404);
        assert_eq!(outsider.send("DELETE", &route, None).status, 404);
    }
    for path in &grading {
        next_page(&assistant.client.post_form(path, &form));
    }
}

#[test]
fn ones_own_class_is_no_way_to_what_lies_outside_it() {
    let app = TestApp::start();
    let (room, other) = (
        Room::new(&app, Policy::default()),
        Room::new(&app, Policy::default()),
    );
    let (learner, classmate, stranger) = (room.learner(), room.learner(), other.learner());
    let theirs = room.submit(&stranger, "secret", Status::Passed);
    let own = room.submit(&learner, "secret", Status::Passed);
    let playground = learner
        .client
        .post_json("/api/v1/runs", &json!({"source": "secret"}))
        .json();
    let playground = playground["id"].as_str().unwrap();
    let form = [
        ("points", "1"),
        ("reason", "r"),
        ("body", "b"),
        ("item", "copy.size"),
    ];
    next_page(
        &other
            .instructor
            .post_form(&other.work(&stranger, "/comments"), &form),
    );
    next_page(&other.instructor.post_form(&other.path("/regrades"), &form));

    for path in [
        room.work(&stranger, ""),
        room.work(&learner, &format!("?attempt={theirs}")),
        room.work(&learner, &format!("?attempt={playground}")),
        room.path("/grades/nobody"),
        room.path("/regrades/1"),
    ] {
        assert_eq!(room.instructor.get(&path).status, 404, "{path}");
    }
    for path in [
        room.work(&stranger, "/override"),
        room.work(&learner, &format!("/comments?attempt={theirs}")),
        room.work(&learner, "/comments/1/delete"),
        room.path("/regrades/1/apply"),
        room.path("/regrades/1/discard"),
    ] {
        assert_eq!(
            room.instructor.post_form(&path, &form).status,
            404,
            "{path}"
        );
    }
    let attempt = room.path(&format!("/scores/double?attempt={own}"));
    assert_eq!(classmate.client.get(&attempt).status, 404);
    assert_eq!(stranger.client.get(&room.path("/scores")).status, 404);
    shows(&learner.client.get(&attempt).body, &["secret"]);

    room.assign(Some(1), None);
    assert_eq!(learner.client.get(&attempt).status, 404);
    assert_eq!(room.api("/grades")["lessons"], json!([]));
    room.sql("DELETE FROM assignments");
    assert_eq!(room.instructor.get(&room.work(&learner, "")).status, 404);
    assert_eq!(room.api("/mistakes")["items"], json!([]));
}
