//! A question as weighted terms, with its misspellings and loanwords put into the courses' words.

use super::index::Counts;
use super::loanwords;
use super::terms::{Script, Word, pairs, stem, words};

/// The rest of a longer question is not looked up.
const MAX_WORDS: usize = 80;
const MAX_WORD_CHARS: usize = 48;

#[derive(Debug)]
pub(super) struct Term {
    pub text: String,
    pub weight: f64,
    /// A course that lacks it may lack the subject. That is not so of grammar, or of word order.
    pub telling: bool,
}

pub(super) fn terms(question: &str, courses: &[&Counts]) -> Vec<Term> {
    let is_known = |term: &str| courses.iter().any(|it| it.postings.contains_key(term));
    let mut words = words(question);
    words.retain(|word| word.text.chars().count() <= MAX_WORD_CHARS);
    words.truncate(MAX_WORDS);
    for word in &mut words {
        match word.script {
            Script::Spaced if !is_known(&word.terms[0].0) => {
                respell(word, courses);
                if !is_known(&word.terms[0].0) {
                    take_apart(word, &is_known);
                }
            }
            Script::Katakana => translate(word, courses, &is_known),
            _ => {}
        }
    }
    let mut terms: Vec<Term> = Vec::new();
    let single = words.iter().flat_map(|word| {
        let telling = word.script != Script::Hiragana;
        (word.terms.iter()).map(move |(text, weight)| (text.clone(), *weight, telling))
    });
    for (text, weight, telling) in single.chain(pairs(&words).map(|it| (it, 0.4, false))) {
        if terms.iter().all(|term| term.text != text) {
            terms.push(Term {
                text,
                weight,
                telling,
            });
        }
    }
    terms
}

/// Takes the nearest word that a course has, or the one that this abbreviates. A short word has
/// too many neighbours for that.
fn respell(word: &mut Word, courses: &[&Counts]) {
    let (text, length) = (word.text.as_str(), word.text.chars().count());
    let allowed = match length {
        0..4 => return,
        4 | 5 => 0,
        6..9 => 1,
        _ => 2,
    };
    let first = &text[..text.ceil_char_boundary(1)];
    let known = courses.iter().flat_map(|counts| {
        let from = counts.spellings.range(first.to_owned()..);
        from.take_while(|known| known.starts_with(first))
    });
    let scored = known.filter_map(|known| {
        let edits = strsim::osa_distance(text, known);
        let edits = edits.min(1 + strsim::osa_distance(&stem(text), &stem(known)));
        let abbreviates = known.starts_with(text) && known.len() >= text.len() + 4;
        (edits <= allowed || abbreviates).then_some((edits, known))
    });
    if let Some((_, known)) = scored.min() {
        word.terms[0] = (stem(known), 0.8);
    }
}

/// An unknown name or compound stands for its parts, or for a known word at either of its ends.
fn take_apart(word: &mut Word, is_known: &dyn Fn(&str) -> bool) {
    if word.terms.len() > 1 {
        word.terms.remove(0);
        return word.terms.iter_mut().for_each(|(_, weight)| *weight *= 1.5);
    }
    let text = word.text.as_str();
    let lengths = (5..text.len().saturating_sub(2)).rev();
    let ends = lengths.flat_map(|length| [text.get(..length), text.get(text.len() - length..)]);
    if let Some(known) = ends.flatten().map(stem).find(|end| is_known(end)) {
        word.terms[0] = (known, 0.6);
    }
}

/// Replaces the start or the end of a compound that no course has with English that sounds alike.
fn translate(word: &mut Word, courses: &[&Counts], is_known: &dyn Fn(&str) -> bool) {
    let kana: Vec<_> = word.text.chars().collect();
    let parts = (4..=kana.len()).rev();
    for part in parts.flat_map(|length| [&kana[..length], &kana[kana.len() - length..]]) {
        let (text, sound) = (String::from_iter(part), loanwords::of_katakana(part));
        let within = |(term, _): &(String, f64)| text.contains(term.as_str());
        let own = word.terms.iter().filter(|term| within(term));
        let known = own.clone().filter(|(term, _)| is_known(term)).count();
        if sound.len() < 2 || (sound.len() == 2 && part.len() < 5) || 2 * known >= own.count() {
            continue;
        }
        let alike = courses.iter().filter_map(|it| it.sounds.get(&sound));
        let alike: Vec<_> = alike.flatten().collect();
        if !alike.is_empty() {
            word.terms.retain(|term| !within(term));
            let share = 1.0 / alike.len() as f64;
            let stems = alike.into_iter().map(|stem| (stem.clone(), share.max(0.5)));
            return word.terms.extend(stems);
        }
    }
}
