//! An author's folder, served as it is now.
//!
//! Each page that is asked for, and each poll from a page that is open, reads the folder again.
//! So no watcher is needed, and a page is never older than the last save.

use std::path::PathBuf;
use std::sync::Arc;

use academy_course::{CourseFiles, Fault, Faults, Review};
use academy_store::Secret;
use askama::Template;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::header::CONTENT_LENGTH;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

use crate::edge::has_type;
use crate::pages::Page;
use crate::{AppState, Error, Result, Visitor};

const POLL_PATH: &str = "/preview/version";

#[derive(Clone)]
pub struct Preview {
    dir: PathBuf,
    seen: Arc<Mutex<Option<Arc<Seen>>>>,
}

struct Seen {
    files: Result<CourseFiles, Faults>,
    /// Changes whenever the files do, and at a restart.
    version: Secret,
    faults: Vec<Fault>,
    warnings: Vec<Fault>,
    /// These files or earlier ones had no fault, and are being served.
    is_served: bool,
}

#[derive(Template)]
#[template(path = "preview.html")]
struct Banner<'a> {
    page: Page,
    seen: &'a Seen,
}

impl Preview {
    pub fn of(dir: PathBuf) -> Self {
        let seen = Arc::default();
        Self { dir, seen }
    }

    async fn look(&self, state: &AppState) -> Result<Arc<Seen>> {
        let (mut last, dir) = (self.seen.lock().await, self.dir.clone());
        let files = spawn_blocking(move || CourseFiles::read_dir(&dir)).await;
        let files = files.map_err(Error::internal)?;
        if let Some(seen) = last.as_ref().filter(|seen| seen.files == files) {
            return Ok(seen.clone());
        }
        let (copy, dir) = (files.clone(), self.dir.clone());
        let review = move || copy.map_or_else(|_| Review::of_dir(&dir), |it| Review::of(&it));
        let review = spawn_blocking(review).await.map_err(Error::internal)?;
        let mut is_served = last.as_ref().is_some_and(|seen| seen.is_served);
        if let (Some(course), Ok(files)) = (review.course(), &files) {
            let stored = files.iter().map(|(path, text)| (path.into(), text.into()));
            (state.store.publish_built_in(&course.id, &stored.collect())).await?;
            state.catalogue.refresh(&state.store).await?;
            is_served = true;
        }
        let seen = Arc::new(Seen {
            files,
            version: Secret::generate(""),
            faults: review.faults,
            warnings: review.warnings,
            is_served,
        });
        Ok(last.insert(seen).clone())
    }
}

/// Adds the folder's faults to every page, with the script that reloads it.
pub(crate) async fn frame(
    State((state, preview)): State<(AppState, Preview)>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let seen = preview.look(&state).await?;
    if request.uri().path() == POLL_PATH {
        return Ok(seen.version.to_string().into_response());
    }
    let (parts, body) = request.into_parts();
    let page = Page::new(&Visitor::anonymous(&state, &parts));
    let response = next.run(Request::from_parts(parts, body)).await;
    if !has_type(&response, "text/html") {
        return Ok(response);
    }
    let (mut parts, body) = response.into_parts();
    parts.headers.remove(CONTENT_LENGTH);
    let html = to_bytes(body, usize::MAX).await.map_err(Error::internal)?;
    let banner = Banner { page, seen: &seen }.render()? + "<main ";
    let html = String::from_utf8_lossy(&html).replacen("<main ", &banner, 1);
    Ok(Response::from_parts(parts, Body::from(html)))
}
