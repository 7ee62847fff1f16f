//! A person's classes and invitations: on the home page, and on a page of their own.

use academy_store::{ClassRole, ListedClass, Role};
use askama::Template;
use axum::extract::State;
use axum::response::Response;
use uuid::Uuid;

use crate::access::Duty;
use crate::pages::Page;
use crate::pages::page::render;
use crate::{AppState, CourseView, Result, SignedIn, Visitor};

#[derive(Template)]
#[template(path = "classes/shelf.html")]
pub struct Shelf<'a> {
    page: &'a Page,
    courses: &'a [CourseView],
    classes: Vec<ListedClass>,
    /// Each token, with its class's name.
    offers: Vec<(Uuid, String)>,
}

impl<'a> Shelf<'a> {
    /// With `all`, everyone's classes.
    pub async fn new(
        state: &AppState,
        visitor: &Visitor,
        page: &'a Page,
        courses: &'a [CourseView],
        all: bool,
    ) -> Result<Self> {
        let (mut classes, mut offers) = (Vec::new(), Vec::new());
        if let Some(user) = visitor.account() {
            classes = state.store.classes_of(user.id, all).await?;
            offers = state.store.offers(user).await?;
        }
        Ok(Self {
            page,
            courses,
            classes,
            offers,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty() && self.offers.is_empty()
    }

    fn course(&self, listed: &ListedClass) -> Option<&CourseView> {
        self.courses.iter().find(|it| it.id == listed.class.course)
    }

    fn course_title<'b>(&'b self, listed: &'b ListedClass) -> &'b str {
        let edition = self
            .course(listed)
            .map(|it| it.edition(self.page.locale.tag()));
        edition.map_or(&listed.class.course, |it| &it.title)
    }

    /// The learner's next due date.
    fn next_due(&self, listed: &ListedClass) -> Option<String> {
        let course = self.course(listed)?;
        let mut enrolments = course.enrolments().iter();
        let enrolment = enrolments.find(|it| it.class.id == listed.class.id)?;
        let lessons = course.edition(self.page.locale.tag()).lessons.iter();
        let dated =
            lessons.filter_map(|it| Some((Duty::new(enrolment, &it.id)?.due_at?, &it.title)));
        let (at, title) = dated
            .filter(|(at, _)| *at >= course.now && listed.class.ended_at.is_none())
            .min_by_key(|(at, _)| *at)?;
        let message = academy_trace::Message::new("classes-next-due").with("lesson", title);
        Some(
            self.page
                .locale
                .message(&message.with("when", self.page.when(&at))),
        )
    }
}

#[derive(Template)]
#[template(path = "classes/list.html")]
struct List<'a> {
    page: &'a Page,
    shelf: Shelf<'a>,
}

pub async fn show(State(state): State<AppState>, who: SignedIn) -> Result<Response> {
    let page = Page::new(&who.visitor);
    let courses = state.courses_for(&who.visitor).await?;
    let all = who.user.role == Role::Admin;
    let shelf = Shelf::new(&state, &who.visitor, &page, &courses, all).await?;
    render(&List { page: &page, shelf })
}
