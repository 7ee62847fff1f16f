//! A report as text for a terminal.

mod kernels;
mod spending;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use academy_i18n::Locale;
use academy_trace::{
    Backend, Finding, HostMemory, Micros, Operation, OperationKind, Report, Severity, Status,
    Timing, TimingSource,
};
pub(crate) use words::say;
pub use words::{Language, Plain, note, padded, print_json, printable, stdout};

const MAX_OPERATIONS: usize = 24;
const BAR_WIDTH: usize = 30;

pub fn write_report(
    out: &mut Plain<impl Write>,
    locale: Locale,
    file: &str,
    report: &Report,
) -> io::Result<()> {
    for (title, text) in [("stdout", &report.stdout), ("stderr", &report.stderr)] {
        if !text.is_empty() {
            writeln!(out, "{}\n{}\n", say!(locale, title), text.trim_end())?;
        }
    }
    if let (Some(timing), false) = (&report.timing, report.operations.is_empty()) {
        let source = source(locale, timing);
        writeln!(out, "{}", say!(locale, "timeline", source = source))?;
        let end = report
            .operations
            .iter()
            .map(|it| it.end_us)
            .fold(timing.total_us, Micros::max);
        for operation in report.operations.iter().take(MAX_OPERATIONS) {
            writeln!(out, "  {}", row(locale, operation, end))?;
        }
        let rest = report.operations.len().saturating_sub(MAX_OPERATIONS);
        let rest = rest.saturating_add(report.omitted.operations);
        if rest > 0 {
            writeln!(out, "  {}", say!(locale, "more", count = rest))?;
        }
        writeln!(out)?;
        if let Some(breakdown) = &report.breakdown {
            spending::write_breakdown(out, locale, breakdown, &source)?;
        }
        if let Some(what_if) = &report.what_if {
            spending::write_what_if(out, locale, what_if)?;
        }
    }
    kernels::write_notable_lines(out, locale, report)?;
    for finding in &report.findings {
        write_finding(out, locale, file, finding)?;
    }
    for check in &report.checks {
        let mark = say!(locale, if check.passed { "pass" } else { "fail" });
        let label = check
            .modelled
            .then(|| format!(" ({})", say!(locale, "modelled")));
        let (title, label) = (&check.title, label.unwrap_or_default());
        writeln!(out, "{mark}  {title}{label}: {}", check.message)?;
    }
    writeln!(out, "{}", summary(locale, report))
}

fn write_finding(
    out: &mut impl Write,
    locale: Locale,
    file: &str,
    finding: &Finding,
) -> io::Result<()> {
    let line = finding
        .lines
        .first()
        .map(|line| format!(":{line}"))
        .unwrap_or_default();
    // In every language, as editors look for these words.
    let severity = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    writeln!(out, "{file}{line}: {severity}: {}", finding.message)?;
    for line in finding.lines.iter().skip(1) {
        writeln!(
            out,
            "    {}",
            say!(locale, "see-also", place = format!("{file}:{line}"))
        )?;
    }
    if let Some(step) = &finding.lesson {
        writeln!(
            out,
            "    {}",
            say!(locale, "explained", title = step.title, url = step.url)
        )?;
    }
    Ok(())
}

pub fn summary(locale: Locale, report: &Report) -> String {
    let mut text = status_name(locale, report.status);
    if let Some(code) = report.exit_code.filter(|&code| code != 0) {
        text = say!(locale, "exit-code", status = text, code = code);
    }
    if let (Some(timing), Some(device)) = (&report.timing, &report.device) {
        let id = match device.backend {
            Backend::Gpu => "time-gpu",
            Backend::Emulator => "time-emulator",
        };
        let (time, source) = (timing.total_us, source(locale, timing));
        text = say!(
            locale,
            id,
            status = text,
            time = time,
            source = source,
            device = device.name
        );
        if let Some(spread) = timing.spread_us {
            let count = timing.samples_us.len();
            text = say!(
                locale,
                "median",
                summary = text,
                count = count,
                spread = spread
            );
        }
    }
    text
}

pub fn status_name(locale: Locale, status: Status) -> String {
    say!(locale, format!("status-{}", status.as_str()))
}

pub fn exit_code(status: Status) -> ExitCode {
    ExitCode::from(match status {
        Status::Ran | Status::Passed => 0,
        Status::Failed | Status::CompileError | Status::Crashed | Status::OverLimit => 1,
        Status::Unsupported | Status::PlatformError => crate::OUR_FAULT,
    })
}

fn source(locale: Locale, timing: &Timing) -> String {
    match timing.source {
        TimingSource::Measured => say!(locale, "measured"),
        TimingSource::Modelled => say!(locale, "modelled"),
    }
}

fn row(locale: Locale, operation: &Operation, end: Micros) -> String {
    let column = |time: Micros| ((time.0 / end.0 * BAR_WIDTH as f64) as usize).min(BAR_WIDTH - 1);
    let (from, to) = (column(operation.start_us), column(operation.end_us));
    let bar = format!(
        "{}{}",
        " ".repeat(from),
        "█".repeat(to.saturating_sub(from).max(1))
    );
    let (bytes, time) = (operation.bytes, operation.duration());
    let what = match (operation.kind, &operation.launch, operation.direction) {
        (OperationKind::Kernel, Some(launch), _) => say!(locale, "kernel", name = launch.name),
        (OperationKind::Copy, _, Some(direction)) => {
            let memory = operation.host_memory.map(|memory| match memory {
                HostMemory::Pinned => "memory-pinned",
                HostMemory::Pageable => "memory-pageable",
                HostMemory::Managed => "memory-managed",
            });
            let memory = memory.map_or_else(String::new, |id| format!(", {}", say!(locale, id)));
            let (direction, rate) = (say!(locale, direction.as_str()), bytes.rate(time));
            format!("{direction} {bytes}{memory}, {rate:.1} GB/s")
        }
        _ => format!("memset {bytes}"),
    };
    let line = operation.line.map(|line| say!(locale, "line", line = line));
    let line = padded(&line.unwrap_or_default(), 9);
    let (stream, time) = (
        say!(locale, "stream", stream = operation.stream),
        time.to_string(),
    );
    format!("{line} {stream} |{bar:<BAR_WIDTH$}| {time:>9}  {what}")
}
