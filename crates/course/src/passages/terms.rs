//! Cuts text into the terms that are counted, with no dictionary: stems where words are spaced,
//! and short runs of characters where they are not.

use std::collections::HashSet;
use std::sync::LazyLock;

use academy_i18n::Locale;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Script {
    Spaced,
    Ideographs,
    Katakana,
    Hiragana,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Word {
    pub script: Script,
    /// In lower case.
    pub text: String,
    /// Each with its share of the word's weight.
    pub terms: Vec<(String, f64)>,
}

/// Of every language of the interface, as a question may be in any.
static FUNCTION_WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let lists: Vec<_> = (Locale::all())
        .map(|locale| locale.text("tutor-function-words"))
        .collect();
    let words = lists.iter().flat_map(|list| list.split_whitespace());
    words.map(str::to_owned).collect()
});

fn script(character: char) -> Option<Script> {
    match character {
        'ぁ'..='ゖ' => Some(Script::Hiragana),
        'ァ'..='ヺ' | 'ー' => Some(Script::Katakana),
        '々' | '\u{3400}'..='\u{9fff}' => Some(Script::Ideographs),
        _ => (character.is_alphanumeric() || character == '_').then_some(Script::Spaced),
    }
}

/// The words of `text` that may say what it is about.
pub(super) fn words(text: &str) -> Vec<Word> {
    let characters: Vec<_> = text.nfkc().filter(|c| !matches!(c, '\'' | '’')).collect();
    let runs = characters.chunk_by(|a, b| script(*a) == script(*b));
    runs.filter_map(|run| {
        let script = script(run[0])?;
        let text = String::from_iter(run).to_lowercase();
        let terms = match script {
            _ if FUNCTION_WORDS.contains(&text) => return None,
            Script::Spaced => spaced(run, &text),
            Script::Ideographs if run.len() > 1 => {
                [grams(run, 2, 1.0), grams(run, 1, 0.4)].concat()
            }
            Script::Ideographs => grams(run, 1, 0.7),
            // Whether a loanword ends in a long vowel is a matter of house style.
            Script::Katakana => grams(run.strip_suffix(&['ー']).unwrap_or(run), 3, 1.0),
            Script::Hiragana if run.len() >= 3 => grams(run, 3, 0.15),
            Script::Hiragana => return None,
        };
        (!terms.is_empty()).then_some(Word {
            script,
            text,
            terms,
        })
    })
    .collect()
}

/// Overlapping runs of `length` characters. A long run is probably several words, and weighs more.
fn grams(run: &[char], length: usize, weight: f64) -> Vec<(String, f64)> {
    let windows = run.windows(length.min(run.len()).max(1));
    let share = weight / (windows.len() as f64).sqrt();
    windows
        .map(|gram| (String::from_iter(gram), share))
        .collect()
}

/// An identifier counts whole and by its parts, so `memcpy` finds `cudaMemcpyAsync`.
fn spaced(run: &[char], lower: &str) -> Vec<(String, f64)> {
    let whole = lower.trim_matches('_');
    if whole.is_empty() {
        return Vec::new();
    }
    let is_word = whole.chars().nth(1).is_some() && whole.contains(char::is_alphabetic);
    let mut terms = vec![(stem(whole), if is_word { 1.0 } else { 0.4 })];
    let parts: Vec<_> = (run.split(|character| *character == '_'))
        .flat_map(|part| {
            part.chunk_by(|a, b| {
                !(a.is_lowercase() && b.is_uppercase()) && a.is_numeric() == b.is_numeric()
            })
        })
        .map(|part| String::from_iter(part).to_lowercase())
        .collect();
    if parts.len() > 1 {
        let kept = parts.iter().filter(|part| !FUNCTION_WORDS.contains(*part));
        terms.extend(kept.map(|part| (stem(part), 0.8 / parts.len() as f64)));
    }
    terms
}

/// Drops English endings. It need not give a word, only the same for a word's forms.
pub(super) fn stem(word: &str) -> String {
    if !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return word.to_owned();
    }
    let mut stem = word.replace("iz", "is").replace("iour", "ior");
    let mut strip = |endings: &[&str], least: usize| {
        let rest = endings.iter().find_map(|ending| stem.strip_suffix(ending));
        if let Some(rest) = rest.filter(|rest| rest.len() >= least) {
            stem.truncate(rest.len());
        }
    };
    if !word.ends_with("ss") && word != "bus" {
        strip(&["s"], 2);
    }
    strip(&["ly"], 4);
    strip(&["ication", "ation", "ion", "ence", "ent"], 5);
    if !word.ends_with("eed") {
        strip(&["ing", "ed"], 3);
    }
    strip(&["est", "er"], 3);
    strip(&["e"], 3);
    strip(&["y", "i"], 3);
    strip(&["at"], 5);
    if let [_, _, .., a, b] = stem.as_bytes()
        && a == b
    {
        stem.pop();
    }
    stem
}

/// Two spaced words in a row, such as "shared memory", say more than each alone.
pub(super) fn pairs(words: &[Word]) -> impl Iterator<Item = String> {
    let is_content = |word: &&Word| word.script != Script::Hiragana;
    let content: Vec<_> = words.iter().filter(is_content).collect();
    let key = |word: &Word| match word.script {
        Script::Spaced => word.terms[0].0.clone(),
        _ => word.text.trim_end_matches('ー').to_owned(),
    };
    (1..content.len()).map(move |at| format!("{} {}", key(content[at - 1]), key(content[at])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<String> {
        let terms = words(text).into_iter().flat_map(|word| word.terms);
        terms.map(|(term, _)| term).collect()
    }

    #[test]
    fn the_forms_of_a_word_share_a_stem() {
        for forms in [
            "copy copies copied copying",
            "pin pins pinned pinning",
            "synchronise synchronize synchronization synchronising",
            "allocate allocation allocated",
            "diverge divergence divergent",
            "slow slower slowest slowly",
            "access accesses",
        ] {
            let stems: HashSet<_> = forms.split(' ').map(stem).collect();
            assert_eq!(stems.len(), 1, "{stems:?}");
        }
    }

    #[test]
    fn width_case_and_function_words_make_no_difference() {
        assert_eq!(terms("What's the ＧＰＵ?"), terms("gpu"));
        assert_eq!(terms("ｾｸﾀｰ"), terms("セクタ"));
        assert!(terms("cudaMemcpyAsync").contains(&stem("memcpy")));
    }
}
