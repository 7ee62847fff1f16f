//! What a process that runs for months asks of the system.

use anyhow::Result;
use rustix::process::{Resource, getrlimit, setrlimit};
use tokio::signal::unix::{SignalKind, signal};

/// Resolves at Ctrl-C or `SIGTERM`.
pub fn interrupted() -> Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// The usual 1,024 open files are fewer than one class's connections.
pub fn allow_many_connections() -> Result<()> {
    const WANTED: u64 = 65_536;
    let mut limit = getrlimit(Resource::Nofile);
    let allowed = limit.maximum.map_or(WANTED, |most| most.min(WANTED));
    limit.current = limit.current.map(|now| now.max(allowed));
    Ok(setrlimit(Resource::Nofile, limit)?)
}
