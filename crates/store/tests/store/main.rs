//! The store against a real Postgres.

mod accounts;
mod backup;
mod courses;
mod fleet;
mod managed;
mod progress;
mod queue;
mod queue_model;
mod scoring;

use std::time::Duration;

use academy_store::testing::hello;
use academy_store::{CourseFiles, ExerciseKey, NewJob, Purpose, RunId, Secret, Store, UserId};
use academy_trace::protocol::{Finish, Lease, Outcome, Submission, Task, WorkerId};
use academy_trace::{Backend, Report, Status};

const TOKEN: &str = "a worker's token";
const LEASE: Duration = Duration::from_hours(1);
const JOB_LIMIT: u32 = 4;

async fn guest(store: &Store) -> UserId {
    store.ensure_guest(&Secret::generate(""), 7).await.unwrap()
}

async fn account(store: &Store, email: &str) -> UserId {
    let email = email.parse().unwrap();
    store.ensure_account(&email, None).await.unwrap().id
}

fn program(source: &str) -> Submission {
    Submission {
        source: source.to_owned(),
        exercise: None,
    }
}

async fn run(store: &Store, user: UserId, source: &str) -> RunId {
    let job = NewJob::new(user, Task::Run(program(source)));
    store.enqueue(&job, JOB_LIMIT).await.unwrap()
}

fn exercise() -> ExerciseKey {
    ExerciseKey::new("course", "upload")
}

async fn attempt(store: &Store, user: UserId, submit: bool) -> RunId {
    let version = store.publish("course", &CourseFiles::new()).await.unwrap();
    let job = NewJob {
        exercise: Some((exercise(), version)),
        purpose: if submit {
            Purpose::Submit
        } else {
            Purpose::Try
        },
        ..NewJob::new(user, Task::Run(program("solve")))
    };
    store.enqueue(&job, JOB_LIMIT).await.unwrap()
}

async fn worker(store: &Store, backend: Backend) -> WorkerId {
    store.register_worker(TOKEN, &hello(backend)).await.unwrap()
}

async fn claim(store: &Store, worker: &WorkerId) -> Option<Lease> {
    store.claim(TOKEN, worker, LEASE).await.unwrap()
}

fn id_of(lease: &Lease) -> RunId {
    lease.attempt.job.parse().unwrap()
}

fn ending(lease: &Lease, status: Status) -> Finish {
    let mut report = Report::new(status, None);
    // Tells attempts apart; and a program may print anything.
    report.stdout = format!("\0{}", lease.attempt.token);
    Finish {
        attempt: lease.attempt.clone(),
        outcome: Outcome::Report(Box::new(report)),
    }
}

async fn lose_lease(store: &Store, run: RunId) {
    let sql = format!("UPDATE queue SET lease_until = '-infinity' WHERE run_id = '{run}'");
    store.execute_for_test(&sql).await;
    store.expire_leases().await.unwrap();
}
