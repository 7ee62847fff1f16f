//! Servers that fail, or send what a real one never would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use academy_trace::{Report, Status};
use serde_json::json;

use super::{Machine, Running, finish};

const RUN: &str = "0b6c7d1e-0000-4000-8000-000000000001";
const ESCAPES: &str = "\u{1b}]0;title\u{7}\u{9b}2J\r\u{202e}";

/// A machine that is signed in to a mock, which has the exercise `c/e`. `answer` may take over a
/// path, and a status of 0 hangs up. The receiver gets each idempotency key.
fn mock(
    mut answer: impl FnMut(&str) -> Option<(u16, String)> + Send + 'static,
) -> (Machine, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, (keys, heard)) = (listener.local_addr().unwrap().to_string(), channel());
    std::thread::spawn(move || {
        for stream in listener.incoming() {
            let mut reader = BufReader::new(stream.unwrap());
            let lines = reader.by_ref().lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let header = |name: &str| head.iter().find_map(|line| line.strip_prefix(name));
            let length = header("content-length: ").map_or(0, |it| it.parse().unwrap());
            _ = reader.read_exact(&mut vec![0; length]);
            _ = header("idempotency-key: ").map(|key| keys.send(key.to_owned()));
            let path = head[0].split([' ', '/']).nth_back(2).unwrap();
            let (status, body) = answer(path).unwrap_or_else(|| (200, usual(path)));
            if status != 0 {
                let head = format!("HTTP/1.1 {status} \r\nconnection: close\r\n\r\n");
                _ = reader.into_inner().write_all((head + &body).as_bytes());
            }
        }
    });
    let machine = Machine::new();
    machine.login(&url, "aca_token");
    (machine, heard)
}

fn usual(last_segment: &str) -> String {
    let mut report = Report::new(Status::Passed, None);
    report.stdout = ESCAPES.to_owned();
    let done = json!({"state": "done", "workers_online": 1, "report": report});
    let body = match last_segment {
        "me" => json!({"email": ESCAPES}),
        "courses" => json!({"courses": [{"id": "c", "lessons": [{"exercises": ["e"]}]}]}),
        "handout" => {
            json!({"kind": "function", "task": ESCAPES, "starter": "", "harness": "", "nvcc": "theirs"})
        }
        "draft" => json!({"source": null, "revision": 0}),
        "progress" => json!({"id": "c", "title": ESCAPES, "percent": 0, "lessons": []}),
        "runs" => json!({"id": RUN}),
        "events" => return format!("data: {done}\n\n"),
        _ => json!({"assignment": {"notes": [ESCAPES]}}),
    };
    body.to_string()
}

#[test]
fn a_server_cannot_steer_the_terminal_or_choose_a_command() {
    let refusal = json!({"error": {"code": "odd", "message": ESCAPES}}).to_string();
    let (machine, _) = mock(move |path| (path == "cancel").then(|| (409, refusal.clone())));
    let cancel = format!("cancel {RUN}");
    machine.run("", "pull c").expect(0, &[]);
    let mut all = machine.read("c/e/task.md");
    for (command, code) in [("submit", 0), ("status", 0), (&cancel, 2)] {
        for flag in ["", " --json"] {
            let ended = machine.run("c/e", &format!("{command}{flag}"));
            let ended = ended.expect(code, &["]0;title"]);
            all += &(ended.out + &ended.err);
        }
    }
    assert!(
        !all.contains(['\u{1b}', '\u{7}', '\u{9b}', '\r', '\u{202e}']),
        "{all:?}"
    );
    assert_eq!(
        machine.run("c/e", "submit --json").json()["report"]["stdout"],
        ESCAPES
    );
    assert!(!machine.read("c/e/run.sh").contains("theirs"));
}

#[test]
fn a_server_cannot_name_a_path() {
    let courses = json!({"courses": [{"id": "c", "lessons": [{"exercises": ["../../outside"]}]}]});
    let (machine, _) = mock(move |path| (path == "courses").then(|| (200, courses.to_string())));
    machine
        .run("", "pull c --into work")
        .expect(2, &["is not an id"]);
    assert!(!machine.path("work").exists() && !machine.path("outside").exists());
}

#[test]
fn a_folder_cannot_send_a_token_to_another_server() {
    let (machine, _) = mock(|_| None);
    let (other, keys) = mock(|_| None);
    machine.run("", "pull c").expect(0, &[]);
    other.run("", "pull c").expect(0, &[]);
    machine.write("c/e/.academy.json", &other.read("c/e/.academy.json"));
    machine
        .run("c/e", "submit")
        .expect(2, &["not signed in to"]);
    assert!(keys.try_recv().is_err());
}

#[test]
fn a_submission_keeps_its_key_until_it_is_answered() {
    let (gate, opened) = channel::<()>();
    let mut failures = vec![(0, String::new()), (502, "<h1>Bad Gateway</h1>".to_owned())];
    let (machine, keys) = mock(move |path| match path {
        "runs" => failures.pop().or_else(|| opened.recv().ok().and(None)),
        _ => None,
    });
    machine.run("", "pull c").expect(0, &[]);
    let killed = Running::start(&mut machine.command("c/e", "submit"));
    let tries: Vec<_> = keys.iter().take(3).collect();
    drop((killed, gate));
    machine.run("c/e", "submit").expect(0, &["passed"]);
    machine.run("c/e", "submit").expect(0, &["passed"]);
    let (repeated, next) = (keys.recv().unwrap(), keys.recv().unwrap());
    assert!(tries.iter().all(|key| *key == repeated) && next != repeated);
}

#[test]
fn a_run_is_followed_up_the_queue_and_across_broken_streams() {
    let queued = |position| json!({"state": "queued", "workers_online": 1, "position": position});
    let mut streams = vec![
        (200, format!("data: {}\n\n", queued(1))),
        (503, String::new()),
        (200, format!(":\n\ndata: {}\n\ndata: {{\"sta", queued(3))),
    ];
    let (machine, _) = mock(move |path| (path == "events").then(|| streams.pop())?);
    let status = machine.run("", &format!("status --run {RUN}"));
    status.expect(0, &["number 3 in the queue", "next in the queue", "passed"]);
}

#[test]
fn a_report_of_a_later_release_still_gives_its_verdict() {
    let mut report = json!(Report::new(Status::Failed, None));
    report["findings"] = json!([{"severity": "advice", "message": "Use fewer graphs."}]);
    let done = json!({"state": "done", "workers_online": 1, "report": report});
    let (machine, _) =
        mock(move |path| (path == "events").then(|| (200, format!("data: {done}\n\n"))));
    let status = machine.run("", &format!("status --run {RUN}"));
    status.expect(1, &["Use fewer graphs.", "failed", "Upgrade"]);
    let status = machine.run("", &format!("status --run {RUN} --json"));
    assert_eq!(status.expect(1, &[]).json()["report"], report);
}

#[test]
fn a_worker_returns_a_job_that_it_cannot_read_and_stops() {
    let (tell, left) = channel();
    let attempt = json!({"job": RUN, "token": RUN});
    let lease = json!({"attempt": attempt, "seconds": 30, "task": {"kind": "of-a-later-release"}});
    let (machine, _) = mock(move |path| match path {
        "hello" => Some((200, json!({"worker": RUN}).to_string())),
        "claim" => Some((200, lease.to_string())),
        "leave" => tell.send(()).ok().map(|()| (204, String::new())),
        _ => None,
    });
    machine.run("", "pull c").expect(0, &[]);
    let state: serde_json::Value =
        serde_json::from_str(&machine.read("c/e/.academy.json")).unwrap();
    let url = state["server"].as_str().unwrap();
    let mut worker = machine.command("", &format!("worker --slots 1 --url {url}"));
    finish(worker.env("ACADEMY_WORKER_TOKEN", "any"), "").expect(2, &["upgrade the worker"]);
    assert!(left.try_recv().is_ok());
}
