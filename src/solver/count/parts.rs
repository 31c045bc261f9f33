//! Counts one puzzle's solutions on many threads, by cutting it into parts that share none.

use super::bands::{BandPlan, BandSum};
use super::counted::Counted;
use super::running::RunningCount;
use super::singles::{SinglesBoard, UnitTable, WorkList};
use crate::error::Result;
use crate::grid::AnyPuzzle;
use crate::grid::units::members;
use crate::parallel::Threads;
use crate::progress::Observer;
use crate::solver::limits::Limits;
use crate::solver::outcome::End;
use crate::solver::registry::Strategy;
use crate::solver::worker::Worker;
use crate::system::cpu::SimdLevel;
use std::collections::VecDeque;

/// The parts differ widely in size, so it takes many for all threads to end together.
const PARTS: usize = 4096;
/// What a count by bands may keep, in all and for one thread.
const CACHE_BYTES: usize = 128 << 20;
const CACHE_BYTES_OF_A_THREAD: usize = 24 << 20;

pub fn by_search(
    puzzle: &AnyPuzzle,
    strategy: &Strategy,
    limits: &Limits,
    threads: Threads,
    observer: &Observer,
) -> Result<Counted> {
    let parts = parts_of(puzzle);
    let count = RunningCount::new(limits, observer, parts.len());
    let count_part = |worker: &mut Worker, index: usize| {
        if let Some(limits) = count.left() {
            let counted = Counted::of(worker.solve(&parts[index], &limits))?;
            count.add(counted.solutions.into());
            if counted.end == End::GaveUp {
                count.give_up();
            }
        }
        Ok(())
    };
    threads.map(parts.len(), || Worker::new(strategy), count_part)?;
    count.end()
}

/// The same for the parts of a count by bands.
pub fn by_bands(
    plan: &BandPlan,
    level: SimdLevel,
    limits: &Limits,
    threads: Threads,
    observer: &Observer,
) -> Result<Counted> {
    let sum = BandSum::new(plan);
    let count = RunningCount::new(limits, observer, sum.parts() * sum.steps_in_a_part());
    let bytes = (CACHE_BYTES / threads.count()).min(CACHE_BYTES_OF_A_THREAD);
    let count_part = |(): &mut (), part: usize| {
        if count.left().is_some() {
            let steps = sum.steps(part, level.0, bytes);
            steps
                .take_while(|_| count.left().is_some())
                .for_each(|it| count.add(it));
        }
        Ok(())
    };
    threads.map(sum.parts(), || (), count_part)?;
    count.end()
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
