use std::time::Duration;

use academy_store::testing::fresh_store;
use academy_store::{Email, Error, NewAccount, Role};

use crate::*;

fn new_account(email: &Email) -> NewAccount<'_> {
    NewAccount {
        email,
        name: "Ada",
        password_hash: "hash",
        seed: u64::MAX,
        guest: None,
    }
}

#[test]
fn an_address_has_one_form_however_it_is_typed() {
    for typed in [" Ada@Example.ORG\r\n", "ａｄａ＠ｅｘａｍｐｌｅ．ｏｒｇ"] {
        assert_eq!(typed.parse::<Email>().unwrap().as_str(), "ada@example.org");
    }
    let long = format!("{}@example.org", "a".repeat(Email::MAX_BYTES));
    for bad in [
        "", "ada", "@x", "a@", "a@b@c", "a b@c", "a\0@b", "<a@b>", &long,
    ] {
        assert!(bad.parse::<Email>().is_err(), "{bad:?}");
    }
}

#[tokio::test]
async fn a_session_ends_when_it_expires_or_the_password_changes() {
    let store = fresh_store().await;
    let user = account(&store, "ada@example.org").await;
    let owner = async |session: &Secret| {
        let found = store.session_user(session.as_str()).await.unwrap();
        found.map(|user| user.id)
    };
    let old = store.create_session(user).await.unwrap();
    store
        .execute_for_test("UPDATE sessions SET expires_at = now() + interval '1 hour'")
        .await;
    assert_eq!(owner(&old).await, Some(user));
    // That use extended it.
    let age = |by| format!("UPDATE sessions SET expires_at = expires_at - interval '{by} days'");
    store.execute_for_test(&age(59)).await;
    assert_eq!(owner(&old).await, Some(user));
    store.execute_for_test(&age(61)).await;
    assert_eq!(owner(&old).await, None);
    assert_ne!(store.ensure_guest(&old, 0).await.unwrap(), user);

    let new = store.create_session(user).await.unwrap();
    store.set_password_hash(user, "hash").await.unwrap();
    assert_eq!(owner(&new).await, None);
}

#[tokio::test]
async fn only_its_owner_revokes_an_api_token() {
    let store = fresh_store().await;
    let user = account(&store, "ada@example.org").await;
    let token = store.create_api_token(user, "laptop").await.unwrap();
    let id = store.api_tokens(user).await.unwrap()[0].id;
    assert!(
        !store
            .revoke_api_token(guest(&store).await, id)
            .await
            .unwrap()
    );
    let found = store.api_token_user(token.as_str()).await.unwrap();
    assert_eq!(found.unwrap().id, user);
    assert!(
        store.api_tokens(user).await.unwrap()[0]
            .last_used_at
            .is_some()
    );
    assert!(store.revoke_api_token(user, id).await.unwrap());
    assert_eq!(store.api_token_user(token.as_str()).await.unwrap(), None);
}

#[tokio::test]
async fn set_up_links_make_one_administrator_between_them() {
    let store = fresh_store().await;
    let first = store.create_setup_link().await.unwrap().unwrap();
    let second = store.create_setup_link().await.unwrap().unwrap();
    let emails: [Email; 2] = ["a@example.org", "b@example.org"].map(|text| text.parse().unwrap());
    let [one, other] = emails.each_ref().map(new_account);
    let guessed = store.create_first_admin("guess", &one).await;
    assert!(matches!(guessed, Err(Error::SetupClosed)));

    let results = tokio::join!(
        store.create_first_admin(first.as_str(), &one),
        store.create_first_admin(second.as_str(), &other),
    );
    let ((Ok(admin), Err(Error::SetupClosed)) | (Err(Error::SetupClosed), Ok(admin))) = results
    else {
        panic!("not exactly one administrator");
    };
    assert_eq!(admin.role, Role::Admin);
    assert!(store.create_setup_link().await.unwrap().is_none());
    let demoted = store.set_role(None, admin.id, Role::Learner).await;
    assert!(matches!(demoted, Err(Error::LastAdmin)));
}

#[tokio::test]
async fn signing_up_first_under_the_operators_address_gains_nothing() {
    let store = fresh_store().await;
    let email = "root@example.org".parse().unwrap();
    let early = store.create_account(&new_account(&email)).await.unwrap();
    let again = store.create_account(&new_account(&email)).await;
    assert!(matches!(again, Err(Error::EmailTaken)));
    let session = store.create_session(early.id).await.unwrap();
    let token = store.create_api_token(early.id, "").await.unwrap();

    let link = store.create_setup_link().await.unwrap().unwrap();
    store
        .create_first_admin(link.as_str(), &new_account(&email))
        .await
        .unwrap();
    assert_eq!(store.session_user(session.as_str()).await.unwrap(), None);
    assert_eq!(store.api_token_user(token.as_str()).await.unwrap(), None);
}

#[tokio::test]
async fn asking_for_an_account_again_changes_its_role_only_if_one_is_named() {
    let store = fresh_store().await;
    let email = "ada@example.org".parse().unwrap();
    let mut roles = Vec::new();
    for role in [None, Some(Role::Instructor), None] {
        roles.push(store.ensure_account(&email, role).await.unwrap().role);
    }
    assert_eq!(roles, [Role::Learner, Role::Instructor, Role::Instructor]);
    for (search, count) in [("ＡＤＡ", 1), ("%", 0)] {
        let filter = academy_store::PeopleFilter {
            search,
            ..Default::default()
        };
        assert_eq!(store.people(filter, 0, 10).await.unwrap().1, count);
    }
}

#[tokio::test]
async fn attempts_past_the_limit_wait_for_the_next_window() {
    let store = fresh_store().await;
    let window = Duration::from_hours(1);
    let refused = async || {
        store
            .count_attempt("key", 1, window)
            .await
            .unwrap()
            .is_some()
    };
    assert!(!refused().await);
    store.forgive_attempt("key").await.unwrap();
    assert!(!refused().await);
    assert!(refused().await);
    store
        .execute_for_test("UPDATE throttles SET resets_at = now()")
        .await;
    assert!(!refused().await);
}
