//! `/api/v1/studio`, for `academy course publish` and for the editor's script.

pub(crate) mod draft;
pub(crate) mod files;
pub(crate) mod publications;
pub(crate) mod trying;

use academy_course::Fault;
use axum::Router;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::AppState;

pub(crate) fn routes() -> Router<AppState> {
    Router::new()
        .route(
            "/studio/publications",
            post(publications::create_publication),
        )
        .route(
            "/studio/publications/{id}",
            get(publications::get_publication).delete(publications::cancel_publication),
        )
        .route("/studio/courses/{course}", get(draft::get_course_draft))
        .route("/studio/courses/{course}/archive", get(draft::get_archive))
        .route(
            "/studio/courses/{course}/changes",
            post(draft::change_draft),
        )
        .route(
            "/studio/courses/{course}/files/{*path}",
            get(files::get_file).put(files::put_file),
        )
        .route("/studio/courses/{course}/runs", post(trying::try_program))
        .route(
            "/studio/courses/{course}/runs/{id}",
            get(trying::judge_program),
        )
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct CoursePath {
    #[expect(
        dead_code,
        reason = "it is here for the API's description; `Author` reads it"
    )]
    course: String,
}

/// What is wrong, where, and how to mend it. It is in English.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct CourseFault {
    pub file: String,
    #[schema(required)]
    pub line: Option<usize>,
    pub problem: String,
    pub fix: String,
}

impl From<&Fault> for CourseFault {
    fn from(fault: &Fault) -> Self {
        Self {
            file: fault.file.clone(),
            line: fault.line,
            problem: fault.problem.clone(),
            fix: fault.fix.clone(),
        }
    }
}

pub(crate) fn described(faults: &[Fault]) -> Vec<CourseFault> {
    faults.iter().map(Into::into).collect()
}
