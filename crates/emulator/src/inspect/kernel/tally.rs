//! Counts for each instruction of one launch.

use std::ops::Range;

use academy_trace::{AccessProfile, MemorySpace, WarpSample};

use super::patterns::{self, BANK_BYTES, Cost, SECTOR_BYTES};
use crate::machine::access::Request;
use crate::machine::{Intent, LANES, Mask, Program, Row, Warp};

/// The first two are differences from the instruction before, so a stretch costs two updates.
#[derive(Clone, Copy, Default)]
pub struct StepTally {
    pub warps: u64,
    pub lanes: u64,
    pub splits: u64,
}

pub struct Tally {
    pub instructions: u64,
    pub steps: Vec<StepTally>,
    /// A generic access may reach several spaces.
    sites: Vec<Vec<SiteTally>>,
}

impl Tally {
    pub fn new(program: &Program) -> Self {
        Self {
            instructions: 0,
            steps: vec![StepTally::default(); program.code.len() + 1],
            sites: program.facts.sites.iter().map(|_| Vec::new()).collect(),
        }
    }

    #[inline(always)]
    pub fn stretch(&mut self, Range { start, end }: Range<usize>, lanes: Mask) {
        let lanes = if lanes == Mask::MAX {
            LANES as u64
        } else {
            lanes.count_ones().into()
        };
        self.instructions = self
            .instructions
            .wrapping_add(end.wrapping_sub(start) as u64);
        let step = &mut self.steps[start];
        (step.warps, step.lanes) = (step.warps.wrapping_add(1), step.lanes.wrapping_add(lanes));
        let step = &mut self.steps[end];
        (step.warps, step.lanes) = (step.warps.wrapping_sub(1), step.lanes.wrapping_sub(lanes));
    }

    /// Each instruction's own counts.
    pub fn totals(&self) -> impl Iterator<Item = StepTally> {
        self.steps.iter().scan(StepTally::default(), |sum, step| {
            *sum = StepTally {
                warps: sum.warps.wrapping_add(step.warps),
                lanes: sum.lanes.wrapping_add(step.lanes),
                splits: step.splits,
            };
            Some(*sum)
        })
    }

    #[inline(always)]
    pub fn site(&mut self, index: usize, space: MemorySpace) -> &mut SiteTally {
        let spaces = &mut self.sites[index];
        let place = spaces.iter().position(|it| it.space == space);
        let place = place.unwrap_or_else(|| SiteTally::start(spaces, space));
        &mut spaces[place]
    }

    pub fn sites(&self) -> impl Iterator<Item = (usize, &SiteTally)> {
        let sites = self.sites.iter().enumerate();
        sites.flat_map(|(index, spaces)| spaces.iter().map(move |it| (index, it)))
    }
}

pub struct SiteTally {
    pub space: MemorySpace,
    /// The open allocation that it last reached.
    pub buffer: Option<usize>,
    pub requests: u64,
    pub bytes: u64,
    pub transactions: u64,
    pub ideal: u64,
    pub cache_lines: u64,
    pub contended: u64,
    /// Lanes, by the level of their request's cost.
    pub levels: [u64; LANES + 1],
    /// The worst first. Each of the rest is from eight times further into the launch than the last.
    pub samples: Vec<WarpSample>,
    worst: u8,
    next_sample: u64,
    /// The latest request's lanes, alignment and steps, which the next will probably repeat.
    pattern: (Mask, u32, Row),
    cost: Cost,
    latest_address: Option<u32>,
}

impl SiteTally {
    #[cold]
    fn start(spaces: &mut Vec<Self>, space: MemorySpace) -> usize {
        spaces.reserve_exact(1);
        spaces.push(Self {
            space,
            buffer: None,
            requests: 0,
            bytes: 0,
            transactions: 0,
            ideal: 0,
            cache_lines: 0,
            contended: 0,
            levels: [0; _],
            samples: Vec::new(),
            worst: 0,
            next_sample: 0,
            pattern: (0, 0, [0; LANES]),
            cost: Cost::default(),
            latest_address: None,
        });
        spaces.len() - 1
    }

    /// `steps` are the lanes' distances from the first active one, whose offset is `first`.
    #[inline(always)]
    pub fn add(&mut self, request: &Request, steps: &Row, first: i64, warp: &Warp) {
        let lanes = u64::from(request.lanes.count_ones());
        self.requests += 1;
        self.bytes += lanes * request.bytes;
        let (unit, measure): (u32, fn(&Request) -> Cost) = match self.space {
            MemorySpace::Global => (SECTOR_BYTES, patterns::global),
            MemorySpace::Shared => (BANK_BYTES, patterns::shared),
            _ => return,
        };
        let alignment = first as u32 & (unit - 1);
        let moved = (0..LANES).fold(0, |all, lane| all | steps[lane] ^ self.pattern.2[lane]);
        if moved != 0 || (self.pattern.0, self.pattern.1) != (request.lanes, alignment) {
            (self.pattern, self.cost) = ((request.lanes, alignment, *steps), measure(request));
        }
        let cost = self.cost;
        self.transactions += u64::from(cost.transactions);
        self.ideal += u64::from(cost.ideal);
        self.cache_lines += u64::from(cost.cache_lines);
        self.levels[usize::from(cost.level)] += lanes;
        if matches!(request.intent, Intent::Update { .. }) {
            let again = self.latest_address.replace(first as u32) == Some(first as u32);
            self.contended += lanes - u64::from(cost.distinct) + u64::from(again);
        }
        let excess = 1 + cost.transactions - cost.ideal;
        if excess > self.worst || self.requests >= self.next_sample {
            self.sample(request, first, warp, excess);
        }
    }

    #[cold]
    fn sample(&mut self, request: &Request, first: i64, warp: &Warp, excess: u8) {
        let is_worst = excess > self.worst;
        let is_known = |it: &WarpSample| (it.block, it.warp) == (warp.block, warp.index);
        if !is_worst && self.samples.iter().any(is_known) {
            self.next_sample = self.requests + 1 + self.requests / 8;
            return;
        }
        let offset = |lane: usize| first.wrapping_add((self.pattern.2[lane] as i32).into());
        let sample = WarpSample {
            block: warp.block,
            warp: warp.index,
            bytes_per_lane: request.bytes as u32,
            offsets: (0..LANES)
                .map(|it| (request.lanes >> it & 1 == 1).then(|| offset(it)))
                .collect(),
            transactions: self.cost.transactions.into(),
        };
        self.worst = self.worst.max(excess);
        self.samples
            .insert(if is_worst { 0 } else { self.samples.len() }, sample);
        self.samples.truncate(AccessProfile::MAX_SAMPLES);
        self.next_sample = match self.samples.len() {
            1 => 2,
            AccessProfile::MAX_SAMPLES => u64::MAX,
            _ => 8 * self.requests + 3,
        };
    }

    /// A bulk copy is one run of bytes, so it wastes no sector.
    pub fn add_bulk(&mut self, bytes: u64) {
        self.bytes += bytes;
        self.levels[4] += bytes.div_ceil(4);
        self.ideal = self.bytes.div_ceil(SECTOR_BYTES.into());
        (self.transactions, self.requests) = (self.ideal, self.ideal.div_ceil(4));
    }
}
