//! A form that may bring a course, as a zip or as the files of a folder.

use std::collections::BTreeMap;

use academy_course::{CourseFiles, Faults};
use academy_store::UserId;
use axum::extract::Multipart;
use axum::extract::multipart::MultipartError;

use crate::studio::refusals::invalid;
use crate::studio::reshape::{self, MANIFEST};
use crate::{AppState, Error, Result};

/// A folder's ignored files count too, and a `.git` has thousands.
const MAX_PARTS: usize = 20_000;

#[derive(Default)]
pub struct Upload {
    fields: BTreeMap<String, String>,
    zip: Option<Vec<u8>>,
    folder: Vec<(String, Vec<u8>)>,
}

impl Upload {
    pub async fn read(mut form: Multipart) -> Result<Self> {
        let broken = |error: MultipartError| Error::BadRequest(error.body_text());
        let (mut upload, mut parts) = (Self::default(), 0);
        while let Some(part) = form.next_field().await.map_err(broken)? {
            parts += 1;
            if parts > MAX_PARTS {
                return Err(Error::outside("folder", "studio-refused-parts", MAX_PARTS));
            }
            let name = part.name().unwrap_or_default().to_owned();
            let file = part.file_name().map(str::to_owned);
            let content = part.bytes().await.map_err(broken)?.to_vec();
            match (name.as_str(), file) {
                // A browser sends an input in which nothing was chosen too.
                (_, Some(file)) if file.is_empty() => {}
                ("zip", Some(_)) => upload.zip = Some(content),
                ("folder", Some(path)) => upload.folder.push((path, content)),
                _ => _ = (upload.fields).insert(name, String::from_utf8_lossy(&content).into()),
            }
        }
        Ok(upload)
    }

    pub fn field(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", |value| value.trim())
    }

    /// The files may have faults, as mending them is what the editor is for.
    pub async fn take_files(&mut self, state: &AppState, user: UserId) -> Result<CourseFiles> {
        let (zip, folder) = (self.zip.take(), std::mem::take(&mut self.folder));
        let files = state
            .readings
            .work(Some(user), move || match (zip, folder.is_empty()) {
                (Some(zip), true) => CourseFiles::from_zip(&zip).map_err(unreadable),
                (None, false) => CourseFiles::from_folder(folder).map_err(unreadable),
                _ => Err(invalid("zip", "choose-one", "")),
            });
        files.await?
    }
}

fn unreadable(Faults(faults): Faults) -> Error {
    let causes = faults
        .iter()
        .map(|it| format!("{}: {}; {}.", it.file, it.problem, it.fix));
    invalid("zip", "upload", &causes.collect::<Vec<_>>().join(" "))
}

/// A string of `course.toml`.
pub fn named(files: &CourseFiles, key: &str) -> Option<String> {
    reshape::read_string(files.get(MANIFEST)?, key)
}
