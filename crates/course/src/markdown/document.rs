//! A Markdown file as a title and sections with ids, merged with its translation.

use std::collections::BTreeSet;

use academy_trace::lab::Lab;
use comrak::nodes::NodeValue;
use comrak::{Arena, Node};

use super::render::{Renderer, is_comment, lone_image};
use crate::links::{Target, find};
use crate::load::{Context, MAX_TITLE_CHARS, Place, Source, budget};
use crate::{Block, CommonQuestion, Html};

const MAX_SECTIONS: usize = 500;

#[derive(Default)]
pub(crate) struct Document<'a> {
    /// The `#` heading, and what comes before the first section.
    pub head: Section<'a>,
    pub sections: Vec<Section<'a>>,
}

#[derive(Default)]
pub(crate) struct Section<'a> {
    at: Option<Place<'a>>,
    pub id: String,
    pub language: String,
    pub title: String,
    pub blocks: Vec<Block>,
    pub text: String,
    /// The same content, divided at `###` headings; `None` if something precedes the first.
    questions: Option<Vec<CommonQuestion>>,
}

impl Section<'_> {
    pub fn fault(&self, problem: impl Into<String>, fix: impl Into<String>) {
        if let Some(at) = self.at {
            at.fault(problem, fix);
        }
    }

    /// For a section that has no room for examples and labs.
    pub fn html(&self) -> Html {
        let mut all = String::new();
        for block in &self.blocks {
            match block {
                Block::Html(html) => all += html.as_str(),
                _ => self.fault(
                    "an example or lab cannot be shown here",
                    "move it into a step",
                ),
            }
        }
        Html(all)
    }

    pub fn questions(self) -> Vec<CommonQuestion> {
        if self.questions.is_none() || !self.embeds().is_empty() {
            let fix = "start each question with a `###` heading, and keep examples in steps";
            self.fault("this section holds more than questions and answers", fix);
        }
        self.questions.unwrap_or_default()
    }

    fn embeds(&self) -> Vec<&Block> {
        self.blocks
            .iter()
            .filter(|block| !matches!(block, Block::Html(_)))
            .collect()
    }

    fn push(&mut self, html: Html) {
        match self.blocks.last_mut() {
            Some(Block::Html(last)) => last.0 += &html.0,
            _ => self.blocks.push(Block::Html(html)),
        }
    }
}

impl<'a> Document<'a> {
    /// The original decides which sections there are, and their order. A missing file, which
    /// has been reported, gives an empty document.
    pub fn load(context: Context<'a>, source: Option<Source<'a>>, here: &'a Target) -> Self {
        let Some(source) = source else {
            return Self::default();
        };
        let mut document = Self::parse(context, source, here, context.main_language);
        let Some(file) = context.translation(source) else {
            return document;
        };
        let mut translation = Self::parse(context, file, here, context.language);
        document.head = translation.head;
        for section in &mut document.sections {
            let id = section.id.clone();
            let Some(index) = translation.sections.iter().position(|s| s.id == id) else {
                let fix = format!("add a section whose heading ends with `{{#{id}}}`");
                file.at.gap(format!("`{id}` is not translated"), fix);
                continue;
            };
            let translated = translation.sections.remove(index);
            if translated.embeds() != section.embeds() {
                let problem = format!("`{id}` has other examples or labs than the original");
                translated
                    .at
                    .unwrap_or(file.at)
                    .gap(problem, "embed the same ones, in order");
            }
            *section = translated;
        }
        for extra in translation.sections {
            let problem = format!("the original has no `{}`", extra.id);
            extra
                .at
                .unwrap_or(file.at)
                .gap(problem, "rename or remove the section");
        }
        document
    }

    fn parse(context: Context<'a>, source: Source<'a>, here: &'a Target, language: &str) -> Self {
        let arena = Arena::new();
        let root = super::parse_within_limits(&arena, source.text, source.at);
        let mut renderer = Renderer::new(context, source.at, here);
        let start = |at: Place<'a>, id: &str, title: &str| Section {
            at: Some(at),
            id: id.to_owned(),
            language: language.to_owned(),
            title: title.trim().to_owned(),
            questions: Some(Vec::new()),
            ..Section::default()
        };

        let mut nodes = root.children().filter(|node| !is_comment(node)).peekable();
        let title = nodes.next_if(|node| level(node) == Some(1));
        let title = title.map_or_else(String::new, |node| renderer.text_of(node));
        if title.is_empty() {
            source
                .at
                .fault("the file has no title", "begin with `# Title`");
        }
        source.at.check_length(&title, MAX_TITLE_CHARS);
        let (mut head, mut sections) = (start(source.at, "", &title), Vec::new());
        let mut seen = BTreeSet::new();
        for node in nodes {
            let at = renderer.place(node);
            if !at.may_go_on() || !at.check_count(sections.len(), MAX_SECTIONS, "sections") {
                break;
            }
            if level(node) != Some(2) {
                add(
                    sections.last_mut().unwrap_or(&mut head),
                    node,
                    &mut renderer,
                );
                continue;
            }
            let heading = renderer.text_of(node);
            let parts = heading
                .strip_suffix('}')
                .and_then(|rest| rest.rsplit_once("{#"));
            match parts {
                Some((title, _)) if title.trim().is_empty() => {
                    at.fault("the heading has no title", "write `## Title {#id}`");
                }
                Some((_, id)) => _ = at.check_id(id) && at.check_unique(id, &mut seen),
                None => at.fault(
                    "the heading has no id",
                    format!("write `## {heading} {{#id}}`"),
                ),
            }
            let (title, id) = parts.unwrap_or((&heading, ""));
            at.check_length(title, MAX_TITLE_CHARS);
            sections.push(start(at, id, title));
        }
        for section in sections.iter().filter(|section| section.blocks.is_empty()) {
            section.fault("the section is empty", "write it, or remove its heading");
        }
        Self { head, sections }
    }
}

fn add<'a>(section: &mut Section<'a>, node: Node<'_>, renderer: &mut Renderer<'a>) {
    let url = lone_image(node).map(|(url, _)| url).unwrap_or_default();
    let at = renderer.place(node);
    let embed = match url.split_once(':') {
        Some(("example", _)) if !at.spend(budget::LOOK_UP) => return,
        Some(("example", id)) => {
            find("example", id, renderer.context.examples, |e| &e.id).map(|example| {
                at.spend(example.source.len() + example.html.0.len() + example.summary.len());
                Block::Example(example.clone())
            })
        }
        Some(("lab", id)) => {
            find("lab", id, &Lab::ALL, |lab| lab.as_str()).map(|lab| Block::Lab(*lab))
        }
        _ => return add_html(section, node, renderer),
    };
    section.blocks.push(embed.unwrap_or_else(|(problem, fix)| {
        at.fault(problem, fix);
        Block::Html(Html::default())
    }));
}

fn add_html<'a>(section: &mut Section<'a>, node: Node<'_>, renderer: &mut Renderer<'a>) {
    renderer.node(node);
    let (html, text) = (renderer.take_html(), renderer.take_text());
    // With no plain space after the marks, Markdown takes a heading for a paragraph.
    let is_paragraph = node.data().value == NodeValue::Paragraph;
    if is_paragraph && text.starts_with(['#', '＃']) && text.contains("{#") {
        let fix = "write `## Title {#id}`, with a plain space after the marks";
        renderer.place(node).fault("this is not a heading", fix);
    }
    if !section.text.is_empty() {
        section.text.push('\n');
    }
    section.text += &text;
    if let Some(questions) = &mut section.questions {
        if level(node) == Some(3) {
            let inner = html
                .0
                .trim_start_matches("<h3>")
                .trim_end_matches("</h3>\n");
            questions.push(CommonQuestion {
                question: Html(inner.to_owned()),
                answer: Html::default(),
            });
        } else if let Some(last) = questions.last_mut() {
            last.answer.0 += &html.0;
        } else {
            section.questions = None;
        }
    }
    section.push(html);
}

fn level(node: Node<'_>) -> Option<u8> {
    match &node.data().value {
        NodeValue::Heading(heading) => Some(heading.level),
        _ => None,
    }
}
