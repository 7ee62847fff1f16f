//! The loops that run beside the requests. Each outlives a database that comes and goes.

use std::time::{Duration, Instant};

use academy_store::{Notice, Notices};
use tokio::time::sleep;

use crate::AppState;

const RETRY: Duration = Duration::from_secs(1);
const COURSE_POLL: Duration = Duration::from_secs(30);
const CLEAN_UP_INTERVAL: Duration = Duration::from_mins(10);

pub(crate) async fn relay_notices(state: AppState, mut notices: Notices) {
    loop {
        let notice = match notices.next().await {
            Ok(notice) => notice,
            Err(error) => {
                tracing::warn!("cannot listen for changes: {error}");
                sleep(RETRY).await;
                Notice::Missed
            }
        };
        state.wakers.wake(notice);
    }
}

pub(crate) async fn follow_courses(state: AppState) {
    let mut alarm = state.wakers.courses();
    loop {
        if let Err(error) = state.catalogue.refresh(&state.store).await {
            tracing::warn!("cannot look for new course versions: {error}");
        }
        if !alarm.wait(COURSE_POLL).await {
            return;
        }
    }
}

pub(crate) async fn expire_leases(state: AppState) {
    // No worker could renew a lease while the server or the database was away, so after either
    // they get one lease's time to do so.
    let mut pause = state.config.lease;
    loop {
        sleep(pause).await;
        let expired = async {
            // The pool waits out a short outage, and then reports none.
            let asked = Instant::now();
            state.store.ping().await?;
            if asked.elapsed() > state.config.lease / 4 {
                return Ok(state.config.lease);
            }
            state.store.expire_leases().await?;
            state.store.expire_inspections().await?;
            Ok::<_, academy_store::Error>(state.config.lease / 10)
        };
        pause = match expired.await {
            Ok(pause) => pause,
            Err(error) => {
                tracing::warn!("cannot look for lost jobs: {error}");
                state.config.lease
            }
        };
    }
}

pub(crate) async fn clean_up(state: AppState) {
    loop {
        let cleaned = async {
            state.store.clean_up().await?;
            state
                .store
                .trim_runs(state.config.reports_per_learner)
                .await
        };
        if let Err(error) = cleaned.await {
            tracing::warn!("cannot clean up: {error}");
        }
        sleep(CLEAN_UP_INTERVAL).await;
    }
}
