//! Markdown to HTML. Comrak parses; the tags are all written here, so none of an author's gets through.

mod document;
pub(crate) mod portable;
mod render;
mod untrusted;

use comrak::nodes::NodeValue;
use comrak::{Arena, Node, Options};
pub(crate) use document::{Document, Section};
use render::Renderer;
pub use untrusted::render_untrusted;

use crate::Html;
use crate::links::Target;
use crate::load::{Context, Place, Text, budget};

/// In the tables of one text.
const MAX_CELLS: usize = 20_000;

fn options() -> Options<'static> {
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.strikethrough = true;
    options.extension.alerts = true;
    options.extension.block_directive = true;
    options.extension.cjk_friendly_emphasis = true;
    options
}

fn parse<'a>(arena: &'a Arena<'a>, text: &str) -> Node<'a> {
    comrak::parse_document(arena, text, &options())
}

/// An empty tree, beside a fault, if the text would make too large a one.
fn parse_within_limits<'a>(arena: &'a Arena<'a>, text: &str, at: Place<'_>) -> Node<'a> {
    let cells = table_cells(text);
    let root = match at.check_count(cells, MAX_CELLS, "table cells") && at.may_go_on() {
        true => parse(arena, text),
        false => parse(arena, ""),
    };
    at.spend(root.descendants().count() * budget::NODE);
    root
}

/// At least as many as the parser will make. It fills up short rows, so a few kilobytes could
/// otherwise ask for millions.
fn table_cells(text: &str) -> usize {
    let (mut cells, mut columns) = (0, 0);
    for line in text.split(['\n', '\r']) {
        if line.trim_matches([' ', '\t']).is_empty() {
            columns = 0;
        } else if line
            .chars()
            .all(|c| "|-:>".contains(c) || c.is_whitespace())
        {
            columns = columns.max(line.split('|').filter(|it| it.contains('-')).count());
        }
        cells += columns;
    }
    cells
}

/// A short text from a TOML file. A single paragraph comes without its `<p>`, to fit in a label.
pub(crate) fn fragment<'a>(context: Context<'a>, text: &Text<'a>, here: &'a Target) -> Html {
    let arena = Arena::new();
    let root = parse_within_limits(&arena, &text.text, text.at);
    let only = root.first_child().filter(|first| {
        first.next_sibling().is_none()
            && first.data().value == NodeValue::Paragraph
            && render::lone_image(first).is_none()
    });
    let mut renderer = Renderer::new(context, text.at, here);
    renderer.children(only.unwrap_or(root));
    renderer.take_html()
}

/// Chinese and Japanese, which are written without spaces.
pub(crate) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff00}'..='\u{ff9f}')
}
