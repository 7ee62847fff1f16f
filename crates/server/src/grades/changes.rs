//! What staff write: overrides and comments.

use academy_store::grades::{Comment, ItemKey, MAX_COMMENTS, NewComment, Points};
use academy_store::{ClassId, CommentId, ExerciseKey, RunId, UserId};
use academy_trace::Message;
use axum::Form;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::book::Book;
use super::parse_id;
use super::syllabus::Syllabus;
use super::work::{self, Choice, Typed};
use crate::classes::{Member, Staff};
use crate::pages::error::Refusal;
use crate::{AppState, Error, Result};

pub const MAX_REASON_CHARS: usize = 500;
pub const MAX_COMMENT_CHARS: usize = 4000;

/// One learner's score on one item, in the hands of one of their class's staff.
pub struct Target<'a> {
    state: &'a AppState,
    staff: &'a Staff,
    book: Book,
}

impl<'a> Target<'a> {
    pub async fn new(
        state: &'a AppState,
        staff: &'a Staff,
        learner: &str,
        item: &str,
    ) -> Result<Self> {
        let syllabus = Syllabus::load(state, staff).await?.only(item)?;
        let book = Book::of_learner(state, syllabus, parse_id(learner)?).await?;
        Ok(Self { state, staff, book })
    }

    fn key(&self) -> (ClassId, UserId, &ItemKey) {
        let book = &self.book;
        (book.class.id, book.rows[0].learner.id, &book.items[0].key)
    }

    pub async fn set_override(&self, points: &str, reason: &str) -> Result<()> {
        let most = self.book.items[0].points;
        let points = Points::parse(points).filter(|points| *points <= most);
        let points = points.ok_or_else(|| Error::Invalid {
            field: "points",
            why: Message::new("grades-bad-points").with("limit", most),
        })?;
        let reason = written(reason, MAX_REASON_CHARS);
        let reason = reason.ok_or(Error::outside(
            "reason",
            "grades-bad-reason",
            MAX_REASON_CHARS,
        ))?;
        let (store, before) = (&self.state.store, self.book.rows[0].scores[0].points);
        Ok((store.set_override(self.staff.user.id, self.key(), (before, points), &reason)).await?)
    }

    pub async fn undo_override(&self) -> Result<()> {
        let (store, earned) = (&self.state.store, self.book.rows[0].scores[0].earned());
        Ok((store.remove_override(self.staff.user.id, self.key(), earned)).await?)
    }

    async fn comment(&self, run: Option<RunId>, line: &str, body: &str) -> Result<()> {
        let (store, (class, learner, item)) = (&self.state.store, self.key());
        let mut lines = 0;
        if let Some(run) = run {
            let exercise = ExerciseKey::new(&self.book.class.course, item.as_str());
            let sources = store.sources(class, learner, &exercise, run).await?;
            lines = sources.ok_or(Error::NotFound)?.source.lines().count();
        }
        let is_there = |line: &u32| (1..=lines).contains(&(*line as usize));
        let no_line = || Error::outside("line", "grades-bad-line", lines);
        let line = (Some(line.trim()).filter(|line| !line.is_empty()))
            .map(|line| line.parse().ok().filter(is_there).ok_or_else(no_line))
            .transpose()?;
        let body = written(body, MAX_COMMENT_CHARS);
        let body = body.ok_or(Error::outside(
            "body",
            "grades-bad-comment",
            MAX_COMMENT_CHARS,
        ))?;
        let comment = NewComment {
            author: self.staff.user.id,
            run,
            line,
            body: &body,
        };
        match store.add_comment(self.key(), comment).await? {
            true => Ok(()),
            false => Err(Error::outside(
                "body",
                "grades-too-many-comments",
                MAX_COMMENTS,
            )),
        }
    }

    /// Back to the page; or, if the form was refused, the page with all that was typed.
    async fn answer(
        &self,
        outcome: Result<()>,
        choice: Choice,
        mut typed: Typed,
        anchor: &str,
    ) -> Result<Response> {
        let (_, learner, item) = self.key();
        match outcome {
            Ok(()) => {
                let query = choice.attempt.map(|run| format!("?attempt={run}"));
                let rest = format!(
                    "/grades/{learner}/{item}{}#{anchor}",
                    query.unwrap_or_default()
                );
                Ok(Redirect::to(&self.staff.href(&rest)).into_response())
            }
            Err(error) if error.status() == StatusCode::BAD_REQUEST => {
                typed.refusal = Some(Refusal::new(&error, &self.staff.visitor));
                let whose = (Some(learner), item.as_str());
                work::show(self.state, self.staff, whose, choice, typed).await
            }
            Err(error) => Err(error),
        }
    }
}

/// Trimmed, with a form's line endings made plain. `None` if it is empty or too long.
fn written(text: &str, limit: usize) -> Option<String> {
    let kept = |c: &char| !c.is_control() || matches!(c, '\n' | '\t');
    let text: String = text.chars().filter(kept).collect();
    let text = text.trim();
    (1..=limit)
        .contains(&text.chars().count())
        .then(|| text.to_owned())
}

pub fn may_delete(member: &Member, comment: &Comment) -> bool {
    let author = comment.author.as_ref().map(|(id, _)| *id);
    member.is_instructor() || author == Some(member.user.id)
}

#[derive(Deserialize)]
pub struct OverrideForm {
    points: String,
    reason: String,
}

pub async fn set_override(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
    Query(choice): Query<Choice>,
    Form(form): Form<OverrideForm>,
) -> Result<Response> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    let outcome = target.set_override(&form.points, &form.reason).await;
    let typed = Typed {
        points: Some(form.points),
        reason: Some(form.reason),
        ..Typed::default()
    };
    target.answer(outcome, choice, typed, "score").await
}

pub async fn undo_override(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    let outcome = target.undo_override().await;
    target
        .answer(outcome, choice, Typed::default(), "score")
        .await
}

#[derive(Deserialize)]
pub struct CommentForm {
    body: String,
    #[serde(default)]
    line: String,
}

pub async fn comment(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item)): Path<(String, String, String)>,
    Query(choice): Query<Choice>,
    Form(CommentForm { body, line }): Form<CommentForm>,
) -> Result<Response> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    let outcome = target.comment(choice.attempt, &line, &body).await;
    let typed = Typed {
        body,
        line,
        ..Typed::default()
    };
    target.answer(outcome, choice, typed, "comments").await
}

pub async fn delete_comment(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner, item, id)): Path<(String, String, String, String)>,
    Query(choice): Query<Choice>,
) -> Result<Response> {
    let target = Target::new(&state, &staff, &learner, &item).await?;
    let ((class, learner, item), id) = (target.key(), parse_id::<CommentId>(&id)?);
    let comments = state.store.comments(class, learner).await?;
    let comment = comments.iter().find(|it| it.id == id && it.item == *item);
    if !may_delete(&staff, comment.ok_or(Error::NotFound)?) {
        return Err(Error::Forbidden);
    }
    state.store.delete_comment(id).await?;
    target
        .answer(Ok(()), choice, Typed::default(), "comments")
        .await
}
