//! Grids for Python: a list of texts, or an array of shape `(n, side, side)`.

use crate::waiting::heed_signals;
use numpy::{IntoPyArray, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use sudoku_bench::{AnyGrid, Shape};

/// Without a `side`, the first grid sets that of an array.
pub fn lay_out(
    py: Python<'_>,
    grids: Vec<Option<AnyGrid>>,
    as_array: bool,
    side: Option<usize>,
) -> PyResult<Bound<'_, PyAny>> {
    if !as_array {
        return Ok(texts(py, grids)?.into_any());
    }
    let side = side.or_else(|| grids.iter().flatten().next().map(AnyGrid::side));
    Ok(array(py, &grids, side.unwrap_or(Shape::NINE.side()))?.into_any())
}

/// A grid that is absent is `None`.
fn texts(py: Python<'_>, grids: Vec<Option<AnyGrid>>) -> PyResult<Bound<'_, PyList>> {
    let list = PyList::empty(py);
    for (index, grid) in grids.iter().enumerate() {
        heed_signals(py, index)?;
        list.append(grid.as_ref().map(AnyGrid::to_string))?;
    }
    Ok(list)
}

/// A grid that is absent is all zeros.
fn array<'py>(
    py: Python<'py>,
    grids: &[Option<AnyGrid>],
    side: usize,
) -> PyResult<Bound<'py, PyArray3<u8>>> {
    let mut digits = vec![0; grids.len() * side * side];
    for (index, (board, grid)) in digits.chunks_mut(side * side).zip(grids).enumerate() {
        let Some(grid) = grid else {
            continue;
        };
        if grid.side() != side || matches!(grid, AnyGrid::Pencilmarks(_)) {
            let kind = grid.kind();
            return Err(PyValueError::new_err(format!(
                "puzzle {index}: an array of {side}x{side} digits cannot hold {kind}"
            )));
        }
        board.copy_from_slice(grid.digits());
    }
    digits.into_pyarray(py).reshape([grids.len(), side, side])
}
