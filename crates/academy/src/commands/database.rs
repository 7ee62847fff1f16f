//! Where the database is, for each command that opens it.

use std::path::PathBuf;

use academy_store::{Database, Location, Store, default_data_dir};
use anyhow::Result;

#[derive(clap::Args)]
pub struct DatabaseArgs {
    /// A PostgreSQL database to use, instead of a private one in the data folder
    #[arg(long, env = "DATABASE_URL", value_name = "URL", global = true)]
    #[arg(hide_env_values = true)]
    database_url: Option<String>,
    /// [default: ~/.local/share/cuda-academy, or /var/lib/cuda-academy for root]
    #[arg(long, env = "ACADEMY_DATA_DIR", value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

impl DatabaseArgs {
    /// Opens the database for the length of `work`.
    pub async fn with<T>(self, work: impl AsyncFnOnce(Store) -> Result<T>) -> Result<T> {
        Self::using(Database::open(self.location()).await?, work).await
    }

    /// The same, with its tables not created or upgraded.
    pub async fn unmigrated<T>(self, work: impl AsyncFnOnce(Store) -> Result<T>) -> Result<T> {
        Self::using(Database::as_it_is(self.location()).await?, work).await
    }

    fn location(self) -> Location {
        match self.database_url.filter(|url| !url.is_empty()) {
            Some(url) => Location::Url(url),
            None => Location::Managed(self.data_dir.unwrap_or_else(default_data_dir)),
        }
    }

    async fn using<T>(database: Database, work: impl AsyncFnOnce(Store) -> Result<T>) -> Result<T> {
        let result = work(database.store()).await;
        database.close().await?;
        result
    }
}
