//! `academy login` and `academy logout`.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use academy_i18n::Locale;
use academy_server::PublicUrl;
use anyhow::{Context, Result, ensure};
use console::Term;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::remote::{self, Client, Credential, Credentials, Options, Patience, Request};
use crate::terminal::{note, print_json, say, stdout};

const MAX_LINE_BYTES: u64 = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The server, such as https://academy.example.org [default: that of the last login]
    #[arg(id = "server", value_name = "URL", value_parser = remote::parse_url)]
    server: Option<PublicUrl>,
    /// Sign in with this address and its password, instead of with a token. Either secret is
    /// asked for, or read from standard input
    #[arg(long)]
    email: Option<String>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Deserialize)]
struct Issued {
    token: String,
}

pub fn login(args: &Args) -> Result<()> {
    let locale = args.options.locale();
    let mut stored = Credentials::load(locale)?;
    let named = args.server.as_ref().or(args.options.url.as_ref());
    let url = named.map(PublicUrl::to_string).or(stored.current.clone());
    let url = url.with_context(|| say!(locale, "never-signed-in"))?;
    if (url.strip_prefix("http://")).is_some_and(|host| !remote::is_this_machine(host)) {
        note(&say!(locale, "unencrypted", url = url));
    }
    // The environment's token belongs to the environment's server.
    let is_its_server = (args.options.url.as_ref()).is_none_or(|its| its.as_str() == url);
    let at_hand = remote::token_from_environment().filter(|_| is_its_server);
    let credential = obtain(args.email.clone(), at_hand, &url, locale)?;
    let account: Value = Client::new(&url, Some(&credential.token), locale)?.get("/me")?;
    let token = credential.token.clone();
    let replaced = stored.servers.insert(url.clone(), credential);
    stored.current = Some(url.clone());
    stored.save(locale)?;
    if let Some(old) = replaced.filter(|old| old.token != token) {
        revoke(&url, &old, locale);
    }
    if args.options.json {
        return Ok(print_json(&json!({"url": url, "account": account}))?);
    }
    let (email, path) = (account["email"].as_str(), Credentials::path(locale)?);
    let email = email.unwrap_or_default();
    let text = say!(
        locale,
        "signed-in",
        url = url,
        email = email,
        path = path.display()
    );
    Ok(writeln!(stdout(), "{text}")?)
}

pub fn logout(options: &Options) -> Result<()> {
    let locale = options.locale();
    let mut stored = Credentials::load(locale)?;
    let url = (options.url.as_ref().map(PublicUrl::to_string)).or(stored.current.clone());
    let url = url.with_context(|| say!(locale, "never-signed-in"))?;
    let credential = stored.servers.remove(&url);
    let credential = credential.with_context(|| say!(locale, "not-signed-in", url = url))?;
    stored.save(locale)?;
    let revoked = revoke(&url, &credential, locale);
    if options.json {
        return Ok(print_json(&json!({"url": url, "revoked": revoked}))?);
    }
    let id = if revoked {
        "signed-out"
    } else {
        "token-forgotten"
    };
    Ok(writeln!(stdout(), "{}", say!(locale, id, url = url))?)
}

fn obtain(
    mut email: Option<String>,
    at_hand: Option<String>,
    url: &str,
    locale: Locale,
) -> Result<Credential> {
    let pasted = |token: String| Credential {
        token: token.trim().to_owned(),
        revoke_at_logout: false,
    };
    if let Some(token) = at_hand.filter(|_| email.is_none()) {
        return Ok(pasted(token));
    }
    if email.is_none() && io::stdin().is_terminal() {
        eprint!("{} ", say!(locale, "ask-email"));
        email = Some(read_line()?).filter(|email| !email.trim().is_empty());
    }
    let Some(email) = email else {
        return read_secret(&say!(locale, "ask-token", url = url), locale).map(pasted);
    };
    let password = read_secret(&say!(locale, "ask-password"), locale)?;
    let host = std::fs::read_to_string("/proc/sys/kernel/hostname").unwrap_or_default();
    let name = format!("academy login {}", host.trim());
    let body = json!({"email": email.trim(), "password": password, "name": name});
    let request = Request::new("POST", "/tokens", Patience::Once).json(&body);
    let Issued { token } = Client::new(url, None, locale)?.send(&request)?;
    Ok(Credential {
        token,
        revoke_at_logout: true,
    })
}

/// Whether the token is now of no use. If that was the aim and failed, says so.
fn revoke(url: &str, credential: &Credential, locale: Locale) -> bool {
    if !credential.revoke_at_logout {
        return false;
    }
    let request = Request::new("DELETE", "/tokens/current", Patience::Brief);
    let client = Client::new(url, Some(&credential.token), locale);
    match client.map(|client| client.send::<Value>(&request)) {
        Ok(Err(failure)) if failure.code != "bad-token" => {
            note(&say!(locale, "not-revoked", url = url, cause = failure));
            false
        }
        _ => true,
    }
}

fn read_secret(prompt: &str, locale: Locale) -> Result<String> {
    let secret = if io::stdin().is_terminal() {
        eprint!("{prompt} ");
        Term::stderr().read_secure_line()?
    } else {
        read_line()?
    };
    ensure!(!secret.is_empty(), say!(locale, "no-secret"));
    Ok(secret)
}

fn read_line() -> io::Result<String> {
    let mut line = String::new();
    (io::stdin().lock().take(MAX_LINE_BYTES)).read_line(&mut line)?;
    let line = line.trim_start_matches('\u{feff}');
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}
