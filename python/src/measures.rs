//! Rating puzzles, and scoring answers.

use crate::puzzles::{Puzzles, Request};
use crate::verdicts::Verdicts;
use crate::waiting::wait_for;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_bench::results::Status;
use sudoku_bench::{
    Accuracy, Answers, AnyGrid, AnyPuzzle, Degree, Grade, Limits, Mark, RateOptions, Shape,
    Verdict, score_grid,
};

/// The ratings: infinite beyond the quick scale, and NaN where there is none.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    request: Request<'py>,
    full: bool,
) -> PyResult<(Bound<'py, PyArray1<f64>>, Verdicts)> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let rated = wait_for(py, |cancel| {
        let limits = puzzles.limits(2, &cancel);
        let rate = |_, verdict| rating(&verdict, full, &limits);
        puzzles.in_memory(2, &cancel).map_solved(rate)
    })?;
    let (verdicts, ratings) = Verdicts::of(rated, Some(Status::Unique));
    let ratings = ratings.into_iter().map(|it| it.unwrap_or(f64::NAN));
    Ok((PyArray1::from_iter(py, ratings), verdicts))
}

/// The trial-and-error depths, with -1 where there is none.
#[pyfunction]
pub fn depth<'py>(
    py: Python<'py>,
    request: Request<'py>,
) -> PyResult<(Bound<'py, PyArray1<i64>>, Verdicts)> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let measured = wait_for(py, |cancel| {
        let (limits, options) = (
            puzzles.limits(2, &cancel),
            RateOptions::default().full(false).depth(true),
        );
        puzzles.in_memory(2, &cancel).map_solved(|_, verdict| {
            let depth = grade(&verdict, &options, &limits)?
                .depth()
                .and_then(Degree::value);
            depth.ok_or_else(out_of_time)
        })
    })?;
    let (verdicts, depths) = Verdicts::of(measured, Some(Status::Unique));
    let depths = depths.into_iter().map(|it| it.map_or(-1, i64::from));
    Ok((PyArray1::from_iter(py, depths), verdicts))
}

/// A status that leaves a puzzle without a result, and its note.
type Fault = (Status, String);

fn fault(verdict: &Verdict) -> Fault {
    (verdict.status(), verdict.note().into())
}

fn out_of_time() -> Fault {
    (Status::GaveUp, "out of time".into())
}

fn grade(verdict: &Verdict, options: &RateOptions, limits: &Limits) -> Result<Grade, Fault> {
    let puzzle = verdict
        .grid()
        .and_then(|grid| AnyPuzzle::new(grid.clone()).ok());
    let puzzle = puzzle.ok_or_else(|| fault(verdict))?;
    if puzzle.shape() != Shape::NINE {
        return Err((Status::Malformed, "ratings are for 9x9 puzzles only".into()));
    }
    if verdict.status() != Status::Unique {
        return Err(fault(verdict));
    }
    options.rate(&puzzle, limits).ok_or_else(out_of_time)
}

fn rating(verdict: &Verdict, full: bool, limits: &Limits) -> Result<f64, Fault> {
    let rating = grade(verdict, &RateOptions::default().full(full), limits)?.rating();
    match rating.tenths() {
        Some(tenths) => Ok(f64::from(tenths) / 10.0),
        None if full => Err((Status::GaveUp, format!("its rating is {rating}"))),
        None => Ok(f64::INFINITY),
    }
}

#[derive(IntoPyObject)]
pub struct Marks<'py> {
    verdicts: Verdicts,
    /// False where the puzzle is at fault. The verdict is then the puzzle's.
    is_counted: Bound<'py, PyArray1<bool>>,
    blanks: Bound<'py, PyArray1<i64>>,
    cells_right: Bound<'py, PyArray1<i64>>,
    puzzles: u64,
    solved: u64,
    share_solved: Option<f64>,
    interval: Option<(f64, f64)>,
    share_of_cells: Option<f64>,
}

/// Each answer's mark, and the accuracy of all.
#[pyfunction]
pub fn score<'py>(
    py: Python<'py>,
    request: Request<'py>,
    answers: Request<'py>,
) -> PyResult<Marks<'py>> {
    let (held, held_answers) = (request.hold()?, answers.hold()?);
    let (puzzles, answers) = (held.puzzles()?, held_answers.puzzles()?);
    if puzzles.len != answers.len {
        return Err(PyValueError::new_err(format!(
            "each puzzle needs one answer, but their numbers are {} and {}",
            puzzles.len, answers.len
        )));
    }
    let marks = wait_for(py, |cancel| {
        let order = order_of(&puzzles, &answers)?;
        puzzles.in_memory(2, &cancel).map_solved(|index, verdict| {
            let index = order.as_ref().map_or(index, |order| order[index]);
            match verdict.solution().and(verdict.grid()) {
                Some(puzzle) => Ok(mark(puzzle, &answers, index)),
                None => Err(fault(&verdict)),
            }
        })
    })?;

    let mut verdicts = Verdicts::all_ok(marks.len());
    let mut accuracy = Accuracy::default();
    let mut is_counted = vec![false; marks.len()];
    let mut blanks = vec![0; marks.len()];
    let mut cells_right = vec![0; marks.len()];
    for (index, marked) in marks.into_iter().enumerate() {
        let (mark, note) = match marked {
            Ok(marked) => marked,
            Err((status, note)) => {
                verdicts.set(index, status, note);
                continue;
            }
        };
        accuracy.add(&mark);
        is_counted[index] = mark.is_counted();
        blanks[index] = mark.blanks() as i64;
        cells_right[index] = mark.cells_right() as i64;
        verdicts.set(index, mark.status(), note);
    }
    Ok(Marks {
        verdicts,
        is_counted: is_counted.into_pyarray(py),
        blanks: blanks.into_pyarray(py),
        cells_right: cells_right.into_pyarray(py),
        puzzles: accuracy.puzzles(),
        solved: accuracy.solved(),
        share_solved: accuracy.share_solved(),
        interval: accuracy.interval().map(|ends| ends.into_inner()),
        share_of_cells: accuracy.share_of_cells(),
    })
}

/// The place of each puzzle's answer, if any answer is a text that is long enough to name its puzzle.
fn order_of(puzzles: &Puzzles, answers: &Puzzles) -> sudoku_bench::Result<Option<Vec<usize>>> {
    let texts: Vec<_> = (0..answers.len)
        .map(|index| answers.text(index).unwrap_or(""))
        .collect();
    let is_one_word = |text: &&str| text.bytes().all(|sign| sign.is_ascii_alphanumeric());
    if texts.iter().all(is_one_word) {
        return Ok(None);
    }
    let grids: Vec<_> = (0..puzzles.len)
        .map(|index| puzzles.fetch(index).ok())
        .collect();
    Answers::pair(&grids, &texts).map(Some)
}

/// The mark and its note. What is neither text nor integers is marked as an empty answer.
fn mark(puzzle: &AnyGrid, answers: &Puzzles, index: usize) -> (Mark, String) {
    let mark = match answers.text(index) {
        Some(text) => sudoku_bench::score(puzzle, text),
        None => match answers.fetch(index) {
            Ok(grid) => score_grid(puzzle, &grid),
            // A padding token spoils only its own cell.
            Err(cause) => {
                return (
                    sudoku_bench::score(puzzle, &answers.literal(index).unwrap_or_default()),
                    cause,
                );
            }
        },
    };
    let note = mark.note().into();
    (mark, note)
}
