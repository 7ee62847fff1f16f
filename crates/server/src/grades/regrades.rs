//! Starting a regrade, following it, and deciding on what it would change.

use std::collections::HashMap;
use std::time::Duration;

use academy_store::RegradeId;
use academy_store::grades::{
    AttemptId, Change, NewRegrade, Regrade, RegradeState, Regrading, Score,
};
use askama::Template;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use tokio::task::spawn_blocking;

use super::answers::Given;
use super::book::Book;
use super::clock::Clock;
use super::parse_id;
use super::syllabus::{Kind, Syllabus};
use crate::classes::{Instructor, Member, Staff};
use crate::pages::Page;
use crate::pages::page::render;
use crate::{AppState, Error, Result};

const PACE: Duration = Duration::from_secs(1);
const ROUNDS_TO_A_SWEEP: u32 = 600;

/// Keeps every running regrade going, whichever server started it.
pub async fn carry_on(state: AppState) {
    loop {
        for _ in 0..ROUNDS_TO_A_SWEEP {
            match state.store.advance_regrades().await {
                // Other loops say so.
                Err(error) if error.is_outage() => {}
                Err(error) => tracing::warn!("cannot carry on with regrades: {error}"),
                Ok(()) => {}
            }
            tokio::time::sleep(PACE).await;
        }
        if let Err(error) = state.store.sweep_regrades().await {
            tracing::warn!("cannot clean up after regrades: {error}");
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Wanted {
    item: String,
}

#[derive(Template)]
#[template(path = "grades/regrades.html")]
struct List<'a> {
    page: Page,
    staff: &'a Staff,
    syllabus: Syllabus,
    regrades: Vec<Regrade>,
    clock: Clock,
    wanted: Wanted,
}

/// A learner whose earned points would change.
struct Line {
    change: Change,
    name: String,
    /// Their score stays as staff have set it.
    overridden: bool,
    /// The attempt that makes the difference.
    url: String,
}

#[derive(Template)]
#[template(path = "grades/regrade.html")]
struct Preview<'a> {
    page: Page,
    staff: &'a Staff,
    title: String,
    regrade: Regrade,
    /// The course has had another version since it started.
    is_outdated: bool,
    /// Its item is no longer assigned, so there is nothing to apply it to.
    is_orphan: bool,
    lines: Vec<Line>,
    lowered: usize,
}

impl Preview<'_> {
    fn address(&self) -> String {
        self.staff.href(&format!("/regrades/{}", self.regrade.id))
    }
}

impl Syllabus {
    /// Its key, if the item is no longer assigned.
    fn title_of(&self, regrade: &Regrade) -> String {
        let item = self.item(regrade.item.as_str());
        item.map_or_else(|| regrade.item.to_string(), |item| self.full_title(item))
    }
}

pub async fn list(
    State(state): State<AppState>,
    staff: Staff,
    Query(wanted): Query<Wanted>,
) -> Result<Response> {
    let regrades = state.store.regrades(staff.class.id, None).await?;
    let times: Vec<_> = regrades.iter().map(|it| it.started_at).collect();
    render(&List {
        page: Page::new(&staff.visitor),
        syllabus: Syllabus::load(&state, &staff).await?,
        clock: Clock::new(&state, &staff.class, &times).await?,
        staff: &staff,
        regrades,
        wanted,
    })
}

pub async fn start(
    State(state): State<AppState>,
    instructor: Instructor,
    Form(wanted): Form<Wanted>,
) -> Result<Response> {
    instructor.check_running()?;
    let syllabus = Syllabus::load(&state, &instructor).await?;
    let syllabus = syllabus.only(&wanted.item)?;
    let (class, item) = (syllabus.class.id, &syllabus.items[0]);
    let of = match syllabus.question(item).cloned() {
        _ if item.kind == Kind::Prediction => {
            return Err(Error::invalid("item", "grades-regrade-prediction"));
        }
        Some(question) => {
            let lesson = &syllabus.sections[0].id;
            let answers = (state.store.given_answers(class, None, lesson, &item.id)).await?;
            let mark = move || {
                let mark = |stored| Some(Given::of(stored)?.mark(&question)?.correct);
                answers.iter().map(|it| (it.id, mark(it))).collect()
            };
            Regrading::Answers(spawn_blocking(mark).await.map_err(Error::internal)?)
        }
        None => {
            let exercise = syllabus.course.main().exercise(&item.id);
            Regrading::Exercise(&exercise.ok_or(Error::NotFound)?.spec)
        }
    };
    let regrade = NewRegrade {
        actor: instructor.user.id,
        class,
        item: &item.key,
        version: syllabus.course.version,
        of,
    };
    let regrade = state.store.start_regrade(regrade).await?;
    Ok(back_to(&instructor, regrade))
}

fn back_to(member: &Member, regrade: RegradeId) -> Response {
    Redirect::to(&member.href(&format!("/regrades/{regrade}"))).into_response()
}

async fn find(state: &AppState, member: &Member, id: &str) -> Result<Regrade> {
    let found = state.store.regrades(member.class.id, Some(parse_id(id)?));
    found.await?.pop().ok_or(Error::NotFound)
}

/// Losses first. Both books go through the same scoring as the gradebook.
async fn preview(
    state: &AppState,
    member: &Member,
    syllabus: Syllabus,
    regrade: &Regrade,
) -> Result<Vec<Line>> {
    let syllabus = syllabus.only(regrade.item.as_str())?;
    let now = Book::of_class(state, syllabus.clone()).await?;
    let then = Book::after(state, syllabus, regrade.id).await?;
    let then = then.rows.iter().map(|row| (row.learner.id, row.scores[0]));
    let then: HashMap<_, Score> = then.collect();
    let lines = now.rows.iter().filter_map(|row| {
        let (learner, old, new) = (row.learner.id, row.scores[0], then.get(&row.learner.id)?);
        let (from, to) = (old.earned(), new.earned());
        let query = match (if to > from { new.best } else { old.best })?.attempt.id {
            AttemptId::Run(run) => format!("?attempt={run}&regraded=true#attempt"),
            AttemptId::Answer(_) => String::new(),
        };
        (from != to).then(|| Line {
            change: Change { learner, from, to },
            name: row.learner.name.clone(),
            overridden: old.overridden,
            url: member.href(&format!("/grades/{learner}/{}{query}", regrade.item)),
        })
    });
    let mut lines: Vec<_> = lines.collect();
    lines.sort_by_key(|line| line.change.to > line.change.from);
    Ok(lines)
}

pub async fn show(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, id)): Path<(String, String)>,
) -> Result<Response> {
    let regrade = find(&state, &staff, &id).await?;
    let syllabus = Syllabus::load(&state, &staff).await?;
    let title = syllabus.title_of(&regrade);
    let is_outdated = syllabus.course.version != regrade.version;
    let is_orphan = syllabus.item(regrade.item.as_str()).is_none();
    let lines = match regrade.state {
        RegradeState::Ready if !is_orphan => preview(&state, &staff, syllabus, &regrade).await?,
        _ => Vec::new(),
    };
    render(&Preview {
        page: Page::new(&staff.visitor),
        staff: &staff,
        title,
        regrade,
        is_outdated,
        is_orphan,
        lowered: lines.partition_point(|line| line.change.to < line.change.from),
        lines,
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Decision {
    may_lower: bool,
}

/// If the regrade is not ready, or was decided meanwhile, its page says so.
pub async fn apply(
    State(state): State<AppState>,
    instructor: Instructor,
    Path((_, id)): Path<(String, String)>,
    Form(Decision { may_lower }): Form<Decision>,
) -> Result<Response> {
    let regrade = find(&state, &instructor, &id).await?;
    instructor.check_running()?;
    if regrade.state == RegradeState::Ready {
        let syllabus = Syllabus::load(&state, &instructor).await?;
        let lines = preview(&state, &instructor, syllabus, &regrade).await?;
        let changes: Vec<_> = lines.iter().map(|line| line.change).collect();
        let actor = instructor.user.id;
        (state
            .store
            .apply_regrade(actor, regrade.id, may_lower, &changes))
        .await?;
    }
    Ok(back_to(&instructor, regrade.id))
}

pub async fn discard(
    State(state): State<AppState>,
    instructor: Instructor,
    Path((_, id)): Path<(String, String)>,
) -> Result<Response> {
    let regrade = find(&state, &instructor, &id).await?.id;
    let actor = instructor.user.id;
    state.store.discard_regrade(actor, regrade).await?;
    Ok(back_to(&instructor, regrade))
}
