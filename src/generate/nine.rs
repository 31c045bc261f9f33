//! The carver for 9x9. Its results depend only on facts about a puzzle, not on how a solver
//! searches.

use super::carve::{Carving, Clues, RemovalRule};
use super::carver::{Carved, Carver};
use super::difficulty::Difficulty;
use super::fill;
use crate::grid::units::{CellSet, PEERS, Unit, UnitKind, box_of, members};
use crate::grid::{Grid, Puzzle, Shape};
use crate::rng::Rng;
use crate::solver::{Limits, Outcome, Simd, Solver};
use std::sync::LazyLock;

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

    fn solve(&mut self, puzzle: &[u8; 81], limit: u64) -> Option<Outcome<[u8; 81]>> {
        let puzzle = Puzzle::new(Grid(*puzzle)).ok()?;
        Some(
            self.0
                .solve(&puzzle, &Limits::default().solutions(limit))
                .map(|grid| grid.0),
        )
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
        blanks: 0,
        units_with: [0; 10],
        in_solution: [0; 10],
    };
    for (cell, units) in UNITS_OF.iter().enumerate() {
        clues.blanks |= CellSet::from(start.0[cell] == 0) << cell;
        clues.units_with[usize::from(start.0[cell])] |= units;
        clues.in_solution[usize::from(solution.0[cell])] |= 1 << cell;
    }
    carving.apply(&mut clues, rng);
    clues.grid
}

/// A bit for each row, then for each column, then for each box.
type UnitSet = u32;

static UNITS_OF: [UnitSet; 81] = {
    let (mut table, mut cell) = ([0; 81], 0);
    while cell < 81 {
        table[cell] = 1 << (cell / 9) | 1 << (9 + cell % 9) | 1 << (18 + box_of(cell));
        cell += 1;
    }
    table
};

/// The cells of each set of rows, of columns and of boxes.
static CELLS_OF: LazyLock<[[CellSet; 512]; 3]> = LazyLock::new(|| {
    [UnitKind::Row, UnitKind::Column, UnitKind::Box].map(|kind| {
        std::array::from_fn(|set| {
            members(set as u16)
                .map(|unit| kind.unit(unit).cells())
                .sum()
        })
    })
});

/// A puzzle that is being carved, with its cells also as sets, on which singles are quick to see.
struct NineClues<'a> {
    solver: &'a mut Simd,
    start: Grid,
    grid: Grid,
    blanks: CellSet,
    /// For each digit from 1, the units that have it as a clue, and its cells in the solution.
    units_with: [UnitSet; 10],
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
        self.units_with[usize::from(digit)] ^= UNITS_OF[cell];
        self.blanks ^= 1 << cell;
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
                if (others == 0) | self.is_hidden_single(cell, digit) {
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
        let is_free = |digit: usize| self.units_with[digit] & UNITS_OF[cell] == 0;
        (1..10).fold(0, |set, digit| set | u16::from(is_free(digit)) << digit)
    }

    /// Whether exchanging the two digits in this cell, and in all that this then forces, moves no
    /// clue. That gives a second solution.
    #[inline]
    fn can_swap(&self, cell: usize, digit: u8, other: usize) -> bool {
        let both = self.in_solution[usize::from(digit)] | self.in_solution[other];
        let (mut reached, mut followed): (CellSet, CellSet) = (1 << cell, 0);
        while reached & !self.blanks == 0 {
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
        let units = self.units_with[usize::from(digit)] as usize;
        let [rows, columns, boxes] = &*CELLS_OF;
        let seen = rows[units % 512] | columns[(units >> 9) % 512] | boxes[(units >> 18) % 512];
        let other_places = self.blanks & !seen & !(1 << cell);
        // Stopping at the first unit would take a branch that is hard to predict.
        let is_alone_in = |unit: Unit| unit.cells() & other_places == 0;
        Unit::of(cell)
            .into_iter()
            .fold(false, |any, unit| any | is_alone_in(unit))
    }
}
