//! The few paragraphs of a step that bear most on a question.

use std::collections::HashSet;

use super::terms::words;
use crate::{Block, Html};

/// Of text. Bytes give English and Japanese about the same amount of meaning.
const EXCERPT_BYTES: usize = 800;

/// What makes sense away from its page: no diagram, and no example with the paragraph that
/// introduces it and the outcome that is folded away.
pub(super) fn pieces(blocks: &[Block]) -> Vec<Html> {
    let (mut all, mut lead_ins) = (Vec::new(), Vec::new());
    for block in blocks {
        match block {
            Block::Html(html) => all.extend(elements(html.as_str())),
            _ => lead_ins.extend(all.pop_if(|last| last.starts_with("<p>"))),
        }
    }
    all.retain(|piece| !piece.starts_with("<figure") && !piece.starts_with("<details"));
    // A short step may have nothing else.
    let kept = if all.is_empty() { lead_ins } else { all };
    kept.into_iter()
        .map(|piece| Html(piece.to_owned()))
        .collect()
}

/// The markup is this crate's own, so every `<` opens a tag.
fn elements(html: &str) -> Vec<&str> {
    let (mut elements, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    for (at, _) in html.match_indices('<') {
        let end = html[at..].find('>').map_or(html.len(), |end| at + end + 1);
        match &html[at..end] {
            tag if tag.starts_with("</") => depth = depth.saturating_sub(1),
            tag if tag.ends_with("/>") || matches!(tag, "<br>" | "<hr>") => {}
            _ => depth += 1,
        }
        if depth == 0 && start < end {
            elements.push(html[start..end].trim());
            start = end;
        }
    }
    elements
}

/// The neighbouring pieces that have the most of the question's terms; of equals, the first.
pub(super) fn best(pieces: &[Html], question: &str) -> Html {
    let terms = |text: &str| words(text).into_iter().flat_map(|word| word.terms);
    let texts: Vec<_> = pieces.iter().map(Html::text).collect();
    let own: Vec<HashSet<_>> = (texts.iter())
        .map(|text| terms(text).map(|(term, _)| term).collect())
        .collect();
    let asked: Vec<_> = terms(question).collect();
    // A listing, a table or a list leans on the paragraph before it.
    let leans = |at: usize| at < pieces.len() && !pieces[at].as_str().starts_with("<p>");
    let windows = (0..pieces.len()).filter(|start| *start == 0 || !leans(*start));
    let scored = windows.map(|start| {
        let (mut end, mut bytes) = (start + 1, texts[start].len());
        while end < pieces.len() {
            bytes += texts[end].len();
            if bytes > EXCERPT_BYTES * if leans(end) { 2 } else { 1 } {
                break;
            }
            end += 1;
        }
        let has = |term: &String| own[start..end].iter().any(|it| it.contains(term));
        let found = asked.iter().filter(|(term, _)| has(term));
        (found.map(|(_, weight)| weight).sum::<f64>(), start..end)
    });
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    let chosen = pieces[best.map_or(0..0, |(_, range)| range)].iter();
    Html(chosen.map(|piece| format!("{piece}\n")).collect())
}
