//! As much of a browser as the tests need: it keeps cookies, and follows no redirect.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use ureq::http::{HeaderMap, Request, Response};
use ureq::{Agent, Body};

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    url: String,
    headers: Vec<(String, String)>,
    cookies: RefCell<BTreeMap<String, String>>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: String,
    headers: HeaderMap,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    /// The status and the code of an API error, such as `404 not-found`.
    #[track_caller]
    pub fn refusal(&self) -> String {
        let error = &self.json()["error"];
        let message = error["message"].as_str().unwrap_or("api-");
        assert!(
            !message.starts_with("api-") && !message.contains("{$"),
            "{self:?}"
        );
        format!("{} {}", self.status, error["code"].as_str().unwrap())
    }
}

impl Client {
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(120)));
        Self {
            agent: config.build().into(),
            url: url.to_owned(),
            headers: Vec::new(),
            cookies: RefCell::default(),
        }
    }

    /// A copy, cookies included, that also sends this header.
    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut copy = self.clone();
        copy.headers.push((name.to_owned(), value.to_owned()));
        copy
    }

    pub fn with_bearer(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    pub fn cookie(&self, name: &str) -> Option<String> {
        self.cookies.borrow().get(name).cloned()
    }

    pub fn set_cookie(&self, name: &str, value: &str) {
        let mut cookies = self.cookies.borrow_mut();
        cookies.insert(name.to_owned(), value.to_owned());
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, None)
    }

    pub fn post(&self, path: &str) -> Reply {
        self.send("POST", path, None)
    }

    pub fn post_form(&self, path: &str, fields: &[(&str, &str)]) -> Reply {
        let mut form = form_urlencoded::Serializer::new(String::new());
        let body = form.extend_pairs(fields).finish();
        self.send(
            "POST",
            path,
            Some(("application/x-www-form-urlencoded", body)),
        )
    }

    pub fn post_json(&self, path: &str, body: &impl Serialize) -> Reply {
        self.send("POST", path, Some(json_body(body)))
    }

    pub fn put_json(&self, path: &str, body: &impl Serialize) -> Reply {
        self.send("PUT", path, Some(json_body(body)))
    }

    /// `body` is a media type and the text.
    pub fn send(&self, method: &str, path: &str, body: Option<(&str, String)>) -> Reply {
        let body = body.map(|(media_type, text)| (media_type, text.into_bytes()));
        self.send_bytes(method, path, body)
    }

    pub fn download(&self, path: &str) -> Vec<u8> {
        let mut response = self.open("GET", path, None);
        assert_eq!(response.status(), 200);
        response.body_mut().read_to_vec().unwrap()
    }

    pub fn send_bytes(&self, method: &str, path: &str, body: Option<(&str, Vec<u8>)>) -> Reply {
        let (parts, mut body) = self.open(method, path, body).into_parts();
        Reply {
            status: parts.status.as_u16(),
            body: String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned(),
            headers: parts.headers,
        }
    }

    /// The data of each server-sent event, as it arrives.
    pub fn events(&self, path: &str) -> impl Iterator<Item = Value> + use<> {
        let response = self.open("GET", path, None);
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        lines.filter_map(|line| serde_json::from_str(line.unwrap().strip_prefix("data:")?).ok())
    }

    fn open(&self, method: &str, path: &str, body: Option<(&str, Vec<u8>)>) -> Response<Body> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url));
        for (name, value) in &self.headers {
            request = request.header(name, value);
        }
        let cookies = self.cookies.borrow().clone().into_iter();
        let cookies: Vec<_> = cookies
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        request = request.header("cookie", cookies.join("; "));
        let response = match body {
            Some((media_type, text)) => {
                let request = request.header("content-type", media_type);
                self.agent.run(request.body(text).unwrap())
            }
            None => self.agent.run(request.body(()).unwrap()),
        };
        let response = response.unwrap();
        for line in response.headers().get_all("set-cookie") {
            let pair = line.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.set_cookie(name, value);
        }
        response
    }
}

fn json_body(body: &impl Serialize) -> (&'static str, String) {
    ("application/json", serde_json::to_string(body).unwrap())
}
