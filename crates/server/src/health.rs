//! What a load balancer or an orchestrator asks.

use std::time::Duration;

use axum::extract::State;

use crate::{AppState, Error, Result};

const PATIENCE: Duration = Duration::from_secs(10);

/// It does not ask the database, whose absence no restart of ours would mend.
pub(crate) async fn alive() -> &'static str {
    "ok\n"
}

pub(crate) async fn ready(State(state): State<AppState>) -> Result<&'static str> {
    if state.wakers.is_stopping() {
        return Err(Error::Unavailable);
    }
    let answered = tokio::time::timeout(PATIENCE, state.store.ping()).await;
    answered.map_err(|_| Error::Unavailable)??;
    Ok("ok\n")
}
