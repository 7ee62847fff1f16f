//! Finds a roster's header, and which of its columns say who someone is.

use std::collections::BTreeSet;

use academy_store::Invitee;
use academy_trace::Message;
use unicode_normalization::UnicodeNormalization;

use super::{Record, cells};

/// A title and a few notes may stand above the header.
pub const HEADER_WITHIN: usize = 50;
const MAX_COLUMNS: usize = 1000;

// Headings as `fold` leaves them, the most telling first: one platform exports both its own `ID`
// and the school's `SIS User ID`.
const EMAIL: &str = "email emailaddress mail mailaddress studentemail studentemailaddress \
    schoolemail universityemail primaryemail emailid メールアドレス メール eメール eメールアドレス \
    電子メール 電子メールアドレス emailアドレス メアド アドレス";
const FULL_NAME: &str = "fullname studentname name displayname student learner 氏名 学生氏名 \
    漢字氏名 氏名漢字 学生名 姓名 名前 お名前 受講者名 受講者";
const FAMILY_NAME: &str = "familyname lastname surname last family 姓 氏 名字 苗字 姓漢字";
const GIVEN_NAME: &str = "givenname givennames firstname forename forenames first given 名 名漢字";
const STUDENT_ID: &str = "studentid studentnumber studentno studentnum studentidnumber sisuserid \
    sisid orgdefinedid idnumber matriculationnumber matricno rollnumber rollno 学籍番号 学生番号 \
    学生証番号 学生id 学籍no 受講者番号 idナンバー id番号 sid id";

pub struct Columns<'a> {
    header: &'a Record,
    email: usize,
    full_name: Option<usize>,
    family_name: Option<usize>,
    given_name: Option<usize>,
    student_id: Option<usize>,
}

/// Case, width, spaces, punctuation and a remark in brackets make no difference.
fn fold(heading: &str) -> String {
    let heading: String = heading.chars().take(80).nfkc().collect();
    let before = heading.split(['(', '[']).next().unwrap_or_default();
    let letters = before.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

fn headings(record: &Record) -> Vec<String> {
    let cells = record.cells.iter().take(MAX_COLUMNS);
    cells.map(|cell| fold(cell)).collect()
}

fn column(headings: &[String], spellings: &str) -> Option<usize> {
    let mut spellings = spellings.split_whitespace();
    spellings.find_map(|spelling| headings.iter().position(|heading| heading == spelling))
}

/// The first line with the most known headings, and their number. That of the address counts twice.
pub fn header(records: &[Record]) -> Option<(&Record, usize)> {
    let early = records.iter().take(HEADER_WITHIN);
    let known = early.filter(|record| !record.cells.iter().any(|cell| cells::has_at(cell)));
    let known = known.map(|record| {
        let headings = headings(record);
        let kinds = [EMAIL, EMAIL, FULL_NAME, FAMILY_NAME, GIVEN_NAME, STUDENT_ID];
        let found = kinds.iter().filter_map(|kind| column(&headings, kind));
        (record, found.count())
    });
    let best = known.rev().max_by_key(|(_, known)| *known);
    best.filter(|(_, known)| *known > 0)
}

impl<'a> Columns<'a> {
    /// `None` if there is no header, or no column of addresses under it.
    pub fn find(records: &'a [Record]) -> Option<Self> {
        let (header, _) = header(records)?;
        let headings = headings(header);
        let below = || records.iter().filter(|record| record.line > header.line);
        let addresses = |index: usize| {
            let cells = below().filter_map(|record| record.cells.get(index));
            let cells = cells.filter(|cell| cells::has_at(cell));
            cells.collect::<BTreeSet<_>>().len()
        };
        // Some exports have the addresses only under "Login" or "Username".
        let fullest = || (0..headings.len()).rev().max_by_key(|at| addresses(*at));
        let is_filled = |index: &usize| addresses(*index) > 0;
        let named = column(&headings, EMAIL);
        let email = (named.filter(is_filled)).or_else(|| fullest().filter(is_filled));
        let email = email.or(named)?;
        let other = |spellings| column(&headings, spellings).filter(|index| *index != email);
        Some(Self {
            header,
            email,
            full_name: other(FULL_NAME),
            family_name: other(FAMILY_NAME),
            given_name: other(GIVEN_NAME),
            student_id: other(STUDENT_ID),
        })
    }

    pub fn describe(&self) -> (usize, Vec<String>) {
        let names = [self.full_name, self.family_name, self.given_name];
        let others = [Some(self.email), self.student_id];
        let used: BTreeSet<_> = names.into_iter().chain(others).flatten().collect();
        let headings = used.into_iter().map(|at| self.header.cells[at].clone());
        (self.header.line, headings.collect())
    }

    /// `None` for the header, a repeat of it, and a title above it.
    pub fn read(&self, record: &Record) -> Option<Result<Invitee, Message>> {
        if record.line < self.header.line {
            let has_address = record.cells.iter().any(|cell| cells::has_at(cell));
            return has_address.then(|| Err(Message::new("classes-row-above-header")));
        }
        (record.cells != self.header.cells).then(|| self.person(record))
    }

    fn person(&self, record: &Record) -> Result<Invitee, Message> {
        let mut beyond = record.cells.iter().skip(self.header.cells.len());
        if beyond.any(|cell| !cell.is_empty()) {
            return Err(Message::new("classes-row-too-wide"));
        }
        let cell = |index: Option<usize>| -> &str {
            let cell = index.and_then(|index| record.cells.get(index));
            cell.map_or("", String::as_str)
        };
        let (full, family) = (cell(self.full_name), cell(self.family_name));
        // Beside "Surname" or "苗字", a column headed "Name" or "名前" holds the given name.
        let is_full = !full.is_empty() && (self.given_name.is_some() || has_family(full, family));
        let given = cell(self.given_name.or(self.full_name));
        let name = match is_full {
            true => full.to_owned(),
            false if cells::is_east_asian(family) => format!("{family} {given}"),
            false => format!("{given} {family}"),
        };
        Ok(Invitee {
            email: cells::address(cell(Some(self.email)))?,
            name: cells::name(&name)?,
            student_id: cells::student_id(cell(self.student_id))?,
        })
    }
}

/// As a word of its own, which `Li` is not of `Ling`.
fn has_family(name: &str, family: &str) -> bool {
    let padded = |text: &str| format!(" {} ", text.replace([',', '\u{3000}'], " "));
    let is_within = padded(name).contains(&padded(family))
        || cells::is_east_asian(family) && name.starts_with(family);
    family.is_empty() || name != family && is_within
}
