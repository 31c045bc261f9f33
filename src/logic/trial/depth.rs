//! Trial-and-error depth, Denis Berthier's measure.
//!
//! Depth 0 is solved by singles. Depth n is solved by singles, and by removing each candidate whose
//! assumption leads to a contradiction at depth n - 1. The order of the trials does not change the
//! result, so it is chosen for speed.

use super::degree::Degree;
use super::net::Net;
use super::trials::Trials;
use crate::grid::Grid;
use crate::logic::budget::{Budget, OutOfBudget};

/// The depth of a board that singles cannot finish.
pub fn depth(net: &Net, solution: &Grid, budget: &Budget) -> Degree {
    let is_right = net.right_ones(solution);
    let search = DepthSearch { net, budget };
    let mut board = Trials::new(net);
    let mut depth = 1;
    loop {
        // To try a right candidate can lead to no contradiction.
        if search.go_as_far_as(depth, &mut board, &is_right).is_err() {
            return Degree::at_least(depth);
        }
        if board.left().all(|candidate| is_right[candidate]) {
            return Degree::exactly(depth);
        }
        depth += 1;
    }
}

struct DepthSearch<'a> {
    net: &'a Net,
    budget: &'a Budget,
}

impl DepthSearch<'_> {
    /// Removes all that this depth can, and says whether that met no contradiction.
    fn go_as_far_as(
        &self,
        depth: u32,
        board: &mut Trials,
        spared: &[bool],
    ) -> Result<bool, OutOfBudget> {
        if !board.propagate(self.net) {
            return Ok(false);
        }
        let mut has_removed = depth > 1;
        while has_removed {
            has_removed = false;
            for candidate in board.by_priority(self.net) {
                let is_spared = spared.get(candidate) == Some(&true);
                if is_spared
                    || !board.is_left(candidate)
                    || self.survives(board, candidate, depth - 1)?
                {
                    continue;
                }
                has_removed = true;
                board.remove(candidate);
                if !board.propagate(self.net) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn survives(&self, board: &Trials, candidate: usize, depth: u32) -> Result<bool, OutOfBudget> {
        self.budget.check()?;
        let mut trial = board.clone();
        trial.place(candidate);
        self.go_as_far_as(depth, &mut trial, &[])
    }
}
