use std::collections::BTreeSet;

use academy_course::{Answer, AnswerError, Marked, Question, Seed};
use academy_i18n::Locale;
use academy_trace::{Report, Status};
use serde_json::json;

use crate::Tiny;

const SEED: Seed = Seed(7);

fn question(id: &str) -> Question {
    Tiny::new().load().main().lessons[0]
        .question(id)
        .unwrap()
        .clone()
}

fn choose(question: &Question, texts: &[&str]) -> Result<Marked, AnswerError> {
    let choices = question.view(SEED).choices;
    let token = |text: &&str| {
        choices
            .iter()
            .find(|c| c.text.text() == *text)
            .unwrap()
            .token
            .clone()
    };
    question.mark(
        SEED,
        &Answer::Choices(texts.iter().map(token).collect()),
        None,
    )
}

fn note(marked: &Marked) -> String {
    Locale::ENGLISH.message(marked.note.as_ref().unwrap())
}

/// Stored answers hold tokens, and numbers that were drawn in the same way.
#[test]
fn a_choices_token_never_changes() {
    let course = Tiny::new().load();
    let view = course.main().lessons[0].quiz[0].view(SEED);
    let bytes = view.choices.iter().find(|it| it.text.text() == "Bytes");
    assert_eq!(bytes.unwrap().token, "8f407aad5b8c613d");
}

#[test]
fn a_view_gives_away_no_key() {
    let course = Tiny::new().load();
    let views: Vec<_> = course.main().lessons[0]
        .quiz
        .iter()
        .map(|q| q.view(SEED))
        .collect();
    let json = serde_json::to_string(&views).unwrap();
    for secret in [
        "right-one",
        "correct",
        "cannot know",
        "sees only",
        "1e9",
        "upload_rate",
    ] {
        assert!(!json.contains(secret), "{secret} in {json}");
    }
}

#[test]
fn a_wrong_choice_is_explained_without_showing_the_right_one() {
    let question = question("size");
    let wrong = choose(&question, &["Elements"]).unwrap();
    assert_eq!(
        (wrong.correct, &wrong.explanation, wrong.choices.len()),
        (false, &None, 1)
    );
    assert_eq!(
        wrong.choices[0].why.as_ref().unwrap().text(),
        "It cannot know their size."
    );
    assert_eq!(wrong.picked, ["elements"]);
    let right = choose(&question, &["Bytes"]).unwrap();
    assert!(right.correct && right.explanation.is_some());
    assert_eq!(
        choose(&question, &["Bytes", "Elements"]),
        Err(AnswerError::OnlyOne)
    );
    assert_eq!(choose(&question, &[]), Err(AnswerError::Empty));
    let by_id = Answer::Choices(vec!["right-one".into()]);
    assert_eq!(question.mark(SEED, &by_id, None), Err(AnswerError::Stale));
}

#[test]
fn several_choices_must_be_exactly_the_right_ones() {
    let question = question("bus");
    assert!(
        choose(&question, &["Downloads", "Uploads"])
            .unwrap()
            .correct
    );
    assert!(
        !choose(&question, &["Downloads", "Uploads", "Device copies"])
            .unwrap()
            .correct
    );
    let partial = choose(&question, &["Uploads", "Uploads"]).unwrap();
    assert!(!partial.correct && note(&partial).contains("still missing"));
}

#[test]
fn an_order_names_its_first_misplaced_item() {
    let question = question("life");
    assert!(
        choose(&question, &["cudaMalloc", "cudaMemcpy", "cudaFree"])
            .unwrap()
            .correct
    );
    let wrong = choose(&question, &["cudaMalloc", "cudaFree", "cudaMemcpy"]).unwrap();
    assert!(!wrong.correct && note(&wrong).contains("number 2"));
    assert_eq!(
        wrong.choices[0].why.as_ref().unwrap().text(),
        "Nothing can follow it."
    );
    let repeated = choose(&question, &["cudaMalloc", "cudaMemcpy", "cudaMemcpy"]);
    assert_eq!(repeated, Err(AnswerError::IncompleteOrder));
}

#[test]
fn learners_get_every_order_but_the_right_one_and_every_value() {
    let (life, time) = (question("life"), question("time"));
    let order = |seed| {
        life.view(Seed(seed))
            .choices
            .iter()
            .map(|c| c.text.text())
            .collect::<String>()
    };
    let orders: BTreeSet<_> = (0..200).map(order).collect();
    assert!(orders.len() == 5 && !orders.contains("cudaMalloccudaMemcpycudaFree"));
    let prompts: BTreeSet<_> = (0..200)
        .map(|seed| time.view(Seed(seed)).prompt.text())
        .collect();
    assert_eq!(prompts.len(), 10);
}

#[test]
fn an_answer_holds_in_every_language() {
    let course = Tiny::new().load();
    let quizzes = course.main().lessons[0]
        .quiz
        .iter()
        .zip(&course.edition("ja").lessons[0].quiz);
    for (english, japanese) in quizzes.take(4) {
        let answer = english.right_answer(SEED).unwrap();
        assert!(japanese.mark(SEED, &answer, None).unwrap().correct);
        assert_ne!(english.view(SEED).prompt, japanese.view(SEED).prompt);
    }
}

#[test]
fn a_number_is_marked_against_the_learners_own_values() {
    let question = question("time");
    let prompt = "How long do 64 MiB take at 20 GB/s?";
    let seed = (0..200)
        .map(Seed)
        .find(|seed| question.view(*seed).prompt.text() == prompt)
        .unwrap();
    let mark = |text: &str| {
        question
            .mark(seed, &Answer::Text(text.into()), None)
            .unwrap()
    };
    for text in ["3,36", "3355 µs", "３．３３ミリ秒"] {
        assert_eq!(
            mark(text).explanation.unwrap().text(),
            "67108864 bytes take 3.355 ms.",
            "{text}"
        );
    }
    let foreseen = mark("3.2");
    assert!(!foreseen.correct && foreseen.explanation.unwrap().text().contains("million"));
    let high = mark("0.0034 s");
    assert_eq!(
        (high.correct, note(&high)),
        (false, "That is too high.".into())
    );
    assert_eq!(
        (high.read_as.unwrap(), high.explanation),
        ("3.4 ms".into(), None)
    );
}

#[test]
fn a_prediction_is_marked_against_the_run() {
    let mut run = Report::new(Status::Ran, None);
    run.exit_code = Some(0);
    let timing = json!({"source": "modelled", "total_us": 500.0, "samples_us": []});
    run.timing = serde_json::from_value(timing).unwrap();
    let question = question("rate");
    let mark =
        |text: &str, run: Option<&Report>| question.mark(SEED, &Answer::Text(text.into()), run);
    assert_eq!(mark("fast", None), Err(AnswerError::NotANumber));
    assert_eq!(mark("10", None), Err(AnswerError::NeedsRun));
    assert_eq!(mark("10", Some(&run)), Err(AnswerError::Unmeasured));

    let copy = |direction: &str, end_us: f64| {
        json!({"kind": "copy", "direction": direction, "bytes": 1_000_000, "stream": 0,
               "start_us": 0.0, "end_us": end_us, "call": 0})
    };
    let copies = json!([copy("host-to-device", 100.0), copy("device-to-host", 400.0)]);
    run.operations = serde_json::from_value(copies).unwrap();
    let verdicts =
        ["4.9", "5100 MB/s", "19", "21"].map(|text| mark(text, Some(&run)).unwrap().correct);
    assert_eq!(verdicts, [false, true, true, false]);
    assert!(note(&mark("1", Some(&run)).unwrap()).contains("10 GB/s (modelled"));
}

#[test]
fn every_refusal_has_a_sentence() {
    let wrong_unit = |expected: &str| AnswerError::WrongUnit {
        given: "m".into(),
        expected: expected.into(),
    };
    for error in [
        AnswerError::Empty,
        AnswerError::Stale,
        AnswerError::OnlyOne,
        AnswerError::IncompleteOrder,
        AnswerError::TooLong,
        AnswerError::NotANumber,
        question("time")
            .mark(SEED, &Answer::Text("1,500".into()), None)
            .unwrap_err(),
        wrong_unit(""),
        wrong_unit("ms"),
        AnswerError::NeedsRun,
        AnswerError::Unmeasured,
    ] {
        let sentence = Locale::ENGLISH.message(&error.message());
        assert!(
            sentence.ends_with('.') && !sentence.contains('{'),
            "{sentence}"
        );
    }
}
