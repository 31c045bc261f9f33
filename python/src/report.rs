//! Stored rows: as columns, and as a report.

use crate::errors::{choice, exception};
use crate::waiting::wait_for;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use sudoku_bench::report::{self, ReportOptions, View};
use sudoku_bench::results::{Row, Rows};
use sudoku_bench::{AnyGrid, Shape};

const VIEWS: &[(&str, View)] = &[
    ("text", View::Terminal),
    ("markdown", View::Markdown),
    ("html", View::Html),
    ("json", View::Json),
    ("csv", View::Csv),
    ("latex", View::Latex),
];

/// The solvers of some results files, compared.
#[pyclass(frozen, module = "sudoku_bench._native")]
pub struct Report(report::Report);

#[pymethods]
impl Report {
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>, baseline: Option<String>) -> PyResult<Self> {
        let mut options = ReportOptions::default();
        if let Some(name) = baseline {
            options = options.baseline(name);
        }
        let loaded = py.detach(|| report::Report::load_with(paths, &options));
        loaded.map(Self).map_err(exception)
    }

    fn render(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let view = choice("format", format, VIEWS)?;
        Ok(py.detach(|| self.0.render(view)))
    }

    fn solvers(&self) -> &[String] {
        self.0.solvers()
    }

    fn ranking(&self) -> Vec<&str> {
        self.0.ranking()
    }

    fn ratio(&self, one: &str, other: &str) -> Option<f64> {
        self.0.ratio(one, other).map(|it| it.ratio())
    }
}

/// The columns of a results file.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    dataset: Vec<String>,
    line: Vec<u64>,
    puzzle: Vec<Option<String>>,
    clues: Vec<Option<usize>>,
    solver: Vec<String>,
    round: Vec<u32>,
    status: Vec<&'static str>,
    solutions: Vec<Option<u64>>,
    capped: Vec<Option<bool>>,
    guesses: Vec<Option<u64>>,
    time_ns: Vec<Option<u128>>,
    timing: Vec<Option<&'static str>>,
    solution: Vec<Option<String>>,
    note: Vec<String>,
    /// Only where it is not the usual one.
    #[pyo3(item("box"))]
    boxes: Vec<Option<String>>,
}

impl Columns {
    fn push(&mut self, row: &Row) {
        self.dataset.push(row.dataset().into());
        self.line.push(row.line());
        self.puzzle.push(row.puzzle().map(AnyGrid::to_string));
        self.clues.push(row.puzzle().map(AnyGrid::clues));
        self.solver.push(row.solver().into());
        self.round.push(row.round());
        self.status.push(row.status().name());
        self.solutions.push(row.solutions());
        self.capped.push(row.solutions().map(|_| row.is_capped()));
        self.guesses.push(row.guesses());
        self.time_ns.push(row.time().map(|time| time.as_nanos()));
        self.timing.push(row.timing().map(|timing| timing.name()));
        self.solution.push(row.solution().map(AnyGrid::to_string));
        self.note.push(row.note().into());
        let is_unusual = |shape: &Shape| Shape::of_side(shape.side()) != Some(*shape);
        let shape = row.puzzle().map(AnyGrid::shape).filter(is_unusual);
        self.boxes.push(shape.map(|shape| shape.to_string()));
    }
}

/// The rows of these files, one after another.
#[pyfunction]
pub fn rows(py: Python<'_>, paths: Vec<PathBuf>) -> PyResult<Columns> {
    wait_for(py, |cancel| {
        let mut columns = Columns::default();
        for path in paths {
            for row in Rows::open(path)?.take_while(|_| !cancel.load(Ordering::Relaxed)) {
                columns.push(&row?);
            }
        }
        Ok(columns)
    })
}
