use std::io::{Read, Write};

use academy_store::testing::{bare_store, fresh_store};
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::*;

async fn backup_of(store: &Store) -> Vec<u8> {
    let mut backup = Vec::new();
    store.back_up(&mut backup).await.unwrap();
    backup
}

fn text_of(backup: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(backup).read_to_string(&mut text).unwrap();
    text
}

fn packed(text: &str) -> Vec<u8> {
    let mut backup = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    backup.write_all(text.as_bytes()).unwrap();
    backup.finish().unwrap()
}

#[tokio::test]
async fn a_restored_site_has_every_row_and_carries_on() {
    let store = fresh_store().await;
    let user = account(&store, "learner@example.org").await;
    let awkward = "\\.\n\\.\r\n\ttab \\N 転送";
    let finished = run(&store, user, awkward).await;
    let lease = claim(&store, &worker(&store, Backend::Gpu).await).await;
    let ended = ending(&lease.unwrap(), Status::Ran);
    store.finish(&ended).await.unwrap();
    let waiting = attempt(&store, user, true).await;
    let backup = backup_of(&store).await;

    let restored = bare_store().await;
    let contents = restored.restore(&backup[..]).await.unwrap();
    assert_eq!((contents["users"], contents["runs"]), (1, 2));
    assert_eq!(text_of(&backup_of(&restored).await), text_of(&backup));
    let source = restored.run_source(user, finished).await.unwrap();
    assert_eq!(source.as_deref(), Some(awkward));
    assert_ne!(account(&restored, "next@example.org").await, user);
    let lease = claim(&restored, &worker(&restored, Backend::Gpu).await).await;
    assert_eq!(id_of(&lease.unwrap()), waiting);
    // The foreign keys are back.
    restored.execute_for_test("DELETE FROM users").await;
    assert_eq!(restored.run(user, finished).await.unwrap(), None);
}

#[tokio::test]
async fn a_table_of_the_operators_does_not_spoil_a_backup() {
    let store = fresh_store().await;
    account(&store, "learner@example.org").await;
    let extra = "CREATE TABLE notes (id serial); INSERT INTO notes DEFAULT VALUES";
    store.execute_for_test(extra).await;
    let backup = backup_of(&store).await;
    let contents = bare_store().await.restore(&backup[..]).await.unwrap();
    assert_eq!((contents["users"], contents.get("notes")), (1, None));
}

#[tokio::test]
async fn a_backup_from_before_a_migration_is_brought_up_to_date() {
    let old = bare_store().await;
    old.migrate_for_test(2).await;
    let insert = "INSERT INTO users (email, seed) VALUES ('old@example.org', 1)";
    old.execute_for_test(insert).await;
    let restored = bare_store().await;
    let contents = restored.restore(&backup_of(&old).await[..]).await.unwrap();
    assert!(!contents.contains_key("runs"));
    let user = account(&restored, "old@example.org").await;
    assert_eq!(user, UserId(1));
    run(&restored, user, "").await;
}

#[tokio::test]
async fn a_bad_backup_is_named_and_leaves_nothing_behind() {
    let store = fresh_store().await;
    account(&store, "learner@example.org").await;
    let backup = backup_of(&store).await;
    let text = text_of(&backup);
    let mut wrong_sum = backup.clone();
    wrong_sum[backup.len() - 6] ^= 1;
    let empty = bare_store().await;
    let release = format!("{{{}}}", env!("CARGO_PKG_VERSION").replace('.', ","));
    for (file, cause) in [
        (Vec::new(), "not a file from"),
        (b"PGDMP".to_vec(), "not a file from"),
        (backup[..backup.len() - 12].to_vec(), "damaged"),
        (wrong_sum, "damaged"),
        (packed(&text[..text.len() - 3]), "cut short"),
        (packed(&text.replace("learner\t", "teacher\t")), "damaged"),
        (
            packed(&text.replacen("{\"format\":1", "{\"format\":2", 1)),
            "later release",
        ),
        (
            packed(&text.replacen("{\"1\":", "{\"9999\":", 1)),
            "later release",
        ),
        (
            packed(&text.replacen(&release, "{9999,0,0}", 1)),
            "later release",
        ),
        (
            packed(&text.replacen("{\"1\":\"", "{\"1\":\"0", 1)),
            "migration 1 differs",
        ),
        (
            packed(&text.replacen("\"users\"", "\"users; --\"", 1)),
            "tables that",
        ),
    ] {
        let error = empty.restore(&file[..]).await.unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    let error = empty.back_up(Vec::new()).await.unwrap_err();
    assert!(error.to_string().contains("holds no site"));
    empty.restore(&backup[..]).await.unwrap();
    let error = empty.restore(&backup[..]).await.unwrap_err();
    assert!(error.to_string().contains("overwrites nothing"));
}
