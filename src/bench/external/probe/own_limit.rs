//! Finds out where a filter that counts solutions stops counting.

use crate::bench::external::filter::invocation::Invocation;
use crate::bench::external::filter::matching;
use crate::bench::external::probed::Probed;
use crate::grid::{AnyPuzzle, PuzzleKind, Shape, samples};
use crate::solver::{Limits, Strategy};
use std::time::Duration;

/// The test puzzles have at least so many solutions, as programs stop at 2, 100 or 10,000.
const SOLUTIONS: [u64; 5] = [3, 20, 200, 12_000, 30_000];
/// The next puzzle may take sixty times as long, and is left out if this one took longer.
const LONGEST_TO_GO_ON: Duration = Duration::from_millis(20);

/// The number of solutions at which it stops whatever it is told, which is `u64::MAX` if it counts
/// them all. `None` if it stops where it is told to.
pub fn find(program: &Probed, limits: &Limits) -> Result<Option<u64>, String> {
    let limits = limits.clone().solutions(2);
    let mut stopped_at = None;
    for at_least in SOLUTIONS {
        let (puzzle, solutions) = with_many_solutions(program.kinds.first().shape(), at_least);
        let puzzles = [puzzle];
        let invocation = Invocation::run(program, &puzzles, &limits)?;
        let matched = matching::read(&invocation.exchange.printed, &puzzles, program);
        let Some(output) = matched.ok().and_then(|mut matched| matched.outputs.pop()) else {
            break;
        };
        let found = output.count.unwrap_or(output.solutions.len() as u64);
        if program.is_told_limit() && found <= limits.solution_limit() {
            return Ok(None);
        }
        if invocation.ending.is_orderly() && (2..solutions).contains(&found) {
            // Only a count that stays the same is a limit. Any other is a mistake, for rows to show.
            if stopped_at.replace(found) == Some(found) {
                return Ok(stopped_at);
            }
            continue;
        }
        let startup = program.behaviour.startup.unwrap_or_default();
        if invocation.time > startup * 2 + LONGEST_TO_GO_ON {
            break;
        }
    }
    Ok(Some(u64::MAX))
}

/// Takes clues from a solved grid until it has so many solutions, or no clue is left.
fn with_many_solutions(shape: Shape, at_least: u64) -> (AnyPuzzle, u64) {
    let mut solver = Strategy::simd_for_any();
    let all = Limits::default().solutions(u64::MAX);
    let mut puzzle = samples::solved(PuzzleKind::Givens(shape));
    let mut solutions = 1;
    for cell in 0..shape.cells() {
        if solutions >= at_least {
            break;
        }
        puzzle = puzzle.without_clue(cell);
        solutions = solver.solve(&puzzle, &all).solutions;
    }
    (puzzle, solutions)
}
