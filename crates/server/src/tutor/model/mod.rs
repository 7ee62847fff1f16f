//! One call of an OpenAI-compatible endpoint. Nothing else in the tutor opens a connection.

mod settings;
mod stream;

use std::io::{BufReader, Read};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use settings::{Endpoint, ModelSettings};
use tokio::sync::mpsc;
use ureq::Agent;

use super::prompt::ChatMessage;

const MAX_CAUSE_BYTES: u64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ending {
    Whole,
    /// At the limit of an answer's length.
    Cut,
    /// The reader left.
    Stopped,
}

/// `Display` is for the operator's log, and never holds the key.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("it answered 429, too many requests")]
    Busy,
    #[error("it declined the question")]
    Declined,
    #[error("it took too long")]
    TimedOut,
    #[error("{0}")]
    Broken(String),
}

impl From<ureq::Error> for Failure {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::TimedOut,
            other => Self::Broken(other.to_string()),
        }
    }
}

pub(super) enum Heard {
    Text(String),
    End(Result<Ending, Failure>),
}

/// Dropping it closes the connection at once, which tells the endpoint to stop.
pub(super) struct Call {
    agent: Agent,
    heard: mpsc::UnboundedReceiver<Heard>,
}

impl Call {
    pub fn start(settings: &ModelSettings, messages: &[ChatMessage]) -> Self {
        let (agent, body) = (agent(settings), body(settings, messages));
        // The answer's own limit bounds it.
        let (sender, heard) = mpsc::unbounded_channel();
        let (settings, own) = (settings.clone(), agent.clone());
        tokio::task::spawn_blocking(move || {
            let tell = |text: &str| sender.send(Heard::Text(text.to_owned())).is_ok();
            let ending = ask(&own, &settings, &body, tell);
            drop(sender.send(Heard::End(ending)));
        });
        Self { agent, heard }
    }

    pub async fn next(&mut self) -> Heard {
        let lost = || Heard::End(Err(Failure::Broken("its reader panicked".to_owned())));
        self.heard.recv().await.unwrap_or_else(lost)
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.agent.clone().shutdown();
    }
}

fn agent(settings: &ModelSettings) -> Agent {
    // Fails only if it is installed already.
    #[expect(deprecated, reason = "the other provider is a long C build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = Agent::config_builder()
        .http_status_as_error(false)
        // A learner's words go to the address that the operator named, and to no other.
        .max_redirects(0)
        .timeout_resolve(Some(settings.connect_timeout))
        .timeout_connect(Some(settings.connect_timeout))
        .timeout_per_read(Some(settings.idle_timeout))
        .timeout_global(Some(settings.total_timeout));
    match settings.endpoint.is_this_machine() {
        true => config.proxy(None).build().into(),
        false => config.build().into(),
    }
}

fn body(settings: &ModelSettings, messages: &[ChatMessage]) -> Value {
    let mut fields = serde_json::Map::new();
    fields.insert("max_tokens".to_owned(), settings.answer_tokens.into());
    fields.extend(settings.parameters.clone());
    fields.retain(|_, value| !value.is_null());
    let mut body = Value::Object(fields);
    body["model"] = json!(settings.name);
    body["messages"] = json!(messages);
    body["stream"] = json!(true);
    body
}

fn ask(
    agent: &Agent,
    settings: &ModelSettings,
    body: &Value,
    tell: impl FnMut(&str) -> bool,
) -> Result<Ending, Failure> {
    let mut request = (agent.post(settings.endpoint.0.clone()))
        .header("accept", "text/event-stream")
        .content_type("application/json");
    if let Some(key) = &settings.key {
        request = request.header("authorization", format!("Bearer {}", key.as_str()));
    }
    let response = request.send(body.to_string())?;
    let (status, body) = (response.status(), response.into_body().into_reader());
    match status.as_u16() {
        200 => stream::read(BufReader::new(body), settings.answer_bytes(), tell),
        429 => Err(Failure::Busy),
        // An endpoint may repeat the key, or part of it, when it refuses.
        _ if settings.key.is_some() => Err(Failure::Broken(format!("it answered {status}"))),
        _ => {
            let mut cause = Vec::new();
            drop(body.take(MAX_CAUSE_BYTES).read_to_end(&mut cause));
            let cause = String::from_utf8_lossy(&cause);
            Err(Failure::Broken(format!("it answered {status}: {cause:?}")))
        }
    }
}
