//! The routes, over HTTP, on a real server and a real Postgres.

mod api_progress;
mod api_runs;
mod app;
mod classes;
mod client;
mod edge;
mod grades;
mod inspection;
mod openapi;
mod operating;
mod pages;
mod permissions;
mod reference;
mod sharing;
mod sign_in;
mod studio;
mod terminal;
mod tutor;
mod what_if;
mod workbench;
mod workers;

pub use app::TestApp;
pub use client::{Client, Reply};
