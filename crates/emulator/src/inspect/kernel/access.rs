//! Takes each of a warp's requests through every kind of inspection.
#![allow(unsafe_code)]

use std::array::from_fn;
use std::ops::Range;

use academy_trace::{AccessIntent, MemorySpace};

use super::bounds::{Extent, space_of};
use crate::machine::access::{Address, Places, Request, SHARED_BASE, SPACE_BITS};
use crate::machine::facts::Site;
use crate::machine::lanes::has_vectors;
use crate::machine::{Context, Intent, LANES, Mask, Row, lanes_of};
use crate::memory::ByteSet;

/// Those lanes of a request that lie in one extent.
pub struct Access<'a> {
    pub site: &'a Site,
    pub site_index: usize,
    pub lanes: Mask,
    /// For each lane.
    pub bytes: u64,
    pub contiguous: bool,
    pub places: &'a Places,
    pub extent: Extent,
    /// The generic address that offsets count from: the allocation's, or shared memory's.
    pub origin: u64,
    /// One lane's offset, and each lane's distance from it.
    pub first: u64,
    pub steps: &'a Row,
    /// From the lowest offset to the end of the highest lane's bytes.
    reach: Range<u64>,
}

/// The bytes from the lowest lane's to the highest's.
#[inline(always)]
fn reach(first: u64, steps: &Row, bytes: u64) -> Range<u64> {
    let (mut low, mut high) = (0, 0);
    for &step in steps {
        (low, high) = (low.min(step as i32), high.max(step as i32));
    }
    first.wrapping_add_signed(low.into())
        ..first.wrapping_add_signed(high.into()).wrapping_add(bytes)
}

#[inline(always)]
fn steps_of(request: &Request, first: u64) -> Row {
    let mut steps = request.addresses;
    for step in &mut steps {
        *step = step.wrapping_sub(first as u32);
    }
    steps
}

impl Access<'_> {
    #[inline(always)]
    pub fn offset(&self, lane: usize) -> u64 {
        self.first
            .wrapping_add_signed((self.steps[lane] as i32).into())
    }

    /// All the lanes' bytes, if they are contiguous.
    #[inline(always)]
    pub fn span(&self) -> Option<Range<u64>> {
        (self.contiguous).then(|| self.reach.clone())
    }

    #[inline(always)]
    pub fn add_to(&self, set: &mut ByteSet, lanes: Mask) {
        if let (Some(span), Mask::MAX) = (self.span(), lanes) {
            return set.insert(span);
        }
        // A row of a 2-D block is a run of its own.
        let mut run = 0..0;
        for offset in lanes_of(lanes).map(|lane| self.offset(lane)) {
            if (run.start..=run.end).contains(&offset) {
                run.end = run.end.max(offset.wrapping_add(self.bytes));
            } else {
                let done = std::mem::replace(&mut run, offset..offset.wrapping_add(self.bytes));
                set.insert(done);
            }
        }
        set.insert(run);
    }

    /// The lanes that have none of their bytes in `set`.
    #[inline(always)]
    pub fn missing_from(&self, set: &ByteSet) -> Mask {
        if let Some(holds) = set.holds_uniformly(self.reach.clone()) {
            return if holds { 0 } else { self.lanes };
        }
        let is_missing = |&lane: &usize| !set.touches_element(self.offset(lane), self.bytes);
        lanes_of(self.lanes)
            .filter(is_missing)
            .fold(0, |all, lane| all | 1 << lane)
    }
}

impl Context<'_> {
    /// For a request that the machine will carry out. `first` is its first active lane's address.
    #[inline(never)]
    pub fn inspect_access(&mut self, first: u64, request: &Request, places: &Places) {
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,popcnt"))]
        unsafe fn vectorised(
            context: &mut Context<'_>,
            site: usize,
            first: u64,
            request: &Request,
            places: &Places,
        ) {
            context.request(site, first, request, places);
        }
        match self.program.facts.steps[self.at].site {
            // SAFETY: the processor has the features.
            Some(site) if has_vectors() => unsafe {
                vectorised(self, site, first, request, places)
            },
            Some(site) => self.lane_by_lane(site, first, request, places),
            None => {}
        }
    }

    /// Nearly every request lies wholly in the extent that its site's last one did.
    #[inline(always)]
    fn request(&mut self, index: usize, first: u64, request: &Request, places: &Places) {
        let latest = self.environment.inspector.aims[index].latest;
        let steps = steps_of(request, first);
        let reach = match request.contiguous {
            true => first..first + request.bytes * LANES as u64,
            false => reach(first, &steps, request.bytes),
        };
        let holds_all = |(extent, _): &(Extent, usize)| {
            extent.holds(reach.start, reach.end.wrapping_sub(reach.start))
                && !matches!(places, Places::Far(_))
        };
        let Some((extent, buffer)) = latest.filter(holds_all) else {
            return self.lane_by_lane(index, first, request, places);
        };
        let origin = self.origin(extent, buffer);
        self.count_request(index, first, origin, request, &steps);
        let access = Access {
            site: &self.program.facts.sites[index],
            site_index: index,
            lanes: request.lanes,
            bytes: request.bytes,
            contiguous: request.contiguous,
            places,
            extent,
            origin,
            first: first - origin,
            reach: reach.start - origin..reach.end - origin,
            steps: &steps,
        };
        self.access(&access, buffer);
    }

    #[inline(never)]
    fn lane_by_lane(&mut self, index: usize, first: u64, request: &Request, places: &Places) {
        let (site, bytes) = (&self.program.facts.sites[index], request.bytes);
        let addresses: [u64; LANES] =
            from_fn(|lane| site.address.of_lane(&self.warp.registers, lane));
        let (mut left, mut first_origin) = (request.lanes, None);
        while let Some(leader) = lanes_of(left).next() {
            let address = addresses[leader];
            let Some(extent) = self.extent_of(index, address, bytes, leader) else {
                self.overrun(index, address, bytes, leader);
                left &= !(1 << leader);
                continue;
            };
            let (mut lanes, mut steps) = (0, [0; LANES]);
            for lane in lanes_of(left).filter(|&it| extent.holds(addresses[it], bytes)) {
                if let Ok(step) = i32::try_from(addresses[lane].wrapping_sub(address) as i64) {
                    lanes |= 1 << lane;
                    steps[lane] = step as u32;
                }
            }
            left &= !lanes;
            let inspector = &mut self.environment.inspector;
            let buffer = match address & SPACE_BITS {
                0 => inspector
                    .buffers
                    .open(&mut inspector.memory, address, index),
                SHARED_BASE => Some(0),
                _ => None,
            };
            let Some(buffer) = buffer else {
                self.follow_local_garbage(site, &addresses, lanes);
                continue;
            };
            let origin = self.origin(extent, buffer);
            // A block of the heap may be freed at any time, and its next owner is no rival.
            if origin == self.environment.heap.start {
                continue;
            }
            self.environment.inspector.aims[index].latest = Some((extent, buffer));
            first_origin = first_origin.or(Some(origin));
            let access = Access {
                site,
                site_index: index,
                lanes,
                bytes,
                contiguous: request.contiguous && lanes == Mask::MAX,
                places,
                extent,
                origin,
                first: address - origin,
                reach: reach(address - origin, &steps, bytes),
                steps: &steps,
            };
            self.access(&access, buffer);
        }
        let meant = self.environment.inspector.aims[index].extents.first();
        let origin = match first & SPACE_BITS {
            0 => first_origin.or(meant.map(|it| it.start)).unwrap_or(first),
            base => base,
        };
        self.count_request(index, first, origin, request, &steps_of(request, first));
    }

    #[inline(always)]
    fn origin(&self, extent: Extent, buffer: usize) -> u64 {
        match extent.start & SPACE_BITS {
            SHARED_BASE => SHARED_BASE,
            _ => self.environment.inspector.buffers.open[buffer].start,
        }
    }

    #[inline(always)]
    fn count_request(
        &mut self,
        index: usize,
        first: u64,
        origin: u64,
        request: &Request,
        steps: &Row,
    ) {
        let inspector = &mut self.environment.inspector;
        let space = space_of(first, &self.program.facts.sites[index]);
        let tally = inspector.tally.site(index, space);
        if let (0, Some((extent, buffer))) = (first & SPACE_BITS, inspector.aims[index].latest) {
            tally.buffer = (extent.start & SPACE_BITS == 0).then_some(buffer);
        }
        tally.add(
            request,
            steps,
            first.wrapping_sub(origin & !127) as i64,
            self.warp,
        );
    }

    #[inline(always)]
    fn access(&mut self, access: &Access<'_>, buffer: usize) {
        let site = access.site;
        if site.acquires {
            self.acquire();
        }
        if access.origin == SHARED_BASE {
            self.block.involved[self.warp.index as usize] |= access.lanes;
            let unwritten = self.shared_garbage(access);
            if !self.program.facts.library {
                self.shared_races(access, unwritten);
            }
            return;
        }
        let open = &mut self.environment.inspector.buffers.open[buffer];
        open.only_atomic &= site.intent == AccessIntent::Atomic;
        if site.intent != AccessIntent::Write {
            access.add_to(&mut open.read, access.lanes);
        }
        if site.intent != AccessIntent::Read {
            access.add_to(&mut open.written, access.lanes);
        }
        let may_race = open.cells.is_some();
        let unwritten = self.global_garbage(access, buffer);
        if may_race {
            self.global_races(access, buffer, unwritten);
        }
    }

    /// A warp's asynchronous copies fetch the sectors that its loads from there would.
    pub fn count_staging(&mut self, from: Address, bytes: u64, lanes: Mask) {
        let site = self.program.facts.steps[self.at].site;
        let (Some(index), Some(leader)) = (site, lanes_of(lanes).next()) else {
            return;
        };
        let address = |lane: usize| from.of_lane(&self.warp.registers, lane);
        let first = address(leader);
        let request = Request {
            addresses: from_fn(|lane| match lanes >> lane & 1 {
                1 => address(lane) as u32,
                _ => first as u32,
            }),
            lanes,
            bytes,
            intent: Intent::Read,
            contiguous: false,
        };
        let meant = self.environment.inspector.aims[index].extents.first();
        let origin = meant.map_or(first, |extent| extent.start);
        self.count_request(index, first, origin, &request, &steps_of(&request, first));
    }

    pub fn count_bulk_copy(&mut self, bytes: u64) {
        if let Some(index) = self.program.facts.steps[self.at].site {
            let tally = &mut self.environment.inspector.tally;
            tally.site(index, MemorySpace::Global).add_bulk(bytes);
        }
    }

    /// For one lane's asynchronous copy of `read` bytes of global memory into shared memory.
    pub fn inspect_staging(&mut self, to: Range<u64>, from: u64, read: u64, lane: usize) {
        let end = SHARED_BASE + self.shared.len() as u64;
        if to.start >= SHARED_BASE && to.end <= end {
            (self.block.written).insert(to.start - SHARED_BASE..to.end - SHARED_BASE);
        }
        let Some(index) = self.program.facts.steps[self.at].site.filter(|_| read > 0) else {
            return;
        };
        // Bulk copies are rounded out to 16 bytes, so only one that starts outside is wrong.
        let Some(extent) = self.extent_of(index, from, 1, lane) else {
            return self.overrun(index, from, read, lane);
        };
        let inspector = &mut self.environment.inspector;
        if let Some(buffer) = inspector.buffers.open(&mut inspector.memory, from, index) {
            let open = &mut inspector.buffers.open[buffer];
            let end = (from + read).min(extent.start + extent.buffer.bytes.0);
            open.only_atomic = false;
            open.read.insert(from - open.start..end - open.start);
        }
    }
}
