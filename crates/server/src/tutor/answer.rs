//! An answer as it is stored, and as a page or a program reads it.

use academy_course::{Html, Passage, render_untrusted};
use academy_i18n::Locale;
use academy_store::RunId;
use academy_trace::{Line, Message, Severity};
use askama::Template;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::model::Ending;
use crate::Result;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Answer {
    pub language: String,
    pub parts: Vec<Part>,
    pub sources: Vec<Source>,
    /// Questions to go on with.
    pub suggestions: Vec<String>,
    /// Why the site's model did not write it.
    pub fallback: Option<Fallback>,
    pub uncovered: bool,
    /// The hint that it opened, from 1.
    pub opened_hint: Option<u32>,
    pub thread: Thread,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Part {
    Said {
        text: String,
    },
    Finding {
        severity: Severity,
        title: String,
        line: Option<(Line, String)>,
        message: String,
    },
    /// The author's words. `html` is only ever made from the course crate's [`Html`].
    Quote {
        title: String,
        url: Option<String>,
        language: String,
        html: String,
        text: String,
    },
    /// Untrusted, and so rendered anew for each reading.
    Model {
        name: String,
        markdown: String,
        ending: Ending,
    },
}

impl Part {
    pub fn quote(title: String, url: Option<String>, language: &str, html: &Html) -> Self {
        let (language, text) = (language.to_owned(), html.text());
        Self::Quote {
            title,
            url,
            language,
            html: html.to_string(),
            text,
        }
    }

    fn text(&self, locale: Locale) -> String {
        match self {
            Self::Said { text } | Self::Model { markdown: text, .. } => text.trim().to_owned(),
            Self::Finding {
                title,
                line,
                message,
                ..
            } => {
                let line = line.as_ref().map(|(number, code)| {
                    let label = locale.message(&Message::new("tutor-line").with("line", number));
                    format!("{label}: {code}\n")
                });
                format!("{title}\n{}{message}", line.unwrap_or_default())
            }
            Self::Quote { title, text, .. } => format!("{title}\n{text}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[schema(as = TutorSource)]
pub(super) struct Source {
    pub course: String,
    /// The id of a lesson or of a page, or `glossary`.
    pub lesson: String,
    /// The anchor in it.
    pub step: String,
    pub title: String,
    /// Its path on the site.
    pub url: String,
}

impl Source {
    pub fn of(passage: &Passage<'_>) -> Self {
        Self {
            course: passage.course.to_owned(),
            lesson: passage.page.to_owned(),
            step: passage.anchor.clone(),
            title: format!("{} › {}", passage.page_title, passage.heading),
            url: passage.url.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = TutorFallback)]
pub(super) enum Fallback {
    SignIn,
    Allowance,
    SiteAllowance,
    Busy,
    TimedOut,
    Declined,
    Failed,
}

/// What "why?" or "another" would refer to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Thread {
    /// The last finding told, by its run and its place in the report.
    pub finding: Option<(RunId, usize)>,
    pub on_hints: bool,
    /// The words to look up, and the address of a step to quote before any that they find.
    pub words: String,
    pub lead: Option<String>,
    /// The titles of the passages quoted so far.
    pub quoted: Vec<String>,
}

#[derive(Template)]
#[template(path = "tutor/exchange.html")]
struct ExchangeView<'a> {
    question: &'a str,
    answer: &'a Answer,
    locale: Locale,
}

impl Answer {
    pub fn locale(&self) -> Locale {
        Locale::from_tag(&self.language).unwrap_or_default()
    }

    /// The model that wrote it.
    pub fn author(&self) -> Option<&str> {
        self.parts.iter().find_map(|part| match part {
            Part::Model { name, .. } => Some(name.as_str()),
            _ => None,
        })
    }

    /// Says what kind of answer it is.
    pub fn notice(&self) -> String {
        let message = match self.author() {
            Some(name) => Message::new("tutor-by-model").with("model", name),
            None => Message::new("tutor-by-course"),
        };
        self.locale().message(&message)
    }

    fn apology(&self) -> Option<String> {
        let reason = serde_json::to_value(self.fallback?).ok()?;
        Some(
            self.locale()
                .text(&format!("tutor-fallback-{}", reason.as_str()?)),
        )
    }

    /// Without the notices.
    pub fn content(&self) -> String {
        let parts: Vec<_> = self.parts.iter().map(|it| it.text(self.locale())).collect();
        parts.join("\n\n")
    }

    pub fn text(&self) -> String {
        let paragraphs = self
            .apology()
            .into_iter()
            .chain([self.content(), self.notice()]);
        paragraphs.collect::<Vec<_>>().join("\n\n")
    }

    pub fn html(&self, question: &str) -> Result<String> {
        let (answer, locale) = (self, self.locale());
        Ok(ExchangeView {
            question,
            answer,
            locale,
        }
        .render()?)
    }

    fn rendered(&self, markdown: &str) -> Html {
        let links: Vec<_> = self.sources.iter().map(|it| it.url.as_str()).collect();
        render_untrusted(markdown, &links)
    }

    /// Those that no quotation links already.
    fn further_sources(&self) -> Vec<&Source> {
        let is_quoted = |source: &Source| {
            let mut parts = self.parts.iter();
            parts.any(|it| matches!(it, Part::Quote { title, .. } if *title == source.title))
        };
        self.sources.iter().filter(|it| !is_quoted(it)).collect()
    }
}
