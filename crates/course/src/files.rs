//! A course's folder in memory.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;
use std::{fmt, fs, io};

use academy_trace::Bytes;
use sha2::{Digest, Sha256};

use crate::{Fault, Faults};

const MAX_DEPTH: usize = 8;
const MAX_PATH_BYTES: usize = 255;

/// Text by relative path, with `/` between folders. Byte-order marks, CRLF and ignored files are
/// gone, so the same course has the same hash on every system.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CourseFiles(BTreeMap<String, String>);

/// SHA-256 of every path and text. It prints as hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentHash(pub [u8; 32]);

impl fmt::Display for ContentHash {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&hex::encode(self.0))
    }
}

impl CourseFiles {
    pub const MAX_FILES: usize = 2000;
    pub const MAX_BYTES: Bytes = Bytes::mib(32);

    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Faults> {
        let mut all = Self::default();
        for (path, bytes) in files {
            all.add(&path, &bytes)?;
        }
        Ok(all)
    }

    pub fn read_dir(dir: &Path) -> Result<Self, Faults> {
        let (all, left_out) = Self::read_what_can_be(dir)?;
        Faults::unless_empty(left_out).map(|()| all)
    }

    /// The files, and a fault for each that was left out.
    pub(crate) fn read_what_can_be(dir: &Path) -> Result<(Self, Vec<Fault>), Fault> {
        let (mut all, mut left_out) = (Self::default(), Vec::new());
        all.read_folder(dir, "", &mut left_out)?;
        Ok((all, left_out))
    }

    pub fn get(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(String::as_str)
    }

    /// Paths and texts, in order of path.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(path, text)| (&**path, &**text))
    }

    pub fn hash(&self) -> ContentHash {
        let mut hash = Sha256::new();
        for part in self.iter().flat_map(|(path, text)| [path, text]) {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        ContentHash(hash.finalize().into())
    }

    pub(crate) fn entry(&self, path: &str) -> Option<(&str, &str)> {
        let (path, text) = self.0.get_key_value(path)?;
        Some((path, text))
    }

    /// Bytes that are not text become U+FFFD, which loading reports with the other faults.
    pub(crate) fn insert(&mut self, path: &str, bytes: &[u8]) {
        if !is_ignored(path) {
            // A byte-order mark overrides the encoding, which is how UTF-16 is read.
            let (text, ..) = encoding_rs::UTF_8.decode(bytes);
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            self.0.insert(path.to_owned(), text.replace('\r', "\n"));
        }
    }

    pub(crate) fn add(&mut self, path: &str, bytes: &[u8]) -> Result<(), Fault> {
        let path = path.replace('\\', "/");
        check_within(&path)?;
        if !is_ignored(&path) {
            check_name(&path)?;
        }
        self.insert(&path, bytes);
        let total: usize = self.0.values().map(String::len).sum();
        if self.0.len() > Self::MAX_FILES || total > Self::MAX_BYTES.usize() {
            return Err(too_large(&path));
        }
        Ok(())
    }

    fn read_folder(
        &mut self,
        dir: &Path,
        prefix: &str,
        left_out: &mut Vec<Fault>,
    ) -> Result<(), Fault> {
        for entry in fs::read_dir(dir).map_err(unreadable(dir))? {
            let entry = entry.map_err(unreadable(dir))?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_ignored(&name) {
                continue;
            }
            let (path, on_disk) = (format!("{prefix}{name}"), entry.path());
            let kind = entry.file_type().map_err(unreadable(&on_disk))?;
            if let Err(fault) = check_name(&path) {
                left_out.push(fault);
            } else if kind.is_file() {
                let mut bytes = Vec::new();
                fs::File::open(&on_disk)
                    .and_then(|file| file.take(Self::MAX_BYTES.0 + 1).read_to_end(&mut bytes))
                    .map_err(unreadable(&on_disk))?;
                self.add(&path, &bytes)?;
            } else if kind.is_dir() {
                self.read_folder(&on_disk, &format!("{path}/"), left_out)?;
            } else {
                left_out.push(not_a_file(&path));
            }
        }
        Ok(())
    }
}

/// Whether the path stays within the folder, on any system that it may be written to.
pub(crate) fn check_within(path: &str) -> Result<(), Fault> {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    if has_drive || path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        let fix = "give a path from the course's folder, with no `.` or `..`";
        return Err(Fault::new(path, "this path is not a plain one", fix));
    }
    Ok(())
}

fn check_name(path: &str) -> Result<(), Fault> {
    let problem = if path.matches('/').count() > MAX_DEPTH {
        format!("folders are nested more than {MAX_DEPTH} deep")
    } else if path.len() > MAX_PATH_BYTES {
        format!("the path is longer than {MAX_PATH_BYTES} bytes")
    } else if path.contains(char::is_control) {
        "the name holds a control character".to_owned()
    } else {
        return Ok(());
    };
    Err(Fault::new(path, problem, "rename or remove it"))
}

pub(crate) fn too_large(path: &str) -> Fault {
    let (files, bytes) = (CourseFiles::MAX_FILES, CourseFiles::MAX_BYTES);
    let problem = format!("the course has more than {files} files or {bytes}");
    Fault::new(
        path,
        problem,
        "remove what does not belong to it, or split it",
    )
}

/// A link could pull a private file into a published course.
pub(crate) fn not_a_file(path: &str) -> Fault {
    let fix = "put a copy of the file in its place";
    Fault::new(path, "this is a link or a special file", fix)
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Fault {
    move |error| {
        let fix = "name a course's folder that you are allowed to read";
        Fault::new(&path.to_string_lossy(), error.to_string(), fix)
    }
}

/// What a repository, an editor or an operating system leaves in a folder.
pub(crate) fn is_ignored(path: &str) -> bool {
    const BACKUPS: [&str; 7] = [
        "~",
        "#",
        ".bak",
        ".orig",
        ".swp",
        ".tmp",
        ":zone.identifier",
    ];
    path.split('/').any(|name| {
        let lower = name.to_ascii_lowercase();
        name.starts_with(['.', '~'])
            || name.starts_with("LICENSE")
            || name.starts_with("README")
            || BACKUPS.iter().any(|end| lower.ends_with(end))
            || matches!(&*lower, "thumbs.db" | "desktop.ini" | "__macosx")
    }) || path.eq_ignore_ascii_case("readme.md")
}
