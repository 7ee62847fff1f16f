//! The account page: name, password, API tokens and shared runs.

mod data;

use academy_store::{ApiToken, RunId, Share, TokenId, User};
use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;

use super::Page;
use super::error::Refusal;
use super::page::render_as;
use crate::{AppState, CourseView, Error, Result, SignedIn, accounts, sharing};

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/account", get(show))
        .route("/account/name", post(rename))
        .route("/account/password", post(change_password))
        .route("/account/tokens", post(create_token))
        .route("/account/tokens/{token}/revoke", post(revoke_token))
        .route("/account/shares/{run}/revoke", post(revoke_share))
        .merge(data::routes())
}

/// What the page reports, and in which of its sections: `name`, `password`, `tokens` or `shares`.
#[derive(Default)]
struct News {
    section: String,
    refusal: Option<Refusal>,
    /// What a refused form held.
    typed: Option<String>,
    new_token: Option<String>,
}

struct SharedRun {
    share: Share,
    url: String,
    title: String,
}

impl SharedRun {
    fn new(state: &AppState, page: &Page, courses: &[CourseView], share: Share) -> Self {
        let title = share.exercise.as_ref().map(|key| {
            let course = courses.iter().find(|course| course.id == key.course);
            let exercise = course.and_then(|it| it.exercise(page.locale.tag(), &key.exercise).ok());
            exercise.map_or(&key.exercise, |it| &it.title).clone()
        });
        Self {
            url: sharing::url(state, &share.token),
            title: title.unwrap_or_else(|| page.t("workbench-playground")),
            share,
        }
    }
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountPage<'a> {
    page: Page,
    user: &'a User,
    tokens: Vec<ApiToken>,
    shares: Vec<SharedRun>,
    news: News,
}

impl AccountPage<'_> {
    fn refusal(&self, section: &str) -> Option<&Refusal> {
        (self.news.refusal.as_ref()).filter(|_| self.news.section == section)
    }

    fn saved(&self, section: &str) -> bool {
        self.news.section == section && self.news.refusal.is_none()
    }

    fn typed(&self, section: &str) -> Option<&str> {
        (self.news.typed.as_deref()).filter(|_| self.news.section == section)
    }
}

async fn page(state: &AppState, who: &SignedIn, news: News) -> Result<Response> {
    let status = Refusal::status_of(news.refusal.as_ref());
    let page = Page::at(&who.visitor, "/account");
    let courses = state.courses_for(&who.visitor).await?;
    let shares = state.store.shares(who.user.id).await?.into_iter();
    let shares = shares.map(|share| SharedRun::new(state, &page, &courses, share));
    let template = AccountPage {
        shares: shares.collect(),
        page,
        user: &who.user,
        tokens: state.store.api_tokens(who.user.id).await?,
        news,
    };
    render_as(status, &template)
}

fn refused(who: &SignedIn, section: &str, typed: Option<String>, error: &Error) -> News {
    News {
        section: section.to_owned(),
        refusal: Some(Refusal::new(error, &who.visitor)),
        typed,
        new_token: None,
    }
}

fn saved(section: &str) -> Result<Response> {
    Ok(Redirect::to(&format!("/account?saved={section}#{section}")).into_response())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Saved {
    saved: String,
}

async fn show(
    State(state): State<AppState>,
    who: SignedIn,
    Query(query): Query<Saved>,
) -> Result<Response> {
    let news = News {
        section: query.saved,
        ..News::default()
    };
    page(&state, &who, news).await
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Fields {
    name: String,
    current_password: String,
    password: String,
}

async fn rename(
    State(state): State<AppState>,
    who: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    match accounts::change_name(&state, &who.visitor, &fields.name).await {
        Ok(()) => saved("name"),
        Err(error) => {
            page(
                &state,
                &who,
                refused(&who, "name", Some(fields.name), &error),
            )
            .await
        }
    }
}

async fn change_password(
    State(state): State<AppState>,
    who: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let (current, new) = (&fields.current_password, &fields.password);
    match accounts::change_password(&state, &who.visitor, current, new).await {
        Ok(()) => saved("password"),
        Err(error) => page(&state, &who, refused(&who, "password", None, &error)).await,
    }
}

async fn create_token(
    State(state): State<AppState>,
    who: SignedIn,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let news = match accounts::create_token(&state, &who.visitor, &fields.name).await {
        Ok(secret) => News {
            new_token: Some(secret.to_string()),
            ..News::default()
        },
        Err(error) => refused(&who, "tokens", Some(fields.name), &error),
    };
    page(&state, &who, news).await
}

async fn revoke_token(
    State(state): State<AppState>,
    who: SignedIn,
    Path(token): Path<TokenId>,
) -> Result<Response> {
    match state.store.revoke_api_token(who.user.id, token).await? {
        true => saved("tokens"),
        false => Err(Error::NotFound),
    }
}

async fn revoke_share(
    State(state): State<AppState>,
    who: SignedIn,
    Path(run): Path<RunId>,
) -> Result<Response> {
    match state.store.unshare(who.user.id, run).await? {
        true => saved("shares"),
        false => Err(Error::NotFound),
    }
}
