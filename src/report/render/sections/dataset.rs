//! What a report says about one data set.

use super::{by_clues, by_rating};
use crate::report::compare::report::Report;
use crate::report::load::slowest::SlowPuzzle;
use crate::report::render::cells::{
    at_least, at_most, competition_figures, interval, or_missing, ratio_to_baseline,
};
use crate::report::render::charts;
use crate::report::render::document::{CaptionedGrid, DocPart};
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::solver::Counts;
use crate::table::Table;
use crate::text::{counted, duration, grouped, percent, rate, significant};

const CHARTS_IN_VIEW: usize = 2;

pub fn parts(report: &Report, dataset: &Dataset) -> Vec<DocPart> {
    let in_order: Vec<_> = report
        .leaderboard()
        .into_iter()
        .filter_map(|it| dataset.figures_of(it))
        .collect();
    let mut charts = charts::for_dataset(dataset, report.solvers());
    let more_charts = charts.split_off(charts.len().min(CHARTS_IN_VIEW));
    let mut parts = vec![
        DocPart::Heading(dataset.name.clone()),
        DocPart::Table(main_figures(&in_order)),
        DocPart::Charts(charts),
    ];
    if report.is_by_rating {
        parts.extend(by_rating::parts(report, dataset));
    }
    let more_figures = vec![
        DocPart::Text(rounds_and_outcomes(dataset)),
        DocPart::Table(more_figures(&in_order)),
    ];
    let details = [
        ("More figures", more_figures),
        (
            "More charts",
            Vec::from_iter((!more_charts.is_empty()).then_some(DocPart::Charts(more_charts))),
        ),
        (
            "Mean time by clue count",
            Vec::from_iter(by_clues::table(dataset).map(DocPart::Table)),
        ),
        ("The slowest puzzles", slowest(dataset)),
    ];
    let filled = details.into_iter().filter(|(_, parts)| !parts.is_empty());
    parts.extend(filled.map(|(title, parts)| DocPart::Folded(title, parts)));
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

fn main_figures(all: &[&Figures]) -> Table {
    let header = [
        "solver",
        "best",
        "time ratio",
        "95% interval",
        "solved",
        "PAR-2",
        "a guess",
        "guesses",
        "median",
        "p99",
        "max",
    ];
    let mut table = Table::new(&header, &[0]);
    for figures in all {
        let comparison = figures.versus_baseline.as_ref();
        let [solved, par2, a_guess] = competition_figures(figures);
        table.rows.push(vec![
            figures.solver.clone(),
            at_least(figures.best_ns(), duration),
            ratio_to_baseline(comparison, figures.is_baseline),
            interval(comparison),
            solved,
            par2,
            a_guess,
            at_least(figures.guesses, significant),
            at_least(figures.median_ns(), duration),
            at_least(figures.p99_ns, duration),
            at_least(figures.max_ns, duration),
        ]);
    }
    table
}

fn more_figures(all: &[&Figures]) -> Table {
    let header = [
        "solver",
        "puzzles",
        "total",
        "mean",
        "puzzles/s",
        "p90",
        "won",
        "noise",
        "no guess",
        "timing",
    ];
    let mut table = Table::new(&header, &[0]).with_words_last();
    for figures in all {
        table.rows.push(vec![
            figures.solver.clone(),
            grouped(figures.puzzles()),
            at_least(figures.total_ns, duration),
            at_least(figures.mean_ns(), duration),
            at_most(figures.puzzles_per_second, rate),
            at_least(figures.p90_ns, duration),
            or_missing(
                figures.versus_baseline.as_ref().and_then(|it| it.won),
                percent,
            ),
            or_missing(figures.round_noise, plus_or_minus),
            or_missing(figures.without_guess, percent),
            figures.timing_names().join(", "),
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
