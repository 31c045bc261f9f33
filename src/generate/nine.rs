//! The carver for 9x9. Its results depend only on facts about a puzzle, not on how a solver
//! searches.

use super::carve::{Carving, Clues, RemovalRule};
use super::carver::{Carved, Carver};
use super::difficulty::Difficulty;
use super::fill;
use crate::grid::units::{CellSet, PEERS, Unit, members};
use crate::grid::{Grid, Puzzle, Shape};
use crate::rng::Rng;
use crate::solver::{Limits, Simd, Solver};

pub struct NineCarver(pub Simd);

impl Carver for NineCarver {
    type Digits = [u8; 81];

    fn shape(&self) -> Shape {
        Shape::NINE
    }

    fn random_grid(&self, rng: &mut Rng) -> [u8; 81] {
        fill::random(rng).0
    }

    fn pattern_grid(&self, rng: &mut Rng) -> [u8; 81] {
        fill::from_pattern(rng).0
    }

    fn carve(&mut self, made: &mut Carved<[u8; 81]>, carving: Carving, rng: &mut Rng) {
        made.puzzle = carve(
            Grid(made.puzzle),
            &Grid(made.solution),
            carving,
            &mut self.0,
            rng,
        )
        .0;
    }

    fn count(&mut self, puzzle: &[u8; 81]) -> Option<u64> {
        let puzzle = Puzzle::new(Grid(*puzzle)).ok()?;
        Some(self.0.solve(&puzzle, &Limits::default()).solutions)
    }

    fn is_rated(&self, puzzle: &[u8; 81], wanted: Difficulty) -> bool {
        wanted.admits(&Puzzle(Grid(*puzzle)))
    }
}

pub fn carve(
    start: Grid,
    solution: &Grid,
    carving: Carving,
    solver: &mut Simd,
    rng: &mut Rng,
) -> Grid {
    let mut clues = NineClues {
        solver,
        start,
        grid: start,
        of_digit: cells_by_digit(&start),
        in_solution: cells_by_digit(solution),
    };
    carving.apply(&mut clues, rng);
    clues.grid
}

fn cells_by_digit(grid: &Grid) -> [CellSet; 10] {
    let mut of_digit = [0; 10];
    for (cell, &digit) in grid.0.iter().enumerate() {
        of_digit[usize::from(digit)] |= 1 << cell;
    }
    of_digit
}

/// A puzzle that is being carved, with its cells also as sets, on which singles are quick to see.
struct NineClues<'a> {
    solver: &'a mut Simd,
    start: Grid,
    grid: Grid,
    /// The cells of each digit. Those of 0 are the blanks.
    of_digit: [CellSet; 10],
    in_solution: [CellSet; 10],
}

impl Clues for NineClues<'_> {
    #[inline]
    fn shape(&self) -> Shape {
        Shape::NINE
    }

    #[inline]
    fn digits(&self) -> &[u8] {
        &self.grid.0
    }

    #[inline]
    fn toggle(&mut self, cell: usize) {
        let digit = self.start.0[cell];
        self.grid.0[cell] ^= digit;
        self.of_digit[usize::from(digit)] ^= 1 << cell;
        self.of_digit[0] ^= 1 << cell;
    }

    /// Singles and swaps answer this for most cells, without a search.
    #[inline(always)]
    fn is_implied(&mut self, cell: usize, rule: RemovalRule) -> bool {
        let digit = self.start.0[cell];
        match rule {
            RemovalRule::Always => true,
            RemovalRule::NakedSingle => self.candidates(cell) == 1 << digit,
            RemovalRule::StaysUnique => {
                let others = self.candidates(cell) & !(1 << digit);
                if others == 0 || self.is_hidden_single(cell, digit) {
                    return true;
                }
                !members(others).any(|other| self.can_swap(cell, digit, other))
                    && !self
                        .solver
                        .has_solution_without(&Puzzle(self.grid), cell, digit)
            }
        }
    }
}

impl NineClues<'_> {
    /// It has bit 1 for the digit 1.
    #[inline]
    fn candidates(&self, cell: usize) -> u16 {
        let is_free = |digit: usize| self.of_digit[digit] & PEERS[cell] == 0;
        (1..=9).fold(0, |set, digit| set | u16::from(is_free(digit)) << digit)
    }

    /// Whether exchanging the two digits in this cell, and in all that this then forces, moves no
    /// clue. That gives a second solution.
    #[inline]
    fn can_swap(&self, cell: usize, digit: u8, other: usize) -> bool {
        let both = self.in_solution[usize::from(digit)] | self.in_solution[other];
        let (mut reached, mut followed): (CellSet, CellSet) = (1 << cell, 0);
        while reached & !self.of_digit[0] == 0 {
            let Some(next) = members(reached & !followed).next() else {
                return true;
            };
            followed |= 1 << next;
            reached |= PEERS[next] & both;
        }
        false
    }

    #[inline]
    fn is_hidden_single(&self, cell: usize, digit: u8) -> bool {
        let blanks = self.of_digit[0];
        let mut other_places = blanks & !(1 << cell);
        for clue in members(self.of_digit[usize::from(digit)]) {
            other_places &= !PEERS[clue];
        }
        let units = Unit::of(cell);
        units.iter().any(|unit| unit.cells() & other_places == 0)
    }
}
