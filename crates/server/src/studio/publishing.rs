//! Taking sound files through their trials. Each step can be repeated, by any server.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use academy_course::{Role, Trial, Verdict};
use academy_i18n::Locale;
use academy_store::studio::{
    DueTrial, NewPublication, NewTrial, Origin, Publication, PublicationState, TrialVerdict,
};
use academy_store::{CourseAccess, PublicationId, UserId};
use academy_trace::{Backend, Message};
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::time::{Instant, sleep};

use super::author::stored;
use super::reading::{Reading, Shelf};
use crate::{AppState, Error, Result};

const POLL: Duration = Duration::from_secs(2);
const CLEAN_UP_INTERVAL: Duration = Duration::from_hours(1);

pub struct Request {
    pub user: UserId,
    pub course: String,
    /// `None` for a check that publishes nothing.
    pub origin: Option<Origin>,
    /// The release that its author has been warned against.
    pub base: Option<i32>,
    pub note: String,
    pub access: Option<CourseAccess>,
}

/// `reading` has no faults.
pub async fn start(
    state: &AppState,
    request: Request,
    reading: Arc<Reading>,
) -> Result<PublicationId> {
    let built_in = (state.readings.built_in)
        .get_or_try_init(|| built_in_programs(state))
        .await?;
    let read = reading.clone();
    let parts = state.readings.work(Some(request.user), move || {
        let trials = read.review.trials();
        let trials = trials.iter().map(|trial| NewTrial {
            file: trial.path.clone(),
            fingerprint: fingerprint(trial),
            submission: trial.submission(),
        });
        (trials.collect::<Vec<_>>(), stored(&read.files))
    });
    let (mut trials, files) = parts.await?;
    let all = trials.len();
    trials.retain(|trial| !built_in.contains(&trial.fingerprint));
    let publication = NewPublication {
        user: request.user,
        course: request.course,
        origin: request.origin,
        base: request.base,
        note: request.note,
        access: request.access,
        known: all - trials.len(),
        gaps: json!(reading.review.warnings),
        files,
        trials,
    };
    let id = state.store.start_publication(publication).await?;
    state.readings.put(Shelf::Publication(id), reading);
    Ok(id)
}

/// The publication, as far on as it can be by now.
pub async fn follow(state: &AppState, user: UserId, id: PublicationId) -> Result<Publication> {
    let look = async || {
        state
            .store
            .publication(user, id)
            .await?
            .ok_or(Error::NotFound)
    };
    let mut publication = look().await?;
    if publication.state == PublicationState::Checking {
        advance(state, id).await?;
        publication = look().await?;
    }
    if publication.state == PublicationState::Published {
        // Whoever is told so may ask for the course before our own notice arrives.
        state.catalogue.refresh(&state.store).await?;
    }
    Ok(publication)
}

pub async fn cancel(state: &AppState, user: UserId, id: &str) -> Result<()> {
    let id = id.parse().map_err(|_| Error::NotFound)?;
    let publication = state
        .store
        .publication(user, id)
        .await?
        .ok_or(Error::NotFound)?;
    Ok(state.store.cancel_publication(&publication).await?)
}

/// How many of its trials have a verdict.
pub fn done(publication: &Publication) -> usize {
    let states = publication.trials.iter().map(|trial| trial.state.as_str());
    states
        .filter(|state| !matches!(*state, "queued" | "running"))
        .count()
}

pub fn sentence(publication: &Publication) -> Message {
    let name = match publication.state {
        PublicationState::Checking if publication.workers_online == 0 => "no-worker",
        PublicationState::Refused if !publication.publishes => "faulty",
        state => state.as_str(),
    };
    Message::new(format!("studio-state-{name}"))
        .with("done", done(publication))
        .with("total", publication.trials.len())
        .with("version", publication.release.unwrap_or_default())
}

/// Nobody needs to be watching, nor the server that began a publication to be alive.
pub(crate) async fn carry_on(state: AppState) {
    let mut next_clean_up = Instant::now() + CLEAN_UP_INTERVAL;
    loop {
        sleep(POLL).await;
        let round = async {
            for id in state.store.publications_under_way().await? {
                if let Err(error) = advance(&state, id).await {
                    tracing::warn!("cannot carry on with publication {id}: {error}");
                }
            }
            if Instant::now() >= next_clean_up {
                next_clean_up += CLEAN_UP_INTERVAL;
                state.store.forget_old_publications().await?;
            }
            Ok::<_, Error>(())
        };
        if let Err(error) = round.await {
            tracing::warn!("cannot look for publications: {error}");
        }
    }
}

async fn advance(state: &AppState, id: PublicationId) -> Result<()> {
    while let Some(due) = state.store.due_trial(id).await? {
        let shelf = Shelf::Publication(id);
        let reading = match state.readings.on(&shelf) {
            Some(reading) => reading,
            None => {
                let files = state.store.publication_files(id).await?;
                state.readings.read(None, shelf, files).await?
            }
        };
        let position = due.position;
        let verdict = judge(&reading, due).unwrap_or(TrialVerdict::Unknown);
        state.store.judge_trial(id, position, verdict).await?;
    }
    Ok(state.store.conclude_publication(id).await?)
}

/// `None` where the run says nothing about the program.
fn judge(reading: &Reading, due: DueTrial) -> Option<TrialVerdict> {
    let trials = reading.review.trials();
    let mut trials = trials.iter().filter(|trial| trial.path == due.file);
    let trial = trials.find(|trial| due.fingerprint == fingerprint(trial))?;
    let mut report = due.report?;
    // A fault quotes the report, and is in English.
    Locale::ENGLISH.localise(&mut report);
    match trial.judge(&report) {
        Verdict::AsStated => Some(TrialVerdict::Sound(report.device?.backend)),
        Verdict::Fault(fault) => Some(TrialVerdict::Fault(json!(fault))),
        Verdict::OurFault => None,
    }
}

/// They were checked before the program was released, so a fork runs only what it changes.
async fn built_in_programs(state: &AppState) -> Result<HashSet<[u8; 32]>> {
    let mut all = HashSet::new();
    for (_, version, _) in state.store.built_in_versions().await? {
        let files = state.store.course_files(version).await?;
        let reading = state.readings.read(None, Shelf::Version, files).await?;
        all.extend(reading.review.trials().iter().map(fingerprint));
    }
    Ok(all)
}

/// All that a verdict depends on, but for the worker.
fn fingerprint(trial: &Trial<'_>) -> [u8; 32] {
    let expected = match trial.role {
        Role::Starter(_) => "starter".to_owned(),
        Role::Solution(_) => "solution".to_owned(),
        Role::Wrong(_, wrong) => {
            let failures = [Backend::Gpu, Backend::Emulator].map(|it| wrong.expected(it));
            format!("{failures:?}")
        }
        Role::Example(example) => format!("{:?}", example.ends),
        Role::Prediction(question) => format!("{question:?}"),
    };
    let all = json!([env!("CARGO_PKG_VERSION"), expected, trial.submission()]);
    Sha256::digest(all.to_string()).into()
}
