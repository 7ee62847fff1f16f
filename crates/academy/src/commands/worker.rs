//! `academy worker`: joins a server and runs its jobs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use academy_worker::Engine;
use academy_worker::client::{self, Membership};
use anyhow::Result;

use super::service::interrupted;
use crate::options::EngineOptions;

#[derive(clap::Args)]
pub struct Args {
    /// The server's address, such as https://academy.example.org
    #[arg(long, env = "ACADEMY_SERVER_URL", value_name = "URL", value_parser = server_url)]
    url: String,
    /// From `academy admin worker-token`. Prefer the variable: others can see a command line
    #[arg(
        long,
        env = "ACADEMY_WORKER_TOKEN",
        value_name = "TOKEN",
        hide_env_values = true
    )]
    token: String,
    #[command(flatten)]
    options: WorkerOptions,
}

#[derive(Clone, clap::Args)]
pub struct WorkerOptions {
    /// What the server calls this worker [default: the host's name]
    #[arg(long, env = "ACADEMY_WORKER_NAME", value_name = "NAME")]
    worker_name: Option<String>,
    /// Jobs at once for each device [default: by the number of cores]
    #[arg(long, env = "ACADEMY_WORKER_SLOTS", value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=64))]
    slots: Option<u32>,
    /// Runners kept waiting on each GPU; each holds about 530 MiB of its memory
    #[arg(
        long,
        env = "ACADEMY_WARM_RUNNERS",
        value_name = "COUNT",
        default_value_t = 3
    )]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=16))]
    warm_runners: u8,
    /// A file to rewrite every 5 s while the worker is fit and reaches the server
    #[arg(long, env = "ACADEMY_HEALTH_FILE", value_name = "FILE")]
    health_file: Option<PathBuf>,
    #[command(flatten)]
    pub engine: EngineOptions,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: Args) -> Result<()> {
    let stop = Arc::new(AtomicBool::new(false));
    let (signal, stopping) = (interrupted()?, Arc::clone(&stop));
    tokio::spawn(async move {
        signal.await;
        tracing::info!("stopping once the jobs in hand are done");
        stopping.store(true, Ordering::Relaxed);
    });
    let work = move || args.options.work_until(args.url, args.token, &stop);
    tokio::task::spawn_blocking(work).await?
}

impl WorkerOptions {
    /// Returns only with the reason why it cannot go on.
    pub fn work(self, url: String, token: String) -> Result<()> {
        self.work_until(url, token, &Arc::default())
    }

    fn work_until(self, url: String, token: String, stop: &Arc<AtomicBool>) -> Result<()> {
        let settings = self.engine.settings(self.warm_runners.into())?;
        let engines = Engine::start_all(&settings, self.engine.backend())?;
        let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
        let membership = Membership {
            url,
            token,
            name: self.worker_name.unwrap_or_else(|| host.trim().to_owned()),
            slots: self.slots,
            health_file: self.health_file,
        };
        Ok(client::work(engines, &membership, stop)?)
    }
}

fn server_url(text: &str) -> Result<String> {
    let is_web = text.starts_with("http://") || text.starts_with("https://");
    anyhow::ensure!(is_web, "it must begin with http:// or https://");
    Ok(text.to_owned())
}
