//! Takes clues away from a grid.

use crate::puzzle::units::{CellSet, PEERS, Unit, members};
use crate::puzzle::{Grid, Puzzle};
use crate::solver::Simd;
use crate::support::rng::Rng;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// A half turn.
    Rotational,
    /// Left to right.
    Mirror,
    /// About the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    pub(super) fn twin(self, cell: usize) -> usize {
        match self {
            Self::None => cell,
            Self::Rotational => 80 - cell,
            Self::Mirror => cell / 9 * 9 + 8 - cell % 9,
            Self::Diagonal => cell % 9 * 9 + cell / 9,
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
    Always,
}

/// A puzzle, with the cells of each digit.
struct Clues {
    grid: Grid,
    of_digit: [CellSet; 10],
}

impl Clues {
    fn toggle(&mut self, cell: usize, digit: u8) {
        self.grid.0[cell] ^= digit;
        self.of_digit[usize::from(digit)] ^= 1 << cell;
        self.of_digit[0] ^= 1 << cell;
    }

    fn is_naked_single(&self, cell: usize) -> bool {
        self.of_digit[1..]
            .iter()
            .filter(|&&cells| cells & PEERS[cell] == 0)
            .count()
            == 1
    }

    fn is_hidden_single(&self, cell: usize, digit: u8) -> bool {
        let others = members(self.of_digit[usize::from(digit)])
            .fold(self.of_digit[0] ^ 1 << cell, |open, clue| {
                open & !PEERS[clue]
            });
        Unit::of(cell).iter().any(|unit| unit.cells() & others == 0)
    }

    /// Whether the blank `cell` has to be `digit`. Singles answer this for most cells, without a search.
    fn implies(&self, cell: usize, digit: u8, rule: Rule, solver: &mut Simd) -> bool {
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
}

/// Visits the clues in random order, and removes each with its twin if `rule` allows it and at least
/// `fewest` clues stay. The result depends only on facts about the puzzle, not on how a solver searches.
pub fn carve(
    start: Grid,
    rule: Rule,
    symmetry: Symmetry,
    fewest: usize,
    solver: &mut Simd,
    rng: &mut Rng,
) -> Grid {
    let (mut clues, mut count) = (
        Clues {
            grid: start,
            of_digit: [0; 10],
        },
        start.clues(),
    );
    (0..81).for_each(|cell| clues.of_digit[usize::from(start.0[cell])] |= 1 << cell);
    for cell in rng.permutation::<81>() {
        let both = [cell, symmetry.twin(cell)];
        let group = &both[..1 + usize::from(both[1] != cell)];
        if both[1] < cell || start.0[cell] == 0 || count < fewest + group.len() {
            continue;
        }
        let mut blanked = 0;
        let is_removable = group.iter().all(|&cell| {
            clues.toggle(cell, start.0[cell]);
            blanked += 1;
            clues.implies(cell, start.0[cell], rule, solver)
        });
        if is_removable {
            count -= blanked;
        } else {
            group[..blanked]
                .iter()
                .for_each(|&cell| clues.toggle(cell, start.0[cell]));
        }
    }
    clues.grid
}
