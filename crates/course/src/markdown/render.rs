//! Writes a Markdown tree as HTML and, for search, as plain text.

use academy_i18n::Locale;
use comrak::Node;
use comrak::nodes::{AlertType, ListType, NodeAlert, NodeValue, TableAlignment};

use super::is_unspaced;
use crate::highlight::code_block;
use crate::html::{Html, escape};
use crate::links::{Link, Target};
use crate::load::{Context, Place};

const MAX_DEPTH: usize = 32;
const PAIRED_TAGS: [&str; 3] = ["kbd", "sub", "sup"];

pub(super) struct Renderer<'a> {
    pub context: Context<'a>,
    start: Place<'a>,
    here: &'a Target,
    html: String,
    text: String,
    depth: usize,
}

impl<'a> Renderer<'a> {
    pub fn new(context: Context<'a>, start: Place<'a>, here: &'a Target) -> Self {
        Self {
            context,
            start,
            here,
            html: String::new(),
            text: String::new(),
            depth: 0,
        }
    }

    pub fn take_html(&mut self) -> Html {
        // It is kept as text too, and a second time if it answers a common question.
        self.start.spend(self.html.len() * 2);
        Html(std::mem::take(&mut self.html))
    }

    pub fn take_text(&mut self) -> String {
        std::mem::take(&mut self.text).trim().to_owned()
    }

    pub fn text_of(&mut self, node: Node<'_>) -> String {
        self.children(node);
        self.html.clear();
        self.take_text()
    }

    pub fn place(&self, node: Node<'_>) -> Place<'a> {
        self.start
            .below(node.data().sourcepos.start.line.saturating_sub(1))
    }

    pub fn children(&mut self, parent: Node<'_>) {
        if self.depth == MAX_DEPTH {
            let problem = format!("this is nested more than {MAX_DEPTH} deep");
            return self.place(parent).fault(problem, "flatten it");
        }
        if !self.start.may_go_on() {
            return;
        }
        self.depth += 1;
        let mut open = Vec::new();
        for node in parent.children() {
            match &node.data().value {
                NodeValue::HtmlInline(tag) if !is_comment(node) => self.tag(node, tag, &mut open),
                _ => self.node(node),
            }
        }
        for name in open {
            self.place(parent).fault(
                format!("`<{name}>` is not closed"),
                format!("add `</{name}>`"),
            );
        }
        self.depth -= 1;
    }

    pub fn node(&mut self, node: Node<'_>) {
        match &node.data().value {
            NodeValue::Text(text) => self.write(text),
            NodeValue::Code(code) => {
                self.html += "<code>";
                self.write(&code.literal);
                self.html += "</code>";
            }
            NodeValue::SoftBreak if joins_unspaced(&self.text, node) => {}
            NodeValue::SoftBreak => self.write(" "),
            NodeValue::LineBreak => self.line_break(),
            NodeValue::Emph(_) => self.wrap("<em>", node, "</em>"),
            NodeValue::Strong(_) => self.wrap("<strong>", node, "</strong>"),
            NodeValue::Strikethrough(_) => self.wrap("<del>", node, "</del>"),
            NodeValue::Link(link) => self.link(node, &link.url),
            NodeValue::Paragraph => self.paragraph(node),
            NodeValue::Heading(heading) => {
                let level = heading.level;
                if level < 3 {
                    let problem = "a `#` or `##` heading cannot stand here";
                    self.place(node).fault(problem, "use `###`");
                }
                self.block(&format!("<h{level}>"), node, &format!("</h{level}>"));
            }
            NodeValue::CodeBlock(code) => {
                let language = code.info.split_whitespace().next().unwrap_or_default();
                self.html += code_block(language, &code.literal).as_str();
                self.text += &code.literal;
            }
            NodeValue::List(list) => match (list.list_type, list.start) {
                (ListType::Bullet, _) => self.block("<ul>", node, "</ul>"),
                (_, 1) => self.block("<ol>", node, "</ol>"),
                (_, start) => self.block(&format!(r#"<ol start="{start}">"#), node, "</ol>"),
            },
            NodeValue::Item(_) => self.block("<li>", node, "</li>"),
            NodeValue::BlockQuote => self.block("<blockquote>", node, "</blockquote>"),
            NodeValue::ThematicBreak(_) => self.html += "<hr>\n",
            NodeValue::Table(table) => self.table(node, &table.alignments),
            NodeValue::Alert(alert) => self.callout(node, alert),
            NodeValue::BlockDirective(directive) => match directive.info.trim().split_once(' ') {
                Some(("details", title)) => {
                    let title = title_html(title);
                    let open = format!(r#"<details class="reveal"><summary>{title}</summary>"#);
                    self.block(&open, node, "</details>");
                }
                _ => self
                    .place(node)
                    .fault("unknown `:::` block", "write `:::details Title`"),
            },
            NodeValue::Image(_) => self.place(node).fault(
                "this image cannot be shown",
                "put `![Caption](diagram:ID)` alone in a paragraph, or `![](example:ID)` or \
                 `![](lab:ID)` alone in a top-level paragraph of a step",
            ),
            NodeValue::HtmlBlock(_) | NodeValue::HtmlInline(_) if is_comment(node) => {}
            NodeValue::HtmlBlock(_) => self.refuse_html(node),
            _ => self.children(node),
        }
    }

    fn write(&mut self, text: &str) {
        self.html += &escape(text);
        self.text += text;
    }

    fn line_break(&mut self) {
        self.html += "<br>";
        self.text.push('\n');
    }

    fn wrap(&mut self, open: &str, node: Node<'_>, close: &str) {
        self.html += open;
        self.children(node);
        self.html += close;
    }

    fn block(&mut self, open: &str, node: Node<'_>, close: &str) {
        self.wrap(open, node, close);
        self.html.push('\n');
        if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn paragraph(&mut self, node: Node<'_>) {
        if let Some((url, image)) = lone_image(node)
            && let Some(id) = url.strip_prefix("diagram:")
        {
            let at = self.place(node);
            if image.first_child().is_none() {
                at.fault(
                    "the diagram has no caption",
                    "say in the brackets what it shows",
                );
            }
            let svg = crate::diagram::load(self.context, id, at).unwrap_or_default();
            let open = format!(r#"<figure class="figure">{svg}<figcaption>"#);
            return self.block(&open, image, "</figcaption></figure>");
        }
        let list = node.parent().and_then(|item| item.parent());
        match list.is_some_and(|l| matches!(&l.data().value, NodeValue::List(l) if l.tight)) {
            true => self.block("", node, ""),
            false => self.block("<p>", node, "</p>"),
        }
    }

    fn link(&mut self, node: Node<'_>, url: &str) {
        let at = self.place(node);
        let open = if ["https://", "http://", "mailto:"]
            .iter()
            .any(|s| url.starts_with(s))
        {
            format!(r#"<a href="{}" rel="noopener noreferrer">"#, escape(url))
        } else if let Some(link) = Link::parse(url, self.here) {
            let class = if link.target == Target::Glossary {
                r#" class="term""#
            } else {
                ""
            };
            let href = escape(&link.url(self.context.course));
            at.link(link);
            format!(r#"<a href="{href}"{class}>"#)
        } else {
            let fix = "start it with `https://`, `#`, `lesson:`, `page:`, `glossary:`, \
                       `exercise:` or `lab:`";
            return at.fault(format!("`{url}` is not a link that a course can have"), fix);
        };
        self.wrap(&open, node, "</a>");
    }

    fn table(&mut self, node: Node<'_>, alignments: &[TableAlignment]) {
        self.html += r#"<div class="table-scroll" tabindex="0"><table><thead>"#;
        for (index, row) in node.children().enumerate() {
            self.html += "<tr>";
            for (cell, alignment) in row.children().zip(alignments) {
                let class = match alignment {
                    TableAlignment::Right => r#" class="align-right""#,
                    TableAlignment::Center => r#" class="align-center""#,
                    _ => "",
                };
                // An empty corner cell heads nothing.
                match index == 0 && cell.first_child().is_some() {
                    true => self.block(&format!(r#"<th scope="col"{class}>"#), cell, "</th>"),
                    false => self.block(&format!("<td{class}>"), cell, "</td>"),
                }
            }
            self.html += if index == 0 {
                "</tr></thead><tbody>"
            } else {
                "</tr>"
            };
        }
        self.html += "</tbody></table></div>\n";
    }

    fn callout(&mut self, node: Node<'_>, alert: &NodeAlert) {
        let kind = match alert.alert_type {
            AlertType::Tip => "tip",
            AlertType::Important => "important",
            AlertType::Warning => "warning",
            AlertType::Caution => "caution",
            _ => "note",
        };
        let title = title_html(&alert.title.clone().unwrap_or_else(|| {
            let locale = Locale::negotiate(self.context.language);
            locale.text(&format!("course-callout-{kind}"))
        }));
        let open = format!(
            r#"<div class="callout callout-{kind}" role="note"><p class="callout-title">{title}</p>"#
        );
        self.block(&open, node, "</div>");
    }

    fn tag(&mut self, node: Node<'_>, tag: &str, open: &mut Vec<&'static str>) {
        let tag = tag.to_lowercase();
        if matches!(&*tag, "<br>" | "<br/>" | "<br />") {
            return self.line_break();
        }
        if let Some(name) = PAIRED_TAGS.iter().find(|name| tag == format!("<{name}>")) {
            open.push(name);
            if *name == "sup" {
                self.text.push('^');
            }
        } else if open.pop_if(|name| tag == format!("</{name}>")).is_none() {
            return self.refuse_html(node);
        }
        self.html += &tag;
    }

    fn refuse_html(&self, node: Node<'_>) {
        let fix = "put code in backticks; the only tags allowed are <kbd>, <sub>, <sup> and <br>";
        self.place(node).fault("this HTML is not allowed", fix);
    }
}

/// The address and node of an image that is alone in its paragraph.
pub(super) fn lone_image<'n>(paragraph: Node<'n>) -> Option<(String, Node<'n>)> {
    let only = paragraph
        .first_child()
        .filter(|first| first.next_sibling().is_none())?;
    match (&paragraph.data().value, &only.data().value) {
        (NodeValue::Paragraph, NodeValue::Image(image)) => Some((image.url.clone(), only)),
        _ => None,
    }
}

pub(super) fn is_comment(node: Node<'_>) -> bool {
    let whole = |html: &str| {
        let comment = html
            .trim()
            .strip_prefix("<!--")
            .and_then(|rest| rest.split_once("-->"));
        comment.is_some_and(|(_, after)| after.is_empty())
    };
    match &node.data().value {
        NodeValue::HtmlBlock(block) => whole(&block.literal),
        NodeValue::HtmlInline(html) => whole(html),
        _ => false,
    }
}

fn joins_unspaced(before: &str, line_break: Node<'_>) -> bool {
    let mut after = line_break
        .next_sibling()
        .into_iter()
        .flat_map(|next| next.descendants());
    let after = after.find_map(|node| Some(node.data().value.text()?.starts_with(is_unspaced)));
    before.ends_with(is_unspaced) && after == Some(true)
}

/// Comrak leaves the titles of blocks unparsed; code is the one markup that they need.
fn title_html(title: &str) -> String {
    let parts = title.trim().split('`').map(escape).enumerate();
    parts
        .map(|(index, part)| {
            if index % 2 == 1 {
                format!("<code>{part}</code>")
            } else {
                part
            }
        })
        .collect()
}
