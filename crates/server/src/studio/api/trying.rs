//! Running one program of a draft, to see its whole report.

use academy_course::{Trial, Verdict};
use academy_i18n::Locale;
use academy_store::{NewJob, Purpose, RunId};
use academy_trace::protocol::{Outcome, Task};
use axum::Json;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{CourseFault, CoursePath};
use crate::studio::author::Author;
use crate::studio::reading::Reading;
use crate::studio::refusals::invalid;
use crate::{Error, Result};

#[derive(Deserialize, ToSchema, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct DraftProgram {
    /// A starter, a solution, a wrong solution, an example or a question's program.
    file: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftRun {
    #[schema(value_type = String, format = "uuid")]
    id: RunId,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct DraftVerdict {
    /// `ok` if the run went as the course says that it must; else `fault` or `unknown`.
    state: &'static str,
    #[schema(required)]
    fault: Option<CourseFault>,
}

/// Run one program of a course's draft
#[utoipa::path(
    post,
    path = "/studio/courses/{course}/runs",
    params(CoursePath),
    request_body = DraftProgram,
    responses((status = CREATED, body = DraftRun))
)]
pub(crate) async fn try_program(
    author: Author,
    Json(program): Json<DraftProgram>,
) -> Result<(StatusCode, Json<DraftRun>)> {
    let reading = author.read(&author.draft().await?).await?;
    let task = Task::Run(trial(&reading, &program.file)?.submission());
    let job = NewJob {
        // It is nobody's attempt, and is not kept for long.
        purpose: Purpose::Reference,
        ..NewJob::new(author.user.id, task)
    };
    let state = &author.state;
    let id = state
        .store
        .enqueue(&job, state.config.jobs_per_learner)
        .await?;
    Ok((StatusCode::CREATED, Json(DraftRun { id })))
}

/// Judge such a run as publishing would
#[utoipa::path(
    get,
    path = "/studio/courses/{course}/runs/{id}",
    params(CoursePath, ("id" = String, Path, format = "uuid"), DraftProgram),
    responses((status = OK, body = DraftVerdict))
)]
pub(crate) async fn judge_program(
    author: Author,
    Path((_, id)): Path<(String, String)>,
    Query(program): Query<DraftProgram>,
) -> Result<Json<DraftVerdict>> {
    let id = id.parse().map_err(|_| Error::NotFound)?;
    let run = author.state.store.run(author.user.id, id).await?;
    let reading = author.read(&author.draft().await?).await?;
    let verdict = match run.ok_or(Error::NotFound)?.outcome {
        Some(Outcome::Report(mut report)) => {
            Locale::ENGLISH.localise(&mut report);
            trial(&reading, &program.file)?.judge(&report)
        }
        _ => Verdict::OurFault,
    };
    let (state, fault) = match &verdict {
        Verdict::AsStated => ("ok", None),
        Verdict::Fault(fault) => ("fault", Some(fault.into())),
        Verdict::OurFault => ("unknown", None),
    };
    Ok(Json(DraftVerdict { state, fault }))
}

fn trial<'a>(reading: &'a Reading, file: &str) -> Result<Trial<'a>> {
    let mut trials = reading.review.trials().into_iter();
    let trial = trials.find(|trial| trial.path == file);
    trial.ok_or_else(|| invalid("file", "cannot-run", file))
}
