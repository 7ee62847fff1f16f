//! Seeing a class: the gradebook, attempts, comments, overrides, mistakes and regrading.
//!
//! No score is stored. A [`book::Book`] works them out from the attempts for each request.

mod answers;
pub(crate) mod api;
mod book;
mod changes;
mod clock;
mod diff;
mod export;
mod gradebook;
mod marks;
mod mistakes;
mod regrades;
mod runs;
mod sheet;
mod syllabus;
mod tally;
mod work;

use axum::Router;
use axum::routing::{get, post};

use crate::AppState;
pub use answers::{Given, note_answer};
pub(crate) use regrades::carry_on;
pub use sheet::{OwnScores, unread_notice};

pub(crate) fn routes() -> Router<AppState> {
    Router::new()
        .route("/classes/{class}/grades", get(gradebook::show))
        .route("/classes/{class}/grades.csv", get(export::download))
        .route("/classes/{class}/grades/{learner}", get(sheet::of_learner))
        .route(
            "/classes/{class}/grades/{learner}/{item}",
            get(work::of_learner),
        )
        .route(
            "/classes/{class}/grades/{learner}/{item}/override",
            post(changes::set_override),
        )
        .route(
            "/classes/{class}/grades/{learner}/{item}/override/undo",
            post(changes::undo_override),
        )
        .route(
            "/classes/{class}/grades/{learner}/{item}/comments",
            post(changes::comment),
        )
        .route(
            "/classes/{class}/grades/{learner}/{item}/comments/{comment}/delete",
            post(changes::delete_comment),
        )
        .route("/classes/{class}/scores", get(sheet::own))
        .route("/classes/{class}/scores/{item}", get(work::own))
        .route("/classes/{class}/mistakes", get(mistakes::show))
        .route(
            "/classes/{class}/regrades",
            get(regrades::list).post(regrades::start),
        )
        .route("/classes/{class}/regrades/{regrade}", get(regrades::show))
        .route(
            "/classes/{class}/regrades/{regrade}/apply",
            post(regrades::apply),
        )
        .route(
            "/classes/{class}/regrades/{regrade}/discard",
            post(regrades::discard),
        )
}

/// A part of an address that is not even an id names nothing.
fn parse_id<T: std::str::FromStr>(text: &str) -> crate::Result<T> {
    text.parse().map_err(|_| crate::Error::NotFound)
}
