//! Reads a roster as a spreadsheet, a learning platform or a mail program gives it.

mod cells;
mod columns;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use academy_store::Invitee;
use academy_trace::{Bytes, Message};
use encoding_rs::Encoding;

use crate::{Error, Result};
pub use cells::{MAX_STUDENT_ID_CHARS, name, student_id};
use columns::Columns;

pub const MAX_SIZE: Bytes = Bytes::kib(512);
pub const MAX_ROWS: usize = 2000;
const DELIMITERS: [u8; 3] = *b"\t;,";

/// Those on offer. A byte order mark overrides the choice.
pub const ENCODINGS: [&str; 8] = [
    "UTF-8",
    "Shift_JIS",
    "windows-1252",
    "UTF-16LE",
    "EUC-JP",
    "GBK",
    "Big5",
    "EUC-KR",
];

#[derive(Debug, PartialEq)]
pub struct Roster {
    /// The header's line, and the headings of the columns that were read.
    pub header: Option<(usize, Vec<String>)>,
    pub rows: Vec<Row>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// From 1.
    pub line: usize,
    /// The start of the line, by which to recognise it.
    pub excerpt: String,
    pub entry: Entry,
}

#[derive(Debug, PartialEq)]
pub enum Entry {
    Person(Invitee),
    /// Of the address in this line.
    Repeat(usize),
    Fault(Message),
}

/// A line with a letter or a digit, and so neither empty nor a rule.
struct Record {
    line: usize,
    cells: Vec<String>,
}

pub fn decode(bytes: &[u8], label: &str) -> Result<String> {
    check_size(bytes.len())?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Error::invalid("file", "classes-roster-workbook"));
    }
    let encoding = Encoding::for_label(label.as_bytes());
    let encoding = encoding.ok_or_else(|| Error::invalid("encoding", "classes-roster-encoding"))?;
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let why = Message::new("classes-roster-not-text").with("encoding", used.name());
        return Err(Error::Invalid {
            field: "encoding",
            why,
        });
    }
    if text.contains('\0') {
        return Err(Error::invalid("encoding", "classes-roster-nul"));
    }
    Ok(text.into_owned())
}

fn check_size(size: usize) -> Result<()> {
    if size > MAX_SIZE.usize() {
        let why = Message::new("classes-roster-too-large").with("limit", MAX_SIZE);
        return Err(Error::Invalid { field: "file", why });
    }
    Ok(())
}

impl Roster {
    pub fn parse(text: &str) -> Result<Self> {
        check_size(text.len())?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let readings = DELIMITERS.map(|delimiter| records(&text, delimiter));
        // The right delimiter is the one that leaves headings and addresses in cells of their own.
        let fit = |records: &&Vec<Record>| {
            let cells = records.iter().flat_map(|record| &record.cells);
            let addresses = cells.filter(|cell| cells::address(cell).is_ok()).count();
            addresses + columns::header(records).map_or(0, |(_, known)| known)
        };
        let records = readings.iter().max_by_key(fit).unwrap_or(&readings[0]);
        let too_long = || Error::outside("file", "classes-roster-too-long", MAX_ROWS);
        if records.len() > MAX_ROWS + columns::HEADER_WITHIN {
            return Err(too_long());
        }
        let columns = Columns::find(records);
        let mut rows = Vec::new();
        for record in records {
            let entries = match &columns {
                _ if record.has_open_quote() => vec![Err(Message::new("classes-row-quote"))],
                Some(columns) => columns.read(record).into_iter().collect(),
                None => cells::loose(&record.cells),
            };
            let excerpt = record.excerpt();
            rows.extend(entries.into_iter().map(|entry| Row {
                line: record.line,
                excerpt: excerpt.clone(),
                entry: entry.map_or_else(Entry::Fault, Entry::Person),
            }));
            if rows.len() > MAX_ROWS {
                return Err(too_long());
            }
        }
        if !text.contains(['@', '＠']) || rows.is_empty() {
            return Err(Error::invalid("text", "classes-roster-no-addresses"));
        }
        mark_repeats(&mut rows);
        let header = columns.map(|columns| columns.describe());
        Ok(Self { header, rows })
    }

    pub fn people(&self) -> impl Iterator<Item = &Invitee> {
        self.rows.iter().filter_map(|row| match &row.entry {
            Entry::Person(person) => Some(person),
            _ => None,
        })
    }
}

impl Record {
    /// Such a cell has swallowed the people in the lines after it.
    fn has_open_quote(&self) -> bool {
        let mut rests = self.cells.iter().filter_map(|cell| cell.split_once('\n'));
        rests.any(|(_, rest)| rest.contains('@'))
    }

    fn excerpt(&self) -> String {
        let cells = self.cells.iter().filter(|cell| !cell.is_empty());
        let text = cells.flat_map(|cell| cell.chars().chain(" | ".chars()));
        let text: String = text.filter(|c| !c.is_control()).take(100).collect();
        text.trim_end_matches([' ', '|']).to_owned()
    }
}

fn records(text: &str, delimiter: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    // Flexible records from text in memory have no way to fail.
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let records = records.filter_map(|record| {
        // A record's position is before the empty lines that the reader skipped to reach it.
        let start = record.position()?;
        let rest = text.as_bytes().get(start.byte() as usize..)?;
        let skipped = rest.iter().take_while(|byte| **byte == b'\n').count();
        let cells: Vec<_> = record.iter().map(cells::clean).collect();
        let line = start.line() as usize + skipped;
        (cells
            .iter()
            .any(|cell| cell.contains(char::is_alphanumeric)))
        .then_some(Record { line, cells })
    });
    records.collect()
}

/// The same person twice is harmless. Two people with one address or student ID are not.
fn mark_repeats(rows: &mut [Row]) {
    let (mut addresses, mut ids) = (HashMap::new(), HashMap::new());
    for row in rows {
        let Entry::Person(person) = &row.entry else {
            continue;
        };
        let (address, id) = (person.email.to_string(), person.student_id.clone());
        let clash = |id: &str, line: &usize| Entry::Fault(Message::new(id).with("line", line));
        row.entry = match (addresses.get(&address), ids.get(&id)) {
            (Some((line, first)), _) if *first == id || id.is_empty() => Entry::Repeat(*line),
            (Some((line, _)), _) => clash("classes-row-same-address", line),
            (None, Some(line)) if !id.is_empty() => clash("classes-row-same-id", line),
            (None, _) => {
                addresses.insert(address, (row.line, id.clone()));
                ids.insert(id, row.line);
                continue;
            }
        };
    }
}
