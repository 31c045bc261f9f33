//! Solves slices of puzzles.

use super::batches::{BatchState, Batches};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle};
use crate::parallel::Threads;
use crate::solver::{End, Limits, Outcome, Strategy};
use std::ops::Range;

/// One outcome for each puzzle, in order, from the fastest strategy in the caller's rayon pool.
/// Each solution has been verified. If the limits' cancel flag is set, the puzzles that were not
/// reached end as [`End::GaveUp`].
///
/// ```
/// use sudoku_bench::{Limits, input, solve_all};
///
/// let puzzles: Vec<_> = input::open("starter")?.puzzles().collect::<Result<_, _>>()?;
/// let outcomes = solve_all(&puzzles, &Limits::default());
/// for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
///     assert!(outcome.first.is_some_and(|solution| solution.solves(puzzle)));
/// }
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn solve_all(puzzles: &[Puzzle], limits: &Limits) -> Vec<Outcome> {
    let batches = Batches {
        len: puzzles.len(),
        are_usual: true,
        strategy: &Strategy::named("simd-batch").expect("the strategy is built in"),
        limits,
        threads: Threads::default(),
    };
    let outcomes = outcomes(
        &batches,
        |BatchState {
             worker, results, ..
         },
         indexes| {
            let puzzles = &puzzles[indexes];
            worker.solve_nines(puzzles, limits, results);
            let mut outcomes = Vec::with_capacity(puzzles.len());
            for (place, &puzzle) in puzzles.iter().enumerate() {
                outcomes.push(match results.verified(place) {
                    Some(outcome) => *outcome,
                    None => {
                        let result = worker.result(results, place, &puzzle.into(), limits);
                        result.into_outcome()?.map(|grid| grid.nine_or_empty())
                    }
                });
            }
            Ok(outcomes)
        },
    );
    outcomes.expect("a built-in strategy gives true solutions")
}

/// Like [`solve_all`], for puzzles of any size and pencilmarks, with any strategy and number of
/// threads. It fails if the strategy does not [take](Strategy::takes) them, panics, or gives a
/// false solution.
///
/// ```
/// use sudoku_bench::{Limits, Strategy, solve_all_any};
///
/// let puzzles = [".1..2..4...2....".parse()?];
/// let outcomes = solve_all_any(&puzzles, &Limits::default(), &Strategy::named("simd")?, 2)?;
/// assert!(outcomes[0].first.as_ref().is_some_and(|solution| solution.solves(&puzzles[0])));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
pub fn solve_all_any(
    puzzles: &[AnyPuzzle],
    limits: &Limits,
    strategy: &Strategy,
    threads: usize,
) -> Result<Vec<Outcome<AnyGrid>>> {
    if let Some(reason) = puzzles
        .iter()
        .find_map(|puzzle| strategy.refusal(puzzle.kind()))
    {
        return Err(Error::invalid(reason));
    }
    let batches = Batches {
        len: puzzles.len(),
        are_usual: puzzles.first().is_some_and(|it| it.as_nine().is_some()),
        strategy,
        limits,
        threads: Threads::exactly(threads),
    };
    outcomes(
        &batches,
        |BatchState {
             worker, results, ..
         },
         indexes| {
            let puzzles = &puzzles[indexes];
            worker.solve_batch(puzzles, limits, results);
            let outcome =
                |(place, puzzle)| worker.result(results, place, puzzle, limits).into_outcome();
            puzzles.iter().enumerate().map(outcome).collect()
        },
    )
}

/// Those that `solve` gives for each batch, unless the job has been cancelled by then.
fn outcomes<G: Clone + Send>(
    batches: &Batches,
    solve: impl Fn(&mut BatchState, Range<usize>) -> Result<Vec<Outcome<G>>> + Sync,
) -> Result<Vec<Outcome<G>>> {
    let unreached = || Outcome {
        end: End::GaveUp,
        ..Outcome::NONE
    };
    let by_batch = batches.map(|state, indexes| match batches.limits.is_cancelled() {
        true => Ok(vec![unreached(); indexes.len()]),
        false => solve(state, indexes),
    })?;
    Ok(by_batch.concat())
}
