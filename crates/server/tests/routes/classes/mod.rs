//! Who may use a course, and classes from their making to their rules.

mod access;
mod dates;
mod joining;
mod managing;
mod rules;
mod terminal;

use academy_store::{ClassId, Role, User};
use serde_json::{Value, json};

use crate::{Client, Reply, TestApp};

const LESSON: &str = "/courses/tiny/copy";
const STANDING: &str = "/api/v1/courses/tiny/exercises/double";
const PAST: &str = "2020-01-10T12:00";
const FUTURE: &str = "2190-01-10T12:00";

/// A class on the tiny course, made and run through its pages.
struct TestClass<'a> {
    app: &'a TestApp,
    id: ClassId,
    instructor: Client,
    owner: User,
}

impl<'a> TestClass<'a> {
    fn new(app: &'a TestApp) -> Self {
        Self::in_zone(app, "Asia/Tokyo")
    }

    fn in_zone(app: &'a TestApp, zone: &str) -> Self {
        let (instructor, owner) = app.signed_in(Role::Instructor);
        let fields = [("name", "Autumn"), ("course", "tiny"), ("time_zone", zone)];
        let created = instructor.post_form("/classes/new", &fields);
        let id = redirect(&created)
            .rsplit('/')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        Self {
            app,
            id,
            instructor,
            owner,
        }
    }

    fn at(&self, rest: &str) -> String {
        format!("/classes/{}{rest}", self.id)
    }

    fn get(&self, rest: &str) -> String {
        self.instructor.get(&self.at(rest)).body
    }

    fn post(&self, rest: &str, fields: &[(&str, &str)]) -> Reply {
        self.instructor.post_form(&self.at(rest), fields)
    }

    /// Makes it anew.
    fn link(&self) -> String {
        redirect(&self.post("/link", &[("open", "true")]));
        let token = self.app.block_on(self.app.store.class_link(self.id));
        format!("/join/{}", token.unwrap().unwrap())
    }

    fn enrol(&self, role: &str) -> (Client, User) {
        let (client, user) = self.app.signed_in(Role::Learner);
        redirect(&client.post(&self.link()));
        redirect(&self.post(&format!("/people/{}", user.id), &[("role", role)]));
        (client, user)
    }

    fn learner(&self) -> Client {
        self.enrol("learner").0
    }

    fn try_assign(&self, release: &str, due: &str) -> Reply {
        let fields = [
            ("assign-copy", "on"),
            ("release-copy", release),
            ("due-copy", due),
        ];
        self.post("/assignments", &fields)
    }

    fn assign(&self, release: &str, due: &str) {
        redirect(&self.try_assign(release, due));
    }

    fn try_rules(&self, rules: &[(&str, &str)]) -> Reply {
        let usual = [("name", "Autumn"), ("time_zone", "Asia/Tokyo")];
        self.post("/settings", &[&usual, rules].concat())
    }

    fn rules(&self, rules: &[(&str, &str)]) {
        redirect(&self.try_rules(rules));
    }

    fn extend(&self, user: &User, due: &str) -> Reply {
        let user = user.id.to_string();
        self.post(
            "/extensions",
            &[("user", &user), ("lesson", "copy"), ("due", due)],
        )
    }

    fn roster(&self, fields: &[(&str, &str)]) -> Reply {
        let part = |(name, value): &(&str, &str)| {
            format!("--cut\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
        };
        let body = fields.iter().map(part).collect::<String>() + "--cut--\r\n";
        let body = Some(("multipart/form-data; boundary=cut", body));
        self.instructor.send("POST", &self.at("/roster"), body)
    }

    /// Gives the personal link.
    fn invite(&self, email: &str, role: &str) -> String {
        let text = format!("Email,Name,Student ID\n{email},Listed Name,S1");
        redirect(&self.roster(&[("text", &text), ("role", role), ("confirm", "")]));
        let csv = self.get("/invitations.csv");
        let line = csv.lines().find(|line| line.starts_with(email)).unwrap();
        line[line.find("/join/").unwrap()..].to_owned()
    }
}

fn sql(app: &TestApp, statement: &str) {
    app.block_on(app.store.execute_for_test(statement));
}

fn set_access(app: &TestApp, access: &str) {
    sql(app, &format!("UPDATE courses SET access = '{access}'"));
}

fn code(submit: bool) -> Value {
    json!({"source": "void solve() {}", "exercise": "tiny/double", "submit": submit})
}

fn submit(client: &Client) -> Reply {
    client.post_json("/api/v1/runs", &code(true))
}

fn assignment(client: &Client) -> Value {
    client.get(STANDING).json()["assignment"].take()
}

#[track_caller]
fn redirect(reply: &Reply) -> &str {
    assert_eq!(reply.status, 303, "{}", reply.body);
    reply.header("location").unwrap()
}

#[track_caller]
fn shows(page: &str, text: &str) {
    assert!(page.contains(text), "{text:?} is not in:\n{page}");
}

#[track_caller]
fn lacks(page: &str, text: &str) {
    assert!(!page.contains(text), "{text:?} is in:\n{page}");
}

#[track_caller]
fn refused(reply: &Reply, status: u16, text: &str) {
    assert_eq!(reply.status, status, "{}", reply.body);
    shows(&reply.body, text);
}
