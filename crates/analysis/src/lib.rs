//! Turns a trace into findings and exercise checks. Pure: no files, clocks or processes.

mod breakdown;
mod checks;
mod compare;
mod compiler;
mod evidence;
mod findings;
mod report;
mod what_if;

pub use breakdown::rate_kernels;
pub use checks::needs_more_calls;
pub use compare::{Mismatch, compare, compare_text, is_answer, poison};
pub use compiler::{Compilation, compile_report, kernel_resources, signature};
pub use evidence::{Audit, Grading, Trial};
pub use findings::{over_limit, with_compilers};
pub use report::{exercise_report, program_report};
pub use what_if::{Fix, Gain, ReplayError, Replayer, replay};
