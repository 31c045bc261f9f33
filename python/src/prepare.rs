//! Preparing data sets: deduping, splitting, shuffling and writing.

use crate::errors::{choice, exception};
use crate::layout::lay_out;
use crate::puzzles::{Puzzles, Request};
use crate::verdicts::Verdicts;
use crate::waiting::{heed_signals, wait_for};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::path::PathBuf;
use sudoku_bench::results::Status;
use sudoku_bench::{AnyGrid, OutputFormat, Sameness, SplitOptions, Target};

const SAMENESSES: &[(&str, Sameness)] = &[
    ("equivalent", Sameness::Equivalent),
    ("exact", Sameness::Exact),
    ("solution", Sameness::Solution),
];
const FORMATS: &[(&str, OutputFormat)] = &[
    ("lines", OutputFormat::Lines),
    ("csv", OutputFormat::Csv),
    ("tsv", OutputFormat::Tsv),
    ("jsonl", OutputFormat::JsonLines),
    ("json", OutputFormat::Json),
    ("grids", OutputFormat::Grids),
    ("pencilmarks", OutputFormat::Pencilmarks),
    ("parquet", OutputFormat::Parquet),
    ("npy", OutputFormat::Npy),
    ("npz", OutputFormat::Npz),
];

type Indexes<'py> = Bound<'py, PyArray1<usize>>;

/// Which puzzles are malformed. The other calls here take only those of which none is.
#[pyfunction]
pub fn validate(py: Python<'_>, request: Request<'_>) -> PyResult<Verdicts> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let mut verdicts = Verdicts::all_ok(puzzles.len);
    for index in 0..puzzles.len {
        heed_signals(py, index)?;
        if let Err(cause) = puzzles.fetch(index) {
            verdicts.set(index, Status::Malformed, cause);
        }
    }
    Ok(verdicts)
}

fn grids_of(py: Python<'_>, request: Option<Request<'_>>) -> PyResult<Vec<AnyGrid>> {
    let Some(request) = request else {
        return Ok(Vec::new());
    };
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    (0..puzzles.len)
        .map(|index| grid_at(py, &puzzles, index))
        .collect()
}

#[inline(always)]
fn grid_at(py: Python<'_>, puzzles: &Puzzles, index: usize) -> PyResult<AnyGrid> {
    heed_signals(py, index)?;
    puzzles.fetch(index).map_err(PyValueError::new_err)
}

/// The indexes of the puzzles to keep.
#[pyfunction]
pub fn dedupe<'py>(
    py: Python<'py>,
    request: Request<'py>,
    by: &str,
    against: Option<Request<'py>>,
) -> PyResult<Indexes<'py>> {
    let (sameness, against) = (choice("by", by, SAMENESSES)?, grids_of(py, against)?);
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let kept = wait_for(py, |cancel| {
        puzzles.in_memory(2, &cancel).dedupe(sameness, &against)
    })?;
    Ok(kept.into_pyarray(py))
}

/// The indexes of each part's puzzles.
#[pyfunction]
pub fn split<'py>(
    py: Python<'py>,
    request: Request<'py>,
    parts: Vec<(String, f64)>,
    by: Option<&str>,
    seed: u64,
) -> PyResult<Vec<Indexes<'py>>> {
    let mut options = SplitOptions::new(parts).map_err(exception)?.seed(seed);
    if let Some(by) = by {
        options = options.by(choice("by", by, SAMENESSES)?);
    }
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let parts = wait_for(py, |cancel| puzzles.in_memory(2, &cancel).split(&options))?;
    Ok(parts.into_iter().map(|it| it.into_pyarray(py)).collect())
}

/// The puzzles and any solutions, each as an array if it asks for one. A training loop's batch is
/// done before a thread could be started, so this uses none.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    request: Request<'py>,
    solutions: Option<Request<'py>>,
    seed: u64,
    as_arrays: [bool; 2],
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let (held, held_solutions) = (request.hold()?, solutions.map(|it| it.hold()).transpose()?);
    let puzzles = held.puzzles()?;
    let solutions = held_solutions.as_ref().map(|it| it.puzzles()).transpose()?;
    if solutions.as_ref().is_some_and(|it| it.len != puzzles.len) {
        return Err(PyValueError::new_err("each puzzle needs one solution"));
    }
    let mut moved_puzzles = Collector::new(&puzzles);
    let mut moved_solutions = solutions.as_ref().map(Collector::new);
    for index in 0..puzzles.len {
        let puzzle = grid_at(py, &puzzles, index)?;
        let solution = solutions
            .as_ref()
            .map(|it| grid_at(py, it, index))
            .transpose()?;
        if solution
            .as_ref()
            .is_some_and(|it| it.shape() != puzzle.shape())
        {
            return Err(PyValueError::new_err(format!(
                "puzzle {index}: its solution has another size"
            )));
        }
        let (puzzle, solution) = puzzle.shuffled_with(solution.as_ref(), seed, index as u64);
        moved_puzzles.push(puzzle);
        if let Some((all, solution)) = moved_solutions.as_mut().zip(solution) {
            all.push(solution);
        }
    }
    let all = [moved_puzzles]
        .into_iter()
        .chain(moved_solutions)
        .zip(as_arrays);
    all.map(|(grids, as_array)| grids.finish(py, as_array))
        .collect()
}

/// Grids that came from an array go straight into another.
enum Collector {
    Digits { digits: Vec<u8>, side: usize },
    Grids(Vec<Option<AnyGrid>>),
}

impl Collector {
    fn new(like: &Puzzles) -> Self {
        match like.side().filter(|_| like.is_array()) {
            Some(side) => Self::Digits {
                digits: Vec::with_capacity(like.len * side * side),
                side,
            },
            None => Self::Grids(Vec::with_capacity(like.len)),
        }
    }

    #[inline(always)]
    fn push(&mut self, grid: AnyGrid) {
        match self {
            Self::Digits { digits, .. } => digits.extend_from_slice(grid.digits()),
            Self::Grids(grids) => grids.push(Some(grid)),
        }
    }

    fn finish(self, py: Python<'_>, as_array: bool) -> PyResult<Bound<'_, PyAny>> {
        match self {
            Self::Digits { digits, side } => {
                let shape = [digits.len() / (side * side), side, side];
                Ok(digits.into_pyarray(py).reshape(shape)?.into_any())
            }
            Self::Grids(grids) => lay_out(py, grids, as_array, None),
        }
    }
}

#[pyfunction]
pub fn write(
    py: Python<'_>,
    request: Request<'_>,
    solutions: Option<Request<'_>>,
    path: PathBuf,
    format: Option<&str>,
    force: bool,
) -> PyResult<()> {
    let mut target = Target::new(path).replace(force);
    if let Some(format) = format {
        target = target.format(choice("format", format, FORMATS)?);
    }
    let (puzzles, solutions) = (grids_of(py, Some(request))?, grids_of(py, solutions)?);
    py.detach(|| target.write_puzzles(&puzzles, &solutions))
        .map_err(exception)
}
