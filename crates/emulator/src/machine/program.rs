//! A kernel and the functions that it calls, decoded and ready to run.

use std::ops::Range;

use academy_trace::Line;

use super::facts::Facts;
use super::{Context, Destination, Fault, Mask, Registers, RowId, Source};

pub type Compute = Box<dyn Fn(&mut Registers, Mask) + Send + Sync>;
pub type Effect = Box<dyn Fn(&mut Context<'_>, Mask) -> Result<(), Fault> + Send + Sync>;

/// Shared memory starts with a part that the driver keeps.
pub const FIRST_SHARED_ADDRESS: usize = 1024;
/// A function's address is this plus its index in the module.
pub const FIRST_FUNCTION_ADDRESS: u64 = 0x1000;

#[derive(Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// By index in the module, for those that the kernel can reach.
    pub routines: Vec<Option<Routine>>,
    /// The kernel's own code starts at 0, and its frame at the start of local memory.
    pub frame_bytes: usize,
    pub rows: u32,
    pub constants: Vec<(RowId, u32)>,
    pub specials: Vec<(RowId, Special)>,
    /// Where each of the kernel's parameters lies in their buffer.
    pub parameters: Vec<Range<usize>>,
    pub static_shared_bytes: usize,
    pub dynamic_shared_address: usize,
    pub max_threads: Option<u32>,
    pub uses_heap: bool,
    pub facts: Facts,
}

pub struct Routine {
    pub start: usize,
    pub rows: Range<u32>,
    pub frame_bytes: usize,
    pub signature: Slots,
}

/// Where a call's values lie, within the frame of one side.
#[derive(Clone, Default)]
pub struct Slots {
    pub arguments: Vec<Range<usize>>,
    pub results: Vec<Range<usize>>,
}

pub struct Instruction {
    pub action: Action,
    pub guard: Option<Predicate>,
    /// Of diverged lanes, those at the lowest rank run first.
    pub rank: u32,
    /// Cycles for which it holds a scheduler.
    pub issue_cycles: u16,
    /// Cycles that it adds to the time of a warp that runs alone.
    pub chain_cycles: u16,
    pub line: Option<Line>,
}

impl Instruction {
    /// Where a lane may go next within its function, if this one is at `at`.
    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let (targets, falls_through) = match &self.action {
            Action::Branch { target, .. } => (std::slice::from_ref(target), false),
            Action::Switch { targets, .. } => (&targets[..], false),
            Action::Return | Action::Exit => (&[][..], false),
            _ => (&[][..], true),
        };
        let next = (falls_through || self.guard.is_some()).then_some(at + 1);
        targets.iter().copied().chain(next)
    }
}

#[derive(Clone, Copy)]
pub struct Predicate {
    pub row: RowId,
    pub negated: bool,
}

impl Predicate {
    #[inline(always)]
    pub fn lanes(self, registers: &Registers) -> Mask {
        registers.mask(self.row) ^ Mask::from(self.negated).wrapping_neg()
    }
}

pub enum Action {
    Compute(Compute),
    Effect(Effect),
    Branch {
        target: usize,
        /// It closes a loop that may be waiting for another thread.
        polls: bool,
    },
    Switch {
        index: Source,
        targets: Vec<usize>,
    },
    /// Waits for the lanes in `members`. With nothing to exchange, it is `__syncwarp`.
    Collective {
        members: Source,
        exchange: Option<Compute>,
    },
    Barrier(Option<BarrierVote>),
    Call {
        address: Source,
        slots: Box<Slots>,
    },
    Return,
    Exit,
}

#[derive(Clone, Copy)]
pub struct BarrierVote {
    pub to: Destination,
    pub predicate: Predicate,
    /// From the threads that voted yes, and all that arrived.
    pub tally: fn(u32, u32) -> u32,
}

/// A read-only register whose value is known when a warp starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Thread(usize),
    BlockSize(usize),
    Block(usize),
    GridSize(usize),
    Lane,
    /// The lanes below, at and above a lane's own.
    LaneMask([bool; 3]),
    Warp,
    Multiprocessor,
    Multiprocessors,
    DynamicSharedBytes,
    /// The word of the grid's workspace address that starts at this bit.
    GridWorkspace(u32),
}

impl Special {
    pub fn is_same_for_grid(self) -> bool {
        matches!(
            self,
            Self::BlockSize(_)
                | Self::GridSize(_)
                | Self::Multiprocessors
                | Self::DynamicSharedBytes
        )
    }
}
