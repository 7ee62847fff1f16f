//! Later due dates for single learners.

use std::collections::HashMap;

use academy_course::Lesson;
use academy_store::{ClassMember, Extension, UserId};
use academy_trace::Message;
use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use time::OffsetDateTime;

use super::{Staff, dates};
use crate::access::when;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Error, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    user: String,
    lesson: String,
    due: String,
}

impl Fields {
    fn user(&self) -> Option<UserId> {
        self.user.parse().ok()
    }
}

#[derive(Template)]
#[template(path = "classes/extensions.html")]
struct Extensions<'a> {
    page: Page,
    member: &'a Staff,
    fields: Fields,
    learners: &'a [ClassMember],
    /// Those with a due date.
    lessons: Vec<(&'a Lesson, OffsetDateTime)>,
    granted: Vec<(&'a ClassMember, &'a Lesson, &'a Extension)>,
    refusal: Option<Refusal>,
}

async fn form(
    state: &AppState,
    member: &Staff,
    fields: Fields,
    error: Option<Error>,
) -> Result<Response> {
    let (page, class) = (member.page("/extensions"), &member.class);
    let course = state.course_for(&member.visitor, &class.course).await?;
    let lessons = &course.edition(page.locale.tag()).lessons;
    let mut learners = state.store.members(class.id).await?;
    learners.retain(|it| !it.role.is_staff());
    learners.sort_by_cached_key(|it| it.name.to_lowercase());
    let assignments = state.store.assignments(class.id).await?;
    let due = |id: &str| assignments.iter().find(|it| it.lesson == id)?.due_at;
    let extensions = state.store.extensions(class.id, None).await?;
    let by_key: HashMap<_, _> = extensions
        .iter()
        .map(|it| ((it.user, &it.lesson), it))
        .collect();
    let pairs = learners
        .iter()
        .flat_map(|learner| lessons.iter().map(move |it| (learner, it)));
    let granted = pairs.filter_map(|(learner, lesson)| {
        Some((learner, lesson, *by_key.get(&(learner.user, &lesson.id))?))
    });
    let form = Extensions {
        page,
        member,
        fields,
        learners: &learners,
        lessons: lessons
            .iter()
            .filter_map(|it| Some((it, due(&it.id)?)))
            .collect(),
        granted: granted.collect(),
        refusal: member.refusal(error),
    };
    render_as(Refusal::status_of(form.refusal.as_ref()), &form)
}

pub async fn show(
    State(state): State<AppState>,
    member: Staff,
    Query(fields): Query<Fields>,
) -> Result<Response> {
    form(&state, &member, fields, None).await
}

pub async fn grant(
    State(state): State<AppState>,
    member: Staff,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let granted = async {
        member.check_running()?;
        let (class, store) = (&member.class, &state.store);
        let assignments = store.assignments(class.id).await?;
        let usual = assignments.iter().find(|it| it.lesson == fields.lesson);
        let usual = usual.and_then(|it| it.due_at);
        let usual = usual.ok_or_else(|| Error::invalid("lesson", "classes-extension-lesson"))?;
        let due = dates::read_due(&state, class, &fields.due).await?;
        if due <= Some(usual) {
            let usual = when(member.visitor.locale, usual);
            let why = Message::new("classes-extension-early").with("when", usual);
            return Err(Error::Invalid { field: "due", why });
        }
        match fields.user() {
            Some(user)
                if store
                    .extend(class, member.user.id, user, &fields.lesson, due)
                    .await? =>
            {
                Ok(member.saved("/extensions"))
            }
            _ => Err(Error::invalid("user", "classes-extension-learner")),
        }
    };
    match granted.await {
        Err(error) => form(&state, &member, fields, Some(error)).await,
        granted => granted,
    }
}

pub async fn remove(
    State(state): State<AppState>,
    member: Staff,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    member.check_running()?;
    let user = fields.user().filter(|_| !fields.lesson.contains('\0'));
    let (user, actor) = (user.ok_or(Error::NotFound)?, member.user.id);
    state
        .store
        .extend(&member.class, actor, user, &fields.lesson, None)
        .await?;
    Ok(member.saved("/extensions"))
}
