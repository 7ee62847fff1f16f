use academy_store::testing::{fresh_store, hello};
use academy_store::{Error, NewJob, Notice, RunState};
use academy_trace::protocol::Task;
use academy_trace::{Backend, Status};
use tokio::task::JoinSet;

use crate::*;

#[tokio::test]
async fn a_flood_delays_another_learner_by_one_turn() {
    let store = fresh_store().await;
    let (flooder, other) = (guest(&store).await, guest(&store).await);
    let mut flood = Vec::new();
    for source in ["a", "b", "c"] {
        flood.push(run(&store, flooder, source).await);
    }
    let single = run(&store, other, "d").await;
    let shown = store.run(other, single).await.unwrap().unwrap();
    assert_eq!((shown.position, shown.workers_online), (Some(2), 0));

    let worker = worker(&store, Backend::Emulator).await;
    for expected in [flood[0], single, flood[1], flood[2]] {
        assert_eq!(id_of(&claim(&store, &worker).await.unwrap()), expected);
    }
    assert_eq!(claim(&store, &worker).await, None);
}

#[tokio::test(flavor = "multi_thread")]
async fn workers_claiming_at_once_never_share_a_job() {
    let store = fresh_store().await;
    let mut queued = Vec::new();
    for _ in 0..10 {
        let user = guest(&store).await;
        for _ in 0..JOB_LIMIT {
            queued.push(run(&store, user, "").await);
        }
    }
    let mut workers = JoinSet::new();
    for _ in 0..6 {
        let store = store.clone();
        workers.spawn(async move {
            let worker = worker(&store, Backend::Gpu).await;
            let mut taken = Vec::new();
            while let Some(lease) = claim(&store, &worker).await {
                store.finish(&ending(&lease, Status::Ran)).await.unwrap();
                taken.push(id_of(&lease));
            }
            taken
        });
    }
    let mut taken = workers.join_all().await.concat();
    taken.sort();
    queued.sort();
    assert_eq!(taken, queued);
}

#[tokio::test]
async fn an_emulator_leaves_runs_to_a_gpu_only_while_one_is_live() {
    let store = fresh_store().await;
    let emulator = worker(&store, Backend::Emulator).await;
    worker(&store, Backend::Gpu).await;
    let user = guest(&store).await;
    let queued = run(&store, user, "").await;
    let check = NewJob::new(user, Task::Check(program("")));
    let check = store.enqueue(&check, JOB_LIMIT).await.unwrap();

    let age = |by| format!("UPDATE queue SET queued_at = now() + interval '{by}'");
    store.execute_for_test(&age("1 hour")).await;
    assert_eq!(claim(&store, &emulator).await, None);
    store.execute_for_test(&age("-1 hour")).await;
    assert_eq!(id_of(&claim(&store, &emulator).await.unwrap()), check);
    assert_eq!(claim(&store, &emulator).await, None);

    let silence = "UPDATE workers SET seen_at = now() - interval '1 minute' WHERE gpu";
    store.execute_for_test(silence).await;
    assert_eq!(id_of(&claim(&store, &emulator).await.unwrap()), queued);
}

#[tokio::test]
async fn only_a_passed_submission_solves_the_exercise() {
    let store = fresh_store().await;
    let (user, worker) = (guest(&store).await, worker(&store, Backend::Gpu).await);
    for (submit, status, solved) in [
        (false, Status::Passed, false),
        (true, Status::Failed, false),
        (true, Status::Passed, true),
        (true, Status::Crashed, true),
    ] {
        attempt(&store, user, submit).await;
        let lease = claim(&store, &worker).await.unwrap();
        store.finish(&ending(&lease, status)).await.unwrap();
        let standing = store.standing(user, &exercise()).await.unwrap();
        assert_eq!(standing.solved, solved, "{submit} {status:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn requests_with_one_idempotency_key_make_one_run() {
    let store = fresh_store().await;
    let user = guest(&store).await;
    let keyed = move |source| NewJob {
        idempotency_key: Some("key".to_owned()),
        ..NewJob::new(user, Task::Run(program(source)))
    };
    let requests = (0..8).map(|_| {
        let store = store.clone();
        async move { store.enqueue(&keyed("same"), JOB_LIMIT).await.unwrap() }
    });
    let mut ids = JoinSet::from_iter(requests).join_all().await;
    ids.dedup();
    assert_eq!(ids.len(), 1);
    let different = store.enqueue(&keyed("other"), JOB_LIMIT).await;
    assert!(matches!(different, Err(Error::IdempotencyConflict)));
}

#[tokio::test]
async fn revoking_a_token_dismisses_its_workers_and_frees_their_jobs() {
    let store = fresh_store().await;
    let token = store.create_worker_token(None, "rack").await.unwrap();
    let token = token.as_str();
    let twice = store.create_worker_token(None, "rack").await;
    assert!(matches!(twice, Err(Error::NameTaken)));
    let worker = store
        .register_worker(token, &hello(Backend::Gpu))
        .await
        .unwrap();
    let borrowed = store.claim(TOKEN, &worker, LEASE).await;
    assert!(matches!(borrowed, Err(Error::UnknownWorker)));

    let user = guest(&store).await;
    let id = run(&store, user, "").await;
    let lease = store.claim(token, &worker, LEASE).await.unwrap().unwrap();
    assert_eq!(store.worker_tokens().await.unwrap()[0].workers_online, 1);
    assert!(store.revoke_worker_token(None, "rack").await.unwrap());

    assert!(!store.is_worker_token(token).await.unwrap());
    let run = store.run(user, id).await.unwrap().unwrap();
    assert_eq!((run.state, run.workers_online), (RunState::Queued, 0));
    let late = store.finish(&ending(&lease, Status::Ran)).await;
    assert!(matches!(late, Err(Error::LeaseLost)));
}

#[tokio::test]
async fn each_step_of_a_job_is_announced() {
    let store = fresh_store().await;
    let mut notices = store.listen().await.unwrap();
    let id = run(&store, guest(&store).await, "").await;
    let lease = claim(&store, &worker(&store, Backend::Gpu).await)
        .await
        .unwrap();
    store.finish(&ending(&lease, Status::Ran)).await.unwrap();
    for expected in [Notice::Queued, Notice::Changed(id), Notice::Changed(id)] {
        assert_eq!(notices.next().await.unwrap(), expected);
    }
}

#[tokio::test]
async fn clean_up_removes_old_checks_and_unreachable_guests_only() {
    let store = fresh_store().await;
    let (gone, present) = (guest(&store).await, guest(&store).await);
    let member = account(&store, "ada@example.org").await;
    let check = NewJob::new(present, Task::Check(program("")));
    let check = store.enqueue(&check, JOB_LIMIT).await.unwrap();
    let mut runs = vec![(present, check)];
    for user in [gone, present, member] {
        runs.push((user, run(&store, user, "").await));
    }
    let sql = format!(
        "UPDATE sessions SET expires_at = '-infinity' WHERE user_id = {gone};
         DELETE FROM queue; UPDATE runs SET finished_at = now() - interval '1 year'"
    );
    store.execute_for_test(&sql).await;
    store.clean_up().await.unwrap();
    let mut kept = Vec::new();
    for (user, id) in runs {
        kept.push(store.run(user, id).await.unwrap().is_some());
    }
    assert_eq!(kept, [false, false, true, true]);
}
