//! CSV that a spreadsheet opens safely, and with its text unchanged.

/// A spreadsheet shows a longer number with an exponent.
const SAFE_DIGITS: usize = 11;

/// Without the byte order mark, Excel reads the file in the system's own encoding.
pub fn writer() -> csv::Writer<Vec<u8>> {
    (csv::WriterBuilder::new().terminator(csv::Terminator::CRLF)).from_writer(Vec::from("\u{feff}"))
}

/// An apostrophe keeps a cell from being a formula. Where the decimal sign is a comma, a
/// spreadsheet starts a new cell at a semicolon, and pays no heed to our quotes.
pub fn text(cell: &str) -> String {
    let cell = cell.replace(char::is_control, " ");
    let parts = cell.split(';').map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        match start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        }
    });
    parts.collect::<Vec<_>>().join(";")
}

/// A spreadsheet would turn `00123` into 123, `12E3` into 12000 and `1-2` into a date.
pub fn student_id(id: &str) -> String {
    let looks_numeric = id.starts_with(char::is_numeric)
        && !id.contains(|c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'e'));
    let survives = id.len() <= SAFE_DIGITS && id.parse::<u64>().is_ok() && !id.starts_with('0');
    match looks_numeric && !survives {
        true => format!("'{}", text(id)),
        false => text(id),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_becomes_a_formula() {
        for (cell, written) in [
            ("=1+1", "'=1+1"),
            ("\t@SUM(A1)", "' @SUM(A1)"),
            ("\u{3000}＝1", "'\u{3000}＝1"),
            ("a;-2;b;\"+3", "a;'-2;b;'\"+3"),
            ("a\r\n=1", "a  =1"),
            ("山田 花子", "山田 花子"),
            ("Anne-Marie O'Neil", "Anne-Marie O'Neil"),
        ] {
            assert_eq!(text(cell), written);
        }
    }

    #[test]
    fn only_an_id_that_a_spreadsheet_would_change_is_marked_as_text() {
        for id in ["00123", "12E3", "1-2", "123456789012", "０１２", "=1"] {
            assert_eq!(student_id(id), format!("'{id}"));
        }
        for id in ["", "20260123", "s00123", "26B0012", "E123"] {
            assert_eq!(student_id(id), id);
        }
    }
}
