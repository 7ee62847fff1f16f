//! Scores and all that bears on them: overrides, regrades, comments, and the class's mistakes.

mod attempts;
mod comments;
mod demo;
mod item;
mod ledger;
mod mistakes;
mod overrides;
mod points;
mod regrade_jobs;
mod regrades;
mod score;

pub use attempts::{GivenAnswer, ListedRun, Sources};
pub use comments::{Comment, MAX_COMMENTS, NewComment, Unread};
pub use item::ItemKey;
pub use ledger::{Learner, Work};
pub use mistakes::{Example, Mistake, RunExample, Tally};
pub(crate) use mistakes::{merge_mistakes, note_run};
pub use overrides::Override;
pub use points::Points;
pub use regrades::{Change, NewRegrade, Regrade, RegradeState, Regrading};
pub use score::{Attempt, AttemptId, Score, Terms, Verdict, Worth, days_late};
