//! A report's timeline in the Trace Event Format, which Perfetto and `chrome://tracing` open.
//!
//! The host, the streams and the engines are three "processes", so each operation is there
//! twice. An arrow leads from a call to what it issued.

use std::collections::{BTreeMap, HashMap};

use academy_i18n::Locale;
use academy_trace::{
    Backend, Call, Direction, Line, Message, Micros, Operation, OperationKind, Report, TimingSource,
};
use axum::Json;
use axum::http::header::CONTENT_DISPOSITION;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::{Error, Result};

const MAX_CODE_CHARS: usize = 160;
const ENGINES: [&str; 4] = ["upload", "compute", "download", "local"];
/// A viewer takes a thread with its process's id for the main one, so these lie apart.
const FIRST_THREAD: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Track {
    Host(u32),
    Stream(u32),
    Engine(usize),
}

impl Track {
    fn process(self) -> (u32, &'static str) {
        match self {
            Self::Host(_) => (1, "trace-host"),
            Self::Stream(_) => (2, "trace-streams"),
            Self::Engine(_) => (3, "trace-engines"),
        }
    }

    fn name(self, locale: Locale) -> String {
        locale.message(&match self {
            Self::Host(0) => Message::new("wb-lane-host"),
            Self::Host(thread) => Message::new("trace-thread").with("number", thread),
            Self::Stream(0) => Message::new("wb-lane-default-stream"),
            Self::Stream(stream) => Message::new("wb-lane-stream").with("number", stream),
            Self::Engine(engine) => Message::new(format!("wb-lane-{}", ENGINES[engine])),
        })
    }
}

/// In whole nanoseconds, as a viewer keeps them: two that touch must not overlap once rounded.
#[derive(Clone)]
struct Slice<'a> {
    start: i64,
    end: i64,
    name: &'a str,
    category: &'static str,
    args: Value,
    /// The id of the call that it is, or that issued it.
    call: u32,
}

fn nanos(time: Micros) -> i64 {
    (time.0 * 1e3).round() as i64
}

fn micros(nanos: i64) -> f64 {
    nanos as f64 / 1e3
}

fn call_slice(call: &Call) -> Slice<'_> {
    Slice {
        start: nanos(call.start_us),
        end: nanos(call.end_us.max(call.start_us)),
        name: &call.name,
        category: "call",
        args: json!({"error": call.error, "stream": call.stream, "bytes": call.bytes}),
        call: call.id.0,
    }
}

/// With its engine.
fn operation_slice(operation: &Operation) -> (Slice<'_>, usize) {
    let (category, engine) = match (operation.kind, operation.direction) {
        (OperationKind::Kernel, _) => ("kernel", 1),
        (OperationKind::Memset, _) => ("memset", 3),
        (_, Some(Direction::HostToDevice)) => ("copy", 0),
        (_, Some(Direction::DeviceToHost)) => ("copy", 2),
        _ => ("copy", 3),
    };
    let (name, mut args) = match &operation.launch {
        Some(it) => (
            it.name.as_str(),
            json!({"grid": it.grid, "block": it.block, "shared_bytes": it.shared_bytes}),
        ),
        None => (
            operation.direction.map_or(category, Direction::as_str),
            json!({"bytes": operation.bytes, "host_memory": operation.host_memory}),
        ),
    };
    args["stream"] = operation.stream.into();
    let slice = Slice {
        start: nanos(operation.start_us),
        end: nanos(operation.end_us.max(operation.start_us)),
        name,
        category,
        args,
        call: operation.call.0,
    };
    (slice, engine)
}

/// The format lets one thread's slices nest but not overlap, so those that do get further rows.
fn rows(mut slices: Vec<Slice<'_>>) -> Vec<Vec<Slice<'_>>> {
    slices.sort_by_key(|slice| (slice.start, slice.end));
    let mut rows: Vec<Vec<Slice<'_>>> = Vec::new();
    for slice in slices {
        let is_free = |row: &Vec<Slice<'_>>| row.last().is_some_and(|it| it.end <= slice.start);
        match rows.iter().position(is_free) {
            Some(row) => rows[row].push(slice),
            None => rows.push(vec![slice]),
        }
    }
    rows
}

fn tracks<'a>(report: &'a Report, source: &str, timing: &str) -> BTreeMap<Track, Vec<Slice<'a>>> {
    let lines: Vec<_> = source.lines().collect();
    let mut tracks = BTreeMap::<_, Vec<_>>::new();
    let mut add = |track, mut slice: Slice<'a>, line: Option<Line>| {
        let code = line.and_then(|line| lines.get((line as usize).checked_sub(1)?));
        let code = code.map(|code| code.trim().chars().take(MAX_CODE_CHARS).collect::<String>());
        (slice.args["line"], slice.args["code"]) = (line.into(), code.into());
        slice.args["timing"] = timing.into();
        if let Value::Object(args) = &mut slice.args {
            args.retain(|_, value| !value.is_null());
        }
        tracks.entry(track).or_default().push(slice);
    };
    for call in &report.calls {
        add(Track::Host(call.thread), call_slice(call), call.line);
    }
    for operation in &report.operations {
        let (slice, engine) = operation_slice(operation);
        add(Track::Engine(engine), slice.clone(), operation.line);
        add(Track::Stream(operation.stream), slice, operation.line);
    }
    tracks
}

fn convert(report: &Report, source: &str, locale: Locale) -> Value {
    let device = report.device.as_ref().map_or("", |device| &device.name);
    // A run that was stopped has a timeline, and no timing to say where that came from.
    let modelled = match &report.timing {
        Some(timing) => timing.source == TimingSource::Modelled,
        None => (report.device.as_ref()).is_none_or(|it| it.backend != Backend::Gpu),
    };
    let timing = if modelled { "modelled" } else { "measured" };
    let mut label = locale.message(&Message::new(format!("trace-{timing}")).with("device", device));
    if report.omitted.calls + report.omitted.operations > 0 {
        label = format!("{label} · {}", locale.text("trace-cut"));
    }
    let tracks = tracks(report, source, timing);
    // Viewers drop what lies before zero.
    let origin = (tracks.values().flatten()).fold(0, |least, slice| slice.start.min(least));

    let (mut events, mut flows) = (Vec::new(), Vec::new());
    let (mut issuers, mut tid, mut named) = (HashMap::new(), FIRST_THREAD, 0);
    for (track, slices) in tracks {
        let (pid, process) = track.process();
        if std::mem::replace(&mut named, pid) != pid {
            let name = format!("{} · {label}", locale.text(process));
            events.extend(metadata("process", pid, pid as usize, &name));
        }
        for row in rows(slices) {
            tid += 1;
            events.extend(metadata("thread", pid, tid, &track.name(locale)));
            for slice in row {
                let at = (pid, tid, slice.start - origin);
                match (track, issuers.get(&slice.call)) {
                    (Track::Host(_), _) => drop(issuers.insert(slice.call, at)),
                    (Track::Stream(_), Some(&from)) if from.2 <= at.2 => flows.push([from, at]),
                    _ => {}
                }
                events.push(json!({
                    "ph": "X", "pid": pid, "tid": tid, "name": slice.name, "cat": slice.category,
                    "ts": micros(at.2), "dur": micros(slice.end - slice.start), "args": slice.args,
                }));
            }
        }
    }
    for (id, ends) in flows.into_iter().enumerate() {
        events.extend(
            ["s", "f"]
                .into_iter()
                .zip(ends)
                .map(|(phase, (pid, tid, at))| {
                    // `bp` binds the arrow's head to the slice around it, and not to the next one.
                    json!({
                        "ph": phase, "bp": "e", "id": id + 1, "name": "issue", "cat": "issue",
                        "pid": pid, "tid": tid, "ts": micros(at),
                    })
                }),
        );
    }
    json!({
        "displayTimeUnit": "ns",
        "otherData": {"device": device, "timing": timing, "omitted": report.omitted},
        "traceEvents": events,
    })
}

/// A process's or thread's name, and its place in the list.
fn metadata(of: &str, pid: u32, tid: usize, name: &str) -> [Value; 2] {
    let facts = [("name", json!(name)), ("sort_index", json!(tid))];
    facts.map(|(fact, value)| {
        let name = format!("{of}_{fact}");
        json!({"ph": "M", "pid": pid, "tid": tid, "name": name, "args": {fact: value}})
    })
}

pub(crate) fn has_timeline(report: &Report) -> bool {
    !(report.calls.is_empty() && report.operations.is_empty())
}

/// `name` goes into a header, so it is ours and never a visitor's.
pub(crate) async fn download(
    report: Report,
    source: String,
    locale: Locale,
    name: &str,
) -> Result<Response> {
    if !has_timeline(&report) {
        return Err(Error::NoTimeline);
    }
    // The longest timeline makes 25,000 events.
    let write = move || Json(convert(&report, &source, locale)).into_response();
    let json = tokio::task::spawn_blocking(write).await;
    let attachment = format!("attachment; filename=\"{name}.trace.json\"");
    let headers = [(CONTENT_DISPOSITION, attachment)];
    Ok((headers, json.map_err(Error::internal)?).into_response())
}
