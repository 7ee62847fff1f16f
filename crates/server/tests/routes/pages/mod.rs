//! The HTML pages, as a browser with no script meets them.

mod accounts;
mod administration;
mod learning;
mod own_data;
mod predictions;
mod quiz;

use academy_course::{Answer, Course, QuestionKind, Seed};
use academy_store::User;

use crate::app::tiny_course;
use crate::{Client, Reply};

const LESSON: &str = "/courses/tiny/copy";

#[track_caller]
fn assert_shows(page: &str, text: &str) {
    assert!(page.contains(text), "{text:?} is not in:\n{page}");
}

#[track_caller]
fn assert_lacks(page: &str, text: &str) {
    assert!(!page.contains(text), "{text:?} is in:\n{page}");
}

#[track_caller]
fn redirect(reply: &Reply) -> &str {
    assert_eq!(reply.status, 303, "{}", reply.body);
    reply.header("location").unwrap()
}

/// The value of the last `attribute` before `text`, such as the `href` of a link with that text.
#[track_caller]
fn attribute_before<'a>(page: &'a str, text: &str, attribute: &str) -> &'a str {
    assert_shows(page, text);
    let before = page.split_once(text).unwrap().0;
    let value = before.rsplit_once(&format!(" {attribute}=\"")).unwrap().1;
    value.split_once('"').unwrap().0
}

/// One question's part of the lesson.
fn card(client: &Client, question: &str) -> String {
    let page = client.get(LESSON).body;
    let from = page.split_once(&format!("id=\"quiz-{question}\"")).unwrap();
    from.1.split_once("</form>").unwrap().0.to_owned()
}

fn answer(client: &Client, question: &str, fields: &[(&str, &str)]) -> Reply {
    client.post_form(&format!("{LESSON}/quiz/{question}"), fields)
}

fn right_answer(user: &User, question: &str) -> (QuestionKind, Answer) {
    let course = Course::load(&tiny_course()).unwrap();
    let question = course.main().lessons[0].question(question).unwrap();
    let seed = Seed(user.seed.cast_unsigned());
    (question.kind, question.right_answer(seed).unwrap())
}

fn answer_rightly(client: &Client, user: &User, question: &str) {
    let fields: Vec<(String, String)> = match right_answer(user, question) {
        (_, Answer::Text(text)) => vec![("answer".into(), text)],
        (QuestionKind::Order, Answer::Choices(tokens)) => (tokens.iter().zip(1..))
            .map(|(token, place): (_, u32)| (format!("place-{token}"), place.to_string()))
            .collect(),
        (_, Answer::Choices(tokens)) => tokens.into_iter().map(|t| ("choice".into(), t)).collect(),
    };
    let fields: Vec<_> = fields.iter().map(|(a, b)| (&**a, &**b)).collect();
    redirect(&answer(client, question, &fields));
}
