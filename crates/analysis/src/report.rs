//! Puts a report together.

use academy_trace::{
    Call, CallId, DeviceProfile, Ending, Inspection, Limits, Micros, Omitted, Operation, Report,
    Status, Timing, Trace,
};

use crate::checks::checks;
use crate::findings::{Run, findings};
use crate::what_if::explain_time;
use crate::{Grading, Trial};
use academy_model::statistics::{interquartile_range, median};

/// A whole program with no checks, as in the playground.
pub fn program_report(trace: &Trace, profile: &DeviceProfile, limits: &Limits) -> Report {
    let whole = Trial::of_program(trace);
    let mut report = describe(trace, profile, limits, &whole, Status::Ran);
    report.timing = Some(timing(trace, whole.time));
    report
}

pub fn exercise_report(grading: &Grading<'_>) -> Report {
    let (trace, judged) = (grading.trace, grading.judged());
    let checks = checks(grading);
    let times = || judged.iter().map(|trial| trial.time.0);
    let time = Micros(median(times()));
    let passed = grading.completed && !judged.is_empty() && checks.iter().all(|it| it.passed);

    // The timeline shows the call that went wrong, or else the typical one.
    let cut_short = (!grading.completed).then(|| unfinished(grading));
    let shown = (grading.trials.iter().find(|trial| !trial.is_sound()))
        .or(cut_short.as_ref())
        .or_else(|| judged.iter().find(|trial| trial.time == time));
    let status = if passed {
        Status::Passed
    } else {
        Status::Failed
    };
    let mut report = describe(
        trace,
        grading.profile,
        grading.limits,
        shown.unwrap_or(&unfinished(grading)),
        status,
    );
    let repeated = !grading.workload.arguments.is_empty();
    report.timing = (!judged.is_empty()).then(|| Timing {
        samples_us: times().filter(|_| repeated).map(Micros).collect(),
        spread_us: (judged.len() > 1).then(|| Micros(interquartile_range(times()))),
        reference_us: grading.reference,
        ..timing(trace, time)
    });
    report.checks = checks;
    report
}

/// Whatever came after the last call of `solve` that returned.
fn unfinished(grading: &Grading<'_>) -> Trial {
    let first = grading
        .trials
        .last()
        .map_or(0, |it| it.calls.end().0.saturating_add(1));
    let mut trial = Trial {
        calls: CallId(first)..=CallId(u32::MAX),
        ..Trial::of_program(grading.trace)
    };
    let first_call = trial.host_calls(grading.trace).next();
    trial.start = first_call.map_or(trial.start, |call| call.start_us);
    trial
}

fn timing(trace: &Trace, total_us: Micros) -> Timing {
    Timing {
        source: trace.device.backend.timing_source(),
        total_us: rounded(total_us),
        samples_us: Vec::new(),
        spread_us: None,
        reference_us: None,
    }
}

/// `status` is for a program that ended by itself.
fn describe(
    trace: &Trace,
    profile: &DeviceProfile,
    limits: &Limits,
    shown: &Trial,
    status: Status,
) -> Report {
    let (status, exit_code) = match trace.ending {
        Ending::Exited { code } => (status, Some(code)),
        Ending::Crashed { signal, .. } => (Status::Crashed, Some(signal.saturating_neg())),
        Ending::Tampered => (Status::Crashed, None),
        Ending::OverLimit { .. } => (Status::OverLimit, None),
        Ending::Unsupported { .. } => (Status::Unsupported, None),
    };
    let since = |moment: Micros| rounded((moment - shown.start).max(Micros(0.0)));
    let (operations, calls) = (shown.operations(trace), shown.host_calls(trace));
    let most = Report::MAX_TIMELINE_ITEMS;
    let mut report = Report {
        exit_code,
        stdout: trace.stdout.clone(),
        stderr: trace.stderr.clone(),
        omitted: Omitted {
            operations: operations.clone().count().saturating_sub(most),
            calls: calls.clone().count().saturating_sub(most),
        },
        operations: (operations.take(most))
            .map(|it| Operation {
                start_us: since(it.start_us),
                end_us: since(it.end_us),
                ..it.clone()
            })
            .collect(),
        calls: (calls.take(most))
            .map(|it| Call {
                start_us: since(it.start_us),
                end_us: since(it.end_us),
                ..it.clone()
            })
            .collect(),
        findings: findings(&Run::new(trace, profile, limits, shown)),
        inspection: match trace.inspected {
            Some(_) => Inspection::Done,
            None => Inspection::Skipped,
        },
        profiles: (trace.inspected.iter())
            .flat_map(|it| it.kernels.clone())
            .collect(),
        ..Report::new(status, Some(trace.device.clone()))
    };
    explain_time(&mut report, trace, shown, profile);
    report
}

/// No clock here resolves less than a nanosecond.
pub fn rounded(time: Micros) -> Micros {
    Micros((time.0 * 1e3).round() / 1e3)
}
