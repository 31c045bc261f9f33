//! A board with pencil marks. Digits count from 0 here, and from 1 in text.

use super::candidate::Candidate;
use super::deduction::Deduction;
use super::focus::Focus;
use super::sets::DigitSet;
use crate::grid::units::{ALL_CELLS, CellSet, PEERS, Unit, members};
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle};

#[derive(Clone)]
pub struct Board {
    pub(super) grid: Grid,
    /// The cells that have no digit yet.
    pub(super) open: CellSet,
    /// For each digit, the open cells that can take it.
    pub(super) places: [CellSet; 9],
    /// Techniques may pass over the patterns that have nothing in it.
    pub(super) focus: Focus,
}

/// The cells that have exactly so many candidates.
pub(super) struct ByCount {
    pub one: CellSet,
    pub two: CellSet,
    pub three: CellSet,
    pub four: CellSet,
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut board = Self {
            grid: Grid::EMPTY,
            open: ALL_CELLS,
            places: [ALL_CELLS; 9],
            focus: Focus::EVERYTHING,
        };
        for (cell, &given) in puzzle.digits().iter().enumerate() {
            if given != 0 {
                board.place(Candidate::new(cell, usize::from(given - 1)));
            }
        }
        board
    }

    /// Pencilmarks keep their candidates. `None` for another size.
    pub fn of(puzzle: &AnyPuzzle) -> Option<Self> {
        let AnyGrid::Pencilmarks(marks) = &**puzzle else {
            return Some(Self::new(&puzzle.to_nine()?));
        };
        let mut board = Self::new(&Puzzle(*marks.givens()));
        for (cell, &candidates) in marks.candidates().iter().enumerate() {
            for digit in members(board.candidates(cell) & !candidates) {
                board.places[digit] &= !(1 << cell);
            }
        }
        Some(board)
    }

    pub fn is_full(&self) -> bool {
        self.open == 0
    }

    /// The digits that the cell can take. A filled cell has none.
    pub fn candidates(&self, cell: usize) -> DigitSet {
        self.digits_in(1 << cell)
    }

    /// Those of the units that have a cell in focus.
    pub(super) fn in_focus(&self, units: impl Iterator<Item = Unit>) -> impl Iterator<Item = Unit> {
        units.filter(|unit| unit.cells() & self.focus.cells != 0)
    }

    pub(super) fn has(&self, candidate: Candidate) -> bool {
        self.places[candidate.digit_index()] & (1 << candidate.cell()) != 0
    }

    pub(super) fn candidate_count(&self) -> usize {
        self.places
            .iter()
            .map(|places| places.count_ones() as usize)
            .sum()
    }

    /// The digits that any of the cells can take.
    pub(super) fn digits_in(&self, cells: CellSet) -> DigitSet {
        let mut digits = 0;
        for (digit, places) in self.places.iter().enumerate() {
            // A branch here would be hard to predict.
            digits |= DigitSet::from(places & cells != 0) << digit;
        }
        digits
    }

    /// The cells that can take any of the digits.
    pub(super) fn places_of(&self, digits: DigitSet) -> CellSet {
        members(digits).fold(0, |cells, digit| cells | self.places[digit])
    }

    /// Counts the candidates of all cells at once, a digit at a time.
    #[inline]
    pub(super) fn by_count(&self) -> ByCount {
        let mut one_or_more = 0;
        let mut two_or_more = 0;
        let mut three_or_more = 0;
        let mut four_or_more = 0;
        let mut five_or_more = 0;
        for &places in &self.places {
            // From the top down, so that one digit raises a cell by only one.
            five_or_more |= four_or_more & places;
            four_or_more |= three_or_more & places;
            three_or_more |= two_or_more & places;
            two_or_more |= one_or_more & places;
            one_or_more |= places;
        }
        ByCount {
            one: one_or_more & !two_or_more,
            two: two_or_more & !three_or_more,
            three: three_or_more & !four_or_more,
            four: four_or_more & !five_or_more,
        }
    }

    /// The candidates that are among `digits` and in `cells`, by digit.
    pub(super) fn marks(&self, digits: DigitSet, cells: CellSet) -> [CellSet; 9] {
        std::array::from_fn(|digit| {
            if digits & (1 << digit) != 0 {
                self.places[digit] & cells
            } else {
                0
            }
        })
    }

    pub(super) fn place(&mut self, candidate: Candidate) {
        let cell = candidate.cell();
        self.grid.0[cell] = candidate.digit();
        self.open &= !(1 << cell);
        for places in &mut self.places {
            *places &= self.open;
        }
        self.places[candidate.digit_index()] &= !PEERS[cell];
    }

    /// A deduction that places a digit leaves no other trace: its eliminations are those of a
    /// direct technique, which needs no pencil marks.
    pub(super) fn apply(&mut self, deduction: &Deduction) {
        if let Some(candidate) = deduction.placement {
            self.place(candidate);
            return;
        }
        self.eliminate(&deduction.eliminations);
    }

    pub(super) fn eliminate(&mut self, eliminations: &[CellSet; 9]) {
        for (places, eliminated) in self.places.iter_mut().zip(eliminations) {
            *places &= !eliminated;
        }
    }
}
