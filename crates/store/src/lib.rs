//! All SQL: accounts, course versions, progress and the queue, and the Postgres that holds them.
//!
//! [`Database::open`] connects and migrates; everything else is a method of [`Store`].
//! After changing a query or a migration, run `scripts/prepare-queries`.

mod accounts;
mod audit;
mod backup;
mod classes;
mod courses;
mod database;
mod drafts;
mod error;
mod fleet;
pub mod grades;
mod guests;
mod ids;
mod managed;
mod notices;
mod progress;
mod queue;
mod retention;
mod runs;
mod secret;
mod sessions;
mod setup;
mod shares;
pub mod studio;
#[cfg(feature = "testing")]
pub mod testing;
mod throttle;
mod tokens;
mod tutor;
mod upkeep;
mod users;
mod workers;

pub use accounts::{
    EXPORTED, INVITATION_DAYS, NOT_EXPORTED, PeopleFilter, Person, RESET_HOURS, Section,
    SiteInvitation, Ties,
};
pub use audit::{AuditEntry, AuditFilter, Deed, Party};
pub use backup::Contents;
pub use classes::{
    Allowance, Assignment, Class, ClassMember, ClassRole, CourseAccess, Enrolment, Entitlement,
    Entrance, Extension, Invitation, Invitee, ListedClass, MAX_PEOPLE, NewAnswer, NewClass, Policy,
    Reassignment,
};
pub use courses::CourseFiles;
pub use database::{Database, Location, default_data_dir};
pub use drafts::Draft;
pub use error::{Error, Result};
pub use fleet::{Backlog, Device, DeviceState};
pub use ids::{
    ClassId, CommentId, CourseVersion, ExerciseKey, InvitationId, PublicationId, RegradeId, RunId,
    TokenId, UserId,
};
pub use managed::PostgresTools;
pub use notices::{Notice, Notices};
pub use progress::{Place, Progress, QuizAnswer, Standing};
pub use queue::{Batch, BatchJob, MAX_ATTEMPTS, NewJob, Purpose};
pub use runs::{Run, RunOf, RunState, RunSummary};
pub use secret::Secret;
pub use sessions::SESSION_LIFETIME;
pub use shares::{MAX_SHARES, OwnRun, Share};
pub use tokens::ApiToken;
pub use tutor::{
    Allowances, Caller, Exchange, MAX_EXCHANGES, ModelCall, Refused, Topic, TutoredRun,
};
pub use users::{Email, NewAccount, Role, User};
pub use workers::WorkerToken;

/// A pool of connections. Clones share it.
#[derive(Clone, Debug)]
pub struct Store {
    pool: sqlx::PgPool,
}

impl Store {
    /// Made with the database, and the same for every server on it.
    pub async fn installation_secret(&self) -> Result<Secret> {
        let secret = sqlx::query_scalar!("SELECT secret FROM installation");
        Ok(secret.fetch_one(&self.pool).await?.to_string().into())
    }

    /// Succeeds if the database answers.
    pub async fn ping(&self) -> Result<()> {
        sqlx::query!("SELECT 1 AS one")
            .fetch_one(&self.pool)
            .await?;
        Ok(())
    }
}
