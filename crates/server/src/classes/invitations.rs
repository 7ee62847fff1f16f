//! The class's link, and the personal invitations that are still open.

use academy_store::{ClassRole, Invitation};
use askama::Template;
use axum::Form;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use uuid::Uuid;

use super::preview::Upload;
use super::{Instructor, roster};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::spreadsheet::{self, student_id, text};
use crate::{AppState, Error, Result};

#[derive(Template)]
#[template(path = "classes/invitations.html")]
struct Invitations<'a> {
    page: Page,
    member: &'a Instructor,
    /// What precedes a token.
    door: String,
    link: Option<Uuid>,
    invitations: Vec<Invitation>,
    upload: &'a Upload,
    refusal: Option<Refusal>,
}

fn door(state: &AppState) -> String {
    format!("{}/join/", state.config.public_url)
}

pub async fn page(
    state: &AppState,
    member: &Instructor,
    upload: &Upload,
    error: Option<Error>,
) -> Result<Response> {
    let page = Invitations {
        page: member.page("/invitations"),
        member,
        door: door(state),
        link: state.store.class_link(member.class.id).await?,
        invitations: state.store.invitations(member.class.id).await?,
        upload,
        refusal: member.refusal(error),
    };
    render_as(Refusal::status_of(page.refusal.as_ref()), &page)
}

pub async fn show(State(state): State<AppState>, member: Instructor) -> Result<Response> {
    page(&state, &member, &Upload::blank(), None).await
}

#[derive(Deserialize)]
pub struct Link {
    open: bool,
}

pub async fn set_link(
    State(state): State<AppState>,
    member: Instructor,
    Form(link): Form<Link>,
) -> Result<Response> {
    member.check_running()?;
    state
        .store
        .set_class_link(member.class.id, link.open)
        .await?;
    Ok(member.saved("/invitations"))
}

#[derive(Deserialize)]
pub struct Withdrawal {
    /// Or `all`.
    token: String,
}

pub async fn withdraw(
    State(state): State<AppState>,
    member: Instructor,
    Form(Withdrawal { token }): Form<Withdrawal>,
) -> Result<Response> {
    let token = (token != "all").then(|| token.parse().map_err(|_| Error::NotFound));
    state
        .store
        .withdraw_invitations(member.class.id, token.transpose()?)
        .await?;
    Ok(member.saved("/invitations"))
}

/// For a mail merge.
pub async fn download(State(state): State<AppState>, member: Instructor) -> Result<Response> {
    let mut writer = spreadsheet::writer();
    let header = ["email", "name", "student_id", "role", "link"];
    writer.write_record(header).map_err(Error::internal)?;
    for it in state.store.invitations(member.class.id).await? {
        let link = format!("{}{}", door(&state), it.token);
        let (id, role) = (student_id(&it.student_id), it.role.as_str().to_owned());
        let cells = [text(&it.email), text(&it.name), id, role, link];
        writer.write_record(cells).map_err(Error::internal)?;
    }
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (
            CONTENT_DISPOSITION,
            "attachment; filename=\"invitations.csv\"",
        ),
    ];
    Ok((headers, writer.into_inner().map_err(Error::internal)?).into_response())
}
