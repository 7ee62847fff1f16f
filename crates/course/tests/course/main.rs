//! Loads the tiny course, as it is and with one thing changed.

mod archives;
mod bounds;
mod exercises;
mod explanations;
mod faults;
mod handouts;
mod passages;
mod quizzes;
mod reading;
mod review;
mod sanitising;
mod saved;

use std::collections::BTreeMap;
use std::path::Path;

use academy_course::{Course, CourseFiles, Fault};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};

const LESSON: &str = "lessons/copy/lesson.md";
const QUIZ: &str = "lessons/copy/quiz.toml";
const EXERCISE: &str = "exercises/double/exercise.toml";
const DIAGRAM: &str = "diagrams/memories.svg";

#[derive(Clone)]
struct Tiny(BTreeMap<String, String>);

impl Tiny {
    fn new() -> Self {
        let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/courses/tiny");
        let files = CourseFiles::read_dir(&dir).unwrap();
        Self(
            files
                .iter()
                .map(|(path, text)| (path.into(), text.into()))
                .collect(),
        )
    }

    fn edit(mut self, path: &str, from: &str, to: &str) -> Self {
        let text = self.0.get_mut(path).unwrap();
        assert!(text.contains(from), "{path} has no {from}");
        *text = text.replacen(from, to, 1);
        self
    }

    fn with(mut self, path: &str, text: &str) -> Self {
        self.0.insert(path.into(), text.into());
        self
    }

    fn without(mut self, path: &str) -> Self {
        self.0.remove(path).unwrap();
        self
    }

    fn files(&self) -> CourseFiles {
        CourseFiles::new(
            self.0
                .iter()
                .map(|(path, text)| (path.clone(), text.clone().into())),
        )
        .unwrap()
    }

    fn load(&self) -> Course {
        Course::load(&self.files()).unwrap_or_else(|faults| panic!("{faults}"))
    }

    fn faults(&self) -> Vec<Fault> {
        Course::load(&self.files())
            .err()
            .map_or_else(Vec::new, |faults| faults.0)
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Each as `file:line: problem`.
fn headlines(faults: &[Fault]) -> Vec<String> {
    let headline = |fault: &Fault| fault.to_string().lines().next().unwrap().to_owned();
    faults.iter().map(headline).collect()
}
