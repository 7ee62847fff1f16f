//! The courses that an instructor may edit.

use askama::Template;
use axum::response::Response;

use super::Frame;
use crate::Result;
use crate::pages::Page;
use crate::pages::page::render;
use crate::studio::author::Instructor;

#[derive(Template)]
#[template(path = "studio/list.html")]
struct List {
    page: Page,
    frames: Vec<Frame>,
}

pub async fn show(who: Instructor) -> Result<Response> {
    let courses = who.state.store.authored(who.user.id, None).await?;
    render(&List {
        page: Page::new(&who.visitor),
        frames: courses
            .iter()
            .map(|course| Frame::new(course, ""))
            .collect(),
    })
}
