//! Measures of difficulty that know no technique but singles, and so hold on any scale.
//!
//! All try many assumptions on one board. A [`Net`] lists its constraints, and [`Lanes`] follows
//! 256 assumptions through them at once.

mod backdoor;
mod degree;
mod depth;
mod hardness;
mod lanes;
mod net;
mod trials;

pub use degree::Degree;
pub use hardness::{DEPTH_TWO, hardness};

use super::board::Board;
use super::budget::Budget;
use crate::grid::Grid;
use lanes::Lanes;
use net::Net;

/// The trial-and-error depth of a board that has just this solution.
pub fn depth(board: &Board, solution: &Grid, budget: &Budget) -> Degree {
    match after_singles(board) {
        Some(net) => depth::depth(&net, solution, budget),
        None => Degree::exactly(0),
    }
}

/// The fewest digits of its one solution after which singles finish a board.
pub fn backdoor(board: &Board, solution: &Grid, budget: &Budget) -> Degree {
    match after_singles(board) {
        Some(net) => backdoor::backdoor(&net, solution, budget),
        None => Degree::exactly(0),
    }
}

/// What singles leave of a board, if anything.
fn after_singles(board: &Board) -> Option<Net> {
    let net = Net::new(&std::array::from_fn(|cell| board.candidates(cell)));
    let mut lanes = Lanes::new(&net);
    lanes.propagate(&net);
    let mut left = [0; 81];
    for (&(cell, digit), state) in net.candidates.iter().zip(&lanes.candidates) {
        if lanes::has(&state.possible, 0) && !lanes::has(&state.placed, 0) {
            left[cell] |= 1 << digit;
        }
    }
    (left != [0; 81]).then(|| Net::new(&left))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::Cancel;
    use std::sync::Arc;

    #[test]
    fn a_measure_that_is_cut_short_gives_the_bound_that_it_reached() {
        let escargot =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let solved =
            "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
        let (board, solution) = (
            Board::new(&escargot.parse().unwrap()),
            solved.parse().unwrap(),
        );
        let cancelled = Budget::new(None, Cancel::on(Arc::new(true.into())));
        assert_eq!(depth(&board, &solution, &cancelled).to_string(), ">=2");
        assert_eq!(backdoor(&board, &solution, &cancelled).to_string(), ">=2");
    }
}
