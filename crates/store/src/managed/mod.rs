//! A Postgres of our own, on a private socket, shared by every process that opens its folder.
//!
//! ```text
//! DATA_DIR/postgres/   mode 0700, owned by the account that runs Postgres
//!     data/            the cluster
//!     password, log, .s.PGSQL.5432
//!     start.lock       held while creating or starting it
//!     users.lock       held, shared, by each process that uses it
//! ```
//!
//! Whoever starts Postgres also starts a keeper, which waits for `users.lock` and then stops
//! it. The kernel frees the lock however a process ends, so Postgres never outlives its last
//! user, even after `kill -9`, and is never stopped under one.

mod tools;

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use sqlx::postgres::{PgConnectOptions, PgSslMode};

use crate::{Error, Result, Secret};
pub use tools::PostgresTools;
use tools::{Account, INHERITED_FOLDER};

const ROLE: &str = "academy";
const PORT: u16 = 5432;
const SOCKET: &str = ".s.PGSQL.5432";
/// Long enough to replay the log after a crash.
const START_TIMEOUT: Duration = Duration::from_secs(120);
/// A killed Postgres's children hold its memory for a moment, and a new one refuses to start.
const START_TRIES: u32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lifetime {
    Kept,
    /// Writes are not made durable, and the data folder is removed afterwards.
    #[cfg_attr(not(feature = "testing"), expect(dead_code))]
    Throwaway,
}

pub(crate) struct Managed {
    folder: PathBuf,
    /// The same folder, open.
    handle: File,
    tools: PostgresTools,
    account: Account,
    lifetime: Lifetime,
    password: String,
    users: File,
    /// One keeper does for every restart.
    has_keeper: AtomicBool,
}

impl Managed {
    pub fn open(data_dir: &Path, lifetime: Lifetime) -> Result<Self> {
        let (folder, account) = prepare_folder(data_dir)?;
        if lifetime != Lifetime::Kept {
            account.give(data_dir)?;
        }
        let major = fs::read_to_string(folder.join("data/PG_VERSION"))
            .ok()
            .and_then(|text| text.trim().parse().ok());
        let tools = PostgresTools::find(major)?;
        let users = private_file(&folder.join("users.lock"), account)?;
        // Waits for a keeper that is stopping the previous Postgres.
        users.lock_shared().map_err(Error::at(&folder))?;
        let mut managed = Self {
            handle: File::open(&folder).map_err(Error::at(&folder))?,
            folder,
            tools,
            account,
            lifetime,
            password: String::new(),
            users,
            has_keeper: AtomicBool::new(false),
        };
        managed.ensure_running()?;
        let path = managed.folder.join("password");
        managed.password = fs::read_to_string(&path).map_err(Error::at(path))?;
        Ok(managed)
    }

    pub fn options(&self) -> PgConnectOptions {
        PgConnectOptions::new_without_pgpass()
            .socket(self.short_path())
            .port(PORT)
            .ssl_mode(PgSslMode::Disable)
            .username(ROLE)
            .password(&self.password)
            .database("postgres")
    }

    pub fn ensure_running(&self) -> Result<()> {
        let starting = private_file(&self.folder.join("start.lock"), self.account)?;
        starting.lock().map_err(Error::at(&self.folder))?;
        if self.is_ready() {
            return Ok(());
        }
        if !self.folder.join("data").exists() {
            self.create_cluster()?;
        }
        if !self.has_keeper.load(Ordering::Relaxed) {
            self.spawn_keeper()?;
            self.has_keeper.store(true, Ordering::Relaxed);
        }
        for _ in 0..START_TRIES {
            if self.start()? {
                return Ok(());
            }
            thread::sleep(Duration::from_millis(300));
        }
        let log = fs::read(self.folder.join("log")).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        Err(Error::Managed(format!("Postgres did not start:\n{log}")))
    }

    /// Stops Postgres now if this was its last user.
    pub fn leave(&self) -> Result<()> {
        if self.users.try_lock().is_ok() {
            let mut stop = self.tool("pg_ctl")?;
            stop.args(["stop", "-m", "fast", "-D", &inherited("data")]);
            stop.output().map_err(Error::at(&self.tools.0))?;
        }
        self.users.unlock().map_err(Error::at(&self.folder))
    }

    /// The folder by a path that fits a socket's 107 bytes.
    fn short_path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.handle.as_raw_fd()).into()
    }

    fn tool(&self, name: &str) -> Result<Command> {
        self.account.command(&self.tools.0.join(name), &self.folder)
    }

    /// The status is stale after a kill, and the socket opens before recovery ends.
    fn is_ready(&self) -> bool {
        UnixStream::connect(self.short_path().join(SOCKET)).is_ok()
            && fs::read_to_string(self.folder.join("data/postmaster.pid"))
                .is_ok_and(|text| text.lines().nth(7).map(str::trim) == Some("ready"))
    }

    fn create_cluster(&self) -> Result<()> {
        let password = self.folder.join("password");
        let mut file = private_file(&password, self.account)?;
        file.set_len(0)
            .and_then(|()| write!(file, "{}", Secret::generate("")))
            .and_then(|()| file.sync_all())
            .map_err(Error::at(&password))?;

        // Made aside and renamed, so that an interrupted start leaves no half of a cluster.
        let unfinished = self.folder.join("data.new");
        if unfinished.exists() {
            fs::remove_dir_all(&unfinished).map_err(Error::at(&unfinished))?;
        }
        let output = self
            .tool("initdb")?
            .args([
                "-U",
                ROLE,
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
            ])
            .args((self.lifetime != Lifetime::Kept).then_some("--no-sync"))
            .args(["--pwfile", &inherited("password"), &inherited("data.new")])
            .output()
            .map_err(Error::at(&self.tools.0))?;
        if !output.status.success() {
            let cause = String::from_utf8_lossy(&output.stderr);
            let message = format!(
                "cannot create the database in {}: {cause}",
                self.folder.display()
            );
            return Err(Error::Managed(message));
        }
        fs::rename(&unfinished, self.folder.join("data")).map_err(Error::at(unfinished))
    }

    fn spawn_keeper(&self) -> Result<()> {
        let script = match self.lifetime {
            Lifetime::Kept => r#""$0" stop -m fast -D "$1""#,
            Lifetime::Throwaway => r#""$0" stop -m immediate -D "$1"; rm -rf "${2%/*}""#,
        };
        // Without it, the shell would fail where nobody is listening.
        let flock = which::which("flock").map_err(|_| {
            Error::Managed("`flock` is missing: install util-linux, or set DATABASE_URL".to_owned())
        })?;
        let keeper = self
            .account
            .command(&flock, &self.folder)?
            .args([&inherited("users.lock"), "/bin/sh", "-c", script])
            .arg(self.tools.0.join("pg_ctl"))
            .arg(inherited("data"))
            .arg(&self.folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(Error::at(flock))?;
        reap(keeper);
        Ok(())
    }

    /// False if Postgres exited instead.
    fn start(&self) -> Result<bool> {
        let log = private_file(&self.folder.join("log"), self.account)?;
        log.set_len(0).map_err(Error::at(&self.folder))?;
        let program = &self.tools.0;
        let mut postgres = self
            .tool("postgres")?
            .args(["-D", &inherited("data"), "-k", INHERITED_FOLDER])
            .args(["-p", &PORT.to_string()])
            .args(["-c", "listen_addresses=", "-c", "log_checkpoints=off"])
            .args(match self.lifetime {
                Lifetime::Kept => [].as_slice(),
                Lifetime::Throwaway => &["-F", "-N", "500"],
            })
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .map_err(Error::at(program))?;
        let deadline = Instant::now() + START_TIMEOUT;
        while !self.is_ready() {
            if postgres.try_wait().map_err(Error::at(program))?.is_some() {
                return Ok(false);
            }
            if Instant::now() > deadline {
                reap(postgres);
                let log = self.folder.join("log");
                let message = format!("Postgres is still not ready: see {}", log.display());
                return Err(Error::Managed(message));
            }
            thread::sleep(Duration::from_millis(10));
        }
        reap(postgres);
        Ok(true)
    }
}

fn inherited(name: &str) -> String {
    format!("{INHERITED_FOLDER}/{name}")
}

fn prepare_folder(data_dir: &Path) -> Result<(PathBuf, Account)> {
    fs::create_dir_all(data_dir).map_err(Error::at(data_dir))?;
    let data_dir = data_dir.canonicalize().map_err(Error::at(data_dir))?;
    let folder = data_dir.join("postgres");
    let account = Account::for_folder(&folder)?;
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&folder)
        .map_err(Error::at(&folder))?;
    account.give(&folder)?;
    Ok((folder, account))
}

fn private_file(path: &Path, account: Account) -> Result<File> {
    let file = OpenOptions::new()
        .create(true)
        .append(true)
        .mode(0o600)
        // The folder is another account's, which must not steer root to a file elsewhere.
        .custom_flags(rustix::fs::OFlags::NOFOLLOW.bits().cast_signed())
        .open(path)
        .map_err(Error::at(path))?;
    account.give(path)?;
    Ok(file)
}

/// Postgres takes an unreaped predecessor for a live one.
fn reap(mut child: Child) {
    thread::spawn(move || child.wait());
}
