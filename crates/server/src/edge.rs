//! What every request passes through on its way in, and every response on its way out.

use std::net::IpAddr;
use std::sync::Arc;

use academy_trace::Message;
use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::header::{self, CONTENT_TYPE, HeaderName};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode};
use axum::middleware::{Next, map_response_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use tower_http::CompressionLevel;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::compression::predicate::SizeAbove;
use tower_http::compression::{CompressionLayer, DefaultPredicate, Predicate};
use tower_http::csrf::{CsrfLayer, ProtectionError};

use crate::{AppState, Config, Error, Visitor, pages};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; manifest-src 'self'; \
    form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // A set-up link holds its secret in the query.
    ("referrer-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    (
        "permissions-policy",
        "camera=(), geolocation=(), microphone=()",
    ),
    // Nearly everything is one visitor's own. What is not says so itself.
    ("cache-control", "no-store"),
];

pub(crate) fn wrap(router: Router<AppState>, state: &AppState) -> Router<AppState> {
    router
        // Ours, in `body`, name their limits.
        .layer(DefaultBodyLimit::disable())
        .layer(CatchPanicLayer::custom(|_| {
            Error::internal("a handler panicked").into_response()
        }))
        .layer(map_response_with_state(state.clone(), add_headers))
        .layer(
            CompressionLayer::new()
                .quality(CompressionLevel::Precise(4))
                // Less than that fits one packet anyway.
                .compress_when(DefaultPredicate::new().and(SizeAbove::new(1024))),
        )
}

/// Refuses a write that the browser says came from another origin, so forms need no token.
pub(crate) fn csrf(config: &Config) -> CsrfLayer {
    // The origin matters only behind a proxy that rewrites `Host`.
    let trusting = CsrfLayer::new().add_trusted_origin(config.public_url.as_str());
    trusting.unwrap_or_else(|_| CsrfLayer::new())
}

async fn add_headers(State(state): State<AppState>, mut response: Response) -> Response {
    let https = state.config.public_url.is_https();
    let strict = https.then_some(("strict-transport-security", "max-age=31536000"));
    for (name, value) in HEADERS.into_iter().chain(strict) {
        let entry = response.headers_mut().entry(HeaderName::from_static(name));
        entry.or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Works out who is asking, and afterwards words any failure for them and sets their cookies.
pub(crate) async fn visit(State(state): State<AppState>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let is_read = parts.method == Method::GET;
    let mut visitor = Visitor::anonymous(&state, &parts);
    let admitted = async {
        check_host(&state.config, &parts.headers)?;
        visitor.identify(&state).await
    };
    let response = match admitted.await {
        Ok(()) => {
            parts.extensions.insert(visitor.clone());
            next.run(Request::from_parts(parts, body)).await
        }
        Err(error) => error.into_response(),
    };
    let mut response = name_failure(response).await;
    if let Some(error) = response.extensions_mut().remove::<Arc<Error>>() {
        response = present(&visitor, &error, is_read);
    }
    // A form posted from another site comes without our cookie, and must not replace it.
    let is_page = is_read && has_type(&response, "text/html");
    for cookie in visitor.cookies_to_set(&state.config, is_page) {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    response
}

/// Any site can point a name of its own at this machine, and then run code here as a guest
/// through its visitor's browser.
fn check_host(config: &Config, headers: &HeaderMap) -> Result<(), Error> {
    if !(config.guests_may_run && config.public_url.is_loopback()) {
        return Ok(());
    }
    let named = headers.get(header::HOST).map(HeaderValue::as_bytes);
    let named = named.and_then(|host| Authority::try_from(host).ok());
    let host = named.as_ref().map_or("localhost", Authority::host);
    let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    if is_address || host.eq_ignore_ascii_case("localhost") {
        return Ok(());
    }
    let why = Message::new("ops-unknown-host").with("host", host);
    Err(Error::Invalid { field: "Host", why })
}

/// Turns the bare refusals of the router, the extractors and the CSRF layer into an [`Error`].
pub(crate) async fn name_failure(response: Response) -> Response {
    let status = response.status();
    let worded = has_type(&response, "text/html") || has_type(&response, "application/json");
    if worded || !(status.is_client_error() || status.is_server_error()) {
        return response;
    }
    if response.extensions().get::<ProtectionError>().is_some() {
        return Error::CrossOrigin.into_response();
    }
    let cause = axum::body::to_bytes(response.into_body(), 1024).await;
    let cause = String::from_utf8_lossy(&cause.unwrap_or_default()).into_owned();
    match status {
        StatusCode::NOT_FOUND => Error::NotFound,
        StatusCode::METHOD_NOT_ALLOWED => Error::MethodNotAllowed,
        _ if status.is_server_error() => Error::Internal(cause),
        _ => Error::BadRequest(cause),
    }
    .into_response()
}

fn present(visitor: &Visitor, error: &Error, is_read: bool) -> Response {
    let mut response = match error {
        _ if visitor.uses_api() => error.json(visitor.locale),
        // Only a page that was asked for can be returned to.
        Error::SignInRequired if is_read => {
            let next: String = form_urlencoded::byte_serialize(visitor.path.as_bytes()).collect();
            Redirect::to(&format!("/sign-in?next={next}")).into_response()
        }
        Error::SignInRequired => Redirect::to("/sign-in").into_response(),
        _ => pages::error_page(visitor, error),
    };
    let headers = response.headers_mut();
    match error {
        Error::TooManyRequests { wait } => {
            headers.insert(header::RETRY_AFTER, wait.as_secs().into());
        }
        Error::BadToken | Error::SignInRequired if visitor.uses_api() => {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        _ => {}
    }
    response
}

pub(crate) fn has_type(response: &Response, media_type: &str) -> bool {
    let value = response.headers().get(CONTENT_TYPE);
    value.is_some_and(|value| value.as_bytes().starts_with(media_type.as_bytes()))
}
