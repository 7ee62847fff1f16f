//! A class's members: the list, one member's role, removing and leaving.

use academy_store::{ClassId, ClassMember, ClassRole, Role, UserId};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{Instructor, Member, Staff, roster};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::{render, render_as};
use crate::{AppState, Error, Result};

#[derive(Deserialize)]
pub struct Search {
    #[serde(default)]
    q: String,
}

#[derive(Template)]
#[template(path = "classes/people.html")]
struct People<'a> {
    page: Page,
    member: &'a Staff,
    query: &'a str,
    /// Staff, then learners, each under a message's id.
    groups: [(&'static str, Vec<ClassMember>); 2],
    invited: usize,
}

pub async fn list(
    State(state): State<AppState>,
    member: Staff,
    Query(search): Query<Search>,
) -> Result<Response> {
    let wanted = folded(&search.q);
    let members = state.store.members(member.class.id).await?.into_iter();
    let (staff, learners) = members
        .filter(|it| {
            [&it.name, &it.email, &it.student_id]
                .iter()
                .any(|text| folded(text).contains(&wanted))
        })
        .partition(|it| it.role.is_staff());
    render(&People {
        page: Page::new(&member.visitor),
        member: &member,
        query: &search.q,
        groups: [("classes-staff", staff), ("classes-learners", learners)],
        invited: state.store.invitations(member.class.id).await?.len(),
    })
}

#[derive(Template)]
#[template(path = "classes/person.html")]
struct Person<'a> {
    page: Page,
    member: &'a Instructor,
    person: ClassMember,
    fields: Fields,
    refusal: Option<Refusal>,
}

#[derive(Deserialize)]
pub struct Fields {
    role: ClassRole,
    #[serde(default)]
    name: String,
    #[serde(default)]
    student_id: String,
}

async fn find(state: &AppState, member: &Instructor, user: UserId) -> Result<ClassMember> {
    let mut members = state.store.members(member.class.id).await?.into_iter();
    members.find(|it| it.user == user).ok_or(Error::NotFound)
}

async fn form(
    state: &AppState,
    member: &Instructor,
    user: UserId,
    fields: Option<Fields>,
    error: Option<Error>,
) -> Result<Response> {
    let person = find(state, member, user).await?;
    let form = Person {
        page: member.page(&format!("/people/{user}")),
        member,
        fields: fields.unwrap_or_else(|| Fields {
            role: person.role,
            name: person.name.clone(),
            student_id: person.student_id.clone(),
        }),
        person,
        refusal: member.refusal(error),
    };
    render_as(Refusal::status_of(form.refusal.as_ref()), &form)
}

pub async fn show(
    State(state): State<AppState>,
    member: Instructor,
    Path((_, user)): Path<(ClassId, UserId)>,
) -> Result<Response> {
    form(&state, &member, user, None, None).await
}

pub async fn change(
    State(state): State<AppState>,
    member: Instructor,
    Path((_, user)): Path<(ClassId, UserId)>,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let changed = async {
        let invalid = |field| move |why| Error::Invalid { field, why };
        let name = roster::name(&fields.name).map_err(invalid("name"))?;
        let id = roster::student_id(&fields.student_id).map_err(invalid("student_id"))?;
        if find(&state, &member, user).await?.role.is_staff() != fields.role.is_staff() {
            member.check_running()?;
        }
        let (class, actor) = (&member.class, member.user.id);
        let found = state
            .store
            .change_member(class, actor, user, fields.role, &name, &id);
        found.await?.then_some(()).ok_or(Error::NotFound)
    };
    match changed.await {
        // Whoever has just stepped down may no longer see this page.
        Ok(()) if user == member.user.id && fields.role != ClassRole::Instructor => {
            Ok(Redirect::to(&member.href("")).into_response())
        }
        Ok(()) => Ok(member.saved(&format!("/people/{user}"))),
        Err(error) => form(&state, &member, user, Some(fields), Some(error)).await,
    }
}

pub async fn remove(
    State(state): State<AppState>,
    member: Instructor,
    Path((_, user)): Path<(ClassId, UserId)>,
) -> Result<Response> {
    if !find(&state, &member, user).await?.role.is_staff() {
        member.check_running()?;
    }
    match state
        .store
        .remove_member(&member.class, member.user.id, user)
        .await
    {
        Ok(false) => Err(Error::NotFound),
        Ok(true) if user == member.user.id && member.user.role != Role::Admin => {
            Ok(Redirect::to("/classes").into_response())
        }
        Ok(true) => Ok(member.saved("/people")),
        Err(error) => form(&state, &member, user, None, Some(error.into())).await,
    }
}

pub async fn leave(State(state): State<AppState>, member: Member) -> Result<Redirect> {
    if !member.role.is_staff() {
        member.check_running()?;
    }
    let user = member.user.id;
    state.store.remove_member(&member.class, user, user).await?;
    Ok(Redirect::to("/classes"))
}

/// For searching. Japanese names are typed at either width, and with or without a space.
pub fn folded(text: &str) -> String {
    let letters = text.nfkc().filter(|c| !c.is_whitespace());
    letters.flat_map(char::to_lowercase).collect()
}
