//! The limits on a request's body: its size, and the time that it takes to arrive.

use std::time::Duration;

use academy_trace::Bytes;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;

use crate::{Config, Error, Result, studio};

const TIMEOUT: Duration = Duration::from_secs(60);
/// A client that is cut off while it sends sees a broken connection and not our reason, so this
/// much past the limit is read and thrown away.
const DRAINED: Bytes = Bytes::mib(64);

#[derive(Clone, Copy)]
pub(crate) struct BodyLimit {
    limit: Bytes,
    /// The refusal names it too, because what is too large is nearly always a source.
    code_limit: Bytes,
}

impl BodyLimit {
    /// Room for the largest source when JSON spends six bytes on each of its own.
    pub fn for_visitors(config: &Config) -> Self {
        let code_limit = config.limits.source_bytes;
        let limit = Bytes(code_limit.0.saturating_mul(8)).max(Bytes::mib(1));
        Self { limit, code_limit }
    }

    pub fn for_workers(config: &Config) -> Self {
        Self {
            limit: academy_trace::protocol::MAX_BODY,
            ..Self::for_visitors(config)
        }
    }
}

pub(crate) async fn limit(
    State(limit): State<BodyLimit>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let (parts, body) = request.into_parts();
    let BodyLimit { limit, code_limit } = limit;
    let (limit, timeout, too_large) = match studio::is_upload(&parts) {
        true => (
            studio::MAX_UPLOAD,
            studio::UPLOAD_TIMEOUT,
            Error::UploadTooLarge,
        ),
        false => (limit, TIMEOUT, Error::BodyTooLarge { limit, code_limit }),
    };
    let body = tokio::time::timeout(timeout, read(body, limit)).await;
    let body = body.map_err(|_| Error::SlowBody)??.ok_or(too_large)?;
    Ok(next.run(Request::from_parts(parts, body.into())).await)
}

/// `None` if it is over the limit.
async fn read(body: Body, limit: Bytes) -> Result<Option<Vec<u8>>> {
    let mut chunks = body.into_data_stream();
    let mut kept = Vec::new();
    let mut size = Bytes(0);
    while size <= limit + DRAINED
        && let Some(chunk) = chunks.next().await
    {
        let chunk = chunk.map_err(|error| Error::BadRequest(error.to_string()))?;
        size = size + Bytes(chunk.len() as u64);
        if size <= limit {
            kept.extend_from_slice(&chunk);
        }
    }
    Ok((size <= limit).then_some(kept))
}
