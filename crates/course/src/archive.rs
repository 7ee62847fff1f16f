//! A course as a zip archive. Nothing is ever unpacked to disk.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read, Write};

use academy_trace::Bytes;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files::{check_within, is_ignored, not_a_file, too_large};
use crate::{CourseFiles, Fault, Faults};

/// Stands for the archive in a fault that no one file has.
const ARCHIVE: &str = "(archive)";
/// Ignored ones count too, and a zipped `.git` has thousands.
const MAX_ENTRIES: usize = 20_000;

struct Entry {
    index: usize,
    path: String,
    is_link: bool,
}

impl CourseFiles {
    pub const MAX_ARCHIVE_BYTES: Bytes = Bytes::mib(32);

    /// The course is the folder that holds the topmost `course.toml`.
    pub fn from_zip(bytes: &[u8]) -> Result<Self, Faults> {
        if bytes.len() > Self::MAX_ARCHIVE_BYTES.usize() {
            let problem = format!("the archive is larger than {}", Self::MAX_ARCHIVE_BYTES);
            return Err(oversized(problem).into());
        }
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable(ARCHIVE))?;
        let entries = entries(&archive)?;
        let root = root(entries.iter().map(|entry| entry.path.as_str()))?;
        let (mut files, mut seen) = (Self::default(), BTreeSet::new());
        let mut room = Self::MAX_BYTES.0;
        for entry in &entries {
            let Some(path) = entry.path.strip_prefix(root).filter(|it| !is_ignored(it)) else {
                continue;
            };
            if entry.is_link {
                return Err(not_a_file(path).into());
            }
            if !seen.insert(path) {
                return Err(twice(path).into());
            }
            // The size that an entry declares is not to be trusted.
            let (file, mut content) = (archive.by_index(entry.index), Vec::new());
            file.and_then(|file| Ok(file.take(room + 1).read_to_end(&mut content)?))
                .map_err(unreadable(path))?;
            room = (room.checked_sub(content.len() as u64)).ok_or_else(|| too_large(path))?;
            files.add(path, &content)?;
        }
        Ok(files)
    }

    /// From the files of an uploaded folder, by the same rule.
    pub fn from_folder(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self, Faults> {
        let files = files.into_iter();
        let files: Vec<_> = files
            .map(|(path, bytes)| (path.replace('\\', "/"), bytes))
            .collect();
        files.iter().try_for_each(|(path, _)| check_within(path))?;
        let root = root(files.iter().map(|(path, _)| path.as_str()))?.to_owned();
        let within =
            |(path, bytes): (String, _)| Some((path.strip_prefix(&root)?.to_owned(), bytes));
        Self::new(files.into_iter().filter_map(within))
    }

    /// Every file, within one top folder of this name.
    pub fn to_zip(&self, folder: &str) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        for (path, text) in self.iter() {
            zip.start_file(format!("{folder}/{path}"), options)?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

/// All but folders. One path that leads outside spoils the whole archive.
fn entries(archive: &ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Entry>, Fault> {
    if archive.len() > MAX_ENTRIES {
        let problem = format!("the archive has more than {MAX_ENTRIES} entries");
        return Err(oversized(problem));
    }
    if archive.has_duplicate_names() {
        return Err(twice(ARCHIVE));
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(unreadable(ARCHIVE))?;
        let name = entry
            .name()
            .map_err(unreadable(ARCHIVE))?
            .replace('\\', "/");
        let path = name.trim_start_matches("./");
        if name.ends_with('/') {
            continue;
        }
        check_within(path)?;
        entries.push(Entry {
            index,
            path: path.to_owned(),
            is_link: entry.is_symlink(),
        });
    }
    Ok(entries)
}

/// Empty, or with a final `/`.
fn root<'a>(paths: impl Iterator<Item = &'a str>) -> Result<&'a str, Fault> {
    let mut roots: Vec<_> = paths
        .filter_map(|path| {
            let (folder, name) = path.split_at(path.rfind('/').map_or(0, |at| at + 1));
            // Loading explains a name in the wrong case.
            let is_manifest = name.eq_ignore_ascii_case("course.toml");
            is_manifest.then(|| (folder.matches('/').count(), folder))
        })
        .collect();
    // A backup beside the course is not another, though the course's own folder may be named so.
    if roots.iter().any(|(_, folder)| !is_ignored(folder)) {
        roots.retain(|(_, folder)| !is_ignored(folder));
    }
    roots.sort_unstable();
    roots.dedup();
    let problem = match roots[..] {
        [] => "there is no course.toml".to_owned(),
        [(depth, one), (next, other), ..] if depth == next => {
            format!("there are several courses, such as {one} and {other}")
        }
        [(_, root), ..] => return Ok(root),
    };
    Err(Fault::new(
        ARCHIVE,
        problem,
        "send the folder of one course",
    ))
}

fn oversized(problem: String) -> Fault {
    let fix = "leave out `.git`, and whatever else is not part of the course";
    Fault::new(ARCHIVE, problem, fix)
}

fn twice(path: &str) -> Fault {
    let problem = "the archive holds a file twice";
    Fault::new(path, problem, "zip the folder again, into a new archive")
}

fn unreadable(path: &str) -> impl Fn(ZipError) -> Fault {
    move |error| {
        let fix = "zip the course's folder again, with no password and the usual compression";
        Fault::new(path, format!("this cannot be read as a zip: {error}"), fix)
    }
}
