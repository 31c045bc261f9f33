//! The table of mean times by the number of clues.

use super::table::{Table, at_least};
use crate::bench::results::Figure;
use crate::report::analysis::{ClueGroup, Dataset, Figures};
use crate::text::{duration, grouped};
use std::ops::RangeInclusive;

/// Neighbouring clue counts share a row, so that there are at most this many.
const MAX_ROWS: usize = 12;

/// `None` if no puzzle was timed.
pub fn table(dataset: &Dataset) -> Option<Table> {
    let groups = || dataset.figures().iter().flat_map(Figures::by_clues);
    let fewest = groups().map(ClueGroup::clues).min()?;
    let most = groups().map(ClueGroup::clues).max()?;
    let counts_per_row = (most - fewest) / MAX_ROWS + 1;

    let mut header = vec!["clues", "puzzles"];
    header.extend(solvers(dataset).map(Figures::solver));
    let mut table = Table::new(&header, &[]);
    for first in (fewest..=most).step_by(counts_per_row) {
        let last = most.min(first + counts_per_row - 1);
        if let Some(row) = row(dataset, first..=last) {
            table.rows.push(row);
        }
    }
    Some(table)
}

/// Those that have a time for each puzzle.
fn solvers(dataset: &Dataset) -> impl Iterator<Item = &Figures> {
    let all = dataset.figures().iter();
    all.filter(|figures| !figures.by_clues().is_empty())
}

/// `None` if no puzzle has so many clues.
fn row(dataset: &Dataset, clues: RangeInclusive<usize>) -> Option<Vec<String>> {
    let solvers = solvers(dataset);
    let totals: Vec<Total> = solvers.map(|figures| Total::new(figures, &clues)).collect();
    let puzzles = totals.iter().map(|total| total.puzzles).max()?;
    if puzzles == 0 {
        return None;
    }
    let label = if clues.start() == clues.end() {
        clues.start().to_string()
    } else {
        format!("{} to {}", clues.start(), clues.end())
    };
    let mut row = vec![label, grouped(puzzles)];
    for total in totals {
        row.push(at_least(total.mean_ns(), duration));
    }
    Some(row)
}

/// One solver's time on the puzzles of one row.
#[derive(Default)]
struct Total {
    puzzles: u64,
    ns: f64,
    is_bound: bool,
}

impl Total {
    fn new(figures: &Figures, clues: &RangeInclusive<usize>) -> Self {
        let mut total = Self::default();
        for group in figures.by_clues() {
            if clues.contains(&group.clues()) {
                total.add(group);
            }
        }
        total
    }

    fn add(&mut self, group: &ClueGroup) {
        let mean_ns = group.mean_ns();
        self.puzzles += group.puzzles();
        self.ns += mean_ns.value * group.puzzles() as f64;
        if mean_ns.bound {
            self.is_bound = true;
        }
    }

    fn mean_ns(&self) -> Option<Figure> {
        (self.puzzles > 0).then(|| Figure {
            value: self.ns / self.puzzles as f64,
            bound: self.is_bound,
        })
    }
}
