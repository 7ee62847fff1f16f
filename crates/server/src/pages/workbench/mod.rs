//! The pages on which code runs: exercises, the playground and the labs.
//!
//! They render what is the same for every learner. Drafts, hints, solutions and runs come from
//! the API, so one place decides who may see them.

pub(crate) mod contract;
mod exercise;
mod labs;
mod playground;
mod shared;
mod viewer;

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use academy_i18n::Locale;
use axum::routing::get;
use axum::{Json, Router};

use super::Page;
use crate::{AppState, Visitor, assets};
pub use viewer::Viewer;

/// A lesson leaves out the messages that start so, and fetches them when an example is run.
const REPORT_TEXT: &[&str] = &[
    "wb-access",
    "wb-attempt",
    "wb-breakdown",
    "wb-change-",
    "wb-compare",
    "wb-draft-",
    "wb-editor",
    "wb-explain-",
    "wb-inspect",
    "wb-kind-",
    "wb-margin",
    "wb-measure-",
    "wb-share",
    "wb-timeline",
    "wb-warp",
    "wb-what-if-",
];

type Text = BTreeMap<&'static str, String>;

pub fn routes() -> Router<AppState> {
    Router::new()
        .route("/courses/{course}/exercises/{id}", get(exercise::show))
        .route("/playground", get(playground::show))
        .route("/playground/text.json", get(text))
        .merge(labs::routes())
        .merge(shared::routes())
}

async fn text(visitor: Visitor) -> Json<Text> {
    Json(visitor.locale.templates("wb-"))
}

/// The markup that a page needs for the examples and labs in it to run.
pub fn embeds(page: &Page) -> &'static str {
    static MARKUP: LazyLock<HashMap<Locale, String>> = LazyLock::new(|| {
        let markup = |locale: Locale| {
            let mut text = locale.templates("wb-");
            text.retain(|id, _| !REPORT_TEXT.iter().any(|start| id.starts_with(start)));
            scripts(&text, "embeds", &["report", "timeline", "insight", "lab"])
        };
        Locale::all().map(|it| (it, markup(it))).collect()
    });
    &MARKUP[&page.locale]
}

fn bench_scripts(locale: Locale, script: &str) -> String {
    let mut text = locale.templates("wb-");
    text.extend(locale.templates("cuda-"));
    scripts(
        &text,
        script,
        &["report", "timeline", "insight", "workbench"],
    )
}

pub(crate) fn scripts(text: &Text, script: &str, sheets: &[&str]) -> String {
    let link = |sheet| {
        let url = assets::url(&format!("css/{sheet}.css"));
        format!("<link rel=\"stylesheet\" href=\"{url}\">\n")
    };
    let links: String = sheets.iter().map(link).collect();
    let text = json_in_html(&serde_json::json!(text));
    let url = assets::url(&format!("js/{script}.js"));
    format!(
        "{links}<script type=\"application/json\" id=\"workbench-text\">{text}</script>\n\
         <script type=\"module\" src=\"{url}\"></script>"
    )
}

/// A `<` could end the script block early.
fn json_in_html(value: &serde_json::Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// Who sits at the editor.
struct Seat {
    may_run: bool,
}

impl Seat {
    fn of(visitor: &Visitor, state: &AppState) -> Self {
        Self {
            may_run: visitor.may_run(state),
        }
    }
}
