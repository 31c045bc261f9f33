//! Counts one puzzle's solutions on many threads, by cutting it into parts that share none.

use super::singles::{SinglesBoard, UnitTable, WorkList};
use crate::error::Result;
use crate::grid::AnyPuzzle;
use crate::grid::units::members;
use crate::parallel::Threads;
use crate::progress::Observer;
use crate::solver::limits::Limits;
use crate::solver::measurement::Measurement;
use crate::solver::outcome::{End, Outcome};
use crate::solver::registry::Strategy;
use crate::solver::worker::Worker;
use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Instant;

/// The parts differ widely in size, so it takes many for all threads to end together.
const PARTS: usize = 4096;

/// The solutions of a puzzle, as far as they were counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    pub(super) solutions: u64,
    pub(super) end: End,
}

impl Counted {
    /// The number found. There may be more unless the [`end`](Self::end) is [`End::Exhausted`].
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Why the count ended.
    pub fn end(&self) -> End {
        self.end
    }

    /// Fails if the solver did.
    pub(super) fn of(result: Measurement) -> Result<Self> {
        let Outcome { solutions, end, .. } = result.into_outcome()?;
        Ok(Self { solutions, end })
    }
}

pub fn in_parts(
    puzzle: &AnyPuzzle,
    strategy: &Strategy,
    limits: &Limits,
    threads: Threads,
    observer: &Observer,
) -> Result<Counted> {
    let start = Instant::now();
    observer.tell_share(0, 1);
    let parts = parts_of(puzzle);
    let found = AtomicU64::new(0);
    let parts_done = AtomicUsize::new(0);
    // Each part is counted within what is left of the whole puzzle's limits.
    let count_part = |worker: &mut Worker, index: usize| {
        limits.cancel.check()?;
        let solutions_left = limits.solutions.saturating_sub(found.load(Relaxed));
        if solutions_left == 0 {
            return Ok(End::Limit);
        }
        let mut limits = limits.clone().solutions(solutions_left);
        if let Some(timeout) = limits.timeout {
            match timeout.checked_sub(start.elapsed()) {
                Some(time_left) => limits = limits.timeout(time_left),
                None => return Ok(End::GaveUp),
            }
        }
        let counted = Counted::of(worker.solve(&parts[index], &limits))?;
        found.fetch_add(counted.solutions, Relaxed);
        observer.tell_share(parts_done.fetch_add(1, Relaxed) + 1, parts.len());
        Ok(counted.end)
    };
    let ends = threads.map(parts.len(), || Worker::new(strategy), count_part)?;
    limits.cancel.check()?;
    let found = found.into_inner();
    Ok(Counted {
        solutions: found.min(limits.solutions),
        end: if found >= limits.solutions {
            End::Limit
        } else if ends.contains(&End::GaveUp) {
            End::GaveUp
        } else {
            End::Exhausted
        },
    })
}

/// Puzzles whose solutions together are those of this one, each once.
fn parts_of(puzzle: &AnyPuzzle) -> Vec<AnyPuzzle> {
    let table = UnitTable::new(puzzle.kind());
    let mut work_list = WorkList::default();
    let mut open = VecDeque::from_iter(SinglesBoard::new(puzzle, &table));
    let mut solved = Vec::new();
    // Dead ends leave no part, so the cuts need a bound of their own.
    for _ in 0..8 * PARTS {
        if open.len() + solved.len() >= PARTS {
            break;
        }
        let Some(board) = open.pop_front() else {
            break;
        };
        let Some((cell, digits)) = board.narrowest() else {
            solved.push(board);
            continue;
        };
        for digit in members(digits) {
            open.extend(board.clone().with(cell, 1 << digit, &mut work_list));
        }
    }
    solved
        .iter()
        .chain(&open)
        .map(SinglesBoard::to_puzzle)
        .collect()
}
