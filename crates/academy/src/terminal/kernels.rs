//! The lines of kernels on which inspection counted something costly.

use std::io::{self, Write};

use academy_i18n::Locale;
use academy_trace::{AccessIntent, AccessProfile, LineProfile, MemorySpace, Report};

use super::{padded, say};

const MAX_LINES: usize = 8;
/// A figure is listed from this many times the least that it could be.
const COSTLY: f64 = 2.0;

pub(super) fn write_notable_lines(
    out: &mut impl Write,
    locale: Locale,
    report: &Report,
) -> io::Result<()> {
    let mut notable = Vec::new();
    for kernel in report.profiles.iter().filter(|kernel| !kernel.library) {
        for line in &kernel.lines {
            let accesses = line.accesses.iter().filter_map(|it| access(locale, it));
            let figures = accesses.chain(divergence(locale, line));
            for (cost, mut text) in figures.filter(|(cost, _)| *cost >= COSTLY) {
                if kernel.sampled {
                    text = say!(locale, "sampled", figure = text);
                }
                let place = padded(&say!(locale, "line", line = line.line), 9);
                notable.push((cost, format!("{place} {}: {text}", kernel.name)));
            }
        }
    }
    if notable.is_empty() {
        return Ok(());
    }
    notable.sort_by(|a, b| b.0.total_cmp(&a.0));
    // One kernel, launched alike from several lines.
    notable.dedup();
    let title = if report.inspected_smaller {
        "inside-smaller"
    } else {
        "inside"
    };
    writeln!(out, "{}", say!(locale, title))?;
    for (_, row) in notable.iter().take(MAX_LINES) {
        writeln!(out, "  {row}")?;
    }
    if notable.len() > MAX_LINES {
        writeln!(
            out,
            "  {}",
            say!(locale, "more", count = notable.len() - MAX_LINES)
        )?;
    }
    writeln!(out)
}

fn access(locale: Locale, access: &AccessProfile) -> Option<(f64, String)> {
    let verb = match access.intent {
        AccessIntent::Read => "reads",
        AccessIntent::Write => "writes",
        AccessIntent::Atomic => "atomics",
    };
    let each = |count: u64| count as f64 / access.requests.max(1) as f64;
    let (taken, ideal) = (each(access.transactions), each(access.ideal_transactions));
    let cost = access.transactions as f64 / access.ideal_transactions.max(1) as f64;
    let (accesses, tenths) = (say!(locale, verb), |number: f64| format!("{number:.1}"));
    let text = match access.space {
        MemorySpace::Global => {
            say!(
                locale,
                "sectors",
                accesses = accesses,
                taken = tenths(taken),
                ideal = tenths(ideal)
            )
        }
        MemorySpace::Shared => say!(
            locale,
            "conflicts",
            accesses = accesses,
            ways = tenths(cost)
        ),
        MemorySpace::Local | MemorySpace::Constant => return None,
    };
    Some((cost, text))
}

/// It is costly once half of the branches split their warp.
fn divergence(locale: Locale, line: &LineProfile) -> Option<(f64, String)> {
    let share = line.divergent_branches as f64 / line.branches as f64;
    let text = say!(
        locale,
        "divergence",
        percent = format!("{:.0}", share * 100.0)
    );
    (line.branches > 0).then_some((1.0 + 2.0 * share, text))
}
