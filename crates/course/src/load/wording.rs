//! What the TOML libraries say, in an author's words.

use crate::fault::instead_of;

/// For a line that does not parse. A word processor or an input method is the usual cause.
pub(super) fn syntax_fix(line: &str) -> &'static str {
    if line.contains(['“', '”', '„', '‘', '’', '＂']) {
        "put text in straight quotes (\"), not curly ones, and check the commas and brackets"
    } else if line.contains(['\u{a0}', '\u{3000}', '\u{200b}', '＝', '，']) {
        "outside quotes, use plain spaces and signs, not full-width, non-breaking or invisible ones"
    } else {
        "check the quotes, commas and brackets here"
    }
}

/// The problem and its fix, from serde's message about a value.
pub(super) fn mistyped(message: &str) -> (String, String) {
    let Some((problem, expected)) = message.rsplit_once(", expected ") else {
        return (message.to_owned(), "correct the value".to_owned());
    };
    if let Some(value) = problem.strip_prefix("unknown variant ") {
        let known = expected.split('`').skip(1).step_by(2);
        let fix = instead_of(value.trim_matches('`'), known);
        return (format!("unknown value {value}"), fix);
    }
    let expected = match expected {
        "u32" => "a whole number that is not negative, without quotes",
        "f64" => "a number, without quotes",
        "a boolean" => "`true` or `false`, without quotes",
        "a string" => "text in quotes",
        "a sequence" => "a list in square brackets",
        other => other,
    };
    (problem.to_owned(), format!("write {expected}"))
}
