//! Who may see and do what in a course. A handler gets a course from here and nowhere else.

mod notes;
mod terms;
mod viewing;

use std::ops::Deref;
use std::sync::Arc;

use academy_course::{Block, Edition, Example, Exercise, Lesson};
use academy_store::{Class, ClassRole, CourseAccess, Enrolment, Entitlement, Role};
use time::OffsetDateTime;

use crate::{AppState, Error, Published, Result, Visitor};
pub use notes::{rules, when};
pub use terms::{Duty, Terms};
pub use viewing::Viewing;

/// A course as one visitor may use it, at the time of the request.
#[derive(Clone, Debug)]
pub struct CourseView {
    published: Arc<Published>,
    pub access: CourseAccess,
    /// Or an administrator.
    pub is_author: bool,
    pub now: OffsetDateTime,
    /// An author, or staff of a class, unless they are viewing it as a learner.
    is_staff: bool,
    /// The classes in which the visitor is a learner.
    enrolments: Vec<Enrolment>,
}

impl AppState {
    /// A course that is private to others is not found.
    pub async fn course_for(&self, visitor: &Visitor, id: &str) -> Result<CourseView> {
        let published = self.course(id)?;
        let mut views = self.views(visitor, Some(id), &[published]).await?;
        views.pop().ok_or(Error::NotFound)
    }

    /// All that the visitor may see, by id.
    pub async fn courses_for(&self, visitor: &Visitor) -> Result<Vec<CourseView>> {
        self.views(visitor, None, &self.courses()).await
    }

    /// The version that the class is graded on.
    pub async fn as_it_ended(&self, mut course: CourseView, class: &Class) -> Result<CourseView> {
        if let Some(version) = class.ended_version.filter(|it| *it != course.version) {
            course.published = self.catalogue.version(&self.store, version).await?;
        }
        Ok(course)
    }

    async fn views(
        &self,
        visitor: &Visitor,
        id: Option<&str>,
        courses: &[Arc<Published>],
    ) -> Result<Vec<CourseView>> {
        let (account, viewing) = (visitor.account(), Viewing::of(visitor));
        let is_admin = account.is_some_and(|user| user.role == Role::Admin);
        let (user, viewed) = (account.map(|user| user.id), viewing.map(|it| it.class));
        let mut entitlements = self.store.entitlements(user, id, viewed).await?;
        let views = courses.iter().filter_map(|course| {
            let at = entitlements.iter().position(|it| it.course == course.id)?;
            CourseView::new(course, entitlements.swap_remove(at), is_admin, viewing)
        });
        Ok(views.collect())
    }
}

impl CourseView {
    fn new(
        published: &Arc<Published>,
        entitlement: Entitlement,
        is_admin: bool,
        viewing: Option<Viewing>,
    ) -> Option<Self> {
        let is_author = entitlement.is_author || is_admin;
        let (mut is_staff, mut is_viewing) = (is_author, false);
        let mut enrolments = Vec::new();
        for mut enrolment in entitlement.enrolments {
            let teaches = enrolment.role.is_some_and(ClassRole::is_staff);
            is_staff |= teaches;
            if enrolment.role == Some(ClassRole::Learner) {
                enrolments.push(enrolment);
            } else if let Some(viewing) = viewing.filter(|it| it.class == enrolment.class.id)
                && (teaches || is_admin)
            {
                (is_viewing, enrolment.joined_at) = (true, viewing.since);
                enrolments.push(enrolment);
            }
        }
        let view = Self {
            published: published.clone(),
            access: entitlement.access,
            is_author,
            now: entitlement.now,
            is_staff: is_staff && !is_viewing,
            enrolments,
        };
        (view.access != CourseAccess::Private || view.is_enrolled()).then_some(view)
    }

    pub fn published(&self) -> &Arc<Published> {
        &self.published
    }

    fn is_enrolled(&self) -> bool {
        self.is_staff || !self.enrolments.is_empty()
    }

    /// Whether quizzes and exercises are open to the visitor, release dates apart.
    pub fn is_interactive(&self) -> bool {
        self.access == CourseAccess::Public || self.is_enrolled()
    }

    /// The classes in which the visitor is a learner.
    pub fn enrolments(&self) -> &[Enrolment] {
        &self.enrolments
    }

    /// What the visitor's classes ask for a lesson. Empty if none assigns it.
    pub fn terms(&self, lesson: &str) -> Terms<'_> {
        Terms::new(&self.enrolments, lesson, self.now)
    }

    /// Also true of an id that is no lesson's, such as a page's.
    pub fn may_read(&self, lesson: &str) -> bool {
        self.is_staff || self.terms(lesson).is_released()
    }

    /// Answer its quiz, and open its exercises.
    pub fn may_practise(&self, lesson: &str) -> bool {
        self.is_interactive() && self.may_read(lesson)
    }

    /// No class hides the lesson's solutions. The learner still has to solve or give up.
    pub fn solution_open(&self, lesson: &str) -> bool {
        self.may_practise(lesson) && !self.terms(lesson).hides_solutions()
    }

    /// One class that has turned it off is enough.
    pub fn tutor_on(&self) -> bool {
        (self.enrolments.iter()).all(|it| it.class.policy.tutor || it.class.ended_at.is_some())
    }

    /// One that may be read.
    pub fn lesson(&self, language: &str, id: &str) -> Result<&Lesson> {
        let lesson = self.edition(language).lesson(id);
        lesson.filter(|_| self.may_read(id)).ok_or(Error::NotFound)
    }

    /// All but those that appear only in lessons which are not released.
    pub fn examples<'a>(&self, edition: &'a Edition) -> Vec<&'a Example> {
        let shown = |example: &&Example| {
            let holds = |lesson: &&Lesson| {
                let mut blocks = lesson.steps.iter().flat_map(|step| &step.blocks);
                blocks.any(|block| matches!(block, Block::Example(it) if it.id == example.id))
            };
            let mut lessons = edition.lessons.iter().filter(holds).peekable();
            lessons.peek().is_none() || lessons.any(|lesson| self.may_read(&lesson.id))
        };
        edition.examples.iter().filter(shown).collect()
    }

    /// One that may be practised.
    pub fn exercise(&self, language: &str, id: &str) -> Result<&Exercise> {
        let exercise = self.edition(language).exercise(id);
        let exercise = exercise.filter(|it| self.may_read(&it.lesson));
        let exercise = exercise.ok_or(Error::NotFound)?;
        (self.is_interactive().then_some(exercise)).ok_or(Error::NotEnrolled)
    }
}

impl Deref for CourseView {
    type Target = Published;

    fn deref(&self) -> &Published {
        &self.published
    }
}
