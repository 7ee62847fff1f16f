//! Every route, tried by every role against `rules.txt`.
//!
//! Whoever a rule admits must get in, so the request is a real one. Whoever it does not must be
//! refused, with nothing changed. And in no answer at all may anyone read another's words, nor may
//! any request of a stranger to the class change a row that is not their own.

mod world;

use std::collections::BTreeSet;

use crate::{Reply, TestApp};
use Who::*;
use world::{SECRETS, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Who {
    Anonymous,
    Guest,
    /// It holds a worker's token.
    Worker,
    /// A learner in no class.
    Outsider,
    /// Another instructor.
    Rival,
    Classmate,
    /// The learner whose work it is.
    Owner,
    Assistant,
    /// Of the class, and the course's author.
    Instructor,
    Admin,
}

impl Who {
    fn admitted(self, rule: &Rule) -> bool {
        match rule.who {
            // The API refuses a token that is not a user's.
            "anyone" => self != Worker || !rule.route.starts_with("/api/v1/"),
            "nobody" => false,
            "worker" => self == Worker,
            "accounts" => self >= Outsider,
            "instructors" => matches!(self, Rival | Instructor | Admin),
            "class" => self >= Classmate,
            "learners" => matches!(self, Classmate | Owner),
            "owner" => self == Owner,
            "staff" => self >= Assistant,
            "instructor" => self >= Instructor,
            "author" => self == Instructor,
            "admin" => self == Admin,
            unknown => panic!("no such rule: {unknown}"),
        }
    }
}

struct Rule {
    method: &'static str,
    route: &'static str,
    who: &'static str,
    query: &'static str,
    body: &'static str,
}

fn rules() -> Vec<Rule> {
    let lines = include_str!("rules.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rule = |line: &'static str| {
        let mut words = line.split(' ').peekable();
        Rule {
            method: words.next().unwrap(),
            route: words.next().unwrap(),
            who: words.next().unwrap(),
            query: words.next_if(|it| it.starts_with('?')).unwrap_or_default(),
            body: words.next().unwrap_or_default(),
        }
    };
    lines.map(rule).collect()
}

fn send(world: &World, who: Who, rule: &Rule) -> Reply {
    let media_type = match rule.route.starts_with("/api/") {
        true => "application/json",
        false => "application/x-www-form-urlencoded",
    };
    let body = (media_type, world.fill(rule.route, rule.body));
    let body = matches!(rule.method, "POST" | "PUT" | "PATCH").then_some(body);
    let path = world.fill(rule.route, rule.route) + rule.query;
    // A copy, so that no cookie outlasts the request.
    world.people[&who].0.clone().send(rule.method, &path, body)
}

fn is_refusal(reply: &Reply) -> bool {
    let to_sign_in = (reply.header("location")).is_some_and(|it| it.starts_with("/sign-in"));
    to_sign_in || matches!(reply.status, 401 | 403 | 404 | 410)
}

#[test]
fn every_route_has_a_rule() {
    let (app, rules) = (TestApp::start(), rules());
    let routes = app.block_on(academy_server::routes_for_test(app.store.clone()));
    let ruled = BTreeSet::from_iter(rules.iter().map(|rule| rule.route));
    let routes = BTreeSet::from_iter(routes.iter().map(String::as_str));
    let unmatched = Vec::from_iter(routes.symmetric_difference(&ruled));
    assert!(
        unmatched.is_empty(),
        "only in the router or in rules.txt: {unmatched:#?}"
    );

    let worker = app.worker().client;
    for route in routes {
        for method in ["GET", "POST", "PUT", "PATCH", "DELETE"] {
            if rules
                .iter()
                .any(|it| (it.method, it.route) == (method, route))
            {
                continue;
            }
            let client = match route.starts_with("/worker/") {
                true => worker.clone(),
                false => app.anonymous(),
            };
            let body = ["POST", "PUT", "PATCH"].contains(&method);
            let body = body.then(|| ("application/json", String::new()));
            let reply = client.send(method, &route.replace(['{', '*', '}'], ""), body);
            assert_eq!(reply.status, 405, "{method} {route} has no rule");
        }
    }
}

#[test]
fn nobody_reads_or_changes_what_is_not_theirs() {
    let (world, mut faults, mut read) = (World::new(), Vec::new(), BTreeSet::new());
    for rule in rules() {
        let mut fault = |who: &dyn std::fmt::Debug, what: String| {
            faults.push(format!("{} {} as {who:?}: {what}", rule.method, rule.route));
        };
        // Those who are refused go first, so that one look at the database does for them all.
        let (admitted, refused): (Vec<Who>, Vec<Who>) =
            world.people.keys().partition(|who| who.admitted(&rule));
        let mut ask = |who: Who, fault: &mut dyn FnMut(&dyn std::fmt::Debug, String)| {
            let reply = send(&world, who, &rule);
            if is_refusal(&reply) == who.admitted(&rule) || reply.status >= 500 {
                fault(&who, format!("answered {}", reply.status));
            }
            // Whoever has the link is told what they would be joining.
            let is_link = rule.route.starts_with("/join/");
            for (index, (words, readers)) in SECRETS.into_iter().enumerate() {
                if !reply.body.contains(words) || is_link && index < 2 {
                    continue;
                }
                read.insert(words);
                if !readers.contains(&who) {
                    fault(&who, format!("read {words}"));
                }
            }
        };
        refused.iter().for_each(|&who| ask(who, &mut fault));
        let changes = world.undo();
        if !changes.is_empty() {
            fault(&refused, format!("changed {changes}"));
        }
        for &who in &admitted {
            ask(who, &mut fault);
            let is_last_stranger = admitted.iter().rfind(|it| **it < Owner) == Some(&who);
            if rule.method == "GET" && !is_last_stranger && who < Admin {
                continue;
            }
            let changes = world.undo();
            let is_anothers = |change: &&str| {
                let [_, owner, how] = Vec::from_iter(change.split(':'))[..] else {
                    return false;
                };
                let mut people = world.people.iter();
                let owner = people.find(|(_, it)| it.1.is_some_and(|id| id.to_string() == owner));
                match owner {
                    Some((&owner, _)) if rule.method == "GET" => owner >= Owner,
                    Some((&owner, _)) => owner != who,
                    None => how == "gone",
                }
            };
            if let Some(change) = changes.split(' ').find(is_anothers).filter(|_| who < Owner) {
                fault(&who, format!("changed {change}"));
            }
        }
        world.undo();
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert_eq!(
        read.len(),
        SECRETS.len(),
        "only these were ever shown: {read:?}"
    );
}
