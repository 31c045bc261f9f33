//! The last resort of a hint: a digit that is not reasoned, but taken from a solution.

use super::step::Step;
use crate::grid::Grid;
use crate::grid::units::members;
use crate::logic::board::Board;
use crate::logic::candidate::Candidate;

/// What a solver found out about the board.
pub struct Solution {
    pub grid: Grid,
    pub is_unique: bool,
}

/// Gives away the first cell with the fewest candidates. The board must not be full.
pub(super) fn digit(board: &Board, solution: &Solution) -> Step {
    let cell = members(board.open)
        .min_by_key(|&cell| board.candidates(cell).count_ones())
        .expect("the board is not full");
    let placement = Candidate::new(cell, usize::from(solution.grid.0[cell] - 1));
    let source = if solution.is_unique {
        "the solution"
    } else {
        "one of the solutions"
    };
    let explanation = format!(
        "No technique was found that leads to a digit here. \
         This one is not reasoned: it is taken from {source}."
    );
    let no_cells = 0;
    Step::unrated("from the solution", explanation, no_cells, placement)
}
