//! Follows, through a warp's registers, values read from memory that nothing had written.
//!
//! Reading one is no mistake: threads beyond the edge of a tile, and copies of padding, do it all
//! the time. It is reported, on the line of the read, once it decides an address or a branch, is
//! printed, or reaches the host. A branch that is only a [`Detour`] spoils its results instead.

use std::collections::HashMap;
use std::sync::Arc;

use academy_trace::{Hazard, Line};

use super::detour::Detour;
use crate::machine::facts::{Flow, Site};
use crate::machine::{Compute, Context, LANES, Mask, RowId, lanes_of};

#[derive(Clone, Copy, Debug)]
pub struct Garbage {
    /// The read to blame, by its place in [`Origins`].
    pub origin: usize,
    /// It is more than a copy of gaps in an allocation, such as a struct's padding.
    pub matters: bool,
}

/// The lanes that hold garbage, if any do, and that of the first to blame.
pub type Held = Option<(Mask, Garbage)>;

pub fn computed(held: Held) -> Held {
    held.map(|(lanes, it)| {
        (
            lanes,
            Garbage {
                matters: true,
                ..it
            },
        )
    })
}

pub fn either(a: Held, b: Held) -> Held {
    a.into_iter().chain(b).reduce(|a, b| (a.0 | b.0, a.1))
}

/// Reads of unwritten memory, each as the hazard that it would become.
#[derive(Default)]
pub struct Origins {
    /// With the hazard's place among the launch's, once it has been reported.
    pub all: Vec<(Hazard, Option<usize>)>,
    pub by_site_and_memory: HashMap<(usize, u64), usize>,
    /// For each branch that garbage has decided.
    detours: HashMap<usize, Option<Arc<Detour>>>,
}

#[derive(Default)]
pub struct WarpGarbage {
    /// For each row. Empty until any holds some.
    rows: Vec<Held>,
    /// By lane and address in local memory, with the line that stored it.
    local: HashMap<(usize, u32), (Garbage, Option<Line>)>,
    /// Lanes that garbage has sent on a detour. Each is on one at most.
    detoured: Vec<(Mask, Garbage, Arc<Detour>)>,
}

impl WarpGarbage {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.rows.clear();
            self.local.clear();
            self.detoured.clear();
        }
    }

    pub fn get(&self, row: RowId, lanes: Mask) -> Held {
        let (held, garbage) = (*self.rows.get(row.0 as usize)?)?;
        (held & lanes != 0).then_some((held & lanes, garbage))
    }

    pub fn any(&self, rows: &[RowId], lanes: Mask) -> Held {
        rows.iter()
            .map(|&row| self.get(row, lanes))
            .fold(None, either)
    }

    /// `lanes` have written these rows.
    pub fn set(&mut self, rows: &[RowId], lanes: Mask, garbage: Held) {
        for &row in rows {
            let (index, held) = (row.0 as usize, either(garbage, self.get(row, !lanes)));
            if held.is_some() && index >= self.rows.len() {
                self.rows.resize(index + 1, None);
            }
            if let Some(slot) = self.rows.get_mut(index) {
                *slot = held;
            }
        }
    }

    fn on_detour(&self, lanes: Mask) -> Held {
        let all = self.detoured.iter().map(|it| (it.0 & lanes, it.1));
        all.filter(|it| it.0 != 0).map(Some).fold(None, either)
    }

    /// Ends the detours that join `at` this instruction, for the lanes of the `path`.
    fn rejoin(&mut self, at: usize, path: Mask) {
        let mut detoured = std::mem::take(&mut self.detoured);
        detoured.retain_mut(|(lanes, garbage, detour)| {
            if detour.join == at && *lanes & path != 0 {
                let back = *lanes & path;
                self.set(&detour.rows, back, computed(Some((back, *garbage))));
                *lanes &= !path;
            }
            *lanes != 0
        });
        self.detoured = detoured;
    }
}

impl Context<'_> {
    pub(super) fn report_garbage(&mut self, garbage: Garbage) {
        let inspector = &mut self.environment.inspector;
        let (hazard, place) = &mut inspector.origins.all[garbage.origin];
        if place.is_none() {
            *place = inspector.hazards.raise(hazard.clone());
        }
    }

    /// Before the instruction runs, on those `lanes` of the `path` that its guard lets through.
    #[inline(never)]
    pub fn follow_garbage(&mut self, path: Mask, lanes: Mask) {
        self.warp.watch.garbage.rejoin(self.at, path);
        let (step, instruction) = (
            &self.program.facts.steps[self.at],
            &self.program.code[self.at],
        );
        let (held, registers) = (&self.warp.watch.garbage, &self.warp.registers);
        let operands = held.any(&step.reads, lanes);
        let mut decides = instruction.guard.and_then(|it| held.get(it.row, path));
        let result = match (step.flow, &step.reads[..]) {
            (Flow::Shuffle, _) => return,
            (Flow::Print, _) => {
                // The call's own line stores its arguments.
                let printed = held
                    .local
                    .iter()
                    .filter(|((lane, _), it)| lanes >> lane & 1 == 1 && it.1 == instruction.line);
                decides = decides.or(printed
                    .map(|(_, it)| (lanes, it.0))
                    .min_by_key(|it| it.1.origin));
                None
            }
            _ if operands.is_none() => None,
            (Flow::Move, _) => operands,
            (Flow::Select, &[yes, no, choice]) => {
                let chosen = registers.mask(choice);
                let value = either(held.get(yes, lanes & chosen), held.get(no, lanes & !chosen));
                either(computed(held.get(choice, lanes)), value)
            }
            (Flow::SettledBy(value), &[a, b]) => {
                let settles = |row| {
                    let known = !held.get(row, lanes).map_or(0, |it| it.0);
                    known
                        & if value {
                            registers.mask(row)
                        } else {
                            !registers.mask(row)
                        }
                };
                either(
                    held.get(a, lanes & !settles(b)),
                    held.get(b, lanes & !settles(a)),
                )
            }
            (Flow::Memory, _) => {
                let base = step
                    .site
                    .map(|it| self.program.facts.sites[it].address.base.low);
                decides = decides.or(base.and_then(|row| held.get(row, lanes)));
                None
            }
            (Flow::Control, _) => {
                decides = decides.or(operands);
                None
            }
            _ => computed(operands),
        };
        self.warp.watch.garbage.set(&step.writes, lanes, result);
        if let Some((lanes, garbage)) = decides {
            self.garbage_decides(lanes, garbage);
        }
    }

    fn garbage_decides(&mut self, lanes: Mask, garbage: Garbage) {
        let (program, at, held) = (self.program, self.at, &mut self.warp.watch.garbage);
        let is_branch = program.facts.steps[at].flow == Flow::Control;
        let excused = held
            .on_detour(lanes)
            .filter(|_| is_branch || program.facts.uses_maths);
        let lanes = lanes & !excused.map_or(0, |it| it.0);
        if lanes == 0 {
            return;
        }
        let known = self.environment.inspector.origins.detours.entry(at);
        let detour =
            known.or_insert_with(|| is_branch.then(|| Detour::from(program, at))?.map(Arc::new));
        match detour {
            Some(detour) => held.detoured.push((lanes, garbage, detour.clone())),
            None => self.report_garbage(garbage),
        }
    }

    /// Sends the garbage where a shuffle will send the values, by trying it on marks.
    pub(super) fn shuffle_garbage(&mut self, exchange: &Compute, lanes: Mask) {
        let step = &self.program.facts.steps[self.at];
        let (Flow::Shuffle, [_, value, ..], [to, ..]) =
            (step.flow, &step.reads[..], &step.writes[..])
        else {
            return;
        };
        let registers = &mut self.warp.registers;
        let moved = self
            .warp
            .watch
            .garbage
            .get(*value, lanes)
            .map(|(held, garbage)| {
                let changed = step.writes.iter().chain([value]);
                let saved: Vec<_> = changed.map(|&row| (row, *registers.row(row))).collect();
                *registers.row_mut(*value) = std::array::from_fn(|lane| held >> lane & 1);
                exchange(registers, lanes);
                let moved = registers.mask(*to) & lanes;
                saved
                    .into_iter()
                    .for_each(|(row, values)| *registers.row_mut(row) = values);
                (moved, garbage)
            });
        self.warp.watch.garbage.set(&step.writes[..1], lanes, moved);
    }

    pub(super) fn follow_local_garbage(
        &mut self,
        site: &Site,
        addresses: &[u64; LANES],
        lanes: Mask,
    ) {
        let held = &mut self.warp.watch.garbage;
        if held.is_empty() {
            return;
        }
        let key = |lane: usize, element: u32| {
            (lane, addresses[lane] as u32 + element * site.element_bytes)
        };
        for lane in lanes_of(lanes) {
            for (element, value) in (0..).zip(&site.values) {
                match held.get(value.low, 1 << lane).or(held.on_detour(1 << lane)) {
                    Some((_, garbage)) => {
                        held.local.insert(key(lane, element), (garbage, site.line))
                    }
                    None => held.local.remove(&key(lane, element)),
                };
            }
            for (element, &row) in (0..).zip(&self.program.facts.steps[site.at].writes) {
                let found = held
                    .local
                    .get(&key(lane, element))
                    .map(|it| (1 << lane, it.0));
                held.set(&[row], 1 << lane, found);
            }
        }
    }
}
