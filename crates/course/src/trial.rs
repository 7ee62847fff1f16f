//! Each piece of a course's code, and what a run of it must show.

use academy_trace::protocol::Submission;
use academy_trace::{Backend, Report, Severity, Status};

use crate::{Edition, Example, Exercise, Fault, Outcome, Question, WrongSolution};

/// How a worker starts the cause of a platform error that an exercise brought about.
const FAULTY_EXERCISE: &str = "the exercise is faulty: ";

#[derive(Clone, Debug)]
pub struct Trial<'a> {
    /// From the course's folder.
    pub path: String,
    source: &'a str,
    pub role: Role<'a>,
}

#[derive(Clone, Copy, Debug)]
pub enum Role<'a> {
    Starter(&'a Exercise),
    Solution(&'a Exercise),
    Wrong(&'a Exercise, &'a WrongSolution),
    Example(&'a Example),
    Prediction(&'a Question),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    AsStated,
    Fault(Fault),
    /// Nothing is known of the author's code.
    OurFault,
}

pub(crate) fn trials(edition: &Edition) -> Vec<Trial<'_>> {
    let mut trials = Vec::new();
    let mut add = |path, source, role| trials.push(Trial { path, source, role });
    for exercise in &edition.exercises {
        let path = |name| format!("exercises/{}/{name}.cu", exercise.id);
        add(
            path("solution"),
            &exercise.solution,
            Role::Solution(exercise),
        );
        add(path("starter"), &exercise.starter, Role::Starter(exercise));
        for wrong in &exercise.wrong {
            add(
                wrong.path.clone(),
                &wrong.source,
                Role::Wrong(exercise, wrong),
            );
        }
    }
    for example in &edition.examples {
        add(
            format!("examples/{}.cu", example.id),
            &example.source,
            Role::Example(example),
        );
    }
    for question in edition.lessons.iter().flat_map(|lesson| &lesson.quiz) {
        if let Some((path, source)) = question.program_path().zip(question.program()) {
            add(path.to_owned(), source, Role::Prediction(question));
        }
    }
    trials
}

impl Trial<'_> {
    pub fn submission(&self) -> Submission {
        Submission {
            source: self.source.to_owned(),
            exercise: self
                .exercise()
                .map(|exercise| Box::new(exercise.spec.clone())),
        }
    }

    /// A wrong solution can be skipped on a back end. [`Self::judge`] accepts any run of it there.
    pub fn applies_to(&self, backend: Backend) -> bool {
        !matches!(self.role, Role::Wrong(_, wrong) if wrong.expected(backend).is_none())
    }

    pub fn judge(&self, report: &Report) -> Verdict {
        if report.status == Status::PlatformError {
            return self
                .exercise_fault(report)
                .map_or(Verdict::OurFault, Verdict::Fault);
        }
        let Some(backend) = report.device.as_ref().map(|device| device.backend) else {
            return Verdict::OurFault;
        };
        let mismatch = self.mismatch(report, backend);
        let Some((problem, fix)) = mismatch.filter(|_| self.applies_to(backend)) else {
            return Verdict::AsStated;
        };
        let fix = match report.status {
            Status::Unsupported => {
                "check it on a GPU, or avoid what the emulator cannot run, which the report names"
            }
            _ => fix,
        };
        let error = report
            .findings
            .iter()
            .find(|it| it.severity == Severity::Error);
        let line = error.and_then(|error| Some(*error.lines.first()? as usize));
        // Whoever reads the fault may not have the report.
        let failed = report.checks.iter().find(|check| !check.passed);
        let cause = (error.map(|error| &error.message)).or(failed.map(|check| &check.message));
        let problem = match cause.filter(|cause| !cause.is_empty() && !passes(report)) {
            Some(cause) => format!("{problem}. {cause}"),
            None => problem,
        };
        Verdict::Fault(Fault {
            line: Some(line.unwrap_or_else(|| self.entry_line())),
            ..Fault::new(&self.path, problem, fix)
        })
    }

    /// Where `solve` or `main` is, for a fault of the program as a whole.
    fn entry_line(&self) -> usize {
        let is_entry = |line: &str| line.starts_with("void solve") || line.starts_with("int main");
        self.source.lines().position(is_entry).unwrap_or(0) + 1
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        match self.role {
            Role::Starter(it) | Role::Solution(it) | Role::Wrong(it, _) => Some(it),
            Role::Example(_) | Role::Prediction(_) => None,
        }
    }

    /// To a learner a broken oracle is the platform's fault. Here it is the author's.
    fn exercise_fault(&self, report: &Report) -> Option<Fault> {
        let cause = report.findings.first()?.text.args.get("cause")?;
        let cause = cause.strip_prefix(FAULTY_EXERCISE)?;
        let folder = format!("exercises/{}", self.exercise()?.id);
        Some(Fault::new(
            &folder,
            cause,
            "mend oracle.cpp or solution.cu, and make both fit exercise.toml",
        ))
    }

    /// The problem and its fix.
    fn mismatch(&self, report: &Report, backend: Backend) -> Option<(String, &'static str)> {
        let status = report.status.as_str();
        let ran_and_lost = matches!(
            report.status,
            Status::Failed | Status::Crashed | Status::OverLimit
        );
        match self.role {
            Role::Solution(_) => (!passes(report)).then(|| {
                let fix = "mend the solution, or loosen the check that it fails";
                (
                    format!("the solution does not pass: its status is `{status}`"),
                    fix,
                )
            }),
            Role::Starter(_) if passes(report) => {
                let fix = "leave the learner something to do, or add a check that it fails";
                Some(("the starter already passes".to_owned(), fix))
            }
            Role::Starter(_) => (!ran_and_lost).then(|| {
                (
                    format!("the starter's status is `{status}`"),
                    "make it compile and run",
                )
            }),
            Role::Wrong(..) if passes(report) => {
                let fix = "add or tighten a check that catches it";
                Some(("this wrong solution passes".to_owned(), fix))
            }
            Role::Wrong(_, wrong) => wrong.expected(backend)?.mismatch(report).map(|mismatch| {
                let fix = "correct the code, or its `fails` and `status` in exercise.toml";
                (format!("this does not fail as stated: {mismatch}"), fix)
            }),
            Role::Example(example) => {
                let outcome = Outcome::of(report);
                let stated: Vec<_> = example.ends.iter().map(|end| end.as_str()).collect();
                let (ended, stated) = (
                    outcome.map_or(status, Outcome::as_str),
                    stated.join("` or `"),
                );
                (!outcome.is_some_and(|outcome| example.ends.contains(&outcome))).then(|| {
                    let fix = "correct the code, or its `ends` in course.toml";
                    (
                        format!("the example ends in `{ended}`, not `{stated}`"),
                        fix,
                    )
                })
            }
            Role::Prediction(question) => question.measure(report).is_none().then(|| {
                let fix = "make it exit with 0, and do the work that `measure` is about";
                (
                    format!("the run gives question `{}` no value above 0", question.id),
                    fix,
                )
            }),
        }
    }
}

/// Where an exercise requires a GPU, the emulator still shows whether all else is right.
fn passes(report: &Report) -> bool {
    let failed: Vec<_> = report.checks.iter().filter(|check| !check.passed).collect();
    match report.status {
        Status::Passed => true,
        Status::Failed => matches!(*failed, [only] if only.id == "requires-gpu"),
        _ => false,
    }
}
