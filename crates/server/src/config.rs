//! Everything that an operator can set.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

use academy_course::CourseFiles;
use academy_store::Secret;
use academy_trace::{Bytes, Limits};
use axum::http::{HeaderName, Uri};

#[derive(Clone)]
pub struct Config {
    pub public_url: PublicUrl,
    pub guests_may_run: bool,
    pub sign_up_open: bool,
    pub limits: Limits,
    /// Unfinished runs and labs that one learner may have.
    pub jobs_per_learner: u32,
    /// The header to which a proxy in front appends the client's address. Without a proxy that
    /// always does, setting it lets clients choose their own.
    pub trusted_proxy_header: Option<HeaderName>,
    /// Accepted from workers, beside the tokens in the database.
    pub worker_tokens: Vec<Secret>,
    /// Without one, there is no `/metrics`.
    pub metrics_token: Option<Secret>,
    /// Beyond this much of stored reports, a learner's older ones lose their timelines.
    pub reports_per_learner: Bytes,
    /// A job goes back to the queue when its worker has been silent for this long.
    pub lease: Duration,
    /// Without one, the tutor answers from the courses alone.
    pub tutor_model: Option<crate::ModelSettings>,
    /// Published at start-up, when they have changed.
    pub built_in_courses: Vec<CourseFiles>,
    /// An author's folder, for `academy course preview`.
    pub preview: Option<crate::Preview>,
}

impl Config {
    /// The defaults for a server that listens on `address`. Guests may run code only if both
    /// that and the public URL are this machine's own.
    pub fn new(address: SocketAddr, public_url: Option<PublicUrl>) -> Self {
        let public_url = public_url.unwrap_or_else(|| PublicUrl::of(address));
        Self {
            guests_may_run: address.ip().is_loopback() && public_url.is_loopback(),
            public_url,
            sign_up_open: true,
            limits: Limits::DEFAULT,
            jobs_per_learner: 16,
            trusted_proxy_header: None,
            worker_tokens: Vec::new(),
            metrics_token: None,
            reports_per_learner: Bytes::mib(32),
            lease: Duration::from_secs(20),
            tutor_model: None,
            built_in_courses: academy_course::builtin(),
            preview: None,
        }
    }
}

/// The scheme, host and port at which browsers reach the site, with no slash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub fn of(address: SocketAddr) -> Self {
        if address.ip().is_unspecified() {
            Self(format!("http://localhost:{}", address.port()))
        } else {
            Self(format!("http://{address}"))
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }

    pub(crate) fn is_loopback(&self) -> bool {
        let uri = self.0.parse::<Uri>().unwrap_or_default();
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a public URL looks like https://academy.example.org, with no path";
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| FORM)?;
        let (Some(scheme @ ("http" | "https")), Some(host)) = (uri.scheme_str(), uri.host()) else {
            return Err(FORM);
        };
        let bare = format!("{scheme}://{host}");
        match uri.port_u16() {
            None if text == bare && !host.is_empty() => Ok(Self(bare)),
            Some(port) if text == format!("{bare}:{port}") && !host.is_empty() => {
                // Browsers leave the scheme's own port out of `Origin`.
                let usual = matches!((scheme, port), ("http", 80) | ("https", 443));
                Ok(Self(if usual { bare } else { text }))
            }
            _ => Err(FORM),
        }
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
