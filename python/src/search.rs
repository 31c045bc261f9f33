//! Searching for new puzzles.

use crate::errors::choice;
use crate::layout::lay_out;
use crate::puzzles::{Request, limits_of};
use crate::waiting::{threads_for, wait_for};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_bench::{AnyGrid, Goal, Grid, Limits, Puzzle, PuzzleSearch};

const GOALS: &[(&str, Goal)] = &[
    ("neighbours", Goal::Neighbours),
    ("hard", Goal::Hard),
    ("few-clues", Goal::FewClues),
];

/// The arguments of `search` in Python.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings<'py> {
    seeds: Option<Request<'py>>,
    against: Option<Request<'py>>,
    goal: String,
    off: Option<usize>,
    on: Option<usize>,
    keep_pattern: bool,
    count: Option<usize>,
    time: Option<f64>,
    steps: Option<u64>,
    seed: u64,
    threads: Option<usize>,
}

fn grids_of(request: Option<&Request<'_>>, name: &str) -> PyResult<Vec<Grid>> {
    let Some(request) = request else {
        return Ok(Vec::new());
    };
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let grid = |index| {
        let nine = puzzles.fetch(index).and_then(|it| {
            it.as_nine()
                .copied()
                .ok_or("it is not the usual 9x9 puzzle".into())
        });
        nine.map_err(|cause| PyValueError::new_err(format!("{name}[{index}]: {cause}")))
    };
    (0..puzzles.len).map(grid).collect()
}

/// The puzzles that a search finds, the best first.
#[pyfunction]
pub fn search<'py>(
    py: Python<'py>,
    settings: Settings<'py>,
    as_array: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let goal = choice("goal", &settings.goal, GOALS)?;
    let seeds = grids_of(settings.seeds.as_ref(), "seeds")?
        .into_iter()
        .map(Puzzle::new);
    let seeds = seeds
        .collect::<Result<Vec<_>, _>>()
        .map_err(|conflict| PyValueError::new_err(conflict.to_string()))?;
    let known = grids_of(settings.against.as_ref(), "against")?;
    let mut search = PuzzleSearch::new(goal)
        .keep_pattern(settings.keep_pattern)
        .rated(goal == Goal::Hard)
        .seed(settings.seed)
        .threads(threads_for(settings.threads));
    search = settings.off.into_iter().fold(search, PuzzleSearch::off);
    search = settings.on.into_iter().fold(search, PuzzleSearch::on);
    search = settings.count.into_iter().fold(search, PuzzleSearch::count);
    search = settings.steps.into_iter().fold(search, PuzzleSearch::steps);
    if settings.time.is_some() {
        search = limits_of(settings.time)?
            .time_limit()
            .into_iter()
            .fold(search, PuzzleSearch::time);
    }
    let finds = wait_for(py, |cancel| {
        search
            .seeds(seeds)?
            .against(known)
            .limits(Limits::default().cancel_on(cancel))
            .run()
    })?;
    let puzzles = finds.iter().map(|it| Some(AnyGrid::from(**it.puzzle())));
    lay_out(py, puzzles.collect::<Vec<_>>(), as_array, Some(9))
}
