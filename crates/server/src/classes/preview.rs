//! A roster's way in. The preview carries its text, so nothing is stored until it is confirmed.

use std::collections::HashSet;

use academy_store::{ClassRole, Invitee};
use askama::Template;
use axum::extract::multipart::MultipartError;
use axum::extract::{Multipart, State};
use axum::response::{IntoResponse, Redirect, Response};

use super::roster::{self, Entry, Roster, Row};
use super::{Instructor, invitations};
use crate::pages::Page;
use crate::pages::page::render;
use crate::{AppState, Error, Result};

pub struct Upload {
    file: Vec<u8>,
    pub text: String,
    pub encoding: String,
    pub role: ClassRole,
    is_confirmed: bool,
}

impl Upload {
    pub fn blank() -> Self {
        Self {
            file: Vec::new(),
            text: String::new(),
            encoding: roster::ENCODINGS[0].to_owned(),
            role: ClassRole::Learner,
            is_confirmed: false,
        }
    }

    async fn read(mut form: Multipart) -> Result<Self> {
        let bad = |error: MultipartError| Error::BadRequest(error.body_text());
        let mut upload = Self::blank();
        while let Some(field) = form.next_field().await.map_err(bad)? {
            match field.name().unwrap_or_default() {
                "file" => upload.file = field.bytes().await.map_err(bad)?.into(),
                "text" => upload.text = field.text().await.map_err(bad)?,
                "encoding" => upload.encoding = field.text().await.map_err(bad)?,
                "confirm" => upload.is_confirmed = true,
                "role" => {
                    let name = field.text().await.map_err(bad)?;
                    let role = ClassRole::ALL.into_iter().find(|it| it.as_str() == name);
                    upload.role = role.ok_or_else(|| Error::BadRequest("unknown role".into()))?;
                }
                _ => {}
            }
        }
        Ok(upload)
    }

    fn roster(&mut self) -> Result<Roster> {
        if !self.file.is_empty() {
            if !self.text.trim().is_empty() {
                return Err(Error::invalid("text", "classes-roster-both"));
            }
            let text = roster::decode(&self.file, &self.encoding)?;
            let roster = Roster::parse(&text)?;
            self.text = text;
            return Ok(roster);
        }
        Roster::parse(&self.text)
    }
}

#[derive(Template)]
#[template(path = "classes/preview.html")]
struct Preview<'a> {
    page: Page,
    member: &'a Instructor,
    upload: &'a Upload,
    header: Option<String>,
    /// Each with the reason.
    skipped: Vec<(&'a Row, String)>,
    /// Each with its line, and what is to happen: `new`, `invited` or `member`.
    people: Vec<(usize, &'a Invitee, &'static str)>,
}

impl Preview<'_> {
    fn count(&self, status: &str) -> usize {
        self.people.iter().filter(|it| it.2 == status).count()
    }
}

pub async fn receive(
    State(state): State<AppState>,
    member: Instructor,
    form: Multipart,
) -> Result<Response> {
    let mut upload = Upload::read(form).await?;
    if !upload.role.is_staff() {
        member.check_running()?;
    }
    let answer = match upload.roster() {
        Ok(roster) if upload.is_confirmed => invite(&state, &member, &upload, &roster).await,
        Ok(roster) => preview(&state, &member, &upload, &roster).await,
        Err(error) => Err(error),
    };
    match answer {
        Err(error) => invitations::page(&state, &member, &upload, Some(error)).await,
        answer => answer,
    }
}

async fn invite(
    state: &AppState,
    member: &Instructor,
    upload: &Upload,
    roster: &Roster,
) -> Result<Response> {
    let people: Vec<_> = roster.people().cloned().collect();
    state
        .store
        .invite(&member.class, member.user.id, &people, upload.role)
        .await?;
    Ok(Redirect::to(&member.href("/invitations?saved#invited")).into_response())
}

async fn preview(
    state: &AppState,
    member: &Instructor,
    upload: &Upload,
    roster: &Roster,
) -> Result<Response> {
    let page = member.page("/invitations");
    let members = state.store.members(member.class.id).await?;
    let members: HashSet<_> = (members.into_iter())
        .flat_map(|it| [Some(it.email), it.roster_email])
        .flatten()
        .collect();
    let invited = state.store.invitations(member.class.id).await?;
    let invited = invited.into_iter().filter(|it| it.role == upload.role);
    let invited: HashSet<_> = invited.map(|it| it.email).collect();
    let (mut skipped, mut people) = (Vec::new(), Vec::new());
    for row in &roster.rows {
        match &row.entry {
            Entry::Fault(why) => skipped.push((row, page.locale.message(why))),
            Entry::Repeat(line) => skipped.push((row, page.t1("classes-row-repeat", "line", line))),
            Entry::Person(person) => {
                let status = match person.email.as_str() {
                    email if members.contains(email) => "member",
                    email if invited.contains(email) => "invited",
                    _ => "new",
                };
                people.push((row.line, person, status));
            }
        }
    }
    let header = roster.header.as_ref().map(|(line, columns)| {
        let message = academy_trace::Message::new("classes-preview-header").with("line", line);
        page.locale
            .message(&message.with("columns", columns.join(", ")))
    });
    render(&Preview {
        page,
        member,
        upload,
        header,
        skipped,
        people,
    })
}
