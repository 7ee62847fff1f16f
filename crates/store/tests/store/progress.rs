use academy_store::testing::fresh_store;
use academy_store::{Error, Place, Progress, QuizAnswer, Standing};
use serde_json::json;

use crate::*;

fn pair(first: &str, second: &str) -> (String, String) {
    (first.to_owned(), second.to_owned())
}

#[tokio::test]
async fn the_latest_answer_is_shown_and_a_right_one_is_never_forgotten() {
    let store = fresh_store().await;
    let user = guest(&store).await;
    assert_eq!(
        store.progress(user, "course").await.unwrap(),
        Progress::default()
    );
    for count in 0..120 {
        let answer = json!({"text": format!("\0{count}")});
        let recorded =
            store.record_answer(user, "course", "one", "q", &answer, u64::MAX, count == 3);
        recorded.await.unwrap();
    }
    let progress = store.progress(user, "course").await.unwrap();
    let latest = &progress.answers[&pair("one", "q")];
    let expected = QuizAnswer {
        answer: json!({"text": "\u{0}119"}),
        seed: u64::MAX,
        correct: false,
        ever_correct: true,
        attempts: 101,
        times: latest.times.clone(),
    };
    assert_eq!((latest, latest.times.len()), (&expected, 101));
}

#[tokio::test]
async fn a_draft_from_an_old_revision_does_not_overwrite_newer_text() {
    let store = fresh_store().await;
    let user = guest(&store).await;
    let save = |text, from| store.save_draft(user, None, text, from);
    assert_eq!(save("one", Some(0)).await.unwrap().revision, 1);
    assert_eq!(save("two", Some(1)).await.unwrap().revision, 2);
    assert!(matches!(
        save("stale", Some(1)).await,
        Err(Error::DraftConflict)
    ));
    // A retry of a save whose answer was lost.
    assert_eq!(save("two", Some(1)).await.unwrap().revision, 2);
    assert_eq!(save("forced", None).await.unwrap().revision, 3);
}

#[tokio::test]
async fn a_guests_work_joins_the_account_without_loss() {
    let store = fresh_store().await;
    let (member, guest) = (
        account(&store, "ada@example.org").await,
        guest(&store).await,
    );
    let key = exercise();
    for (user, name) in [(member, "member"), (guest, "guest")] {
        store
            .mark_step_read(user, "course", "one", "both")
            .await
            .unwrap();
        store
            .mark_step_read(user, "course", "one", name)
            .await
            .unwrap();
        let answer = json!(name);
        store
            .record_answer(user, "course", "one", "q", &answer, 0, user == member)
            .await
            .unwrap();
        store.open_hint(user, &key, 1).await.unwrap();
        store
            .save_draft(user, Some(&key), name, None)
            .await
            .unwrap();
    }
    store.open_hint(member, &key, 2).await.unwrap();
    let under_way = attempt(&store, guest, true).await;
    let lease = claim(&store, &worker(&store, Backend::Gpu).await)
        .await
        .unwrap();

    let passed = ending(&lease, Status::Passed);
    tokio::try_join!(store.merge_guest(guest, member), store.finish(&passed)).unwrap();

    let progress = store.progress(member, "course").await.unwrap();
    let steps = ["both", "guest", "member"].map(|step| pair("one", step));
    assert_eq!(progress.steps, steps.into());
    let answer = &progress.answers[&pair("one", "q")];
    assert_eq!(
        (&answer.answer, answer.ever_correct),
        (&json!("guest"), true)
    );
    let standing = Standing {
        hints_opened: 2,
        given_up: false,
        solved: true,
        drafted: true,
    };
    assert_eq!(progress.exercises["upload"], standing);
    let exercise = key.exercise.clone();
    assert_eq!(progress.place, Some(Place::Exercise { exercise }));
    let draft = store.draft(member, Some(&key)).await.unwrap();
    assert_eq!(
        draft.source.zip(draft.displaced),
        Some(pair("guest", "member"))
    );
    assert!(store.run(member, under_way).await.unwrap().is_some());
    assert_eq!(
        store.progress(guest, "course").await.unwrap(),
        Progress::default()
    );
}

#[tokio::test]
async fn an_account_is_never_merged_into_another() {
    let store = fresh_store().await;
    let ada = account(&store, "ada@example.org").await;
    let id = run(&store, ada, "").await;
    store
        .merge_guest(ada, account(&store, "bo@example.org").await)
        .await
        .unwrap();
    assert!(store.run(ada, id).await.unwrap().is_some());
}
