//! An exercise's checks: the author's rules, and the platform's own.

mod answer;
mod honesty;
mod inspected;
mod speed;
mod traffic;

use academy_trace::{Backend, CheckResult, Message, Quantity, Rule};

use crate::Grading;
use academy_model::statistics::{interquartile_range, median};

/// A spread, as a share of the median, at which that median is good to about half a percent.
const STEADY: f64 = 0.015;

/// A check's result, less its id.
struct Outcome {
    passed: bool,
    title: Message,
    text: Message,
    quantity: Option<Quantity>,
}

impl Outcome {
    fn new(passed: bool, title: &str, text: Message) -> Self {
        Self {
            passed,
            title: Message::new(title),
            text,
            quantity: None,
        }
    }

    fn named(self, id: &str, modelled: bool) -> CheckResult {
        CheckResult {
            id: id.to_owned(),
            passed: self.passed,
            message: String::new(),
            text: self.text,
            title: String::new(),
            title_text: self.title,
            quantity: self.quantity,
            modelled,
        }
    }
}

pub fn checks(grading: &Grading<'_>) -> Vec<CheckResult> {
    let mut results: Vec<_> = honesty::failures(grading)
        .map(|(id, outcome)| outcome.named(id, false))
        .collect();
    if grading.trials.is_empty() {
        return results;
    }
    let emulated = grading.trace.device.backend == Backend::Emulator;
    for check in &grading.workload.checks {
        let gauge = speed::Gauge::of(grading, check.rule);
        let modelled = emulated && gauge.is_some();
        let outcome = match check.rule {
            Rule::Output { .. } => Some(answer::output(grading)),
            Rule::OnDevice => answer::on_device(grading),
            Rule::Bytes { direction, bounds } => Some(traffic::bytes(grading, direction, bounds)),
            Rule::Copies { direction, bounds } => Some(traffic::copies(grading, direction, bounds)),
            Rule::Kernels { bounds } => Some(traffic::kernels(grading, bounds)),
            Rule::PinnedShare { direction, min } => Some(traffic::pinned(grading, direction, min)),
            Rule::Inspected {
                metric,
                limit,
                scale,
            } => Some(inspected::metric(grading.trace, metric, limit, scale)),
            Rule::NoFindings { findings } => Some(inspected::no_findings(grading, findings)),
            Rule::Overlap { .. } | Rule::Time { .. } | Rule::Bandwidth { .. } => {
                gauge.map(speed::Gauge::outcome)
            }
        };
        results.extend(outcome.map(|outcome| outcome.named(&check.id, modelled)));
    }
    results
}

/// Whether time matters in this exercise and more calls should settle it: a result is within
/// noise of its threshold, or the calls so far disagree about a time that could pass.
pub fn needs_more_calls(grading: &Grading<'_>) -> bool {
    let times = || grading.judged().iter().map(|trial| trial.time.0);
    let unsteady = interquartile_range(times()) > median(times()) * STEADY;
    let gauges = || {
        grading
            .rules()
            .filter_map(|it| speed::Gauge::of(grading, it))
    };
    gauges().any(|gauge| gauge.is_within_noise())
        || unsteady && gauges().next().is_some() && gauges().all(|gauge| gauge.outcome().passed)
}

fn percent(share: f64) -> String {
    format!("{:.0}", share * 100.0)
}
