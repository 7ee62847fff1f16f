//! Arithmetic about GPUs: copy cost, kernel time, engine scheduling and occupancy.
//!
//! Everything here is a pure function of a [`DeviceProfile`](academy_trace::DeviceProfile).
//! Its times are modelled, and must be labelled so wherever they are shown.

mod cache;
mod copy;
mod fit;
mod kernel;
mod lanes;
mod link;
mod occupancy;
mod overhead;
mod profile;
mod schedule;
pub mod statistics;
mod streams;

pub use cache::{CacheTraffic, SECTOR_BYTES};
pub use copy::{
    CopyPlan, copy_demand, copy_plan, copy_time, host_copy_time, is_staged, memset_demand,
};
pub use fit::fit_copy_cost;
pub use kernel::{KernelWork, kernel_demand, kernel_load, kernel_share, memory_gbps};
pub use lanes::{Lanes, peak_gflops};
pub use link::on_link;
pub use occupancy::{
    BlockShape, Occupancy, Resource, architecture, occupancy, occupancy_on, reserved_shared_bytes,
};
pub use overhead::{Overheads, allocation_time, freeing_time, pinning_time, registering_time};
pub use profile::{ProfileError, check_profile, h100};
pub use schedule::{Demand, Engine, Engines, Scheduler, Span, Task, TaskId};
pub use streams::{Stream, StreamOrder};
