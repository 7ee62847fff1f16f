//! A class's first page: for a learner their assignments, and for staff how things stand.

use academy_course::Lesson;
use academy_store::{Assignment, ClassMember, ClassRole, Enrolment};
use askama::Template;
use axum::extract::State;
use axum::http::header::SET_COOKIE;
use axum::response::{AppendHeaders, IntoResponse, Redirect, Response};

use super::{Member, Staff};
use crate::access::{Duty, Viewing};
use crate::grades::{OwnScores, unread_notice};
use crate::pages::journey::{Journey, progress_of};
use crate::pages::page::render;
use crate::pages::stage::Stage;
use crate::pages::{Page, urls};
use crate::{AppState, CourseView, Error, Result, Visitor, cookies};

#[derive(Template)]
#[template(path = "classes/learner.html")]
struct Learner<'a> {
    page: &'a Page,
    member: &'a Member,
    journey: &'a Journey<'a>,
    work: Vec<Work<'a>>,
    staff: Vec<ClassMember>,
    scores: OwnScores,
    unread: String,
}

struct Work<'a> {
    stage: &'a Stage<'a>,
    duty: Duty<'a>,
    /// Names its message, and then its badge's class.
    status: (&'static str, &'static str),
}

#[derive(Template)]
#[template(path = "classes/overview.html")]
struct Overview<'a> {
    page: &'a Page,
    member: &'a Member,
    course: &'a CourseView,
    assigned: Vec<(&'a Lesson, &'a Assignment)>,
    learners: usize,
    invited: usize,
}

pub async fn show(State(state): State<AppState>, mut member: Member) -> Result<Response> {
    let (page, id) = (Page::new(&member.visitor), member.class.id);
    let course = state
        .course_for(&member.visitor, &member.class.course)
        .await?;
    if page.viewing.is_some_and(|viewing| viewing.class == id) {
        member.role = ClassRole::Learner;
    }
    if !member.role.is_staff() {
        let enrolment = course.enrolments().iter().find(|it| it.class.id == id);
        let enrolment = enrolment.ok_or(Error::NotFound)?;
        let progress = progress_of(&state, &member.visitor, &course.id).await?;
        let journey = Journey::new(&course, &page, &progress);
        let work = journey.stages.iter();
        return render(&Learner {
            page: &page,
            member: &member,
            journey: &journey,
            scores: OwnScores::load(&state, &member).await?,
            unread: unread_notice(&state, &member.visitor).await?,
            work: work
                .filter_map(|stage| Work::new(&course, enrolment, stage))
                .collect(),
            staff: state.store.members_from(id, ClassRole::Assistant).await?,
        });
    }
    let members = state.store.members(id).await?;
    let assignments = state.store.assignments(id).await?;
    let lessons = course.edition(page.locale.tag()).lessons.iter();
    let assignment = |id: &str| assignments.iter().find(|it| it.lesson == id);
    render(&Overview {
        page: &page,
        member: &member,
        course: &course,
        assigned: lessons
            .filter_map(|it| Some((it, assignment(&it.id)?)))
            .collect(),
        learners: members.iter().filter(|it| !it.role.is_staff()).count(),
        invited: state.store.invitations(id).await?.len(),
    })
}

impl<'a> Work<'a> {
    fn new(course: &CourseView, enrolment: &'a Enrolment, stage: &'a Stage<'a>) -> Option<Self> {
        let duty = Duty::new(enrolment, &stage.lesson.id)?;
        let status = if !stage.is_open {
            ("closed", "")
        } else if stage.is_done() {
            ("done", "ok")
        } else if duty.is_overdue(course.now) && duty.class.ended_at.is_none() {
            ("overdue", "warning")
        } else if stage.tallies().iter().any(|(_, tally)| tally.done > 0) {
            ("started", "info")
        } else {
            ("new", "")
        };
        Some(Self {
            stage,
            duty,
            status,
        })
    }
}

pub async fn view_as_learner(State(state): State<AppState>, staff: Staff) -> Result<Response> {
    let course = state
        .course_for(&staff.visitor, &staff.class.course)
        .await?;
    // What they tried out would be graded there.
    if (course.enrolments().iter()).any(|it| it.role == Some(ClassRole::Learner)) {
        return Err(Error::invalid("class", "classes-viewing-enrolled"));
    }
    let (class, since) = (staff.class.id, course.now);
    let value = Viewing { class, since }.cookie_value(staff.user.id);
    Ok(remember(&state, &value, &staff.href("")))
}

/// Open to anyone, as the class may be gone by now.
pub async fn stop_viewing(State(state): State<AppState>, visitor: Visitor) -> Result<Response> {
    let mut back = "/classes".to_owned();
    if let Some(viewing) = Viewing::of(&visitor)
        && let Some((class, Some(_))) = state
            .store
            .class_for(viewing.class, visitor.user_id())
            .await?
    {
        back = format!("/classes/{}", class.id);
    }
    Ok(remember(&state, "", &back))
}

fn remember(state: &AppState, value: &str, next: &str) -> Response {
    let cookie = cookies::set(&state.config, Viewing::COOKIE, value);
    let headers = AppendHeaders(cookie.map(|cookie| (SET_COOKIE, cookie)));
    (headers, Redirect::to(next)).into_response()
}
