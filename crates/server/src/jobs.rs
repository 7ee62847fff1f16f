//! Queueing a visitor's work, for the API and the pages alike.

use std::time::Duration;

use academy_store::{ExerciseKey, NewJob, Purpose, Run, RunId, RunState, UserId};
use academy_trace::Bytes;
use academy_trace::lab::Lab;
use academy_trace::protocol::{Submission, Task};

use crate::wakers::Alarm;
use crate::{AppState, Error, Result, Visitor};

pub enum Job {
    /// Compile only.
    Check(Code),
    Run(Code),
    /// A run that marks its exercise solved if it passes.
    Submit(Code),
    /// A run of the exercise's own solution.
    Reference(Code),
    Lab(Lab),
}

pub struct Code {
    pub source: String,
    /// `None` for a whole program.
    pub exercise: Option<ExerciseKey>,
}

/// Durable on return.
pub async fn queue(
    state: &AppState,
    visitor: &Visitor,
    job: Job,
    idempotency_key: Option<String>,
) -> Result<RunId> {
    if !visitor.may_run(state) {
        return Err(Error::SignInRequired);
    }
    let purpose = match job {
        Job::Submit(_) => Purpose::Submit,
        Job::Reference(_) => Purpose::Reference,
        _ => Purpose::Try,
    };
    let is_check = matches!(job, Job::Check(_));
    let (mut graded_by, mut needs_gpu, mut allowances) = (None, false, Vec::new());
    let task = match job {
        Job::Lab(lab) => Task::Lab { lab },
        Job::Check(code) | Job::Run(code) | Job::Submit(code) | Job::Reference(code) => {
            check_source(state, &code.source)?;
            let mut submission = Submission {
                source: code.source,
                exercise: None,
            };
            if let Some(key) = code.exercise {
                let course = state.course_for(visitor, &key.course).await?;
                let exercise = course.exercise("", &key.exercise)?;
                submission.exercise = Some(Box::new(exercise.spec.clone()));
                // Only what is graded is limited, or waits for a GPU: Run stays free and prompt.
                if purpose == Purpose::Submit {
                    let terms = course.terms(&exercise.lesson);
                    (needs_gpu, allowances) = (terms.needs_gpu(), terms.exercise_allowances());
                }
                graded_by = Some((key, course.version));
            } else if purpose == Purpose::Submit {
                return Err(Error::invalid("exercise", "api-submit-needs-exercise"));
            }
            match is_check {
                true => Task::Check(submission),
                false => Task::Run(submission),
            }
        }
    };
    let job = NewJob {
        user: visitor.writer(state).await?,
        task,
        exercise: graded_by,
        purpose,
        idempotency_key,
        needs_gpu,
        allowances,
    };
    Ok(state
        .store
        .enqueue(&job, state.config.jobs_per_learner)
        .await?)
}

/// The run once it is done, or as it stands after `patience`. For a page with no script.
pub async fn wait(state: &AppState, user: UserId, id: RunId, patience: Duration) -> Result<Run> {
    let mut follower = Follower::start(state, user, id).await?;
    let done = async { while follower.run.state != RunState::Done && follower.advance().await {} };
    let _ = tokio::time::timeout(patience, done).await;
    Ok(follower.run)
}

/// Keeps up with one run.
pub(crate) struct Follower {
    pub run: Run,
    pub state: AppState,
    user: UserId,
    alarm: Alarm,
}

impl Follower {
    pub async fn start(state: &AppState, user: UserId, id: RunId) -> Result<Self> {
        let alarm = state.wakers.run(id);
        let run = state.store.run(user, id).await?.ok_or(Error::NotFound)?;
        let wait = Duration::from_secs(5);
        Ok(Self {
            run,
            state: state.clone(),
            user,
            alarm: alarm.ok_or(Error::TooManyRequests { wait })?,
        })
    }

    /// Waits until `run` has changed. False if it will not, or cannot be followed any further.
    pub async fn advance(&mut self) -> bool {
        while (self.run.state != RunState::Done || self.run.is_inspecting())
            && self.alarm.wait(self.poll()).await
        {
            match self.state.store.run(self.user, self.run.id).await {
                Ok(Some(run)) if run == self.run => {}
                Ok(Some(run)) => {
                    self.run = run;
                    return true;
                }
                Err(error) if error.is_outage() => {}
                Ok(None) | Err(_) => break,
            }
        }
        false
    }

    /// A change of state wakes us, but a move up the queue does not: that would have every
    /// follower ask after every claim. Those further back look less often.
    fn poll(&self) -> Duration {
        let millis = self.run.position.map_or(2000, |position| position * 25);
        Duration::from_millis(millis.clamp(500, 15_000).into())
    }
}

pub(crate) fn check_source(state: &AppState, source: &str) -> Result<()> {
    let (size, limit) = (Bytes(source.len() as u64), state.config.limits.source_bytes);
    if size > limit {
        return Err(Error::SourceTooLarge { size, limit });
    }
    if source.contains('\0') {
        return Err(Error::invalid("source", "api-source-has-nul"));
    }
    Ok(())
}
