//! Random histories of the queue, each step compared with a plain model of its promises.

use std::collections::BTreeMap;

use academy_store::testing::fresh_store;
use academy_store::{Error, MAX_ATTEMPTS, NewJob, RunState};
use academy_trace::protocol::{Progress, Stage};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::*;

const LEARNERS: usize = 3;

/// The numbers choose a learner, or one of the leases given so far, current or not.
#[derive(Clone, Debug)]
enum Step {
    Enqueue { learner: usize, check: bool },
    Claim,
    Renew(usize),
    Finish(usize),
    Lose(usize),
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        5 => (0..LEARNERS, prop::bool::weighted(0.3))
            .prop_map(|(learner, check)| Step::Enqueue { learner, check }),
        5 => Just(Step::Claim),
        1 => (0..4usize).prop_map(Step::Renew),
        2 => (0..6usize).prop_map(Step::Finish),
        3 => (0..2usize).prop_map(Step::Lose),
    ]
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    Waiting,
    Leased { token: String, running: bool },
    Finished { token: String },
    Abandoned,
    Superseded,
}

#[derive(Debug)]
struct Job {
    id: RunId,
    user: UserId,
    check: bool,
    attempts: i32,
    state: State,
}

struct History {
    store: Store,
    users: Vec<UserId>,
    /// In order of arrival.
    jobs: Vec<Job>,
    leases: Vec<Lease>,
    /// Waiting jobs by their shown position.
    line: BTreeMap<u32, usize>,
}

/// Only an idle worker takes a job's last attempt.
async fn claim_when_idle(store: &Store) -> Option<Lease> {
    claim(store, &worker(store, Backend::Gpu).await).await
}

impl History {
    async fn apply(&mut self, step: &Step) {
        match *step {
            Step::Enqueue { learner, check } => self.enqueue(self.users[learner], check).await,
            Step::Claim => self.claim().await,
            Step::Renew(back) | Step::Finish(back) | Step::Lose(back) => {
                if let Some(lease) = self.leases.iter().rev().nth(back).cloned() {
                    self.use_lease(step, &lease).await;
                }
            }
        }
        self.compare().await;
    }

    async fn enqueue(&mut self, user: UserId, check: bool) {
        let task = if check { Task::Check } else { Task::Run }(program(""));
        let counted = self.jobs.iter().filter(|job| {
            let held = matches!(job.state, State::Leased { .. });
            job.user == user
                && job.check == check
                && (held || job.state == State::Waiting && !check)
        });
        let full = counted.count() >= JOB_LIMIT as usize;
        let result = self
            .store
            .enqueue(&NewJob::new(user, task), JOB_LIMIT)
            .await;
        if full {
            assert!(matches!(result, Err(Error::TooManyJobs { .. })));
            return;
        }
        for job in &mut self.jobs {
            if job.user == user && job.check && job.state == State::Waiting {
                job.state = State::Superseded;
            }
        }
        self.jobs.push(Job {
            id: result.unwrap(),
            user,
            check,
            attempts: 0,
            state: State::Waiting,
        });
    }

    async fn claim(&mut self) {
        let lease = claim_when_idle(&self.store).await;
        let next = self.line.get(&1).copied();
        assert_eq!(
            lease.as_ref().map(id_of),
            next.map(|next| self.jobs[next].id)
        );
        if let (Some(lease), Some(next)) = (lease, next) {
            self.jobs[next].attempts += 1;
            self.jobs[next].state = State::Leased {
                token: lease.attempt.token.clone(),
                running: false,
            };
            self.leases.push(lease);
        }
    }

    async fn use_lease(&mut self, step: &Step, lease: &Lease) {
        let job = self
            .jobs
            .iter_mut()
            .find(|job| job.id == id_of(lease))
            .unwrap();
        let token = lease.attempt.token.clone();
        let held = matches!(&job.state, State::Leased { token: current, .. } if *current == token);
        let accepted = |result: Result<(), Error>| match result {
            Err(Error::LeaseLost) => false,
            other => other.map(|()| true).unwrap(),
        };
        let after = match step {
            Step::Renew(_) => {
                let progress = Progress {
                    attempt: lease.attempt.clone(),
                    stage: Stage::Running,
                    fraction: None,
                };
                assert_eq!(accepted(self.store.renew(&progress, LEASE).await), held);
                let running = true;
                State::Leased { token, running }
            }
            Step::Finish(_) => {
                let finished = State::Finished { token };
                let result = self.store.finish(&ending(lease, Status::Ran)).await;
                assert_eq!(accepted(result), held || job.state == finished);
                finished
            }
            _ if !held => return,
            _ => {
                lose_lease(&self.store, job.id).await;
                match job.attempts {
                    MAX_ATTEMPTS => State::Abandoned,
                    _ => State::Waiting,
                }
            }
        };
        if held {
            job.state = after;
        }
    }

    async fn compare(&mut self) {
        self.line.clear();
        for (index, job) in self.jobs.iter().enumerate() {
            let run = self.store.run(job.user, job.id).await.unwrap().unwrap();
            let report = run.outcome.map(|outcome| match outcome {
                Outcome::Report(report) => (report.status, report.stdout),
                Outcome::Lab(_) => unreachable!(),
            });
            let expected = match &job.state {
                State::Waiting => (RunState::Queued, None),
                State::Leased { running: false, .. } => (RunState::Compiling, None),
                State::Leased { .. } => (RunState::Running, None),
                State::Finished { token } => {
                    (RunState::Done, Some((Status::Ran, format!("\0{token}"))))
                }
                State::Abandoned => (RunState::Done, Some((Status::PlatformError, String::new()))),
                State::Superseded => (RunState::Done, None),
            };
            assert_eq!((run.state, report), expected, "{job:?}");
            assert_eq!(run.position.is_some(), job.state == State::Waiting);
            if let Some(position) = run.position {
                assert_eq!(self.line.insert(position, index), None);
            }
        }
        assert!(self.line.keys().copied().eq(1..=self.line.len() as u32));
        // Runs before checks; and everyone's nth job, oldest first, before anyone's next.
        let order = self.line.values().map(|&index| {
            let job = &self.jobs[index];
            let earlier = self.jobs[..index].iter().filter(|other| {
                (other.user, other.check, &other.state) == (job.user, job.check, &State::Waiting)
            });
            (job.check, earlier.count())
        });
        assert!(order.is_sorted());
    }
}

#[test]
fn any_history_keeps_turns_and_gives_each_job_one_result() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let store = runtime.block_on(fresh_store());
    let mut runner = TestRunner::new(Config {
        cases: 16,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 200,
        failure_persistence: None,
        ..Config::default()
    });
    let abandoned = std::cell::Cell::new(0);
    let check = async |steps: Vec<Step>| {
        store.execute_for_test("DELETE FROM users").await;
        let mut history = History {
            store: store.clone(),
            users: Vec::new(),
            jobs: Vec::new(),
            leases: Vec::new(),
            line: BTreeMap::new(),
        };
        for _ in 0..LEARNERS {
            history.users.push(guest(&store).await);
        }
        for step in &steps {
            history.apply(step).await;
        }
        // With nothing else going on, the shown positions are the order of service.
        let promised = history.line.values().map(|&index| history.jobs[index].id);
        for id in promised {
            assert_eq!(claim_when_idle(&store).await.as_ref().map(id_of), Some(id));
        }
        let lost = history
            .jobs
            .iter()
            .filter(|job| job.state == State::Abandoned);
        abandoned.set(abandoned.get() + lost.count());
    };
    let histories = prop::collection::vec(step(), 1..60);
    let result = runner.run(&histories, |steps| {
        runtime.block_on(check(steps));
        Ok(())
    });
    result.unwrap();
    assert!(abandoned.get() > 0, "no history reached the last attempt");
}
