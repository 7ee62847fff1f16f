//! `academy course preview`: the real site, for one folder, on a database that is thrown away.

use std::io::Write;
use std::path::PathBuf;

use academy_course::Review;
use academy_server::{Config, Preview};
use academy_store::{Database, Location, Secret};
use anyhow::{Context, Result};
use tokio::net::TcpListener;

use crate::commands::serve::local_url;
use crate::commands::service::interrupted;
use crate::commands::worker::WorkerOptions;
use crate::terminal::stdout;

#[derive(clap::Args)]
pub struct Args {
    #[arg(default_value = ".")]
    dir: PathBuf,
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8090")]
    listen: String,
    /// Show the pages, and run no code
    #[arg(long)]
    no_worker: bool,
    #[command(flatten)]
    worker: WorkerOptions,
}

#[tokio::main]
pub async fn run(args: &Args) -> Result<()> {
    super::ensure_course(&args.dir)?;
    let listener = TcpListener::bind(&args.listen).await.with_context(|| {
        format!(
            "cannot listen on {}: give a free HOST:PORT with --listen",
            args.listen
        )
    })?;
    let (address, shutdown) = (listener.local_addr()?, interrupted()?);
    let scratch = tempfile::Builder::new()
        .prefix("academy-preview-")
        .tempdir()?;
    let database = Database::open(Location::Managed(scratch.path().to_owned())).await?;

    let mut config = Config::new(address, None);
    config.built_in_courses.clear();
    config.preview = Some(Preview::of(args.dir.clone()));
    config.limits = args.worker.engine.limits();
    config.sign_up_open = false;
    if !args.no_worker {
        let (token, worker) = (Secret::generate(""), args.worker.clone());
        config.worker_tokens.push(token.clone());
        std::thread::spawn(move || {
            if let Err(error) = worker.work(local_url(address), token.to_string()) {
                tracing::error!("no code can run on this machine: {error:#}");
            }
        });
    }

    let (review, mut out) = (Review::of_dir(&args.dir), stdout());
    super::write_faults(&mut out, &review.faults, &review.warnings)?;
    let page = review
        .course()
        .map(|course| format!("courses/{}", course.id));
    writeln!(
        out,
        "The preview is at {}/{}",
        config.public_url,
        page.unwrap_or_default()
    )?;
    writeln!(out, "Pages reload when you save a file. Ctrl-C stops it.")?;
    let served = academy_server::serve(listener, database.store(), config, shutdown).await;
    database.close().await?;
    Ok(served?)
}
