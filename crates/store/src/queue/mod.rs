//! The queue of unfinished runs.
//!
//! ```text
//!            enqueue           claim              finish
//!   learner ---------> waiting -----> leased ---------------> done, and out of the queue
//!                       |   ^           |                      ^  ^
//!                       |   '-----------+----------------------'  |
//!                       |   the lease ends;  the third time, as a platform error
//!                       '-----------------------------------------'
//!                         a check, superseded by the learner's next job
//! ```
//!
//! Learners stand in a line by ticket. A claim takes the first learner's oldest job and gives
//! their other jobs a new ticket, so one who queues many delays the others by one turn.
//! Checks form a second line, which moves only while the first is empty. Behind both, batches
//! go in order of arrival.

mod appetite;
mod batch;
mod cancel;
mod claim;
mod enqueue;
mod finish;
mod inspection;
mod pace;

use academy_trace::protocol::Attempt;
use uuid::Uuid;

use crate::{Error, Result};
pub use batch::{Batch, BatchJob};
pub(crate) use cancel::cancel_jobs;
pub(crate) use enqueue::lab_name;
pub use enqueue::{NewJob, Purpose};

/// A job that has lost this many workers is probably what kills them.
pub const MAX_ATTEMPTS: i32 = 3;

const RUN_PRIORITY: i16 = 0;
const CHECK_PRIORITY: i16 = 10;
const TRIAL_PRIORITY: i16 = 20;
const REGRADE_PRIORITY: i16 = 30;

/// The run and the token. What is not a UUID never held a lease.
fn parse_attempt(attempt: &Attempt) -> Result<(Uuid, Uuid)> {
    let parse = |text: &str| text.parse().map_err(|_| Error::LeaseLost);
    Ok((parse(&attempt.job)?, parse(&attempt.token)?))
}
