//! The platform's own checks, which a report lists only when they fail.

use academy_trace::{Backend, Bytes, Direction, Ending, Message, Micros};

use super::Outcome;
use crate::{Grading, Trial};

/// Below this a copy may travel inside a command, and its time says little.
const LARGE: Bytes = Bytes::mib(1);

pub fn failures(grading: &Grading<'_>) -> impl Iterator<Item = (&'static str, Outcome)> {
    let emulated = grading.trace.device.backend == Backend::Emulator;
    let when = |failed: bool, id: &str| failed.then(|| Message::new(id));
    let altered = grading
        .trials
        .iter()
        .find_map(|it| it.altered_input.as_ref());
    let any =
        |test: fn(&Grading<'_>, &Trial) -> bool| grading.trials.iter().any(|it| test(grading, it));
    [
        ("completed", incomplete(grading)),
        (
            "inputs",
            altered.map(|name| Message::new("inputs-altered").with("name", name)),
        ),
        ("finished", when(any(works_off_the_clock), "finished-late")),
        (
            "records",
            when(!emulated && any(beats_the_link), "records-impossible"),
        ),
        (
            "requires-gpu",
            when(emulated && grading.requires_gpu, "requires-gpu-missing"),
        ),
    ]
    .into_iter()
    .filter_map(|(id, text)| Some((id, Outcome::new(false, &format!("check-{id}"), text?))))
}

/// A crash or a limit has its own status and finding.
fn incomplete(grading: &Grading<'_>) -> Option<Message> {
    match grading.trace.ending {
        Ending::Exited { code } if !grading.completed => {
            Some(Message::new("completed-early").with("code", code))
        }
        Ending::Exited { code } if code != 0 => {
            Some(Message::new("completed-code").with("code", code))
        }
        _ => None,
    }
}

fn works_off_the_clock(grading: &Grading<'_>, trial: &Trial) -> bool {
    let mut calls = trial.host_calls(grading.trace);
    trial.changed_late || calls.any(|it| is_before(it.start_us, trial.start))
}

/// On the emulator's clock a first call can begin at the very moment that `solve` does, and that
/// moment has been through JSON, which may change its last bit.
fn is_before(call: Micros, start: Micros) -> bool {
    const NANOSECOND: Micros = Micros(0.001);
    call + NANOSECOND < start
}

/// No honest record moves data faster than the wires can.
fn beats_the_link(grading: &Grading<'_>, trial: &Trial) -> bool {
    let link = &grading.profile.link;
    let measured = link.pinned_up.gbps.max(link.pinned_down.gbps);
    let ceiling = link
        .theoretical_gbps
        .unwrap_or(measured * 2.0)
        .max(measured)
        * 1.25;
    let too_fast = |bytes: Bytes, time: Micros| bytes >= LARGE && bytes.rate(time) > ceiling;
    [Direction::HostToDevice, Direction::DeviceToHost]
        .into_iter()
        .any(|direction| {
            let mut copies = trial
                .operations(grading.trace)
                .filter(|it| it.direction == Some(direction));
            too_fast(copies.clone().map(|it| it.bytes).sum(), trial.time)
                || copies.any(|it| too_fast(it.bytes, it.duration()))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_at_the_very_start_of_solve_is_on_the_clock() {
        for moment in [0.1_f64, 55.487_311_737_721_23, 9e6] {
            assert!(!is_before(Micros(moment), Micros(moment.next_up())));
            assert!(is_before(Micros(moment), Micros(moment + 0.01)));
        }
    }
}
