//! Servers and workers as processes that can be killed, frozen and started again.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::executable;

const WORKER_TOKEN: &str = "the-fault-tests-worker-token";
const LEASE_SECONDS: &str = "4";
/// Only so that a hang ends.
const PATIENCE: Duration = Duration::from_mins(10);

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "never happened: {what}");
        sleep(Duration::from_millis(200));
    }
}

/// Dropping it is `kill -9`.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// One data folder, and so one Postgres.
pub struct Fleet(pub TempDir);

impl Fleet {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.command_of(&executable(), arguments)
    }

    fn command_of(&self, program: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).env_remove("DATABASE_URL");
        command.env("ACADEMY_DATA_DIR", self.0.path());
        command.env("ACADEMY_WORKER_TOKEN", WORKER_TOKEN);
        command
    }

    pub fn output(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn learner(&self, number: usize) -> Learner {
        Learner(self.output(&["admin", "token", &format!("learner{number}@example.org")]))
    }

    /// The process, and its `HOST:PORT`.
    pub fn server(&self, address: &str) -> (Process, String) {
        eventually("a server starts", || {
            let mut serve = self.command(&["serve", "--no-worker", "--listen", address]);
            serve.args([
                "--lease-seconds",
                LEASE_SECONDS,
                "--jobs-per-learner",
                "100",
            ]);
            let mut server = Process(serve.stdout(Stdio::piped()).spawn().unwrap());
            let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
            let (url, _link) = (lines.next()?.unwrap(), lines.next()?);
            let address = url.rsplit('/').next().unwrap().to_owned();
            Some((server, address))
        })
    }

    pub fn worker(&self, name: &str, server: &str) -> Process {
        self.worker_of(&executable(), name, server)
    }

    pub fn worker_of(&self, program: &Path, name: &str, server: &str) -> Process {
        let mut worker = self.command_of(program, &["worker", "--backend", "emulator"]);
        let url = format!("http://{server}");
        worker.args(["--url", &url, "--slots", "2", "--worker-name", name]);
        worker.env("ACADEMY_HEALTH_FILE", self.file(name, "health"));
        worker.env("ACADEMY_LOG_FORMAT", "json");
        // Longer than anyone here waits, so that no limit ends a program.
        worker.env("ACADEMY_LIMITS", "emulator_run_ms=900000");
        let log = File::create(self.file(name, "log")).unwrap();
        Process(worker.stderr(log).spawn().unwrap())
    }

    pub fn file(&self, worker: &str, extension: &str) -> PathBuf {
        self.0.path().join(format!("{worker}.{extension}"))
    }

    pub fn has_logged(&self, worker: &str, words: &str) -> bool {
        let log = fs::read_to_string(self.file(worker, "log")).unwrap();
        let mut entries = log.lines().flat_map(serde_json::from_str::<Value>);
        entries.any(|entry| entry["message"].as_str().unwrap().contains(words))
    }

    /// The state and the jobs in hand of the latest worker of that name.
    pub fn standing(&self, worker: &str) -> Option<(String, u32)> {
        let list = self.output(&["admin", "worker", "list"]);
        let mut rows = list
            .lines()
            .map(|line| Vec::from_iter(line.split(['\t', '/'])));
        let row = rows.rfind(|row| row[0] == worker)?;
        Some((row[1].to_owned(), row[2].parse().unwrap()))
    }

    pub fn postgres(&self) -> Option<Pid> {
        let text = fs::read_to_string(self.0.path().join("postgres/data/postmaster.pid")).ok()?;
        Pid::from_raw(text.lines().next()?.parse().ok()?)
    }
}

/// Each request gives `None` if the server or its database is away.
pub struct Learner(String);

impl Learner {
    pub fn post(&self, server: &str, path: &str, key: &str, body: Value) -> Option<Value> {
        let request = ureq::post(format!("http://{server}/api/v1{path}"));
        let request = request.header("authorization", format!("Bearer {}", self.0));
        let response = request.header("idempotency-key", key).send_json(body);
        Some(answered(response)?.read_json().unwrap_or_default())
    }

    pub fn queue(&self, server: &str, key: &str, source: &str) -> Option<String> {
        let queued = self.post(server, "/runs", key, json!({ "source": source }))?;
        Some(queued["id"].as_str()?.to_owned())
    }

    pub fn get(&self, server: &str, path: &str) -> Option<Value> {
        self.open(server, path)?.read_json().ok()
    }

    /// The first event in that state, unless the stream breaks before it.
    pub fn follow(&self, server: &str, id: &str, state: &str) -> Option<Value> {
        let stream = self.open(server, &format!("/runs/{id}/events"))?;
        let lines = BufReader::new(stream.into_reader()).lines();
        let event = |line: String| serde_json::from_str::<Value>(line.strip_prefix("data:")?).ok();
        let mut events = lines.map_while(Result::ok).filter_map(event);
        events.find(|run| run["state"] == state)
    }

    fn open(&self, server: &str, path: &str) -> Option<ureq::Body> {
        let request = ureq::get(format!("http://{server}/api/v1{path}")).config();
        let request = request.timeout_global(Some(PATIENCE)).build();
        answered((request.header("authorization", format!("Bearer {}", self.0))).call())
    }
}

fn answered(result: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Option<ureq::Body> {
    match result {
        Err(ureq::Error::StatusCode(status)) if status != 503 => panic!("answered {status}"),
        result => Some(result.ok()?.into_body()),
    }
}
