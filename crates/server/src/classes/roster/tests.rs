use academy_i18n::Locale;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

/// Each row as `line address/name/ID`, or as its line and what is wrong with it.
fn read(text: &str) -> Vec<String> {
    let rows = Roster::parse(text).unwrap().rows.into_iter();
    let rows = rows.map(|Row { line, entry, .. }| match entry {
        Entry::Person(it) => format!("{line} {}/{}/{}", it.email, it.name, it.student_id),
        Entry::Repeat(first) => format!("{line} repeats {first}"),
        Entry::Fault(why) => format!("{line} {}", &why.id["classes-row-".len()..]),
    });
    rows.collect()
}

fn refusal<T>(result: Result<T>) -> String {
    result.err().unwrap().message(Locale::ENGLISH)
}

#[test]
fn a_platforms_export_gives_the_schools_id_and_the_login_address() {
    let text = "Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n\
                \"One, Learner\",7,0042,One@Example.org,A\n";
    let expected = ["2 no-address", "3 one@example.org/One, Learner/0042"];
    assert_eq!(read(text), expected);
    let text = "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n\
                #0042,#one,One,Learner,one@example.org,#";
    assert_eq!(read(text), ["2 one@example.org/Learner One/0042"]);
}

#[test]
fn a_surname_is_added_unless_it_is_a_word_of_the_name() {
    for (cells, name) in [
        ("Ling,Li", "Ling Li"),
        ("Wei,Wei", "Wei Wei"),
        ("Ling Li,Li", "Ling Li"),
        ("Ana de Sá,de Sá", "Ana de Sá"),
        ("山田花子,山田", "山田花子"),
    ] {
        let text = format!("Email,Name,Surname\na@example.org,{cells}");
        assert_eq!(read(&text), [format!("2 a@example.org/{name}/")]);
    }
}

#[test]
fn an_advisers_address_is_not_taken_for_the_learners() {
    let text = "Adviser email;Name;E-mail (school)\nadviser@example.org;One;one@example.org";
    assert_eq!(read(text), ["2 one@example.org/One/"]);
}

#[test]
fn a_japanese_name_in_two_columns_has_the_family_first() {
    for header in [
        "学籍番号,姓,名,フリガナ,メールアドレス",
        "学生番号,苗字,名前,カナ,Ｅメール",
    ] {
        let text = format!("履修者名簿\n\n{header}\n０１２,山田,花子,ヤマダ,ｈ＠example.jp");
        assert_eq!(read(&text), ["4 h@example.jp/山田 花子/012"]);
    }
}

#[test]
fn pasted_text_needs_no_header() {
    let text = "a@example.org, b@example.org\n\"Two, C\" <c@example.org>; D Three <d@example.org>\n\
                1\tE Four\te@example.org\tS005\nnobody\n```\n-----";
    let expected = [
        "1 a@example.org//",
        "1 b@example.org//",
        "2 c@example.org/Two C/",
        "2 d@example.org/D Three/",
        "3 e@example.org/E Four/S005",
        "4 no-address",
    ];
    assert_eq!(read(text), expected);
}

#[test]
fn each_bad_row_is_named_by_its_line_and_spoils_no_other() {
    let text = "Teacher,t@example.org\r\nEmail,Name,ID\r\n\r\n,,\r\na@example.org,A,1\r\n\
                A@example.org,A,1\r\na@example.org,B,2\r\nc@example.org,C,1\r\nd@example,D,4\r\n\
                ,E,5\r\nf@example.org,F,2.02E+09\r\ng@example.org,Seven, G,7\r\nEmail,Name,ID\r\n\
                h@example.org,H,=\"008\"\r\ni@example.org,\"I,9\r\nj@example.org,J,10\r\n";
    let expected = [
        "1 above-header",
        "5 a@example.org/A/1",
        "6 repeats 5",
        "7 same-address",
        "8 same-id",
        "9 bad-address",
        "10 no-address",
        "11 rounded-id",
        "12 too-wide",
        "14 h@example.org/H/008",
        "15 quote",
    ];
    assert_eq!(read(text), expected);
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_cause() {
    let (shift_jis, ..) = encoding_rs::SHIFT_JIS.encode("氏名,メール");
    assert!(refusal(decode(&shift_jis, "UTF-8")).contains("Shift_JIS"));
    assert!(refusal(decode(b"a\0@\0", "UTF-8")).contains("NUL"));
    assert!(refusal(decode(b"PK\x03\x04", "UTF-8")).contains("workbook"));
    assert!(refusal(decode(&[b'a'; 600_000], "UTF-8")).contains("512"));
    assert!(refusal(Roster::parse("Name\nOne")).contains("no email address"));
    let many = |count| Roster::parse(&"a@example.org\n".repeat(count));
    assert_eq!(many(MAX_ROWS).unwrap().people().count(), 1);
    assert!(refusal(many(MAX_ROWS + 1)).contains("2000"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn however_a_roster_is_saved_it_gives_the_same_people(
        names in prop::collection::vec("[A-Z][a-z'山田髙]{1,6}((, |; | )[A-Z][a-z]{1,6})?", 1..8),
        headings in select(&[
            ["Email", "Name", "Student ID", "Notes"],
            ["E-MAIL ADDRESS", "full_name", "Student No.", "Section"],
            ["メールアドレス", "氏　名", "学籍番号", "備考"],
        ][..]),
        order in Just([0, 1, 2, 3]).prop_shuffle(),
        delimiter in select(&DELIMITERS[..]),
        end in select(&["\n", "\r\n", "\r"][..]),
        title in select(&["", "sep=;\n", "Roster, autumn; 2 sections\n\n"][..]),
        gaps in any::<bool>(),
        encoding in select(&["UTF-8", "marked", "UTF-16", "Shift_JIS"][..]),
    ) {
        let people = names.iter().enumerate().map(|(at, name)| Invitee {
            email: format!("s{at}@example.org").parse().unwrap(),
            name: name.clone(),
            student_id: format!("00{at}"),
        });
        let people: Vec<_> = people.collect();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(order.map(|at| headings[at])).unwrap();
        for person in &people {
            let cells = [person.email.as_str(), &person.name, &person.student_id, "two\nlines"];
            writer.write_record(order.map(|at| cells[at])).unwrap();
            if gaps {
                writer.write_record([""; 4]).unwrap();
            }
        }
        let table = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let text = format!("{title}{table}").replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let (bytes, label) = match encoding {
            "marked" => (marked.into_bytes(), "Shift_JIS"),
            "UTF-16" => (marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-8"),
            "Shift_JIS" => (encoding_rs::SHIFT_JIS.encode(&text).0.into_owned(), encoding),
            _ => (text.into_bytes(), encoding),
        };
        let roster = Roster::parse(&decode(&bytes, label).unwrap()).unwrap();
        prop_assert_eq!(roster.rows.len(), people.len());
        prop_assert_eq!(roster.people().cloned().collect::<Vec<_>>(), people);
    }

    #[test]
    fn any_text_gives_distinct_addresses_in_lines_that_exist(
        text in "(Email|Name|ID|[a-c]@x\\.org|[\n\r,;\t\"<> @=é山\0]){0,40}",
    ) {
        if let Ok(roster) = Roster::parse(&text) {
            let lines = text.replace("\r\n", "\n").split(['\n', '\r']).count();
            prop_assert!(roster.rows.iter().all(|row| (1..=lines).contains(&row.line)));
            let people: Vec<_> = roster.people().collect();
            for (at, person) in people.iter().enumerate() {
                prop_assert!(people[..at].iter().all(|other| other.email != person.email));
                prop_assert!(!person.name.contains('\0') && !person.student_id.contains('\0'));
            }
        }
    }
}
