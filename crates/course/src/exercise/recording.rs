//! `recorded.json`: the solution's report from a real GPU, stamped with what was run.

use academy_trace::{Backend, Report, Shape, Status};
use serde::{Deserialize, Serialize};

use super::Exercise;
use crate::load::Context;
use crate::stamp;

const FIX: &str =
    "remove it, or record it again with `academy course check --backend gpu --record`";

#[derive(Serialize)]
struct Stamped<'a> {
    source: String,
    #[serde(flatten)]
    report: &'a Report,
}

#[derive(Deserialize)]
struct Stamp {
    source: Option<String>,
}

impl Exercise {
    /// The path of its `recorded.json`, from the course's folder.
    pub fn recording_path(&self) -> String {
        format!("exercises/{}/recorded.json", self.id)
    }

    /// The text of that file, for this run of the solution.
    pub fn recording(&self, report: &Report) -> serde_json::Result<String> {
        let source = self.stamp();
        Ok(serde_json::to_string_pretty(&Stamped { source, report })? + "\n")
    }

    /// Of all that shapes the solution's timeline.
    fn stamp(&self) -> String {
        let mut parts = vec![stamp::of_original(&self.solution)];
        parts.extend((self.spec.harness.iter()).map(|harness| stamp::of_original(&harness.oracle)));
        for argument in &self.spec.gpu.arguments {
            let extent = match argument.shape {
                Shape::Size { value } => value.to_string(),
                Shape::Scalar => String::new(),
                Shape::Array { length, memory, .. } => format!("{length} {memory:?}"),
            };
            parts.push(format!("{} {extent}", argument.parameter_type()));
        }
        stamp::of_original(&parts.join("\n"))
    }
}

/// A stale recording is left out, since its lines and times are those of other code.
pub(super) fn load(context: Context<'_>, exercise: &Exercise) -> Option<Report> {
    let source = context.loader.optional(&exercise.recording_path())?;
    let (mut report, stamp): (Report, Stamp) = serde_json::from_str(source.text)
        .and_then(|report| Ok((report, serde_json::from_str(source.text)?)))
        .inspect_err(|error| {
            let at = source.at.below(error.line().saturating_sub(1));
            at.fault(format!("this is not a report: {error}"), FIX);
        })
        .ok()?;
    let backend = report.device.as_ref().map(|device| device.backend);
    if report.status != Status::Passed || backend != Some(Backend::Gpu) {
        let problem = "this is not a run that passed on a GPU";
        source.at.fault(problem, FIX);
    }
    // A link is the site's to make: the file could name any address.
    (report.findings.iter_mut()).for_each(|finding| finding.lesson = None);
    match stamp.source {
        Some(stamp) if stamp == exercise.stamp() => {}
        Some(_) => {
            let problem = "the recording is stale: the solution, oracle or arguments have changed";
            source.at.gap(problem, FIX);
            return None;
        }
        None => {
            let problem = "the recording has no `source` stamp, so it may be stale";
            source.at.gap(problem, FIX);
        }
    }
    Some(report)
}
