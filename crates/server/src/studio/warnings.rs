//! What a new version would cost, which its author has to accept first.

use std::collections::BTreeSet;

use academy_course::{Course, CourseFiles, Edition};
use academy_store::UserId;
use academy_store::studio::{Origin, Part};
use academy_trace::Message;

use crate::{AppState, Result};

const NAMED_FILES: usize = 5;

/// The parts that somebody's work hangs on, and that `next` no longer has.
pub async fn losses(state: &AppState, id: &str, next: &Course) -> Result<Vec<Message>> {
    state.catalogue.refresh(&state.store).await?;
    let courses = state.catalogue.current();
    let Some(current) = courses.iter().find(|course| course.id == id) else {
        return Ok(Vec::new());
    };
    let usage = state.store.course_usage(id).await?;
    // Classes assign lessons, so an exercise takes the dates and rules of the one that it is in.
    let assigned = usage.iter().filter_map(|it| match &it.part {
        Part::Lesson(id) => current.main().lesson(id),
        _ => None,
    });
    let moved = assigned.flat_map(|lesson| {
        let exercises = (lesson.exercises.iter()).filter_map(|id| next.main().exercise(id));
        exercises.filter(|it| it.lesson != lesson.id).map(|it| {
            let message = Message::new("studio-moves-exercise").with("name", &it.id);
            message.with("from", &lesson.id).with("to", &it.lesson)
        })
    });
    let moved: Vec<_> = moved.collect();
    let lost = usage
        .into_iter()
        .filter(|it| has(current.main(), &it.part) && !has(next.main(), &it.part));
    let messages = lost.map(|usage| {
        let (kind, name) = match usage.part {
            Part::Lesson(id) => ("lesson", id),
            Part::Exercise(id) => ("exercise", id),
            Part::Question { lesson, id } => ("question", format!("{lesson}/{id}")),
            Part::Step { lesson, id } => ("step", format!("{lesson}#{id}")),
        };
        let message = Message::new(format!("studio-loses-{kind}"));
        message.with("name", name).with("count", usage.count)
    });
    Ok(messages.chain(moved).collect())
}

fn has(edition: &Edition, part: &Part) -> bool {
    match part {
        Part::Lesson(id) => edition.lesson(id).is_some(),
        Part::Exercise(id) => edition.exercise(id).is_some(),
        Part::Question { lesson, id } => {
            (edition.lesson(lesson)).is_some_and(|lesson| lesson.question(id).is_some())
        }
        Part::Step { lesson, id } => {
            (edition.lesson(lesson)).is_some_and(|lesson| lesson.step(id).is_some())
        }
    }
}

/// A folder does not say which version it started from. So whatever has been published since
/// its author's last upload, and is otherwise in this one, may be about to be undone.
pub async fn undoings(
    state: &AppState,
    user: UserId,
    id: &str,
    upload: &CourseFiles,
) -> Result<Option<Message>> {
    let releases = state.store.releases(id).await?;
    let Some(current) = releases.first() else {
        return Ok(None);
    };
    let published = state.store.course_files(current.version).await?;
    let differs =
        |path: &str| published.get(path).map(Vec::as_slice) != upload.get(path).map(str::as_bytes);
    let since =
        (releases.iter()).take_while(|it| (it.origin, it.author) != (Origin::Upload, Some(user)));
    let paths = since
        .flat_map(|release| &release.changed)
        .map(String::as_str);
    let paths: BTreeSet<_> = paths.filter(|path| differs(path)).collect();
    let mut named: Vec<_> = paths.iter().copied().take(NAMED_FILES).collect();
    named.extend((paths.len() > NAMED_FILES).then_some("…"));
    Ok((!paths.is_empty()).then(|| {
        let message = Message::new("studio-undoes").with("version", current.number);
        message.with("files", named.join(", "))
    }))
}
