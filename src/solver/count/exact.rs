//! Counts one puzzle's solutions on many threads, by cutting it into parts that share none.

use super::marks::{Agenda, Geometry, Marks};
use super::{Counter, Progress};
use crate::error::{Error, Result};
use crate::grid::AnyPuzzle;
use crate::grid::units::members;
use crate::parallel::{self, Job, Turn};
use crate::solver::guarded::Guarded;
use crate::solver::limits::Limits;
use crate::solver::measurement::Measurement;
use crate::solver::outcome::End;
use crate::solver::registry::Strategy;
use crate::solver::status::Status;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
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
    pub(super) fn of(result: &Measurement) -> Result<Self> {
        let Some(count) = result.count.filter(|_| !result.status.is_fault()) else {
            return Err(Error::invalid(format!(
                "the solver failed: {}",
                result.note
            )));
        };
        Ok(Self {
            solutions: count.solutions,
            end: match result.status {
                Status::GaveUp => End::GaveUp,
                _ if count.capped => End::Limit,
                _ => End::Exhausted,
            },
        })
    }
}

pub fn in_parts(counter: &Counter, puzzle: &AnyPuzzle, progress: Progress) -> Result<Counted> {
    let limits = &counter.limits;
    let job = Counting {
        strategy: &counter.strategy,
        limits,
        start: Instant::now(),
        found: AtomicU64::new(0),
    };
    progress(0.0);
    let parts = parts_of(puzzle);
    let mut blocks = std::iter::once(&parts[..]);
    let mut done = 0;
    let mut gave_up = false;
    let sink = |_: &_, ends: Result<Vec<End>>| {
        let ends = ends?;
        gave_up |= ends.contains(&End::GaveUp);
        done += ends.len();
        progress(done as f64 / parts.len() as f64);
        Ok(())
    };
    if !parts.is_empty() {
        parallel::run(
            &job,
            counter.threads,
            &limits.cancel,
            || Ok(blocks.next()),
            sink,
        )?;
    }
    let found = job.found.into_inner();
    Ok(Counted {
        solutions: found.min(limits.solutions),
        end: if found >= limits.solutions {
            End::Limit
        } else if gave_up {
            End::GaveUp
        } else {
            End::Exhausted
        },
    })
}

/// Puzzles whose solutions together are those of this one, each once.
fn parts_of(puzzle: &AnyPuzzle) -> Vec<AnyPuzzle> {
    let geometry = Geometry::new(puzzle.kind());
    let mut agenda = Agenda::default();
    let mut open = VecDeque::from_iter(Marks::new(puzzle, &geometry));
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
            open.extend(board.clone().with(cell, 1 << digit, &mut agenda));
        }
    }
    solved.iter().chain(&open).map(Marks::to_puzzle).collect()
}

struct Counting<'a> {
    strategy: &'a Strategy,
    limits: &'a Limits,
    start: Instant,
    /// In the parts that have ended.
    found: AtomicU64,
}

impl Counting<'_> {
    /// Counts a part within what is left of the whole puzzle's limits.
    fn count(&self, part: &AnyPuzzle, solver: &mut Guarded) -> Result<End> {
        let found = self.found.load(Ordering::Relaxed);
        if found >= self.limits.solutions {
            return Ok(End::Limit);
        }
        let mut limits = self.limits.clone().solutions(self.limits.solutions - found);
        if let Some(timeout) = limits.timeout {
            match timeout.checked_sub(self.start.elapsed()) {
                Some(left) => limits = limits.timeout(left),
                None => return Ok(End::GaveUp),
            }
        }
        let counted = Counted::of(&solver.alone(part, &limits))?;
        self.found.fetch_add(counted.solutions, Ordering::Relaxed);
        Ok(counted.end)
    }
}

impl<'a> Job for Counting<'a> {
    type Block = &'a [AnyPuzzle];
    type Worker = Guarded;
    type Output = Result<Vec<End>>;

    fn len(parts: &Self::Block) -> usize {
        parts.len()
    }

    fn worker(&self) -> Guarded {
        Guarded::new(self.strategy)
    }

    fn work(&self, solver: &mut Guarded, parts: &Self::Block, turn: &mut Turn) -> Self::Output {
        let mut ends = Vec::new();
        for index in turn.items() {
            ends.push(self.count(&parts[index], solver)?);
            if turn.is_overdue() {
                turn.hand_back_from(index + 1);
                break;
            }
        }
        Ok(ends)
    }
}
