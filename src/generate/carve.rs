//! Takes clues away from a grid.

use crate::grid::Shape;
use crate::rng::Rng;

/// The symmetry of the places of a generated puzzle's clues. Their digits have none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    #[inline]
    pub(super) fn twin(self, shape: Shape, cell: usize) -> usize {
        let side = shape.side();
        let row = cell / side;
        let column = cell % side;
        match self {
            Self::None => cell,
            Self::Rotational => shape.cells() - 1 - cell,
            Self::Mirror => row * side + (side - 1 - column),
            Self::Diagonal => column * side + row,
        }
    }
}

/// What makes a clue removable.
#[derive(Clone, Copy)]
pub enum RemovalRule {
    /// The puzzle keeps its one solution.
    StaysUnique,
    /// The cell's row, column and box leave it one candidate.
    NakedSingle,
    /// Any clue may go, whatever becomes of the solutions.
    Always,
}

/// A puzzle that is being carved.
pub trait Clues {
    fn shape(&self) -> Shape;

    fn digits(&self) -> &[u8];

    /// Takes a clue of the start away, or puts it back.
    fn toggle(&mut self, cell: usize);

    /// Whether `rule` lets the clue that has just left `cell` stay away.
    fn is_implied(&mut self, cell: usize, rule: RemovalRule) -> bool;
}

#[derive(Clone, Copy)]
pub struct Carving {
    pub rule: RemovalRule,
    pub symmetry: Symmetry,
    /// The clues that must stay.
    pub fewest: usize,
}

impl Carving {
    /// Visits the clues in random order, and removes each with its twin if the rule allows it and
    /// enough clues stay.
    pub fn apply(self, clues: &mut impl Clues, rng: &mut Rng) {
        let mut count = count_clues(clues.digits());
        for cell in shuffled(0..clues.shape().cells(), rng) {
            let twin = self.symmetry.twin(clues.shape(), cell);
            // A pair gets one turn, that of its lower cell.
            if twin < cell || clues.digits()[cell] == 0 {
                continue;
            }
            let is_pair = twin != cell;
            let size = if is_pair { 2 } else { 1 };
            if count < self.fewest + size {
                continue;
            }
            let is_removed = if is_pair {
                self.try_to_remove_pair(clues, cell, twin)
            } else {
                self.try_to_remove(clues, cell)
            };
            if is_removed {
                count -= size;
            }
        }
    }

    /// Removes the clue if the rule allows it, and says whether it did.
    #[inline(always)]
    fn try_to_remove(self, clues: &mut impl Clues, cell: usize) -> bool {
        clues.toggle(cell);
        let is_implied = clues.is_implied(cell, self.rule);
        if !is_implied {
            clues.toggle(cell);
        }
        is_implied
    }

    /// Removes both clues or neither.
    fn try_to_remove_pair(self, clues: &mut impl Clues, a: usize, b: usize) -> bool {
        if !self.try_to_remove(clues, a) {
            return false;
        }
        let is_removed = self.try_to_remove(clues, b);
        if !is_removed {
            clues.toggle(a);
        }
        is_removed
    }
}

#[inline]
pub fn count_clues(digits: &[u8]) -> usize {
    digits.iter().filter(|&&digit| digit != 0).count()
}

pub fn shuffled(items: impl Iterator<Item = usize>, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<_> = items.collect();
    rng.shuffle(&mut order);
    order
}
