//! How far a learner has come in one lesson.

use std::iter::Sum;

use academy_course::{Exercise, Lesson};
use academy_store::Progress;

use super::{Page, urls};
use crate::access::Terms;

// Estimates for a beginner. They weigh the parts of a course, and give the time to finish.
const MINUTES_PER_QUESTION: u32 = 1;
const MINUTES_PER_EXERCISE: u32 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub done: u32,
    pub total: u32,
}

impl Tally {
    pub fn left(self) -> u32 {
        self.total - self.done
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, tally| Self {
            done: sum.done + tally.done,
            total: sum.total + tally.total,
        })
    }
}

impl FromIterator<bool> for Tally {
    fn from_iter<I: IntoIterator<Item = bool>>(marks: I) -> Self {
        let one = |done| Self {
            done: u32::from(done),
            total: 1,
        };
        marks.into_iter().map(one).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskState {
    New,
    Started,
    GivenUp,
    Solved,
}

impl TaskState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Started => "started",
            Self::GivenUp => "given-up",
            Self::Solved => "solved",
        }
    }
}

/// An exercise as one learner left it.
pub struct Task<'a> {
    pub exercise: &'a Exercise,
    pub href: String,
    pub state: TaskState,
}

impl<'a> Task<'a> {
    pub fn new(course: &str, exercise: &'a Exercise, progress: &Progress) -> Self {
        let state = match progress.exercises.get(&exercise.id) {
            None => TaskState::New,
            Some(standing) if standing.solved => TaskState::Solved,
            Some(standing) if standing.given_up => TaskState::GivenUp,
            Some(_) => TaskState::Started,
        };
        Self {
            exercise,
            href: urls::exercise(course, &exercise.id),
            state,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.state == TaskState::Solved
    }
}

/// A lesson as one learner left it.
pub struct Stage<'a> {
    pub lesson: &'a Lesson,
    /// From 1.
    pub number: usize,
    pub href: String,
    /// It is released.
    pub is_open: bool,
    pub may_practise: bool,
    pub terms: Terms<'a>,
    /// For each step.
    pub read: Vec<bool>,
    /// For each question.
    pub answered: Vec<bool>,
    pub tasks: Vec<Task<'a>>,
}

impl Stage<'_> {
    pub fn steps(&self) -> Tally {
        self.read.iter().copied().collect()
    }

    pub fn questions(&self) -> Tally {
        self.answered.iter().copied().collect()
    }

    pub fn exercises(&self) -> Tally {
        self.tasks.iter().map(Task::is_solved).collect()
    }

    pub fn tallies(&self) -> [(&'static str, Tally); 3] {
        [
            ("steps", self.steps()),
            ("questions", self.questions()),
            ("exercises", self.exercises()),
        ]
    }

    /// Whoever can do the quiz and the exercises is not sent back to scroll past the text.
    pub fn is_done(&self) -> bool {
        let work: Tally = [self.questions(), self.exercises()].into_iter().sum();
        let deciding = if work.total > 0 { work } else { self.steps() };
        deciding.left() == 0
    }

    pub fn is_assigned(&self) -> bool {
        !self.terms.duties.is_empty()
    }

    pub fn points(&self) -> u32 {
        let questions = self.lesson.quiz.iter().map(|question| question.points);
        let exercises = self.tasks.iter().map(|task| task.exercise.points);
        questions.chain(exercises).sum()
    }

    pub fn minutes(&self) -> u32 {
        self.lesson.minutes
            + self.questions().total * MINUTES_PER_QUESTION
            + self.exercises().total * MINUTES_PER_EXERCISE
    }

    pub fn minutes_left(&self) -> u32 {
        if self.is_done() {
            return 0;
        }
        let steps = self.steps();
        (self.lesson.minutes * steps.left()).div_ceil(steps.total.max(1))
            + self.questions().left() * MINUTES_PER_QUESTION
            + self.exercises().left() * MINUTES_PER_EXERCISE
    }

    pub fn stop(&self, title: &str, href: String) -> Stop {
        Stop {
            href,
            title: title.to_owned(),
            lesson_number: self.number,
            lesson_title: self.lesson.title.clone(),
        }
    }

    fn at_quiz(&self, page: &Page) -> Option<Stop> {
        let open = self.answered.iter().position(|done| !done)?;
        let href = format!("{}#quiz-{}", self.href, self.lesson.quiz[open].id);
        Some(self.stop(&page.t("site-quiz"), href))
    }

    pub fn at_task(&self, task: &Task<'_>) -> Stop {
        self.stop(&task.exercise.title, task.href.clone())
    }

    /// The first thing left to do.
    pub fn next_stop(&self, page: &Page) -> Option<Stop> {
        if self.is_done() || !self.is_open {
            None
        } else if !self.may_practise {
            (self.steps().left() > 0).then(|| self.stop(&self.lesson.title, self.href.clone()))
        } else if self.steps().done + self.questions().done + self.exercises().done == 0 {
            Some(self.stop(&self.lesson.title, self.href.clone()))
        } else {
            let task = self.tasks.iter().find(|task| !task.is_solved());
            self.at_quiz(page)
                .or_else(|| Some(self.at_task(task?)))
                .or_else(|| Some(self.stop(&self.lesson.title, self.href.clone())))
        }
    }
}

/// Where "Continue" leads.
pub struct Stop {
    pub href: String,
    pub title: String,
    pub lesson_number: usize,
    pub lesson_title: String,
}
