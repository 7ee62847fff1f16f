//! Hints and solutions. Only this module lets them out, and only to those who have earned them.

use academy_course::Exercise;
use academy_store::ExerciseKey;
use academy_trace::Report;
use axum::Json;
use axum::extract::{Path, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::terms::Assignment;
use crate::error::Refusal;
use crate::jobs::Code;
use crate::reports::Reader;
use crate::{AppState, CourseView, Error, Result, Visitor};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub(crate) struct ExercisePath {
    pub course: String,
    pub exercise: String,
}

impl ExercisePath {
    /// The key of an exercise that the visitor may practise.
    pub async fn key(&self, state: &AppState, visitor: &Visitor) -> Result<ExerciseKey> {
        let course = state.course_for(visitor, &self.course).await?;
        course.exercise("", &self.exercise)?;
        Ok(self.unchecked_key())
    }

    fn unchecked_key(&self) -> ExerciseKey {
        ExerciseKey::new(&self.course, &self.exercise)
    }

    /// The exercise, unless a class of the visitor's hides its solution.
    fn unhidden<'a>(&self, course: &'a CourseView) -> Result<&'a Exercise> {
        let exercise = course.exercise("", &self.exercise)?;
        let is_open = course.solution_open(&exercise.lesson);
        is_open.then_some(exercise).ok_or(Error::SolutionHidden)
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Standing {
    pub solved: bool,
    pub given_up: bool,
    pub points: u32,
    /// Null unless a class of yours assigns the exercise.
    #[schema(required)]
    pub assignment: Option<Assignment>,
    pub hint_count: usize,
    /// The opened ones, as sanitised HTML.
    pub hints: Vec<String>,
    /// Null until the exercise is solved or given up, and while a class hides it.
    #[schema(required)]
    pub solution: Option<Solution>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Solution {
    pub source: String,
    /// The source, highlighted.
    pub source_html: String,
    /// Sanitised HTML.
    pub explanation: String,
    /// The solution's report from a real GPU.
    #[schema(required, value_type = Option<Object>)]
    pub recording: Option<Report>,
}

pub(crate) async fn standing(
    state: &AppState,
    visitor: &Visitor,
    path: &ExercisePath,
) -> Result<Standing> {
    let course = state.course_for(visitor, &path.course).await?;
    let exercise = course.exercise(visitor.locale.tag(), &path.exercise)?;
    let standing = match visitor.user_id() {
        Some(user) => state.store.standing(user, &path.unchecked_key()).await?,
        None => academy_store::Standing::default(),
    };
    let reader = Reader::new(state, visitor).await?;
    let opened = exercise.hints.iter().take(standing.hints_opened as usize);
    let is_shown = standing.may_see_solution() && course.solution_open(&exercise.lesson);
    let solution = is_shown.then(|| Solution {
        source: exercise.solution.clone(),
        source_html: exercise.solution_html.to_string(),
        explanation: exercise.worked_solution.to_string(),
        recording: exercise.recorded.clone().map(|mut report| {
            reader.present(Some(&course.id), &mut report);
            report
        }),
    });
    Ok(Standing {
        solved: standing.solved,
        given_up: standing.given_up,
        points: exercise.points,
        assignment: Assignment::of(state, visitor, &course, exercise).await?,
        hint_count: exercise.hints.len(),
        hints: opened.map(|hint| hint.body.to_string()).collect(),
        solution,
    })
}

/// The exercise's solution as code to run, for one who has solved it.
pub(super) async fn reference(
    state: &AppState,
    visitor: &Visitor,
    path: &ExercisePath,
) -> Result<Code> {
    let course = state.course_for(visitor, &path.course).await?;
    let (exercise, key) = (path.unhidden(&course)?, path.unchecked_key());
    let user = visitor.user_id().ok_or(Error::NotSolved)?;
    if !state.store.standing(user, &key).await?.solved {
        return Err(Error::NotSolved);
    }
    Ok(Code {
        source: exercise.solution.clone(),
        exercise: Some(key),
    })
}

/// Get your standing in an exercise
#[utoipa::path(
    get,
    path = "/courses/{course}/exercises/{exercise}",
    params(ExercisePath),
    responses((status = OK, body = Standing))
)]
pub(super) async fn get_standing(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(path): Path<ExercisePath>,
) -> Result<Json<Standing>> {
    standing(&state, &visitor, &path).await.map(Json)
}

/// Open a hint
#[utoipa::path(
    post,
    path = "/courses/{course}/exercises/{exercise}/hints/{number}",
    params(ExercisePath, ("number" = u32, Path, description = "From 1, in order")),
    responses((status = OK, body = Standing))
)]
pub(super) async fn open_hint(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, exercise, number)): Path<(String, String, u32)>,
) -> Result<Json<Standing>> {
    let path = ExercisePath { course, exercise };
    let course = state.course_for(&visitor, &path.course).await?;
    let count = course.exercise("", &path.exercise)?.hints.len();
    if !(1..=count).contains(&(number as usize)) {
        return Err(Error::NotFound);
    }
    let (key, user) = (path.unchecked_key(), visitor.writer(&state).await?);
    state.store.open_hint(user, &key, number).await?;
    standing(&state, &visitor, &path).await.map(Json)
}

/// Give up, and see the solution
///
/// In a class that assigns the exercise, later submissions earn no points.
#[utoipa::path(
    post,
    path = "/courses/{course}/exercises/{exercise}/give-up",
    params(ExercisePath),
    responses(
        (status = OK, body = Standing),
        (status = FORBIDDEN, body = Refusal, description = "`solution-hidden`")
    )
)]
pub(super) async fn give_up(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(path): Path<ExercisePath>,
) -> Result<Json<Standing>> {
    path.unhidden(&state.course_for(&visitor, &path.course).await?)?;
    let (key, user) = (path.unchecked_key(), visitor.writer(&state).await?);
    state.store.give_up(user, &key).await?;
    standing(&state, &visitor, &path).await.map(Json)
}
