//! A report or a diff as CSV, with a row for each solver and data set. A new column goes last.

use super::json::{bound_name, verdict_name};
use super::table::shown_interval;
use crate::bench::results::Figure;
use crate::output::csv::{RowWriter, header};
use crate::report::analysis::{Bound, Change, Comparison, Diff, Figures, Report};
use crate::solver::Status;
use std::ops::RangeInclusive;

const REPORT_COLUMNS: [&str; 22] = [
    "dataset",
    "solver",
    "timing",
    "puzzles",
    "rounds",
    "gave_up",
    "wrong",
    "crashed",
    "total_ns",
    "best_ns",
    "mean_ns",
    "median_ns",
    "p90_ns",
    "p99_ns",
    "max_ns",
    "puzzles_per_second",
    "guesses",
    "baseline",
    "ratio",
    "ratio_low",
    "ratio_high",
    "ratio_bound",
];

const RATING_COLUMNS: [&str; 6] = [
    "dataset",
    "solver",
    "rating",
    "puzzles",
    "best_ns",
    "best_bound",
];

const DIFF_COLUMNS: [&str; 13] = [
    "dataset",
    "solver",
    "puzzles",
    "old_best_ns",
    "new_best_ns",
    "old_mean_ns",
    "new_mean_ns",
    "ratio",
    "ratio_low",
    "ratio_high",
    "ratio_bound",
    "verdict",
    "changed_guesses",
];

pub fn report(report: &Report) -> String {
    let mut out = header(&REPORT_COLUMNS);
    for dataset in report.datasets() {
        for figures in dataset.figures() {
            let row = RowWriter::new(&mut out).text(dataset.name());
            let row = push_figures(row, figures).text(report.baseline());
            let ratio = match figures.versus_baseline() {
                Some(comparison) => Some(Ratio::of(comparison)),
                None => figures.is_baseline.then_some(Ratio::ONE),
            };
            push_ratio(row, ratio).end();
        }
    }
    String::from_utf8_lossy(&out).into_owned()
}

/// A row for each rating that a solver met in a data set.
pub fn by_rating(report: &Report) -> String {
    let mut out = header(&RATING_COLUMNS);
    for dataset in report.datasets() {
        for figures in dataset.figures() {
            for group in figures.by_rating() {
                let row = RowWriter::new(&mut out)
                    .text(dataset.name())
                    .text(figures.solver())
                    .word(&group.rating().to_string())
                    .number(group.puzzles());
                let best_ns = group.best_ns();
                let bound = if best_ns.bound {
                    Bound::AtLeast
                } else {
                    Bound::Exact
                };
                push_decimal(row, Some(best_ns.value))
                    .word(bound_name(bound))
                    .end();
            }
        }
    }
    String::from_utf8_lossy(&out).into_owned()
}

pub fn diff(diff: &Diff) -> String {
    let mut out = header(&DIFF_COLUMNS);
    for change in diff.changes() {
        push_change(RowWriter::new(&mut out), change).end();
    }
    String::from_utf8_lossy(&out).into_owned()
}

fn push_figures<'a>(row: RowWriter<'a>, figures: &Figures) -> RowWriter<'a> {
    let timing: Vec<&str> = figures.timing().iter().map(|way| way.name()).collect();
    let row = row
        .text(figures.solver())
        .word(&timing.join(" "))
        .number(figures.puzzles())
        .number(u64::from(figures.rounds()))
        .number(figures.rows_with(Status::GaveUp))
        .number(figures.rows_with(Status::Wrong))
        .number(figures.rows_with(Status::Crashed));
    let measured = [
        figures.total_ns(),
        figures.best_ns(),
        figures.mean_ns(),
        figures.median_ns(),
        figures.p90_ns(),
        figures.p99_ns(),
        figures.max_ns(),
        figures.puzzles_per_second(),
        figures.guesses(),
    ];
    let values = measured.map(|figure| figure.map(Figure::value));
    values.into_iter().fold(row, push_decimal)
}

fn push_change<'a>(row: RowWriter<'a>, change: &Change) -> RowWriter<'a> {
    let row = row
        .text(change.dataset())
        .text(change.solver())
        .number(change.comparison().puzzles());
    let times = [
        change.old_best_ns(),
        change.new_best_ns(),
        change.old_ns(),
        change.new_ns(),
    ];
    let values = times.map(|time| Some(time.value()));
    let row = values.into_iter().fold(row, push_decimal);
    push_ratio(row, Some(Ratio::of(change.comparison())))
        .word(verdict_name(change.verdict()))
        .number(change.changed_guesses())
}

struct Ratio {
    value: f64,
    interval: Option<RangeInclusive<f64>>,
    bound: Bound,
}

impl Ratio {
    const ONE: Self = Self {
        value: 1.0,
        interval: None,
        bound: Bound::Exact,
    };

    fn of(comparison: &Comparison) -> Self {
        Self {
            value: comparison.ratio(),
            interval: shown_interval(comparison),
            bound: comparison.bound(),
        }
    }
}

fn push_ratio(row: RowWriter<'_>, ratio: Option<Ratio>) -> RowWriter<'_> {
    let ratio = ratio.as_ref();
    let interval = ratio.and_then(|ratio| ratio.interval.as_ref());
    let values = [
        ratio.map(|ratio| ratio.value),
        interval.map(|interval| *interval.start()),
        interval.map(|interval| *interval.end()),
    ];
    let row = values.into_iter().fold(row, push_decimal);
    row.word(ratio.map_or("", |ratio| bound_name(ratio.bound)))
}

/// To six decimals at most, and with no exponent.
fn push_decimal(row: RowWriter<'_>, value: Option<f64>) -> RowWriter<'_> {
    let text = value.map(|value| format!("{value:.6}")).unwrap_or_default();
    row.word(text.trim_end_matches('0').trim_end_matches('.'))
}
