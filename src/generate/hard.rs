//! A local search for puzzles that need many guesses.
//!
//! A neighbour has one clue less and another in its place. Listing all solutions without the old
//! clue shows every new one at once: a digit that a cell has in exactly one of them.

use super::carve::{Carving, RemovalRule, Symmetry};
use super::carver::Carved;
use super::{fill, nine};
use crate::grid::symmetry::shuffled;
use crate::grid::{Grid, Puzzle};
use crate::rng::Rng;
use crate::solver::{End, Limits, Simd, Solver};
use std::collections::{BinaryHeap, HashSet};

/// The mean guesses, over fresh shuffles, that make a puzzle hard. A random minimal puzzle has 1.
const GOAL: u64 = 32;
/// A score is the sum of the guesses in this many shuffles.
const SHUFFLES_TO_SCORE: u64 = 8;
const SHUFFLES_TO_CONFIRM: u64 = 32;
/// A clue whose removal leaves this many solutions gives no neighbours: listing takes too long.
const MAX_SOLUTIONS_LISTED: u64 = 400;
/// Puzzles whose neighbours are tried, before the search starts elsewhere.
const MOST_STEPS: usize = 400;
const STARTS: usize = 200;

/// Ordered by score. The puzzle breaks ties, so that a seed always gives the same search.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Scored {
    score: u64,
    puzzle: Grid,
}

/// `None` if no start led to a hard puzzle, or the job was cancelled.
pub fn search(solver: &mut Simd, rng: &mut Rng, limits: &Limits) -> Option<Carved<[u8; 81]>> {
    let minimal = Carving {
        rule: RemovalRule::StaysUnique,
        symmetry: Symmetry::None,
        fewest: 0,
    };
    for _ in 0..STARTS {
        let full = fill::random(rng);
        let start = nine::carve(full, &full, minimal, solver, rng);
        if let Some(puzzle) = climb(start, solver, rng, limits) {
            let solution = solver.solve(&Puzzle(puzzle), &Limits::default()).first?;
            return Some(Carved {
                puzzle: puzzle.0,
                ..Carved::full(solution.0)
            });
        }
    }
    None
}

/// Tries the neighbours of the best puzzle so far, again and again, until one is hard.
fn climb(start: Grid, solver: &mut Simd, rng: &mut Rng, limits: &Limits) -> Option<Grid> {
    let mut seen = HashSet::from([start]);
    let mut best_first = BinaryHeap::from([Scored {
        score: 0,
        puzzle: start,
    }]);
    for _ in 0..MOST_STEPS {
        if limits.is_cancelled() {
            return None;
        }
        let best = best_first.pop()?;
        if is_hard(&best, solver, rng) {
            return Some(best.puzzle);
        }
        for clue in (0..81).filter(|&cell| best.puzzle.0[cell] != 0) {
            for puzzle in neighbours(&best.puzzle, clue, solver) {
                let is_new = seen.insert(puzzle);
                if is_new {
                    let score = score(&puzzle, best.score, solver, rng);
                    best_first.push(Scored { score, puzzle });
                }
            }
        }
    }
    None
}

fn is_hard(scored: &Scored, solver: &mut Simd, rng: &mut Rng) -> bool {
    if scored.score < SHUFFLES_TO_SCORE * GOAL {
        return false;
    }
    // A score that was chosen for being high is partly luck, so it is measured again.
    guesses(&scored.puzzle, SHUFFLES_TO_CONFIRM, solver, rng) >= SHUFFLES_TO_CONFIRM * GOAL
}

/// Most neighbours are far easier than their parent, and one shuffle shows that. Only one that
/// looks to reach three quarters of its parent's score gets the other shuffles.
fn score(puzzle: &Grid, parent_score: u64, solver: &mut Simd, rng: &mut Rng) -> u64 {
    let first = guesses(puzzle, 1, solver, rng);
    let estimate = first * SHUFFLES_TO_SCORE;
    if estimate * 4 < parent_score * 3 {
        return estimate;
    }
    first + guesses(puzzle, SHUFFLES_TO_SCORE - 1, solver, rng)
}

/// The sum of the guesses that this many shuffles of the puzzle take.
fn guesses(puzzle: &Grid, shuffles: u64, solver: &mut Simd, rng: &mut Rng) -> u64 {
    let mut total = 0;
    for _ in 0..shuffles {
        let twin = Puzzle(shuffled(puzzle, rng));
        total += solver.pinned_guesses(&twin);
    }
    total
}

/// The puzzles with one solution that lack `clue`, and have at most one other clue instead.
fn neighbours(puzzle: &Grid, clue: usize, solver: &mut Simd) -> Vec<Grid> {
    let mut lesser = *puzzle;
    lesser.0[clue] = 0;
    let mut counts = SolutionCounts([[0; 16]; 81]);
    let limits = Limits::default().solutions(MAX_SOLUTIONS_LISTED);
    let outcome = solver.enumerate(&Puzzle(lesser), &limits, &mut |grid| counts.add(grid));
    if outcome.end != End::Exhausted {
        return Vec::new();
    }
    if outcome.solutions == 1 {
        return vec![lesser];
    }

    let mut neighbours = Vec::new();
    for cell in 0..81 {
        for digit in 1..10 {
            if counts.solutions_with(cell, digit) == 1 {
                let mut neighbour = lesser;
                neighbour.0[cell] = digit;
                neighbours.push(neighbour);
            }
        }
    }
    neighbours
}

/// How many solutions have each digit in each cell. There is room for 16 digits, so that `% 16`
/// replaces a bounds check.
struct SolutionCounts([[u16; 16]; 81]);

impl SolutionCounts {
    fn add(&mut self, solution: &Grid) {
        for (by_digit, digit) in self.0.iter_mut().zip(solution.0) {
            by_digit[usize::from(digit % 16)] += 1;
        }
    }

    fn solutions_with(&self, cell: usize, digit: u8) -> u16 {
        self.0[cell][usize::from(digit)]
    }
}
