//! An endpoint on this machine that answers as a test tells it to, byte by byte.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use academy_server::ModelSettings;
use serde_json::{Value, json};

pub const STREAM: &str =
    "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n";
pub const DONE: &str = "data: [DONE]\n\n";

type Script = Arc<dyn Fn(&mut TcpStream) + Send + Sync>;

pub struct Received {
    pub head: String,
    pub body: Value,
}

impl Received {
    /// All messages, one after another.
    pub fn prompt(&self) -> String {
        let messages = self.body["messages"].as_array().unwrap().iter();
        messages.map(|it| it["content"].as_str().unwrap()).collect()
    }
}

pub struct Mock {
    pub url: String,
    script: Arc<Mutex<Script>>,
    received: Receiver<Received>,
}

pub fn event(delta: Value, reason: Option<&str>) -> String {
    format!(
        "data: {}\n\n",
        json!({"choices": [{"delta": delta, "finish_reason": reason}]})
    )
}

pub fn text(content: &str) -> String {
    event(json!({ "content": content }), None)
}

impl Mock {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (tell, received) = channel();
        let mock = Self {
            url: format!("http://{}/v1", listener.local_addr().unwrap()),
            script: Arc::new(Mutex::new(Arc::new(|_| {}))),
            received,
        };
        mock.says("A model's words.");
        let script = mock.script.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (script, tell) = (script.lock().unwrap().clone(), tell.clone());
                thread::spawn(move || {
                    stream.set_nodelay(true).unwrap();
                    drop(tell.send(read_request(&stream)));
                    script(&mut stream);
                });
            }
        });
        mock
    }

    pub fn settings(&self) -> ModelSettings {
        ModelSettings::new(self.url.parse().unwrap(), "mock".to_owned())
    }

    pub fn does(&self, script: impl Fn(&mut TcpStream) + Send + Sync + 'static) {
        *self.script.lock().unwrap() = Arc::new(script);
    }

    pub fn sends(&self, bytes: impl Into<Vec<u8>>) {
        let bytes = bytes.into();
        self.does(move |stream| drop(stream.write_all(&bytes)));
    }

    pub fn says(&self, answer: &str) {
        self.sends([STREAM, &text(answer), DONE].concat());
    }

    /// Sends `start`, and then nothing. The receiver hears when the other side hangs up.
    pub fn stalls_after(&self, start: String) -> Receiver<()> {
        let (tell, hung_up) = channel();
        self.does(move |stream| {
            drop(stream.write_all(start.as_bytes()));
            drop(stream.read(&mut [0]));
            _ = tell.send(());
        });
        hung_up
    }

    pub fn repeats(&self, piece: String, pause: Duration) {
        self.does(move |stream| {
            drop(stream.write_all(STREAM.as_bytes()));
            while stream.write_all(piece.as_bytes()).is_ok() {
                thread::sleep(pause);
            }
        });
    }

    /// Waits for a request.
    pub fn next(&self) -> Received {
        self.received.recv_timeout(Duration::from_mins(2)).unwrap()
    }

    /// The requests that have not been looked at yet.
    pub fn all(&self) -> Vec<Received> {
        self.received.try_iter().collect()
    }
}

fn read_request(stream: &TcpStream) -> Received {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(reader.read_line(&mut head).unwrap(), 0);
    }
    let length = head
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |it| it.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();
    let body = serde_json::from_slice(&body).unwrap_or_default();
    Received { head, body }
}
