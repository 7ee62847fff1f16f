//! An exercise's hints, one at a time and only when asked for, and never its solution.

use academy_course::Hint;
use academy_trace::Message;

use super::Guide;
use crate::tutor::answer::Part;

impl Guide<'_> {
    pub(super) fn hint(&mut self) {
        let Some(exercise) = self.situation.exercise() else {
            self.is_final = true;
            return self.say("tutor-hints-elsewhere");
        };
        let opened = self.situation.opened_hints().len();
        let Some(hint) = exercise.hints.get(opened) else {
            self.tell(Message::new("tutor-no-more-hints").with("count", opened));
            return match self.situation.run {
                Some(_) => self.diagnose(),
                None => drop(self.look_up(&exercise.task_text, academy_course::Coverage::Covered)),
            };
        };
        self.is_final = true;
        self.answer.opened_hint = Some(opened as u32 + 1);
        self.quote_hint(hint, opened + 1);
        self.suggest("why");
    }

    /// Quotes what the course says on the last hint that is open, and opens none.
    pub(super) fn explain_hint(&mut self) {
        let opened = self.situation.opened_hints();
        let Some(hint) = opened.last() else {
            return self.hint();
        };
        if !self.before.on_hints {
            self.quote_hint(hint, opened.len());
            self.before = self.answer.thread.clone();
        }
        self.more();
    }

    pub(super) fn withhold_solution(&mut self) {
        self.is_final = true;
        let Some(exercise) = self.situation.exercise() else {
            return self.say("tutor-no-quiz-answers");
        };
        let is_open = self.situation.course.solution_open(&exercise.lesson);
        let has_hint = self.situation.opened_hints().len() < exercise.hints.len();
        match (is_open, self.situation.standing.may_see_solution()) {
            (true, true) => self.say("tutor-solution-on-page"),
            _ if has_hint => {
                self.say("tutor-hint-first");
                self.hint();
            }
            (true, false) => self.say("tutor-solution-by-giving-up"),
            (false, _) => self.say("tutor-solution-hidden"),
        }
        self.suggest_run();
    }

    pub(super) fn suggest_hint(&mut self) {
        let all = self.situation.exercise().map_or(0, |it| it.hints.len());
        let opened =
            (self.answer.opened_hint).map_or(self.situation.opened_hints().len(), |it| it as usize);
        let has_passed = self
            .situation
            .run
            .as_ref()
            .is_some_and(|run| run.report.status == academy_trace::Status::Passed);
        if opened < all && !has_passed {
            self.suggest(if opened == 0 { "hint" } else { "another-hint" });
        }
    }

    fn quote_hint(&mut self, hint: &Hint, number: usize) {
        let Some(exercise) = self.situation.exercise() else {
            return;
        };
        let title = (Message::new("tutor-hint").with("number", number))
            .with("all", exercise.hints.len())
            .with("title", &hint.title);
        let title = self.situation.locale.message(&title);
        (self.answer.parts).push(Part::quote(title, None, &exercise.language, &hint.body));

        // The step that the author links explains the hint best.
        let words = format!("{} {}", hint.title, hint.body.text());
        let links = hint.body.as_str().split("href=\"").skip(1);
        let linked = links
            .filter_map(|rest| self.library.step(rest.split('"').next()?))
            .next();
        let step = linked.or_else(|| self.library.find(&words).lessons.into_iter().next());
        if let Some(step) = &step {
            self.draw_on(step);
        }
        let thread = &mut self.answer.thread;
        (thread.on_hints, thread.words) = (true, words);
        thread.lead = step.map(|step| step.url);
    }
}
