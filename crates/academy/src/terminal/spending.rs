//! Where the time went, and what the model expects of a change.

use std::io::{self, Write};

use academy_i18n::Locale;
use academy_trace::{Activity, Bound, Breakdown, Changes, Nearness, Suggestion, WhatIf};

use super::{padded, say};

const MAX_SUGGESTIONS: usize = 3;
/// A smaller gain is within what a run's own repeats show.
const WORTHWHILE: f64 = 1.03;

pub(super) fn write_breakdown(
    out: &mut impl Write,
    locale: Locale,
    breakdown: &Breakdown,
    source: &str,
) -> io::Result<()> {
    writeln!(out, "{}", say!(locale, "breakdown", source = source))?;
    for part in &breakdown.parts {
        let name = match part.activity {
            Activity::Upload => "uploads",
            Activity::Kernels => "kernels",
            Activity::Download => "downloads",
            Activity::OtherCopies => "other-copies",
            Activity::Allocation => "allocation",
            Activity::Idle => "idle",
        };
        let share = 100.0 * part.time_us.0 / breakdown.total_us.0.max(f64::MIN_POSITIVE);
        let (name, time) = (padded(&say!(locale, name), 12), part.time_us.to_string());
        let limit =
            (part.limit).map_or_else(String::new, |it| format!("  {}", nearness(locale, it)));
        writeln!(out, "  {name} {time:>9} {share:>4.0}%{limit}")?;
    }
    writeln!(out)
}

fn nearness(locale: Locale, limit: Nearness) -> String {
    let id = match limit.bound {
        Bound::Link => "near-link",
        Bound::DeviceMemory => "near-memory",
        Bound::Arithmetic => "near-arithmetic",
    };
    say!(
        locale,
        id,
        achieved = format!("{:.1}", limit.achieved),
        share = format!("{:.0}", limit.share * 100.0),
        peak = format!("{:.0}", limit.peak),
    )
}

/// Only the changes that gain something.
pub(super) fn write_what_if(
    out: &mut impl Write,
    locale: Locale,
    what_if: &WhatIf,
) -> io::Result<()> {
    let gain = |it: &Suggestion| what_if.unchanged_us.0 / it.total_us.0;
    let gainful = (what_if.suggestions.iter()).filter(|it| gain(it) > WORTHWHILE);
    let best: Vec<_> = gainful.take(MAX_SUGGESTIONS).collect();
    if best.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "{}",
        say!(locale, "what-if", time = what_if.unchanged_us)
    )?;
    for suggestion in best {
        let what = padded(&changes(locale, &suggestion.changes), 24);
        let (time, gain) = (
            suggestion.total_us.to_string(),
            format!("{:.2}", gain(suggestion)),
        );
        let gain = match suggestion.pinning {
            Some(it) if it.in_total => {
                say!(locale, "gain-with-pinning", gain = gain, time = it.time_us)
            }
            Some(it) => say!(locale, "gain-after-pinning", gain = gain, time = it.time_us),
            None => say!(locale, "gain", gain = gain),
        };
        writeln!(out, "  {what} {time:>9}  {gain}")?;
    }
    writeln!(out)
}

fn changes(locale: Locale, changes: &Changes) -> String {
    let words = [
        changes.pinned.then(|| say!(locale, "change-pinned")),
        changes.batched.then(|| say!(locale, "change-batched")),
        (changes.streams).map(|it| say!(locale, "change-streams", count = it)),
        (changes.kernel_speed).map(|it| say!(locale, "change-speed", factor = it)),
        changes.link.map(|link| link.name().to_owned()),
        (changes.copy_engines).map(|it| say!(locale, "change-engines", count = it)),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" + ")
}

#[cfg(test)]
mod tests {
    use academy_trace::Micros;

    use super::*;

    #[test]
    fn a_change_that_gains_nothing_is_not_suggested() {
        let text = |total_us| {
            let changes = Changes {
                pinned: true,
                streams: Some(4),
                ..Changes::default()
            };
            let what_if = WhatIf {
                traced_us: Micros(90.0),
                unchanged_us: Micros(100.0),
                whole_program: true,
                adjustable: true,
                suggestions: vec![Suggestion {
                    changes,
                    total_us: Micros(total_us),
                    pinning: None,
                    replay: None,
                }],
            };
            let mut text = Vec::new();
            write_what_if(&mut text, Locale::ENGLISH, &what_if).unwrap();
            String::from_utf8(text).unwrap()
        };
        assert_eq!(
            text(40.0),
            "What if (modelled; 100.0 µs unchanged):\n  \
             pinned memory + 4 streams   40.0 µs  2.50x as fast\n\n"
        );
        assert_eq!([text(99.0), text(150.0)], ["", ""]);
    }
}
