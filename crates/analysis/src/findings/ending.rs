//! A program that did not end by itself.

use academy_trace::{Backend, Ending, Finding, Limit, Limits, Line, Message, Severity, Trace};

pub fn finding(trace: &Trace, limits: &Limits) -> Option<Finding> {
    let error = |kind: &str, line: Option<Line>, text: Message| {
        Some(Finding::new(kind, Severity::Error, line, text))
    };
    match trace.ending {
        Ending::Exited { .. } => None,
        Ending::Crashed {
            stack_overflow: true,
            line,
            ..
        } => error(
            "stack-overflow",
            line,
            Message::new("finding-stack-overflow"),
        ),
        Ending::Crashed { signal, line, .. } => {
            let id = match signal {
                6 => "finding-crash-abort",
                7 | 11 => "finding-crash-memory",
                8 => "finding-crash-arithmetic",
                _ => "finding-crash-other",
            };
            error("host-crash", line, Message::new(id).with("signal", signal))
        }
        Ending::OverLimit { limit, line } => {
            let kernel = unfinished_launch(trace).filter(|_| limit == Limit::KernelTime);
            let lines = line.or(kernel);
            Some(over_limit(limit, lines, limits, trace.device.backend))
        }
        Ending::Unsupported { ref feature, line } => {
            let text = Message::new("finding-unsupported").with("feature", feature);
            error("unsupported", line, text)
        }
        Ending::Tampered => error(
            "records-overwritten",
            None,
            Message::new("finding-tampered"),
        ),
    }
}

/// The emulator could not follow a GPU's run to its end, which is no fault of the program's.
pub fn inspection_stopped(trace: &Trace) -> Option<Finding> {
    let (line, text) = match trace.inspected.as_ref()?.stopped.as_ref()? {
        Ending::Unsupported { feature, line } => (
            *line,
            Message::new("finding-inspection-unsupported").with("feature", feature),
        ),
        _ => (None, Message::new("finding-inspection-too-large")),
    };
    Some(Finding::new(
        "inspection-incomplete",
        Severity::Note,
        line,
        text,
    ))
}

fn unfinished_launch(trace: &Trace) -> Option<Line> {
    let finished: std::collections::HashSet<_> =
        trace.operations.iter().map(|it| it.call).collect();
    let mut launches = trace.calls.iter().filter(|it| it.is_launch());
    (launches.find(|it| it.error.is_none() && !finished.contains(&it.id)))?.line
}

pub fn over_limit(limit: Limit, line: Option<Line>, limits: &Limits, backend: Backend) -> Finding {
    let seconds = |milliseconds: u64| (milliseconds as f64 / 1e3).to_string();
    let run_time = seconds(limits.run_ms(backend));
    let (kind, allowed) = match limit {
        Limit::Source => ("source-size", limits.source_bytes.to_string()),
        Limit::CompileTime => ("compile-time", seconds(limits.compile_ms)),
        Limit::CompileMemory => ("compile-memory", limits.compile_memory_bytes.to_string()),
        Limit::HostTime => ("host-time", run_time),
        Limit::KernelTime => ("kernel-time", run_time),
        Limit::Output => ("output", limits.output_bytes.to_string()),
        Limit::Processes => ("processes", String::new()),
        Limit::Threads => ("threads", limits.threads.to_string()),
        Limit::CudaCalls => ("cuda-calls", limits.cuda_calls.to_string()),
        Limit::Timeline => ("timeline", String::new()),
        Limit::Contexts => ("contexts", String::new()),
        Limit::HostMemory => ("host-memory", limits.host_memory_bytes.to_string()),
        Limit::PinnedMemory => ("pinned-memory", limits.pinned_memory_bytes.to_string()),
        Limit::ManagedMemory => ("managed-memory", limits.managed_memory_bytes.to_string()),
        Limit::DeviceMemory => ("device-memory", limits.device_memory_bytes.to_string()),
    };
    let text = Message::new(format!("finding-limit-{kind}"))
        .with("limit", allowed)
        .with("backend", backend.as_str());
    Finding::new(&format!("limit-{kind}"), Severity::Error, line, text)
}
