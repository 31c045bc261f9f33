//! The table that people publish: solvers by data sets, with times and ratios.

use crate::report::compare::report::Report;
use crate::report::load::exclusion::Exclusion;
use crate::report::render::cells::{at_least, ratio};
use crate::report::render::document::DocPart;
use crate::report::stats::dataset::Dataset;
use crate::solver::Status;
use crate::table::{MISSING, Table};
use crate::text::{duration, rate};

/// With more data sets than this, and than solvers, they get the rows and solvers the columns.
const MAX_DATASET_COLUMNS: usize = 6;

/// One solver's time and ratio on one data set.
pub struct OverviewCell {
    pub time: String,
    pub ratio: Option<String>,
}

impl OverviewCell {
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
            if figures.outcomes[fault] > 0 {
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
                figures.versus_baseline.as_ref().map(ratio)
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

pub fn parts(report: &Report) -> Vec<DocPart> {
    let table = if report.datasets.len() > MAX_DATASET_COLUMNS.max(report.solvers().len()) {
        dataset_rows(report)
    } else {
        solver_rows(report)
    };
    vec![
        DocPart::Heading("Times".into()),
        DocPart::Text(explanation(report)),
        DocPart::Table(table),
    ]
}

fn solver_rows(report: &Report) -> Table {
    let mut header = vec!["solver"];
    header.extend(report.datasets.iter().map(|dataset| dataset.name.as_str()));
    let mut table = Table::new(&header, &[0]);
    for solver in report.leaderboard() {
        let mut row = vec![solver.into()];
        for dataset in &report.datasets {
            row.push(OverviewCell::new(dataset, solver).text());
        }
        table.rows.push(row);
    }
    table
}

fn dataset_rows(report: &Report) -> Table {
    let solvers = report.leaderboard();
    let mut table = Table::new(&[&["data set"], &solvers[..]].concat(), &[0]);
    for dataset in &report.datasets {
        let mut row = vec![dataset.name.clone()];
        for solver in &solvers {
            row.push(OverviewCell::new(dataset, solver).text());
        }
        table.rows.push(row);
    }
    table
}
