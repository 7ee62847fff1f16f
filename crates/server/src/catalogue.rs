//! The published courses, parsed once for each version.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use academy_course::{Course, CourseFiles};
use academy_store::{CourseVersion, Store};
use tokio::sync::{Mutex, watch};
use tokio::task::spawn_blocking;

use crate::{Error, Result};

#[derive(Debug)]
pub struct Published {
    pub version: CourseVersion,
    course: Course,
}

impl Deref for Published {
    type Target = Course;

    fn deref(&self) -> &Course {
        &self.course
    }
}

#[derive(Default)]
pub(crate) struct Catalogue {
    current: watch::Sender<Vec<Arc<Published>>>,
    /// `None` for a version that does not load, so that it is reported once.
    parsed: Mutex<HashMap<CourseVersion, Option<Arc<Published>>>>,
}

impl Catalogue {
    pub async fn open(store: &Store, built_in: Vec<CourseFiles>) -> Result<Self> {
        let mut catalogue = Self::default();
        for files in built_in {
            let stored = files.iter();
            let stored = stored.map(|(path, text)| (path.to_owned(), text.into()));
            let stored = stored.collect();
            let course = parse(files).await?;
            let version = store.publish_built_in(&course.id, &stored).await?;
            let published = Arc::new(Published { version, course });
            catalogue.parsed.get_mut().insert(version, Some(published));
        }
        catalogue.refresh(store).await?;
        Ok(catalogue)
    }

    pub fn current(&self) -> Vec<Arc<Published>> {
        self.current.borrow().clone()
    }

    /// Any version. One that is not current is kept until the next refresh.
    pub async fn version(&self, store: &Store, version: CourseVersion) -> Result<Arc<Published>> {
        let mut parsed = self.parsed.lock().await;
        if let Some(Some(known)) = parsed.get(&version) {
            return Ok(known.clone());
        }
        let course = load(store.course_files(version).await?).await?;
        let published = Arc::new(Published { version, course });
        parsed.insert(version, Some(published.clone()));
        Ok(published)
    }

    /// A version that does not load is left out, and takes no other course with it.
    pub async fn refresh(&self, store: &Store) -> Result<()> {
        let mut parsed = self.parsed.lock().await;
        let versions = store.current_versions().await?;
        let mut current = Vec::new();
        for &(ref id, version) in &versions {
            let published = match parsed.get(&version) {
                Some(known) => known.clone(),
                None => load(store.course_files(version).await?)
                    .await
                    .inspect_err(|error| tracing::error!("course {id}, version {version}: {error}"))
                    .ok()
                    .map(|course| Arc::new(Published { version, course })),
            };
            parsed.insert(version, published.clone());
            current.extend(published);
        }
        parsed.retain(|known, _| versions.iter().any(|(_, version)| version == known));
        self.current.send_replace(current);
        Ok(())
    }
}

async fn load(stored: academy_store::CourseFiles) -> Result<Course> {
    parse(CourseFiles::new(stored).map_err(Error::internal)?).await
}

async fn parse(files: CourseFiles) -> Result<Course> {
    let course = spawn_blocking(move || Course::load(&files)).await;
    course.map_err(Error::internal)?.map_err(Error::internal)
}
