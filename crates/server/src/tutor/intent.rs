//! What a question asks for, as far as its wording shows. The phrases are in `tutor.ftl`.

use std::cmp::Reverse;
use std::sync::LazyLock;

use academy_course::names_a_subject;
use academy_i18n::Locale;
use academy_trace::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Intent {
    Hint,
    ExplainHint,
    Solution,
    Stuck,
    /// By its place in the report.
    Finding(usize),
    Line(Line),
    About(Aspect),
    /// Go deeper into the last answer.
    More,
    /// The next of whatever the last answer was.
    Next,
    Recap,
    /// Something to look up, which may also be about the learner's own run.
    Subject(Option<Aspect>),
    Pleasantry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aspect {
    Faults,
    Time,
}

const CUES: [&str; 11] = [
    "hint", "solution", "stuck", "faults", "time", "why", "more", "next", "recap", "own", "filler",
];

/// Each phrase of every language with its cue, the longest first.
static PHRASES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
    let mut phrases = Vec::new();
    for (locale, cue) in Locale::all().flat_map(|locale| CUES.map(|cue| (locale, cue))) {
        let list = locale.text(&format!("tutor-cue-{cue}"));
        let own = list
            .split([',', '\n'])
            .map(str::trim)
            .filter(|it| !it.is_empty());
        phrases.extend(own.map(|phrase| match phrase.is_ascii() {
            true => (format!(" {phrase} "), cue),
            false => (phrase.to_owned(), cue),
        }));
    }
    phrases.sort_by_key(|(phrase, _)| Reverse(phrase.trim().chars().count()));
    phrases
});

/// In lower case, with a space on each side of every spaced word and no punctuation.
fn normalised(question: &str) -> String {
    let mut text = String::from(" ");
    let mut was_ascii = true;
    for character in question.chars().filter(|it| !matches!(it, '\'' | '’')) {
        // Full-width letters and digits.
        let character = match character {
            '！'..='～' => char::from_u32(character as u32 - 0xFEE0).unwrap_or(' '),
            _ => character,
        };
        let is_kept = character.is_alphanumeric() || character == '_';
        if (!is_kept || character.is_ascii() != was_ascii) && !text.ends_with(' ') {
            text.push(' ');
        }
        text.extend(character.to_lowercase().filter(|_| is_kept));
        was_ascii = character.is_ascii();
    }
    text + " "
}

fn line_named(text: &str) -> Option<Line> {
    let words: Vec<_> = text.split_whitespace().collect();
    let mut numbers = words.iter().filter_map(|word| word.parse::<Line>().ok());
    numbers.find(|number| {
        Locale::all().any(|locale| {
            let name = academy_trace::Message::new("tutor-line").with("line", number);
            let name = normalised(&locale.message(&name));
            // Unspaced text may go straight on.
            text.contains(if name.is_ascii() {
                &name
            } else {
                name.trim_end()
            })
        })
    })
}

impl Intent {
    pub fn of(question: &str, in_exercise: bool) -> Self {
        let text = normalised(question);
        let (mut rest, mut found) = (text.clone(), Vec::new());
        for (phrase, cue) in PHRASES.iter() {
            while rest.contains(phrase) {
                rest = rest.replace(phrase, " ");
                found.push(*cue);
            }
        }
        let has = |cue: &str| found.contains(&cue);
        let aspect =
            (has("time").then_some(Aspect::Time)).or(has("faults").then_some(Aspect::Faults));
        let is_bare = !names_a_subject(&rest);
        match (line_named(&text), aspect) {
            _ if has("hint") && has("why") && !has("next") && in_exercise => Self::ExplainHint,
            _ if has("hint") && (in_exercise || is_bare) => Self::Hint,
            (Some(line), _) => Self::Line(line),
            _ if !is_bare => Self::Subject(aspect.filter(|_| has("own"))),
            _ if has("next") && !has("stuck") && aspect != Some(Aspect::Time) => Self::Next,
            (_, Some(aspect)) => Self::About(aspect),
            _ if has("solution") => Self::Solution,
            _ if has("stuck") => Self::Stuck,
            _ if has("recap") => Self::Recap,
            _ if has("why") || has("more") => Self::More,
            // Such as "what is a program?", whose subject is also a filler.
            _ if names_a_subject(&text) => Self::Subject(None),
            _ => Self::Pleasantry,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Aspect::{Faults, Time};
    use super::Intent::*;
    use super::*;

    #[test]
    fn every_suggestion_asks_for_what_it_says_in_every_language() {
        for locale in Locale::all() {
            for (id, intent) in [
                ("hint", Hint),
                ("another-hint", Hint),
                ("faults", About(Faults)),
                ("run", About(Faults)),
                ("time", About(Time)),
                ("why", More),
                ("more", More),
                ("next-finding", Next),
                ("recap", Recap),
            ] {
                let question = locale.text(&format!("tutor-ask-{id}"));
                assert_eq!(Intent::of(&question, true), intent, "{question}");
            }
        }
    }

    #[test]
    fn learners_own_words_are_understood() {
        for (intent, questions) in [
            (
                Hint,
                "HINT PLS|one more hint?|any clue about the offset|もう一個ヒントちょうだい",
            ),
            (
                ExplainHint,
                "I don’t understand the hint|ヒントの意味がわからない",
            ),
            (
                Solution,
                "just give me the answer|write the code for me|答えを教えて|正解のコードを見せて",
            ),
            (
                Stuck,
                "I'm stuck|help|where do I start?|何から始めればいい？",
            ),
            (
                About(Faults),
                "why doesn't it work|my solution is wrong|なんで動かないの|答えが合わない",
            ),
            (
                About(Time),
                "why is this so slow?|how can I make it faster|なぜ遅いの？",
            ),
            (Line(14), "what about line 14|１４行目は何がだめ？"),
            (
                More,
                "why?|explain|huh? I don't get it|なんで？|どういうこと",
            ),
            (Next, "another|what else?|ほかには？"),
            (Subject(Some(Time)), "why is my kernel slow"),
            (
                Subject(None),
                "is division slow|how do I get the answer back to the host|ピン留めって何",
            ),
            (Pleasantry, "thanks!|ありがとう|?"),
        ] {
            for question in questions.split('|') {
                assert_eq!(Intent::of(question, true), intent, "{question}");
            }
        }
    }
}
