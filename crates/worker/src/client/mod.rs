//! Pulls leased jobs from a server.
//!
//! ```text
//! each slot:  claim ─▶ work ───────────────▶ finish ─▶ claim …
//!                       │                      └─ inspect ─▶ amend  (the backlog's threads)
//!                       └─ progress, progress …        (its own thread, so work never waits)
//! ```

mod backlog;
mod connection;
mod delivery;
mod lease;
mod member;
mod standing;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use academy_trace::Backend;
use academy_trace::protocol::{self, Hello};

use crate::{Engine, WorkerError};
use backlog::Backlog;
use connection::{Connection, Failure};
use delivery::Courier;
use member::Member;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// Inspections may keep one core in this many busy. The rest are for compiling.
const CORES_PER_INSPECTION: usize = 4;
/// For each of those threads. A learner who waits longer has run something else by then.
const BACKLOG_PER_THREAD: usize = 8;
/// Jobs that are under way may hold up a shutdown for this long. Then they are given back.
const GRACE: Duration = Duration::from_secs(20);
const TICK: Duration = Duration::from_millis(100);
const HEALTH_EVERY: Duration = Duration::from_secs(5);

pub struct Membership {
    pub url: String,
    pub token: String,
    pub name: String,
    /// Jobs at once for each device; by default as many as the cores can compile.
    pub slots: Option<u32>,
    /// Rewritten every few seconds while a device is fit for work and reaches the server.
    pub health_file: Option<PathBuf>,
}

/// Works until `stop` is set, or until the server refuses this worker.
pub fn work(
    engines: Vec<Engine>,
    membership: &Membership,
    stop: &Arc<AtomicBool>,
) -> Result<(), WorkerError> {
    let members = members(engines, membership);
    let (refused, refusal) = mpsc::channel();
    for member in &members {
        for _ in 0..member.slots() {
            let (member, stop, refused) = (Arc::clone(member), Arc::clone(stop), refused.clone());
            thread::spawn(move || member.serve(&stop).map_err(|failure| refused.send(failure)));
        }
    }
    let mut health_due = Instant::now();
    while !stop.load(Ordering::Relaxed) {
        if let Ok(failure) = refusal.recv_timeout(TICK) {
            let mut cause = format!("the server refused this worker: {failure}");
            if let Failure::Outdated(_) = failure {
                stop.store(true, Ordering::Relaxed);
                members.iter().for_each(|member| member.standing.retire());
                cause = failure.to_string();
            }
            return Err(WorkerError::Server(cause));
        }
        if let Some(file) = &membership.health_file
            && Instant::now() >= health_due
            && members.iter().any(|member| member.standing.is_good())
        {
            std::fs::write(file, "ok\n").map_err(WorkerError::at(file))?;
            health_due = Instant::now() + HEALTH_EVERY;
        }
    }
    let deadline = Instant::now() + GRACE;
    while members.iter().any(|member| member.is_busy()) && Instant::now() < deadline {
        thread::sleep(TICK);
    }
    members.iter().for_each(|member| member.standing.retire());
    Ok(())
}

fn members(engines: Vec<Engine>, membership: &Membership) -> Vec<Arc<Member>> {
    let devices = engines.len();
    let all_cores = thread::available_parallelism().map_or(1, usize::from);
    let cores = all_cores / devices.max(1);
    let threads = (all_cores / CORES_PER_INSPECTION).clamp(1, 8);
    let courier = Courier {
        server: Arc::new(Connection::new(&membership.url, &membership.token)),
        inspections: Backlog::new(threads, threads * BACKLOG_PER_THREAD),
    };
    let member = |engine: Engine| {
        // A compile keeps two cores busy for half its time, and a GPU job also waits for its turn.
        let by_cores = match engine.backend() {
            Backend::Gpu => (cores * 3 / 4).clamp(2, 16),
            Backend::Emulator => cores.clamp(1, 16),
        };
        let hello = Hello {
            protocol: protocol::VERSION,
            name: match (devices, engine.ordinal()) {
                (1, 0) => membership.name.clone(),
                (_, number) => format!("{}/{number}", membership.name),
            },
            backend: engine.backend(),
            profile: engine.profile.clone(),
            slots: membership.slots.unwrap_or(by_cores as u32),
        };
        let server = Connection::new(&membership.url, &membership.token);
        Arc::new(Member::new(engine, server, hello, courier.clone()))
    };
    engines.into_iter().map(member).collect()
}
