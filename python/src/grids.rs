//! Calls that give a grid for each grid.

use crate::layout::lay_out;
use crate::puzzles::Request;
use crate::verdicts::Verdicts;
use crate::waiting::wait_for;
use pyo3::prelude::*;
use sudoku_bench::results::Status;
use sudoku_bench::{AnyGrid, AnyPuzzle};

type Refusal = (Status, String);
type Grids<'py> = (Bound<'py, PyAny>, Verdicts);

/// The grids as they were read.
#[pyfunction]
pub fn decode<'py>(py: Python<'py>, request: Request<'py>, as_array: bool) -> PyResult<Grids<'py>> {
    transform(py, &request, as_array, Ok)
}

/// The canonical forms.
#[pyfunction]
pub fn canonical<'py>(
    py: Python<'py>,
    request: Request<'py>,
    as_array: bool,
) -> PyResult<Grids<'py>> {
    transform(py, &request, as_array, |grid| {
        let puzzle = AnyPuzzle::new(grid);
        let puzzle = puzzle.map_err(|clash| (Status::Conflict, clash.to_string()))?;
        let no_form = || {
            (
                Status::Malformed,
                format!("{} have no canonical form", puzzle.kind()),
            )
        };
        puzzle.minlex().ok_or_else(no_form)
    })
}

/// The puzzles without the clues that they do not need.
#[pyfunction]
pub fn minimise<'py>(
    py: Python<'py>,
    request: Request<'py>,
    seed: u64,
    as_array: bool,
) -> PyResult<Grids<'py>> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let results = wait_for(py, |cancel| puzzles.in_memory(2, &cancel).minimise(seed))?;
    let (verdicts, grids) = Verdicts::of(results, Some(Status::Unique));
    Ok((lay_out(py, grids, as_array, puzzles.side())?, verdicts))
}

fn transform<'py>(
    py: Python<'py>,
    request: &Request<'py>,
    as_array: bool,
    change: fn(AnyGrid) -> Result<AnyGrid, Refusal>,
) -> PyResult<Grids<'py>> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let result_at = |grid: Result<_, _>| change(grid.map_err(|cause| (Status::Malformed, cause))?);
    let results = match puzzles.len {
        1 => vec![py.detach(|| result_at(puzzles.fetch(0)))],
        _ => wait_for(py, |cancel| {
            puzzles.in_memory(1, &cancel).map(|_, grid| result_at(grid))
        })?,
    };
    let (verdicts, grids) = Verdicts::of(results, None);
    Ok((lay_out(py, grids, as_array, puzzles.side())?, verdicts))
}
