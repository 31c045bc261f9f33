//! The tables that end a run.

use super::table::{Table, at_least, throughput};
use crate::input::Reading;
use crate::report::analysis::caveats;
use crate::results::{Counts, Figure, Meta, Status, Tally};
use crate::support::text::{counted, duration, grouped, rate, significant};

/// `file: 50 records, nine-line grids; 50 titles or headers skipped`.
pub fn reading(reading: &Reading) -> String {
    let skipped = match reading.skipped {
        0 => String::new(),
        1 => "; 1 title or header skipped".into(),
        more => format!("; {} titles or headers skipped", grouped(more)),
    };
    format!(
        "{}: {}, {}{skipped}",
        reading.name,
        counted(reading.records, "record"),
        reading.form
    )
}

/// A table for each input that has rows. `tallies` are by input, then by solver.
pub fn run_summary(meta: &Meta, readings: &[Option<Reading>], tallies: &[Vec<Tally>]) -> String {
    let mut text = String::new();
    for (input, tallies) in readings
        .iter()
        .zip(tallies)
        .filter(|(_, tallies)| tallies[0].counts.total() > 0)
    {
        text += &format!("{}\n", input.as_ref().map(reading).unwrap_or_default());
        text += &table(meta, tallies).to_text();
        let names = meta.solvers.iter().map(|solver| solver.name.as_str());
        for line in outcomes(names.zip(tallies.iter().map(|tally| tally.counts))) {
            text += &format!("  {line}\n");
        }
        text.push('\n');
    }
    let any = |test: fn(&Tally) -> bool| tallies.iter().flatten().any(test);
    if any(|tally| tally.counts[Status::GaveUp] > 0) {
        text += "≥ and ≤ mark bounds: the solver gave up on some puzzles. Raise --timeout or --max-guesses.\n";
    }
    if any(Tally::is_shared) {
        text += "Solvers timed by batch have shared times, and so no percentiles.\n";
    }
    if any(|tally| tally.counts.faults() > 0) {
        text += "A solver with wrong or crashed rows gets no ratio.\n";
    }
    for warning in caveats(meta) {
        text += &format!("Warning: {warning}\n");
    }
    if meta.options.rounds > 1 {
        text += &format!(
            "Puzzles and outcomes add up all {} rounds.\n",
            meta.options.rounds
        );
    }
    if let Some(machine) = meta.machines.last() {
        let limit = meta.options.limit.map_or("all".into(), grouped);
        let (threads, wall) = (
            counted(machine.threads as u64, "thread"),
            duration(meta.wall_seconds * 1e9),
        );
        text += &format!(
            "Limit {limit}, {threads}, {}, {wall} in all. Puzzles/s is for one thread.\n",
            machine.simd
        );
    }
    text
}

/// One line for all solvers that have the same outcomes.
pub(super) fn outcomes<'a>(solvers: impl Iterator<Item = (&'a str, Counts)>) -> Vec<String> {
    let mut groups: Vec<(Counts, Vec<&str>)> = Vec::new();
    for (name, counts) in solvers {
        match groups.iter_mut().find(|group| group.0 == counts) {
            Some(group) => group.1.push(name),
            None => groups.push((counts, vec![name])),
        }
    }
    match &groups[..] {
        [(counts, _)] => vec![format!("outcomes: {counts}")],
        _ => groups
            .iter()
            .map(|(counts, names)| format!("outcomes of {}: {counts}", names.join(", ")))
            .collect(),
    }
}

fn table(meta: &Meta, tallies: &[Tally]) -> Table {
    let ranked = |tally: &Tally| tally.mean_ns().filter(|_| tally.counts.faults() == 0);
    let exact = tallies
        .iter()
        .filter_map(ranked)
        .filter(|mean| !mean.bound && mean.value > 0.0);
    let fastest = exact.map(|mean| mean.value).reduce(f64::min);
    let header = [
        "solver",
        "puzzles",
        "gave up",
        "mean",
        "median",
        "p99",
        "max",
        "guesses",
        "puzzles/s",
        "ratio",
    ];
    let mut table = Table::new(&header, &[0]);
    for (solver, tally) in meta.solvers.iter().zip(tallies) {
        let ratio = ranked(tally).zip(fastest).map(|(mean, best)| Figure {
            value: mean.value / best,
            ..mean
        });
        let gave_up = tally.counts[Status::GaveUp];
        let mut row = vec![
            solver.name.clone(),
            grouped(tally.counts.total()),
            grouped(gave_up),
        ];
        let times = [
            tally.mean_ns(),
            tally.quantile_ns(0.5),
            tally.quantile_ns(0.99),
            tally.quantile_ns(1.0),
        ];
        row.extend(times.map(|time| at_least(time, duration)));
        row.extend([
            at_least(tally.mean_guesses(), significant),
            throughput(tally.mean_ns()),
            at_least(ratio, rate),
        ]);
        table.rows.push(row);
    }
    table
}
