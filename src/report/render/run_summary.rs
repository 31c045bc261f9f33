//! The tables that end a run.

use super::cells::{at_least, interval, or_missing};
use super::sections::overview::OverviewCell;
use crate::bench::results::Tally;
use crate::bench::{InputSummary, Summary};
use crate::input::Reading;
use crate::report::compare::report::Report;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::report::warnings::warning::{Warning, WarningDetail};
use crate::solver::{Counts, Status};
use crate::table::{MISSING, Table};
use crate::text::{percent, significant, wrapped};
use std::fmt;

/// Whether one of a report's warnings bears on the run's own tables.
fn is_shown(warning: &Warning) -> bool {
    matches!(
        warning.0,
        WarningDetail::OwnLimit { .. }
            | WarningDetail::GuessBudgetIgnored { .. }
            | WarningDetail::ClocksDisagree { .. }
            | WarningDetail::TimerReplaced { .. }
            | WarningDetail::SlowStartup { .. }
            | WarningDetail::Erratic(_)
            | WarningDetail::SeveralCores { .. }
            | WarningDetail::GivenUp { .. }
            | WarningDetail::BusyMachine { .. }
    )
}

impl fmt::Display for Summary {
    /// Any warnings, a table for each input that has rows, and the verdict. All of it comes from
    /// the report on the same rows, so that the two agree.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(report) = Report::of_run(self) else {
            return Ok(());
        };
        let notes = notes(self, &report);
        if !notes.is_empty() {
            writeln!(f, "{notes}")?;
        }
        let has_rows = |input: &&InputSummary| input.tallies[0].counts().total() > 0;
        for (input, dataset) in self.inputs.iter().filter(has_rows).zip(&report.datasets) {
            f.write_str(&wrapped(&title(self, input), "  "))?;
            writeln!(f, "{}", table(dataset).to_text())?;
        }
        f.write_str(&wrapped(&report.conclusion(), ""))
    }
}

fn notes(run: &Summary, report: &Report) -> String {
    let mut text = String::new();
    for warning in report.warnings() {
        if is_shown(warning) {
            text += &wrapped(&format!("Warning: {warning}"), "  ");
        }
    }
    if run.counts()[Status::GaveUp] > 0 {
        let options = &run.meta.options;
        let remedy = match (options.timeout_ns, options.max_guesses) {
            (Some(_), Some(_)) => " Raise --timeout or --max-guesses.",
            (Some(_), None) => " Raise --timeout.",
            (None, Some(_)) => " Raise --max-guesses.",
            (None, None) => "",
        };
        text += &format!("≥ and ≤ mark bounds, as a solver gave up.{remedy}\n");
    }
    text
}

/// `file: 50 records, one puzzle a line; 49 unique, 1 multiple; best of 5 rounds`.
fn title(run: &Summary, input: &InputSummary) -> String {
    let mut parts = Vec::from_iter(input.reading.as_ref().map(Reading::to_string));
    let rounds = u64::from(run.meta.options.rounds);
    let has_all_answers = |counts: &Counts| counts.faults() + counts[Status::GaveUp] == 0;
    if let Some(mut counts) = input
        .tallies
        .iter()
        .map(Tally::counts)
        .find(has_all_answers)
        && (rounds == 1 || run.is_finished())
    {
        for (status, count) in counts.present() {
            counts[status] = count / rounds;
        }
        parts.push(counts.to_string());
    }
    if rounds > 1 && run.is_finished() {
        parts.push(format!("best of {rounds} rounds"));
    }
    parts.join("; ")
}

fn table(dataset: &Dataset) -> Table {
    let header = [
        "solver",
        "time",
        "ratio",
        "95% interval",
        "solved",
        "guesses",
    ];
    let mut table = Table::new(&header, &[0]);
    for figures in fastest_first(dataset) {
        let OverviewCell { time, ratio } = OverviewCell::new(dataset, &figures.solver);
        let missing = match figures.exclusion {
            Some(_) => "not ranked",
            None => MISSING,
        };
        table.rows.push(vec![
            figures.solver.clone(),
            time,
            ratio.unwrap_or(missing.into()),
            interval(figures.versus_baseline.as_ref()),
            or_missing(figures.solved, percent),
            at_least(figures.guesses, significant),
        ]);
    }
    table
}

/// Solvers that are not ranked come last, by the share that they solved.
fn fastest_first(dataset: &Dataset) -> Vec<&Figures> {
    let ratio = |figures: &Figures| match &figures.versus_baseline {
        Some(comparison) => comparison.ratio(),
        None if figures.is_baseline => 1.0,
        None => f64::INFINITY,
    };
    let mut all: Vec<_> = dataset.figures.iter().collect();
    let solved = |figures: &Figures| figures.solved.unwrap_or(0.0);
    all.sort_by(|a, b| {
        ratio(a)
            .total_cmp(&ratio(b))
            .then(solved(b).total_cmp(&solved(a)))
    });
    all
}
