//! Takes clues away from a grid.

use crate::puzzle::units::{CellSet, PEERS, Unit, members};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Simd;
use crate::support::rng::Rng;

/// The symmetry of the places of a generated puzzle's clues. Their digits have none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// The clues may lie anywhere.
    #[default]
    None,
    /// The same after a half turn.
    Rotational,
    /// The same when left and right are exchanged.
    Mirror,
    /// The same when reflected in the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    /// The cell that has a clue exactly when `cell` has. It may be `cell` itself.
    pub(super) fn twin(self, cell: usize) -> usize {
        let row = cell / 9;
        let column = cell % 9;
        match self {
            Self::None => cell,
            Self::Rotational => 80 - cell,
            Self::Mirror => row * 9 + (8 - column),
            Self::Diagonal => column * 9 + row,
        }
    }
}

pub struct Made {
    pub puzzle: Grid,
    /// The grid that it was made from.
    pub solution: Grid,
}

/// What makes a clue removable.
#[derive(Clone, Copy)]
pub enum Rule {
    /// The puzzle keeps its one solution.
    StaysUnique,
    /// The cell's row, column and box leave it one candidate.
    NakedSingle,
    /// Any clue may go, whatever becomes of the solutions.
    Always,
}

/// Visits the clues in random order, and removes each with its twin if `rule` allows it and at
/// least `fewest` clues stay. The result depends only on facts about the puzzle, not on how a
/// solver searches.
pub fn carve(
    start: Grid,
    rule: Rule,
    symmetry: Symmetry,
    fewest: usize,
    solver: &mut Simd,
    rng: &mut Rng,
) -> Grid {
    let mut clues = Clues::new(start);
    let mut count = start.clues();
    for cell in rng.permutation::<81>() {
        let twin = symmetry.twin(cell);
        // A pair gets one turn, that of its lower cell.
        if twin < cell || start.0[cell] == 0 {
            continue;
        }
        let is_pair = twin != cell;
        let size = if is_pair { 2 } else { 1 };
        if count < fewest + size {
            continue;
        }
        let is_removed = if is_pair {
            clues.try_to_remove_pair(cell, twin, rule, solver)
        } else {
            clues.try_to_remove(cell, rule, solver)
        };
        if is_removed {
            count -= size;
        }
    }
    clues.grid
}

/// A puzzle that is being carved, with its cells also as sets, on which singles are quick to see.
struct Clues {
    start: Grid,
    grid: Grid,
    /// The cells of each digit. Those of 0 are the blanks.
    of_digit: [CellSet; 10],
}

impl Clues {
    fn new(start: Grid) -> Self {
        let mut of_digit = [0; 10];
        for (cell, &digit) in start.0.iter().enumerate() {
            of_digit[usize::from(digit)] |= 1 << cell;
        }
        Self {
            start,
            grid: start,
            of_digit,
        }
    }

    /// Removes the clue if `rule` allows it, and says whether it did.
    #[inline(always)]
    fn try_to_remove(&mut self, cell: usize, rule: Rule, solver: &mut Simd) -> bool {
        self.toggle(cell);
        let is_implied = self.is_implied(cell, rule, solver);
        if !is_implied {
            self.toggle(cell);
        }
        is_implied
    }

    /// Removes both clues or neither.
    fn try_to_remove_pair(&mut self, a: usize, b: usize, rule: Rule, solver: &mut Simd) -> bool {
        if !self.try_to_remove(a, rule, solver) {
            return false;
        }
        let is_removed = self.try_to_remove(b, rule, solver);
        if !is_removed {
            self.toggle(a);
        }
        is_removed
    }

    /// Takes a clue of the start away, or puts it back.
    fn toggle(&mut self, cell: usize) {
        let digit = self.start.0[cell];
        self.grid.0[cell] ^= digit;
        self.of_digit[usize::from(digit)] ^= 1 << cell;
        self.of_digit[0] ^= 1 << cell;
    }

    /// Whether the blank `cell` still has to be the digit that it had. Singles answer this for most
    /// cells, without a search.
    #[inline(always)]
    fn is_implied(&self, cell: usize, rule: Rule, solver: &mut Simd) -> bool {
        let digit = self.start.0[cell];
        match rule {
            Rule::Always => true,
            Rule::NakedSingle => self.is_naked_single(cell),
            Rule::StaysUnique => {
                self.is_naked_single(cell)
                    || self.is_hidden_single(cell, digit)
                    || !solver.has_solution_without(&Puzzle(self.grid), cell, digit)
            }
        }
    }

    #[inline]
    fn is_naked_single(&self, cell: usize) -> bool {
        let digits = self.of_digit[1..].iter();
        let candidates = digits.filter(|&&clues| clues & PEERS[cell] == 0);
        candidates.count() == 1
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
