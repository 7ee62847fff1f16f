//! Which worker gets which job, and what is kept of it.

use academy_store::testing::fresh_store;
use academy_store::{DeviceState, Error, RunState};
use academy_trace::Bytes;
use academy_trace::protocol::Leave;

use crate::*;

async fn states(store: &Store) -> Vec<DeviceState> {
    let devices = store.devices().await.unwrap();
    devices.iter().map(|device| device.state).collect()
}

#[tokio::test]
async fn a_drained_gpu_finishes_its_job_and_only_a_gpu_takes_a_gpu_classs_run() {
    let store = fresh_store().await;
    let user = guest(&store).await;
    let gpu = worker(&store, Backend::Gpu).await;
    let emulator = worker(&store, Backend::Emulator).await;
    run(&store, user, "held").await;
    let held = claim(&store, &gpu).await.unwrap();
    assert!(store.drain(None, &gpu, true).await.unwrap());
    assert_eq!(states(&store).await[0], DeviceState::Draining);
    store.finish(&ending(&held, Status::Ran)).await.unwrap();
    assert_eq!(states(&store).await[0], DeviceState::Drained);

    let job = NewJob {
        needs_gpu: true,
        ..NewJob::new(user, Task::Run(program("graded")))
    };
    let graded = store.enqueue(&job, JOB_LIMIT).await.unwrap();
    let free = run(&store, user, "free").await;
    assert!(claim(&store, &gpu).await.is_none());
    assert_eq!(id_of(&claim(&store, &emulator).await.unwrap()), free);
    assert!(claim(&store, &emulator).await.is_none());
    let shown = store.run(user, graded).await.unwrap().unwrap();
    assert_eq!((shown.workers_online, shown.needs_gpu), (0, true));

    store.drain(None, &gpu, false).await.unwrap();
    assert_eq!(id_of(&claim(&store, &gpu).await.unwrap()), graded);
}

#[tokio::test]
async fn leaving_gives_jobs_back_and_only_a_fault_counts_against_them() {
    let store = fresh_store().await;
    let user = guest(&store).await;
    let id = run(&store, user, "").await;
    for fault in [
        None,
        None,
        None,
        None,
        Some("ECC"),
        Some("ECC"),
        Some("ECC"),
    ] {
        let worker = worker(&store, Backend::Gpu).await;
        assert_eq!(id_of(&claim(&store, &worker).await.unwrap()), id);
        let leave = Leave {
            worker: worker.clone(),
            fault: fault.map(str::to_owned),
        };
        store.leave("another token", &leave).await.unwrap();
        assert_eq!(states(&store).await, [DeviceState::Ready]);
        store.leave(TOKEN, &leave).await.unwrap();
        let left = Vec::from_iter(fault.map(|_| DeviceState::Faulty));
        assert_eq!(states(&store).await, left);
        let refused = store.claim(TOKEN, &worker, LEASE).await;
        assert!(matches!(refused, Err(Error::UnknownWorker)));
    }
    let shown = store.run(user, id).await.unwrap().unwrap();
    assert_eq!((shown.state, shown.workers_online), (RunState::Done, 0));
}

#[tokio::test]
async fn a_job_that_kills_workers_takes_no_other_with_it() {
    let store = fresh_store().await;
    let (culprit, bystander) = (guest(&store).await, guest(&store).await);
    let killer = run(&store, culprit, "").await;
    let innocent = run(&store, bystander, "").await;
    for _ in 0..3 {
        let worker = worker(&store, Backend::Gpu).await;
        while claim(&store, &worker).await.is_some() {}
        lose_lease(&store, killer).await;
        lose_lease(&store, innocent).await;
    }
    let state = async |user, id| store.run(user, id).await.unwrap().unwrap().state;
    assert_eq!(state(culprit, killer).await, RunState::Done);
    assert_eq!(state(bystander, innocent).await, RunState::Queued);
}

#[tokio::test]
async fn one_learner_cannot_fill_a_gpus_slots() {
    let store = fresh_store().await;
    let worker = worker(&store, Backend::Gpu).await;
    store
        .execute_for_test("UPDATE workers SET slots = 12")
        .await;
    let (flooder, other) = (guest(&store).await, guest(&store).await);
    run(&store, flooder, "first").await;
    let second = run(&store, flooder, "second").await;
    let first = claim(&store, &worker).await.unwrap();
    assert!(claim(&store, &worker).await.is_none());
    let later = run(&store, other, "").await;
    assert_eq!(id_of(&claim(&store, &worker).await.unwrap()), later);
    store.finish(&ending(&first, Status::Ran)).await.unwrap();
    assert_eq!(id_of(&claim(&store, &worker).await.unwrap()), second);
}

#[tokio::test]
async fn the_wait_is_estimated_from_jobs_that_had_to_wait() {
    let store = fresh_store().await;
    let worker = worker(&store, Backend::Gpu).await;
    store.execute_for_test("UPDATE workers SET slots = 2").await;
    let mut runs = Vec::new();
    for _ in 0..10 {
        let user = guest(&store).await;
        runs.push((user, run(&store, user, "").await));
    }
    let (user, last) = runs[9];
    let mut estimates = Vec::new();
    for (waited, held, is_alone) in [
        (9, 1, true),
        (-1, 1, false),
        (9, 1000, false),
        (9, 3000, false),
    ] {
        let lease = claim(&store, &worker).await.unwrap();
        if is_alone {
            // From now on, this one fills the other slot.
            claim(&store, &worker).await.unwrap();
        }
        let backdate = format!(
            "UPDATE queue SET crowded_since = crowded_since - interval '{held} s',
                              queued_at = now() - interval '{} s' WHERE token IS NOT NULL",
            waited + held
        );
        store.execute_for_test(&backdate).await;
        store.finish(&ending(&lease, Status::Ran)).await.unwrap();
        let shown = store.run(user, last).await.unwrap().unwrap();
        estimates.push(shown.wait_seconds.map(|seconds| seconds / 100));
    }
    // Sixth with two slots, and then fifth.
    assert_eq!(estimates, [None, None, Some(40), Some(70)]);
}

#[tokio::test]
async fn past_the_budget_the_oldest_reports_keep_only_their_verdicts_unless_shared() {
    let store = fresh_store().await;
    let (user, worker) = (guest(&store).await, worker(&store, Backend::Gpu).await);
    let mut runs = Vec::new();
    for _ in 0..3 {
        runs.push(attempt(&store, user, true).await);
        let mut finish = ending(&claim(&store, &worker).await.unwrap(), Status::Passed);
        if let Outcome::Report(report) = &mut finish.outcome {
            // Postgres cannot make this much smaller.
            report.stdout = (0..1000)
                .map(|_| Secret::generate("").to_string())
                .collect();
        }
        store.finish(&finish).await.unwrap();
    }
    store.share(user, runs[0]).await.unwrap();
    store.trim_runs(Bytes::kib(100)).await.unwrap();
    let mut kept = Vec::new();
    for id in runs {
        let Some(Outcome::Report(report)) = store.run(user, id).await.unwrap().unwrap().outcome
        else {
            panic!("no report")
        };
        assert_eq!(report.status, Status::Passed);
        kept.push(report.stdout.len());
    }
    assert_eq!(kept, [64_000, 2051, 64_000]);
}

#[tokio::test]
async fn a_worker_from_before_an_upgrade_of_the_protocol_has_to_say_hello_again() {
    let store = fresh_store().await;
    let worker = worker(&store, Backend::Gpu).await;
    store
        .execute_for_test("UPDATE workers SET protocol = 0")
        .await;
    let claimed = store.claim(TOKEN, &worker, LEASE).await;
    assert!(matches!(claimed, Err(Error::UnknownWorker)));
}
