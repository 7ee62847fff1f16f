//! A stored report, made ready for one reader.

use academy_course::{Course, link_findings};
use academy_i18n::Locale;
use academy_trace::Report;

use crate::{AppState, CourseView, Result, Visitor};

#[derive(Clone)]
pub struct Reader {
    pub locale: Locale,
    courses: Vec<CourseView>,
}

impl Reader {
    pub async fn new(state: &AppState, visitor: &Visitor) -> Result<Self> {
        Ok(Self {
            locale: visitor.locale,
            courses: state.courses_for(visitor).await?,
        })
    }

    /// Writes its sentences, and links its findings to lessons that the reader may open.
    /// `course` is that of the run's exercise.
    pub fn present(&self, course: Option<&str>, report: &mut Report) {
        self.locale.localise(report);
        let courses = self.courses.iter().map(|view| -> &Course { view });
        link_findings(report, courses, course, self.locale.tag());
        for finding in &mut report.findings {
            finding.lesson.take_if(|step| {
                let mut courses = self.courses.iter();
                courses.any(|view| view.id == step.course && !view.may_read(&step.lesson))
            });
        }
    }
}
