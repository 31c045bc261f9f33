//! Rating puzzles, and scoring answers. Both first give each puzzle its verdict.

use crate::items::Item;
use crate::puzzles::{Puzzles, Request};
use crate::verdicts::Verdicts;
use crate::waiting::wait_for;
use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudoku_bench::results::Status;
use sudoku_bench::{Accuracy, AnyGrid, AnyPuzzle, Mark, RateOptions, Shape, rate_with, score_grid};

/// The ratings: infinite beyond the quick scale, and NaN where there is none.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    request: Request<'py>,
    full: bool,
) -> PyResult<(Bound<'py, PyArray1<f64>>, Verdicts)> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let options = RateOptions::default().full(full);
    let (ratings, verdicts) = wait_for(py, |cancel| {
        let mut verdicts = Verdicts::of(&puzzles, &cancel)?;
        let limits = puzzles.limits(2, &cancel);
        let rated = puzzles.in_memory(2, &cancel).map(|index, grid| {
            let puzzle = AnyPuzzle::new(grid.ok()?).ok()?;
            if puzzle.shape() != Shape::NINE {
                let cause = "ratings are for 9x9 puzzles only".into();
                return Some(Err((Status::Malformed, cause)));
            }
            if !verdicts.is(index, Status::Unique) {
                return None;
            }
            let Some(measures) = rate_with(&puzzle, &options, &limits) else {
                return Some(Err((Status::GaveUp, "out of time".into())));
            };
            let rating = measures.grade().rating();
            Some(match rating.tenths() {
                Some(tenths) => Ok(f64::from(tenths) / 10.0),
                None if full => Err((Status::GaveUp, format!("its rating is {rating}"))),
                None => Ok(f64::INFINITY),
            })
        })?;
        let mut ratings = vec![f64::NAN; puzzles.len];
        for (index, rating) in rated.into_iter().enumerate() {
            match rating {
                Some(Ok(rating)) => ratings[index] = rating,
                Some(Err((status, cause))) => verdicts.set(index, status, cause),
                None => {}
            }
        }
        Ok((ratings, verdicts))
    })?;
    Ok((ratings.into_pyarray(py), verdicts))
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
    let (marks, mut verdicts) = wait_for(py, |cancel| {
        let verdicts = Verdicts::of(&puzzles, &cancel)?;
        let marks = puzzles.in_memory(2, &cancel).map(|index, grid| {
            let has_solution =
                verdicts.is(index, Status::Unique) || verdicts.is(index, Status::Multiple);
            let puzzle = grid.ok().filter(|_| has_solution)?;
            Some(mark(&puzzle, &answers, index))
        })?;
        Ok((marks, verdicts))
    })?;

    let mut accuracy = Accuracy::default();
    let mut is_counted = vec![false; marks.len()];
    let mut blanks = vec![0; marks.len()];
    let mut cells_right = vec![0; marks.len()];
    for (index, marked) in marks.into_iter().enumerate() {
        let Some((mark, note)) = marked else {
            continue;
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

/// The mark and its note. What is no text and no grid is marked as an empty answer.
fn mark(puzzle: &AnyGrid, answers: &Puzzles, index: usize) -> (Mark, String) {
    let mark = match answers.item(index) {
        Some(Item::Text(text)) => sudoku_bench::score(puzzle, text),
        _ => match answers.fetch(index) {
            Ok(grid) => score_grid(puzzle, &grid),
            Err(cause) => return (sudoku_bench::score(puzzle, ""), cause),
        },
    };
    let note = mark.note().into();
    (mark, note)
}
