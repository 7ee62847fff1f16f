//! Wrong solutions, which show that an exercise's checks catch what they are meant to.

use std::collections::BTreeSet;

use academy_trace::{Backend, Check, Report, Status};
use serde::Deserialize;

use super::checks::Layered;
use crate::fault::instead_of;
use crate::load::{Context, Table};

#[derive(Clone, Debug)]
pub struct WrongSolution {
    /// From the course's folder.
    pub path: String,
    pub source: String,
    pub reason: String,
    gpu: Option<ExpectedFailure>,
    emulator: Option<ExpectedFailure>,
}

impl WrongSolution {
    /// `None` where the author has it skipped.
    pub fn expected(&self, backend: Backend) -> Option<&ExpectedFailure> {
        match backend {
            Backend::Gpu => self.gpu.as_ref(),
            Backend::Emulator => self.emulator.as_ref(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedFailure {
    /// Any one of these.
    pub statuses: Vec<Status>,
    /// When the status is `failed`, all of these checks fail.
    pub checks: Vec<String>,
}

impl ExpectedFailure {
    /// How the report differs from what the author stated, if it does.
    pub fn mismatch(&self, report: &Report) -> Option<String> {
        if !self.statuses.contains(&report.status) {
            let stated: Vec<_> = self.statuses.iter().map(|status| status.as_str()).collect();
            let (status, stated) = (report.status.as_str(), stated.join("` or `"));
            return Some(format!("its status is `{status}`, not `{stated}`"));
        }
        let failed = |id: &str| {
            report
                .checks
                .iter()
                .any(|check| check.id == id && !check.passed)
        };
        let missed: Vec<_> = self
            .checks
            .iter()
            .map(String::as_str)
            .filter(|id| !failed(id))
            .collect();
        (report.status == Status::Failed && !missed.is_empty())
            .then(|| format!("it does not fail `{}`", missed.join("`, `")))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Failure {
    Failed,
    Crashed,
    CompileError,
    OverLimit,
}

impl From<Failure> for Status {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Failed => Self::Failed,
            Failure::Crashed => Self::Crashed,
            Failure::CompileError => Self::CompileError,
            Failure::OverLimit => Self::OverLimit,
        }
    }
}

pub(super) fn load(context: Context<'_>, folder: &str, exercise: &Table<'_>) -> Vec<WrongSolution> {
    let checks = exercise.identified("checks").into_iter().map(|(id, _)| id);
    let known: Vec<_> = checks
        .chain(Check::RESERVED_IDS.map(String::from))
        .collect();
    let mut seen = BTreeSet::new();
    let solution = |table: &Table<'_>| {
        let file: Option<String> = table.required("file");
        table.require("reason");
        let reason = table.text("reason").map(|reason| reason.text);
        let gpu = expected(table, Backend::Gpu, &known);
        let emulator = expected(table, Backend::Emulator, &known);
        let file = file.filter(|file| table.place("file").check_unique(file, &mut seen))?;
        let path = format!("{folder}/wrong/{file}");
        let source = context.loader.code(&path);
        Some(WrongSolution {
            path,
            source,
            reason: reason?,
            gpu,
            emulator,
        })
    };
    exercise
        .tables("wrong")
        .iter()
        .filter_map(solution)
        .collect()
}

fn expected(table: &Table<'_>, backend: Backend, known: &[String]) -> Option<ExpectedFailure> {
    let layered = Layered::new(table, backend);
    let statuses = layered
        .holder("status")
        .one_or_more("status")
        .unwrap_or(vec![Failure::Failed]);
    let statuses: Vec<_> = statuses.into_iter().map(Status::from).collect();
    let holder = layered.holder("fails");
    let checks: Vec<String> = holder.optional("fails").unwrap_or_default();
    for id in checks.iter().filter(|id| !known.contains(id)) {
        holder
            .place("fails")
            .fault(format!("there is no check `{id}`"), instead_of(id, known));
    }
    let kept = layered.finish();
    if kept && statuses == [Status::Failed] && checks.is_empty() {
        let fix = "list the checks in `fails`, or give a `status`";
        table
            .at
            .fault("this does not say how the solution fails", fix);
    }
    kept.then_some(ExpectedFailure { statuses, checks })
}
