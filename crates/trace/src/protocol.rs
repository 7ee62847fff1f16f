//! How a worker talks to a server: JSON in `POST`s, with a worker token as the bearer.
//!
//! | Path | Body | Answer |
//! |---|---|---|
//! | [`HELLO_PATH`] | [`Hello`] | [`Welcome`]; 426 for another protocol version |
//! | [`CLAIM_PATH`] | [`Claim`] | [`Lease`]; 204 after [`CLAIM_WAIT_SECONDS`]; 410 to say hello again |
//! | [`PROGRESS_PATH`] | [`Progress`] | 204, and the lease is renewed; 409 once it is lost |
//! | [`FINISH_PATH`] | [`Finish`] | 204, also when repeated; 409 once the lease is lost |
//! | [`AMEND_PATH`] | [`Amendment`] | 204, also when repeated or too late; 409 from another attempt |
//! | [`LEAVE_PATH`] | [`Leave`] | 204, and the jobs that it holds go back to the queue |
//!
//! A refusal's body is `{"error": {"code", "message"}}`.

use serde::{Deserialize, Serialize};

use crate::lab::{Lab, LabResult};
use crate::{Backend, Bytes, DeviceProfile, Exercise, Report};

pub const VERSION: u32 = 1;
pub const HELLO_PATH: &str = "/worker/hello";
pub const CLAIM_PATH: &str = "/worker/claim";
pub const PROGRESS_PATH: &str = "/worker/progress";
pub const FINISH_PATH: &str = "/worker/finish";
pub const AMEND_PATH: &str = "/worker/amend";
pub const LEAVE_PATH: &str = "/worker/leave";
pub const CLAIM_WAIT_SECONDS: u64 = 20;
/// How long after its verdict a pending inspection is waited for.
pub const INSPECTION_WAIT_SECONDS: u64 = 120;
pub const MAX_BODY: Bytes = Bytes::mib(16);

/// A worker says hello once for each of its devices, and each gets its own id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub name: String,
    pub backend: Backend,
    pub profile: DeviceProfile,
    /// How many jobs it holds at once. They compile side by side and take turns on a GPU.
    pub slots: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub worker: WorkerId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WorkerId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claim {
    pub worker: WorkerId,
}

/// A device that is shutting down, or can no longer be trusted with a job.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leave {
    pub worker: WorkerId,
    /// What is wrong with it, for the operator.
    pub fault: Option<String>,
}

/// One worker's one try at a job. The token is new for each try, so a late result is refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub job: String,
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lease<T = Task> {
    pub attempt: Attempt,
    /// The lease ends after this long without a [`Progress`].
    pub seconds: u64,
    pub task: T,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Task {
    /// Compile only, and keep the result. The report's status is `ran` if it compiles.
    Check(Submission),
    Run(Submission),
    Lab {
        lab: Lab,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    pub source: String,
    /// `None` in the playground.
    pub exercise: Option<Box<Exercise>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub attempt: Attempt,
    pub stage: Stage,
    /// From 0 to 1, for a lab.
    pub fraction: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Compiling,
    Running,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub attempt: Attempt,
    pub outcome: Outcome,
}

/// Follows a [`Finish`] whose report's inspection is pending. It cannot change the verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    pub attempt: Attempt,
    /// The report with its inspection, or `None` if that was skipped after all.
    pub report: Option<Box<Report>>,
}

/// A lab that fails gives a report with the status `platform-error`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Report(Box<Report>),
    Lab(Box<LabResult>),
}
