//! What can go wrong in the store.

use std::io;
use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("database: {0}")]
    Sql(#[from] sqlx::Error),
    #[error("cannot connect to the database: {0}")]
    Connect(sqlx::Error),
    #[error("cannot bring the database's tables up to date: {0}")]
    Migrate(#[from] sqlx::migrate::MigrateError),
    #[error(
        "this site has been used with a later release: run that one, or restore an earlier backup"
    )]
    LaterRelease,
    #[error("stored JSON: {0}")]
    Json(#[from] serde_json::Error),
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// The managed Postgres cannot start. The text names the fix.
    #[error("{0}")]
    Managed(String),
    /// A backup cannot be made or restored. The text says why.
    #[error("{0}")]
    Backup(String),

    #[error("an account with that email address exists")]
    EmailTaken,
    #[error("the set-up link has been used or has expired")]
    SetupClosed,
    #[error("this is the only administrator; make someone else one first")]
    LastAdmin,
    #[error("the account is disabled")]
    AccountDisabled,
    #[error("the link has been used or withdrawn, or has expired")]
    LinkClosed,
    #[error("the invitation is for another address")]
    InvitedElsewhere,
    #[error("the account is the only instructor of a class")]
    StillTeaching,
    #[error("the run has finished")]
    AlreadyFinished,
    #[error("the learner has shared as many runs as one may")]
    TooManyShares,
    #[error("a worker token with that name exists")]
    NameTaken,
    #[error("the draft has changed since that revision")]
    DraftConflict,
    #[error(transparent)]
    Studio(#[from] crate::studio::Denial),
    #[error("hints open in order")]
    HintOrder,
    #[error("the idempotency key was used for another request")]
    IdempotencyConflict,
    #[error("the learner already has {limit} unfinished jobs")]
    TooManyJobs { limit: u32 },
    #[error("the class allows no more attempts")]
    NoAttemptsLeft,
    #[error("a class keeps at least one instructor")]
    LastInstructor,
    #[error("a learner of an ended class stays one")]
    ClassEnded,
    #[error("the class is full")]
    ClassFull,
    #[error("the invitation has been used or withdrawn")]
    InvitationGone,
    #[error("a former member needs a personal invitation")]
    Departed,
    #[error("the attempt no longer holds the job")]
    LeaseLost,
    #[error("the worker has to say hello again")]
    UnknownWorker,
}

impl Error {
    /// The database is down, restarting or too busy, so trying again may work.
    pub fn is_outage(&self) -> bool {
        match self {
            Self::Sql(sqlx::Error::Database(error)) => {
                error.code().is_some_and(|code| code.starts_with("57P"))
            }
            Self::Sql(error) => matches!(
                error,
                sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed
            ),
            _ => false,
        }
    }

    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            path: path.into(),
            cause,
        }
    }

    /// Turns the violation of a unique index into `taken`.
    pub(crate) fn if_duplicate(taken: Self) -> impl FnOnce(sqlx::Error) -> Self {
        |error| match &error {
            sqlx::Error::Database(cause) if cause.is_unique_violation() => taken,
            _ => error.into(),
        }
    }
}
