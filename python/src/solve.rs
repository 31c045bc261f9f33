//! Solving and counting.

use crate::layout::lay_out;
use crate::puzzles::{Puzzles, Request};
use crate::verdicts::Verdicts;
use crate::waiting::wait_for;
use numpy::{Element, IntoPyArray, PyArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use std::cell::RefCell;
use sudoku_bench::results::Status;
use sudoku_bench::{AnyPuzzle, AnySolver, End, Limits, Strategy, input};

/// A search within this budget is over too soon for Ctrl-C to matter.
const QUICK_GUESSES: u64 = 4096;

thread_local! {
    static SOLVER: RefCell<Box<dyn AnySolver>> = {
        let simd = Strategy::named("simd").ok().and_then(|simd| simd.any_solver());
        RefCell::new(simd.expect("it is built in, and takes every kind"))
    };
}

/// One text's verified solution and count, on the calling thread. `None` leaves whatever is bad or
/// slow to the calls for many puzzles, which start a thread and give causes.
#[pyfunction]
pub fn solve_quickly(py: Python<'_>, text: &Bound<'_, PyAny>, limit: u64) -> Option<(String, u64)> {
    let text: &str = text.extract().ok()?;
    py.detach(|| {
        let puzzle = AnyPuzzle::new(input::grid_in(text).ok()?).ok()?;
        let limits = Limits::default().solutions(limit);
        let limits = limits.max_guesses(QUICK_GUESSES);
        let outcome = SOLVER.with_borrow_mut(|solver| solver.solve(&puzzle, &limits));
        let solution = outcome.first?;
        let is_good = outcome.end != End::GaveUp && solution.solves(&puzzle);
        is_good.then(|| (solution.to_string(), outcome.solutions))
    })
}

/// The solutions of a list's items.
#[pyfunction]
pub fn solve_items<'py>(
    py: Python<'py>,
    request: Request<'py>,
    limit: u64,
    as_array: bool,
) -> PyResult<(Bound<'py, PyAny>, Verdicts)> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let mut solutions = vec![None; puzzles.len];
    let verdicts = wait_for(py, |cancel| {
        Verdicts::writing(&puzzles, limit, &cancel, &mut solutions, |slot, answer| {
            slot[0] = answer.solution();
        })
    })?;
    Ok((lay_out(py, solutions, as_array, puzzles.side())?, verdicts))
}

/// A digit has the same bits in a signed integer, so Python passes those as unsigned.
#[derive(FromPyObject)]
pub enum Unsigned<'py> {
    U8(PyReadwriteArray2<'py, u8>),
    U64(PyReadwriteArray2<'py, u64>),
    U32(PyReadwriteArray2<'py, u32>),
    U16(PyReadwriteArray2<'py, u16>),
}

/// Writes the solutions into an array of the puzzles' shape, and zeros where there is none.
#[pyfunction]
pub fn solve_into(request: Request<'_>, limit: u64, out: Unsigned<'_>) -> PyResult<Verdicts> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    match out {
        Unsigned::U8(out) => fill(&puzzles, limit, out),
        Unsigned::U16(out) => fill(&puzzles, limit, out),
        Unsigned::U32(out) => fill(&puzzles, limit, out),
        Unsigned::U64(out) => fill(&puzzles, limit, out),
    }
}

fn fill<T: Element + Copy + From<u8>>(
    puzzles: &Puzzles,
    limit: u64,
    mut out: PyReadwriteArray2<'_, T>,
) -> PyResult<Verdicts> {
    let py = out.py();
    let out = out.as_slice_mut()?;
    wait_for(py, |cancel| {
        Verdicts::writing(puzzles, limit, &cancel, out, |row, answer| {
            match answer.digits() {
                Some(digits) => widen(digits, row),
                None => row.fill(T::from(0)),
            }
        })
    })
}

#[inline]
fn widen<T: From<u8>>(digits: &[u8], row: &mut [T]) {
    // A length that is known lets the copy be unrolled.
    if let (Ok(digits), Ok(row)) = (
        <&[u8; 81]>::try_from(digits),
        <&mut [T; 81]>::try_from(&mut *row),
    ) {
        copy_digits(digits, row);
    } else {
        copy_digits(digits, row);
    }
}

#[inline(always)]
fn copy_digits<T: From<u8>>(digits: &[u8], row: &mut [T]) {
    for (cell, &digit) in row.iter_mut().zip(digits) {
        *cell = digit.into();
    }
}

/// The number of solutions up to the limit, or -1 where that is not known.
#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    request: Request<'py>,
    limit: u64,
) -> PyResult<(Bound<'py, PyArray1<i64>>, Verdicts)> {
    let held = request.hold()?;
    let puzzles = held.puzzles()?;
    let mut counts = vec![-1; puzzles.len];
    let limit = limit.min(i64::MAX.cast_unsigned());
    let mut verdicts = wait_for(py, |cancel| {
        Verdicts::writing(&puzzles, limit, &cancel, &mut counts, |slot, answer| {
            if let Some(count) = answer.solutions().filter(|_| answer.status().is_answer()) {
                slot[0] = count.cast_signed();
            }
        })
    })?;
    for (index, count) in counts
        .iter_mut()
        .enumerate()
        .filter(|(_, it)| **it == i64::MAX)
    {
        *count = -1;
        verdicts.set(
            index,
            Status::GaveUp,
            "it has more solutions than an int64 holds".into(),
        );
    }
    Ok((counts.into_pyarray(py), verdicts))
}
