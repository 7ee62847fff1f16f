//! The commands of learners and authors, against a real server.

mod author;
mod guide;
mod harness;
mod learner;
mod odd_servers;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::driver::executable;

/// One person's machine: a home folder, and none of the tester's own settings.
struct Machine(TempDir);

struct Ended {
    code: i32,
    out: String,
    err: String,
}

impl Ended {
    #[track_caller]
    fn expect(self, code: i32, parts: &[&str]) -> Self {
        let all = format!("{}{}", self.err, self.out);
        assert_eq!(self.code, code, "{all}");
        for part in parts {
            assert!(all.contains(part), "no `{part}` in:\n{all}");
        }
        assert!(!all.contains("terminal-") && !all.contains("{$"), "{all}");
        self
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Machine {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        fs::write(self.path(path), text).unwrap();
    }

    fn edit(&self, path: &str, from: &str, to: &str) {
        assert!(self.read(path).contains(from), "{path} has no {from}");
        self.write(path, &self.read(path).replacen(from, to, 1));
    }

    fn command(&self, folder: &str, arguments: &str) -> Command {
        let mut command = Command::new(executable());
        command
            .args(arguments.split(' '))
            .current_dir(self.path(folder));
        for name in [
            "DATABASE_URL",
            "ACADEMY_SERVER_URL",
            "ACADEMY_TOKEN",
            "ACADEMY_LANG",
        ] {
            command.env_remove(name);
        }
        command
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("LC_ALL", "C");
        command
            .env("ACADEMY_DATA_DIR", self.0.path())
            .env("ACADEMY_BACKEND", "emulator");
        command
    }

    fn run(&self, folder: &str, arguments: &str) -> Ended {
        finish(&mut self.command(folder, arguments), "")
    }

    fn login(&self, url: &str, token: &str) {
        let input = format!("{token}\r\n");
        finish(&mut self.command("", &format!("login {url}")), &input).expect(0, &["Signed in"]);
    }
}

fn finish(command: &mut Command, input: &str) -> Ended {
    let mut process = Running::start(command);
    let mut stdin = process.0.stdin.take().unwrap();
    _ = stdin.write_all(input.as_bytes());
    drop(stdin);
    process.end()
}

/// It is killed if the test fails.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Self(command.stderr(Stdio::piped()).spawn().unwrap())
    }

    fn end(&mut self) -> Ended {
        let (mut out, mut err) = (String::new(), String::new());
        (self.0.stdout.take().unwrap().read_to_string(&mut out)).unwrap();
        (self.0.stderr.take().unwrap().read_to_string(&mut err)).unwrap();
        let code = self.0.wait().unwrap().code().unwrap();
        Ended { code, out, err }
    }

    /// As Ctrl-C does.
    fn interrupt(&mut self) -> Ended {
        kill_process(Pid::from_child(&self.0), Signal::INT).unwrap();
        self.end()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The last word of the next line that holds `text`. Nothing is read beyond that line.
fn wait_for(pipe: &mut Option<impl Read>, text: &str) -> String {
    let mut lines = BufReader::with_capacity(1, pipe.as_mut().unwrap()).lines();
    let line = lines.find(|line| line.as_ref().unwrap().contains(text));
    let line = line.unwrap_or_else(|| panic!("no `{text}`")).unwrap();
    line.rsplit(' ').next().unwrap().to_owned()
}

struct Server {
    _process: Running,
    host: Machine,
    url: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let host = Machine::new();
        let mut command = host.command("", format!("serve --listen 127.0.0.1:0 {flags}").trim());
        let mut process = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let url = wait_for(&mut process.0.stdout, "is at");
        assert_eq!(get(&format!("{url}/healthz")).0, 200);
        Self {
            _process: process,
            host,
            url,
        }
    }

    fn admin(&self, arguments: &str) -> String {
        let ended = self.host.run("", &format!("admin {arguments}"));
        ended.expect(0, &[]).out.trim().to_owned()
    }

    /// A new machine, signed in to the account with this name and role.
    fn user(&self, name: &str, role: &str) -> Machine {
        let machine = Machine::new();
        let token = self.admin(&format!("token {name}@example.org --role {role}"));
        machine.login(&self.url, &token);
        machine
    }
}

fn get(url: &str) -> (u16, String) {
    let request = ureq::get(url).config().proxy(None);
    let mut response = request.http_status_as_error(false).build().call().unwrap();
    let body = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), body)
}
