//! The worker protocol over HTTP.

use std::time::Duration;

use academy_trace::protocol::{CLAIM_WAIT_SECONDS, HELLO_PATH, MAX_BODY};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Worth trying again.
    #[error("{0}")]
    Unreachable(String),
    #[error("{message} (HTTP {status})")]
    Refused { status: u16, message: String },
    #[error("the server gave a job that this release cannot read, so upgrade the worker: {0}")]
    Outdated(serde_json::Error),
}

pub struct Connection {
    agent: ureq::Agent,
    url: String,
    authorization: String,
}

impl Connection {
    pub fn new(url: &str, token: &str) -> Self {
        // Fails only if the server in this process has installed it already.
        #[expect(
            deprecated,
            reason = "sqlx uses ring too; the other provider is a long C build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .max_idle_connections(64)
            .max_idle_connections_per_host(64);
        let host = url.parse::<ureq::http::Uri>().ok();
        if matches!(
            host.as_ref().and_then(|it| it.host()),
            Some("127.0.0.1" | "[::1]" | "localhost")
        ) {
            config = config.proxy(None);
        }
        Self {
            agent: config.build().into(),
            url: url.trim_end_matches('/').to_owned(),
            authorization: format!("Bearer {}", token.trim()),
        }
    }

    /// `None` for an answer with no content.
    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> Result<Option<T>, Failure> {
        self.post_within(Duration::from_secs(CLAIM_WAIT_SECONDS + 20), path, body)
    }

    pub fn post_within<T: DeserializeOwned>(
        &self,
        time: Duration,
        path: &str,
        body: &impl Serialize,
    ) -> Result<Option<T>, Failure> {
        let unreachable =
            |error: ureq::Error| Failure::Unreachable(format!("{}: {error}", self.url));
        let body = serde_json::to_vec(body).map_err(|error| unreachable(error.into()))?;
        let request = self.agent.post(format!("{}{path}", self.url));
        let request = (request.config().timeout_global(Some(time)).build())
            .header("Authorization", &self.authorization)
            .content_type("application/json");
        let mut response = request.send(&body[..]).map_err(unreachable)?;
        let status = response.status().as_u16();
        let body = response.body_mut().with_config().limit(MAX_BODY.0);
        let passing = || Failure::Unreachable(format!("{} answered {status}", self.url));
        match status {
            204 => Ok(None),
            200 => body.read_json().map(Some).map_err(unreachable),
            408 | 429 | 500.. => Err(passing()),
            _ => {
                let refusal: serde_json::Value = body.read_json().unwrap_or_default();
                let message = match refusal["error"]["message"].as_str() {
                    Some(message) => message.to_owned(),
                    None if path == HELLO_PATH => "this is not a CUDA Academy server".to_owned(),
                    // A proxy's own answer, while the server behind it is replaced.
                    None => return Err(passing()),
                };
                Err(Failure::Refused { status, message })
            }
        }
    }
}
