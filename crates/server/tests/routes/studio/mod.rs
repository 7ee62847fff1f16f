//! The studio. The test plays the worker here; the browser's tests have the real one.

mod editing;
mod permissions;
mod publishing;
mod shaping;
mod versions;

use academy_course::CourseFiles;
use academy_store::{Role, User};
use academy_trace::protocol::{Outcome, Task};
use academy_trace::{Backend, CheckResult, Device, Message, Report, Status};
use serde_json::{Value, json};

use crate::app::TestWorker;
use crate::{Client, Reply, TestApp};

const LESSON: &str = "lessons/first-copy/lesson.md";
const SOLUTION: &str = "exercises/double/solution.cu";
const API: &str = "/api/v1/studio/courses/mine";
const PAGES: &str = "/studio/courses/mine";
const PUBLICATIONS: &str = "/api/v1/studio/publications";

/// An instructor, at work on the course `mine`.
struct Writer {
    client: Client,
    user: User,
}

impl Writer {
    fn new(app: &TestApp) -> Self {
        Self::with_role(app, Role::Instructor)
    }

    fn with_role(app: &TestApp, role: Role) -> Self {
        let (client, user) = app.signed_in(role);
        Self { client, user }
    }

    fn with_draft(app: &TestApp) -> Self {
        let writer = Self::new(app);
        let made = multipart(
            &writer.client,
            "/studio/new",
            &[("id", "mine"), ("title", "Mine")],
            &[],
        );
        assert_eq!(made.header("location"), Some(PAGES), "{}", made.body);
        writer
    }

    /// With version 1, which is public and came from the command line.
    fn with_course(app: &TestApp, worker: &TestWorker) -> Self {
        let writer = Self::new(app);
        let started = writer.upload(&template(), "?access=public");
        assert_eq!(writer.finish(worker, &started)["state"], "published");
        writer
    }

    fn upload(&self, files: &CourseFiles, query: &str) -> Reply {
        let body = Some(("application/zip", files.to_zip("mine").unwrap()));
        self.client
            .send_bytes("POST", &format!("{PUBLICATIONS}{query}"), body)
    }

    /// Of a reply of the API, or of a form.
    fn follow(&self, started: &Reply) -> Value {
        let id = match started.header("location") {
            Some(address) => address.rsplit('=').next().unwrap().to_owned(),
            None => started.json()["id"]
                .as_str()
                .expect(&started.body)
                .to_owned(),
        };
        self.client.get(&format!("{PUBLICATIONS}/{id}")).json()
    }

    fn finish(&self, worker: &TestWorker, started: &Reply) -> Value {
        work(worker, self.follow(started)["total"].as_u64().unwrap());
        self.follow(started)
    }

    fn draft(&self) -> Value {
        self.client.get(API).json()
    }

    fn file(&self, path: &str) -> Value {
        self.client.get(&format!("{API}/files/{path}")).json()
    }

    fn text(&self, path: &str) -> String {
        self.file(path)["text"].as_str().expect(path).to_owned()
    }

    fn put(&self, path: &str, text: &str, revision: &Value) -> Reply {
        let body = json!({"text": text, "revision": revision});
        self.client.put_json(&format!("{API}/files/{path}"), &body)
    }

    fn append(&self, path: &str, more: &str) {
        let saved = self.put(
            path,
            &(self.text(path) + more),
            &self.file(path)["revision"],
        );
        assert_eq!(saved.status, 200, "{}", saved.body);
    }

    fn change(&self, change: Value) -> Reply {
        self.client.post_json(&format!("{API}/changes"), &change)
    }

    fn post(&self, tab: &str, fields: &[(&str, &str)]) -> Reply {
        self.client.post_form(&format!("{PAGES}/{tab}"), fields)
    }

    /// The hash that the Publish form holds.
    fn seen(&self) -> String {
        let zip = self.client.download(&format!("{API}/archive"));
        CourseFiles::from_zip(&zip).unwrap().hash().to_string()
    }

    fn publish(&self, more: &[(&str, &str)]) -> Reply {
        let seen = self.seen();
        self.post(
            "publish",
            &[&[("action", "publish"), ("seen", &seen)], more].concat(),
        )
    }

    fn add_author(&self, other: &Self) {
        let added = self.post("settings", &[("email", other.user.email.as_ref().unwrap())]);
        assert_eq!(added.status, 303, "{}", added.body);
    }
}

fn template() -> CourseFiles {
    CourseFiles::template("mine", "Mine")
}

fn edited(files: &CourseFiles, path: &str, edit: impl Fn(&str) -> String) -> CourseFiles {
    let files = files.iter().map(|(file, text)| {
        let text = if file == path {
            edit(text)
        } else {
            text.to_owned()
        };
        (file.to_owned(), text.into_bytes())
    });
    CourseFiles::new(files).unwrap()
}

fn saying(words: &str) -> CourseFiles {
    edited(&template(), LESSON, |text| format!("{text}- {words}\n"))
}

fn lesson_page(client: &Client) -> Reply {
    client.get("/courses/mine/first-copy")
}

/// `files` are a field, a file's name and its content.
fn multipart(
    client: &Client,
    path: &str,
    fields: &[(&str, &str)],
    files: &[(&str, &str, &[u8])],
) -> Reply {
    let fields =
        (fields.iter()).map(|(name, value)| (format!("name=\"{name}\""), value.as_bytes()));
    let files = (files.iter())
        .map(|(name, file, content)| (format!("name=\"{name}\"; filename=\"{file}\""), *content));
    let mut body = Vec::new();
    for (names, content) in fields.chain(files) {
        body.extend(format!("--edge\r\nContent-Disposition: form-data; {names}\r\n\r\n").bytes());
        body.extend([content, b"\r\n"].concat());
    }
    body.extend(b"--edge--\r\n");
    client.send_bytes(
        "POST",
        path,
        Some(("multipart/form-data; boundary=edge", body)),
    )
}

/// Ends so many jobs as a real worker would for the template: only what starts as its solution passes.
fn work(worker: &TestWorker, jobs: u64) {
    let device = Device {
        name: "Test GPU".to_owned(),
        backend: Backend::Gpu,
    };
    let failed = |id: &str| CheckResult {
        id: id.to_owned(),
        passed: false,
        message: String::new(),
        text: Message::new("site-done"),
        title: String::new(),
        title_text: Message::new("site-done"),
        quantity: None,
        modelled: false,
    };
    for _ in 0..jobs {
        let lease = worker.claim();
        let Task::Run(job) = &lease.task else {
            panic!("not a run")
        };
        let mut report = Report::new(Status::Passed, Some(device.clone()));
        if job.exercise.is_none() {
            (report.status, report.exit_code) = (Status::Ran, Some(0));
        } else if !job.source.starts_with(template().get(SOLUTION).unwrap()) {
            (report.status, report.checks) =
                (Status::Failed, vec![failed("output"), failed("bytes-up")]);
        }
        assert_eq!(
            worker
                .finish(&lease, Outcome::Report(Box::new(report)))
                .status,
            204
        );
    }
}
