//! A learner's commands, which need a server and no CUDA.

pub mod login;
pub mod pull;
pub mod status;
pub mod submit;

use anyhow::{Result, anyhow};
use serde::Deserialize;

use crate::remote::Client;
use crate::remote::folder::{ExerciseName, Id};
use crate::terminal::say;

#[derive(Deserialize)]
struct Catalogue {
    courses: Vec<Course>,
}

#[derive(Deserialize)]
struct Course {
    id: Id,
    lessons: Vec<Lesson>,
}

#[derive(Deserialize)]
struct Lesson {
    exercises: Vec<Id>,
}

impl Catalogue {
    fn of(client: &Client) -> Result<Self> {
        Ok(client.get("/courses")?)
    }

    fn names(&self) -> String {
        list(self.courses.iter().map(|course| &course.id))
    }

    fn course(&self, client: &Client, id: &Id) -> Result<&Course> {
        let found = self.courses.iter().find(|course| course.id == *id);
        found.ok_or_else(|| {
            anyhow!(say!(
                client.locale,
                "no-such-course",
                id = id,
                known = self.names()
            ))
        })
    }

    /// Those of the course that are open to the learner, or the one that is named.
    fn exercises(
        &self,
        client: &Client,
        course: &Id,
        only: Option<&Id>,
    ) -> Result<Vec<ExerciseName>> {
        let lessons = &self.course(client, course)?.lessons;
        let open = || lessons.iter().flat_map(|lesson| &lesson.exercises);
        let wanted = open().filter(|id| only.is_none_or(|only| only == *id));
        let names: Vec<_> = wanted
            .map(|id| ExerciseName {
                course: course.clone(),
                exercise: id.clone(),
            })
            .collect();
        match only {
            _ if !names.is_empty() => Ok(names),
            Some(id) if open().next().is_some() => Err(anyhow!(say!(
                client.locale,
                "no-such-exercise",
                id = id,
                known = list(open())
            ))),
            _ => Err(anyhow!(say!(client.locale, "no-exercises", id = course))),
        }
    }
}

fn list<'a>(ids: impl Iterator<Item = &'a Id>) -> String {
    ids.map(Id::to_string).collect::<Vec<_>>().join(", ")
}
