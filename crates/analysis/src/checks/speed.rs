//! Checks that rest on time. They are noisy, so the median call decides.

use academy_trace::{
    Bytes, Direction, Message, Micros, Operation, OperationKind, Quantity, Rule, Unit,
};

use super::{Outcome, percent};
use crate::{Grading, Trial};
use academy_model::statistics::{interquartile_range, median};

/// However steady the samples, a result this near its threshold is measured again.
const LEAST_NOISE: f64 = 0.05;

/// One rule's value on each timed call, and its threshold.
pub struct Gauge {
    rule: Rule,
    values: Vec<f64>,
    threshold: f64,
    /// What a value of 1 stands for: the reference's time or the link's rate.
    whole: f64,
}

impl Gauge {
    /// `None` for a rule that does not rest on time, and until a call has been timed.
    pub fn of(grading: &Grading<'_>, rule: Rule) -> Option<Self> {
        let trials = grading.trials.iter().filter(|trial| trial.timed);
        let each = |value: &dyn Fn(&Trial) -> f64| trials.clone().map(value).collect::<Vec<_>>();
        let (values, threshold, whole) = match rule {
            Rule::Overlap { min } => (each(&|it| overlap(it.operations(grading.trace))), min, 1.0),
            Rule::Time { max } => {
                let reference = grading.reference?.0.max(f64::EPSILON);
                (each(&|it| it.time.0 / reference), max, reference)
            }
            Rule::Bandwidth { direction, min } => {
                let link = match direction {
                    Direction::DeviceToHost => grading.profile.link.pinned_down.gbps,
                    Direction::DeviceToDevice => grading.profile.device_copy.gbps,
                    _ => grading.profile.link.pinned_up.gbps,
                };
                let share = |trial: &Trial| {
                    let copies = trial
                        .operations(grading.trace)
                        .filter(|it| it.direction == Some(direction));
                    let bytes: Bytes = copies.map(|it| it.bytes).sum();
                    bytes.rate(trial.time.max(Micros(1.0))) / link
                };
                (each(&share), min, link)
            }
            _ => return None,
        };
        (!values.is_empty()).then_some(Self {
            rule,
            values,
            threshold,
            whole,
        })
    }

    fn value(&self) -> f64 {
        median(self.values.iter().copied())
    }

    pub fn is_within_noise(&self) -> bool {
        let spread = interquartile_range(self.values.iter().copied());
        (self.value() - self.threshold).abs() <= spread.max(self.threshold * LEAST_NOISE)
    }

    pub(super) fn outcome(self) -> Outcome {
        let (value, threshold) = (self.value(), self.threshold);
        if let Rule::Time { .. } = self.rule {
            let text = Message::new("time-value")
                .with("time", Micros(value * self.whole))
                .with("reference", Micros(self.whole))
                .with("value", format!("{value:.2}"))
                .with("max", threshold);
            return Outcome {
                quantity: Some(Quantity {
                    unit: Unit::Ratio,
                    value,
                    min: None,
                    max: Some(threshold),
                }),
                ..Outcome::new(value <= threshold, "check-time", text)
            };
        }
        let (title, text) = match self.rule {
            Rule::Overlap { .. } => ("check-overlap", Message::new("overlap-value")),
            _ => (
                "check-bandwidth",
                Message::new("bandwidth-value")
                    .with("rate", format!("{:.1}", value * self.whole))
                    .with("link", format!("{:.1}", self.whole)),
            ),
        };
        let text = text
            .with("value", percent(value))
            .with("min", percent(threshold));
        Outcome {
            quantity: Some(Quantity {
                unit: Unit::Share,
                value,
                min: Some(threshold),
                max: None,
            }),
            ..Outcome::new(value >= threshold, title, text)
        }
    }
}

/// Time with a kernel and a bus copy both running, over the lesser of the two's busy times.
fn overlap<'a>(operations: impl Iterator<Item = &'a Operation> + Clone) -> f64 {
    let is_kernel = |it: &&Operation| it.kind == OperationKind::Kernel;
    let kernels = busy(operations.clone().filter(is_kernel));
    let copies = busy(operations.clone().filter(|it| it.crosses_bus()));
    let either = busy(operations.filter(|it| is_kernel(it) || it.crosses_bus()));
    let shorter = kernels.min(copies);
    if shorter <= 0.0 {
        return 0.0;
    }
    ((kernels + copies - either) / shorter).clamp(0.0, 1.0)
}

/// The time in which at least one of them runs. They come in the order of their starts.
fn busy<'a>(operations: impl Iterator<Item = &'a Operation>) -> f64 {
    let (mut total, mut covered) = (0.0, f64::NEG_INFINITY);
    for operation in operations {
        total += (operation.end_us.0 - operation.start_us.0.max(covered)).max(0.0);
        covered = covered.max(operation.end_us.0);
    }
    total
}
