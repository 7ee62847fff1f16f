//! A learner's runs and submissions of an exercise, and the one that is open.

use academy_store::grades::{AttemptId, ListedRun};
use academy_store::{ExerciseKey, RunId};
use academy_trace::Status;
use academy_trace::protocol::Outcome;
use tokio::task::spawn_blocking;

use super::diff::Diff;
use super::sheet::Dossier;
use super::syllabus::Kind;
use super::work::{Choice, Standing};
use crate::pages::Page;
use crate::reports::Reader;
use crate::{AppState, Error, Result, Viewer};

/// Of submissions, and as many of runs.
const LISTED: u32 = 100;

pub struct RunLine {
    pub run: ListedRun,
    pub standing: Standing,
}

pub struct Opened {
    pub id: RunId,
    pub title: String,
    /// `None` while it waits, or if it was cancelled; there is then only `code`.
    pub viewer: Option<Viewer>,
    pub code: String,
    /// `None` for the first.
    pub diff: Option<Diff>,
    /// A regrade came to another verdict, and whether that is the report that is shown.
    pub regraded: Option<bool>,
}

impl RunLine {
    pub fn title(&self, page: &Page) -> String {
        match self.standing.number {
            Some(number) => page.t1("grades-attempt", "number", number),
            None if self.run.is_submission => page.t("grades-submission"),
            None => page.t("grades-run"),
        }
    }

    /// Its tone and words.
    pub fn verdict(&self, page: &Page) -> (&'static str, String) {
        let tone = match self.run.status {
            Some(Status::Passed) => "ok",
            None | Some(Status::PlatformError | Status::Unsupported) => "plain",
            Some(_) => "error",
        };
        let name = match self.run.status {
            Some(status) => status.as_str(),
            None if self.run.is_finished => "cancelled",
            None => "waiting",
        };
        (tone, page.variant("grades-status", name))
    }
}

pub async fn runs(
    state: &AppState,
    dossier: &Dossier<'_>,
    choice: Choice,
) -> Result<(Vec<RunLine>, Option<Opened>)> {
    let (book, row) = (&dossier.book, dossier.row());
    if book.items[0].kind != Kind::Exercise {
        return Ok((Vec::new(), None));
    }
    let key = ExerciseKey::new(&book.class.course, &book.items[0].id);
    let best = row.scores[0].best.and_then(|best| match best.attempt.id {
        AttemptId::Run(run) => Some(run),
        AttemptId::Answer(_) => None,
    });
    let commented = dossier.comments.iter().filter_map(|comment| comment.run);
    let also: Vec<_> = commented.chain(best).chain(choice.attempt).collect();
    let listed = state
        .store
        .listed_runs(&book.class, row.learner.id, &key, LISTED, &also);
    let listed = listed.await?.into_iter();
    let lines = listed.map(|run| RunLine {
        standing: dossier.standing(AttemptId::Run(run.id)),
        run,
    });
    let lines: Vec<_> = lines.collect();
    let line = match choice.attempt.or(best) {
        Some(id) => Some((lines.iter().find(|it| it.run.id == id)).ok_or(Error::NotFound)?),
        None => (lines.iter().find(|it| it.run.is_submission)).or(lines.first()),
    };
    let opened = match line {
        Some(line) => Some(open(state, dossier, &key, line, choice.regraded).await?),
        None => None,
    };
    Ok((lines, opened))
}

async fn open(
    state: &AppState,
    dossier: &Dossier<'_>,
    key: &ExerciseKey,
    line: &RunLine,
    wants_regrade: bool,
) -> Result<Opened> {
    let (member, learner, id) = (dossier.member, dossier.row().learner.id, line.run.id);
    let sources = state.store.sources(member.class.id, learner, key, id);
    let sources = sources.await?.ok_or(Error::NotFound)?;
    // A learner is not shown a verdict that their instructor may yet discard.
    let regrade = (sources.regrade).filter(|_| sources.regrade_is_applied || !dossier.is_own);
    let shown = regrade.filter(|_| wants_regrade).unwrap_or(id);
    let viewer = match (state.store.run(learner, shown).await?).and_then(|run| run.outcome) {
        Some(Outcome::Report(report)) => {
            let reader = Reader::new(state, &member.visitor).await?;
            let (page, course) = (&dossier.page, Some(key.course.as_str()));
            Some(Viewer::new(
                &reader,
                page,
                course,
                &sources.source,
                *report,
            )?)
        }
        _ => None,
    };
    let code = sources.source.clone();
    let diff = move || (sources.previous).map(|it| Diff::between(&it, &sources.source));
    Ok(Opened {
        id,
        title: line.title(&dossier.page),
        viewer,
        code,
        diff: spawn_blocking(diff).await.map_err(Error::internal)?,
        regraded: regrade.map(|_| wants_regrade),
    })
}
