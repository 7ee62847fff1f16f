use std::io::{Cursor, Write};

use academy_course::CourseFiles;
use proptest::prelude::*;
use proptest::sample::Index;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Tiny, headlines};

type Zip = ZipWriter<Cursor<Vec<u8>>>;

fn add(zip: &mut Zip, name: &str, content: &[u8]) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
}

/// The tiny course under other names, and whatever `more` adds.
fn zipped(name: impl Fn(&str) -> String, more: impl FnOnce(&mut Zip)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in &Tiny::new().0 {
        add(&mut zip, &name(path), text.as_bytes());
    }
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn refusal(bytes: &[u8]) -> String {
    headlines(&CourseFiles::from_zip(bytes).unwrap_err().0).join("\n")
}

#[test]
fn a_zip_as_people_make_one_gives_the_same_course() {
    let litter = |zip: &mut Zip| {
        zip.add_directory("tiny/pages", SimpleFileOptions::default())
            .unwrap();
        for name in [
            "__MACOSX/tiny/._course.toml",
            "tiny/.DS_Store",
            "tiny/.git/course.toml",
            "tiny/README.md",
            "tiny/glossary.md~",
        ] {
            add(zip, name, b"\0\xff");
        }
    };
    for bytes in [
        Tiny::new().files().to_zip("tiny").unwrap(),
        zipped(str::to_owned, |_| ()),
        zipped(|path| format!("./{path}"), |_| ()),
        zipped(|path| format!("tiny/{path}"), litter),
        zipped(|path| format!("私の講座/{path}").replace('/', "\\"), |_| ()),
        zipped(
            |path| format!("repo-main/course/{path}"),
            |zip| add(zip, "repo-main/Makefile", b""),
        ),
    ] {
        assert_eq!(CourseFiles::from_zip(&bytes).unwrap(), Tiny::new().files());
    }
    let uploaded =
        (Tiny::new().0.into_iter()).map(|(path, text)| (format!("a/{path}"), text.into()));
    assert_eq!(
        CourseFiles::from_folder(uploaded).unwrap(),
        Tiny::new().files()
    );
}

#[test]
fn the_courses_own_folder_may_have_any_name() {
    let bytes = zipped(|path| format!("course.bak/{path}"), |_| ());
    assert_eq!(CourseFiles::from_zip(&bytes).unwrap(), Tiny::new().files());
}

#[test]
fn a_path_that_leads_outside_or_a_link_spoils_the_archive() {
    for name in [
        "../a.md",
        "pages/../../a.md",
        "/etc/a.md",
        "..\\a.md",
        "C:\\a.md",
        ".git/../../a",
    ] {
        let bytes = zipped(str::to_owned, |zip| add(zip, name, b""));
        assert!(
            refusal(&bytes).ends_with("this path is not a plain one"),
            "{name}"
        );
    }
    let link = |zip: &mut Zip| {
        (zip.add_symlink("pages/a.md", "primer.md", SimpleFileOptions::default())).unwrap();
    };
    assert_eq!(
        refusal(&zipped(str::to_owned, link)),
        "pages/a.md: this is a link or a special file"
    );
    let again = zipped(str::to_owned, |zip| add(zip, "pages\\primer.md", b""));
    assert_eq!(
        refusal(&again),
        "pages/primer.md: the archive holds a file twice"
    );
}

#[test]
fn an_archive_of_no_course_or_of_two_says_so() {
    assert!(refusal(b"format = 1").contains("cannot be read as a zip"));
    assert!(refusal(&zipped(|path| format!("{path}.x"), |_| ())).contains("no course.toml"));
    let two = zipped(
        |path| format!("a/{path}"),
        |zip| add(zip, "b/course.toml", b""),
    );
    assert!(refusal(&two).contains("several courses, such as a/ and b/"));
}

#[test]
fn unpacking_stops_at_the_limit_of_a_course() {
    let bomb = zipped(str::to_owned, |zip| {
        add(zip, "0", &vec![b' '; 1 << 20]);
        for copy in 1..1000 {
            zip.deep_copy_file("0", &copy.to_string()).unwrap();
        }
    });
    assert!(bomb.len() < 4 << 20);
    assert_eq!(
        refusal(&bomb),
        "31: the course has more than 2000 files or 32 MiB"
    );

    let crowd = zipped(str::to_owned, |zip| {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        (0..20_000).for_each(|n| zip.start_file(format!(".git/{n}"), stored).unwrap());
    });
    assert!(refusal(&crowd).contains("more than 20000 entries"));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn any_files_come_back_from_their_archive(
        files in prop::collection::btree_map("([a-z転 ]{1,5}/){0,3}[a-z]{1,5}\\.md", "\\PC{0,40}", 0..8),
    ) {
        let files = files.into_iter().chain([("course.toml".to_owned(), String::new())]);
        let files = CourseFiles::new(files.map(|(path, text)| (path, text.into()))).unwrap();
        prop_assert_eq!(CourseFiles::from_zip(&files.to_zip("top").unwrap()).unwrap(), files);
    }

    #[test]
    fn any_name_is_refused_or_stays_within(name in "([/\\\\.a:\n]|\\.\\.){1,8}") {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        add(&mut zip, "course.toml", b"");
        add(&mut zip, &name, b"");
        if let Ok(files) = CourseFiles::from_zip(&zip.finish().unwrap().into_inner()) {
            for (path, _) in files.iter() {
                let plain = |part: &str| !part.is_empty() && !part.starts_with('.');
                prop_assert!(path.split('/').all(plain) && !path.contains(['\\', '\n']), "{path}");
            }
        }
    }

    #[test]
    fn a_damaged_archive_is_refused_or_gives_no_damaged_text(at in any::<Index>(), byte: u8) {
        let files = CourseFiles::new([("course.toml".to_owned(), b"format = 1".to_vec())]).unwrap();
        let mut bytes = files.to_zip("top").unwrap();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(read) = CourseFiles::from_zip(&bytes) {
            prop_assert!(read.iter().all(|(_, text)| text == "format = 1"));
        }
    }
}
