//! What is known of a program before it runs, for inspection to use.

use academy_trace::{AccessIntent, Line};

use super::access::Address;
use super::{RowId, Source};
use crate::ptx::Space;

#[derive(Default)]
pub struct Facts {
    /// One for each instruction.
    pub steps: Vec<Step>,
    pub sites: Vec<Site>,
    pub variables: Vec<Variable>,
    /// The kernel itself is written in a library's header.
    pub library: bool,
    /// It uses a table or a helper of the maths library, whose code has no lines of its own.
    pub uses_maths: bool,
}

#[derive(Default)]
pub struct Step {
    /// It was inlined from a library's header.
    pub library: bool,
    /// The low rows of its operands, without its guard.
    pub reads: Vec<RowId>,
    pub writes: Vec<RowId>,
    pub flow: Flow,
    /// With the operations that each lane does.
    pub arithmetic: Option<(Arithmetic, u8)>,
    pub divides: bool,
    pub reach: Reach,
    /// Its place in [`Facts::sites`].
    pub site: Option<usize>,
}

/// What a load, a store or a call can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// A load that waits for no other thread.
    Registers,
    /// Local memory or arguments, where the maths library works.
    Scratch,
    #[default]
    Anything,
}

/// How an instruction's results depend on what it reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flow {
    #[default]
    Compute,
    Move,
    /// Its third operand chooses between the first two.
    Select,
    /// A predicate operand with this value settles the result, whatever the other is.
    SettledBy(bool),
    Shuffle,
    Memory,
    /// Lanes go where its operands say.
    Control,
    Print,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Float,
    Double,
    Integer,
}

/// An instruction that accesses one of the program's own variables or allocations.
pub struct Site {
    pub at: usize,
    pub line: Option<Line>,
    pub library: bool,
    pub intent: AccessIntent,
    pub strength: Strength,
    pub address: Address,
    /// What it stores.
    pub values: Vec<Source>,
    pub element_bytes: u32,
    pub float: bool,
    /// Its address is worked out from one of these. Empty when that is not known.
    pub roots: Vec<Root>,
    /// Its address depends on a loaded value.
    pub from_data: bool,
    /// Every thread stores the same value, as for a flag.
    pub uniform: bool,
    /// It stores where another instruction loads, as in `x[i] += y`.
    pub updates: bool,
    /// What it loads reaches no store, as a value or an address, so it can only decide branches.
    pub only_decides: bool,
    /// It takes a lock or waits for a signal, which orders earlier work before what follows.
    pub acquires: bool,
    /// An atomic that does not look at the old value.
    pub overwrites: bool,
    /// An atomic minimum or maximum, so any value read there is a valid bound.
    pub tightens: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Plain,
    Volatile,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    /// The 8 bytes at this offset in the kernel's parameters, if they are a pointer.
    Parameter(usize),
    /// By its place in [`Facts::variables`].
    Variable(usize),
}

pub struct Variable {
    /// As in the source. Local arrays have none.
    pub name: Option<String>,
    pub space: Space,
    /// In its space, or for a local array in its function's frame.
    pub start: u64,
    /// `None` for dynamic shared memory.
    pub bytes: Option<u64>,
}
