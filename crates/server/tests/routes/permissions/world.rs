//! One of everything that somebody owns, with words in it that nobody else may be shown.

use std::collections::BTreeMap;

use academy_store::{ClassRole, NewClass, Policy, Role, UserId};
use academy_trace::Status;
use serde_json::{Value, json};

use super::Who::{self, *};
use crate::{Client, Reply, TestApp};

const CLASS: &str = "zebra-class";
const WORK: &str = "zebra-submission";
const FEEDBACK: &str = "zebra-feedback";
const PRIVATE: &str = "zebra-private";
const DRAFT: &str = "zebra-draft";
const EMAIL: &str = "zebra-address@example.org";

/// The words, and who may read them.
pub const SECRETS: [(&str, &[Who]); 7] = [
    (CLASS, &[Owner, Classmate, Assistant, Instructor, Admin]),
    (
        "A tiny course",
        &[Owner, Classmate, Assistant, Instructor, Admin],
    ),
    (WORK, &[Owner, Assistant, Instructor, Admin]),
    (FEEDBACK, &[Owner, Assistant, Instructor, Admin]),
    (EMAIL, &[Owner, Assistant, Instructor, Admin]),
    (PRIVATE, &[Owner]),
    (DRAFT, &[Instructor, Admin]),
];

pub struct World {
    pub app: TestApp,
    pub people: BTreeMap<Who, (Client, Option<UserId>)>,
    /// The start of a route, a name in braces, and its value there. The first that fits is used.
    values: Vec<(&'static str, &'static str, String)>,
}

#[track_caller]
fn done(reply: Reply) -> Reply {
    assert!(reply.status < 400, "{}", reply.body);
    reply
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

impl World {
    pub fn new() -> Self {
        let app = TestApp::with(|it| it.metrics_token = Some("a token".to_owned().into()));
        let ask = |sql: &str| app.block_on(app.store.ask_for_test(sql));
        let worker = app.worker();
        let mut people = BTreeMap::from([
            (Anonymous, (app.anonymous(), None)),
            (Worker, (worker.client.clone(), None)),
        ]);
        for (who, role) in [
            (Outsider, Role::Learner),
            (Classmate, Role::Learner),
            (Owner, Role::Learner),
            (Assistant, Role::Learner),
            (Instructor, Role::Instructor),
            (Rival, Role::Instructor),
            (Admin, Role::Admin),
        ] {
            let (client, user) = app.signed_in(role);
            people.insert(who, (client, Some(user.id)));
        }
        let guest = app.anonymous();
        done(guest.put_json("/api/v1/playground/draft", &json!({"source": "a guest's"})));
        let guest_id = ask("SELECT id::text FROM users WHERE email IS NULL").parse();
        people.insert(Guest, (guest, guest_id.ok()));
        let id = |who: Who| people[&who].1.unwrap();
        let (owner, instructor) = (&people[&Owner].0, &people[&Instructor].0);

        let class = NewClass {
            name: CLASS,
            course: "tiny",
            time_zone: "UTC",
            policy: Policy::default(),
            synthetic: false,
            instructor: Some(id(Instructor)),
        };
        let class = app.block_on(app.store.create_class(&class)).unwrap().id;
        for (who, role) in [
            (Owner, ClassRole::Learner),
            (Classmate, ClassRole::Learner),
            (Assistant, ClassRole::Assistant),
        ] {
            let added = app.store.add_member(class, id(who), role, "");
            app.block_on(added).unwrap();
        }
        let assigned = app.store.assign(class, "copy", None, None);
        app.block_on(assigned).unwrap();
        app.block_on(app.store.set_class_link(class, true)).unwrap();
        app.block_on(app.store.execute_for_test(&format!(
            "UPDATE users SET email = '{EMAIL}' WHERE id = {};
             INSERT INTO course_authors VALUES ('tiny', {});
             INSERT INTO extensions VALUES ({class}, 'copy', {0}, now())",
            id(Owner),
            id(Instructor),
        )));

        let run = |client: &Client, path: &str, body: Value| {
            let id = text(&done(client.post_json(path, &body)).json()["id"]);
            worker.judge(Status::Passed);
            id
        };
        let submission = json!({"source": WORK, "exercise": "tiny/double", "submit": true});
        let submission = run(owner, "/api/v1/runs", submission);
        run(owner, "/api/v1/runs", json!({ "source": PRIVATE }));
        let shown = run(owner, "/api/v1/runs", json!({"source": "for all to see"}));
        let share = |run: &str| app.block_on(app.store.share(id(Owner), run.parse().unwrap()));
        let (shared, _) = (share(&shown).unwrap(), share(&submission).unwrap());
        let private = json!({ "source": PRIVATE });
        done(owner.put_json("/api/v1/playground/draft", &private));
        done(owner.put_json("/api/v1/courses/tiny/exercises/double/draft", &private));
        done(owner.post_json("/api/v1/shelf", &private));
        let question = json!({"question": PRIVATE, "course": "tiny", "lesson": "copy"});
        done(owner.post_json("/api/v1/tutor", &question));
        done(owner.post_form("/account/tokens", &[("name", PRIVATE)]));

        let work = format!("/classes/{class}/grades/{}/double", id(Owner));
        let (comment, score) = (
            [("body", FEEDBACK)],
            [("points", "3"), ("reason", FEEDBACK)],
        );
        done(instructor.post_form(&format!("{work}/comments"), &comment));
        done(instructor.post_form(&format!("{work}/override"), &score));
        let regrades = format!("/classes/{class}/regrades");
        done(instructor.post_form(&regrades, &[("item", "double")]));
        worker.judge(Status::Failed);

        let studio = "/api/v1/studio/courses/tiny";
        let file = format!("{studio}/files/lessons/copy/lesson.md");
        let mut lesson = instructor.get(&file).json();
        let edited =
            text(&lesson["text"]).replacen("## The bus", &format!("{DRAFT}\n\n## The bus"), 1);
        let edit = json!({"text": edited, "revision": lesson["revision"].take()});
        done(instructor.put_json(&file, &edit));
        let trial = json!({"file": "exercises/double/solution.cu"});
        let trial = run(instructor, &format!("{studio}/runs"), trial);
        let page = instructor.get("/studio/courses/tiny/publish").body;
        let (_, seen) = page.split_once(r#"name="seen" value=""#).unwrap();
        let check = [("action", "check"), ("seen", &seen[..64])];
        done(instructor.post_form("/studio/courses/tiny/publish", &check));
        let invited = [("role", "learner"), ("email", "")];
        done(people[&Admin].0.post_form("/admin/invitations", &invited));
        app.block_on((app.store).execute_for_test("UPDATE courses SET access = 'private'"));
        while ask("SELECT state::text FROM regrades") == "running"
            || ask("SELECT state::text FROM publications") == "checking"
        {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }

        let only = |table: &str| ask(&format!("SELECT id::text FROM {table}"));
        let link = app.block_on(app.store.class_link(class)).unwrap().unwrap();
        let fixed = [
            ("/static", "*path", "css/site.css"),
            ("", "*path", "lessons/copy/lesson.md"),
            ("/courses", "id", "double"),
            ("", "course", "tiny"),
            ("", "lesson", "copy"),
            ("", "step", "bus"),
            ("", "page", "primer"),
            ("", "question", "size"),
            ("", "exercise", "double"),
            ("", "item", "double"),
            ("", "number", "1"),
            ("", "version", "1"),
            ("", "name", "coalescing"),
            ("", "table", "strides"),
        ];
        let mut values = Vec::from(fixed.map(|(start, name, value)| (start, name, value.into())));
        values.extend([
            ("/api/v1/runs", "id", submission.clone()),
            ("/api/v1/studio/courses", "id", trial),
            ("", "id", only("publications")),
            ("", "run", submission),
            ("/shared", "token", shared),
            ("/join", "token", link.to_string()),
            ("", "token", only("api_tokens")),
            ("", "class", class.to_string()),
            ("", "user", id(Owner).to_string()),
            ("", "learner", id(Owner).to_string()),
            ("", "comment", only("comments")),
            ("", "regrade", only("regrades")),
            ("", "invitation", only("site_invitations")),
        ]);
        app.block_on(app.store.execute_for_test(include_str!("snapshot.sql")));
        Self {
            app,
            people,
            values,
        }
    }

    /// `text` with this world's ids in it, as `route` means them.
    pub fn fill(&self, route: &str, text: &str) -> String {
        let values = self.values.iter().filter(|it| route.starts_with(it.0));
        values.fold(text.to_owned(), |text, (_, name, value)| {
            text.replace(&format!("{{{name}}}"), value)
        })
    }

    /// Puts the database back, and says what had changed.
    pub fn undo(&self) -> String {
        let undone = self.app.store.ask_for_test("SELECT kept.undo()");
        self.app.block_on(undone)
    }
}
