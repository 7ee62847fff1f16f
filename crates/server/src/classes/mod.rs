//! Running a class, and being in one.

mod assignments;
mod dates;
mod extensions;
mod home;
mod invitations;
mod join;
mod people;
mod preview;
mod roster;
mod seat;
mod settings;
mod shelf;

use axum::Router;
use axum::routing::{get, post};

use crate::AppState;
pub use join::invites;
pub use people::folded;
pub use seat::{Instructor, Member, Staff};
pub use shelf::Shelf;

pub(crate) fn routes() -> Router<AppState> {
    Router::new()
        .route("/classes", get(shelf::show))
        .route("/classes/new", get(settings::blank).post(settings::create))
        .route("/classes/stop-viewing", post(home::stop_viewing))
        .route("/classes/{class}", get(home::show))
        .route("/classes/{class}/view-as", post(home::view_as_learner))
        .route("/classes/{class}/leave", post(people::leave))
        .route(
            "/classes/{class}/settings",
            get(settings::show).post(settings::save),
        )
        .route("/classes/{class}/end", post(settings::end))
        .route("/classes/{class}/delete", post(settings::delete))
        .route(
            "/classes/{class}/assignments",
            get(assignments::show).post(assignments::save),
        )
        .route(
            "/classes/{class}/extensions",
            get(extensions::show).post(extensions::grant),
        )
        .route(
            "/classes/{class}/extensions/remove",
            post(extensions::remove),
        )
        .route("/classes/{class}/people", get(people::list))
        .route(
            "/classes/{class}/people/{user}",
            get(people::show).post(people::change),
        )
        .route(
            "/classes/{class}/people/{user}/remove",
            post(people::remove),
        )
        .route("/classes/{class}/invitations", get(invitations::show))
        .route(
            "/classes/{class}/invitations.csv",
            get(invitations::download),
        )
        .route(
            "/classes/{class}/invitations/withdraw",
            post(invitations::withdraw),
        )
        .route("/classes/{class}/link", post(invitations::set_link))
        .route("/classes/{class}/roster", post(preview::receive))
        .route("/join/{token}", get(join::show).post(join::accept))
        .route("/join/{token}/decline", post(join::decline))
}
