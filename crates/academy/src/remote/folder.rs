//! A pulled exercise's folder, in which a learner's edits are never lost.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use academy_i18n::Locale;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::terminal::say;

const STATE_FILE: &str = ".academy.json";

/// Of a course or an exercise. It is safe as a folder's name and in a URL, whoever sent it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        let allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
        match (1..=64).contains(&id.len()) && id.bytes().all(allowed) {
            true => Ok(Self(id)),
            false => Err(format!(
                "{id:?} is not an id: 1 to 64 lower-case letters, digits and hyphens"
            )),
        }
    }
}

impl FromStr for Id {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // A shell that completes a folder's name adds the slash.
        text.trim_end_matches('/').to_owned().try_into()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl AsRef<Path> for Id {
    fn as_ref(&self) -> &Path {
        self.0.as_ref()
    }
}

/// `COURSE/ID`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExerciseName {
    pub course: Id,
    pub exercise: Id,
}

impl ExerciseName {
    /// Within the API.
    pub fn path(&self) -> String {
        format!("/courses/{}/exercises/{}", self.course, self.exercise)
    }
}

impl FromStr for ExerciseName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (course, exercise) =
            (text.split_once('/')).ok_or("an exercise is named as COURSE/ID")?;
        let (course, exercise) = (course.parse()?, exercise.parse()?);
        Ok(Self { course, exercise })
    }
}

impl fmt::Display for ExerciseName {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.course, self.exercise)
    }
}

/// What `.academy.json` holds. None of it is secret, so the folder may go into a repository.
#[derive(Serialize, Deserialize)]
pub struct State {
    pub server: String,
    #[serde(flatten)]
    pub name: ExerciseName,
    /// Of the server's draft, when it was last seen. 0 is none.
    pub revision: i64,
    /// The [`digest`] of each file as the server then had it.
    pub files: BTreeMap<String, String>,
    /// A request that got no answer: its digest, and its idempotency key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unanswered: Option<(String, String)>,
}

impl State {
    /// `None` if nothing was pulled into `folder`.
    pub fn load(folder: &Path, locale: Locale) -> Result<Option<Self>> {
        let path = folder.join(STATE_FILE);
        let state = read(&path).and_then(|bytes| {
            let state = bytes.map(|bytes| serde_json::from_slice(&bytes));
            Ok(state.transpose()?)
        });
        state.with_context(|| say!(locale, "bad-state-file", path = path.display()))
    }

    pub fn save(&self, folder: &Path, locale: Locale) -> Result<()> {
        let (path, text) = (folder.join(STATE_FILE), serde_json::to_string_pretty(self)?);
        let written = replace(&path, &(text + "\n"), 0o666);
        written.with_context(|| say!(locale, "cannot-write", path = path.display()))
    }
}

/// What a pull did with one file.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "change", rename_all = "kebab-case")]
pub enum Change {
    Created,
    Unchanged,
    /// It had no edits.
    Updated,
    /// It has edits, and the server has nothing new.
    Kept,
    /// Both changed. The file is as it was, and the server's text is in `copy`.
    Conflict {
        copy: PathBuf,
    },
    /// On request. The edited file is in `copy`.
    Replaced {
        copy: PathBuf,
    },
}

/// Brings the server's `text` to `path`. `known` is the digest of what it had before.
pub fn merge(path: &Path, text: &str, known: Option<&str>, force: bool) -> io::Result<Change> {
    let mode = if text.starts_with("#!") { 0o777 } else { 0o666 };
    let (local, remote) = (read(path)?.map(digest), digest(text));
    let change = match local.as_deref() {
        None => Change::Created,
        Some(local) if local == remote => return Ok(Change::Unchanged),
        Some(local) if Some(local) == known => Change::Updated,
        Some(_) if force => {
            let copy = free_name(path, "mine")?;
            fs::rename(path, &copy)?;
            Change::Replaced { copy }
        }
        Some(_) if Some(&*remote) == known => return Ok(Change::Kept),
        Some(_) => {
            let copy = free_name(path, "server")?;
            return replace(&copy, text, 0o666).map(|()| Change::Conflict { copy });
        }
    };
    replace(path, text, mode).map(|()| change)
}

/// An editor that changes only line ends or the byte-order mark has made no edit.
pub fn digest(content: impl AsRef<[u8]>) -> String {
    let content = content.as_ref();
    let content = content.strip_prefix(b"\xef\xbb\xbf").unwrap_or(content);
    let kept: Vec<_> = content.iter().copied().filter(|b| *b != b'\r').collect();
    hex::encode(Sha256::digest(kept))
}

/// Whole or not at all, and never through a link.
pub fn replace(path: &Path, text: &str, mode: u32) -> io::Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut builder = tempfile::Builder::new();
    let mut file = (builder.permissions(Permissions::from_mode(mode))).tempfile_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// `answer.LABEL.cu`, or else `answer.LABEL-2.cu`, and so on.
fn free_name(path: &Path, label: &str) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().display();
    let mut name = path.with_extension(format!("{label}.{extension}"));
    let mut number = 1;
    while name.try_exists()? {
        number += 1;
        name = path.with_extension(format!("{label}-{number}.{extension}"));
    }
    Ok(name)
}
