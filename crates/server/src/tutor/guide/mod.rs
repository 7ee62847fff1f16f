//! The answer that needs no model: the run's own findings, the author's hints and the lessons'
//! own words. It is made for every question, so it is at hand whenever a model fails.

mod hints;
mod run;
mod time;

use academy_course::{Coverage, Library, Passage};
use academy_trace::Message;

use super::answer::{Answer, Part, Source, Thread};
use super::intent::{Aspect, Intent};
use super::situation::Situation;

const MAX_SOURCES: usize = 4;

pub(super) struct Guidance {
    pub answer: Answer,
    /// The whole text of each of the answer's sources.
    pub passages: Vec<String>,
    /// It gives a hint or withholds a solution, which is no job for a model.
    pub is_final: bool,
}

struct Guide<'a> {
    situation: &'a Situation,
    library: Library<'a>,
    /// Of the last answer.
    before: Thread,
    answer: Answer,
    passages: Vec<String>,
    is_final: bool,
}

pub(super) fn guide(situation: &Situation, finding: Option<usize>) -> Guidance {
    let last = situation.history.last();
    let mut guide = Guide {
        situation,
        library: situation.library(),
        before: last.map(|(_, it)| it.thread.clone()).unwrap_or_default(),
        answer: Answer::default(),
        passages: Vec::new(),
        is_final: false,
    };
    guide.answer.language = situation.locale.tag().to_owned();
    let worded = || Intent::of(&situation.question, situation.exercise().is_some());
    guide.respond(finding.map_or_else(worded, Intent::Finding));
    guide.suggest_hint();
    Guidance {
        answer: guide.answer,
        passages: guide.passages,
        is_final: guide.is_final,
    }
}

impl Guide<'_> {
    fn respond(&mut self, intent: Intent) {
        match intent {
            Intent::Hint => self.hint(),
            Intent::ExplainHint => self.explain_hint(),
            Intent::Solution => self.withhold_solution(),
            Intent::Stuck if self.has_untold_trouble() => self.diagnose(),
            Intent::Stuck if self.situation.exercise().is_some() => self.hint(),
            Intent::Stuck | Intent::Recap => self.recap(),
            Intent::Finding(index) => self.explain_finding(index),
            Intent::Line(line) => self.explain_line(line),
            Intent::About(aspect) => self.about_run(aspect),
            Intent::More => self.more(),
            Intent::Next => match self.before.finding {
                _ if self.before.on_hints => self.hint(),
                Some(told) => self.next_finding(told),
                None => self.more(),
            },
            Intent::Subject(aspect) => self.subject(aspect),
            Intent::Pleasantry => {
                self.say("tutor-pleasantry");
                self.answer.thread = self.before.clone();
            }
        }
    }

    fn about_run(&mut self, aspect: Aspect) {
        match aspect {
            _ if self.situation.run.is_none() => {
                self.say("tutor-no-run");
                // "Why do errors come late?" has no other words either.
                if self.situation.exercise().is_none() {
                    self.look_up(&self.situation.question, Coverage::Covered);
                }
            }
            Aspect::Faults => self.diagnose(),
            Aspect::Time => self.explain_time(),
        }
    }

    fn subject(&mut self, aspect: Option<Aspect>) {
        let question = &self.situation.question;
        if let Some(aspect) = aspect.filter(|_| self.situation.run.is_some()) {
            // The question's own sources come first, though its passage is quoted last.
            self.look_up(question, Coverage::Covered);
            let quoted = std::mem::take(&mut self.answer.parts);
            self.about_run(aspect);
            if !quoted.is_empty() {
                self.say("tutor-also-in-course");
                self.answer.parts.extend(quoted);
            }
        } else if self.look_up(question, Coverage::Doubtful) {
            self.relate_to_run();
        } else {
            self.answer.uncovered = true;
            let edition = self.situation.course.edition(self.situation.locale.tag());
            self.tell(Message::new("tutor-uncovered").with("course", &edition.title));
            self.suggest_run();
        }
    }

    /// Quotes the best passage, if the courses cover `words` at least that well.
    fn look_up(&mut self, words: &str, least: Coverage) -> bool {
        let ranking = self.library.find(words);
        let best = ranking.passages.first().or(ranking.lessons.first());
        let is_enough = [Coverage::Covered, least].contains(&ranking.coverage);
        let Some(best) = best.filter(|_| is_enough) else {
            return false;
        };
        if ranking.coverage == Coverage::Doubtful {
            self.say("tutor-doubtful");
        }
        for source in ranking.sources() {
            self.draw_on(source);
        }
        self.answer.thread.words = words.to_owned();
        self.quote(best, words);
        // A definition says what a thing is, and its lesson what to do about it.
        if let Some(step) = ranking.lessons.first().filter(|_| best.page == "glossary") {
            self.quote(step, words);
        }
        self.suggest("more");
        true
    }

    /// The next passage on the last answer's subject that has not been quoted yet.
    fn more(&mut self) {
        let before = self.before.clone();
        if before.words.is_empty() && before.lead.is_none() {
            return match self.has_untold_trouble() {
                true => self.diagnose(),
                false => self.recap(),
            };
        }
        self.answer.thread = before.clone();
        let lead = before
            .lead
            .as_deref()
            .and_then(|url| self.library.step(url));
        let ranking = self.library.find(&before.words);
        let found =
            (ranking.passages.into_iter()).filter(|_| ranking.coverage != Coverage::Uncovered);
        let mut all = lead.into_iter().chain(found.take(4));
        match all.find(|it| !before.quoted.contains(&Source::of(it).title)) {
            Some(passage) => {
                self.quote(&passage, &before.words);
                self.suggest("more");
            }
            None => self.say("tutor-no-more"),
        }
        self.suggest_next_finding();
    }

    fn recap(&mut self) {
        let Some((lesson, recap)) =
            (self.situation.lesson()).and_then(|it| Some((it, it.recap.as_ref()?)))
        else {
            return self.say("tutor-pleasantry");
        };
        let course = self.situation.course.id.clone();
        let source = Source {
            title: format!(
                "{} › {}",
                lesson.title,
                self.situation.locale.text("site-recap")
            ),
            url: format!("{}#recap", crate::pages::urls::lesson(&course, &lesson.id)),
            lesson: lesson.id.clone(),
            step: "recap".to_owned(),
            course,
        };
        let (title, url) = (source.title.clone(), Some(source.url.clone()));
        (self.answer.parts).push(Part::quote(title, url, &lesson.language, recap));
        self.answer.sources.push(source);
        self.passages.push(recap.text());
        self.say("tutor-name-the-part");
    }

    fn quote(&mut self, passage: &Passage<'_>, words: &str) {
        self.draw_on(passage);
        let Source { title, url, .. } = Source::of(passage);
        self.answer.thread.quoted.push(title.clone());
        let excerpt = passage.excerpt(words);
        (self.answer.parts).push(Part::quote(title, Some(url), passage.language, &excerpt));
    }

    fn draw_on(&mut self, passage: &Passage<'_>) {
        let (source, sources) = (Source::of(passage), &mut self.answer.sources);
        if sources.len() < MAX_SOURCES && !sources.contains(&source) {
            sources.push(source);
            self.passages.push(passage.text.clone());
        }
    }

    fn say(&mut self, id: &str) {
        self.tell(Message::new(id));
    }

    fn tell(&mut self, message: Message) {
        let text = self.situation.locale.message(&message);
        self.answer.parts.push(Part::Said { text });
    }

    /// `name` ends the id of a message `tutor-ask-…`.
    fn suggest(&mut self, name: &str) {
        let question = self.situation.locale.text(&format!("tutor-ask-{name}"));
        if !self.answer.suggestions.contains(&question) {
            self.answer.suggestions.push(question);
        }
    }
}
