//! What the learner's last run shows, one thing at a time and the first cause first.

use academy_course::Coverage;
use academy_store::{RunId, TutoredRun};
use academy_trace::{Finding, Inspection, Line, Message, Report, Severity, Status};

use super::Guide;
use crate::tutor::answer::Part;

const MAX_CHECKS: usize = 3;
const MAX_LINE_CHARS: usize = 160;

fn is_trouble(finding: &Finding) -> bool {
    finding.severity != Severity::Note
}

fn code_at(run: &TutoredRun, line: Line) -> Option<String> {
    let text = run.source.lines().nth((line as usize).checked_sub(1)?)?;
    Some(text.trim().chars().take(MAX_LINE_CHARS).collect())
}

impl<'a> Guide<'a> {
    pub(super) fn run(&self) -> Option<&'a TutoredRun> {
        self.situation.run.as_ref()
    }

    /// A run that went wrong in a way that this conversation has not come to yet.
    pub(super) fn has_untold_trouble(&self) -> bool {
        self.run().is_some_and(|run| {
            let mut told = (self.situation.history.iter()).filter_map(|(_, it)| it.thread.finding);
            run.report.findings.iter().any(is_trouble) && !told.any(|(id, _)| id == run.id)
        })
    }

    pub(super) fn diagnose(&mut self) {
        let Some(run) = self.run() else { return };
        let report = &run.report;
        self.introduce(run);
        self.say(&format!("tutor-status-{}", report.status.as_str()));
        self.praise_progress(report);
        let first = report.findings.iter().position(is_trouble);
        if let Some(index) = first {
            self.tell_finding(index);
            self.suggest("why");
            self.suggest_next_finding();
        }
        let failed: Vec<_> = report.checks.iter().filter(|it| !it.passed).collect();
        for check in failed.iter().take(MAX_CHECKS) {
            let message = Message::new("tutor-failed-check").with("title", &check.title);
            self.tell(message.with("message", &check.message));
        }
        if report.inspection == Inspection::Pending {
            self.say("tutor-inspection-pending");
        }
        match (first, failed.first()) {
            (Some(_), _) => self.suggest_time(),
            (None, Some(check)) => {
                // What the check is after is in the task.
                let task = self.situation.exercise().map_or("", |it| &it.title);
                self.point_to(&format!("{} {task}", check.title));
                match check.quantity {
                    Some(_) => self.tell_time(),
                    None => self.suggest_time(),
                }
            }
            (None, None) => {
                self.tell_time();
                if report.status == Status::Passed
                    && !self.situation.standing.solved
                    && self.situation.exercise().is_some()
                {
                    self.say("tutor-submit-it");
                }
            }
        }
    }

    /// Says which run is meant, where that is not plain.
    pub(super) fn introduce(&mut self, run: &TutoredRun) {
        let edition = self.situation.course.edition(self.situation.locale.tag());
        let exercise = run
            .exercise
            .as_ref()
            .and_then(|key| edition.exercise(&key.exercise));
        if let Some(exercise) = exercise.filter(|_| self.situation.exercise().is_none()) {
            self.tell(Message::new("tutor-run-of").with("title", &exercise.title));
        }
        if self.situation.code_has_changed() {
            self.say("tutor-code-changed");
        }
    }

    fn praise_progress(&mut self, report: &Report) {
        let Some(before) = &self.situation.run_before else {
            return;
        };
        // A finding also goes when the program no longer gets as far, or was not inspected.
        let got_through = matches!(report.status, Status::Ran | Status::Passed | Status::Failed);
        let is_comparable = got_through && report.inspection == Inspection::Done;
        let mut earlier = before.report.findings.iter().filter(|it| is_trouble(it));
        let gone = earlier.find(|old| report.findings.iter().all(|new| new.kind != old.kind));
        if let Some(title) = gone
            .filter(|_| is_comparable)
            .and_then(|it| self.title_of(it))
        {
            self.tell(Message::new("tutor-mended").with("title", title));
        }
        self.compare_time(report, &before.report);
    }

    fn title_of(&self, finding: &Finding) -> Option<String> {
        let (locale, id) = (self.situation.locale, format!("wb-kind-{}", finding.kind));
        locale.has(&id).then(|| locale.text(&id))
    }

    pub(super) fn tell_finding(&mut self, index: usize) {
        let Some((run, finding)) = self
            .run()
            .and_then(|run| Some((run, run.report.findings.get(index)?)))
        else {
            return;
        };
        let title = self.title_of(finding).unwrap_or_default();
        let step = finding
            .lesson
            .as_ref()
            .and_then(|it| self.library.step(&it.url));
        if let Some(step) = &step {
            self.draw_on(step);
        }
        let thread = &mut self.answer.thread;
        thread.finding = Some((run.id, index));
        thread.words = format!("{title} {}", finding.message);
        thread.lead = step.map(|step| step.url);
        self.answer.parts.push(Part::Finding {
            severity: finding.severity,
            title,
            line: (finding.lines.first()).and_then(|line| Some((*line, code_at(run, *line)?))),
            message: finding.message.clone(),
        });
    }

    /// The finding, and what the course says about it.
    pub(super) fn explain_finding(&mut self, index: usize) {
        self.tell_finding(index);
        let thread = self.answer.thread.clone();
        if let Some(step) = thread.lead.and_then(|url| self.library.step(&url)) {
            self.quote(&step, &thread.words);
            self.suggest("more");
        }
        self.suggest_next_finding();
    }

    pub(super) fn next_finding(&mut self, (told_of, index): (RunId, usize)) {
        match self.run() {
            Some(run) if run.id != told_of => self.diagnose(),
            Some(run) if index + 1 < run.report.findings.len() => {
                self.tell_finding(index + 1);
                self.suggest("why");
                self.suggest_next_finding();
            }
            _ => {
                self.say("tutor-no-more-findings");
                self.suggest_time();
            }
        }
    }

    pub(super) fn explain_line(&mut self, line: Line) {
        let Some(run) = self.run() else {
            return self.say("tutor-no-run");
        };
        self.introduce(run);
        let Some(code) = code_at(run, line) else {
            return self.tell(Message::new("tutor-no-such-line").with("line", line));
        };
        let mut findings = run.report.findings.iter();
        match findings.position(|finding| finding.lines.contains(&line)) {
            Some(index) => self.explain_finding(index),
            None => {
                self.tell(Message::new("tutor-line-is-clear").with("line", line));
                self.tell_line_time(line);
                self.look_up(&code, Coverage::Covered);
            }
        }
    }

    /// Adds the finding that one of the answer's sources explains.
    pub(super) fn relate_to_run(&mut self) {
        let Some(run) = self.run() else { return };
        let is_source = |url: &str| self.answer.sources.iter().any(|it| it.url == url);
        let related = (run.report.findings.iter())
            .position(|it| it.lesson.as_ref().is_some_and(|step| is_source(&step.url)));
        if let Some(index) = related {
            self.say("tutor-in-your-run");
            self.introduce(run);
            self.tell_finding(index);
        }
        self.suggest_run();
    }

    /// Links the step on `words` and leaves it for "why?" to quote.
    pub(super) fn point_to(&mut self, words: &str) {
        if let Some(step) = self.library.find(words).lessons.first() {
            self.draw_on(step);
            self.answer.thread.lead = Some(step.url.clone());
            words.clone_into(&mut self.answer.thread.words);
            self.suggest("more");
        }
    }

    pub(super) fn suggest_next_finding(&mut self) {
        let told = self.run().zip(self.answer.thread.finding);
        if told.is_some_and(|(run, (_, index))| index + 1 < run.report.findings.len()) {
            self.suggest("next-finding");
        }
    }

    pub(super) fn suggest_run(&mut self) {
        if self.answer.thread.finding.is_none() && self.has_untold_trouble() {
            self.suggest("faults");
        }
    }

    fn suggest_time(&mut self) {
        if self.run().is_some_and(|run| run.report.breakdown.is_some()) {
            self.suggest("time");
        }
    }
}
