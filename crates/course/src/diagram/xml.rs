//! Parses XML, within limits.

use roxmltree::Document;

use crate::load::{Source, budget};

const MAX_DEPTH: usize = 32;
/// Of one element; and the namespaces of one file.
const MAX_ATTRIBUTES: usize = 32;

pub(super) fn parse(source: Source<'_>) -> Option<Document<'_>> {
    if let Some((offset, problem, fix)) = too_intricate(source.text) {
        source.place_of(offset).fault(problem, fix);
        return None;
    }
    if !source
        .at
        .spend(source.text.matches('<').count() * budget::NODE * 4)
    {
        return None;
    }
    Document::parse(source.text)
        .inspect_err(|error| {
            let at = source.at.below(error.pos().row.saturating_sub(1) as usize);
            let fix = "close every tag, drop any DOCTYPE, and write `&lt;` and `&amp;` in text";
            at.fault(format!("this is not valid XML: {error}"), fix);
        })
        .ok()
}

/// The XML parser recurses, and compares attributes pairwise, so both are measured before it
/// runs. Gives the offset, the problem and its fix.
fn too_intricate(text: &str) -> Option<(usize, String, &'static str)> {
    let too_many = |offset, things| {
        let problem = format!("there are more than {MAX_ATTRIBUTES} {things}");
        Some((offset, problem, "save the file as plain SVG"))
    };
    if let Some((offset, _)) = text.match_indices("xmlns").nth(MAX_ATTRIBUTES) {
        return too_many(offset, "namespaces");
    }
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((open, close)) = skipped.iter().find(|(open, _)| tag.starts_with(open)) {
            rest = tag[open.len()..].split_once(close)?.1;
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let end = tag.find(|character| {
            match (quote, character) {
                (None, '"' | '\'') => quote = Some(character),
                (Some(open), _) if open == character => quote = None,
                (None, '=') => attributes += 1,
                _ => {}
            }
            quote.is_none() && character == '>'
        });
        let offset = text.len() - tag.len();
        if attributes > MAX_ATTRIBUTES {
            return too_many(offset, "attributes");
        }
        let end = end?;
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            let problem = format!("elements are nested more than {MAX_DEPTH} deep");
            return Some((offset, problem, "flatten the groups"));
        }
        rest = &tag[end..];
    }
    None
}
