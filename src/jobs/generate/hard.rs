//! A local search for puzzles that need many guesses.
//!
//! A neighbour has one clue less and another in its place. Listing all solutions without the old clue shows
//! every new one at once: a digit that a cell has in exactly one of them.

use super::carve::{Made, Rule, Symmetry, carve};
use super::solved;
use crate::puzzle::symmetry::shuffled;
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Simd;
use crate::solver::{End, Limits, Solver};
use crate::support::rng::Rng;
use std::collections::{BinaryHeap, HashSet};

/// The mean guesses of `simd`, over fresh shuffles, that make a puzzle hard. A random minimal puzzle has 1.
const GOAL: u64 = 32;
const MAX_SOLUTIONS_LISTED: u64 = 400;
/// Puzzles whose neighbours are tried, before the search starts elsewhere.
const PATIENCE: usize = 400;
const STARTS: usize = 200;

fn guesses(puzzle: &Grid, shuffles: u64, solver: &mut Simd, rng: &mut Rng) -> u64 {
    (0..shuffles)
        .map(|_| {
            solver
                .solve(&Puzzle(shuffled(puzzle, rng)), &Limits::default())
                .guesses
        })
        .sum()
}

fn neighbours(puzzle: &Grid, clue: usize, solver: &mut Simd) -> Vec<Grid> {
    let (mut lesser, mut counts) = (*puzzle, [[0u16; 16]; 81]);
    lesser.0[clue] = 0;
    let outcome = solver.enumerate(
        &Puzzle(lesser),
        &Limits::default().solutions(MAX_SOLUTIONS_LISTED),
        &mut |solution| {
            counts
                .iter_mut()
                .zip(solution.0)
                .for_each(|(counts, digit)| counts[usize::from(digit % 16)] += 1);
        },
    );
    match outcome.solutions {
        _ if outcome.end != End::Exhausted => Vec::new(),
        1 => vec![lesser],
        _ => {
            let rare = (0..81)
                .flat_map(|cell| (1..=9).map(move |digit| (cell, digit)))
                .filter(|&(cell, digit)| counts[cell][usize::from(digit)] == 1);
            rare.map(|(cell, digit)| {
                Grid(std::array::from_fn(|i| {
                    if i == cell { digit } else { lesser.0[i] }
                }))
            })
            .collect()
        }
    }
}

pub fn search(solver: &mut Simd, rng: &mut Rng, limits: &Limits) -> Option<Made> {
    for _ in 0..STARTS {
        let start = carve(
            solved::random(rng),
            Rule::StaysUnique,
            Symmetry::None,
            0,
            solver,
            rng,
        );
        // By the guesses in eight shuffles.
        let (mut best_first, mut seen) = (BinaryHeap::from([(0, start)]), HashSet::from([start]));
        for _ in (0..PATIENCE).take_while(|_| !limits.cancelled()) {
            let Some((score, puzzle)) = best_first.pop() else {
                break;
            };
            // A score that was chosen for being high is partly luck, so it is measured again.
            if score >= 8 * GOAL && guesses(&puzzle, 32, solver, rng) >= 32 * GOAL {
                return solver
                    .solve(&Puzzle(puzzle), &Limits::default())
                    .first
                    .map(|solution| Made { puzzle, solution });
            }
            for clue in (0..81).filter(|&cell| puzzle.0[cell] != 0) {
                for next in neighbours(&puzzle, clue, solver)
                    .into_iter()
                    .filter(|next| seen.insert(*next))
                {
                    let first = guesses(&next, 1, solver, rng);
                    let is_promising = first * 8 * 4 >= score * 3;
                    best_first.push((
                        if is_promising {
                            first + guesses(&next, 7, solver, rng)
                        } else {
                            first * 8
                        },
                        next,
                    ));
                }
            }
        }
    }
    None
}
