//! A real `academy serve`, with its own Postgres, on a free port.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use academy_trace::Report;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::driver::executable;

pub struct Site {
    pub url: String,
    token: String,
    // Dropped in this order: the server needs its folder until it has stopped.
    _server: Process,
    data: TempDir,
}

/// Asked to stop, and waited for, when dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        let pid = rustix::process::Pid::from_child(&self.0);
        let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
        let _ = self.0.wait();
    }
}

impl Site {
    pub fn start(flags: &[&str]) -> Self {
        let (mut site, link) = Self::serve(tempfile::tempdir().unwrap(), flags, 1);
        assert!(link[0].contains("/setup?token="), "{link:?}");
        site.token = site.admin(&["token", "learner@example.org"]);
        site
    }

    /// Nobody is signed in to it.
    pub fn restored(backup: &Path, flags: &[&str]) -> Self {
        let data = tempfile::tempdir().unwrap();
        let output = academy(&data, &["restore"]).arg(backup).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        Self::serve(data, flags, 0).0
    }

    /// With that many of the lines that follow its address.
    fn serve(data: TempDir, flags: &[&str], more_lines: usize) -> (Self, Vec<String>) {
        let mut serve = academy(&data, &["serve", "--listen", "127.0.0.1:0"]);
        let mut server = Process(serve.args(flags).stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
        let address = lines.next().unwrap().unwrap();
        let more = lines.take(more_lines).map(Result::unwrap).collect();
        let site = Self {
            url: address.rsplit(' ').next().unwrap().to_owned(),
            data,
            token: String::new(),
            _server: server,
        };
        (site, more)
    }

    pub fn with_token(mut self, token: &str) -> Self {
        self.token = token.to_owned();
        self
    }

    pub fn admin(&self, arguments: &[&str]) -> String {
        let output = academy(&self.data, &["admin"])
            .args(arguments)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// Null for an answer with no content.
    pub fn send(&self, token: &str, path: &str, body: &Value) -> Value {
        let mut request = ureq::post(format!("{}{path}", self.url));
        if !token.is_empty() {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let mut answer = request.send_json(body).expect(path);
        answer.body_mut().read_json().unwrap_or_default()
    }

    pub fn get(&self, path: &str) -> Value {
        let request = ureq::get(format!("{}/api/v1{path}", self.url));
        let request = request.header("Authorization", format!("Bearer {}", self.token));
        request.call().expect(path).body_mut().read_json().unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> String {
        let answer = self.send(&self.token, &format!("/api/v1{path}"), &body);
        answer["id"].as_str().unwrap().to_owned()
    }

    /// Follows the run's events to its report.
    pub fn report(&self, id: &str) -> Report {
        let request = ureq::get(format!("{}/api/v1/runs/{id}/events", self.url));
        let request = request.header("Authorization", format!("Bearer {}", self.token));
        let request = request
            .config()
            .timeout_global(Some(std::time::Duration::from_secs(300)))
            .build();
        let lines = BufReader::new(request.call().unwrap().into_body().into_reader()).lines();
        let event = |line: String| serde_json::from_str::<Value>(line.strip_prefix("data:")?).ok();
        let mut runs = lines.map(Result::unwrap).filter_map(event);
        let mut done = runs.find(|run| run["state"] == "done").unwrap();
        serde_json::from_value(done["report"].take()).unwrap()
    }

    pub fn run(&self, source: &str) -> Report {
        self.report(&self.post("/runs", json!({ "source": source })))
    }
}

fn academy(data: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(executable());
    command.args(arguments).env_remove("DATABASE_URL");
    command.env("ACADEMY_DATA_DIR", data.path());
    command
}
