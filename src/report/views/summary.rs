//! The tables that end a run.

use super::provenance;
use super::report::ranking_table;
use super::table::{Table, at_least, ratio, throughput};
use crate::input::Reading;
use crate::jobs::benchmark::{InputSummary, Summary};
use crate::report::analysis::{Dataset, Figures, Report, WarningKind};
use crate::results::{Counts, Figure, Meta, Status, Tally};
use crate::support::text::{counted, duration, grouped, rate, significant, wrapped};
use std::fmt;

/// Those of a report's warnings that bear on the run's own tables.
const WARNINGS_SHOWN: [WarningKind; 7] = [
    WarningKind::Filter,
    WarningKind::GuessBudgetIgnored,
    WarningKind::ClocksDisagree,
    WarningKind::SlowStartup,
    WarningKind::Erratic,
    WarningKind::SeveralCores,
    WarningKind::GivenUp,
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
    /// A table for each input that has rows, the verdict, and how to read them. All of it comes
    /// from the report on the same rows, so that the two agree.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(report) = Report::of_run(self) {
            let has_rows = |input: &&InputSummary| input.tallies[0].counts().total() > 0;
            for (input, dataset) in self.inputs.iter().filter(has_rows).zip(report.datasets()) {
                let section = Section {
                    run: self,
                    baseline: report.baseline(),
                    input,
                    dataset,
                };
                section.write(f)?;
            }
            if let Some(table) = super::usage::table(&report) {
                writeln!(f, "{}", table.to_text())?;
            }
            write_verdict(f, self, &report)?;
            write_notes(f, self, &report)?;
        }
        write_conditions(f, &self.meta)
    }
}

fn write_verdict(f: &mut fmt::Formatter<'_>, run: &Summary, report: &Report) -> fmt::Result {
    if report.solvers().len() < 2 {
        return Ok(());
    }
    if !run.remembers_rows {
        return writeln!(
            f,
            "For intervals and a verdict on so many rows, use report."
        );
    }
    if report.ranking().len() > 1 {
        writeln!(f, "{}", ranking_table(report).to_text())?;
    }
    writeln!(f, "{}", wrapped(&report.conclusion().to_string(), ""))
}

fn write_notes(f: &mut fmt::Formatter<'_>, run: &Summary, report: &Report) -> fmt::Result {
    if run.counts()[Status::GaveUp] > 0 {
        writeln!(
            f,
            "≥ and ≤ mark bounds, as a solver gave up. Raise --timeout or --max-guesses."
        )?;
    }
    let mut tallies = run.inputs.iter().flat_map(|input| &input.tallies);
    if tallies.any(Tally::is_shared) {
        writeln!(
            f,
            "Solvers timed by batch have shared times, and so no percentiles."
        )?;
    }
    for line in run.meta.solvers.iter().filter_map(provenance::startup) {
        writeln!(f, "{line}")?;
    }
    if run.faults() > 0 {
        writeln!(f, "A solver with wrong or crashed rows gets no ratio.")?;
    }
    for warning in report.warnings() {
        if WARNINGS_SHOWN.contains(&warning.kind()) {
            f.write_str(&wrapped(&format!("Warning: {warning}"), "  "))?;
        }
    }
    Ok(())
}

fn write_conditions(f: &mut fmt::Formatter<'_>, meta: &Meta) -> fmt::Result {
    let rounds = meta.options.rounds;
    if rounds > 1 {
        writeln!(
            f,
            "Outcomes add up all {rounds} rounds. Best and ratio take each puzzle's fastest."
        )?;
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

/// What a run's summary says of one input.
struct Section<'a> {
    run: &'a Summary,
    baseline: &'a str,
    input: &'a InputSummary,
    dataset: &'a Dataset,
}

impl Section<'_> {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.input.reading.as_ref().map(reading);
        f.write_str(&wrapped(&title.unwrap_or_default(), "  "))?;
        f.write_str(&self.table().to_text())?;
        let counts = self.input.tallies.iter().map(Tally::counts);
        for line in outcomes(self.run.solvers().zip(counts)) {
            f.write_str(&wrapped(&format!("  {line}"), "    "))?;
        }
        writeln!(f)
    }

    /// With one round, a puzzle's fastest is its only one.
    fn shows_best(&self) -> bool {
        self.run.meta.options.rounds > 1
    }

    fn table(&self) -> Table {
        let mut header = vec!["solver", "puzzles", "gave up"];
        if self.shows_best() {
            header.push("best");
        }
        header.extend([
            "mean",
            "median",
            "p99",
            "max",
            "guesses",
            "puzzles/s",
            "ratio",
        ]);
        let mut table = Table::new(&header, &[0]);
        for (figures, tally) in self.dataset.figures().iter().zip(&self.input.tallies) {
            table.rows.push(self.row(figures, tally));
        }
        table
    }

    fn row(&self, figures: &Figures, tally: &Tally) -> Vec<String> {
        let counts = tally.counts();
        let mut puzzles = figures.puzzles();
        let mut percentiles = [figures.median_ns(), figures.p99_ns(), figures.max_ns()];
        if !self.run.remembers_rows {
            puzzles = counts.total() - counts[Status::Malformed] - counts[Status::Conflict];
            percentiles = [0.5, 0.99, 1.0].map(|share| tally.quantile_ns(share));
        }
        let mut row = vec![
            figures.solver().into(),
            grouped(puzzles),
            grouped(counts[Status::GaveUp]),
        ];
        if self.shows_best() {
            row.push(at_least(figures.best_ns(), duration));
        }
        row.push(at_least(figures.mean_ns(), duration));
        row.extend(percentiles.map(|time| at_least(time, duration)));
        row.push(at_least(figures.guesses(), significant));
        row.push(throughput(figures.mean_ns()));
        row.push(match figures.versus_baseline() {
            _ if counts.faults() > 0 => at_least(None, rate),
            Some(comparison) => ratio(comparison),
            None => at_least(self.ratio_of_totals(figures), rate),
        });
        row
    }

    /// For the baseline itself, and where the rows were not remembered.
    fn ratio_of_totals(&self, figures: &Figures) -> Option<Figure> {
        let own = figures.best_ns()?;
        if figures.solver() == self.baseline {
            return Some(Figure {
                value: 1.0,
                bound: false,
            });
        }
        let baseline = self.dataset.figures_of(self.baseline)?.best_ns()?;
        (!baseline.bound && baseline.value > 0.0).then(|| Figure {
            value: own.value / baseline.value,
            bound: own.bound,
        })
    }
}
