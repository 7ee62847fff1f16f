//! Administering accounts: who may sign up, roles, ways back in, and leaving.
//!
//! An `actor` of `None` is the operator's command line. Every change is logged with it.

mod export;
mod invitations;
mod leaving;
mod people;
mod resets;

pub use export::{EXPORTED, NOT_EXPORTED, Section};
pub use invitations::{INVITATION_DAYS, SiteInvitation};
pub use leaving::Ties;
pub(crate) use people::search_term;
pub use people::{PeopleFilter, Person};
pub use resets::RESET_HOURS;
