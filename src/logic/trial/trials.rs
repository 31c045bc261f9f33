//! Assumes every candidate of a board at once, and removes those that fail.

use super::lanes::{self, EVERY_LANE, LANES, Lanes};
use super::net::Net;
use crate::grid::units::members;
use std::cmp::Reverse;

/// What a constraint adds to the priority of its candidates, by their number. To remove one of two
/// places a digit.
const PRIORITY: [u32; 10] = [0, 0, 10, 3, 1, 0, 0, 0, 0, 0];

/// A board, with a lane for each candidate in which that one is assumed. A candidate is left for as
/// long as its lane lives, so the lanes try all candidates at depth 1 together.
///
/// What a lane has found stays true as the board goes on, so no trial starts from nothing.
#[derive(Clone)]
pub struct Trials {
    groups: Vec<Lanes>,
}

impl Trials {
    pub fn new(net: &Net) -> Self {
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

    pub fn is_left(&self, candidate: usize) -> bool {
        !lanes::has(&self.groups[candidate / LANES].dead, candidate % LANES)
    }

    pub fn left(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len() * LANES).filter(|&candidate| self.is_left(candidate))
    }

    pub fn place(&mut self, candidate: usize) {
        for group in &mut self.groups {
            group.place_everywhere(candidate);
        }
    }

    pub fn remove(&mut self, candidate: usize) {
        self.groups[candidate / LANES].kill(candidate % LANES);
        for group in &mut self.groups {
            group.remove_everywhere(candidate);
        }
    }

    /// Goes as far as depth 1 does, and says whether that met no contradiction.
    pub fn propagate(&mut self, net: &Net) -> bool {
        loop {
            let has_changed = self.sweep_all(net);
            if self.is_dead() {
                return false;
            }
            if !has_changed {
                return true;
            }
        }
    }

    fn is_dead(&self) -> bool {
        self.groups.iter().all(|group| group.dead == EVERY_LANE)
    }

    /// One step of [`propagate`](Self::propagate). It says whether anything changed.
    pub fn sweep_all(&mut self, net: &Net) -> bool {
        let mut has_changed = false;
        for group in 0..self.groups.len() {
            has_changed |= self.sweep(group, net);
        }
        has_changed
    }

    pub fn count_left(&self) -> u32 {
        self.groups
            .iter()
            .flat_map(|group| group.dead)
            .map(u64::count_zeros)
            .sum()
    }

    /// The digits that the living trials have placed, in all.
    pub fn count_placed(&self) -> u32 {
        let in_group = |group: &Lanes| -> u32 {
            let words = group
                .candidates
                .iter()
                .flat_map(|it| it.placed.into_iter().zip(group.dead));
            words
                .map(|(placed, dead)| (placed & !dead).count_ones())
                .sum()
        };
        self.groups.iter().map(in_group).sum()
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
    pub fn by_priority(&self, net: &Net) -> Vec<usize> {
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
