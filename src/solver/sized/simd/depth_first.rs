//! The depth-first search. It knows nothing of vectors, so it is compiled only once for all SIMD
//! levels.
//!
//! An early guess can hide a contradiction while the search fills the rest of a large board in
//! millions of ways. So after many dead ends in a row it starts again, with what it has learnt.

use super::matching::has_all_matchings;
use super::restarts::Restarts;
use crate::grid::{AnyGrid, Shape};
use crate::solver::search::{Search, Stop};
use crate::solver::sized::solution::solution;

/// What the rules make of a node.
pub enum SizedNodeState {
    Dead,
    Solved,
    /// It takes a guess to go on.
    Stalled,
}

/// A way to hold candidates in vectors, with its rules and its choice of guesses.
pub trait VectorLayout {
    /// The candidates of every cell.
    type Node: Default;

    /// Writes the candidates of the cells, in row order, to `root`, and forgets all earlier
    /// puzzles.
    fn start(&mut self, shape: Shape, candidates: &[u32], root: &mut Self::Node);

    /// Applies the rules. If they stall, it shares the node's solutions between `first`, which is
    /// searched next, and what it leaves in `node`.
    fn expand(&mut self, node: &mut Self::Node, first: &mut Self::Node) -> SizedNodeState;

    /// Gives `node` the candidates of `other` too.
    fn merge(node: &mut Self::Node, other: &Self::Node);

    /// The search starts again, from the nodes that it has merged.
    fn restart(&mut self) {}

    /// The candidates of a node's cells, in row order.
    fn candidates(&self, node: &Self::Node) -> Vec<u32>;
}

pub struct DepthFirst<L: VectorLayout> {
    layout: L,
    /// The waiting nodes, last first, and spare ones above them.
    stack: Vec<L::Node>,
}

impl<L: VectorLayout> DepthFirst<L> {
    pub fn new(layout: L) -> Self {
        Self {
            layout,
            stack: vec![L::Node::default()],
        }
    }

    pub fn search(
        &mut self,
        shape: Shape,
        candidates: &[u32],
        search: &mut Search<'_, AnyGrid>,
    ) -> Result<(), Stop> {
        self.layout.start(shape, candidates, &mut self.stack[0]);
        let mut waiting = 1;
        // The nodes from here up descend from one node below which no solution has been found.
        let mut floor = 0;
        let mut restarts = Restarts::new();
        let mut dead_ends = 0;
        while waiting > 0 {
            if self.stack.len() == waiting {
                self.stack.push(L::Node::default());
            }
            floor = floor.min(waiting - 1);
            let (nodes, spare) = self.stack.split_at_mut(waiting);
            let node = &mut nodes[waiting - 1];
            match self.layout.expand(node, &mut spare[0]) {
                SizedNodeState::Stalled => {
                    search.guess()?;
                    waiting += 1;
                }
                SizedNodeState::Solved => {
                    search
                        .solution(|| solution(shape, &digits_of(&self.layout.candidates(node))))?;
                    waiting -= 1;
                    floor = waiting;
                    dead_ends = 0;
                }
                SizedNodeState::Dead => {
                    waiting -= 1;
                    dead_ends += 1;
                }
            }
            if dead_ends >= restarts.allowed && waiting > floor + 1 {
                self.merge(floor, waiting);
                let candidates = self.layout.candidates(&self.stack[floor]);
                waiting = floor + usize::from(has_all_matchings(shape, &candidates));
                dead_ends = 0;
                restarts.begin_next(search.outcome.solutions == 0);
                self.layout.restart();
            }
        }
        Ok(())
    }

    /// Makes one node of those from `floor` up. It lies within their ancestor, so it has their
    /// solutions and no others.
    fn merge(&mut self, floor: usize, waiting: usize) {
        let (kept, others) = self.stack[..waiting].split_at_mut(floor + 1);
        for other in others {
            L::merge(&mut kept[floor], other);
        }
    }
}

fn digits_of(solved: &[u32]) -> Vec<u8> {
    solved
        .iter()
        .map(|set| set.trailing_zeros() as u8 + 1)
        .collect()
}
