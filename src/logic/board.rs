//! A board with pencil marks. Digits count from 0 here, and from 1 in text.

use super::Step;
use crate::puzzle::units::{CellSet, PEERS, members};
use crate::puzzle::{Grid, Puzzle};

#[derive(Clone)]
pub struct Board {
    pub grid: Grid,
    pub(super) open: CellSet,
    /// For each digit, the open cells that can take it.
    pub(super) places: [CellSet; 9],
}

impl Board {
    pub fn new(puzzle: &Puzzle) -> Self {
        let all = (1 << 81) - 1;
        let mut board = Self {
            grid: Grid::EMPTY,
            open: all,
            places: [all; 9],
        };
        for (cell, &digit) in puzzle
            .digits()
            .iter()
            .enumerate()
            .filter(|(_, digit)| **digit != 0)
        {
            board.place(cell, usize::from(digit - 1));
        }
        board
    }

    pub fn is_full(&self) -> bool {
        self.open == 0
    }

    /// One bit for each digit that the cell can take.
    pub fn candidates(&self, cell: usize) -> u16 {
        self.digits_in(1 << cell)
    }

    pub(super) fn digits_in(&self, cells: CellSet) -> u16 {
        (0..9).fold(0, |digits, digit| {
            digits | u16::from(self.places[digit] & cells != 0) << digit
        })
    }

    pub(super) fn places_of(&self, digits: u16) -> CellSet {
        members(digits).fold(0, |cells, digit| cells | self.places[digit])
    }

    /// The cells with exactly one, two and three candidates.
    pub(super) fn by_count(&self) -> [CellSet; 3] {
        let at_least =
            self.places
                .iter()
                .fold([0; 4], |[one, two, three, four]: [CellSet; 4], &places| {
                    [
                        one | places,
                        two | one & places,
                        three | two & places,
                        four | three & places,
                    ]
                });
        [0, 1, 2].map(|count| at_least[count] & !at_least[count + 1])
    }

    /// The candidates that are among `digits` and in `cells`, by digit.
    pub(super) fn marks(&self, digits: u16, cells: CellSet) -> [CellSet; 9] {
        std::array::from_fn(|digit| {
            if digits >> digit & 1 == 1 {
                self.places[digit] & cells
            } else {
                0
            }
        })
    }

    pub fn place(&mut self, cell: usize, digit: usize) {
        self.grid.0[cell] = digit as u8 + 1;
        self.open &= !(1 << cell);
        self.places
            .iter_mut()
            .for_each(|places| *places &= self.open);
        self.places[digit] &= !PEERS[cell];
    }

    /// A step that places a digit leaves no other trace: a direct step is one that needs no pencil marks.
    pub fn apply(&mut self, step: &Step) {
        match step.placement {
            Some((cell, digit)) => self.place(cell, digit),
            None => self
                .places
                .iter_mut()
                .zip(step.eliminations)
                .for_each(|(places, gone)| *places &= !gone),
        }
    }
}
