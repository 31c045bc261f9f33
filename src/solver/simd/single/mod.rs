//! `simd`: a depth-first search of one puzzle, in the layout of [`boxes`](super::boxes).

pub(super) mod branch;
pub(super) mod propagate;
pub(super) mod restart;

use super::boxes::{Boxes, SearchNode, from_grid, rule_out, to_grid};
use super::effort::GuessEffort;
use super::packed::{self, PackedNode};
use crate::grid::{Grid, Pencilmarks, Puzzle};
use crate::solver::limits::Limits;
use crate::solver::nine::Solver;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use branch::{GuessRule, split};
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;
use propagate::{NodeState, propagate, propagate_exactly};
use restart::RestartPolicy;

/// A search waits at one node for each first child on its path. A first child fixes a cell (81), or
/// keeps a box's digit to one row or one column (162).
const MAX_DEPTH: usize = 81 + 162;
/// A quick guess does not wait for this many boxes to settle.
const QUICK_SLACK: u32 = 2;

pub struct SingleSolver {
    pub(super) level: SimdLevel,
    stack: Vec<SearchNode>,
}

/// What sets one search apart from another.
#[derive(Clone, Copy)]
struct SearchSettings<'a> {
    givens: &'a Grid,
    restarts: RestartPolicy,
}

impl<'a> SearchSettings<'a> {
    #[inline(always)]
    fn new(givens: &'a Grid, restarts: RestartPolicy) -> Self {
        Self { givens, restarts }
    }
}

impl SingleSolver {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            stack: vec![SearchNode::ZERO; MAX_DEPTH + 1],
        }
    }

    /// Whether the puzzle has a solution in which the blank `cell` is not `digit`. For a puzzle
    /// that was unique with that given, this answers whether it still is, and much sooner than
    /// counting.
    pub fn has_solution_without(&mut self, puzzle: &Puzzle, cell: usize, digit: u8) -> bool {
        let limits = Limits::default().solutions(1);
        let mut search = Search::new(&limits, None);
        let settings = SearchSettings::new(puzzle, RestartPolicy::FOR_GIVENS);
        dispatch!(self.level.0, simd => {
            let mut c = from_grid(simd, puzzle);
            rule_out(simd, &mut c, cell, digit);
            self.stack[0].store(&c);
        });
        self.follow(0, settings, &mut search).is_err()
    }

    pub(super) fn search_pencilmarks(
        &mut self,
        marks: &Pencilmarks,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let settings = SearchSettings::new(marks.givens(), RestartPolicy::FOR_PENCILMARKS);
        self.stack[0] = SearchNode::from_candidates(marks.candidates());
        self.follow(0, settings, search)
    }

    /// Searches `waiting`, last first: the rest of a search that began in the pools.
    pub(super) fn resume(
        &mut self,
        waiting: &[PackedNode],
        restarts: RestartPolicy,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let count = dispatch!(self.level.0, simd => take_over(simd, waiting, &mut self.stack));
        match count.checked_sub(1) {
            Some(depth) => self.follow(depth, SearchSettings::new(&Grid::EMPTY, restarts), search),
            None => Ok(()),
        }
    }

    /// Tries the search with restarts on a node none of whose solutions has been counted. Returns
    /// what then waits.
    pub(super) fn restart(
        &mut self,
        node: SearchNode,
        restarts: &mut RestartPolicy,
        search: &mut Search<'_>,
    ) -> Result<&[SearchNode], Stop> {
        self.stack[0] = node;
        let count =
            dispatch!(self.level.0, simd => restarts.restart(simd, &mut self.stack, 0, 1, search))?;
        Ok(&self.stack[..count])
    }

    /// Searches the node at `depth` of the stack, then those below it.
    fn follow(
        &mut self,
        depth: usize,
        settings: SearchSettings<'_>,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        dispatch!(self.level.0, simd => explore_stack(simd, &mut self.stack, depth, settings, search))
    }
}

impl Solver for SingleSolver {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        dispatch!(self.level.0, simd => {
            let settings = SearchSettings::new(puzzle, RestartPolicy::FOR_GIVENS);
            explore(simd, from_grid(simd, puzzle), &mut self.stack, 0, settings, search)
        })
    }
}

/// Puts the nodes on the stack, and returns how many live. They are propagated first, since how far
/// the rules had got with them depends on the layout that made them, and quick guesses would show
/// that.
#[simd]
fn take_over<S: Simd>(simd: S, waiting: &[PackedNode], stack: &mut [SearchNode]) -> usize {
    let mut count = 0;
    for node in waiting {
        let mut c = packed::to_node(node).load(simd);
        if propagate_exactly(&mut c) != NodeState::Dead {
            stack[count].store(&c);
            count += 1;
        }
    }
    count
}

#[simd]
fn explore_stack<S: Simd>(
    simd: S,
    stack: &mut [SearchNode],
    depth: usize,
    settings: SearchSettings<'_>,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    explore(
        simd,
        stack[depth].load(simd),
        stack,
        depth,
        settings,
        search,
    )
}

/// Searches `c`, then the `depth` nodes on the stack.
#[inline(always)]
fn explore<S: Simd>(
    simd: S,
    mut c: Boxes<S>,
    stack: &mut [SearchNode],
    mut depth: usize,
    settings: SearchSettings<'_>,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    // The first guess always waits for the rules, so that a puzzle that needs none gets none.
    let (mut effort, mut slack) = (GuessEffort::default(), 0);
    let mut restarts = settings.restarts;
    // The nodes from `floor` up, and `c`, descend from one node below which no solution has been
    // found.
    let mut floor = if search.outcome.solutions == 0 {
        0
    } else {
        depth
    };
    loop {
        match propagate(&mut c, slack) {
            NodeState::Stalled => {
                if search.outcome.guesses == 0 {
                    effort = GuessEffort::new(settings.givens);
                }
                search.guess()?;
                let rule = if effort.is_quick() {
                    GuessRule::AnyPair
                } else {
                    GuessRule::Scored
                };
                split(simd, &mut c, &mut stack[depth], rule);
                slack = if effort.is_quick() { QUICK_SLACK } else { 0 };
                depth += 1;
                continue;
            }
            NodeState::Solved => {
                search.solution(
                    #[inline(always)]
                    || to_grid(simd, &c),
                )?;
                effort.found_solution(search.outcome.solutions);
                floor = depth;
            }
            NodeState::Dead => {
                effort.dead_ends += 1;
                if restarts.is_due(effort.dead_ends) && depth > 0 {
                    let solutions = search.outcome.solutions;
                    depth = restarts.restart(simd, stack, floor, depth, search)?;
                    effort.dead_ends = 0;
                    if search.outcome.solutions > solutions {
                        floor = depth;
                    }
                }
            }
        }
        if depth == 0 {
            return Ok(());
        }
        depth -= 1;
        floor = floor.min(depth);
        c = stack[depth].load(simd);
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::Puzzle;
    use crate::solver::limits::Limits;
    use crate::solver::registry::Strategy;

    #[test]
    fn restarts_neither_lose_nor_repeat_a_solution() {
        let [mut simd, mut dlx] =
            ["simd", "dlx"].map(|name| Strategy::named(name).unwrap().solver());
        let all = Limits::default().solutions(u64::MAX);
        for line in include_str!("../../../../datasets/famous.txt")
            .lines()
            .skip(1)
            .take(8)
        {
            let hard: Puzzle = line[..81].parse().unwrap();
            for clue in (0..81).filter(|&cell| hard.0.0[cell] != 0).take(3) {
                let mut puzzle = hard;
                puzzle.0.0[clue] = 0;
                assert_eq!(
                    simd.solve(&puzzle, &all).solutions,
                    dlx.solve(&puzzle, &all).solutions,
                    "{puzzle}"
                );
            }
        }
    }
}
