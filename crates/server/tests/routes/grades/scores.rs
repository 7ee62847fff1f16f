use super::*;

fn strict() -> Policy {
    Policy {
        late_penalty: 25,
        exercise_attempts: Some(3),
        ..Policy::default()
    }
}

#[test]
fn the_best_attempt_counts_and_a_platform_fault_costs_nothing() {
    let app = TestApp::start();
    let room = Room::new(&app, strict());
    let learner = room.learner();
    for status in [
        Status::PlatformError,
        Status::Unsupported,
        Status::CompileError,
    ] {
        room.submit(&learner, "one", status);
    }
    learner.queue("only a run", false);
    room.worker.judge(Status::Passed);
    let score = room.score(&learner, "double");
    assert_eq!(
        [
            &score["points"],
            &score["attempts"],
            &score["attempts_left"]
        ],
        [0, 1, 2]
    );

    room.submit(&learner, "two", Status::Passed);
    room.submit(&learner, "three", Status::Crashed);
    learner.choose("size", &["Elements"]);
    learner.choose("bus", &["Uploads", "Downloads"]);
    learner.answer("rate", &[("answer", "1")]);
    let grades = room.api("/grades");
    assert_eq!(
        [&grades["learners"][0]["points"], &grades["possible"]],
        [13, 16]
    );
    let own = learner
        .client
        .get(&format!("/api/v1{}", room.path("/scores")));
    assert_eq!(own.json(), grades);
    shows(
        &learner.client.get(&room.path("/scores")).body,
        &["<strong>13</strong> / 16"],
    );
}

#[test]
fn lateness_goes_by_the_time_of_submission_and_the_learners_own_due_date() {
    let app = TestApp::start();
    let room = Room::new(&app, strict());
    let [waited, late, extended] = [(); 3].map(|()| room.learner());
    room.assign(None, Some(-30));
    room.sql(&format!(
        "INSERT INTO extensions VALUES ({}, 'copy', {}, now() - interval '1 hour')",
        room.class, extended.id
    ));
    let run = waited.queue("in time", true);
    room.sql(&format!(
        "UPDATE runs SET created_at = now() - interval '31 hours' WHERE id = '{run}'"
    ));
    assert_eq!(room.score(&waited, "double")["marks"], json!(["waiting"]));
    room.worker.judge(Status::Passed);
    room.submit(&late, "late", Status::Passed);
    room.submit(&extended, "less late", Status::Passed);

    let points = [&waited, &late, &extended].map(|it| room.score(it, "double")["points"].clone());
    assert_eq!(points, [10.0, 5.0, 7.5]);
    shows(
        &late.client.get(&room.path("/scores")).body,
        &["2 days late: −50%"],
    );
    shows(
        &extended.client.get(&room.path("/scores")).body,
        &["(extended)", "1 day late: −25%"],
    );
    shows(
        &room.page(&room.path("/grades")),
        &["7.5 <small>46%</small>", "title=\"Late\""],
    );
}

#[test]
fn a_pass_after_giving_up_earns_nothing_and_says_why() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let learner = room.learner();
    let gave_up = learner
        .client
        .post("/api/v1/courses/tiny/exercises/double/give-up");
    assert_eq!(gave_up.status, 200);
    room.submit(&learner, "copied", Status::Passed);
    let score = room.score(&learner, "double");
    assert_eq!(
        (&score["points"], &score["marks"]),
        (&json!(0), &json!(["after-solution"]))
    );
    shows(
        &room.page(&room.work(&learner, "")),
        &["Gave up and opened", "After giving up: no points"],
    );
}

#[test]
fn an_attempt_opens_with_its_code_its_changes_and_its_time_in_the_classes_zone() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let learner = room.learner();
    let first = room.submit(&learner, "same\nearlier\n", Status::Failed);
    room.sql(&format!(
        "UPDATE runs SET created_at = '2020-01-31 23:30:05Z' WHERE id = '{first}'"
    ));
    room.submit(&learner, "same\n<later>\n", Status::Passed);
    room.sql("UPDATE runs SET modelled = true");
    let page = room.page(&room.work(&learner, ""));
    shows(
        &page,
        &[
            "2020-02-01 08:30:05",
            "- earlier</del>",
            "+ &#60;later&#62;</ins>",
            "On the emulator",
        ],
    );
    let page = room.page(&room.work(&learner, &format!("?attempt={first}")));
    assert!(
        page.contains("earlier") && !page.contains("later&"),
        "{page}"
    );

    learner.choose("size", &["Elements"]);
    let page = room.page(&room.path(&format!("/grades/{}/copy.size", learner.id)));
    shows(&page, &["<li>Elements</li>", "Wrong"]);
}

#[test]
fn the_gradebook_sorts_finds_and_leaves_out_staff() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let (first, second) = (room.learner(), room.learner());
    let assistant = room.add(ClassRole::Assistant);
    room.sql(&format!(
        "UPDATE users SET name = '山田 Hanako' WHERE id = {}",
        second.id
    ));
    room.submit(&second, "right", Status::Passed);
    let listed = |query: &str| {
        let page = room.page(&room.path(&format!("/grades?{query}")));
        let place = |it: &Person| Some((page.find(&format!("/grades/{}\"", it.id))?, it.id));
        let mut found: Vec<_> = [&first, &second, &assistant]
            .into_iter()
            .filter_map(place)
            .collect();
        found.sort();
        found.into_iter().map(|(_, id)| id).collect::<Vec<_>>()
    };
    assert_eq!(listed("sort=Total"), [first.id, second.id]);
    assert_eq!(
        listed("lesson=copy&sort=double&down=true"),
        [second.id, first.id]
    );
    // 山田Ｈａｎａ
    assert_eq!(
        listed("q=%E5%B1%B1%E7%94%B0%EF%BC%A8%EF%BD%81%EF%BD%8E%EF%BD%81"),
        [second.id]
    );
    assert_eq!(listed("q=%00&offset=18446744073709551615"), []);
}

#[test]
fn the_export_keeps_names_and_ids_and_holds_no_formula() {
    let app = TestApp::start();
    let room = Room::new(&app, strict());
    let (first, second) = (room.learner(), room.learner());
    room.sql(&format!(
        "UPDATE members SET roster_name = '髙橋 さくら', student_id = '00123' WHERE user_id = {};
         UPDATE users SET name = '=HYPERLINK(\"x\",\"y\")' WHERE id = {}",
        first.id, second.id
    ));
    room.assign(None, Some(-1));
    room.submit(&first, "right", Status::Passed);
    assert_eq!(
        room.page(&room.path("/grades.csv"))
            .split("\r\n")
            .collect::<Vec<_>>()[1..],
        [
            ",\"'=HYPERLINK(\"\"x\"\",\"\"y\"\")\",learner3@example.org,0,0,",
            "'00123,髙橋 さくら,learner2@example.org,7.5,7.5,Late: double",
            ""
        ]
    );
    let file = room.page(&room.path("/grades.csv?items=true&plain_ids=true&lang=ja"));
    assert!(file.starts_with("\u{feff}学籍番号,"), "{file}");
    shows(
        &file,
        &["\n00123,髙橋 さくら,learner2@example.org,7.5,7.5,0,0,0,0,0,7.5,"],
    );
}
