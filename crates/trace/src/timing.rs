//! Where a run's time went, and what the model expects of a change to it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Bytes, Call, Message, Micros, Operation};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breakdown {
    pub total_us: Micros,
    /// In the order of [`Activity`], without those that never happened.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub activity: Activity,
    /// These add up to the total: activities that ran together share that time equally.
    pub time_us: Micros,
    /// How long it went on, whatever ran beside it.
    pub busy_us: Micros,
    /// Operations or, for allocation, calls.
    pub count: u64,
    pub bytes: Bytes,
    /// `None` where there is no limit, and for kernels that were not counted at these sizes.
    pub limit: Option<Nearness>,
}

/// A copy includes the host's time in its call, which for pageable memory is most of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Upload,
    Kernels,
    Download,
    /// Memsets, and copies that do not cross the bus.
    OtherCopies,
    /// Allocating, pinning and freeing.
    Allocation,
    /// The device had nothing to do: host code, launching, and waking from a wait.
    Idle,
}

/// A rate over a part's busy time, beside the most that this device can do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nearness {
    /// For kernels, the one that they came nearest to.
    pub bound: Bound,
    /// In GB/s, or for arithmetic in 10⁹ operations a second, as is `peak`.
    pub achieved: f64,
    pub peak: f64,
    /// From 0 to 1. Caches can lift `achieved` above `peak`.
    pub share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bound {
    Link,
    DeviceMemory,
    Arithmetic,
}

/// What the model makes of the stretch that a report shows. Every time but `traced_us` is modelled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIf {
    pub traced_us: Micros,
    /// The replay with nothing changed, against which a gain is counted.
    pub unchanged_us: Micros,
    /// A program's time ends with its last operation, and includes any pinning. That of `solve`
    /// ends with a wait for the device, and its pinning belongs in `setup`.
    pub whole_program: bool,
    /// False when the report leaves out part of the run, so that only suggestions can be replayed.
    pub adjustable: bool,
    /// The changes that apply to this run, the greatest gain first. Pinning may be a loss.
    pub suggestions: Vec<Suggestion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggestion {
    pub changes: Changes,
    pub total_us: Micros,
    pub pinning: Option<Pinning>,
    /// Kept only where it cannot be worked out from the report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Box<Replay>>,
}

/// Any combination. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    pub pinned: bool,
    pub batched: bool,
    /// Pipelines the work in this many streams. More than one also pins.
    pub streams: Option<u32>,
    /// 2 is twice as fast.
    pub kernel_speed: Option<f64>,
    pub link: Option<Link>,
    pub copy_engines: Option<u32>,
}

impl Changes {
    pub const STREAMS: RangeInclusive<u32> = 1..=32;
    pub const KERNEL_SPEED: RangeInclusive<f64> = 0.1..=100.0;
    /// One for each direction is all that copies between one host and one GPU can use.
    pub const COPY_ENGINES: RangeInclusive<u32> = 1..=2;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    Pcie3X4,
    Pcie2X16,
    Pcie3X16,
    Pcie4X16,
    Pcie5X16,
    Pcie6X16,
    NvlinkC2c,
}

impl Link {
    /// Slowest first.
    pub const ALL: [Self; 7] = [
        Self::Pcie3X4,
        Self::Pcie2X16,
        Self::Pcie3X16,
        Self::Pcie4X16,
        Self::Pcie5X16,
        Self::Pcie6X16,
        Self::NvlinkC2c,
    ];

    pub fn name(self) -> &'static str {
        self.facts().0
    }

    /// One way, in theory.
    pub fn gbps(self) -> f64 {
        self.facts().1
    }

    fn facts(self) -> (&'static str, f64) {
        match self {
            Self::Pcie3X4 => ("PCIe 3.0 x4", 3.94),
            Self::Pcie2X16 => ("PCIe 2.0 x16", 8.0),
            Self::Pcie3X16 => ("PCIe 3.0 x16", 15.75),
            Self::Pcie4X16 => ("PCIe 4.0 x16", 31.5),
            Self::Pcie5X16 => ("PCIe 5.0 x16", 63.0),
            Self::Pcie6X16 => ("PCIe 6.0 x16", 121.0),
            Self::NvlinkC2c => ("NVLink-C2C", 450.0),
        }
    }
}

/// A run as the model expects it to go, on the clock of its report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub total_us: Micros,
    /// Of a long run, the longest ones.
    pub calls: Vec<Call>,
    /// Of a long run, neighbours of one kind are joined, and a note says so.
    pub operations: Vec<Operation>,
    pub breakdown: Breakdown,
    pub pinning: Option<Pinning>,
    /// What was assumed, or why a change did nothing.
    pub notes: Vec<Message>,
}

/// What `cudaMallocHost` adds, once, for the memory that a change needs pinned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pinning {
    pub bytes: Bytes,
    pub time_us: Micros,
    /// True for a whole program.
    pub in_total: bool,
    /// How often the same work must be done to earn that back; `None` if it saves nothing.
    pub pays_after: Option<u32>,
}
