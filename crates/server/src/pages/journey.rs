//! A learner's way through a course: what is done, what is left, and where to go on.

use academy_course::{Edition, Lesson};
use academy_store::{CourseAccess, Place, Progress};

use super::stage::{Stage, Stop, Tally, Task};
use super::{Page, quiz, urls};
use crate::{AppState, CourseView, Result, Visitor};

pub async fn progress_of(state: &AppState, visitor: &Visitor, course: &str) -> Result<Progress> {
    match visitor.user_id() {
        Some(user) => Ok(state.store.progress(user, course).await?),
        None => Ok(Progress::default()),
    }
}

pub struct Journey<'a> {
    pub id: &'a str,
    pub edition: &'a Edition,
    pub href: String,
    pub access: CourseAccess,
    pub is_interactive: bool,
    pub stages: Vec<Stage<'a>>,
    place: Option<Place>,
}

impl<'a> Journey<'a> {
    pub fn new(course: &'a CourseView, page: &Page, progress: &Progress) -> Self {
        let edition = course.edition(page.locale.tag());
        let stage = |(lesson, number): (&'a Lesson, usize)| {
            let key = |id: &str| (lesson.id.clone(), id.to_owned());
            let terms = course.terms(&lesson.id);
            let allowances = terms.question_allowances();
            Stage {
                is_open: course.may_read(&lesson.id),
                may_practise: course.may_practise(&lesson.id),
                terms,
                lesson,
                number,
                href: urls::lesson(&course.id, &lesson.id),
                read: (lesson.steps.iter())
                    .map(|step| progress.steps.contains(&key(&step.id)))
                    .collect(),
                answered: (lesson.quiz.iter())
                    .map(|question| {
                        let answer = progress.answers.get(&key(&question.id));
                        answer.is_some_and(quiz::is_settled)
                            || quiz::attempts_left(question, answer, &allowances) == Some(0)
                    })
                    .collect(),
                tasks: (lesson.exercises.iter())
                    .filter_map(|id| edition.exercise(id))
                    .map(|exercise| Task::new(&course.id, exercise, progress))
                    .collect(),
            }
        };
        Self {
            id: &course.id,
            edition,
            href: urls::course(&course.id),
            access: course.access,
            is_interactive: course.is_interactive(),
            stages: edition.lessons.iter().zip(1..).map(stage).collect(),
            place: progress.place.clone(),
        }
    }

    pub fn stage(&self, lesson: &str) -> Option<&Stage<'a>> {
        self.stages.iter().find(|stage| stage.lesson.id == lesson)
    }

    pub fn lessons(&self) -> Tally {
        self.stages.iter().map(Stage::is_done).collect()
    }

    pub fn steps(&self) -> Tally {
        self.stages.iter().map(Stage::steps).sum()
    }

    pub fn questions(&self) -> Tally {
        self.stages.iter().map(Stage::questions).sum()
    }

    pub fn exercises(&self) -> Tally {
        self.stages.iter().map(Stage::exercises).sum()
    }

    pub fn tallies(&self) -> [(&'static str, Tally); 4] {
        [
            ("lessons", self.lessons()),
            ("steps", self.steps()),
            ("questions", self.questions()),
            ("exercises", self.exercises()),
        ]
    }

    pub fn minutes(&self) -> u32 {
        self.stages.iter().map(Stage::minutes).sum()
    }

    pub fn minutes_left(&self) -> u32 {
        self.stages.iter().map(Stage::minutes_left).sum()
    }

    pub fn percent(&self) -> u32 {
        (self.minutes() - self.minutes_left()) * 100 / self.minutes().max(1)
    }

    pub fn is_started(&self) -> bool {
        self.place.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.lessons().left() == 0
    }

    /// The place where the learner stopped. If that is finished, or gone from this version of the
    /// course, the next thing to do. `None` when nothing is left that is open.
    pub fn next_stop(&self, page: &Page) -> Option<Stop> {
        let mut stages = self.stages.iter();
        let (stage, exact) = match &self.place {
            Some(Place::Step { lesson, step }) => self.stage(lesson).map(|stage| {
                let step = stage
                    .lesson
                    .step(step)
                    .filter(|_| stage.is_open && !stage.is_done());
                let href = |id| format!("{}#{id}", stage.href);
                (
                    stage,
                    step.map(|step| stage.stop(&step.title, href(&step.id))),
                )
            }),
            Some(Place::Quiz { lesson }) => self.stage(lesson).map(|stage| (stage, None)),
            Some(Place::Exercise { exercise }) => stages.find_map(|stage| {
                let task = (stage.tasks.iter()).find(|task| task.exercise.id == *exercise)?;
                let is_left = stage.may_practise && !task.is_solved();
                Some((stage, is_left.then(|| stage.at_task(task))))
            }),
            None => None,
        }
        .or_else(|| Some((self.stages.first()?, None)))?;
        let (earlier, later) = self.stages.split_at(stage.number - 1);
        exact.or_else(|| (later.iter().chain(earlier)).find_map(|stage| stage.next_stop(page)))
    }
}
