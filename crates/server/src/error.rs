//! Every way in which a request can fail, with its status, its code and its sentence.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use academy_i18n::Locale;
use academy_store::Error as StoreError;
use academy_trace::{Bytes, Message};
use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// `Display` is for the operator's log; a visitor reads [`Error::message`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cause, which may come from a parser and then stays in English.
    #[error("bad request: {0}")]
    BadRequest(String),
    /// A field of a form or a body, and what is wrong with it.
    #[error("{field} is not valid: {}", why.id)]
    Invalid { field: &'static str, why: Message },
    #[error("sign-in required")]
    SignInRequired,
    #[error("the page's sign-in has ended")]
    SignedOut,
    #[error("the page was made for another account")]
    OtherAccount,
    /// The id of the message that says why.
    #[error("the run cannot be shared: {0}")]
    NotShareable(&'static str),
    #[error("the run has no timeline")]
    NoTimeline,
    #[error("unknown token")]
    BadToken,
    #[error("wrong address or password")]
    WrongCredentials,
    #[error("forbidden")]
    Forbidden,
    #[error("the exercise is not solved yet")]
    NotSolved,
    #[error("only the enrolled may practise")]
    NotEnrolled,
    #[error("the class hides the solution")]
    SolutionHidden,
    #[error("the run cannot be replayed: {}", .0.id)]
    NotReplayable(Message),
    #[error("the tutor is turned off")]
    TutorOff,
    #[error("cross-origin request")]
    CrossOrigin,
    #[error("sign-up is closed")]
    SignUpClosed,
    #[error("not found")]
    NotFound,
    #[error("method not allowed")]
    MethodNotAllowed,
    #[error("the body came too slowly")]
    SlowBody,
    #[error("a source of {size} is over the limit of {limit}")]
    SourceTooLarge { size: Bytes, limit: Bytes },
    #[error("the body is over the limit of {limit}")]
    BodyTooLarge { limit: Bytes, code_limit: Bytes },
    #[error("the upload is over its limit")]
    UploadTooLarge,
    #[error("too many requests")]
    TooManyRequests { wait: Duration },
    #[error("a worker speaks protocol {theirs}")]
    ProtocolVersion { theirs: u32 },
    #[error("too busy")]
    Unavailable,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Internal(String),
}

/// The body of every refusal.
#[derive(Serialize, ToSchema)]
pub(crate) struct Refusal {
    #[schema(inline)]
    error: Reason,
}

#[derive(Serialize, ToSchema)]
struct Reason {
    /// For programs; it does not change.
    code: &'static str,
    /// For people, in their language.
    message: String,
}

impl Error {
    /// A fault of ours. The cause goes to the log and never to the visitor.
    pub fn internal(cause: impl Display) -> Self {
        Self::Internal(cause.to_string())
    }

    pub fn invalid(field: &'static str, message_id: &str) -> Self {
        let why = Message::new(message_id);
        Self::Invalid { field, why }
    }

    /// For a message that names a limit, as `$limit`.
    pub fn outside(field: &'static str, message_id: &str, limit: usize) -> Self {
        let why = Message::new(message_id).with("limit", limit);
        Self::Invalid { field, why }
    }

    pub fn status(&self) -> StatusCode {
        self.kind().0
    }

    pub fn code(&self) -> &'static str {
        self.kind().1
    }

    /// The form field to show the message beside.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Self::Invalid { field, .. } => Some(field),
            Self::Store(StoreError::EmailTaken | StoreError::InvitedElsewhere) => Some("email"),
            Self::Store(StoreError::Studio(academy_store::studio::Denial::IdTaken)) => Some("id"),
            _ => None,
        }
    }

    /// Plain text, to be escaped like any other.
    pub fn message(&self, locale: Locale) -> String {
        let text = Message::new(format!("api-{}", self.code()));
        locale.message(&match self {
            Self::Invalid { why, .. } | Self::NotReplayable(why) => why.clone(),
            Self::NotShareable(why) => Message::new(*why),
            Self::Store(StoreError::TooManyShares) => text.with("limit", academy_store::MAX_SHARES),
            Self::BadRequest(cause) => text.with("cause", cause),
            Self::SourceTooLarge { size, limit } => text
                .with("size", size.0)
                .with("limit", limit)
                .with("bytes", limit.0),
            Self::BodyTooLarge { limit, code_limit } => {
                text.with("limit", limit).with("source", code_limit)
            }
            Self::UploadTooLarge => {
                text.with("limit", academy_course::CourseFiles::MAX_ARCHIVE_BYTES)
            }
            Self::Store(StoreError::Studio(denial)) => crate::studio::denied(denial).2,
            Self::TooManyRequests { wait } => text.with("minutes", wait.as_secs().div_ceil(60)),
            Self::ProtocolVersion { theirs } => text
                .with("theirs", theirs)
                .with("ours", academy_trace::protocol::VERSION),
            Self::Store(StoreError::TooManyJobs { limit }) => text.with("limit", limit),
            Self::Store(StoreError::ClassFull) => text.with("limit", academy_store::MAX_PEOPLE),
            _ => text,
        })
    }

    pub(crate) fn json(&self, locale: Locale) -> Response {
        let error = Reason {
            code: self.code(),
            message: self.message(locale),
        };
        (self.status(), Json(Refusal { error })).into_response()
    }

    fn kind(&self) -> (StatusCode, &'static str) {
        use StatusCode as S;
        match self {
            Self::BadRequest(_) | Self::Invalid { .. } => (S::BAD_REQUEST, "bad-request"),
            Self::SignInRequired => (S::UNAUTHORIZED, "sign-in-required"),
            Self::SignedOut => (S::UNAUTHORIZED, "signed-out"),
            Self::OtherAccount => (S::CONFLICT, "other-account"),
            Self::NotShareable(_) => (S::FORBIDDEN, "not-shareable"),
            Self::NoTimeline => (S::CONFLICT, "no-timeline"),
            Self::BadToken => (S::UNAUTHORIZED, "bad-token"),
            Self::WrongCredentials => (S::UNAUTHORIZED, "wrong-credentials"),
            Self::Forbidden => (S::FORBIDDEN, "forbidden"),
            Self::NotSolved => (S::FORBIDDEN, "not-solved"),
            Self::NotEnrolled => (S::FORBIDDEN, "not-enrolled"),
            Self::SolutionHidden => (S::FORBIDDEN, "solution-hidden"),
            Self::NotReplayable(_) => (S::CONFLICT, "not-replayable"),
            Self::TutorOff => (S::FORBIDDEN, "tutor-off"),
            Self::CrossOrigin => (S::FORBIDDEN, "cross-origin"),
            Self::SignUpClosed => (S::FORBIDDEN, "sign-up-closed"),
            Self::NotFound => (S::NOT_FOUND, "not-found"),
            Self::MethodNotAllowed => (S::METHOD_NOT_ALLOWED, "method-not-allowed"),
            Self::SlowBody => (S::REQUEST_TIMEOUT, "slow-body"),
            Self::SourceTooLarge { .. } => (S::PAYLOAD_TOO_LARGE, "source-too-large"),
            Self::BodyTooLarge { .. } => (S::PAYLOAD_TOO_LARGE, "body-too-large"),
            Self::UploadTooLarge => (S::PAYLOAD_TOO_LARGE, "upload-too-large"),
            Self::TooManyRequests { .. } => (S::TOO_MANY_REQUESTS, "too-many-requests"),
            Self::ProtocolVersion { .. } => (S::UPGRADE_REQUIRED, "protocol-version"),
            Self::Unavailable => (S::SERVICE_UNAVAILABLE, "unavailable"),
            Self::Internal(_) => (S::INTERNAL_SERVER_ERROR, "internal"),
            Self::Store(error) => match error {
                StoreError::EmailTaken => (S::CONFLICT, "email-taken"),
                StoreError::SetupClosed => (S::GONE, "setup-closed"),
                StoreError::LastAdmin => (S::CONFLICT, "last-admin"),
                StoreError::AccountDisabled => (S::FORBIDDEN, "account-disabled"),
                StoreError::LinkClosed => (S::GONE, "link-closed"),
                StoreError::InvitedElsewhere => (S::FORBIDDEN, "invited-elsewhere"),
                StoreError::StillTeaching => (S::CONFLICT, "still-teaching"),
                StoreError::AlreadyFinished => (S::CONFLICT, "already-finished"),
                StoreError::TooManyShares => (S::CONFLICT, "too-many-shares"),
                StoreError::DraftConflict => (S::CONFLICT, "draft-conflict"),
                StoreError::Studio(denial) => {
                    let (status, code, _) = crate::studio::denied(denial);
                    (status, code)
                }
                StoreError::HintOrder => (S::CONFLICT, "hint-order"),
                StoreError::IdempotencyConflict => (S::CONFLICT, "idempotency-conflict"),
                StoreError::TooManyJobs { .. } => (S::TOO_MANY_REQUESTS, "too-many-jobs"),
                StoreError::NoAttemptsLeft => (S::FORBIDDEN, "no-attempts-left"),
                StoreError::LastInstructor => (S::CONFLICT, "last-instructor"),
                StoreError::ClassEnded => (S::CONFLICT, "class-ended"),
                StoreError::ClassFull => (S::CONFLICT, "class-full"),
                StoreError::InvitationGone => (S::NOT_FOUND, "invitation-gone"),
                StoreError::Departed => (S::FORBIDDEN, "departed"),
                StoreError::LeaseLost => (S::CONFLICT, "lease-lost"),
                StoreError::UnknownWorker => (S::GONE, "unknown-worker"),
                _ if error.is_outage() => (S::SERVICE_UNAVAILABLE, "unavailable"),
                _ => (S::INTERNAL_SERVER_ERROR, "internal"),
            },
        }
    }
}

impl From<askama::Error> for Error {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}

/// JSON in English. The error rides along, for the edge to put into the visitor's language, or
/// into a page.
impl IntoResponse for Error {
    fn into_response(self) -> Response {
        if self.status().is_server_error() {
            tracing::error!("{self}");
        }
        let mut response = self.json(Locale::ENGLISH);
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}
