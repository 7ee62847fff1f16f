//! The catalogue, and reading its lessons.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use serde::Serialize;
use time::OffsetDateTime;
use utoipa::ToSchema;

use crate::{AppState, Error, Result, Visitor};

#[derive(Serialize, ToSchema)]
pub(super) struct Courses {
    courses: Vec<Course>,
}

#[derive(Serialize, ToSchema)]
struct Course {
    id: String,
    title: String,
    /// The main language first.
    locales: Vec<String>,
    /// `public`, `readable` or `private`.
    access: &'static str,
    /// Those that are released to you.
    lessons: Vec<Lesson>,
}

#[derive(Serialize, ToSchema)]
struct Lesson {
    id: String,
    title: String,
    /// Ids, each of which a run names as `COURSE/ID`. Empty if they are for the enrolled only.
    exercises: Vec<String>,
    /// Your own due date in a class.
    #[serde(serialize_with = "time::serde::rfc3339::option::serialize")]
    #[schema(required, value_type = Option<String>, format = DateTime)]
    due_at: Option<OffsetDateTime>,
}

/// List the courses
#[utoipa::path(get, path = "/courses", security(()), responses((status = OK, body = Courses)))]
pub(super) async fn list_courses(
    State(state): State<AppState>,
    visitor: Visitor,
) -> Result<Json<Courses>> {
    let courses = state.courses_for(&visitor).await?;
    let courses = courses.iter().map(|course| {
        let edition = course.edition(visitor.locale.tag());
        let lessons = edition.lessons.iter().filter(|it| course.may_read(&it.id));
        let lessons = lessons.map(|lesson| Lesson {
            id: lesson.id.clone(),
            title: lesson.title.clone(),
            exercises: match course.is_interactive() {
                true => lesson.exercises.clone(),
                false => Vec::new(),
            },
            due_at: course.terms(&lesson.id).due_at(),
        });
        Course {
            id: course.id.clone(),
            title: edition.title.clone(),
            locales: course.languages().map(str::to_owned).collect(),
            access: course.access.as_str(),
            lessons: lessons.collect(),
        }
    });
    Ok(Json(Courses {
        courses: courses.collect(),
    }))
}

/// Mark a step read
#[utoipa::path(
    post,
    path = "/courses/{course}/lessons/{lesson}/steps/{step}/read",
    params(("course" = String, Path), ("lesson" = String, Path), ("step" = String, Path)),
    responses((status = NO_CONTENT))
)]
pub(super) async fn read_step(
    State(state): State<AppState>,
    visitor: Visitor,
    Path((course, lesson, step)): Path<(String, String, String)>,
) -> Result<StatusCode> {
    let view = state.course_for(&visitor, &course).await?;
    view.lesson("", &lesson)?
        .step(&step)
        .ok_or(Error::NotFound)?;
    let user = visitor.writer(&state).await?;
    let store = &state.store;
    store.mark_step_read(user, &course, &lesson, &step).await?;
    Ok(StatusCode::NO_CONTENT)
}
