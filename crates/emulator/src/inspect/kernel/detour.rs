//! A branch whose sides only work out values before they meet again, as those inside `sinf` do.
//! It is no more than a long way of choosing those values.

use std::collections::{BTreeSet, HashSet};

use crate::machine::facts::Reach;
use crate::machine::{Action, Program, RowId};

/// Instructions. Several times what any function of the maths library has.
const LONGEST: usize = 2048;

pub struct Detour {
    /// The first instruction that every lane comes to, whichever way it went.
    pub join: usize,
    /// Written on either side.
    pub rows: Vec<RowId>,
}

impl Detour {
    /// `None` if another thread, or the host, could tell which way the branch went.
    pub fn from(program: &Program, branch: usize) -> Option<Self> {
        let (mut seen, mut rows) = (HashSet::from([branch]), Vec::new());
        let (mut ahead, mut at) = (BTreeSet::new(), branch);
        while seen.len() <= LONGEST {
            let (instruction, step) = (&program.code[at], &program.facts.steps[at]);
            let only_computes = matches!(
                instruction.action,
                Action::Compute(_) | Action::Branch { .. } | Action::Switch { .. }
            );
            let is_private = match step.reach {
                Reach::Registers => true,
                // Stores that one side skips go unnoticed, so only the maths library's may pass.
                Reach::Scratch => program.facts.uses_maths,
                Reach::Anything => only_computes,
            };
            if !is_private {
                return None;
            }
            rows.extend(&step.writes);
            let new = instruction.successors(at).filter(|&next| seen.insert(next));
            ahead.extend(new.map(|next| (program.code[next].rank, next)));
            (_, at) = ahead.pop_first()?;
            if ahead.is_empty() {
                return Some(Self { join: at, rows });
            }
        }
        None
    }
}
