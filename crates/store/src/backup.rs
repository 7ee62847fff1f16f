//! The whole database as one file, which needs none of Postgres's programs and suits any version
//! of Postgres.
//!
//! ```text
//! gzip of:  {"format": 1, "migrations": …, "sequences": …, "tables": […]}     one line
//!           each table's rows, in COPY's text format, and then a line `\.`
//! ```
//!
//! A restore builds the tables as they were at the backup, fills them, and then runs the later
//! migrations. So a backup opens in every later release.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use futures_util::TryStreamExt;
use serde::{Deserialize, Serialize};
use sqlx::migrate::Migrate;
use sqlx::{AssertSqlSafe, Connection, PgConnection};

use crate::database::{MIGRATIONS, bring_up_to_date};
use crate::{Error, Result, Store};

const FORMAT: u32 = 1;
const END_OF_TABLE: &[u8] = b"\\.\n";
const MAX_HEADER_BYTES: u64 = 1 << 20;
/// Far above any row: the largest holds one report or one file of a course.
const MAX_ROW_BYTES: u64 = 1 << 28;
const CHUNK_BYTES: usize = 1 << 20;

/// Each table's number of rows.
pub type Contents = BTreeMap<String, u64>;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    /// Checksums by version.
    migrations: BTreeMap<i64, String>,
    sequences: BTreeMap<String, i64>,
    tables: Vec<String>,
}

impl Store {
    /// Of one moment, while servers go on writing.
    pub async fn back_up(&self, out: impl Write) -> Result<Contents> {
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
        let mut transaction = self.pool.begin_with(begin).await?;
        let tables = tables(&mut transaction).await?;
        if !tables.iter().any(|table| table == "installation") {
            return Err(refusal(
                "this database holds no site: check DATABASE_URL and ACADEMY_DATA_DIR",
            ));
        }
        let migrations = "SELECT version, encode(checksum, 'hex') FROM _sqlx_migrations";
        let migrations = sqlx::query_as(migrations).fetch_all(&mut *transaction);
        let migrations = migrations.await?.into_iter().collect();
        let sequences = sqlx::query_as(
            "SELECT quote_ident(sequencename), last_value FROM pg_sequences
             WHERE schemaname = current_schema() AND last_value IS NOT NULL",
        );
        let sequences = sequences.fetch_all(&mut *transaction).await?;
        let header = Header {
            format: FORMAT,
            migrations,
            sequences: sequences.into_iter().collect(),
            tables,
        };
        let unwritable = |cause| refusal(&format!("cannot write the backup: {cause}"));
        let mut out = GzEncoder::new(out, Compression::new(3));
        writeln!(out, "{}", serde_json::to_string(&header)?).map_err(unwritable)?;
        let mut contents = Contents::new();
        for table in header.tables {
            let statement = format!("COPY {table} TO STDOUT");
            let mut rows = transaction.copy_out_raw(&statement).await?;
            let count = contents.entry(table).or_default();
            while let Some(row) = rows.try_next().await? {
                out.write_all(&row).map_err(unwritable)?;
                *count += 1;
            }
            out.write_all(END_OF_TABLE).map_err(unwritable)?;
        }
        let finished = out.finish().and_then(|mut out| out.flush());
        finished.map_err(unwritable)?;
        Ok(contents)
    }

    /// Only into a database with no tables. If it fails, that is left as it was.
    pub async fn restore(&self, backup: impl Read) -> Result<Contents> {
        let mut backup = BufReader::new(GzDecoder::new(backup));
        let header = read_header(&mut backup)?;
        // Whatever starts meanwhile waits for the lock on migrations, which goes with the connection.
        let mut connection = self.pool.acquire().await?.detach();
        connection.lock().await?;
        let mut transaction = connection.begin().await?;
        if !tables(&mut transaction).await?.is_empty() {
            return Err(refusal(
                "this database is in use, and a restore overwrites nothing: name an empty one with \
                 DATABASE_URL, or a new folder with ACADEMY_DATA_DIR",
            ));
        }
        let latest = header.migrations.keys().last().copied();
        let migrated = MIGRATIONS.run_direct(latest, &mut *transaction, false);
        migrated.await?;
        // The names go into statements, so they must be those that our migrations made.
        let ours = tables(&mut transaction).await?;
        if !ours.iter().all(|table| header.tables.contains(table)) {
            return Err(refusal("the backup lacks tables that its release has"));
        }
        let (loosen, tighten) = constraints(&mut transaction).await?;
        let empty = format!("TRUNCATE {}", ours.join(", "));
        execute(&mut transaction, format!("{loosen}; {empty}")).await?;
        let mut contents = Contents::new();
        for table in header.tables {
            if !ours.contains(&table) {
                tracing::warn!("{table:?} is not one of the site's tables, and is left out");
                while read_row(&mut backup, &mut Vec::new())? {}
                continue;
            }
            let count = fill(&mut transaction, &table, &mut backup).await?;
            contents.insert(table, count);
        }
        // Reading on to the end is what tests gzip's checksum.
        if backup.read(&mut [0]).map_err(damaged)? != 0 {
            return Err(damaged("it goes on after its last table"));
        }
        for (sequence, value) in header.sequences {
            let set = sqlx::query("SELECT setval(to_regclass($1), $2)");
            let set = set.bind(sequence).bind(value);
            set.execute(&mut *transaction).await?;
        }
        execute(&mut transaction, format!("{tighten}; ANALYZE")).await?;
        bring_up_to_date(&mut transaction).await?;
        transaction.commit().await?;
        connection.close().await?;
        Ok(contents)
    }
}

fn read_header(backup: &mut impl BufRead) -> Result<Header> {
    let mut line = Vec::new();
    let read = backup.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
    let header: Option<serde_json::Value> = read.ok().and(serde_json::from_slice(&line).ok());
    let header = header.filter(|header| header["format"].is_u64());
    let header = header.ok_or_else(|| refusal("this is not a file from `academy backup`"))?;
    let newer = || refusal("the backup is from a later release: restore it with that, or a newer");
    if header["format"] != FORMAT {
        return Err(newer());
    }
    let header: Header = serde_json::from_value(header).map_err(damaged)?;
    for (&version, checksum) in &header.migrations {
        let ours = MIGRATIONS.iter().find(|ours| ours.version == version);
        if hex::encode(&ours.ok_or_else(newer)?.checksum) != *checksum {
            let cause = format!("the backup is from a build whose migration {version} differs");
            return Err(refusal(&cause));
        }
    }
    Ok(header)
}

async fn fill(
    connection: &mut PgConnection,
    table: &str,
    backup: &mut impl BufRead,
) -> Result<u64> {
    let statement = format!("COPY {table} FROM STDIN");
    let mut copy = connection.copy_in_raw(&statement).await?;
    let mut rows = Vec::new();
    loop {
        match read_row(backup, &mut rows) {
            Err(error) => {
                copy.abort("the backup is damaged").await?;
                return Err(error);
            }
            Ok(false) => {
                copy.send(rows).await?;
                return copy.finish().await.map_err(damaged);
            }
            Ok(true) if rows.len() >= CHUNK_BYTES => {
                copy.send(std::mem::take(&mut rows)).await?;
            }
            Ok(true) => {}
        }
    }
}

/// Adds one to `rows`. False at the table's end.
fn read_row(backup: &mut impl BufRead, rows: &mut Vec<u8>) -> Result<bool> {
    let start = rows.len();
    let read = backup.take(MAX_ROW_BYTES).read_until(b'\n', rows);
    read.map_err(damaged)?;
    match &rows[start..] {
        END_OF_TABLE => {
            rows.truncate(start);
            Ok(false)
        }
        [.., b'\n'] => Ok(true),
        _ => Err(damaged("it is cut short")),
    }
}

/// Quoted, and in an order that no locale changes.
async fn tables(connection: &mut PgConnection) -> Result<Vec<String>> {
    let tables = sqlx::query_scalar(
        r#"SELECT quote_ident(tablename) FROM pg_tables
           WHERE schemaname = current_schema() AND tablename <> '_sqlx_migrations'
           ORDER BY tablename COLLATE "C""#,
    );
    Ok(tables.fetch_all(connection).await?)
}

/// Statements that let tables be filled in any order, and those that undo them.
async fn constraints(connection: &mut PgConnection) -> Result<(String, String)> {
    let both = sqlx::query_as(
        "SELECT string_agg(format('ALTER TABLE %s %s', owner, loosen), '; '),
                string_agg(format('ALTER TABLE %s %s', owner, tighten), '; ')
         FROM (
             SELECT conrelid::regclass, format('DROP CONSTRAINT %I', conname),
                    format('ADD CONSTRAINT %I %s', conname, pg_get_constraintdef(oid))
             FROM pg_constraint WHERE contype = 'f'
             UNION ALL
             SELECT tgrelid::regclass, format('DISABLE TRIGGER %I', tgname),
                    format('ENABLE TRIGGER %I', tgname)
             FROM pg_trigger WHERE NOT tgisinternal
         ) AS change (owner, loosen, tighten)
         JOIN pg_class ON pg_class.oid = owner
         WHERE relnamespace = current_schema()::regnamespace",
    );
    Ok(both.fetch_one(connection).await?)
}

async fn execute(connection: &mut PgConnection, sql: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(connection)
        .await?;
    Ok(())
}

fn refusal(cause: &str) -> Error {
    Error::Backup(cause.to_owned())
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    refusal(&format!("the backup is damaged: {cause}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Postgres lets no transaction use a value that it has added to an enum: replace the type.
    #[test]
    fn every_migration_can_run_inside_a_restores_transaction() {
        for migration in MIGRATIONS.iter() {
            let adds_value = migration.sql.as_str().to_uppercase().contains("ADD VALUE");
            assert!(!migration.no_tx && !adds_value, "{}", migration.description);
        }
    }
}
