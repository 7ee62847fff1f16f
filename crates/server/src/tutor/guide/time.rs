//! A run's timeline in a few sentences.

use academy_trace::{
    Activity, Changes, Line, Message, Micros, Report, Severity, Status, TimingSource,
};

use super::Guide;

/// A smaller change is within what a run's own repeats show.
const WORTH_TELLING: f64 = 1.1;
/// Of the findings that are about time, those that are only notes.
const NOTES_ON_TIME: [&str; 4] = [
    "transfer-bound",
    "small-problem",
    "pinning-for-one-use",
    "contended-atomics",
];

fn timed(id: &str, report: &Report) -> Message {
    let is_measured = report
        .timing
        .as_ref()
        .is_some_and(|it| it.source == TimingSource::Measured);
    Message::new(id).with("source", if is_measured { "measured" } else { "modelled" })
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Guide<'_> {
    pub(super) fn explain_time(&mut self) {
        let Some(run) = self.run() else { return };
        let report = &run.report;
        if report.breakdown.is_none() || report.operations.len() + report.omitted.operations == 0 {
            self.say("tutor-no-timeline");
            return self.diagnose();
        }
        self.introduce(run);
        self.tell_time();
        let findings = &report.findings;
        let costly = findings.iter().position(|it| {
            it.severity == Severity::Warning || NOTES_ON_TIME.contains(&it.kind.as_str())
        });
        if let Some(index) = costly {
            self.tell_finding(index);
            self.suggest("why");
        }
        if findings.iter().any(|it| it.severity == Severity::Error) {
            self.say("tutor-right-before-fast");
            self.suggest("faults");
        }
    }

    pub(super) fn tell_time(&mut self) {
        let Some(report) = self.run().map(|run| &run.report) else {
            return;
        };
        let Some(breakdown) = report.breakdown.as_ref().filter(|it| it.total_us.0 > 0.0) else {
            return;
        };
        let parts = breakdown.parts.iter();
        let Some(largest) = parts.max_by(|a, b| a.time_us.0.total_cmp(&b.time_us.0)) else {
            return;
        };
        let activity = serde_json::json!(largest.activity);
        let activity = activity.as_str().unwrap_or_default();
        let total = (timed("tutor-time-total", report).with("total", breakdown.total_us))
            .with("activity", activity)
            .with("share", percent(largest.time_us.0 / breakdown.total_us.0));
        let is_copying = matches!(largest.activity, Activity::Upload | Activity::Download);
        let copies = is_copying.then(|| {
            let message = Message::new("tutor-time-copies").with("count", largest.count);
            message.with("bytes", largest.bytes)
        });
        let limit = largest.limit.map(|limit| {
            let message = Message::new("tutor-time-limit").with("share", percent(limit.share));
            message.with(
                "bound",
                serde_json::json!(limit.bound).as_str().unwrap_or_default(),
            )
        });
        let sentences = [copies, limit, busiest_line(report), overlap(report)];
        self.tell(sentences.into_iter().fold(total, Message::and_then));
        self.tell_what_if(report);
        if self.answer.thread.words.is_empty() {
            self.point_to(
                &self
                    .situation
                    .locale
                    .text(&format!("tutor-reading-{activity}")),
            );
        }
    }

    fn tell_what_if(&mut self, report: &Report) {
        let Some(what_if) = &report.what_if else {
            return;
        };
        // A faster kernel or another link is nothing that a learner can choose.
        let is_in_code =
            |it: &Changes| (it.kernel_speed, it.link, it.copy_engines) == (None, None, None);
        let best = what_if
            .suggestions
            .iter()
            .find(|it| is_in_code(&it.changes));
        let Some(best) = best.filter(|it| it.total_us.0 * WORTH_TELLING < what_if.unchanged_us.0)
        else {
            return;
        };
        let (locale, changes) = (self.situation.locale, best.changes);
        let names = [
            changes.pinned.then(|| Message::new("wb-change-pinned")),
            changes.batched.then(|| Message::new("wb-change-batched")),
            (changes.streams).map(|count| Message::new("wb-change-streams").with("count", count)),
        ];
        let names: Vec<_> = names
            .iter()
            .flatten()
            .map(|it| locale.message(it))
            .collect();
        let pinning = best.pinning.filter(|it| !it.in_total);
        let pinning =
            pinning.map(|it| Message::new("finding-gain-pinning").with("time", it.time_us));
        let message = (Message::new("tutor-time-what-if").with("changes", names.join(" + ")))
            .with("before", what_if.unchanged_us)
            .with("after", best.total_us);
        self.tell(message.and_then(pinning));
    }

    pub(super) fn tell_line_time(&mut self, line: Line) {
        let Some(report) = self.run().map(|run| &run.report) else {
            return;
        };
        let own = report.operations.iter().filter(|it| it.line == Some(line));
        let (count, time) = (
            own.clone().count(),
            own.map(|it| it.duration()).sum::<Micros>(),
        );
        if count > 0 && report.omitted.operations == 0 {
            self.tell(
                timed("tutor-time-of-line", report)
                    .with("count", count)
                    .with("time", time),
            );
        }
    }

    /// Only between two runs that went to their end on one device.
    pub(super) fn compare_time(&mut self, now: &Report, before: &Report) {
        let is_sound = |report: &Report| {
            let mut findings = report.findings.iter();
            matches!(report.status, Status::Passed | Status::Failed)
                && report
                    .checks
                    .iter()
                    .all(|it| it.passed || it.quantity.is_some())
                && findings.all(|it| it.severity != Severity::Error)
        };
        let Some((new, old)) = now.timing.as_ref().zip(before.timing.as_ref()) else {
            return;
        };
        let (new, old) = (new.total_us, old.total_us);
        let differs = new.max(old).0 > new.min(old).0 * WORTH_TELLING;
        if differs && now.device == before.device && is_sound(now) && is_sound(before) {
            self.tell(
                timed("tutor-time-changed", now)
                    .with("before", old)
                    .with("after", new),
            );
        }
    }
}

/// The line whose work kept the device busy longest.
fn busiest_line(report: &Report) -> Option<Message> {
    let mut lines = std::collections::BTreeMap::<Line, Micros>::new();
    for operation in &report.operations {
        let time = lines.entry(operation.line?).or_default();
        *time = *time + operation.duration();
    }
    let (line, time) = lines.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
    let message = Message::new("tutor-time-busiest").with("line", line);
    (report.omitted.operations == 0).then(|| message.with("time", time))
}

/// Said only of a program that has streams, and so may have been meant to overlap.
fn overlap(report: &Report) -> Option<Message> {
    let operations = &report.operations;
    let mut busy_until = f64::MIN;
    let overlaps = operations.iter().any(|it| {
        let is_early = it.start_us.0 < busy_until;
        busy_until = busy_until.max(it.end_us.0);
        is_early
    });
    let has_streams = operations.len() > 1 && operations.iter().any(|it| it.stream != 0);
    let id = if overlaps {
        "tutor-time-overlap"
    } else {
        "tutor-time-no-overlap"
    };
    (has_streams && report.omitted.operations == 0).then(|| Message::new(id))
}
