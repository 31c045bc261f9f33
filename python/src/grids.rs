//! Calls that give a grid for each grid, with no solver.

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
        match puzzle.as_nine() {
            Some(grid) => Ok((*grid.canonical().grid()).into()),
            None => {
                let cause = format!("{} have no canonical form", puzzle.kind());
                Err((Status::Malformed, cause))
            }
        }
    })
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
    let mut verdicts = Verdicts::all_ok(puzzles.len);
    let mut grids = Vec::with_capacity(puzzles.len);
    for (index, result) in results.into_iter().enumerate() {
        match result {
            Ok(grid) => grids.push(Some(grid)),
            Err((status, cause)) => {
                verdicts.set(index, status, cause);
                grids.push(None);
            }
        }
    }
    Ok((lay_out(py, grids, as_array, puzzles.side())?, verdicts))
}
