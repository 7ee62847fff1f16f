//! Opening the database, whether it is the operator's or our own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection, PgConnection};
use tokio::task::{JoinHandle, spawn_blocking};

use crate::managed::{Lifetime, Managed};
use crate::{Error, Result, Store};

pub(crate) static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations");

const MAX_CONNECTIONS: u32 = 16;
/// A class that arrives at once on a busy machine should wait, and not be refused.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(30);
/// A connection is tested as it is given back. Under load, testing it again would only add a trip.
const TRUSTED_IDLE: Duration = Duration::from_millis(10);
const REVIVE_INTERVAL: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub enum Location {
    /// A `postgres://` URL.
    Url(String),
    /// A data folder, under which we run a Postgres of our own.
    Managed(PathBuf),
}

/// For root it is where a system's services keep their data.
pub fn default_data_dir() -> PathBuf {
    let home = || Some(std::env::home_dir()?.join(".local/share"));
    let base = std::env::var_os("XDG_DATA_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(home)
        .filter(|_| !rustix::process::geteuid().is_root());
    base.unwrap_or_else(|| "/var/lib".into())
        .join("cuda-academy")
}

/// An open database. A managed Postgres runs for as long as any process has one.
pub struct Database {
    store: Store,
    managed: Option<Arc<Managed>>,
    reviver: Option<JoinHandle<()>>,
}

impl Database {
    pub async fn open(location: Location) -> Result<Self> {
        let database = Self::as_it_is(location).await?;
        database.store.migrate().await?;
        Ok(database)
    }

    /// With its tables not created or upgraded, to be backed up or restored.
    pub async fn as_it_is(location: Location) -> Result<Self> {
        let (options, managed) = match location {
            Location::Url(url) => (url.parse().map_err(Error::Connect)?, None),
            Location::Managed(folder) => {
                let managed = blocking(move || Managed::open(&folder, Lifetime::Kept)).await?;
                (managed.options(), Some(Arc::new(managed)))
            }
        };
        Ok(Self {
            store: connect(options).await?,
            reviver: managed.clone().map(|managed| tokio::spawn(revive(managed))),
            managed,
        })
    }

    /// Of use for as long as this is kept.
    pub fn store(&self) -> Store {
        self.store.clone()
    }

    /// Stops a managed Postgres that nobody else is using, and waits until it has stopped.
    /// Without this it stops a moment after the last process that uses it.
    pub async fn close(mut self) -> Result<()> {
        if let Some(reviver) = self.reviver.take() {
            reviver.abort();
        }
        // A request that is still under way must not hold up the exit.
        let _ = tokio::time::timeout(Duration::from_secs(2), self.store.pool.close()).await;
        match self.managed.take() {
            Some(managed) => blocking(move || managed.leave()).await,
            None => Ok(()),
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some(reviver) = &self.reviver {
            reviver.abort();
        }
    }
}

impl Store {
    pub(crate) async fn migrate(&self) -> Result<()> {
        let mut connection = self.pool.acquire().await?.detach();
        // Otherwise each start logs that the table of migrations exists.
        sqlx::query("SET client_min_messages = warning")
            .execute(&mut connection)
            .await?;
        bring_up_to_date(&mut connection).await?;
        Ok(connection.close().await?)
    }
}

/// An earlier release would put its own courses back, and drop what it does not know from reports.
pub(crate) async fn bring_up_to_date(connection: &mut PgConnection) -> Result<()> {
    match MIGRATIONS.run_direct(None, &mut *connection, false).await {
        Err(MigrateError::VersionMissing(_)) => return Err(Error::LaterRelease),
        migrated => migrated?,
    }
    let stamp = sqlx::query!(
        "UPDATE installation SET release = string_to_array($1, '.')::integer[]
         WHERE release <= string_to_array($1, '.')::integer[]",
        env!("CARGO_PKG_VERSION"),
    );
    match stamp.execute(connection).await?.rows_affected() {
        0 => Err(Error::LaterRelease),
        _ => Ok(()),
    }
}

pub(crate) async fn connect(options: PgConnectOptions) -> Result<Store> {
    // A pool would retry until its timeout, and then hide the cause.
    let connection = options.connect().await.map_err(Error::Connect)?;
    connection.close().await?;
    let pool = PgPoolOptions::new()
        .max_connections(MAX_CONNECTIONS)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .acquire_slow_threshold(ACQUIRE_TIMEOUT / 2)
        .test_before_acquire(false)
        .before_acquire(|connection, it| {
            Box::pin(async move {
                if it.idle_for > TRUSTED_IDLE {
                    connection.ping().await?;
                }
                Ok(true)
            })
        })
        .connect_lazy_with(options);
    Ok(Store { pool })
}

async fn revive(managed: Arc<Managed>) {
    loop {
        tokio::time::sleep(REVIVE_INTERVAL).await;
        let managed = managed.clone();
        if let Err(error) = blocking(move || managed.ensure_running()).await {
            tracing::error!("Postgres has stopped and cannot be restarted: {error}");
        }
    }
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    spawn_blocking(work)
        .await
        .map_err(|error| Error::Managed(error.to_string()))?
}
