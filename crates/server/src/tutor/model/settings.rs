//! The endpoint that an operator names, and its limits.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use academy_store::{Allowances, Secret};
use academy_trace::Bytes;
use axum::http::Uri;
use serde_json::{Map, Value};

#[derive(Clone, Debug)]
pub struct ModelSettings {
    pub endpoint: Endpoint,
    pub name: String,
    pub key: Option<Secret>,
    pub connect_timeout: Duration,
    /// The longest silence, which includes the wait for the first word.
    pub idle_timeout: Duration,
    pub total_timeout: Duration,
    /// Of all messages together.
    pub prompt_bytes: Bytes,
    pub answer_tokens: u32,
    pub allowances: Allowances,
    /// More fields for each request. A null takes one of ours out.
    pub parameters: Map<String, Value>,
}

impl ModelSettings {
    /// Less would not hold the instructions, a question and a passage.
    pub const MIN_PROMPT_BYTES: Bytes = Bytes(4000);

    /// With the defaults, which fit a context of 4,096 tokens.
    pub fn new(endpoint: Endpoint, name: String) -> Self {
        Self {
            endpoint,
            name,
            key: None,
            connect_timeout: Duration::from_secs(5),
            idle_timeout: Duration::from_secs(60),
            total_timeout: Duration::from_secs(180),
            prompt_bytes: Bytes(10_000),
            answer_tokens: 600,
            allowances: Allowances {
                daily_per_learner: 40,
                daily_in_all: 5000,
                at_once: 4,
            },
            parameters: Map::new(),
        }
    }

    /// For an endpoint that ignores the limit in tokens.
    pub(super) fn answer_bytes(&self) -> usize {
        self.answer_tokens as usize * 8
    }
}

/// The address of an OpenAI-compatible `chat/completions`.
#[derive(Clone, Debug)]
pub struct Endpoint(pub(super) Uri);

impl Endpoint {
    pub(crate) fn host(&self) -> &str {
        self.0.host().unwrap_or_default()
    }

    pub(crate) fn is_this_machine(&self) -> bool {
        let address = self.host().trim_matches(['[', ']']).parse::<IpAddr>();
        self.host() == "localhost" || address.is_ok_and(|it| it.is_loopback())
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str =
            "an endpoint looks like http://127.0.0.1:8081/v1, with no query or password";
        let base = text.trim().trim_end_matches('/');
        let base = base.trim_end_matches("/chat/completions");
        let uri: Uri = format!("{base}/chat/completions")
            .parse()
            .map_err(|_| FORM)?;
        let is_web = matches!(uri.scheme_str(), Some("http" | "https"));
        let has_host = uri.host().is_some_and(|host| !host.is_empty());
        // A key there would end up in logs.
        let is_plain = !text.contains(['@', '?', '#']);
        (is_web && has_host && is_plain)
            .then_some(Self(uri))
            .ok_or(FORM)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endpoint_is_a_base_or_a_whole_address_and_holds_no_secret() {
        for text in [
            "http://localhost:1/v1",
            " http://localhost:1/v1/ ",
            "http://localhost:1/v1/chat/completions",
        ] {
            let endpoint: Endpoint = text.parse().unwrap();
            assert_eq!(endpoint.0, "http://localhost:1/v1/chat/completions");
            assert!(endpoint.is_this_machine());
        }
        for text in [
            "",
            "localhost:1",
            "ftp://a.example",
            "https://me:key@a.example",
            "https://a.example/v1?key=1",
        ] {
            assert!(text.parse::<Endpoint>().is_err(), "{text}");
        }
    }
}
