//! Changes to the copies themselves: pinning their memory, batching them, and leaving them out.

use std::collections::{HashMap, HashSet};

use academy_model::{Overheads, Stream, host_copy_time, pinning_time};
use academy_trace::{Bytes, DeviceProfile, Direction, HostMemory, Line, Micros, Place};

use super::script::{Action, Step, Work};
use academy_model::statistics::median;

/// Above this a copy's fixed cost is the smaller part of it, on any link.
pub const SMALL: Bytes = Bytes::kib(512);
/// What the tracer itself spends between two calls, at most.
const TRACER: Micros = Micros(1.0);
/// A region as large as this is taken for a buffer that is pinned by a call of its own.
const BUFFER: Bytes = Bytes::mib(1);
/// Of the time to fill fresh memory, what goes to page faults at most.
const FAULTING_SHARE: f64 = 0.75;

#[derive(Clone, Copy)]
pub struct Pinned {
    pub bytes: Bytes,
    /// In `cudaMallocHost`.
    pub time: Micros,
    /// Of that, what the program already paid in page faults, and no longer does.
    pub saved: Micros,
}

/// Puts what is pageable in memory from `cudaMallocHost`; `None` if nothing is.
pub fn pin(steps: &mut [Step<'_>], profile: &DeviceProfile, whole_program: bool) -> Option<Pinned> {
    // A region is unbroken, so all of it is used. Without one, a line stands for its buffer.
    let mut regions = HashMap::<(Option<u32>, Option<Line>), Bytes>::new();
    let (mut first, mut follows_staging) = (None, false);
    let overheads = Overheads::of(profile);
    for (at, step) in steps.iter_mut().enumerate() {
        if let Action::Issue(work) = &mut step.action {
            // Staging no longer pushes the driver out of the CPU's caches.
            if follows_staging && work.is_kernel() {
                work.lead = work.lead.min(overheads.launch + overheads.start);
                step.cost = step.cost.min(overheads.launch);
            }
            follows_staging = work.is_pageable();
        }
        let Some(work) = step.work_mut().filter(|it| it.is_pageable()) else {
            continue;
        };
        let (key, end) = match work.host_place() {
            Some(place) => ((Some(place.region), None), place.offset + work.bytes),
            None => ((None, work.call.line), work.bytes),
        };
        let region = regions.entry(key).or_default();
        *region = end.max(*region);
        work.host = Some(HostMemory::Pinned);
        step.model_copy(profile);
        first.get_or_insert(at);
    }
    let mut sizes: Vec<Bytes> = regions.into_values().collect();
    sizes.sort_unstable();
    let (small, buffers) = sizes.split_at(sizes.partition_point(|&bytes| bytes < BUFFER));
    let pooled = (!small.is_empty()).then(|| small.iter().copied().sum());
    let allocations = buffers.iter().copied().chain(pooled);
    let time: Micros = allocations
        .map(|bytes| pinning_time(profile, bytes, Bytes(0)))
        .sum();

    // Most of `cudaMallocHost` is finding pages. Host code before the first copy is taken to be
    // filling the memory, which had to find them too.
    let filling = &mut steps[..=first?];
    let paused: Micros = filling.iter().map(|it| it.pause).sum();
    let saved = Micros(paused.0 * FAULTING_SHARE * f64::from(whole_program)).min(time);
    for step in filling.iter_mut().filter(|_| saved.0 > 0.0) {
        step.pause.0 *= 1.0 - saved.0 / paused.0;
    }
    let bytes = sizes.into_iter().sum();
    Some(Pinned { bytes, time, saved })
}

#[derive(Default)]
struct Batch {
    members: Vec<usize>,
    routes: HashSet<(Place, Place)>,
}

/// Joins the `chosen` copies of each line into one: an upload where the first was, and any other
/// where the last was. Gives how many copies there were, and how many they became.
pub fn batch<'a>(
    steps: &mut Vec<Step<'a>>,
    profile: &DeviceProfile,
    chosen: impl Fn(&Work<'a>) -> bool,
) -> (usize, usize) {
    let batches = batches(steps, chosen);
    let (mut gone, mut packing) = (vec![false; steps.len()], HashMap::new());
    for members in &batches {
        let works: Vec<Work<'a>> = members
            .iter()
            .filter_map(|&at| steps[at].work().copied())
            .collect();
        let is_upload = works[0].goes(Direction::HostToDevice);
        let kept = members[if is_upload { 0 } else { members.len() - 1 }];
        let bytes = works.iter().map(|it| it.bytes).sum();
        let follows_on = |pair: &[Work<'_>]| match (pair[0].host_place(), pair[1].host_place()) {
            (Some(a), Some(b)) => a.region == b.region && a.offset != b.offset,
            _ => true,
        };
        if !works.windows(2).all(follows_on) {
            packing.insert(
                kept,
                (is_upload, host_copy_time(profile, bytes, works.len())),
            );
        }
        if let Some(work) = steps[kept].work_mut() {
            work.bytes = bytes;
            if works.iter().any(|it| it.stream != work.stream) {
                work.stream = Stream::Legacy;
            }
        }
        // The first call finds the driver's code cold, and one call will too.
        let host_time = |work: &Work<'_>| {
            if work.tail.is_some() {
                work.lead
            } else {
                work.call.duration()
            }
        };
        let usual = Micros(median(works.iter().map(|it| host_time(it).0)));
        let cold = (host_time(&works[0]) - usual).max(Micros(0.0));
        steps[kept].model_copy(profile);
        steps[kept].delay(cold);
        trim_pauses(steps, &members[1..]);
        for &at in members {
            gone[at] = at != kept;
        }
    }
    remove(steps, &gone);
    *steps = (steps.iter().enumerate())
        .flat_map(|(at, &step)| match packing.get(&at) {
            Some(&(true, time)) => [Some(Step::host_code(time)), Some(step)],
            Some(&(false, time)) => [Some(step), Some(Step::host_code(time))],
            None => [Some(step), None],
        })
        .flatten()
        .collect();
    (batches.iter().map(Vec::len).sum(), batches.len())
}

/// A copy starts a new batch when it repeats one, or sends back what came down meanwhile: such
/// data did not exist when the batch began.
fn batches<'a>(steps: &[Step<'a>], chosen: impl Fn(&Work<'a>) -> bool) -> Vec<Vec<usize>> {
    let mut open = HashMap::<_, Batch>::new();
    let mut downloads = HashMap::<Place, usize>::new();
    let mut closed = Vec::new();
    for (at, step) in steps.iter().enumerate() {
        let Some((work, direction)) = step.work().and_then(|it| Some((it, it.traced.direction?)))
        else {
            continue;
        };
        if let (Direction::DeviceToHost, Some(to)) = (direction, work.call.to) {
            downloads.insert(to, at);
        }
        if direction == Direction::HostToHost || !chosen(work) {
            continue;
        }
        let batch = open
            .entry((step.line, direction, work.is_pageable()))
            .or_default();
        let route = work.call.from.zip(work.call.to);
        let came_down = work.call.from.and_then(|from| downloads.get(&from));
        if route.is_some_and(|route| batch.routes.contains(&route))
            || came_down > batch.members.first()
        {
            closed.push(std::mem::take(batch).members);
        }
        batch.members.push(at);
        batch.routes.extend(route);
    }
    closed.extend(open.into_values().map(|batch| batch.members));
    closed.retain(|members| members.len() > 1);
    closed
}

/// Leaves out the copies of these lines, but for the one that a loop still needs: its first upload
/// or its last download. False if there are none.
pub fn drop_lines(steps: &mut [Step<'_>], lines: &[Line]) -> bool {
    let is_named = |step: &Step<'_>| {
        let is_copy = step.work().is_some_and(|it| it.traced.direction.is_some());
        is_copy && step.line.is_some_and(|line| lines.contains(&line))
    };
    let mut gone: Vec<bool> = steps.iter().map(is_named).collect();
    for &line in lines {
        let is_on_line = |at: &usize| gone[*at] && steps[*at].line == Some(line);
        let copies: Vec<usize> = (0..steps.len()).filter(is_on_line).collect();
        if let [first, .., last] = copies[..] {
            let way = steps[first].work().and_then(|it| it.traced.direction);
            gone[if way == Some(Direction::DeviceToHost) {
                last
            } else {
                first
            }] = false;
        }
    }
    remove(steps, &gone);
    gone.contains(&true)
}

/// Host code between the copies still has to run, but the tracer's share goes with them. The
/// median stands for all, as one interruption can outweigh the batched copy.
fn trim_pauses(steps: &mut [Step<'_>], members: &[usize]) {
    let typical = Micros(median(members.iter().map(|&at| steps[at].pause.0)));
    for &at in members {
        steps[at].pause = (typical - TRACER).max(Micros(0.0));
    }
}

/// The waits and error checks that directly follow a copy go with it.
fn remove(steps: &mut [Step<'_>], gone: &[bool]) {
    let mut trailing = false;
    for (step, &gone) in steps.iter_mut().zip(gone) {
        let attends = match (step.action, step.name) {
            (Action::Wait(..), Some(name)) => name.ends_with("Synchronize"),
            (_, name) => matches!(name, Some("cudaGetLastError" | "cudaPeekAtLastError")),
        };
        trailing = gone || (trailing && attends);
        if trailing {
            let tracer = if gone { Micros(0.0) } else { TRACER };
            *step = Step::host_code((step.pause - tracer).max(Micros(0.0)));
        }
    }
}
