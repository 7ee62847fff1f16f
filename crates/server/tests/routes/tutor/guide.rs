//! What the tutor does with no model, on the built-in courses.

use academy_course::Course;
use academy_trace::Inspection;

use super::*;

fn place(exercise: &str) -> Value {
    json!({"course": "data-transfer", "exercise": exercise})
}

#[test]
fn a_question_gets_its_passage_in_its_own_language_or_is_said_not_to_be_covered() {
    let app = TestApp::with(built_in);
    let (client, course) = (app.program(), || json!({"course": "data-transfer"}));
    let reply = ask(&client, "what is pined memory good for", course());
    assert_eq!(
        (&reply["mode"], &reply["covered"]),
        (&json!("course"), &json!(true))
    );
    assert_eq!(
        reply["sources"][0]["url"],
        "/courses/data-transfer/pcie-bottleneck#pinning"
    );
    assert_says(&reply, &["staging", "with no AI model"]);

    let more = ask(&client, "why?", course());
    assert_ne!(more["answer"], reply["answer"]);
    assert!(
        more["answer"]
            .as_str()
            .unwrap()
            .to_lowercase()
            .contains("pin")
    );

    let reply = ask(&client, "バンク競合って何？", course());
    assert_eq!(reply["sources"][0]["course"], "feeding-the-gpu");
    assert_eq!(reply["sources"][0]["lesson"], "coalescing");
    assert_says(&reply, &["バンク", "AI モデルを使わず"]);

    let reply = ask(&client, "who won the world cup", course());
    assert_eq!(
        (&reply["covered"], &reply["sources"]),
        (&json!(false), &json!([]))
    );
    assert_says(&reply, &["“Moving data” does not cover this"]);
}

#[test]
fn the_last_run_is_explained_one_finding_at_a_time() {
    let app = TestApp::with(built_in);
    let client = app.learner();
    let here = |question| ask(&client, question, place("upload-array"));
    assert_says(&here("what is wrong?"), &["no run of yours"]);

    let id = run(
        &app,
        &client,
        "data-transfer/upload-array",
        FAULTY,
        faulty(),
    );
    let first = here("I'm stuck");
    assert_says(
        &first,
        &[
            "Too little is copied",
            "Line 2: cudaMemcpy(d, h, n, kind);",
            "4 bytes",
        ],
    );
    assert_eq!(
        (&first["sources"][0]["step"], &first["hint"]),
        (&json!("bytes"), &Value::Null)
    );
    assert_says(
        &here("why?"),
        &["Count bytes, not elements", "The first quarter"],
    );
    assert_says(&here("what else?"), &["Line 3: upload_again();"]);
    assert_says(&here("next"), &["last finding"]);
    assert_says(&here("3行目は？"), &["3 行: upload_again();", "常駐"]);
    assert_says(&here("line 4"), &["No finding"]);
    assert_says(
        &here("do sizes count bytes or elements"),
        &["This came up in your last run"],
    );
    assert_eq!(here("still stuck")["hint"], 1);

    let clicked = json!({"course": "data-transfer", "run": id, "finding": 1, "source": "edited"});
    assert_says(
        &ask(&client, "this", clicked),
        &["upload_again", "keep data resident"],
    );
    let edited = json!({"course": "data-transfer", "run": id, "source": "edited"});
    assert_says(
        &ask(&client, "why does it fail", edited),
        &["edited the code since"],
    );
    let lesson = json!({"course": "data-transfer", "lesson": "host-to-device"});
    assert_says(
        &ask(&client, "why did it fail", lesson),
        &["your last run of “", "Line 2"],
    );

    let mut better = faulty();
    better.findings.remove(0);
    better.inspection = Inspection::Done;
    run(&app, &client, "data-transfer/upload-array", FAULTY, better);
    assert_says(
        &here("Comment on this run"),
        &["“Too little is copied” from the run before is gone"],
    );
}

#[test]
fn every_recorded_timeline_is_put_into_words_in_both_languages() {
    let app = TestApp::with(built_in);
    let (client, mut told) = (app.learner(), 0);
    for course in academy_course::builtin()
        .iter()
        .map(|it| Course::load(it).unwrap())
    {
        for exercise in &course.main().exercises {
            let report = exercise.recorded.clone().unwrap();
            let total = report.breakdown.as_ref().unwrap().total_us;
            run(
                &app,
                &client,
                &format!("{}/{}", course.id, exercise.id),
                "x",
                report,
            );
            let place = || json!({"course": course.id, "exercise": exercise.id});
            let reply = ask(&client, "why is it slow?", place());
            assert_says(
                &reply,
                &[&format!("{total} (measured)"), "keeps the GPU busy longest"],
            );
            assert_ne!(reply["sources"], json!([]), "{reply}");
            assert_says(
                &ask(&client, "なぜ遅いの", place()),
                &[&format!("{total}（実測値）")],
            );
            told += 1;
        }
    }
    assert!(told >= 18);
}

#[test]
fn hints_come_in_order_are_recorded_and_never_become_the_solution() {
    let app = TestApp::with(built_in);
    let client = app.learner();
    let here = |question| ask(&client, question, place("data-transfer/hide-copy"));
    let standing = || {
        client
            .get("/api/v1/courses/data-transfer/exercises/hide-copy")
            .json()
    };
    let first = here("just give me the solution");
    assert_says(
        &first,
        &["I do not give solutions", "Hint 1 of 3: Two queues"],
    );
    assert_eq!(first["sources"][0]["step"], "overlap");
    assert_says(
        &here("I don't understand the hint"),
        &["overlap copies with kernels"],
    );
    assert_eq!(standing()["hints"].as_array().unwrap().len(), 1);

    assert_eq!(here("another")["hint"], 2);
    assert_eq!(here("次のヒント")["hint"], 3);
    assert_says(&here("another hint"), &["all of this exercise’s hints"]);
    assert_says(&here("show me the answer"), &["you can give up"]);
    assert_eq!(standing()["hints"].as_array().unwrap().len(), 3);
    assert_eq!(standing()["solution"], Value::Null);

    let lesson = json!({"course": "data-transfer", "lesson": "copy-kinds"});
    assert_says(
        &ask(&client, "hint", lesson.clone()),
        &["Hints belong to exercises"],
    );
    assert_says(
        &ask(&client, "Sum up this lesson", lesson),
        &["Four kinds name a direction"],
    );
}

#[test]
fn the_page_works_with_plain_forms_and_keeps_text_as_text() {
    let app = TestApp::start();
    let (client, page) = (app.anonymous(), "/tutor?course=tiny&exercise=double");
    assert!(client.get(page).body.contains("nothing leaves this site"));
    let asked = client.post_form(page, &[("question", "a hint <script>")]);
    assert_eq!(
        asked.header("location"),
        Some(&*format!("{page}#tutor-last"))
    );
    let body = client.get(page).body;
    assert!(body.contains("<code>sizeof</code>") && !body.contains("hint <script>"));

    let long = "é".repeat(2001);
    let refused = client.post_form(page, &[("question", &long)]);
    assert_eq!(refused.status, 400);
    assert!(refused.body.contains(&long) && refused.body.contains("characters"));

    assert_eq!(
        client
            .post("/tutor/clear?course=tiny&exercise=double")
            .status,
        303
    );
    assert!(!client.get(page).body.contains("<code>sizeof</code>"));
}
