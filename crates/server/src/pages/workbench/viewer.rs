//! Any report beside its source, to be read and not changed. The caller decides who may see it.

use academy_course::{Html, highlight};
use academy_trace::Report;
use askama::Template;

use super::{json_in_html, scripts};
use crate::Result;
use crate::pages::Page;
use crate::reports::Reader;

/// Markup for a template. A page with several viewers needs one `head`.
pub struct Viewer {
    pub head: String,
    pub body: String,
}

#[derive(Template)]
#[template(path = "workbench/viewer.html")]
struct Body<'a> {
    page: &'a Page,
    report: &'a Report,
    code: Html,
    json: String,
}

impl Viewer {
    /// Takes a report as it is stored. `course` is that of the run's exercise.
    pub fn new(
        reader: &Reader,
        page: &Page,
        course: Option<&str>,
        source: &str,
        mut report: Report,
    ) -> Result<Self> {
        reader.present(course, &mut report);
        let body = Body {
            page,
            code: highlight(source),
            json: json_in_html(&serde_json::json!({ "report": report, "source": source })),
            report: &report,
        };
        let sheets = ["report", "timeline", "insight", "viewer"];
        Ok(Self {
            head: scripts(&page.locale.templates("wb-"), "viewer", &sheets),
            body: body.render()?,
        })
    }
}
