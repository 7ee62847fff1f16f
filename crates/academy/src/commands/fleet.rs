//! `academy admin worker`: what the page of workers does, for scripts.

use academy_store::Store;
use anyhow::{Result, ensure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each device's name, state, jobs in hand and model
    List,
    /// Let a worker finish its jobs and give it no more, until it restarts
    Drain {
        /// A worker, or one of its GPUs as NAME/NUMBER
        name: String,
    },
    /// Give a drained worker jobs again
    Resume { name: String },
}

pub async fn execute(store: &Store, command: Command) -> Result<()> {
    let devices = store.devices().await?;
    let (name, draining) = match command {
        Command::Drain { name } => (name, true),
        Command::Resume { name } => (name, false),
        Command::List => {
            for device in devices {
                let (hello, state, jobs) = (device.hello, device.state.as_str(), device.jobs);
                let (name, model) = (hello.name.escape_debug(), hello.profile.name.escape_debug());
                let (slots, backend) = (hello.slots, hello.backend.as_str());
                println!("{name}\t{state}\t{jobs}/{slots}\t{backend}\t{model}");
            }
            return Ok(());
        }
    };
    let mut found = false;
    for device in devices {
        let rest = device.hello.name.strip_prefix(&name);
        if rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/')) {
            found |= store.drain(None, &device.id, draining).await?;
        }
    }
    ensure!(found, "no worker in service is named {name:?}");
    Ok(())
}
