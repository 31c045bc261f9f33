//! What a report says about one data set.

use super::document::{CaptionedGrid, Part};
use super::table::{Table, at_least, interval, or_missing, ratio_to_baseline, throughput};
use super::{by_clues, by_rating, charts};
use crate::input::famous_name;
use crate::report::analysis::{Comparison, Dataset, Figures, Report, SlowPuzzle};
use crate::solver::Counts;
use crate::text::{counted, duration, grouped, percent, significant};

pub fn parts(report: &Report, dataset: &Dataset) -> Vec<Part> {
    let mut parts = vec![
        Part::Heading(dataset.name().into()),
        Part::Text(rounds_and_outcomes(dataset)),
        Part::Table(times(dataset)),
        Part::Table(comparisons(dataset)),
        Part::Table(spread(dataset)),
        Part::Charts(charts::for_dataset(dataset, report.solvers())),
    ];
    if let Some(table) = by_clues::table(dataset) {
        parts.push(Part::Subheading("Mean time by clue count"));
        parts.push(Part::Table(table));
    }
    if report.is_by_rating {
        parts.extend(by_rating::parts(report, dataset));
    }
    let slowest = slowest(dataset);
    if !slowest.is_empty() {
        parts.push(Part::Subheading("The slowest puzzles"));
        parts.extend(slowest);
    }
    parts
}

fn rounds_and_outcomes(dataset: &Dataset) -> String {
    let all = || dataset.figures().iter();
    // Only rounds with a time are counted, but there was a round even if nothing in it was timed.
    let rounds = all().map(Figures::rounds).fold(1, u32::max);
    let rounds = counted(rounds.into(), "round");
    let outcomes = outcomes(all().map(|figures| (figures.solver(), figures.outcomes)));
    format!("In {rounds}, {}.", outcomes.join("; "))
}

/// One line for all solvers that have the same outcomes.
fn outcomes<'a>(solvers: impl Iterator<Item = (&'a str, Counts)>) -> Vec<String> {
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

fn times(dataset: &Dataset) -> Table {
    let header = ["solver", "puzzles", "total", "best", "mean", "puzzles/s"];
    let mut table = Table::new(&header, &[0]);
    for figures in dataset.figures() {
        table.rows.push(vec![
            figures.solver().into(),
            grouped(figures.puzzles()),
            at_least(figures.total_ns(), duration),
            at_least(figures.best_ns(), duration),
            at_least(figures.mean_ns(), duration),
            throughput(figures.mean_ns()),
        ]);
    }
    table
}

fn comparisons(dataset: &Dataset) -> Table {
    let header = [
        "solver",
        "time ratio",
        "95% interval",
        "won",
        "noise",
        "timing",
    ];
    let mut table = Table::new(&header, &[0]).with_words_last();
    for figures in dataset.figures() {
        let comparison = figures.versus_baseline();
        let timing: Vec<&str> = figures.timing().iter().map(|way| way.name()).collect();
        table.rows.push(vec![
            figures.solver().into(),
            ratio_to_baseline(comparison, figures.is_baseline),
            interval(comparison),
            or_missing(comparison.and_then(Comparison::won), percent),
            or_missing(figures.round_noise(), plus_or_minus),
            timing.join(", "),
        ]);
    }
    table
}

/// How the puzzles differ, in time and in guesses.
fn spread(dataset: &Dataset) -> Table {
    let header = [
        "solver", "median", "p90", "p99", "max", "guesses", "no guess",
    ];
    let mut table = Table::new(&header, &[0]);
    for figures in dataset.figures() {
        table.rows.push(vec![
            figures.solver().into(),
            at_least(figures.median_ns(), duration),
            at_least(figures.p90_ns(), duration),
            at_least(figures.p99_ns(), duration),
            at_least(figures.max_ns(), duration),
            at_least(figures.guesses(), significant),
            or_missing(figures.without_guess(), percent),
        ]);
    }
    table
}

fn plus_or_minus(share: f64) -> String {
    format!("±{}", percent(share))
}

fn slowest(dataset: &Dataset) -> Vec<Part> {
    let mut parts = Vec::new();
    for figures in dataset.figures() {
        if !figures.slowest().is_empty() {
            parts.push(Part::Grids {
                solver: figures.solver().into(),
                grids: figures.slowest().iter().map(captioned).collect(),
            });
        }
    }
    parts
}

fn captioned(slow: &SlowPuzzle) -> CaptionedGrid {
    let time = at_least(Some(slow.time_ns()), duration);
    let line = || format!("line {}", slow.line());
    let label = famous_name(slow.puzzle()).map_or_else(line, String::from);
    CaptionedGrid {
        caption: format!("{label}: {time}"),
        grid: slow.puzzle().clone(),
    }
}
