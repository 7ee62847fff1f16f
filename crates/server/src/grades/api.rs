//! A class's grades and mistakes as JSON.

use std::collections::BTreeMap;

use academy_store::grades::Points;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, put};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use time::serde::rfc3339;
use time::{OffsetDateTime, UtcOffset};
use utoipa::ToSchema;

use super::book::{Book, Row};
use super::changes::Target;
use super::marks::Mark;
use super::mistakes::Scope;
use super::syllabus::Syllabus;
use super::tally::Troubles;
use crate::classes::{Member, Staff};
use crate::{AppState, Result};

pub(crate) fn routes() -> Router<AppState> {
    Router::new()
        .route("/classes/{class}/grades", get(get_grades))
        .route("/classes/{class}/scores", get(get_scores))
        .route("/classes/{class}/mistakes", get(get_mistakes))
        .route(
            "/classes/{class}/grades/{learner}/{item}/override",
            put(put_override).delete(delete_override),
        )
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Grades {
    course: String,
    /// The learners are made up.
    synthetic: bool,
    #[schema(value_type = f64)]
    possible: Points,
    /// Those that are assigned and released.
    lessons: Vec<GradedLesson>,
    learners: Vec<GradedLearner>,
}

#[derive(Serialize, ToSchema)]
struct GradedLesson {
    id: String,
    title: String,
    #[schema(value_type = f64)]
    possible: Points,
    items: Vec<GradedItem>,
}

#[derive(Serialize, ToSchema)]
struct GradedItem {
    /// An exercise's id, or `LESSON.QUESTION`.
    id: String,
    /// `exercise`, `question` or `prediction`.
    kind: &'static str,
    title: String,
    #[schema(value_type = f64)]
    possible: Points,
}

#[derive(Serialize, ToSchema)]
struct GradedLearner {
    id: i64,
    name: String,
    email: String,
    student_id: String,
    #[schema(value_type = f64)]
    points: Points,
    lessons: BTreeMap<String, LessonScore>,
    items: BTreeMap<String, ItemScore>,
}

#[derive(Serialize, ToSchema)]
struct LessonScore {
    #[schema(value_type = f64)]
    points: Points,
    /// With any extension.
    #[serde(with = "rfc3339::option")]
    #[schema(value_type = Option<String>, format = DateTime)]
    due_at: Option<OffsetDateTime>,
}

#[derive(Serialize, ToSchema)]
struct ItemScore {
    #[schema(value_type = f64)]
    points: Points,
    /// What `points` would be with no override.
    #[schema(value_type = f64)]
    earned: Points,
    attempts: u32,
    /// `null` for no limit.
    attempts_left: Option<u32>,
    /// Of the attempt that counts.
    #[serde(with = "rfc3339::option")]
    #[schema(value_type = Option<String>, format = DateTime)]
    submitted_at: Option<OffsetDateTime>,
    days_late: u32,
    /// Any of `overridden`, `late`, `after-solution`, `beyond-limit`, `regraded`, `waiting` and
    /// `emulated`.
    marks: Vec<&'static str>,
}

impl Grades {
    fn of(book: &Book) -> Self {
        let lessons = book.sections.iter().map(|section| {
            let items = book.items_in(section).iter().map(|item| GradedItem {
                id: item.key.to_string(),
                kind: item.kind.as_str(),
                title: item.title.clone(),
                possible: item.points,
            });
            GradedLesson {
                id: section.id.clone(),
                title: section.title.clone(),
                possible: book.possible(&section.items),
                items: items.collect(),
            }
        });
        Self {
            course: book.class.course.clone(),
            synthetic: book.class.synthetic,
            possible: book.possible(&book.all()),
            lessons: lessons.collect(),
            learners: book.rows.iter().map(|row| learner(book, row)).collect(),
        }
    }
}

fn learner(book: &Book, row: &Row) -> GradedLearner {
    let lessons = book.sections.iter().zip(&row.dues).map(|(section, due)| {
        let score = LessonScore {
            points: row.points(&section.items),
            due_at: due.and_then(|due| due.checked_to_offset(UtcOffset::UTC)),
        };
        (section.id.clone(), score)
    });
    let items = book.items.iter().zip(&row.scores).map(|(item, score)| {
        let score = ItemScore {
            points: score.points,
            earned: score.earned(),
            attempts: score.attempts,
            attempts_left: score.attempts_left,
            submitted_at: score.best.map(|best| best.attempt.at),
            days_late: score.best.map_or(0, |best| best.days_late),
            marks: Mark::of(score).map(Mark::as_str).collect(),
        };
        (item.key.to_string(), score)
    });
    GradedLearner {
        id: row.learner.id.0,
        name: row.learner.name.clone(),
        email: row.learner.email.clone(),
        student_id: row.learner.student_id.clone(),
        points: row.points(&book.all()),
        lessons: lessons.collect(),
        items: items.collect(),
    }
}

/// Get a class's grades
///
/// For its instructors and assistants.
#[utoipa::path(
    get,
    path = "/classes/{class}/grades",
    params(("class" = i64, Path)),
    responses((status = OK, body = Grades))
)]
pub(crate) async fn get_grades(
    State(state): State<AppState>,
    staff: Staff,
) -> Result<Json<Grades>> {
    let syllabus = Syllabus::load(&state, &staff).await?;
    Ok(Json(Grades::of(&Book::of_class(&state, syllabus).await?)))
}

/// Get your own scores in a class
///
/// `learners` holds you alone.
#[utoipa::path(
    get,
    path = "/classes/{class}/scores",
    params(("class" = i64, Path)),
    responses((status = OK, body = Grades))
)]
pub(crate) async fn get_scores(
    State(state): State<AppState>,
    member: Member,
) -> Result<Json<Grades>> {
    let syllabus = Syllabus::load(&state, &member).await?;
    let book = Book::of_learner(&state, syllabus, member.user.id).await?;
    Ok(Json(Grades::of(&book)))
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ClassMistakes<'a> {
    items: Vec<Troubles<'a>>,
}

/// Get what a class gets wrong
///
/// For its instructors and assistants.
#[utoipa::path(
    get,
    path = "/classes/{class}/mistakes",
    params(("class" = i64, Path), Scope),
    responses((status = OK, body = ClassMistakes))
)]
pub(crate) async fn get_mistakes(
    State(state): State<AppState>,
    staff: Staff,
    Query(scope): Query<Scope>,
) -> Result<Response> {
    let syllabus = Syllabus::load(&state, &staff).await?;
    let items = scope.troubles(&state, &staff, &syllabus).await?;
    Ok(Json(ClassMistakes { items }).into_response())
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NewOverride {
    /// From 0 to the item's points, with at most two decimals.
    points: f64,
    /// The learner sees it.
    reason: String,
}

/// Override a score
#[utoipa::path(
    put,
    path = "/classes/{class}/grades/{learner}/{item}/override",
    params(("class" = i64, Path), ("learner" = i64, Path), ("item" = String, Path)),
    request_body = NewOverride,
    responses((status = NO_CONTENT))
)]
pub(crate) async fn put_override(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
    Json(new): Json<NewOverride>,
) -> Result<StatusCode> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    let points = new.points.to_string();
    target.set_override(&points, &new.reason).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Undo an override
#[utoipa::path(
    delete,
    path = "/classes/{class}/grades/{learner}/{item}/override",
    params(("class" = i64, Path), ("learner" = i64, Path), ("item" = String, Path)),
    responses((status = NO_CONTENT))
)]
pub(crate) async fn delete_override(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
) -> Result<StatusCode> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    target.undo_override().await?;
    Ok(StatusCode::NO_CONTENT)
}
