//! Hints, as plain data.

use crate::errors::{choice, exception};
use crate::waiting::wait_for;
use pyo3::prelude::*;
use sudoku_bench::{AnyGrid, Candidate, HintOptions, Limits, UnitKind};

const UNITS: &[(&str, UnitKind)] = &[
    ("row", UnitKind::Row),
    ("column", UnitKind::Column),
    ("box", UnitKind::Box),
];

/// A row, a column and a digit, each from 1.
type Place = (usize, usize, u8);

#[derive(IntoPyObject)]
pub struct Hint {
    steps: Vec<Step>,
    board: String,
}

#[derive(IntoPyObject)]
struct Step {
    technique: &'static str,
    rating: Option<f64>,
    explanation: String,
    placement: Option<Place>,
    eliminations: Vec<Place>,
}

fn place(candidate: Candidate) -> Place {
    (candidate.row(), candidate.column(), candidate.digit())
}

impl From<&sudoku_bench::Step> for Step {
    fn from(step: &sudoku_bench::Step) -> Self {
        let tenths = step.rating().and_then(|rating| rating.tenths());
        Self {
            technique: step.technique(),
            rating: tenths.map(|tenths| f64::from(tenths) / 10.0),
            explanation: step.explanation().into(),
            placement: step.placement().map(place),
            eliminations: step.eliminations().iter().copied().map(place).collect(),
        }
    }
}

/// The steps to the next digit, or to the last.
#[pyfunction]
pub fn hint(py: Python<'_>, text: &str, by: Option<&str>, whole_path: bool) -> PyResult<Hint> {
    let mut options = HintOptions::default().whole_path(whole_path);
    if let Some(unit) = by {
        options = options.by(choice("by", unit, UNITS)?);
    }
    let grid: AnyGrid = text.parse().map_err(exception)?;
    let hint = wait_for(py, |cancel| {
        options.hint(&grid, &Limits::default().cancel_on(cancel))
    })?;
    Ok(Hint {
        steps: hint.steps().iter().map(Step::from).collect(),
        board: hint.board().to_string(),
    })
}
