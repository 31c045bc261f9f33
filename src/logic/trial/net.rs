//! The candidates that a board has left, and the constraints among them.

use crate::grid::Grid;
use crate::grid::units::{CONSTRAINTS, constraints, members};

/// A candidate's number in its net.
pub type Index = u16;

/// Exactly one candidate of each constraint is right.
pub struct Net {
    /// The cell of each candidate, and its digit from 0.
    pub candidates: Vec<(usize, usize)>,
    /// The constraints that have one candidate, those that have two, and so on, each list without
    /// gaps. Taken by size, they need no branch.
    pub by_size: [Vec<Index>; 9],
}

impl Net {
    /// Takes a set of digits for each cell. A filled cell has none, and no peer has its digit.
    pub fn new(digits: &[u16; 81]) -> Self {
        let mut candidates = Vec::with_capacity(256);
        let mut lists = [[0; 9]; CONSTRAINTS];
        let mut sizes = [0; CONSTRAINTS];
        for (cell, &digits) in digits.iter().enumerate() {
            for digit in members(digits) {
                for constraint in constraints(cell, digit) {
                    lists[constraint][sizes[constraint]] = candidates.len() as Index;
                    sizes[constraint] += 1;
                }
                candidates.push((cell, digit));
            }
        }
        let mut by_size: [Vec<Index>; 9] = Default::default();
        for (list, size) in lists.iter().zip(sizes).filter(|&(_, size)| size > 0) {
            by_size[size - 1].extend_from_slice(&list[..size]);
        }
        Self {
            candidates,
            by_size,
        }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn constraints(&self) -> impl Iterator<Item = &[Index]> {
        let lists = (1..).zip(&self.by_size);
        lists.flat_map(|(size, list)| list.chunks_exact(size))
    }

    /// Which candidates a solution has.
    pub fn right_ones(&self, solution: &Grid) -> Vec<bool> {
        let is_right = |&(cell, digit): &(usize, usize)| usize::from(solution.0[cell]) == digit + 1;
        self.candidates.iter().map(is_right).collect()
    }
}
