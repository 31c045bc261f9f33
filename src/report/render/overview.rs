//! The table that people publish: solvers by data sets, with times and ratios.

use super::document::Part;
use super::table::{MISSING, Table, at_least, ratio};
use crate::report::analysis::{Dataset, Exclusion, Report, distinct};
use crate::solver::Status;
use crate::text::{duration, rate};

/// With more data sets than this, and than solvers, they get the rows and solvers the columns.
const DATASETS_ACROSS: usize = 6;

/// One solver on one data set.
pub struct Cell {
    pub time: String,
    pub ratio: Option<String>,
}

impl Cell {
    pub fn new(dataset: &Dataset, solver: &str) -> Self {
        let without_time = |word: &str| Self {
            time: word.into(),
            ratio: None,
        };
        let Some(figures) = dataset.figures_of(solver) else {
            return without_time(MISSING);
        };
        // The time on the puzzles that it got right would flatter it.
        for fault in [Status::Wrong, Status::Crashed] {
            if figures.rows_with(fault) > 0 {
                return without_time(fault.name());
            }
        }
        if figures.exclusion == Some(Exclusion::TooShort) {
            return without_time("too small");
        }
        Self {
            time: at_least(figures.best_ns(), duration),
            ratio: if figures.is_baseline {
                Some(rate(1.0))
            } else {
                figures.versus_baseline().map(ratio)
            },
        }
    }

    fn text(self) -> String {
        match self.ratio {
            Some(ratio) => format!("{} ({ratio})", self.time),
            None => self.time,
        }
    }
}

pub fn explanation(report: &Report) -> String {
    format!(
        "The mean time for a puzzle, each at its fastest round, and its ratio to that of {}. Lower \
         is faster.",
        report.baseline()
    )
}

/// Fastest first, and then those that are not ranked.
pub fn solvers(report: &Report) -> Vec<&str> {
    let ranked = report.ranking().iter().map(|rank| rank.solver());
    let all = report.solvers().iter().map(String::as_str);
    distinct(ranked.chain(all))
}

pub fn parts(report: &Report) -> Vec<Part> {
    let table = if report.datasets().len() > DATASETS_ACROSS.max(report.solvers().len()) {
        datasets_down(report)
    } else {
        solvers_down(report)
    };
    vec![
        Part::Heading("Times".into()),
        Part::Text(explanation(report)),
        Part::Table(table),
    ]
}

fn solvers_down(report: &Report) -> Table {
    let mut header = vec!["solver"];
    header.extend(report.datasets().iter().map(Dataset::name));
    let mut table = Table::new(&header, &[0]);
    for solver in solvers(report) {
        let mut row = vec![solver.into()];
        for dataset in report.datasets() {
            row.push(Cell::new(dataset, solver).text());
        }
        table.rows.push(row);
    }
    table
}

fn datasets_down(report: &Report) -> Table {
    let solvers = solvers(report);
    let mut table = Table::new(&[&["data set"], &solvers[..]].concat(), &[0]);
    for dataset in report.datasets() {
        let mut row = vec![dataset.name().into()];
        for solver in &solvers {
            row.push(Cell::new(dataset, solver).text());
        }
        table.rows.push(row);
    }
    table
}
