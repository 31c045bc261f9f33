//! Goes on with a search of `simd-batch` in the layout for one puzzle, when too few are left to
//! fill the lanes. It makes the very guesses that the lanes would have made.

use super::job::{BatchJob, Roots, SearchState};
use crate::solver::simd::boxes::{SearchNode, from_grid, to_grid};
use crate::solver::simd::packed::{self, PackedNode};
use crate::solver::simd::single::branch::{GuessRule, split};
use crate::solver::simd::single::propagate::{NodeState, propagate_exactly};
use fearless_simd::Simd;
use fearless_simd_macros::simd;

/// Each first child fixes a cell; the node being searched takes one more place.
pub const MAX_DEPTH: usize = 82;
/// The work that a node is charged: about what it would have been charged in a lane.
const WORK_OF_A_NODE: u64 = 6;

pub struct SerialSearch {
    stack: Vec<SearchNode>,
}

impl SerialSearch {
    pub fn new() -> Self {
        Self {
            stack: vec![SearchNode::ZERO; MAX_DEPTH],
        }
    }

    /// Makes the whole search of the job's next root.
    #[inline(always)]
    pub fn search_next<S: Simd>(&mut self, simd: S, job: &mut BatchJob<'_>) {
        let search = job.begin();
        match job.roots {
            Roots::Givens(puzzles) => self.stack[0].store(&from_grid(simd, &puzzles[search.index])),
            Roots::Nodes(nodes) => self.stack[0] = packed::to_node(&nodes[search.index]),
        }
        explore(simd, &mut self.stack, 0, search, job);
    }

    /// Makes the rest of a search whose waiting nodes are these. The last comes first.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        waiting: &[PackedNode],
        search: SearchState,
        job: &mut BatchJob<'_>,
    ) {
        for (node, packed) in self.stack.iter_mut().zip(waiting) {
            *node = packed::to_node(packed);
        }
        explore(simd, &mut self.stack, waiting.len() - 1, search, job);
    }
}

/// Searches the node at `depth`, then those below it.
#[simd]
fn explore<S: Simd>(
    simd: S,
    stack: &mut [SearchNode],
    mut depth: usize,
    mut search: SearchState,
    job: &mut BatchJob<'_>,
) {
    let mut c = stack[depth].load(simd);
    loop {
        search.work += WORK_OF_A_NODE;
        match propagate_exactly(&mut c) {
            NodeState::Stalled if search.guesses < job.guess_limit => {
                let rule = if job.is_quick(&mut search, depth) {
                    GuessRule::AnyPair
                } else {
                    GuessRule::Scored
                };
                split(simd, &mut c, &mut stack[depth], rule);
                search.guesses += 1;
                depth += 1;
                continue;
            }
            NodeState::Stalled => {
                stack[depth].store(&c);
                let waiting: Vec<_> = stack[..=depth].iter().map(packed::from_node).collect();
                return job.cut_short(&search, &waiting);
            }
            NodeState::Solved => {
                if job.count_solution(
                    &mut search,
                    depth,
                    #[inline(always)]
                    |grid| *grid = to_grid(simd, &c),
                ) {
                    return job.end(&search);
                }
            }
            NodeState::Dead => {}
        }
        if depth == 0 {
            return job.end(&search);
        }
        depth -= 1;
        c = stack[depth].load(simd);
    }
}
