//! The course that an author starts from.

use crate::CourseFiles;

macro_rules! files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../template/", $path)))),*]
    };
}

impl CourseFiles {
    /// A small course that passes every check, if `id` is a valid id and `title` is not blank.
    pub fn template(id: &str, title: &str) -> Self {
        let mut all = Self::default();
        for (path, text) in files![
            "diagrams/round-trip.svg",
            "examples/allocate.cu",
            "exercises/double/exercise.md",
            "exercises/double/exercise.toml",
            "exercises/double/oracle.cpp",
            "exercises/double/solution.cu",
            "exercises/double/starter.cu",
            "exercises/double/wrong/counts-elements.cu",
            "glossary.md",
            "lessons/first-copy/lesson.md",
            "lessons/first-copy/quiz.toml",
        ] {
            all.insert(path, text.as_bytes());
        }
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let manifest = include_str!("../template/course.toml")
            .replacen("\"My course\"", &quoted(title), 1)
            .replacen("\"my-course\"", &quoted(id), 1);
        all.insert("course.toml", manifest.as_bytes());
        all
    }
}
