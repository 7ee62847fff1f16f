//! A model's answers, and every way in which an endpoint can let us down.

use std::io::Write;
use std::time::Duration;

use super::mock::{DONE, STREAM, event, text};
use super::*;

/// Each event's name and data.
fn streamed(client: &Client) -> Vec<(String, Value)> {
    let client = client.with_header("accept", "text/event-stream");
    let reply = try_ask(&client, QUESTION, json!({}));
    assert_eq!(reply.header("content-type"), Some("text/event-stream"));
    let events = reply.body.split("\n\n");
    let events = events.filter_map(|it| it.strip_prefix("event: ")?.split_once("\ndata: "));
    events
        .map(|(name, data)| (name.to_owned(), serde_json::from_str(data).unwrap()))
        .collect()
}

#[track_caller]
fn assert_falls_back(client: &Client, reason: &str) {
    let reply = ask(client, QUESTION, json!({}));
    assert_eq!(
        (&reply["mode"], &reply["fallback"]),
        (&json!("course"), &json!(reason))
    );
    assert_says(
        &reply,
        &[
            "this answer is from the course",
            "It joins the two memories",
        ],
    );
    assert!(!reply.to_string().contains("Half an"));
    assert_eq!(reply["allowance_left"], 40);
}

#[test]
fn an_answer_is_streamed_marked_and_kept_even_when_it_comes_a_byte_at_a_time() {
    let (app, mock) = with_model(|model| {
        model.key = Some("the-key".to_owned().into());
        model.parameters =
            serde_json::from_str(r#"{"top_k": 3, "max_tokens": null, "stream": false}"#).unwrap();
    });
    let thought = event(json!({"reasoning_content": "Hmm"}), None);
    let whole = [
        STREAM,
        &thought,
        &text("バス"),
        &text("です🙂"),
        &event(json!({}), Some("stop")),
    ]
    .concat();
    mock.does(move |stream| {
        whole
            .bytes()
            .for_each(|byte| drop(stream.write_all(&[byte])))
    });
    let client = app.learner();
    let events = streamed(&client);
    let names: Vec<_> = events.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(
        (names, &events[0].1["text"]),
        (vec!["text", "text", "done"], &json!("バス"))
    );
    let reply = &events[2].1;
    assert_says(reply, &["バスです🙂", "Written by the AI model mock"]);
    assert_eq!(
        (&reply["mode"], &reply["allowance_left"]),
        (&json!("model"), &json!(39))
    );
    assert_eq!(reply["sources"][0]["lesson"], "copy");
    assert_eq!(
        client.get(CONVERSATION).json()["exchanges"][0]["html"],
        reply["html"]
    );

    let request = mock.next();
    assert!(request.head.starts_with("POST /v1/chat/completions "));
    assert!(request.head.contains("authorization: Bearer the-key\r\n"));
    let fields = ["model", "stream", "top_k"].map(|name| &request.body[name]);
    assert_eq!(
        (json!(fields), request.body.get("max_tokens")),
        (json!(["mock", true, 3]), None)
    );
    let page = client.get("/tutor?course=tiny").body;
    assert!(page.contains("go to the AI model mock, on this server") && !page.contains("the-key"));
}

#[test]
fn an_answer_can_bring_code_but_no_markup_image_or_foreign_link() {
    let (app, mock) = with_model(|_| {});
    mock.says(
        "<script>a()</script>\n\n<b onclick=a()>b</b> ![c](https://x.example/c.png) \
         [d](https://x.example) [e](/sign-out) [bus](/courses/tiny/copy#bus)\n\n```cuda\nk<<<1, 1>>>();\n```",
    );
    let reply = ask(&app.learner(), QUESTION, json!({}));
    let html = reply["html"].as_str().unwrap();
    for absent in ["<script", "<b ", "<img", "x.example", "/sign-out"] {
        assert!(!html.contains(absent), "{html}");
    }
    assert!(
        html.contains(r#"<a href="/courses/tiny/copy#bus">bus</a>"#)
            && html.contains("&lt;&lt;&lt;")
    );
}

#[test]
fn a_refusal_or_a_broken_stream_gives_the_courses_answer_and_costs_nothing() {
    let (app, mock) = with_model(|_| {});
    let (client, elsewhere) = (app.learner(), Mock::start());
    let status = |line: &str| format!("HTTP/1.1 {line}\r\ncontent-length: 2\r\n\r\n{{}}");
    let after_half = |rest: &str| [STREAM, &text("Half an"), rest].concat();
    let moved = |code| {
        status(&format!(
            "{code} Moved\r\nlocation: {}/chat/completions",
            elsewhere.url
        ))
    };
    for (response, reason) in [
        (status("429 Too Many Requests"), "busy"),
        (status("401 Unauthorized"), "failed"),
        (status("500 Internal Server Error"), "failed"),
        (status("200 OK"), "failed"),
        (moved(302), "failed"),
        (moved(307), "failed"),
        (String::new(), "failed"),
        ("not HTTP\r\n\r\n".to_owned(), "failed"),
        ([STREAM, &text(" "), DONE].concat(), "failed"),
        (after_half(""), "failed"),
        (after_half("data: {\"choices\": [{\"del"), "failed"),
        (after_half("data: <html>\n\ndata: [DONE]\n\n"), "failed"),
        (
            after_half("data: {\"error\": {\"message\": \"no\"}}\n\ndata: [DONE]\n\n"),
            "failed",
        ),
        (
            after_half(&event(json!({}), Some("content_filter"))),
            "declined",
        ),
        (
            [STREAM, &event(json!({"refusal": "No."}), None), DONE].concat(),
            "declined",
        ),
    ] {
        mock.sends(response);
        assert_falls_back(&client, reason);
    }
    assert!(elsewhere.all().is_empty());

    mock.sends([after_half("data: \"").as_bytes(), b"\xff\xfe\"\n\n"].concat());
    let events = streamed(&client);
    assert_eq!(
        (&events[0].1["text"], &events[1].1["fallback"]),
        (&json!("Half an"), &json!("failed"))
    );
}

#[test]
fn an_endless_stream_ends() {
    let (app, mock) = with_model(|model| model.answer_tokens = 100);
    let client = app.learner();
    for piece in ["x".repeat(4096), format!(": {}\n", "x".repeat(4096))] {
        mock.repeats(piece, Duration::ZERO);
        assert_falls_back(&client, "failed");
    }
    mock.repeats(text("語"), Duration::ZERO);
    let reply = ask(&client, QUESTION, json!({}));
    assert_eq!(
        reply["answer"].as_str().unwrap().matches('語').count(),
        800 / 3
    );
    assert!(reply["html"].as_str().unwrap().contains("cut off"));
}

#[test]
fn silence_and_dawdling_each_have_their_time_out() {
    // The other time-outs are longer than the client's patience, so they cannot be what ends it.
    let (short, long) = (Duration::from_millis(300), Duration::from_hours(1));
    let (app, mock) = with_model(|model| (model.idle_timeout, model.total_timeout) = (short, long));
    for start in [String::new(), [STREAM, &text("Half an")].concat()] {
        let hung_up = mock.stalls_after(start);
        assert_falls_back(&app.learner(), "timed-out");
        hung_up.recv().unwrap();
    }
    let (app, mock) = with_model(|model| (model.idle_timeout, model.total_timeout) = (long, short));
    mock.repeats(": still here\n\n".to_owned(), Duration::from_millis(20));
    assert_falls_back(&app.learner(), "timed-out");
}

#[test]
fn a_hint_comes_from_its_author_and_not_from_the_model() {
    let (app, mock) = with_model(|_| {});
    let reply = ask(&app.learner(), "hint please", json!({"exercise": "double"}));
    assert_says(&reply, &["Use sizeof."]);
    assert_eq!(
        (&reply["fallback"], &reply["allowance_left"]),
        (&Value::Null, &json!(40))
    );
    assert!(mock.all().is_empty());
}
