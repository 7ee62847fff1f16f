//! All that a worker needs to call and judge a submission, with every size worked out.

use serde::{Deserialize, Serialize};

use crate::{Backend, Bytes, Direction, FindingKinds, Metric};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// `None` for the `program` kind, where the learner writes `main`.
    pub harness: Option<Harness>,
    /// The author's solution, for relative times and for a program's expected output.
    pub reference: String,
    pub gpu: Workload,
    pub emulator: Workload,
    /// The emulator may run it but cannot pass it.
    pub requires_gpu: bool,
}

impl Exercise {
    /// The most that one call's arguments may hold.
    pub const MAX_ARGUMENT_BYTES: Bytes = Bytes::mib(256);
    pub const MAX_ARGUMENTS: usize = 16;

    pub fn workload(&self, backend: Backend) -> &Workload {
        match backend {
            Backend::Gpu => &self.gpu,
            Backend::Emulator => &self.emulator,
        }
    }
}

/// The learner writes `void solve(arguments…)`, and may write `void setup(sizes…)`, which takes
/// the arguments of shape [`Shape::Size`] in order, and `void teardown()`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Harness {
    /// C++ that defines `void generate(uint64_t seed, …)`, which fills the inputs, and
    /// `void expect(…)`, which has the signature of `solve` and fills the outputs.
    pub oracle: String,
}

impl Harness {
    /// What every oracle is compiled after, on a worker and on a learner's own machine.
    pub const ORACLE_HEADER: &str = include_str!("oracle.h");
}

/// An exercise at one back end's sizes. Both have the same arguments but for their numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Workload {
    pub arguments: Vec<Argument>,
    pub checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Argument {
    pub name: String,
    pub element: Element,
    pub shape: Shape,
}

impl Argument {
    /// What passes between oracle and runner for it on each call.
    pub fn bytes(&self) -> Bytes {
        let count = match self.shape {
            Shape::Size { .. } => 0,
            Shape::Scalar => 1,
            Shape::Array { length, .. } => length,
        };
        Bytes(count.saturating_mul(self.element.size() as u64))
    }

    /// `None` for a size.
    pub fn role(&self) -> Option<Role> {
        match self.shape {
            Shape::Size { .. } => None,
            Shape::Scalar => Some(Role::Input),
            Shape::Array { role, .. } => Some(role),
        }
    }

    /// Its C++ type as a parameter of `solve`.
    pub fn parameter_type(&self) -> String {
        let element = self.element.cpp();
        match self.shape {
            Shape::Size { .. } | Shape::Scalar => element.to_owned(),
            Shape::Array {
                role: Role::Input, ..
            } => format!("const {element}*"),
            Shape::Array { .. } => format!("{element}*"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// An integer that is the same on every call.
    Size { value: u64 },
    /// One value that the oracle chooses for each call; `generate` takes it by reference.
    Scalar,
    Array {
        length: u64,
        role: Role,
        memory: Placement,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Placement {
    Pageable,
    Pinned,
    Device,
}

/// Written as in C++.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Element {
    #[serde(rename = "float")]
    Float,
    #[serde(rename = "double")]
    Double,
    #[serde(rename = "int")]
    Int,
    #[serde(rename = "unsigned")]
    Unsigned,
    #[serde(rename = "long long")]
    LongLong,
    #[serde(rename = "size_t")]
    Size,
    #[serde(rename = "unsigned char")]
    Byte,
}

impl Element {
    pub fn cpp(self) -> &'static str {
        match self {
            Self::Float => "float",
            Self::Double => "double",
            Self::Int => "int",
            Self::Unsigned => "unsigned",
            Self::LongLong => "long long",
            Self::Size => "size_t",
            Self::Byte => "unsigned char",
        }
    }

    pub fn size(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Float | Self::Int | Self::Unsigned => 4,
            Self::Double | Self::LongLong | Self::Size => 8,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// Unique within the exercise. [`Check::RESERVED_IDS`] are the platform's own.
    pub id: String,
    pub rule: Rule,
}

impl Check {
    /// Added to a report only when they fail.
    pub const RESERVED_IDS: [&str; 5] =
        ["completed", "inputs", "finished", "records", "requires-gpu"];
}

/// Counts must hold on every timed call; rules that rest on time are decided by the median.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Rule {
    /// The outputs equal the oracle's; a program's standard output equals the reference's.
    Output { tolerance: Tolerance },
    /// Bytes copied in one direction.
    Bytes {
        direction: Direction,
        bounds: Bounds,
    },
    /// The number of copies in one direction.
    Copies {
        direction: Direction,
        bounds: Bounds,
    },
    /// The number of kernel launches.
    Kernels { bounds: Bounds },
    /// The answer comes from kernels: with launches turned off it is wrong, and it is not uploaded.
    OnDevice,
    /// Of the bytes that cross the bus (one way, or both), the share, 0 to 1, in pinned memory.
    PinnedShare {
        direction: Option<Direction>,
        min: f64,
    },
    /// Time in which a kernel and a copy across the bus both run, as a share, 0 to 1, of the
    /// shorter of all kernel time and all copy time.
    Overlap { min: f64 },
    /// The time as a multiple of the reference's on the same worker.
    Time { max: f64 },
    /// Bytes one way over the whole time, as a share of the link's pinned rate that way.
    Bandwidth { direction: Direction, min: f64 },
    /// A figure from inspection, which always runs at the emulator's sizes.
    Inspected {
        metric: Metric,
        /// The least occupancy, and the most of anything else.
        limit: f64,
        /// The size of the problem: its operations for [`Metric::BytesPerOperation`], and
        /// otherwise its elements.
        scale: u64,
    },
    /// The run has no finding of these kinds.
    NoFindings { findings: FindingKinds },
}

impl Rule {
    pub fn needs_inspection(self) -> bool {
        matches!(self, Self::Inspected { .. } | Self::NoFindings { .. })
    }
}

/// A value is right within `absolute + relative × |expected|`. Integers are always exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

/// Both ends are inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Option<u64>,
    pub max: Option<u64>,
}
