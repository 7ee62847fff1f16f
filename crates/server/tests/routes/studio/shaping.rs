use super::*;

const TITLE: &str = "A \"*title*\" <b> & [more] {#x} \\ 転送";

#[track_caller]
fn change(writer: &Writer, change: Value) -> String {
    let reply = writer.change(change.clone());
    assert_eq!(reply.status, 200, "{change}: {}", reply.body);
    assert_eq!(writer.draft()["faults"], json!([]), "{change}");
    reply.json()["file"].as_str().unwrap().to_owned()
}

fn delete(writer: &Writer, path: &str) -> Value {
    let draft = writer.draft();
    let files = draft["files"].as_array().unwrap().iter();
    let revisions = files.map(|it| {
        (
            it["path"].as_str().unwrap().to_owned(),
            it["revision"].clone(),
        )
    });
    json!({"action": "delete", "path": path, "revisions": revisions.collect::<serde_json::Map<_, _>>()})
}

fn add_everything(writer: &Writer) {
    change(
        writer,
        json!({"action": "add-lesson", "id": "two", "title": TITLE}),
    );
    for kind in ["one", "several", "order", "number", "predict"] {
        change(
            writer,
            json!({"action": "add-question", "lesson": "two", "id": kind, "kind": kind}),
        );
    }
    for kind in ["function", "program"] {
        change(
            writer,
            json!({"action": "add-exercise", "lesson": "two", "id": kind, "title": TITLE, "kind": kind}),
        );
        change(
            writer,
            json!({"action": "add-hint", "exercise": kind, "title": TITLE}),
        );
        change(
            writer,
            json!({"action": "add-wrong", "exercise": kind, "id": "slip"}),
        );
    }
    for action in ["add-example", "add-diagram"] {
        change(
            writer,
            json!({"action": action, "lesson": "two", "id": "shown", "title": TITLE}),
        );
    }
    for action in ["add-page", "add-term"] {
        change(
            writer,
            json!({"action": action, "id": "more", "title": TITLE}),
        );
    }
}

#[test]
fn every_skeleton_is_free_of_faults_in_either_language() {
    for language in ["en", "ja"] {
        let app = TestApp::start();
        let writer = Writer::with_draft(&app);
        let text = writer
            .text("course.toml")
            .replace("[\"en\"]", &format!("[\"{language}\"]"));
        writer.put(
            "course.toml",
            &text,
            &writer.file("course.toml")["revision"],
        );
        add_everything(&writer);
        let outline = &writer.draft()["outline"];
        assert_eq!(outline["lessons"][1]["title"], TITLE);
        assert_eq!(outline["exercises"][2]["lesson"], "two");
        assert!(
            writer
                .text("exercises/program/exercise.md")
                .contains("{#hint-2}")
        );
        assert_eq!(
            writer
                .text("lessons/two/lesson.md")
                .contains("最初のステップ"),
            language == "ja"
        );
        let again = json!({"action": "add-question", "lesson": "two", "id": "one", "kind": "one"});
        assert_eq!(writer.change(again).refusal(), "400 bad-request");
    }
}

#[test]
fn a_translation_of_each_file_is_complete_and_a_gap_until_it_is_stamped() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    add_everything(&writer);
    let draft = writer.draft();
    let paths = draft["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["path"].as_str().unwrap());
    let has_words = |path: &&str| {
        [".md", ".svg", "course.toml", "quiz.toml"]
            .iter()
            .any(|end| path.ends_with(end))
    };
    for path in paths.filter(has_words) {
        let file = change(
            &writer,
            json!({"action": "add-translation", "path": path, "language": "ja"}),
        );
        let is_gap =
            || (writer.draft()["gaps"].as_array().unwrap().iter()).any(|gap| gap["file"] == *file);
        assert!(is_gap(), "{file}");
        change(&writer, json!({"action": "stamp", "path": file}));
        assert!(!is_gap(), "{file}");
    }
    assert_eq!(writer.draft()["gaps"], json!([]));
    writer.append("lessons/two/lesson.ja.md", "- 日本語\n");
    let preview = |language| {
        writer
            .client
            .get(&format!(
                "{API}?preview=lessons/two/lesson.md&language={language}"
            ))
            .body
    };
    assert!(preview("ja").contains("日本語") && !preview("en").contains("日本語"));
}

#[test]
fn renaming_takes_lists_links_and_translations_along() {
    let app = TestApp::start();
    let writer = Writer::new(&app);
    multipart(
        &writer.client,
        "/studio/new",
        &[("source", "fork"), ("fork", "tiny"), ("id", "mine")],
        &[],
    );
    let gaps = writer.draft()["gaps"].clone();
    for (path, to) in [
        ("lessons/copy", "lessons/moving"),
        (
            "exercises/double/wrong/twice.cu",
            "exercises/double/wrong/again.cu",
        ),
        ("exercises/double", "exercises/twofold"),
        ("pages/primer.md", "pages/basics.md"),
        ("examples/allocate.cu", "examples/reserve.cu"),
        ("diagrams/memories.svg", "diagrams/both.svg"),
    ] {
        assert!(
            change(&writer, json!({"action": "rename", "path": path, "to": to})).starts_with(to)
        );
    }
    assert_eq!(writer.draft()["gaps"], gaps);
    assert!(writer.file("pages/basics.ja.md")["text"].is_string());
    for (path, to) in [
        ("course.toml", "a.toml"),
        ("glossary.md", "course.toml"),
        ("lessons/moving", "lessons/No"),
        ("gone", "a"),
    ] {
        assert_eq!(
            writer
                .change(json!({"action": "rename", "path": path, "to": to}))
                .status,
            400,
            "{to}"
        );
    }
}

#[test]
fn deleting_what_was_added_leaves_the_course_as_it_was() {
    let app = TestApp::start();
    let writer = Writer::with_draft(&app);
    change(
        &writer,
        json!({"action": "add-wrong", "exercise": "double", "id": "slip"}),
    );
    change(
        &writer,
        json!({"action": "add-lesson", "id": "two", "title": "Two"}),
    );
    change(
        &writer,
        json!({"action": "add-exercise", "lesson": "two", "id": "new", "title": "New", "kind": "program"}),
    );
    assert!(
        writer
            .change(delete(&writer, "lessons/two"))
            .body
            .contains("still has exercises")
    );
    for path in [
        "exercises/new",
        "lessons/two",
        "exercises/double/wrong/slip.cu",
    ] {
        change(&writer, delete(&writer, path));
    }
    assert_eq!(writer.seen(), template().hash().to_string());
}
