//! One learner's scores with their reasons, for staff and for that learner.

use academy_store::grades::{Comment, Override, Points, Score, Unread};
use academy_store::{ClassRole, UserId};
use askama::Template;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Redirect, Response};

use super::book::{Book, Row};
use super::clock::Clock;
use super::marks::Mark;
use super::parse_id;
use super::syllabus::{Item, Section, Syllabus};
use crate::classes::{Member, Staff};
use crate::pages::Page;
use crate::pages::page::render;
use crate::{AppState, Result, Visitor};

/// What the pages about one learner share.
pub struct Dossier<'a> {
    pub page: Page,
    pub member: &'a Member,
    pub book: Book,
    /// The learner is the one who is looking.
    pub is_own: bool,
    pub overrides: Vec<Override>,
    /// On the book's items.
    pub comments: Vec<Comment>,
}

impl<'a> Dossier<'a> {
    /// `learner` is `None` for the member's own. With an `item`, it is about that one alone.
    pub async fn load(
        state: &AppState,
        member: &'a Member,
        learner: Option<UserId>,
        item: Option<&str>,
    ) -> Result<Self> {
        let mut syllabus = Syllabus::load(state, member).await?;
        if let Some(item) = item {
            syllabus = syllabus.only(item)?;
        }
        let (class, user) = (member.class.id, learner.unwrap_or(member.user.id));
        let book = Book::of_learner(state, syllabus, user).await?;
        let mut comments = state.store.comments(class, user).await?;
        // Those on lessons that are no longer assigned have no page, and must not stay new for ever.
        comments.retain(|comment| item.is_none_or(|item| comment.item.as_str() == item));
        let unread = comments.iter().filter(|comment| !comment.is_read);
        let unread: Vec<_> = unread.map(|comment| comment.id).collect();
        if learner.is_none() && !unread.is_empty() {
            state.store.mark_comments_read(&unread).await?;
        }
        comments.retain(|comment| book.item(comment.item.as_str()).is_some());
        Ok(Self {
            page: Page::new(&member.visitor),
            member,
            book,
            is_own: learner.is_none(),
            overrides: state.store.overrides(class, user).await?,
            comments,
        })
    }

    pub fn row(&self) -> &Row {
        &self.book.rows[0]
    }

    /// The learner's page.
    pub fn home(&self) -> String {
        match self.is_own {
            true => self.member.href("/scores"),
            false => (self.member).href(&format!("/grades/{}", self.row().learner.id)),
        }
    }

    /// Of all that the dossier holds, and of `more`.
    pub async fn clock(&self, state: &AppState, more: Vec<time::OffsetDateTime>) -> Result<Clock> {
        let mut times = more;
        times.extend(self.row().dues.iter().flatten());
        times.extend(self.overrides.iter().map(|it| it.made_at));
        times.extend(self.comments.iter().map(|it| it.made_at));
        Clock::new(state, &self.member.class, &times).await
    }

    pub fn override_of(&self, item: &Item) -> Option<&Override> {
        self.overrides.iter().find(|it| it.item == item.key)
    }

    /// Each mark's tone and words.
    pub fn reasons(&self, score: &Score) -> Vec<(&'static str, String)> {
        let (penalty, locale) = (self.member.class.policy.late_penalty, self.page.locale);
        let reasons =
            Mark::of(score).map(|mark| (mark.tone(), mark.reason(score, penalty, locale)));
        reasons.collect()
    }

    pub fn due(&self, section: &usize, clock: &Clock) -> String {
        let own = self.row().dues[*section];
        let id = match own == self.book.sections[*section].due {
            true => "grades-due",
            false => "grades-due-extended",
        };
        let due = own.map(|due| self.page.t1(id, "time", self.page.when(&clock.local(&due))));
        due.unwrap_or_else(|| self.page.t("grades-no-due"))
    }

    /// The attempt and line that a comment is about.
    pub fn place_of(&self, comment: &Comment) -> String {
        let address = format!("{}/{}", self.home(), comment.item);
        match (comment.run, comment.line) {
            (Some(run), Some(line)) => format!("{address}?attempt={run}#line-{line}"),
            (Some(run), None) => format!("{address}?attempt={run}#attempt"),
            (None, _) => address,
        }
    }
}

#[derive(Template)]
#[template(path = "grades/sheet.html")]
struct Sheet<'a> {
    page: &'a Page,
    dossier: &'a Dossier<'a>,
    clock: Clock,
}

impl Sheet<'_> {
    fn lines(&self, section: &Section) -> Vec<(&Item, &Score)> {
        let scores = &self.dossier.row().scores[section.items.clone()];
        let items = self.dossier.book.items_in(section);
        items.iter().zip(scores).collect()
    }

    /// Newest first, each with the title of its item.
    fn comments(&self) -> Vec<(String, &Comment)> {
        let book = &self.dossier.book;
        let comments = self.dossier.comments.iter().rev();
        let titled =
            comments.filter_map(|it| Some((book.full_title(book.item(it.item.as_str())?), it)));
        titled.collect()
    }
}

async fn show(state: &AppState, member: &Member, learner: Option<UserId>) -> Result<Response> {
    let dossier = Dossier::load(state, member, learner, None).await?;
    render(&Sheet {
        page: &dossier.page,
        clock: dossier.clock(state, Vec::new()).await?,
        dossier: &dossier,
    })
}

pub async fn of_learner(
    State(state): State<AppState>,
    staff: Staff,
    Path((_, learner)): Path<(String, String)>,
) -> Result<Response> {
    show(&state, &staff, Some(parse_id(&learner)?)).await
}

pub async fn own(State(state): State<AppState>, member: Member) -> Result<Response> {
    if member.listed_as != Some(ClassRole::Learner) {
        return Ok(Redirect::to(&member.href("/grades")).into_response());
    }
    show(&state, &member, None).await
}

/// A member's own points, each beside the most that they could be. Staff have none.
pub struct OwnScores(Option<Book>);

impl OwnScores {
    pub async fn load(state: &AppState, member: &Member) -> Result<Self> {
        if member.listed_as != Some(ClassRole::Learner) {
            return Ok(Self(None));
        }
        let syllabus = Syllabus::load(state, member).await?;
        let book = Book::of_learner(state, syllabus, member.user.id).await?;
        Ok(Self(Some(book)))
    }

    /// `None` too for a lesson that is not assigned, or not released.
    pub fn lesson(&self, id: &str) -> Option<(Points, Points)> {
        let book = self.0.as_ref()?;
        let items = &book.section(id).ok()?.items;
        Some((book.rows[0].points(items), book.possible(items)))
    }

    pub fn total(&self) -> Option<(Points, Points)> {
        let book = self.0.as_ref()?;
        Some((book.rows[0].points(&book.all()), book.possible(&book.all())))
    }
}

#[derive(Template)]
#[template(path = "grades/unread.html")]
struct UnreadNotice {
    page: Page,
    unread: Vec<Unread>,
}

/// Markup that leads to the visitor's new comments. Empty if they have none.
pub async fn unread_notice(state: &AppState, visitor: &Visitor) -> Result<String> {
    let Some(user) = visitor.account() else {
        return Ok(String::new());
    };
    let notice = UnreadNotice {
        page: Page::new(visitor),
        unread: state.store.unread_comments(user.id).await?,
    };
    Ok(notice.render()?)
}
