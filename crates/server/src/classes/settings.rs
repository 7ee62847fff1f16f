//! Making a class, changing its rules, ending it and deleting it.

use academy_store::{Allowance, Class, CourseAccess, NewClass, Policy, Role};
use academy_trace::Backend;
use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::{Instructor, dates, roster};
use crate::accounts::MAX_NAME_CHARS;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, CourseView, Error, Result, SignedIn};

const MAX_CLASSES: usize = 200;

/// As typed, so that a form which is refused comes back as it was.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Fields {
    name: String,
    course: String,
    time_zone: String,
    exercise_attempts: String,
    question_attempts: String,
    late_penalty: String,
    hide_solutions: bool,
    tutor: bool,
    needs_gpu: bool,
}

impl Fields {
    fn of(class: &Class) -> Self {
        let limit = |limit: Option<u32>| limit.map(|it| it.to_string()).unwrap_or_default();
        Self {
            name: class.name.clone(),
            course: class.course.clone(),
            time_zone: class.time_zone.clone(),
            exercise_attempts: limit(class.policy.exercise_attempts),
            question_attempts: limit(class.policy.question_attempts),
            late_penalty: class.policy.late_penalty.to_string(),
            hide_solutions: class.policy.hide_solutions,
            tutor: class.policy.tutor,
            needs_gpu: class.policy.needs_gpu,
        }
    }

    fn name(&self) -> Result<String> {
        let name = roster::name(&self.name).ok().filter(|it| !it.is_empty());
        name.ok_or_else(|| Error::outside("name", "api-bad-name", MAX_NAME_CHARS))
    }

    async fn time_zone(&self, state: &AppState) -> Result<&str> {
        let is_known = dates::zones(state).await?.contains(&self.time_zone);
        let zone = is_known.then_some(self.time_zone.as_str());
        zone.ok_or_else(|| Error::invalid("time_zone", "classes-bad-zone"))
    }

    fn policy(&self) -> Result<Policy> {
        let number = |field, text: &str, id, least, most: u32| match text.trim() {
            "" => Ok(None),
            text => (text.parse().ok().filter(|it| (least..=most).contains(it)))
                .map(Some)
                .ok_or_else(|| Error::outside(field, id, most as usize)),
        };
        let limit = |field, text| number(field, text, "classes-bad-limit", 1, Allowance::MAX);
        let penalty = number(
            "late_penalty",
            &self.late_penalty,
            "classes-bad-penalty",
            0,
            100,
        );
        Ok(Policy {
            exercise_attempts: limit("exercise_attempts", &self.exercise_attempts)?,
            question_attempts: limit("question_attempts", &self.question_attempts)?,
            late_penalty: penalty?.unwrap_or(0),
            hide_solutions: self.hide_solutions,
            tutor: self.tutor,
            needs_gpu: self.needs_gpu,
        })
    }
}

#[derive(Template)]
#[template(path = "classes/new.html")]
struct New {
    page: Page,
    fields: Fields,
    courses: Vec<CourseView>,
    zones: &'static [String],
    /// The zone is a guess, which the browser may better.
    is_guess: bool,
    refusal: Option<Refusal>,
}

/// A class opens a course to its members, so only the course's own authors may open a closed one.
async fn teachable(state: &AppState, who: &SignedIn) -> Result<Vec<CourseView>> {
    if who.user.role < Role::Instructor {
        return Err(Error::Forbidden);
    }
    let mut courses = state.courses_for(&who.visitor).await?;
    courses.retain(|course| course.access == CourseAccess::Public || course.is_author);
    Ok(courses)
}

pub async fn blank(
    State(state): State<AppState>,
    who: SignedIn,
    Query(mut fields): Query<Fields>,
) -> Result<Response> {
    let courses = teachable(&state, &who).await?;
    let own = state.store.classes_of(who.user.id, false).await?;
    let latest = own.into_iter().find(|listed| !listed.class.synthetic);
    let is_guess = latest.is_none();
    let guess = who.visitor.locale.text("classes-usual-zone");
    fields.time_zone = latest.map_or(guess, |listed| listed.class.time_zone);
    // Otherwise the emulator would grade whenever the GPU was away.
    let mut devices = state.store.devices().await?.into_iter();
    fields.needs_gpu = devices.any(|it| it.hello.backend == Backend::Gpu);
    let form = New {
        page: Page::new(&who.visitor),
        zones: dates::zones(&state).await?,
        fields,
        courses,
        is_guess,
        refusal: None,
    };
    render_as(Refusal::status_of(None), &form)
}

pub async fn create(
    State(state): State<AppState>,
    who: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let courses = teachable(&state, &who).await?;
    let created = async {
        if !courses.iter().any(|course| course.id == fields.course) {
            return Err(Error::invalid("course", "classes-bad-course"));
        }
        if state.store.classes_of(who.user.id, false).await?.len() >= MAX_CLASSES {
            return Err(Error::outside("name", "classes-too-many", MAX_CLASSES));
        }
        let class = NewClass {
            name: &fields.name()?,
            course: &fields.course,
            time_zone: fields.time_zone(&state).await?,
            policy: Policy {
                needs_gpu: fields.needs_gpu,
                ..Policy::default()
            },
            synthetic: false,
            instructor: Some(who.user.id),
        };
        Ok(state.store.create_class(&class).await?)
    };
    let refusal = match created.await {
        Ok(class) => return Ok(Redirect::to(&format!("/classes/{}", class.id)).into_response()),
        Err(error) => Refusal::new(&error, &who.visitor),
    };
    let status = refusal.status;
    let form = New {
        page: Page::new(&who.visitor),
        zones: dates::zones(&state).await?,
        fields,
        courses,
        is_guess: false,
        refusal: Some(refusal),
    };
    render_as(status, &form)
}

#[derive(Template)]
#[template(path = "classes/settings.html")]
struct Settings<'a> {
    page: Page,
    member: &'a Instructor,
    fields: Fields,
    zones: &'static [String],
    is_public: bool,
    refusal: Option<Refusal>,
}

async fn form(
    state: &AppState,
    member: &Instructor,
    fields: Fields,
    error: Option<Error>,
) -> Result<Response> {
    let course = state
        .course_for(&member.visitor, &member.class.course)
        .await;
    let form = Settings {
        page: member.page("/settings"),
        member,
        fields,
        zones: dates::zones(state).await?,
        is_public: course.is_ok_and(|course| course.access == CourseAccess::Public),
        refusal: member.refusal(error),
    };
    render_as(Refusal::status_of(form.refusal.as_ref()), &form)
}

pub async fn show(State(state): State<AppState>, member: Instructor) -> Result<Response> {
    form(&state, &member, Fields::of(&member.class), None).await
}

pub async fn save(
    State(state): State<AppState>,
    member: Instructor,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let saved = async {
        let class = Class {
            name: fields.name()?,
            time_zone: fields.time_zone(&state).await?.to_owned(),
            policy: fields.policy()?,
            ..member.class.clone()
        };
        // Submissions from before the end may wait for a GPU that never comes back.
        let needs_gpu = member.class.policy.needs_gpu && class.policy.needs_gpu;
        if class.policy
            != (Policy {
                needs_gpu,
                ..member.class.policy
            })
        {
            member.check_running()?;
        }
        if class != member.class {
            state.store.update_class(&class, member.user.id).await?;
        }
        Ok(member.saved("/settings"))
    };
    match saved.await {
        Err(error) => form(&state, &member, fields, Some(error)).await,
        saved => saved,
    }
}

#[derive(Deserialize)]
pub struct Ending {
    ended: bool,
}

pub async fn end(
    State(state): State<AppState>,
    member: Instructor,
    Form(Ending { ended }): Form<Ending>,
) -> Result<Response> {
    (state.store.end_class(&member.class, member.user.id, ended)).await?;
    Ok(member.saved("/settings"))
}

#[derive(Deserialize)]
pub struct Confirmation {
    confirm: String,
}

pub async fn delete(
    State(state): State<AppState>,
    member: Instructor,
    Form(Confirmation { confirm }): Form<Confirmation>,
) -> Result<Response> {
    if roster::name(&confirm).ok() != roster::name(&member.class.name).ok() {
        let error = Error::invalid("confirm", "classes-delete-mismatch");
        return form(&state, &member, Fields::of(&member.class), Some(error)).await;
    }
    state
        .store
        .delete_class(&member.class, member.user.id)
        .await?;
    Ok(Redirect::to("/classes").into_response())
}
