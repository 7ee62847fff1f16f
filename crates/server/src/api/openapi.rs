//! The API's description, made from its handlers and their types.

use axum::Json;
use utoipa::OpenApi;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{self, Content, Ref, RefOr, ResponseBuilder};

use super::{courses, drafts, exercises, following, keeping, queueing, shelf, what_if};
use super::{handouts, progress, tokens};
use crate::error::Refusal;
use crate::grades::api as grades;
use crate::studio::api as studio;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "CUDA Academy",
        version = "1",
        description = "Courses, progress, and running CUDA programs. Sentences come in the \
                       language of `?lang=` or `Accept-Language`."
    ),
    servers((url = "/api/v1")),
    security(("token" = [])),
    components(schemas(Refusal)),
    paths(
        courses::list_courses,
        courses::read_step,
        progress::get_progress,
        handouts::get_handout,
        tokens::get_me,
        tokens::create_token,
        tokens::revoke_token,
        grades::get_grades,
        grades::get_scores,
        grades::get_mistakes,
        grades::put_override,
        grades::delete_override,
        exercises::get_standing,
        exercises::open_hint,
        exercises::give_up,
        drafts::get_draft,
        drafts::put_draft,
        drafts::get_playground_draft,
        drafts::put_playground_draft,
        shelf::list_shelf,
        shelf::shelve_draft,
        queueing::create_run,
        queueing::create_check,
        queueing::create_reference_run,
        queueing::create_lab_run,
        following::list_runs,
        following::get_run,
        following::stream_run,
        what_if::replay_run,
        keeping::cancel_run,
        keeping::get_trace,
        keeping::share_run,
        keeping::unshare_run,
        keeping::list_shares,
        following::get_lab,
        studio::publications::create_publication,
        studio::publications::get_publication,
        studio::publications::cancel_publication,
        studio::draft::get_course_draft,
        studio::draft::change_draft,
        studio::draft::get_archive,
        studio::files::get_file,
        studio::files::put_file,
        studio::trying::try_program,
        studio::trying::judge_program,
        crate::tutor::api::ask_tutor,
        crate::tutor::api::get_conversation,
        crate::tutor::api::clear_conversation,
    )
)]
struct Api;

pub(super) async fn document() -> Json<openapi::OpenApi> {
    Json(description())
}

pub(crate) fn description() -> openapi::OpenApi {
    let mut api = Api::openapi();
    let token = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = api.components.get_or_insert_default();
    components.add_security_scheme("token", token);

    let body = Content::new(Some(Ref::from_schema_name("Refusal")));
    let refusal = ResponseBuilder::new()
        .description("A refusal")
        .content("application/json", body);
    components
        .responses
        .insert("Refusal".to_owned(), refusal.build().into());
    let items = api.paths.paths.values_mut();
    for operation in items
        .flat_map(|item| {
            [
                &mut item.get,
                &mut item.post,
                &mut item.put,
                &mut item.delete,
            ]
        })
        .flatten()
    {
        let refusal = RefOr::Ref(Ref::from_response_name("Refusal"));
        operation
            .responses
            .responses
            .insert("default".to_owned(), refusal);
        // They would be the names of our modules.
        operation.tags = None;
    }
    api
}
