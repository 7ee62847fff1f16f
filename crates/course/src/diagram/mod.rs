//! Inline SVG, rewritten from a list of what is allowed, with its text translated.

mod xml;

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Attribute, Node};

use crate::fault::one_of;
use crate::html::escape;
use crate::load::{Context, Place, Source, Table};
use crate::quiz::Unit;

const MAX_CLASS_BYTES: usize = 200;
const ELEMENTS: &str =
    "g defs marker title desc rect circle ellipse line polyline polygon path text tspan";
const CLASSES: &str = "box host device up down kernel muted line arrow dashed label small mono";
const PLAIN_ATTRIBUTES: &str = "viewBox preserveAspectRatio x y x1 y1 x2 y2 dx dy cx cy r rx ry \
    width height d points transform text-anchor dominant-baseline opacity markerWidth markerHeight \
    markerUnits refX refY orient";
const PAINTS: &str = "none currentColor context-stroke";
/// A browser that lacks `context-stroke` falls back to the marker's own fill.
const ARROWHEAD: &str = r#"viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6" orient="auto-start-reverse" fill="currentColor"><path d="M0 0L10 5L0 10z" fill="context-stroke"/>"#;

/// The diagram `id`, which the text at `from` shows.
pub(crate) fn load<'a>(context: Context<'a>, id: &str, from: Place<'a>) -> Option<String> {
    let path = format!("diagrams/{id}.svg");
    if !from.check_id(id) {
        return None;
    }
    if !context.loader.has(&path) {
        from.fault(format!("there is no diagram `{id}`"), format!("add {path}"));
    }
    let source = context.loader.optional(&path)?;
    let document = xml::parse(source)?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" || !root.has_attribute("viewBox") {
        let fix = r#"begin with `<svg viewBox="0 0 WIDTH HEIGHT">`"#;
        source
            .at
            .fault("the file is not an SVG with a viewBox", fix);
        return None;
    }

    let mut writer = Writer {
        source,
        // Several diagrams share a page, and with it one space of ids.
        prefix: format!("diagram-{id}"),
        labels: labels(context, source, root),
        ids: (root
            .descendants()
            .filter_map(|it| it.attribute("id"))
            .map(str::to_owned))
        .collect(),
        out: String::new(),
    };
    writer.root(root);
    Some(writer.out)
}

/// The translation of each piece of text.
fn labels<'a>(
    context: Context<'a>,
    source: Source<'a>,
    root: Node<'_, '_>,
) -> BTreeMap<String, String> {
    let pieces = || root.descendants().filter(Node::is_text);
    let needed: BTreeSet<_> = pieces()
        .filter(|node| needs_translation(*node))
        .map(label)
        .collect();
    let path = crate::stamp::translation_path(source.at.file, context.language);
    let wanted = !needed.is_empty() || context.loader.has(&path);
    let file = wanted.then(|| context.translation(source)).flatten();
    let Some(table) = file.and_then(Table::parse) else {
        return BTreeMap::new();
    };
    for text in needed.iter().filter(|text| !table.has(text)) {
        table.at.gap(
            format!("{text:?} is not translated"),
            format!("add `{text:?} = \"…\"`"),
        );
    }
    let present: BTreeSet<_> = pieces().map(label).collect();
    let mut labels = BTreeMap::new();
    for key in table.keys() {
        if !present.contains(&key) {
            table.place(&key).gap(
                format!("the diagram has no text {key:?}"),
                "correct or remove the line",
            );
        }
        labels.extend(table.optional(&key).map(|text: String| (key, text)));
    }
    labels
}

fn label(node: Node<'_, '_>) -> String {
    let words: Vec<_> = node
        .text()
        .unwrap_or_default()
        .split_ascii_whitespace()
        .collect();
    words.join(" ")
}

fn needs_translation(node: Node<'_, '_>) -> bool {
    let is_word = |word: &str| {
        let word = word.trim_matches(|c: char| !c.is_alphabetic());
        word.chars()
            .filter(|c| c.is_alphabetic() && !c.is_uppercase())
            .count()
            > 1
            && Unit::parse(word).is_none()
    };
    !node.ancestors().any(|node| has_class(node, "mono")) && label(node).split(' ').any(is_word)
}

fn has_class(node: Node<'_, '_>, class: &str) -> bool {
    let classes = node.attribute("class").unwrap_or_default();
    classes.len() <= MAX_CLASS_BYTES && among(classes, class)
}

fn among(list: &str, name: &str) -> bool {
    list.split_whitespace().any(|known| known == name)
}

struct Writer<'a> {
    source: Source<'a>,
    prefix: String,
    labels: BTreeMap<String, String>,
    ids: BTreeSet<String>,
    out: String,
}

impl Writer<'_> {
    fn root(&mut self, root: Node<'_, '_>) {
        // A diagram with no title is described by its caption.
        let titled = root
            .children()
            .any(|node| node.tag_name().name() == "title");
        self.out += r#"<svg class="diagram" "#;
        self.out += if titled {
            r#"role="img""#
        } else {
            r#"aria-hidden="true""#
        };
        for attribute in root.attributes() {
            // The page decides these.
            if !among("class role width height version", attribute.name()) {
                self.attribute(root, attribute);
            }
        }
        self.out.push('>');
        self.children(root);
        self.out += &format!(
            r#"<marker id="{}_arrow" {ARROWHEAD}</marker></svg>"#,
            self.prefix
        );
    }

    fn children(&mut self, parent: Node<'_, '_>) {
        for node in parent.children() {
            if node.is_element() {
                self.element(node);
            } else if let Some(text) = node.text().filter(|_| node.is_text()) {
                let text = self.labels.get(&label(node)).map_or(text, String::as_str);
                if self.source.at.spend(text.len() * 4) {
                    self.out += &escape(text);
                }
            }
        }
    }

    fn element(&mut self, node: Node<'_, '_>) {
        let name = node.tag_name().name();
        // HTML's parser leaves SVG inside these two, so they may hold nothing but text.
        let in_prose = node
            .parent()
            .is_some_and(|p| among("title desc", p.tag_name().name()));
        if !among(ELEMENTS, name) || in_prose {
            let at = self.source.place_of(node.range().start);
            let fix = one_of(ELEMENTS.split(' ').filter(|_| !in_prose));
            return at.fault(format!("`<{name}>` is not allowed here"), fix);
        }
        self.out += &format!("<{name}");
        for attribute in node.attributes() {
            self.attribute(node, attribute);
        }
        if has_class(node, "arrow") && !node.has_attribute("marker-end") {
            self.out += &format!(r#" marker-end="url(#{}_arrow)""#, self.prefix);
        }
        self.out.push('>');
        self.children(node);
        self.out += &format!("</{name}>");
    }

    fn attribute(&mut self, node: Node<'_, '_>, attribute: Attribute<'_, '_>) {
        let (name, value) = (attribute.name(), attribute.value());
        let checked = match name {
            "id" => Ok(format!("{}-{value}", self.prefix)),
            "class"
                if value.len() <= MAX_CLASS_BYTES
                    && value.split_whitespace().all(|class| among(CLASSES, class)) =>
            {
                Ok(value.to_owned())
            }
            "class" => Err(one_of(CLASSES.split(' '))),
            "fill" | "stroke" if among(PAINTS, value) => Ok(value.to_owned()),
            "marker-start" | "marker-mid" | "marker-end" => {
                let id = value
                    .strip_prefix("url(#")
                    .and_then(|rest| rest.strip_suffix(')'));
                id.filter(|id| self.ids.contains(*id))
                    .map(|id| format!("url(#{}-{id})", self.prefix))
                    .ok_or_else(|| {
                        "write `url(#ID)` with the id of a marker in this file".to_owned()
                    })
            }
            // On the outermost element, it could lay the diagram over the rest of the page.
            "transform" if node.parent_element().is_none() => {
                Err("put it on a `<g>` within".to_owned())
            }
            _ if among(PLAIN_ATTRIBUTES, name) => Ok(value.to_owned()),
            _ => Err("remove it: colours, strokes and fonts come from classes".to_owned()),
        };
        match checked {
            Ok(value) => self.out += &format!(r#" {name}="{}""#, escape(&value)),
            Err(fix) => {
                let at = self.source.place_of(attribute.range().start);
                at.fault(
                    format!("`{name}={value:?}` is not allowed in a diagram"),
                    fix,
                );
            }
        }
    }
}
