//! Asynchronous copies into shared memory, and the barriers in memory that wait for them.
//! Thrust's `transform` is built on these.
//!
//! A copy is made at once, which is one of the timings that PTX allows.

use super::reader::Reader;
use crate::machine::access::Address;
use crate::machine::{Action, Context, Destination, Fault, Mask, Source, lanes_of};
use crate::ptx::{Operand, Space, Type};

/// An `mbarrier`. PTX leaves its layout in memory open.
#[derive(Clone, Copy)]
struct Barrier {
    odd_phase: bool,
    expected: u16,
    pending: u16,
    /// Bytes announced, less bytes delivered.
    in_flight: i32,
}

impl Barrier {
    fn from_bits(bits: u64) -> Self {
        Self {
            odd_phase: bits & 1 == 1,
            expected: bits as u16 >> 1,
            pending: (bits >> 16) as u16,
            in_flight: (bits >> 32) as i32,
        }
    }

    fn to_bits(self) -> u64 {
        let low = u64::from(self.odd_phase) | u64::from(self.expected << 1);
        low | u64::from(self.pending) << 16 | u64::from(self.in_flight as u32) << 32
    }
}

/// Counts arrivals and bytes at a barrier, and gives its state from before.
fn signal(
    context: &mut Context<'_>,
    at: Address,
    lane: usize,
    arrivals: u64,
    bytes: i32,
) -> Result<u64, Fault> {
    let address = at.of_lane(&context.warp.registers, lane);
    let before = context.peek(address, 8, lane)?;
    let mut barrier = Barrier::from_bits(before);
    barrier.pending = barrier.pending.wrapping_sub(arrivals as u16);
    barrier.in_flight = barrier.in_flight.wrapping_add(bytes);
    if barrier.pending == 0 && barrier.in_flight == 0 {
        (barrier.odd_phase, barrier.pending) = (!barrier.odd_phase, barrier.expected);
    }
    context.poke(address, &barrier.to_bits().to_le_bytes(), lane)?;
    Ok(before)
}

/// An instruction that each lane runs in turn, given the value of `operand`.
fn by_lane(
    to: Destination,
    operand: Source,
    function: impl Fn(&mut Context<'_>, usize, u64) -> Result<u64, Fault> + Send + Sync + 'static,
) -> Action {
    Action::Effect(Box::new(move |context, lanes| {
        for lane in lanes_of(lanes) {
            let value = context.warp.registers.get(operand, lane);
            let result = function(context, lane, value)?;
            context.warp.registers.set(to, lane, result);
        }
        Ok(())
    }))
}

pub fn barrier(reader: &mut Reader<'_, '_>) -> Option<Action> {
    reader
        .modifiers
        .retain(|it| !["release", "acquire", "relaxed", "cta", "parity"].contains(it));
    let space = reader.take_with(Space::named).unwrap_or(Space::Generic);
    let (to, at, rest) = match reader.operands {
        [at @ Operand::Address(_), rest @ ..] => (Destination::SINK, at, rest),
        [to, at, rest @ ..] => (reader.destination(to)?, at, rest),
        _ => return None,
    };
    let at = reader.address(at, space)?;
    let operand = reader.source(rest.first().unwrap_or(&Operand::Integer(1)), Type::U64)?;
    Some(match reader.take_with(Some)? {
        "init" => by_lane(to, operand, move |context, lane, count| {
            let (expected, pending) = (count as u16, count as u16);
            let bits = Barrier {
                odd_phase: false,
                expected,
                pending,
                in_flight: 0,
            }
            .to_bits();
            let address = at.of_lane(&context.warp.registers, lane);
            context.poke(address, &bits.to_le_bytes(), lane).map(|()| 0)
        }),
        "inval" => nothing(),
        "expect_tx" => by_lane(to, operand, move |context, lane, bytes| {
            signal(context, at, lane, 0, bytes as i32)
        }),
        "arrive" if reader.take("expect_tx") => {
            by_lane(to, operand, move |context, lane, bytes| {
                signal(context, at, lane, 1, bytes as i32)
            })
        }
        "arrive" => by_lane(to, operand, move |context, lane, count| {
            signal(context, at, lane, count, 0)
        }),
        // Given either a parity or a state, whose lowest bit is its parity.
        "try_wait" | "test_wait" => by_lane(to, operand, move |context, lane, phase| {
            let address = at.of_lane(&context.warp.registers, lane);
            context.acquire();
            Ok((context.peek(address, 8, lane)? ^ phase) & 1)
        }),
        _ => return None,
    })
}

fn nothing() -> Action {
    Action::Compute(Box::new(|_, _| {}))
}

pub fn copy(reader: &mut Reader<'_, '_>) -> Option<Action> {
    reader.take("async").then_some(())?;
    let in_bulk = reader.take("bulk");
    if reader
        .take_one(&["commit_group", "wait_group", "wait_all"])
        .is_some()
    {
        return Some(nothing());
    }
    // Without clusters, a block's own shared memory is all of its cluster's.
    reader.take_one(&["shared", "shared::cta", "shared::cluster"])?;
    if !in_bulk && reader.take("mbarrier") && reader.take("arrive") {
        // It adds a pending arrival, and makes it when the copies are done: now.
        return Some(nothing());
    }
    reader
        .take_with(Some)
        .filter(|&from| from == "global" || !in_bulk && ["ca", "cg"].contains(&from))?;
    reader.take_one(&["global", "mbarrier::complete_tx::bytes"])?;
    let [to, from, size, rest @ ..] = reader.operands else {
        return None;
    };
    let (to, from) = (
        reader.address(to, Space::Shared)?,
        reader.address(from, Space::Global)?,
    );
    let size = reader.source(size, Type::U32)?;
    let (barrier, read) = match rest {
        [barrier] if in_bulk => (Some(reader.address(barrier, Space::Shared)?), size),
        [Operand::Name(name, _)] if name.starts_with("%p") => return None,
        [read] => (None, reader.source(read, Type::U32)?),
        [] if !in_bulk => (None, size),
        _ => return None,
    };
    Some(Action::Effect(Box::new(move |context, lanes| {
        let (mut readers, mut width) = (0, 0);
        for lane in lanes_of(lanes) {
            let registers = &context.warp.registers;
            let [to, from] = [to, from].map(|address| address.of_lane(registers, lane));
            width = registers.get(size, lane);
            let read = registers.get(read, lane).min(width);
            context.copy(to, from, width, read, lane)?;
            readers |= Mask::from(read > 0) << lane;
            if in_bulk {
                context.count_bulk_copy(read);
            }
            if let Some(at) = barrier {
                signal(context, at, lane, 0, (width as i32).wrapping_neg())?;
            }
        }
        if !in_bulk {
            context.count_staging(from, width, readers);
        }
        Ok(())
    })))
}
