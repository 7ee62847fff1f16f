//! How often one address, or anyone, may try things. A whole class may share one address.

use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

use academy_store::{Email, UserId};

use crate::{AppState, Error, Result};

const SIGN_IN_WINDOW: Duration = Duration::from_mins(15);
/// Tight, and yet a stranger elsewhere cannot use it to lock the owner out.
const FAILURES_PER_ACCOUNT_AND_ADDRESS: u32 = 10;
const FAILURES_PER_ACCOUNT: u32 = 100;
const FAILURES_PER_ADDRESS: u32 = 1000;

const CREATION_WINDOW: Duration = Duration::from_hours(1);
const NEW_USERS_PER_ADDRESS: u32 = 1000;
const EXPORTS_PER_ACCOUNT: u32 = 10;

/// A try at a password. It is counted before the hashing, so guesses sent at once all count.
pub(super) struct Guess([(String, u32); 3]);

impl Guess {
    pub async fn begin(state: &AppState, email: &Email, address: IpAddr) -> Result<Self> {
        let network = network(address);
        // In this order, one that is refused spends nothing of the wider allowances: a learner
        // who hammers one account locks out neither their class nor the account's owner.
        let guess = Self([
            (
                format!("guess {email} {network}"),
                FAILURES_PER_ACCOUNT_AND_ADDRESS,
            ),
            (format!("guess-from {network}"), FAILURES_PER_ADDRESS),
            (format!("guess-at {email}"), FAILURES_PER_ACCOUNT),
        ]);
        for (key, limit) in &guess.0 {
            count(state, key, *limit, SIGN_IN_WINDOW).await?;
        }
        Ok(guess)
    }

    pub async fn was_right(self, state: &AppState) -> Result<()> {
        for (key, _) in &self.0 {
            state.store.forgive_attempt(key).await?;
        }
        Ok(())
    }
}

/// Whoever had forgotten their password has probably used up their guesses.
pub(super) async fn forget_guesses(state: &AppState, email: &str, address: IpAddr) -> Result<()> {
    let keys = [
        format!("guess {email} {}", network(address)),
        format!("guess-at {email}"),
    ];
    Ok(state.store.forget_attempts(&keys).await?)
}

pub(super) async fn export(state: &AppState, user: UserId) -> Result<()> {
    let key = format!("export {user}");
    count(state, &key, EXPORTS_PER_ACCOUNT, CREATION_WINDOW).await
}

pub(crate) async fn new_guest(state: &AppState, address: IpAddr) -> Result<()> {
    let key = format!("guest {}", network(address));
    count(state, &key, NEW_USERS_PER_ADDRESS, CREATION_WINDOW).await
}

pub(super) async fn new_account(state: &AppState, address: IpAddr) -> Result<()> {
    let key = format!("sign-up {}", network(address));
    count(state, &key, NEW_USERS_PER_ADDRESS, CREATION_WINDOW).await
}

async fn count(state: &AppState, key: &str, limit: u32, window: Duration) -> Result<()> {
    match state.store.count_attempt(key, limit, window).await? {
        Some(wait) => Err(Error::TooManyRequests { wait }),
        None => Ok(()),
    }
}

/// One IPv6 subscriber has a whole /64.
pub(crate) fn network(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
