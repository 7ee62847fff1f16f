//! What one cell of a roster holds.

use academy_store::{Email, Invitee};
use academy_trace::Message;
use unicode_normalization::UnicodeNormalization;

use crate::accounts::MAX_NAME_CHARS;

pub const MAX_STUDENT_ID_CHARS: usize = 64;

/// Without what cannot be seen, and the quotes that a space after the delimiter leaves in.
pub fn clean(cell: &str) -> String {
    let unseen = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'];
    let cell: String = cell.nfc().filter(|c| !unseen.contains(c)).collect();
    let cell = cell.trim();
    let quoted = cell.strip_prefix('=').unwrap_or(cell).strip_prefix('"');
    let quoted = quoted.and_then(|rest| rest.strip_suffix('"'));
    quoted.unwrap_or(cell).trim().to_owned()
}

pub fn has_at(cell: &str) -> bool {
    cell.contains(['@', '＠'])
}

/// Also from `Name <address>` and `mailto:address`.
pub fn address(cell: &str) -> Result<Email, Message> {
    let fault =
        |id: &str| Message::new(id).with("value", cell.chars().take(80).collect::<String>());
    if cell.is_empty() {
        return Err(fault("classes-row-no-address"));
    }
    let bracketed = cell.strip_suffix('>').and_then(|it| it.split_once('<'));
    let text = bracketed.map_or(cell, |(_, inside)| inside);
    let text = text.strip_prefix("mailto:").unwrap_or(text);
    let email = has_at(text).then(|| text.parse::<Email>().ok()).flatten();
    // Stricter than sign-up, as here nobody would notice a slip in their own address.
    let is_whole = |email: &Email| {
        let host = email.as_str().rsplit('@').next().unwrap_or_default();
        let is_label = |label: &str| {
            !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-')
        };
        host.contains('.') && host.split('.').all(is_label)
    };
    (email.filter(is_whole)).ok_or_else(|| fault("classes-row-bad-address"))
}

/// It may be empty.
pub fn name(text: &str) -> Result<String, Message> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > MAX_NAME_CHARS || name.contains(char::is_control) {
        return Err(Message::new("classes-row-bad-name").with("limit", MAX_NAME_CHARS));
    }
    Ok(name)
}

/// It may be empty. Exports put `'` or `#` first, to keep a spreadsheet from dropping zeros.
pub fn student_id(text: &str) -> Result<String, Message> {
    let id: String = text.trim().trim_start_matches(['\'', '#']).nfkc().collect();
    if id.chars().count() > MAX_STUDENT_ID_CHARS || id.contains(char::is_control) {
        return Err(Message::new("classes-row-bad-id").with("limit", MAX_STUDENT_ID_CHARS));
    }
    if id.to_ascii_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
        return Err(Message::new("classes-row-rounded-id").with("value", id));
    }
    Ok(id)
}

/// Han, kana and hangul, whose names put the family first.
pub fn is_east_asian(name: &str) -> bool {
    name.contains(|c| matches!(c, '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}'))
}

/// A line with no header to go by: one address with a name and a student ID around it, or
/// several, each after its name, as in a mail's list of recipients.
pub fn loose(cells: &[String]) -> Vec<Result<Invitee, Message>> {
    let is_gap = |c: char| c.is_whitespace() || ",;、，；<>()".contains(c);
    let words = cells.iter().flat_map(|cell| cell.split(is_gap));
    let words: Vec<_> = (words.map(|word| word.trim_matches('"')))
        .filter(|word| !word.is_empty())
        .collect();
    let people: Vec<_> = match words.iter().filter(|word| has_at(word)).count() {
        0 | 1 => vec![&words[..]],
        _ => words.split_inclusive(|word| has_at(word)).collect(),
    };
    let person = |words: &[&str]| {
        let email = words.iter().find(|word| has_at(word));
        let rest = words.iter().copied().filter(|word| !has_at(word));
        let (ids, names): (Vec<_>, Vec<_>) = rest.partition(|word| word.contains(char::is_numeric));
        // Of a row number and a student ID, the ID is the longer.
        let id = ids.into_iter().rev().max_by_key(|id| id.chars().count());
        Ok(Invitee {
            email: address(email.copied().unwrap_or_default())?,
            name: name(&names.join(" "))?,
            student_id: student_id(id.unwrap_or_default())?,
        })
    };
    people.into_iter().map(person).collect()
}
