//! A puzzle as an exact cover, as `dlx` and `sat` see it. A constraint is something that a solution
//! has exactly once: a digit in a cell, or a certain digit in a row, a column or a box.

use crate::grid::units::members;
use crate::grid::{AnyGrid, Shape};

/// What the givens leave to be covered.
pub struct Cover<'a> {
    puzzle: &'a AnyGrid,
    is_met: Vec<bool>,
}

/// A candidate that no given rules out.
pub struct Choice {
    pub cell: usize,
    /// The digit, counted from 0.
    pub digit: usize,
    pub constraints: [usize; 4],
}

impl<'a> Cover<'a> {
    pub fn new(puzzle: &'a AnyGrid) -> Self {
        let shape = puzzle.shape();
        let mut is_met = vec![false; 4 * shape.cells()];
        for (cell, &given) in puzzle.digits().iter().enumerate() {
            if given != 0 {
                for constraint in constraints_of(shape, cell)(usize::from(given - 1)) {
                    is_met[constraint] = true;
                }
            }
        }
        Self { puzzle, is_met }
    }

    /// The constraints that no given meets, in order. They are below four times the cells.
    pub fn open_constraints(&self) -> impl Iterator<Item = usize> {
        (0..self.is_met.len()).filter(|&constraint| !self.is_met[constraint])
    }

    /// Visits the choices in order of cell, then of digit.
    pub fn for_each_choice(&self, mut visit: impl FnMut(Choice)) {
        let shape = self.puzzle.shape();
        for cell in (0..shape.cells()).filter(|&cell| !self.is_met[cell]) {
            let constraints_of_digit = constraints_of(shape, cell);
            for digit in members(self.puzzle.candidates(cell)) {
                let constraints = constraints_of_digit(digit);
                if constraints.iter().all(|&met| !self.is_met[met]) {
                    visit(Choice {
                        cell,
                        digit,
                        constraints,
                    });
                }
            }
        }
    }
}

/// The four constraints that each digit, counted from 0, meets in a cell. It divides only once for
/// all of them.
pub fn constraints_of(shape: Shape, cell: usize) -> impl Fn(usize) -> [usize; 4] {
    let (side, cells) = (shape.side(), shape.cells());
    let row = cells + cell / side * side;
    let column = 2 * cells + cell % side * side;
    let block = 3 * cells + shape.box_of(cell) * side;
    move |digit| [cell, row + digit, column + digit, block + digit]
}
