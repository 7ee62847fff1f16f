//! The whole check of a course but for running its code, so that every caller judges alike.

use std::path::Path;

use crate::trial::trials;
use crate::{Course, CourseFiles, Fault, Role, Trial};

/// A course is fit to publish when there are no `faults`, and a run of each of its
/// [`trials`](Self::trials) is as stated.
#[derive(Debug)]
pub struct Review {
    /// Of the files alone, in order of file and line.
    pub faults: Vec<Fault>,
    /// Gaps in translations, and stale recordings.
    pub warnings: Vec<Fault>,
    /// With stand-in values wherever there is a fault.
    draft: Option<Course>,
}

impl Review {
    pub fn of(files: &CourseFiles) -> Self {
        let (draft, faults) = Course::load_partly(files);
        Self {
            faults,
            warnings: (draft.iter().flat_map(|course| course.warnings.clone())).collect(),
            draft,
        }
    }

    /// A file that cannot be taken, such as a link, is one more fault.
    pub fn of_dir(dir: &Path) -> Self {
        match CourseFiles::read_what_can_be(dir) {
            Ok((files, left_out)) => {
                let mut review = Self::of(&files);
                let is_left_out = |path: &str| left_out.iter().any(|fault| fault.file == path);
                review.faults.retain(|fault| !is_left_out(&fault.file));
                review.faults.extend(left_out);
                review.faults.sort();
                review
            }
            Err(fault) => Self {
                faults: vec![fault],
                warnings: Vec::new(),
                draft: None,
            },
        }
    }

    /// `None` if the files have a fault.
    pub fn course(&self) -> Option<&Course> {
        self.draft.as_ref().filter(|_| self.faults.is_empty())
    }

    /// For a preview: the course as far as it loads, with stand-in values that are safe to show.
    pub fn draft(&self) -> Option<&Course> {
        self.draft.as_ref()
    }

    /// The programs to run, always in the same order. Those that a fault touches are left out.
    pub fn trials(&self) -> Vec<Trial<'_>> {
        let all = self.draft.iter().flat_map(|course| trials(course.main()));
        all.filter(|trial| self.is_sound(trial)).collect()
    }

    fn is_sound(&self, trial: &Trial<'_>) -> bool {
        let mut needed = vec![trial.path.clone()];
        if let Some(exercise) = trial.exercise() {
            let names = ["exercise.toml", "solution.cu", "oracle.cpp"];
            needed.extend(names.map(|name| format!("exercises/{}/{name}", exercise.id)));
        }
        // Its `ends` may be what could not be read.
        if matches!(trial.role, Role::Example(_)) {
            needed.push("course.toml".to_owned());
        }
        !self.faults.iter().any(|fault| needed.contains(&fault.file))
    }
}
