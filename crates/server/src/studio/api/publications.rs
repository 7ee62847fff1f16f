//! Publishing a zipped folder, and following a publication to its end.

use std::sync::Arc;

use academy_course::{CourseFiles, Faults};
use academy_i18n::Locale;
use academy_store::studio::{self, Origin};
use academy_store::{CourseAccess, PublicationId};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::{CourseFault, described};
use crate::pages::urls;
use crate::studio::author::Instructor;
use crate::studio::publishing::{self, Request};
use crate::studio::reading::Reading;
use crate::studio::refusals::check_note;
use crate::studio::warnings;
use crate::{Error, Result};

#[derive(Serialize, ToSchema)]
pub(crate) struct Publication {
    #[schema(value_type = String, format = "uuid")]
    pub id: PublicationId,
    pub course: String,
    /// `checking`, then `published`, `passed`, `refused`, `failed`, `superseded` or `cancelled`.
    pub state: &'static str,
    /// The state, in the reader's language.
    pub message: String,
    pub done: usize,
    pub total: usize,
    /// Programs that have passed before, and are not in `total`.
    pub reused: i32,
    pub workers_online: i64,
    pub faults: Vec<CourseFault>,
    /// They do not stop a publication.
    pub gaps: Vec<CourseFault>,
    #[schema(inline)]
    pub programs: Vec<Program>,
    /// This and the next two are null until it is published.
    #[schema(required)]
    pub version: Option<i32>,
    #[schema(required)]
    pub access: Option<&'static str>,
    #[schema(required)]
    pub url: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Program {
    pub file: String,
    /// `queued`, `running`, `ok`, `fault` or `unknown`.
    pub state: String,
}

impl Publication {
    pub fn of(it: &studio::Publication, locale: Locale) -> Result<Self> {
        let faults = it.trials.iter().filter_map(|trial| trial.fault.clone());
        let read = |json| serde_json::from_value::<Vec<CourseFault>>(json).map_err(Error::internal);
        let mut faults = read(faults.collect())?;
        // A broken oracle is one fault, however many programs meet it.
        faults.dedup_by(|a, b| (&a.file, &a.problem) == (&b.file, &b.problem));
        let programs = it.trials.iter().map(|trial| Program {
            file: trial.file.clone(),
            state: trial.state.clone(),
        });
        Ok(Self {
            id: it.id,
            course: it.course.clone(),
            state: it.state.as_str(),
            message: locale.message(&publishing::sentence(it)),
            done: publishing::done(it),
            total: it.trials.len(),
            reused: it.reused,
            workers_online: it.workers_online,
            faults,
            gaps: read(it.gaps.clone())?,
            programs: programs.collect(),
            version: it.release,
            access: it.access.map(CourseAccess::as_str),
            url: it.release.map(|_| urls::course(&it.course)),
        })
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(default)]
#[into_params(parameter_in = Query)]
pub(crate) struct Options {
    /// For the course's history.
    note: Option<String>,
    /// `public`, `readable` or `private`. Without it a course keeps its own, and a new one is private.
    #[param(value_type = Option<String>)]
    access: Option<CourseAccess>,
    /// Publish despite warnings.
    confirm: Option<bool>,
}

/// Check a zipped course and publish it
#[utoipa::path(
    post,
    path = "/studio/publications",
    params(Options),
    request_body(content_type = "application/zip"),
    responses(
        (status = CREATED, body = Publication),
        (status = CONFLICT, description = "`unconfirmed`, with `warnings`: a list of sentences"),
        (status = UNPROCESSABLE_ENTITY, description = "`course-faults`, with `faults`"),
    )
)]
pub(crate) async fn create_publication(
    Instructor {
        state,
        user,
        visitor,
    }: Instructor,
    Query(options): Query<Options>,
    zip: Bytes,
) -> Result<Response> {
    let locale = visitor.locale;
    let note = check_note(&options.note.unwrap_or_default())?;
    let read = move || CourseFiles::from_zip(&zip).map(Reading::of);
    let faulty = |faults: &[_]| {
        let status = StatusCode::UNPROCESSABLE_ENTITY;
        refusal(
            status,
            "course-faults",
            locale,
            "faults",
            json!(described(faults)),
        )
    };
    let reading = match state.readings.work(Some(user.id), read).await? {
        Ok(reading) => reading,
        Err(Faults(faults)) => return Ok(faulty(&faults)),
    };
    let Some(course) = reading.review.course() else {
        return Ok(faulty(&reading.review.faults));
    };
    // Another's course is refused further on, and nothing is told of it here.
    let known = state.store.authored(user.id, Some(&course.id)).await?.pop();
    if known.is_some() && options.confirm != Some(true) {
        let mut all = warnings::losses(&state, &course.id, course).await?;
        all.extend(warnings::undoings(&state, user.id, &course.id, &reading.files).await?);
        if !all.is_empty() {
            let all = all.iter().map(|it| locale.message(it)).collect();
            return Ok(refusal(
                StatusCode::CONFLICT,
                "unconfirmed",
                locale,
                "warnings",
                all,
            ));
        }
    }
    let request = Request {
        user: user.id,
        course: course.id.clone(),
        origin: Some(Origin::Upload),
        base: known.and_then(|known| known.release),
        note,
        access: options.access,
    };
    let id = publishing::start(&state, request, Arc::new(reading)).await?;
    let publication = publishing::follow(&state, user.id, id).await?;
    Ok((
        StatusCode::CREATED,
        Json(Publication::of(&publication, locale)?),
    )
        .into_response())
}

/// Follow a publication
#[utoipa::path(
    get,
    path = "/studio/publications/{id}",
    params(("id" = String, Path, format = "uuid")),
    responses((status = OK, body = Publication))
)]
pub(crate) async fn get_publication(
    who: Instructor,
    Path(id): Path<String>,
) -> Result<Json<Publication>> {
    let id = id.parse().map_err(|_| Error::NotFound)?;
    let publication = publishing::follow(&who.state, who.user.id, id).await?;
    Publication::of(&publication, who.visitor.locale).map(Json)
}

/// Cancel a publication that is under way
#[utoipa::path(
    delete,
    path = "/studio/publications/{id}",
    params(("id" = String, Path, format = "uuid")),
    responses((status = OK, body = Publication))
)]
pub(crate) async fn cancel_publication(
    who: Instructor,
    Path(id): Path<String>,
) -> Result<Json<Publication>> {
    publishing::cancel(&who.state, who.user.id, &id).await?;
    get_publication(who, Path(id)).await
}

/// A refusal with a list beside its `error`.
fn refusal(status: StatusCode, code: &str, locale: Locale, name: &str, list: Value) -> Response {
    let error = json!({"code": code, "message": locale.text(&format!("api-{code}"))});
    (status, Json(json!({"error": error, name: list}))).into_response()
}
