//! How often, and how many at once, may call the model.

use std::io::Write;
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use academy_store::{Caller, Refused};

use super::mock::{STREAM, text};
use super::*;

fn fallback(client: &Client) -> Value {
    ask(client, QUESTION, json!({}))["fallback"].take()
}

#[test]
fn questions_sent_at_once_to_two_servers_do_not_get_past_the_allowance() {
    let (app, mock) = with_model(|model| model.allowances.daily_per_learner = 1);
    let mut settings = mock.settings();
    settings.allowances.daily_per_learner = 1;
    let urls = [
        app.url.clone(),
        app.add_server(|config| config.tutor_model = Some(settings)),
    ];
    let session = app.learner().cookie("academy-session").unwrap();
    let askers = (0..12).map(|number| {
        let client = Client::new(&urls[number % 2]);
        client.set_cookie("academy-session", &session);
        thread::spawn(move || fallback(&client))
    });
    let askers: Vec<_> = askers.collect();
    let refused = askers
        .into_iter()
        .map(|it| it.join().unwrap())
        .filter(|it| it == "allowance");
    assert_eq!((refused.count(), mock.all().len()), (11, 1));
    assert_eq!(fallback(&app.learner()), Value::Null);
}

#[test]
fn guests_share_one_allowance_the_site_has_one_too_and_both_return_next_day() {
    let (app, mock) = with_model(|model| {
        (
            model.allowances.daily_per_learner,
            model.allowances.daily_in_all,
        ) = (1, 2);
    });
    assert_eq!(fallback(&app.anonymous()), Value::Null);
    assert_eq!(fallback(&app.anonymous()), "allowance");
    assert_eq!(fallback(&app.learner()), Value::Null);
    assert_eq!(fallback(&app.learner()), "site-allowance");
    app.block_on(
        app.store
            .execute_for_test("UPDATE tutor_calls SET day = day - 1"),
    );
    assert_eq!(fallback(&app.anonymous()), Value::Null);

    let public = app.add_server(|config| {
        (config.tutor_model, config.guests_may_run) = (Some(mock.settings()), false);
    });
    assert_eq!(fallback(&Client::new(&public)), "sign-in");
    assert_eq!(mock.all().len(), 3);
}

#[test]
fn a_reader_who_leaves_stops_the_model_and_frees_its_place() {
    let (app, mock) = with_model(|model| {
        (model.idle_timeout, model.total_timeout) =
            (Duration::from_hours(1), Duration::from_hours(1));
        model.allowances.at_once = 1;
    });
    for accept in ["text/event-stream", "application/json"] {
        let (client, hung_up) = (
            app.learner(),
            mock.stalls_after([STREAM, &text("So far")].concat()),
        );
        let body = json!({"question": QUESTION, "course": "tiny"}).to_string();
        let mut reader = TcpStream::connect(app.url.trim_start_matches("http://")).unwrap();
        let request = format!(
            "POST {TUTOR} HTTP/1.1\r\nhost: localhost\r\naccept: {accept}\r\ncookie: academy-session={}\r\n\
             content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            client.cookie("academy-session").unwrap(),
            body.len(),
        );
        reader.write_all(request.as_bytes()).unwrap();
        mock.next();
        assert_eq!(fallback(&app.learner()), "busy");

        drop(reader);
        hung_up.recv_timeout(Duration::from_mins(2)).unwrap();
        while !client
            .get(CONVERSATION)
            .body
            .contains("You stopped this answer")
        {
            thread::sleep(Duration::from_millis(20));
        }
        mock.says("Next.");
        assert_eq!(ask(&client, QUESTION, json!({}))["allowance_left"], 38);
        mock.next();
    }
}

#[test]
fn a_call_whose_server_died_is_given_back() {
    let app = TestApp::start();
    let caller = Caller::Account(app.signed_in(Role::Learner).1.id);
    let mut allowances = Mock::start().settings().allowances;
    allowances.daily_per_learner = 1;
    let reserve = |longest| {
        app.block_on(app.store.reserve_model_call(&caller, allowances, longest))
            .unwrap()
    };
    assert!(reserve(Duration::ZERO).is_ok());
    assert!(reserve(Duration::from_hours(1)).is_ok());
    assert_eq!(reserve(Duration::ZERO).err(), Some(Refused::OwnAllowance));
}
