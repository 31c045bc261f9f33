//! The depth-first search. It knows nothing of vectors, so it is compiled only once for all SIMD
//! levels.
//!
//! An early guess can hide a contradiction while the search fills the rest of a large board in
//! millions of ways. So after many dead ends in a row it starts again, with what it has learnt.

use crate::grid::{AnyGrid, Shape};
use crate::solver::search::{Search, Stop};
use crate::solver::sized::solution::solution;

/// The dead ends in a row after which a search first starts again.
const FIRST_RESTART: u64 = if cfg!(test) { 3 } else { 256 };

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

    /// The digits of a solved node, in row order.
    fn digits(&self, solved: &Self::Node) -> Vec<u8>;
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
        let mut restart_at = FIRST_RESTART;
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
                    search.solution(|| solution(shape, &self.layout.digits(node)))?;
                    waiting -= 1;
                    floor = waiting;
                    dead_ends = 0;
                }
                SizedNodeState::Dead => {
                    waiting -= 1;
                    dead_ends += 1;
                }
            }
            if dead_ends >= restart_at && waiting > floor + 1 {
                self.merge(floor, waiting);
                waiting = floor + 1;
                dead_ends = 0;
                // It grows without bound, so some attempt finishes.
                restart_at += restart_at.div_ceil(2);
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
