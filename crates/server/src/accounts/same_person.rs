//! A page can stay open for longer than its sign-in lasts. Its scripts name the account that it
//! was made for, so that their writes never land on a new guest or on whoever signs in next.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::Response;

use crate::{Error, Result, Visitor};

/// An account's id, or `guest`.
const HEADER: &str = "academy-account";

pub(crate) async fn same_person(
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Result<Response> {
    if let Some(expected) = request.headers().get(HEADER) {
        match visitor.account() {
            None if expected != "guest" => return Err(Error::SignedOut),
            Some(user) if *expected != user.id.to_string() => return Err(Error::OtherAccount),
            _ => {}
        }
    }
    Ok(next.run(request).await)
}
