//! A learner's progress in a course, counted as its page counts it.

use academy_store::ExerciseKey;
use axum::Json;
use axum::extract::{Path, State};
use serde::Serialize;
use time::OffsetDateTime;
use utoipa::ToSchema;

use crate::pages::Page;
use crate::pages::journey::{Journey, progress_of};
use crate::pages::stage::{Stage, Tally};
use crate::{AppState, Result, Visitor};

#[derive(Serialize, ToSchema)]
pub(super) struct CourseProgress {
    id: String,
    title: String,
    percent: u32,
    /// Those that are released to you.
    lessons: Vec<LessonProgress>,
}

#[derive(Serialize, ToSchema)]
struct LessonProgress {
    id: String,
    title: String,
    done: bool,
    steps: PartDone,
    questions: PartDone,
    /// Your own due date in a class.
    #[serde(serialize_with = "time::serde::rfc3339::option::serialize")]
    #[schema(required, value_type = Option<String>, format = DateTime)]
    due_at: Option<OffsetDateTime>,
    /// For each of your classes, when it is due and what lateness costs, in your language.
    notes: Vec<String>,
    /// Empty if they are for the enrolled only.
    exercises: Vec<ExerciseProgress>,
}

#[derive(Serialize, ToSchema)]
struct PartDone {
    done: u32,
    total: u32,
}

impl From<Tally> for PartDone {
    fn from(Tally { done, total }: Tally) -> Self {
        Self { done, total }
    }
}

#[derive(Serialize, ToSchema)]
struct ExerciseProgress {
    id: String,
    title: String,
    /// What it is worth.
    points: u32,
    /// `new`, `started`, `given-up` or `solved`.
    state: &'static str,
    /// Submissions. Null is no limit.
    #[schema(required)]
    attempts_left: Option<u32>,
}

/// Get your progress in a course
#[utoipa::path(
    get,
    path = "/courses/{course}/progress",
    params(("course" = String, Path)),
    responses((status = OK, body = CourseProgress))
)]
pub(super) async fn get_progress(
    State(state): State<AppState>,
    visitor: Visitor,
    Path(course): Path<String>,
) -> Result<Json<CourseProgress>> {
    let course = state.course_for(&visitor, &course).await?;
    let progress = progress_of(&state, &visitor, &course.id).await?;
    let journey = Journey::new(&course, &Page::new(&visitor), &progress);
    let mut lessons = Vec::new();
    for stage in journey.stages.iter().filter(|stage| stage.is_open) {
        lessons.push(LessonProgress {
            id: stage.lesson.id.clone(),
            title: stage.lesson.title.clone(),
            done: stage.is_done(),
            steps: stage.steps().into(),
            questions: stage.questions().into(),
            due_at: stage.terms.due_at(),
            notes: stage.terms.deadlines(visitor.locale),
            exercises: exercises(&state, &visitor, &course.id, stage).await?,
        });
    }
    Ok(Json(CourseProgress {
        id: course.id.clone(),
        title: journey.edition.title.clone(),
        percent: journey.percent(),
        lessons,
    }))
}

async fn exercises(
    state: &AppState,
    visitor: &Visitor,
    course: &str,
    stage: &Stage<'_>,
) -> Result<Vec<ExerciseProgress>> {
    let allowances = stage.terms.exercise_allowances();
    let limited = visitor.user_id().filter(|_| !allowances.is_empty());
    let mut all = Vec::new();
    for task in stage.tasks.iter().filter(|_| stage.may_practise) {
        let key = ExerciseKey::new(course, &task.exercise.id);
        all.push(ExerciseProgress {
            id: task.exercise.id.clone(),
            title: task.exercise.title.clone(),
            points: task.exercise.points,
            state: task.state.as_str(),
            attempts_left: match limited {
                Some(user) => (state.store.submissions_left(user, &key, &allowances)).await?,
                None => None,
            },
        });
    }
    Ok(all)
}
