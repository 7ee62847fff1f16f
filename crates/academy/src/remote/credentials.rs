//! The token for each server, in a file that only its owner can read.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::io::ErrorKind;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use academy_i18n::Locale;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::folder::replace;
use crate::terminal::say;

#[derive(Default, Serialize, Deserialize)]
pub struct Credentials {
    /// The URL of the last login.
    pub current: Option<String>,
    /// By URL.
    pub servers: BTreeMap<String, Credential>,
}

#[derive(Serialize, Deserialize)]
pub struct Credential {
    pub token: String,
    /// A token that was pasted in may be in use elsewhere, and is only forgotten.
    pub revoke_at_logout: bool,
}

impl Credentials {
    pub fn load(locale: Locale) -> Result<Self> {
        let path = Self::path(locale)?;
        let read = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            read => read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        read.with_context(|| say!(locale, "bad-credentials-file", path = path.display()))
    }

    pub fn save(&self, locale: Locale) -> Result<()> {
        let path = Self::path(locale)?;
        let mut folder = DirBuilder::new();
        (folder.recursive(true).mode(0o700))
            .create(path.with_file_name(""))
            .and_then(|()| replace(&path, &serde_json::to_string_pretty(self)?, 0o600))
            .with_context(|| say!(locale, "cannot-write", path = path.display()))
    }

    pub fn path(locale: Locale) -> Result<PathBuf> {
        let named = std::env::var_os("XDG_CONFIG_HOME").map(PathBuf::from);
        let folder = (named.filter(|path| path.is_absolute()))
            .or_else(|| Some(std::env::home_dir()?.join(".config")))
            .with_context(|| say!(locale, "no-home"))?;
        Ok(folder.join("cuda-academy/credentials.json"))
    }
}
