//! Trial-and-error depth, Denis Berthier's measure.
//!
//! Depth 0 is solved by singles. Depth n is solved by singles, and by removing each candidate whose
//! assumption leads to a contradiction at depth n - 1. The order of the trials does not change the
//! result, so it is chosen for speed.

use super::degree::Degree;
use super::lanes::{self, EVERY_LANE, LANES, Lanes};
use super::net::Net;
use crate::grid::Grid;
use crate::grid::units::members;
use crate::logic::budget::{Budget, OutOfBudget};
use std::cmp::Reverse;

/// What a constraint adds to the priority of its candidates, by their number. To remove one of two
/// places a digit.
const PRIORITY: [u32; 10] = [0, 0, 10, 3, 1, 0, 0, 0, 0, 0];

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

/// A board, with a lane for each candidate in which that one is assumed. A candidate is left for as
/// long as its lane lives, so the lanes try all candidates at depth 1 together.
///
/// What a lane has found stays true as the board goes on, so no trial starts from nothing.
#[derive(Clone)]
struct Trials {
    groups: Vec<Lanes>,
}

impl Trials {
    fn new(net: &Net) -> Self {
        let mut groups = vec![Lanes::new(net); net.len().div_ceil(LANES)];
        for lane in 0..groups.len() * LANES {
            let group = &mut groups[lane / LANES];
            if lane < net.len() {
                group.place_in(lane % LANES, lane);
            } else {
                group.kill(lane % LANES);
            }
        }
        Self { groups }
    }

    fn is_left(&self, candidate: usize) -> bool {
        !lanes::has(&self.groups[candidate / LANES].dead, candidate % LANES)
    }

    fn left(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len() * LANES).filter(|&candidate| self.is_left(candidate))
    }

    fn place(&mut self, candidate: usize) {
        for group in &mut self.groups {
            group.place_everywhere(candidate);
        }
    }

    fn remove(&mut self, candidate: usize) {
        self.groups[candidate / LANES].kill(candidate % LANES);
        for group in &mut self.groups {
            group.remove_everywhere(candidate);
        }
    }

    /// Goes as far as depth 1 does, and says whether that met no contradiction.
    fn propagate(&mut self, net: &Net) -> bool {
        loop {
            let mut has_changed = false;
            for group in 0..self.groups.len() {
                has_changed |= self.sweep(group, net);
            }
            if self.groups.iter().all(|group| group.dead == EVERY_LANE) {
                return false;
            }
            if !has_changed {
                return true;
            }
        }
    }

    /// Sweeps one group, removes the candidates whose lanes die, and says whether anything changed.
    fn sweep(&mut self, group: usize, net: &Net) -> bool {
        let dead_before = self.groups[group].dead;
        let has_changed = self.groups[group].sweep(net);
        let dead_now = self.groups[group].dead;
        for (word, (now, before)) in dead_now.into_iter().zip(dead_before).enumerate() {
            for bit in members(now & !before) {
                self.remove(group * LANES + word * 64 + bit);
            }
        }
        has_changed || dead_now != dead_before
    }

    /// The candidates that are neither removed nor placed, the best to try first.
    fn by_priority(&self, net: &Net) -> Vec<usize> {
        let mut priority = vec![0; net.len()];
        for constraint in net.constraints() {
            let candidates = constraint.iter().map(|&candidate| usize::from(candidate));
            let left = candidates.filter(|&candidate| self.is_left(candidate));
            let count = left.clone().count();
            for candidate in left.filter(|_| count > 1) {
                priority[candidate] += 1 + PRIORITY[count];
            }
        }
        let mut open: Vec<_> = self.left().filter(|&it| priority[it] > 0).collect();
        open.sort_by_key(|&candidate| Reverse(priority[candidate]));
        open
    }
}
