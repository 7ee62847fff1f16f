//! Commands' side of a server's API.

mod client;
mod credentials;
pub mod folder;
pub mod runs;

use academy_i18n::Locale;
use academy_server::PublicUrl;
use anyhow::{Context, Result, bail};
pub use client::{Client, Failure, Patience, Request};
pub use credentials::{Credential, Credentials};
use serde_json::json;

use crate::terminal::{Language, print_json, say};

#[derive(clap::Args)]
#[command(next_help_heading = "Server")]
pub struct Options {
    /// [default: the one that this folder came from, or else that of the last login]
    #[arg(long, env = "ACADEMY_SERVER_URL", value_name = "URL", value_parser = parse_url)]
    pub url: Option<PublicUrl>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    language: Language,
}

impl Options {
    pub fn locale(&self) -> Locale {
        self.language.locale()
    }

    /// With `--json`, a failure is a document too, in the form of the API's.
    pub fn conclude<T>(&self, result: Result<T>) -> Result<T> {
        if let (Err(error), true) = (&result, self.json) {
            let failure = error.downcast_ref::<Failure>();
            let code = failure.map_or("command-failed", |it| &it.code);
            print_json(&json!({"error": {"code": code, "message": format!("{error:#}")}}))?;
        }
        result
    }

    /// `origin` is the server that a pulled folder names.
    pub fn client(&self, origin: Option<&str>) -> Result<Client> {
        let locale = self.locale();
        let named = self.url.as_ref().map(PublicUrl::as_str);
        if let Some(token) = token_from_environment() {
            // A folder from someone else could name any server, which must not get this token.
            let url = named.with_context(|| say!(locale, "token-needs-url"))?;
            return Client::new(url, Some(&token), locale);
        }
        let stored = Credentials::load(locale)?;
        let Some(url) = named.or(origin).or(stored.current.as_deref()) else {
            bail!(say!(locale, "never-signed-in"));
        };
        let credential = stored.servers.get(url);
        let credential = credential.with_context(|| say!(locale, "not-signed-in", url = url))?;
        Client::new(url, Some(&credential.token), locale)
    }
}

/// It has no flag, as others can see a command line.
pub fn token_from_environment() -> Option<String> {
    let token = std::env::var("ACADEMY_TOKEN").ok();
    token.filter(|token| !token.trim().is_empty())
}

/// Takes a bare host, or the address of any page of the site.
pub fn parse_url(text: &str) -> Result<PublicUrl, &'static str> {
    let (scheme, rest) = text.trim().split_once("://").unwrap_or(("", text.trim()));
    let host = rest.split(['/', '?', '#']).next().unwrap_or_default();
    let scheme = match scheme {
        "" if is_this_machine(host) => "http",
        "" => "https",
        given => given,
    };
    let url = format!("{scheme}://{host}").parse();
    url.map_err(|_| "a server's address looks like https://academy.example.org")
}

/// `host` may have a port.
pub fn is_this_machine(host: &str) -> bool {
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|name| {
        let port = host.strip_prefix(name);
        port.is_some_and(|port| port.is_empty() || port.starts_with(':'))
    })
}

/// From now on, Ctrl-C runs `last_words` and then ends the process.
pub fn on_interrupt(last_words: impl FnOnce() + Send + 'static) -> Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    const INTERRUPTED: i32 = 130;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_io().build()?;
    let mut interrupts = runtime.block_on(async { signal(SignalKind::interrupt()) })?;
    std::thread::spawn(move || {
        runtime.block_on(async {
            interrupts.recv().await;
            // A second Ctrl-C does not wait for them.
            tokio::select! {
                _ = tokio::task::spawn_blocking(last_words) => {}
                _ = interrupts.recv() => {}
            }
            std::process::exit(INTERRUPTED)
        })
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_people_give_it() {
        for (typed, url) in [
            ("academy.example.org", "https://academy.example.org"),
            (
                " HTTPS://Example.org:443/courses/a?b ",
                "https://example.org",
            ),
            ("localhost:8080/", "http://localhost:8080"),
            ("localhost.example.org", "https://localhost.example.org"),
        ] {
            assert_eq!(parse_url(typed).unwrap().as_str(), url);
        }
        for typed in ["", "ftp://example.org", "https://me:secret@example.org"] {
            assert!(parse_url(typed).is_err(), "{typed}");
        }
    }
}
