//! The tables that end a run.

use super::table::{Table, at_least, throughput};
use crate::input::Reading;
use crate::jobs::benchmark::{InputSummary, Summary};
use crate::report::analysis::caveats;
use crate::results::{Counts, Figure, Meta, Status, Tally};
use crate::support::text::{counted, duration, grouped, rate, significant};
use std::fmt;

const HEADER: [&str; 10] = [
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

/// `file: 50 records, nine-line grids; 50 titles or headers skipped`.
pub fn reading(reading: &Reading) -> String {
    let skipped = match reading.skipped {
        0 => String::new(),
        1 => "; 1 title or header skipped".into(),
        more => format!("; {} titles or headers skipped", grouped(more)),
    };
    let records = counted(reading.records, "record");
    format!("{}: {records}, {}{skipped}", reading.name, reading.form)
}

impl fmt::Display for Summary {
    /// A table for each input that has rows, and then how to read them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for input in &self.inputs {
            if input.tallies[0].counts().total() > 0 {
                write_input(f, self, input)?;
            }
        }
        write_notes(f, self)?;
        write_conditions(f, &self.meta)
    }
}

fn write_input(f: &mut fmt::Formatter<'_>, run: &Summary, input: &InputSummary) -> fmt::Result {
    let title = input.reading.as_ref().map(reading);
    writeln!(f, "{}", title.unwrap_or_default())?;
    f.write_str(&table(run, &input.tallies).to_text())?;
    let counts = input.tallies.iter().map(Tally::counts);
    for line in outcomes(run.solvers().zip(counts)) {
        writeln!(f, "  {line}")?;
    }
    writeln!(f)
}

fn write_notes(f: &mut fmt::Formatter<'_>, run: &Summary) -> fmt::Result {
    if run.counts()[Status::GaveUp] > 0 {
        writeln!(
            f,
            "≥ and ≤ mark bounds: the solver gave up on some puzzles. Raise --timeout or \
             --max-guesses."
        )?;
    }
    let mut tallies = run.inputs.iter().flat_map(|input| &input.tallies);
    if tallies.any(Tally::is_shared) {
        writeln!(
            f,
            "Solvers timed by batch have shared times, and so no percentiles."
        )?;
    }
    if run.faults() > 0 {
        writeln!(f, "A solver with wrong or crashed rows gets no ratio.")?;
    }
    for warning in caveats(&run.meta) {
        writeln!(f, "Warning: {warning}")?;
    }
    Ok(())
}

fn write_conditions(f: &mut fmt::Formatter<'_>, meta: &Meta) -> fmt::Result {
    let rounds = meta.options.rounds;
    if rounds > 1 {
        writeln!(f, "Puzzles and outcomes add up all {rounds} rounds.")?;
    }
    let Some(machine) = meta.machines.last() else {
        return Ok(());
    };
    writeln!(
        f,
        "Limit {}, {}, {}, {} in all. Puzzles/s is for one thread.",
        meta.options.limit.map_or("all".into(), grouped),
        counted(machine.threads as u64, "thread"),
        machine.simd,
        duration(meta.wall_seconds * 1e9)
    )
}

/// One line for all solvers that have the same outcomes.
pub(super) fn outcomes<'a>(solvers: impl Iterator<Item = (&'a str, Counts)>) -> Vec<String> {
    let mut groups: Vec<(Counts, Vec<&str>)> = Vec::new();
    for (name, counts) in solvers {
        match groups.iter_mut().find(|(shared, _)| *shared == counts) {
            Some((_, names)) => names.push(name),
            None => groups.push((counts, vec![name])),
        }
    }
    if let [(counts, _)] = groups[..] {
        return vec![format!("outcomes: {counts}")];
    }
    let line = |(counts, names): (Counts, Vec<&str>)| {
        format!("outcomes of {}: {counts}", names.join(", "))
    };
    groups.into_iter().map(line).collect()
}

/// The mean that a solver is ranked by. One with wrong answers is not ranked.
fn ranked_mean(tally: &Tally) -> Option<Figure> {
    if tally.counts().faults() > 0 {
        return None;
    }
    tally.mean_ns()
}

fn table(run: &Summary, tallies: &[Tally]) -> Table {
    let means = tallies.iter().filter_map(ranked_mean);
    let exact = means.filter(|mean| !mean.bound && mean.value > 0.0);
    let fastest = exact.map(|mean| mean.value).reduce(f64::min);
    let mut table = Table::new(&HEADER, &[0]);
    for (solver, tally) in run.solvers().zip(tallies) {
        let ratio = ranked_mean(tally).zip(fastest).map(|(mean, best)| Figure {
            value: mean.value / best,
            ..mean
        });
        table.rows.push(vec![
            solver.into(),
            grouped(tally.counts().total()),
            grouped(tally.counts()[Status::GaveUp]),
            at_least(tally.mean_ns(), duration),
            at_least(tally.quantile_ns(0.5), duration),
            at_least(tally.quantile_ns(0.99), duration),
            at_least(tally.quantile_ns(1.0), duration),
            at_least(tally.mean_guesses(), significant),
            throughput(tally.mean_ns()),
            at_least(ratio, rate),
        ]);
    }
    table
}
