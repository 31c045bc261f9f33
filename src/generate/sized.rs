//! The carver for every other shape. Up to 16x16 its results depend only on facts about a puzzle.
//! Beyond that, searches have budgets, so they depend on the guesses of `simd` too.

use super::carve::{Carving, Clues, RemovalRule};
use super::carver::{Carved, Carver};
use super::difficulty::Difficulty;
use super::sized_fill;
use crate::grid::{AnyGrid, Shape};
use crate::rng::Rng;
use crate::solver::{End, Limits, Outcome, SizedSimd};
use crate::system::cpu::SimdLevel;

/// On larger boards, proving that a clue can go may take hours.
pub const LARGEST_MINIMAL_SIDE: usize = 16;
/// There, a clue stays unless this many guesses prove it. At 25x25, ten times as many leave about
/// as many clues.
pub const GUESSES_FOR_A_CLUE: u64 = 100;
/// And a count is given up after this many. Puzzles that were carved so take about a thousand.
const GUESSES_FOR_A_COUNT: u64 = 50_000;

pub struct SizedCarver {
    shape: Shape,
    solver: SizedSimd,
    for_a_clue: Limits,
    for_a_count: Limits,
}

impl SizedCarver {
    /// Of the `limits`, only the cancel flag matters.
    pub fn new(shape: Shape, level: SimdLevel, limits: &Limits) -> Self {
        let has_budgets = shape.side() > LARGEST_MINIMAL_SIDE;
        let within = |guesses| {
            let guesses = if has_budgets { guesses } else { u64::MAX };
            limits.clone().max_guesses(guesses)
        };
        Self {
            shape,
            solver: SizedSimd::new(level),
            for_a_clue: within(GUESSES_FOR_A_CLUE).solutions(1),
            for_a_count: within(GUESSES_FOR_A_COUNT),
        }
    }

    fn candidates(&self, digits: &[u8]) -> Vec<u32> {
        let of_digit = |&digit: &u8| match digit {
            0 => self.shape.all_digits(),
            given => 1 << (given - 1),
        };
        digits.iter().map(of_digit).collect()
    }
}

impl Carver for SizedCarver {
    type Digits = Vec<u8>;

    fn shape(&self) -> Shape {
        self.shape
    }

    fn random_grid(&self, rng: &mut Rng) -> Vec<u8> {
        sized_fill::random(self.shape, rng)
    }

    fn pattern_grid(&self, rng: &mut Rng) -> Vec<u8> {
        sized_fill::from_pattern(self.shape, rng)
    }

    fn carve(&mut self, made: &mut Carved<Vec<u8>>, carving: Carving, rng: &mut Rng) {
        made.ran_out_of_guesses = false;
        let mut clues = SizedClues { carver: self, made };
        carving.apply(&mut clues, rng);
    }

    fn solve(&mut self, puzzle: &Vec<u8>, limit: u64) -> Option<Outcome<Vec<u8>>> {
        if AnyGrid::from_digits(self.shape, puzzle)?.has_clash() {
            return None;
        }
        let candidates = self.candidates(puzzle);
        let outcome = self.solver.solve_candidates(
            self.shape,
            &candidates,
            &self.for_a_count.clone().solutions(limit),
        );
        (outcome.end != End::GaveUp).then(|| outcome.map(|grid| grid.digits().to_vec()))
    }

    fn is_rated(&self, _: &Vec<u8>, _: Difficulty) -> bool {
        false
    }
}

struct SizedClues<'a> {
    carver: &'a mut SizedCarver,
    made: &'a mut Carved<Vec<u8>>,
}

impl Clues for SizedClues<'_> {
    fn shape(&self) -> Shape {
        self.carver.shape
    }

    fn digits(&self) -> &[u8] {
        &self.made.puzzle
    }

    fn toggle(&mut self, cell: usize) {
        self.made.puzzle[cell] ^= self.made.solution[cell];
    }

    fn is_implied(&mut self, cell: usize, rule: RemovalRule) -> bool {
        match rule {
            RemovalRule::Always => true,
            RemovalRule::NakedSingle => self.is_naked_single(cell),
            RemovalRule::StaysUnique => {
                self.is_naked_single(cell) || self.has_no_other_solution(cell)
            }
        }
    }
}

impl SizedClues<'_> {
    fn is_naked_single(&self, cell: usize) -> bool {
        let shape = self.shape();
        let (side, height, width) = (shape.side(), shape.box_rows(), shape.box_columns());
        let (row, column) = (cell / side, cell % side);
        let corner = (row - row % height) * side + column - column % width;
        // A blank takes the bit below those of the digits.
        let mut seen: u32 = 1;
        for i in 0..side {
            let in_box = corner + i / width * side + i % width;
            for peer in [row * side + i, i * side + column, in_box] {
                seen |= 1 << self.made.puzzle[peer];
            }
        }
        seen.count_ones() as usize == side
    }

    /// Whether it can be proved that no solution has another digit in `cell`. The puzzle was unique
    /// with that clue, so it then still is.
    fn has_no_other_solution(&mut self, cell: usize) -> bool {
        let carver = &mut *self.carver;
        if carver.for_a_clue.is_cancelled() {
            return false;
        }
        let mut candidates = carver.candidates(&self.made.puzzle);
        candidates[cell] ^= 1 << (self.made.solution[cell] - 1);
        let outcome = carver
            .solver
            .solve_candidates(carver.shape, &candidates, &carver.for_a_clue);
        self.made.ran_out_of_guesses |= outcome.end == End::GaveUp;
        outcome.end == End::Exhausted
    }
}
