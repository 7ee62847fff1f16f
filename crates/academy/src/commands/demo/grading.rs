//! Having the synthetic class's runs graded, by the site's workers or else by one of our own.

use std::net::Ipv4Addr;
use std::time::Duration;

use academy_server::Config;
use academy_store::{RunId, Secret, Store};
use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use crate::commands::service::interrupted;
use crate::commands::worker::WorkerOptions;

const POLL: Duration = Duration::from_millis(300);

pub async fn wait_for(store: &Store, runs: &[RunId], worker: WorkerOptions) -> Result<()> {
    let token = Secret::generate("");
    let outcome = tokio::select! {
        graded = follow(store, runs) => graded,
        stopped = stand_in(store, &token, worker) => stopped,
        () = interrupted()? => Err(anyhow!("interrupted")),
    };
    store.dismiss_workers(&token).await?;
    outcome
}

async fn follow(store: &Store, runs: &[RunId]) -> Result<()> {
    let bar = ProgressBar::new(runs.len() as u64);
    bar.set_style(ProgressStyle::with_template(
        "Grading {bar:30} {pos}/{len}",
    )?);
    loop {
        let (unfinished, faulty) = store.unfinished_and_faulty(runs).await?;
        ensure!(
            faulty == 0,
            "a worker could not grade a run: `academy doctor` on its host names the fix"
        );
        if unfinished == 0 {
            bar.finish_and_clear();
            return Ok(());
        }
        bar.set_position(runs.len() as u64 - unfinished);
        tokio::time::sleep(POLL).await;
    }
}

/// As soon as no worker is online, runs one, with a server of its own to join. Ends only if that fails.
async fn stand_in(store: &Store, token: &Secret, worker: WorkerOptions) -> Result<()> {
    while store.workers_online().await? > 0 {
        tokio::time::sleep(POLL).await;
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = listener.local_addr()?;
    let mut config = Config::new(address, None);
    (config.guests_may_run, config.sign_up_open) = (false, false);
    config.built_in_courses.clear();
    config.limits = worker.engine.limits();
    config.worker_tokens.push(token.clone());
    let (token, (send, stopped)) = (token.to_string(), oneshot::channel());
    std::thread::spawn(move || send.send(worker.work(format!("http://{address}"), token)));
    tokio::select! {
        served = academy_server::serve(listener, store.clone(), config, std::future::pending()) => served?,
        stopped = stopped => stopped?.context("no worker is online, and none can run on this machine")?,
    }
    Err(anyhow!(
        "the worker stopped before it had graded everything"
    ))
}
