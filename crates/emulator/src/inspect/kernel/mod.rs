//! Inspection inside kernels. It only watches: no result depends on it.
//!
//! ```text
//! machine ──> access ──> bounds      is it inside what the pointer was meant for?
//!    │           ├─────> patterns    sectors and bank conflicts ──> tally ──> profile ──> log
//!    │           ├─────> unwritten   was it ever written? ──> garbage: does that matter?
//!    │           └─────> races       with `order` and `cells` ──> conflicts
//!    └──────> barriers
//! ```

mod access;
mod barriers;
mod bounds;
mod buffers;
mod cells;
mod conflicts;
mod detour;
mod footprint;
mod garbage;
mod hazards;
mod log;
mod order;
mod patterns;
mod profile;
mod races;
mod strays;
mod tally;
mod unwritten;

use std::ops::Range;

use academy_trace::{Bytes, Hazard, Line, LineProfile};

pub use footprint::{Footprint, Ranges, Touched};
pub use log::{KernelLog, Plan, short_name};
pub use order::{BlockWatch, WarpWatch};

use crate::machine::{Fault, Mask, Program, Shape};
use crate::memory::Memory;
use bounds::Aim;
use buffers::Buffers;
use garbage::Origins;
use hazards::Hazards;
use order::Clock;
use tally::Tally;

/// Blocks that run of a launch that is only sampled.
const SAMPLED_BLOCKS: u64 = 4;

/// Watches one launch.
pub struct Inspector {
    /// Lent for the launch.
    memory: Memory,
    shape: Shape,
    plan: Plan,
    blocks_started: u64,
    buffers: Buffers,
    /// One for each of the program's sites.
    aims: Vec<Aim>,
    tally: Tally,
    clock: Clock,
    origins: Origins,
    hazards: Hazards,
}

/// What one launch was seen to do.
pub struct Seen {
    pub footprint: Footprint,
    pub hazards: Vec<Hazard>,
    pub lines: Vec<LineProfile>,
    /// Scaled up as `lines` are, but never beyond the allocations.
    pub footprint_bytes: Bytes,
    /// That were run, which is fewer than `lines` has when those are scaled up.
    pub instructions: u64,
}

/// What the host's inspection needs to know of a launch.
pub struct Observed {
    /// The same for every launch of one kernel.
    pub kernel: usize,
    pub library: bool,
    pub line: Option<Line>,
    pub shape: Shape,
    /// The bytes of each.
    pub arguments: Vec<Vec<u8>>,
    pub footprint: Footprint,
    pub hazards: Vec<Hazard>,
}

impl Inspector {
    /// `kernel` and `line` name the launch in its hazards.
    pub fn new(
        memory: Memory,
        program: &Program,
        (shape, parameters): (Shape, &[u8]),
        (kernel, line): (&str, Option<Line>),
        plan: Plan,
    ) -> Self {
        let sites = program.facts.sites.iter();
        let aim = |site| Aim::of(site, program, parameters, &shape, &memory);
        let aims: Vec<_> = sites.map(aim).collect();
        Self {
            buffers: Buffers::new(&memory, program, &aims),
            memory,
            shape,
            plan,
            blocks_started: 0,
            aims,
            tally: Tally::new(program),
            clock: Clock::default(),
            origins: Origins::default(),
            hazards: Hazards::new(kernel, line),
        }
    }

    /// All of them, or a few from the middle of evenly spaced stretches.
    pub fn chosen_blocks(&self, blocks: u64) -> impl Iterator<Item = u64> + use<> {
        let step = match self.plan.samples {
            true => blocks.div_ceil(SAMPLED_BLOCKS),
            false => 1,
        };
        (step / 2..blocks).step_by(step as usize)
    }

    /// Counts a straight stretch of instructions that `lanes` ran.
    #[inline(always)]
    pub fn count(&mut self, stretch: Range<usize>, lanes: Mask) -> Result<(), Fault> {
        self.tally.stretch(stretch, lanes);
        match self.tally.instructions > self.plan.instructions {
            true => Err(Fault::OutOfBudget),
            false => Ok(()),
        }
    }

    pub fn count_split(&mut self, at: usize) {
        self.tally.steps[at].splits += 1;
    }

    /// Gives the memory back.
    pub fn finish(mut self, program: &Program) -> (Memory, Seen) {
        let is_partial = self.plan.samples || self.tally.instructions > self.plan.instructions;
        let scale = match is_partial {
            true => self.shape.blocks() as f64 / self.blocks_started.max(1) as f64,
            false => 1.0,
        };
        let fallback = self.hazards.launch_line.unwrap_or(0);
        let touched = self.buffers.open.iter().flat_map(|open| {
            let most = self.memory.containing(open.start).map_or(0, |it| it.bytes);
            [&open.read, &open.written].map(|it| Bytes(most.min((it.len() as f64 * scale) as u64)))
        });
        let seen = Seen {
            footprint_bytes: touched.sum(),
            lines: profile::lines(program, &self.tally, &self.buffers, fallback, scale),
            footprint: self.buffers.close(&mut self.memory, program, &self.tally),
            hazards: if self.plan.samples {
                Vec::new()
            } else {
                self.hazards.found
            },
            instructions: self.tally.instructions,
        };
        (self.memory, seen)
    }
}
