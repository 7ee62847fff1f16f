//! A class's grades, from its learners' requests to its instructor's pages.

mod ended;
mod feedback;
mod mistakes;
mod permissions;
mod regrades;
mod scores;

use std::time::Duration;

use academy_course::{Course, Seed};
use academy_store::{ClassId, ClassRole, NewClass, Policy, Role, UserId};
use academy_trace::Status;
use serde_json::{Value, json};
use time::OffsetDateTime;

use crate::app::{TestWorker, tiny_course};
use crate::{Client, Reply, TestApp};

/// A class of the tiny course, whose one lesson has 6 points of questions and 10 of an exercise.
struct Room<'a> {
    app: &'a TestApp,
    class: ClassId,
    instructor: Client,
    worker: TestWorker,
}

struct Person {
    client: Client,
    id: UserId,
    seed: Seed,
}

impl<'a> Room<'a> {
    fn new(app: &'a TestApp, policy: Policy) -> Self {
        let (instructor, user) = app.signed_in(Role::Instructor);
        let class = NewClass {
            name: "Spring",
            course: "tiny",
            time_zone: "Asia/Tokyo",
            policy,
            synthetic: false,
            instructor: Some(user.id),
        };
        let room = Self {
            class: app.block_on(app.store.create_class(&class)).unwrap().id,
            worker: app.worker(),
            instructor,
            app,
        };
        room.assign(None, None);
        room
    }

    /// In hours from now.
    fn assign(&self, release: Option<i64>, due: Option<i64>) {
        let at = |hours| OffsetDateTime::now_utc() + time::Duration::hours(hours);
        let assigned = (self.app.store).assign(self.class, "copy", release.map(at), due.map(at));
        self.app.block_on(assigned).unwrap();
    }

    fn add(&self, role: ClassRole) -> Person {
        let (client, user) = self.app.signed_in(Role::Learner);
        let person = Person {
            client,
            id: user.id,
            seed: Seed(user.seed.cast_unsigned()),
        };
        self.enrol(&person, role);
        person
    }

    fn enrol(&self, person: &Person, role: ClassRole) {
        let added = self.app.store.add_member(self.class, person.id, role, "");
        self.app.block_on(added).unwrap();
    }

    fn learner(&self) -> Person {
        self.add(ClassRole::Learner)
    }

    fn sql(&self, sql: &str) {
        self.app.block_on(self.app.store.execute_for_test(sql));
    }

    fn path(&self, rest: &str) -> String {
        format!("/classes/{}{rest}", self.class)
    }

    /// The address of a learner's work on the exercise.
    fn work(&self, learner: &Person, rest: &str) -> String {
        self.path(&format!("/grades/{}/double{rest}", learner.id))
    }

    #[track_caller]
    fn page(&self, path: &str) -> String {
        let reply = self.instructor.get(path);
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.body
    }

    fn api(&self, rest: &str) -> Value {
        self.instructor
            .get(&format!("/api/v1{}", self.path(rest)))
            .json()
    }

    fn score(&self, learner: &Person, item: &str) -> Value {
        let grades = self.api("/grades");
        let mut learners = grades["learners"].as_array().unwrap().iter();
        learners.find(|it| it["id"] == learner.id.0).unwrap()["items"][item].clone()
    }

    /// Gives the run's id.
    fn submit(&self, learner: &Person, source: &str, status: Status) -> String {
        let run = learner.queue(source, true);
        self.worker.judge(status);
        run
    }

    /// Publishes the course with another choice as the key of its first question.
    fn change_key(&self) {
        self.publish(|text| {
            let text = text.replace("\"Bytes\", correct = true", "\"Bytes\", why = \"No.\"");
            text.replace("why = \"It cannot know their size.\"", "correct = true")
        });
    }

    fn publish(&self, edit: impl Fn(&str) -> String) {
        let files = tiny_course();
        let files = files.iter().map(|(path, text)| {
            let text = edit(text);
            (
                path.to_owned(),
                text.replace("A tiny course", "Mended").into(),
            )
        });
        let files = files.collect();
        self.app
            .block_on(self.app.store.publish("tiny", &files))
            .unwrap();
        until(|| {
            self.instructor
                .get("/api/v1/courses")
                .body
                .contains("Mended")
        });
    }
}

impl Person {
    fn queue(&self, source: &str, submit: bool) -> String {
        let body = json!({"source": source, "exercise": "tiny/double", "submit": submit});
        let reply = self.client.post_json("/api/v1/runs", &body);
        assert_eq!(reply.status, 201, "{}", reply.body);
        reply.json()["id"].as_str().unwrap().to_owned()
    }

    /// By the choices' texts. For an `order` question, in that order.
    fn choose(&self, question: &str, texts: &[&str]) {
        let course = Course::load(&tiny_course()).unwrap();
        let view = course.main().lessons[0]
            .question(question)
            .unwrap()
            .view(self.seed);
        let mut fields = Vec::new();
        for (text, place) in texts.iter().zip(1..) {
            let token = &view
                .choices
                .iter()
                .find(|it| it.text.text() == *text)
                .unwrap()
                .token;
            fields.push(("choice".to_owned(), token.clone()));
            fields.push((format!("place-{token}"), format!("{place}")));
        }
        let fields: Vec<_> = fields.iter().map(|(a, b)| (&**a, &**b)).collect();
        self.answer(question, &fields);
    }

    fn answer(&self, question: &str, fields: &[(&str, &str)]) {
        let reply =
            (self.client).post_form(&format!("/courses/tiny/copy/quiz/{question}?card"), fields);
        assert_eq!(reply.status, 200, "{}", reply.body);
    }
}

/// For what a server does in its own time.
#[track_caller]
fn until(mut holds: impl FnMut() -> bool) {
    for _ in 0..1200 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    panic!("it never happened");
}

#[track_caller]
fn shows(page: &str, texts: &[&str]) {
    for text in texts {
        assert!(page.contains(text), "{text:?} is not in:\n{page}");
    }
}

#[track_caller]
fn next_page(reply: &Reply) -> String {
    assert_eq!(reply.status, 303, "{}", reply.body);
    reply.header("location").unwrap().to_owned()
}
