//! What every template knows: who is looking, in which language, and where.

use academy_i18n::Locale;
use academy_store::{Role, User};
use academy_trace::Message;
use askama::Template;
use askama::filters::Safe;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use time::OffsetDateTime;

use super::{Theme, urls};
use crate::access::{self, Viewing};
use crate::{Result, Visitor, assets};

#[derive(Clone, Debug)]
pub struct Page {
    pub locale: Locale,
    pub theme: Theme,
    /// The path and query that show this page again.
    pub address: String,
    /// Staff are viewing a class as a learner.
    pub viewing: Option<Viewing>,
    account: Option<User>,
}

impl Page {
    pub fn new(visitor: &Visitor) -> Self {
        Self::at(visitor, &visitor.path)
    }

    /// For a page that answers a form, and so has another address than the request.
    pub fn at(visitor: &Visitor, address: &str) -> Self {
        Self {
            locale: visitor.locale,
            theme: Theme::from_cookie(visitor.cookie("theme")),
            address: urls::without(address, "lang"),
            viewing: Viewing::of(visitor),
            account: visitor.account().cloned(),
        }
    }

    pub fn t(&self, id: &str) -> String {
        self.locale.text(id)
    }

    pub fn t1(&self, id: &str, name: &str, value: impl ToString) -> String {
        self.locale.message(&Message::new(id).with(name, value))
    }

    pub fn t2(&self, id: &str, names: &(&str, &str), a: impl ToString, b: impl ToString) -> String {
        let message = Message::new(id).with(names.0, a).with(names.1, b);
        self.locale.message(&message)
    }

    /// A message with the arguments `$count` and `$total`.
    pub fn share(&self, id: &str, count: impl ToString, total: impl ToString) -> String {
        let message = Message::new(id).with("count", count).with("total", total);
        self.locale.message(&message)
    }

    /// One of a family of messages, such as the names of roles.
    pub fn variant(&self, family: &str, name: &str) -> String {
        self.t(&format!("{family}-{name}"))
    }

    /// A long time is rounded to five minutes, as it is only an estimate.
    pub fn duration(&self, minutes: &u32) -> String {
        let rounded = (minutes + 2) / 5 * 5;
        match (rounded / 60, rounded % 60) {
            (0, _) => self.t1("site-minutes", "minutes", minutes),
            (hours, 0) => self.t1("site-hours", "hours", hours),
            (hours, minutes) => {
                let message = Message::new("site-hours-minutes").with("hours", hours);
                self.locale.message(&message.with("minutes", minutes))
            }
        }
    }

    pub fn when(&self, at: &OffsetDateTime) -> String {
        access::when(self.locale, *at)
    }

    pub fn asset(&self, path: &str) -> String {
        assets::url(path)
    }

    /// `name` is a symbol in `parts/sprites.html`.
    pub fn icon(&self, name: &'static str) -> Safe<String> {
        Safe(format!(
            r##"<svg class="icon" aria-hidden="true"><use href="#icon-{name}"/></svg>"##
        ))
    }

    /// Whether content in `language` stands in for a missing translation.
    pub fn is_foreign(&self, language: &str) -> bool {
        !language.eq_ignore_ascii_case(self.locale.tag())
    }

    pub fn account_name(&self) -> Option<&str> {
        self.account.as_ref().map(|user| user.name.as_str())
    }

    /// What the page's scripts send as `Academy-Account`.
    pub fn account_id(&self) -> String {
        (self.account.as_ref()).map_or("guest".to_owned(), |user| user.id.to_string())
    }

    pub fn is_admin(&self) -> bool {
        matches!(&self.account, Some(user) if user.role == Role::Admin)
    }

    pub fn may_teach(&self) -> bool {
        matches!(&self.account, Some(user) if user.role >= Role::Instructor)
    }

    /// The main navigation: address, label, and whether this page is in that section.
    pub fn sections(&self) -> [(&'static str, String, bool); 4] {
        let within = |prefix: &str| self.address.starts_with(prefix);
        let in_courses = self.address == "/" || within("/courses");
        [
            ("/", self.t("site-nav-courses"), in_courses),
            (
                "/playground",
                self.t("site-nav-playground"),
                within("/playground"),
            ),
            ("/labs", self.t("site-nav-lab"), within("/labs")),
            ("/search", self.t("site-search"), within("/search")),
        ]
    }

    pub fn in_language(&self, language: &Locale) -> String {
        urls::with(&self.address, "lang", language.tag())
    }

    /// The sign-in or sign-up page, set to lead back here.
    pub fn returning(&self, gate: &str) -> String {
        match self.address.split_once('?').unwrap_or((&self.address, "")) {
            ("/sign-in" | "/sign-up", query) if !query.is_empty() => format!("{gate}?{query}"),
            ("/" | "/sign-in" | "/sign-up" | "/setup" | "/reset-password", _) => gate.to_owned(),
            _ => urls::with(gate, "next", &self.address),
        }
    }
}

pub fn render(template: &impl Template) -> Result<Response> {
    render_as(StatusCode::OK, template)
}

pub fn render_as(status: StatusCode, template: &impl Template) -> Result<Response> {
    Ok((status, Html(template.render()?)).into_response())
}
