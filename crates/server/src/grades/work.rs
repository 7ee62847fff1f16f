//! One learner's work on one item: attempts, code, comments and the override.

use academy_course::{Html, Seed};
use academy_store::grades::{AttemptId, Comment, Learner, Points, Score, Terms, Verdict};
use academy_store::{RunId, UserId};
use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use serde::Deserialize;
use time::OffsetDateTime;

use super::answers::Given;
use super::clock::Clock;
use super::marks::{Mark, late};
use super::parse_id;
use super::runs::{Opened, RunLine, runs};
use super::sheet::Dossier;
use super::syllabus::{Item, Kind};
use crate::classes::{Member, Staff};
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Result};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Choice {
    /// Without it, the attempt that counts, or else the latest.
    pub attempt: Option<RunId>,
    /// The report of that attempt's regrade, in place of its own.
    pub regraded: bool,
}

/// What was typed into a form that was refused.
#[derive(Default)]
pub struct Typed {
    pub points: Option<String>,
    pub reason: Option<String>,
    pub body: String,
    pub line: String,
    pub refusal: Option<Refusal>,
}

/// How an attempt stands, as a row of a table shows it.
#[derive(Default)]
pub struct Standing {
    /// Its place among the attempts. A run that was not submitted has none.
    pub number: Option<usize>,
    pub points: Option<Points>,
    pub counts: bool,
    /// Each one's tone and words.
    pub badges: Vec<(&'static str, String)>,
}

struct AnswerLine {
    at: OffsetDateTime,
    standing: Standing,
    /// Where it was given to other values than the learner now has.
    prompt: Option<Html>,
    typed: String,
    chosen: Vec<Html>,
    /// How a prediction compares.
    note: Option<String>,
    is_right: bool,
}

#[derive(Template)]
#[template(path = "grades/work.html")]
struct Work<'a> {
    page: &'a Page,
    dossier: &'a Dossier<'a>,
    item: &'a Item,
    score: &'a Score,
    terms: Terms,
    clock: Clock,
    prompt: Option<Html>,
    answers: Vec<AnswerLine>,
    runs: Vec<RunLine>,
    opened: Option<Opened>,
    /// The learners before and after this one, for staff.
    neighbours: [Option<Learner>; 2],
    typed: Typed,
}

impl Dossier<'_> {
    /// On the dossier's first item.
    pub fn standing(&self, id: AttemptId) -> Standing {
        let (row, locale) = (self.row(), self.page.locale);
        let (attempts, terms) = (row.attempts(0), row.terms(&self.book, 0));
        let Some(attempt) = attempts.iter().find(|it| it.id == id) else {
            return Standing::default();
        };
        if attempt.verdict == Verdict::Void {
            let badges = vec![("plain", locale.text("grades-void"))];
            return Standing {
                badges,
                ..Standing::default()
            };
        }
        let made = attempts.iter().filter(|it| it.verdict != Verdict::Void);
        let (days, alone) = (terms.days_late(attempt.at), terms.score(&[*attempt]));
        let mut badges = Vec::new();
        if days > 0 {
            badges.push((Mark::Late.tone(), late(days, terms.late_penalty, locale)));
        }
        if Mark::AfterSolution.is_on(&alone) {
            let reason = Mark::AfterSolution.reason(&alone, 0, locale);
            badges.push((Mark::AfterSolution.tone(), reason));
        }
        if attempt.regraded {
            let id = match attempt.verdict {
                Verdict::Passed => "grades-regraded-passed",
                _ => "grades-regraded-failed",
            };
            badges.push((Mark::Regraded.tone(), locale.text(id)));
        }
        Standing {
            number: Some(made.filter(|it| it.at <= attempt.at).count()),
            points: (!alone.waiting).then(|| alone.earned()),
            counts: row.scores[0].best.is_some_and(|best| best.attempt.id == id),
            badges,
        }
    }
}

impl Work<'_> {
    fn address(&self) -> String {
        format!("{}/{}", self.dossier.home(), self.item.key)
    }

    /// A form's address, which leads back to the attempt that is open.
    fn action(&self, rest: &str) -> String {
        let opened = self.opened.as_ref();
        let query = opened.map(|opened| format!("?attempt={}", opened.id));
        format!("{}{rest}{}", self.address(), query.unwrap_or_default())
    }

    fn may_delete(&self, comment: &Comment) -> bool {
        !self.dossier.is_own && super::changes::may_delete(self.dossier.member, comment)
    }

    /// The words for the attempt and line that a comment is about.
    fn subject_of(&self, comment: &Comment) -> Option<String> {
        let run = self.runs.iter().find(|it| Some(it.run.id) == comment.run)?;
        let line = comment
            .line
            .map(|line| self.page.t1("wb-line", "line", line));
        let words = [Some(run.title(self.page)), line].into_iter().flatten();
        Some(words.collect::<Vec<_>>().join(" · "))
    }
}

async fn answers(state: &AppState, dossier: &Dossier<'_>) -> Result<Vec<AnswerLine>> {
    let (book, row) = (&dossier.book, dossier.row());
    let (item, lesson) = (&book.items[0], &book.sections[0].id);
    let Some(question) = book.question(item) else {
        return Ok(Vec::new());
    };
    let (store, learner) = (&state.store, Some(row.learner.id));
    let mut stored = (store.given_answers(book.class.id, learner, lesson, &item.id)).await?;
    // A prediction is stored again when its run has given a value, and was made at the first time.
    if let (Kind::Prediction, [first, .., last]) = (item.kind, &mut stored[..]) {
        first.answer = last.answer.take();
        stored.truncate(1);
    }
    let own = question.view(Seed(row.learner.seed.cast_unsigned())).prompt;
    let lines = stored.iter().rev().filter_map(|stored| {
        let (given, id) = (Given::of(stored)?, AttemptId::Answer(stored.id));
        let note = given.mark(question).and_then(|marked| marked.note);
        let note = note.filter(|_| item.kind == Kind::Prediction);
        let mut attempts = row.attempts(0).iter();
        Some(AnswerLine {
            at: stored.at,
            standing: dossier.standing(id),
            prompt: Some(question.view(Seed(given.seed)).prompt).filter(|it| *it != own),
            typed: given.typed().to_owned(),
            chosen: given.chosen(question),
            note: note.map(|note| book.locale.message(&note)),
            is_right: attempts.any(|it| it.id == id && it.verdict == Verdict::Passed),
        })
    });
    Ok(lines.collect())
}

pub async fn show(
    state: &AppState,
    member: &Member,
    (learner, item): (Option<UserId>, &str),
    choice: Choice,
    typed: Typed,
) -> Result<Response> {
    let dossier = Dossier::load(state, member, learner, Some(item)).await?;
    let (book, row) = (&dossier.book, dossier.row());
    let (item, terms) = (&book.items[0], row.terms(book, 0));
    let answers = answers(state, &dossier).await?;
    let (runs, opened) = runs(state, &dossier, choice).await?;
    let times = answers.iter().map(|it| it.at).chain(terms.gave_up);
    let times = times.chain(runs.iter().map(|it| it.run.at)).collect();
    let mut neighbours = [None, None];
    if !dossier.is_own {
        let all = state.store.learners(book.class.id, None).await?;
        let at = all.iter().position(|it| it.id == row.learner.id);
        let places = [at.and_then(|at| at.checked_sub(1)), at.map(|at| at + 1)];
        neighbours = places.map(|at| all.get(at?).cloned());
    }
    let seed = Seed(row.learner.seed.cast_unsigned());
    let address = format!("{}/{}", dossier.home(), item.key);
    let page = match typed.refusal {
        Some(_) => Page::at(&member.visitor, &address),
        None => dossier.page.clone(),
    };
    let work = Work {
        page: &page,
        dossier: &dossier,
        item,
        score: &row.scores[0],
        terms,
        clock: dossier.clock(state, times).await?,
        prompt: book.question(item).map(|it| it.view(seed).prompt),
        answers,
        runs,
        opened,
        neighbours,
        typed,
    };
    render_as(Refusal::status_of(work.typed.refusal.as_ref()), &work)
}

pub async fn of_learner(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let whose = (Some(parse_id(&learner)?), item.as_str());
    show(&state, &staff, whose, choice, Typed::default()).await
}

pub async fn own(
    State(state): State<AppState>,
    member: Member,
    Path((_, item)): Path<(String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    show(&state, &member, (None, &item), choice, Typed::default()).await
}
