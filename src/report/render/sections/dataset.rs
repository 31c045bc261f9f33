//! What a report says about one data set.

use super::{by_clues, by_rating};
use crate::report::compare::report::Report;
use crate::report::load::slowest::SlowPuzzle;
use crate::report::render::cells::{at_least, at_most, interval, or_missing, ratio_to_baseline};
use crate::report::render::charts;
use crate::report::render::document::{CaptionedGrid, DocPart};
use crate::report::stats::dataset::Dataset;
use crate::solver::Counts;
use crate::table::Table;
use crate::text::{counted, duration, grouped, percent, rate, significant};

pub fn parts(report: &Report, dataset: &Dataset) -> Vec<DocPart> {
    let mut parts = vec![
        DocPart::Heading(dataset.name.clone()),
        DocPart::Text(rounds_and_outcomes(dataset)),
        DocPart::Table(times(dataset)),
        DocPart::Table(comparisons(dataset)),
        DocPart::Table(spread(dataset)),
        DocPart::Charts(charts::for_dataset(dataset, report.solvers())),
    ];
    if let Some(table) = by_clues::table(dataset) {
        parts.push(DocPart::Subheading("Mean time by clue count"));
        parts.push(DocPart::Table(table));
    }
    if report.is_by_rating {
        parts.extend(by_rating::parts(report, dataset));
    }
    let slowest = slowest(dataset);
    if !slowest.is_empty() {
        parts.push(DocPart::Subheading("The slowest puzzles"));
        parts.extend(slowest);
    }
    parts
}

fn rounds_and_outcomes(dataset: &Dataset) -> String {
    let all = || dataset.figures.iter();
    // Only rounds with a time are counted, but there was a round even if nothing in it was timed.
    let rounds = all().map(|figures| figures.rounds).fold(1, u32::max);
    let rounds = counted(rounds.into(), "round");
    let outcomes = outcomes(all().map(|figures| (figures.solver.as_str(), figures.outcomes)));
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
    for figures in &dataset.figures {
        table.rows.push(vec![
            figures.solver.clone(),
            grouped(figures.puzzles()),
            at_least(figures.total_ns, duration),
            at_least(figures.best_ns(), duration),
            at_least(figures.mean_ns(), duration),
            at_most(figures.puzzles_per_second, rate),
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
    for figures in &dataset.figures {
        let comparison = figures.versus_baseline.as_ref();
        table.rows.push(vec![
            figures.solver.clone(),
            ratio_to_baseline(comparison, figures.is_baseline),
            interval(comparison),
            or_missing(comparison.and_then(|it| it.won), percent),
            or_missing(figures.round_noise, plus_or_minus),
            figures.timing_names().join(", "),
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
    for figures in &dataset.figures {
        table.rows.push(vec![
            figures.solver.clone(),
            at_least(figures.median_ns(), duration),
            at_least(figures.p90_ns, duration),
            at_least(figures.p99_ns, duration),
            at_least(figures.max_ns, duration),
            at_least(figures.guesses, significant),
            or_missing(figures.without_guess, percent),
        ]);
    }
    table
}

fn plus_or_minus(share: f64) -> String {
    format!("±{}", percent(share))
}

fn slowest(dataset: &Dataset) -> Vec<DocPart> {
    let mut parts = Vec::new();
    for figures in &dataset.figures {
        if !figures.slowest.is_empty() {
            parts.push(DocPart::Grids {
                solver: figures.solver.clone(),
                grids: figures.slowest.iter().map(captioned).collect(),
            });
        }
    }
    parts
}

fn captioned(slow: &SlowPuzzle) -> CaptionedGrid {
    let time = at_least(Some(slow.time_ns), duration);
    let line = || format!("line {}", slow.line);
    let label = slow.name.map_or_else(line, String::from);
    CaptionedGrid {
        caption: format!("{label}: {time}"),
        grid: slow.puzzle.clone(),
    }
}
