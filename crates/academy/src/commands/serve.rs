//! `academy serve`: the site, its database, and a worker on this machine.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use academy_server::{Config, HeaderName, PublicUrl};
use academy_store::{Secret, Store};
use academy_trace::Bytes;
use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use tokio::net::TcpListener;

use super::database::DatabaseArgs;
use super::service::{allow_many_connections, interrupted};
use super::worker::WorkerOptions;

const MIN_TOKEN_CHARS: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, env = "ACADEMY_LISTEN", value_name = "HOST:PORT")]
    #[arg(default_value = "127.0.0.1:8080")]
    listen: String,
    /// Do not run a worker on this machine
    #[arg(long)]
    no_worker: bool,
    #[command(flatten)]
    database: DatabaseArgs,
    #[command(flatten)]
    site: Site,
    #[command(flatten)]
    worker: WorkerOptions,
    #[command(flatten)]
    tutor: super::tutor::TutorArgs,
}

#[derive(clap::Args)]
struct Site {
    /// Where browsers reach the site, such as https://academy.example.org
    #[arg(long, env = "ACADEMY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Let visitors run code with no account [default: only on this machine's own addresses]
    #[arg(long, env = "ACADEMY_GUESTS_MAY_RUN", value_name = "true|false")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    guests_may_run: Option<bool>,
    /// With false, sign-up needs an invitation, whatever administrators choose [default: true]
    #[arg(long, env = "ACADEMY_SIGN_UP_OPEN", value_name = "true|false")]
    #[arg(value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    sign_up_open: Option<bool>,
    /// Unfinished runs that one learner may have [default: 16]
    #[arg(long, env = "ACADEMY_JOBS_PER_LEARNER", value_name = "COUNT")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    jobs_per_learner: Option<u32>,
    /// The header to which your proxy appends the client's address, such as X-Forwarded-For
    #[arg(long, env = "ACADEMY_TRUSTED_PROXY_HEADER", value_name = "NAME")]
    trusted_proxy_header: Option<HeaderName>,
    /// A token that workers may join with, beside those from `academy admin worker-token`
    #[arg(long, env = "ACADEMY_WORKER_TOKEN", value_name = "TOKEN")]
    #[arg(hide_env_values = true)]
    worker_token: Option<String>,
    /// The bearer token for /metrics, which is off without one
    #[arg(long, env = "ACADEMY_METRICS_TOKEN", value_name = "TOKEN")]
    #[arg(hide_env_values = true)]
    metrics_token: Option<String>,
    /// Beyond this much of stored reports, a learner's older ones lose their timelines [default: 32]
    #[arg(long, env = "ACADEMY_REPORT_MIB_PER_LEARNER", value_name = "MIB")]
    report_mib_per_learner: Option<u32>,
    /// A worker's jobs go to others after it has been silent for this long [default: 20]
    #[arg(long, env = "ACADEMY_LEASE_SECONDS", value_name = "SECONDS")]
    #[arg(value_parser = clap::value_parser!(u64).range(2..=40))]
    lease_seconds: Option<u64>,
}

impl Site {
    fn config(self, address: SocketAddr) -> Result<Config> {
        let mut config = Config::new(address, self.public_url);
        // Through a proxy, anyone may be reaching a loopback address.
        let local = config.guests_may_run && self.trusted_proxy_header.is_none();
        config.guests_may_run = self.guests_may_run.unwrap_or(local);
        config.sign_up_open = self.sign_up_open.unwrap_or(config.sign_up_open);
        config.jobs_per_learner = self.jobs_per_learner.unwrap_or(config.jobs_per_learner);
        config.trusted_proxy_header = self.trusted_proxy_header;
        let worker_token = token("ACADEMY_WORKER_TOKEN", self.worker_token)?;
        config.worker_tokens.extend(worker_token);
        config.metrics_token = token("ACADEMY_METRICS_TOKEN", self.metrics_token)?;
        if let Some(mib) = self.report_mib_per_learner {
            config.reports_per_learner = Bytes::mib(mib.into());
        }
        config.lease = self.lease_seconds.map_or(config.lease, Duration::from_secs);
        Ok(config)
    }
}

fn token(variable: &str, value: Option<String>) -> Result<Option<Secret>> {
    let Some(token) = value.filter(|token| !token.is_empty()) else {
        return Ok(None);
    };
    let token = token.trim().to_owned();
    anyhow::ensure!(
        token.len() >= MIN_TOKEN_CHARS && token.bytes().all(|b| b.is_ascii_graphic()),
        "{variable} needs at least {MIN_TOKEN_CHARS} ASCII characters and no spaces: \
         make one with `openssl rand -hex 32`"
    );
    Ok(Some(token.into()))
}

#[tokio::main]
pub async fn run(args: Args) -> Result<()> {
    let listener = TcpListener::bind(&args.listen).await.with_context(|| {
        let address = &args.listen;
        format!("cannot listen on {address}: set ACADEMY_LISTEN to a free HOST:PORT")
    })?;
    let address = listener.local_addr()?;
    let mut config = args.site.config(address)?;
    config.tutor_model = args.tutor.model()?;
    config.limits = args.worker.engine.limits();
    let shutdown = interrupted()?;
    allow_many_connections()?;
    let serve = async |store: Store| {
        let token = Secret::generate("");
        if !args.no_worker {
            config.worker_tokens.push(token.clone());
            let token = token.to_string();
            std::thread::spawn(move || {
                // Lessons and quizzes work without it.
                if let Err(error) = args.worker.work(local_url(address), token) {
                    tracing::error!("no code can run on this machine: {error:#}");
                }
            });
        }
        let url = &config.public_url;
        println!("CUDA Academy is at {url}");
        if let Some(link) = store.create_setup_link().await? {
            println!("Create the first administrator at {url}/setup?token={link}");
        }
        academy_server::serve(listener, store.clone(), config, shutdown).await?;
        // Its jobs would otherwise wait out their leases after a restart.
        Ok(store.dismiss_workers(&token).await?)
    };
    args.database.with(serve).await
}

pub fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    format!("http://{address}")
}
