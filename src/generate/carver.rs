//! What a recipe needs done to boards. 9x9 has its own tuned way, and one other serves every shape.

use super::carve::Carving;
use super::difficulty::Difficulty;
use crate::grid::Shape;
use crate::rng::Rng;
use crate::solver::Outcome;

#[derive(Clone)]
pub struct Carved<D> {
    pub puzzle: D,
    /// The grid that it was made from.
    pub solution: D,
    /// Some clue stayed only because the guesses to test it ran out.
    pub ran_out_of_guesses: bool,
}

impl<D: Clone> Carved<D> {
    /// With every clue.
    pub fn full(solution: D) -> Self {
        Self {
            puzzle: solution.clone(),
            solution,
            ran_out_of_guesses: false,
        }
    }
}

pub trait Carver {
    /// The digits of a board in row order, with 0 for a blank.
    type Digits: Clone + AsRef<[u8]> + AsMut<[u8]>;

    fn shape(&self) -> Shape;

    fn random_grid(&self, rng: &mut Rng) -> Self::Digits;

    /// The grid whose rows are the digits in order, shifted; with rows, columns, bands and stacks
    /// swapped at random.
    fn pattern_grid(&self, rng: &mut Rng) -> Self::Digits;

    /// Takes clues from a puzzle that has one solution.
    fn carve(&mut self, made: &mut Carved<Self::Digits>, carving: Carving, rng: &mut Rng);

    /// Looks for up to so many solutions. `None` if givens clash, or guesses run out.
    fn solve(&mut self, puzzle: &Self::Digits, limit: u64) -> Option<Outcome<Self::Digits>>;

    /// The same, for the number of solutions up to two.
    fn count(&mut self, puzzle: &Self::Digits) -> Option<u64> {
        Some(self.solve(puzzle, 2)?.solutions)
    }

    /// Only a 9x9 puzzle has a difficulty.
    fn is_rated(&self, puzzle: &Self::Digits, wanted: Difficulty) -> bool;
}
