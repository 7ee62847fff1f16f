//! Requests to `/api/v1`, tried again while that is safe and may help.

use std::fmt;
use std::thread::sleep;
use std::time::Duration;

use academy_i18n::Locale;
use anyhow::{Result, ensure};
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::http::{self, Response};
use ureq::{Agent, Body};

use super::is_this_machine;
use crate::terminal::{note, say};

/// Of one answer, or one stream of events.
pub(super) const MAX_BYTES: u64 = 64 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// For each of sending, waiting and receiving.
const TIMEOUT: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(500);

/// How often a request is sent before giving up. Each pause is twice the last.
#[derive(Clone, Copy)]
pub enum Patience {
    /// It is not safe to repeat.
    Once = 1,
    Brief = 3,
    /// Long enough for a server to restart.
    Long = 7,
}

pub struct Request {
    method: &'static str,
    path: String,
    headers: Vec<(&'static str, String)>,
    body: Vec<u8>,
    patience: Patience,
}

impl Request {
    pub fn new(method: &'static str, path: impl Into<String>, patience: Patience) -> Self {
        Self {
            method,
            path: path.into(),
            headers: Vec::new(),
            body: Vec::new(),
            patience,
        }
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn body(self, media_type: &str, body: Vec<u8>) -> Self {
        Self { body, ..self }.header("content-type", media_type)
    }

    pub fn json(self, body: &Value) -> Self {
        self.body("application/json", body.to_string().into())
    }
}

#[derive(Debug)]
pub struct Failure {
    /// The API's own, `unreachable` if it may never have got the request, or `bad-answer`.
    pub code: String,
    pub message: String,
    /// All of a refusal.
    pub body: Value,
}

impl Failure {
    /// Whether the request may or may not have been carried out.
    pub fn is_transient(&self) -> bool {
        matches!(&*self.code, "unreachable" | "unavailable" | "slow-body")
    }

    fn new(code: &str, message: String) -> Self {
        let (code, body) = (code.to_owned(), Value::Null);
        Self {
            code,
            message,
            body,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub locale: Locale,
    agent: Agent,
    authorization: Option<String>,
}

impl Client {
    pub fn new(url: &str, token: Option<&str>, locale: Locale) -> Result<Self> {
        let token = token.map(str::trim);
        let is_word = |it: &str| !it.is_empty() && it.bytes().all(|b| b.is_ascii_graphic());
        ensure!(token.is_none_or(is_word), say!(locale, "not-a-token"));
        #[expect(
            deprecated,
            reason = "it is the provider that the rest of the program uses"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A token or a password goes to the server that was named, and to no other.
            .max_redirects(0)
            .user_agent(concat!("academy/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_send_body(Some(TIMEOUT))
            .timeout_recv_response(Some(TIMEOUT))
            .timeout_recv_body(Some(TIMEOUT));
        if (url.split_once("://")).is_some_and(|(_, host)| is_this_machine(host)) {
            config = config.proxy(None);
        }
        Ok(Self {
            url: url.to_owned(),
            locale,
            agent: config.build().into(),
            authorization: token.map(|token| format!("Bearer {token}")),
        })
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        self.send(&Request::new("GET", path, Patience::Brief))
    }

    /// An answer with no content is read as `null`.
    pub fn send<T: DeserializeOwned>(&self, request: &Request) -> Result<T, Failure> {
        self.persist(request.patience, || {
            let mut response = self.open(request)?;
            let body = response.body_mut().with_config().limit(MAX_BYTES);
            let bytes = body.read_to_vec().map_err(|it| self.unreachable(it))?;
            self.parse(if bytes.is_empty() { b"null" } else { &bytes })
        })
    }

    pub fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Failure> {
        serde_json::from_slice(bytes).map_err(|cause| self.bad_answer(cause))
    }

    pub fn bad_answer(&self, cause: impl fmt::Display) -> Failure {
        let message = say!(self.locale, "bad-answer", url = self.url, cause = cause);
        Failure::new("bad-answer", message)
    }

    pub(super) fn unreachable(&self, cause: impl fmt::Display) -> Failure {
        let message = say!(self.locale, "unreachable", url = self.url, cause = cause);
        Failure::new("unreachable", message)
    }

    pub(super) fn persist<T>(
        &self,
        patience: Patience,
        mut once: impl FnMut() -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        for tried in 0..patience as u32 - 1 {
            match once() {
                Err(failure) if failure.is_transient() => {
                    if tried == 1 {
                        note(&say!(self.locale, "retrying", cause = failure));
                    }
                    sleep(FIRST_PAUSE * (1 << tried));
                }
                done => return done,
            }
        }
        once()
    }

    /// Sends it once. The response is a success.
    pub(super) fn open(&self, request: &Request) -> Result<Response<Body>, Failure> {
        let mut builder = http::Request::builder()
            .method(request.method)
            .uri(format!("{}/api/v1{}", self.url, request.path))
            .header("accept-language", self.locale.tag());
        let authorization = self.authorization.iter().map(|it| ("authorization", it));
        let headers = request.headers.iter().map(|(name, value)| (*name, value));
        for (name, value) in headers.chain(authorization) {
            builder = builder.header(name, value);
        }
        let sent = match request.method {
            "GET" | "DELETE" => builder.body(()).map(|it| self.agent.run(it)),
            _ => builder.body(&request.body[..]).map(|it| self.agent.run(it)),
        };
        let response = sent.map_err(|cause| self.bad_answer(cause))?;
        let response = response.map_err(|cause| self.unreachable(cause))?;
        match response.status().is_success() {
            true => Ok(response),
            false => Err(self.refusal(response)),
        }
    }

    fn refusal(&self, mut response: Response<Body>) -> Failure {
        let status = response.status();
        if let Some(to) = (response.headers().get("location")).and_then(|it| it.to_str().ok()) {
            let message = say!(self.locale, "redirected", url = self.url, to = to);
            return Failure::new("bad-answer", message);
        }
        let body: Value = response.body_mut().read_json().unwrap_or_default();
        let error = &body["error"];
        let (Some(code), Some(message)) = (error["code"].as_str(), error["message"].as_str())
        else {
            // A proxy answers for a server that is away.
            return match status.as_u16() {
                502..=504 => self.unreachable(status),
                _ => self.bad_answer(status),
            };
        };
        let message = match code {
            "bad-token" => say!(self.locale, "bad-token", url = self.url),
            _ => message.to_owned(),
        };
        let code = code.to_owned();
        Failure {
            code,
            message,
            body,
        }
    }
}
