//! The table of mean times by the number of clues.

use crate::report::render::cells::at_least;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::Figures;
use crate::report::stats::groups::TimeSum;
use crate::table::Table;
use crate::text::{duration, grouped};
use std::ops::RangeInclusive;

/// Neighbouring clue counts share a row, so that there are at most this many.
const MAX_ROWS: usize = 12;

/// The table, or `None` if no puzzle has a time of its own.
pub fn table(dataset: &Dataset) -> Option<Table> {
    let all = dataset.figures.iter();
    let solvers: Vec<&Figures> = all.filter(|it| !it.by_clues.is_empty()).collect();
    let groups = || solvers.iter().flat_map(|figures| &figures.by_clues);
    let fewest = groups().map(|group| group.clues).min()?;
    let most = groups().map(|group| group.clues).max()?;
    let counts_per_row = (most - fewest) / MAX_ROWS + 1;

    let mut header = vec!["clues", "puzzles"];
    header.extend(solvers.iter().map(|figures| figures.solver.as_str()));
    let mut table = Table::new(&header, &[]);
    for first in (fewest..=most).step_by(counts_per_row) {
        let last = most.min(first + counts_per_row - 1);
        table.rows.extend(row(&solvers, first..=last));
    }
    Some(table)
}

/// The row of these clue counts, or `None` if no puzzle has one of them.
fn row(solvers: &[&Figures], clues: RangeInclusive<usize>) -> Option<Vec<String>> {
    let sums: Vec<_> = solvers.iter().map(|it| sum_within(it, &clues)).collect();
    let puzzles = sums.iter().flatten().map(|sum| sum.puzzles).max()?;
    let label = if clues.start() == clues.end() {
        clues.start().to_string()
    } else {
        format!("{} to {}", clues.start(), clues.end())
    };
    let mut row = vec![label, grouped(puzzles)];
    for sum in sums {
        row.push(at_least(sum.map(TimeSum::mean_ns), duration));
    }
    Some(row)
}

fn sum_within(figures: &Figures, clues: &RangeInclusive<usize>) -> Option<TimeSum> {
    let groups = figures.by_clues.iter();
    let within = groups.filter(|group| clues.contains(&group.clues));
    within.map(|group| group.sum).reduce(TimeSum::plus)
}
