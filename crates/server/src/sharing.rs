//! Who may share a run, and who may then see it.
//!
//! A run of an exercise may be its solution, so it is guarded as one. The rules are applied at
//! each view too, as a course or a class may have closed since the link was made.

use academy_store::{OwnRun, RunId};

use crate::{AppState, CourseView, Error, Result, Visitor};

pub(crate) fn url(state: &AppState, token: &str) -> String {
    format!("{}/shared/{token}", state.config.public_url)
}

/// The token of the run's link.
pub(crate) async fn share(state: &AppState, visitor: &Visitor, id: RunId) -> Result<String> {
    // A guest has no page on which to find the link again.
    let user = visitor.account().ok_or(Error::SignInRequired)?.id;
    let Some(run) = state.store.own_run(user, id).await? else {
        state.store.run(user, id).await?.ok_or(Error::NotFound)?;
        return Err(Error::NotShareable("share-no-report"));
    };
    if is_a_solution(&state.courses_for(visitor).await?, &run) {
        return Err(Error::NotShareable("share-is-solution"));
    }
    permit(state, visitor, &run).await?;
    Ok(state.store.share(user, id).await?)
}

/// The run behind a link, with its exercise's course. `None` says nothing of why.
pub(crate) async fn open(
    state: &AppState,
    visitor: &Visitor,
    token: &str,
) -> Result<Option<(OwnRun, Option<CourseView>)>> {
    let Some(run) = state.store.shared_run(token).await? else {
        return Ok(None);
    };
    let mut owner = visitor.clone();
    owner.user = Some(run.owner.clone());
    let both = async {
        permit(state, &owner, &run).await?;
        permit(state, visitor, &run).await
    };
    match both.await {
        Ok(course) => Ok(Some((run, course))),
        Err(error) if error.status().is_client_error() => Ok(None),
        Err(error) => Err(error),
    }
}

async fn permit(state: &AppState, person: &Visitor, run: &OwnRun) -> Result<Option<CourseView>> {
    let Some(key) = &run.exercise else {
        return Ok(None);
    };
    let course = state.course_for(person, &key.course).await?;
    if !course.solution_open(&course.exercise("", &key.exercise)?.lesson) {
        return Err(Error::NotShareable("share-solutions-hidden"));
    }
    Ok(Some(course))
}

/// A worked solution can be loaded into the editor, or pasted into the playground, and run.
fn is_a_solution(courses: &[CourseView], run: &OwnRun) -> bool {
    fn bare(source: &str) -> impl Iterator<Item = &str> {
        source.split_whitespace()
    }
    let mut exercises = courses.iter().flat_map(|course| &course.main().exercises);
    exercises.any(|exercise| bare(&exercise.solution).eq(bare(&run.source)))
}
