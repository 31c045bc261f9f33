//! Removes clues until none can go.

use crate::grid::{AnyGrid, AnyPuzzle};
use crate::rng::{Purpose, Rng};
use crate::solver::worker::Worker;
use crate::solver::{Limits, Status};
use std::time::Instant;

/// One pass is enough: a clue that is needed stays so when others go. It also says, if so, that the
/// limits have left some clues undecided.
pub fn minimised(
    unique: &AnyGrid,
    seed: u64,
    worker: &mut Worker,
    limits: &Limits,
    start: Instant,
) -> (AnyGrid, Option<String>) {
    let digits = unique.digits();
    let mut clues: Vec<_> = (0..digits.len())
        .filter(|&cell| digits[cell] != 0)
        .collect();
    Rng::new(seed, Purpose::Minimise, unique.fingerprint(0)).shuffle(&mut clues);
    let mut puzzle = AnyPuzzle(unique.clone());
    let mut undecided = 0;
    for cell in clues {
        let lesser = puzzle.without_clue(cell);
        match worker.uniqueness(&lesser, limits, start) {
            Status::Unique => puzzle = lesser,
            Status::Multiple => {}
            _ => undecided += 1,
        }
    }
    let failure =
        (undecided > 0).then(|| format!("gave up on whether {undecided} of its clues are needed"));
    (puzzle.0, failure)
}
