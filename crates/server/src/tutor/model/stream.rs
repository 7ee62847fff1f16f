//! Reads the server-sent events of a chat completion, trusting nothing about them.

use std::io::{self, BufRead, Read};

use serde_json::Value;

use super::{Ending, Failure};

const MAX_LINE_BYTES: u64 = 64 * 1024;
/// Each token comes wrapped in a few hundred bytes, and a model may think before it writes.
const MAX_STREAM_BYTES: u64 = 8 * 1024 * 1024;

/// Hands over the answer piece by piece, `limit` bytes at most, while `tell` gives true.
pub(super) fn read(
    body: impl BufRead,
    limit: usize,
    mut tell: impl FnMut(&str) -> bool,
) -> Result<Ending, Failure> {
    let broken = |cause: &str| Failure::Broken(cause.to_owned());
    let mut body = body.take(MAX_STREAM_BYTES);
    let (mut room, mut has_text, mut line) = (limit, false, Vec::new());
    let ending = loop {
        // A whole line is whole characters, however the packets fell.
        line.clear();
        let read = (&mut body)
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line);
        match read.map_err(lost)? as u64 {
            0 => return Err(broken("the stream did not end as a completion does")),
            MAX_LINE_BYTES => return Err(broken("a line is too long")),
            _ => {}
        }
        let Some(data) = line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) else {
            continue;
        };
        match data {
            b"" => continue,
            b"[DONE]" => break Ending::Whole,
            _ => {}
        }
        let event: Value =
            serde_json::from_slice(data).map_err(|_| broken("an event is not JSON"))?;
        if !event["error"].is_null() {
            return Err(broken("the stream reported an error"));
        }
        let (delta, reason) = (
            &event["choices"][0]["delta"],
            &event["choices"][0]["finish_reason"],
        );
        let refuses = delta["refusal"].as_str().is_some_and(|it| !it.is_empty());
        if refuses || reason == "content_filter" {
            return Err(Failure::Declined);
        }
        let mut text = delta["content"].as_str().unwrap_or_default().to_owned();
        text.retain(|it| !it.is_control() || matches!(it, '\n' | '\t'));
        let kept = &text[..text.floor_char_boundary(room)];
        room -= kept.len();
        has_text |= !kept.trim().is_empty();
        if !kept.is_empty() && !tell(kept) {
            return Ok(Ending::Stopped);
        }
        match reason.as_str() {
            _ if kept.len() < text.len() => break Ending::Cut,
            Some("length") => break Ending::Cut,
            None | Some("") => {}
            Some(_) => break Ending::Whole,
        }
    };
    has_text
        .then_some(ending)
        .ok_or_else(|| broken("the answer is empty"))
}

fn lost(error: io::Error) -> Failure {
    ureq::Error::from(error).into()
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use serde_json::json;

    use super::*;

    fn event(text: &str) -> String {
        let event = json!({"choices": [{"delta": {"content": text}, "finish_reason": null}]});
        format!("data: {event}\r\n\r\n: a comment\n")
    }

    fn heard(bytes: &[u8], packet: usize, limit: usize) -> (String, Option<Ending>) {
        let mut all = String::new();
        let ending = read(BufReader::with_capacity(packet, bytes), limit, |text| {
            all += text;
            true
        });
        (all, ending.ok())
    }

    #[test]
    fn packets_of_any_size_give_the_same_text_and_any_early_end_is_a_failure() {
        let stream = event("転送") + &event(" 🙂\u{0}") + "data: [DONE]";
        for size in 1..stream.len() {
            let whole = heard(stream.as_bytes(), size, 100);
            assert_eq!(whole, ("転送 🙂".to_owned(), Some(Ending::Whole)));
            assert_eq!(heard(&stream.as_bytes()[..size], 7, 100).1, None);
        }
    }

    #[test]
    fn no_damaged_byte_gets_past_the_limit() {
        let stream = (event("転送") + &event("転送") + "data: [DONE]\n").into_bytes();
        assert_eq!(
            heard(&stream, 7, 10),
            ("転送転".to_owned(), Some(Ending::Cut))
        );
        for (at, byte) in (0..stream.len()).flat_map(|at| b"\0\n\"\\{\xff".map(|it| (at, it))) {
            let mut damaged = stream.clone();
            damaged[at] = byte;
            assert!(heard(&damaged, 7, 10).0.len() <= 10);
        }
    }
}
