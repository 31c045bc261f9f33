//! `simd`: a depth-first search of one puzzle, in the layout of [`boxes`](super::boxes).

use super::boxes::{Boxes, Node, from_grid, rule_out, to_grid};
use super::branch::{Thought, split};
use super::care::Care;
use super::packed::{self, Packed};
use super::rescue::Patience;
use super::settle::{State, settle, settle_exactly};
use crate::grid::{Grid, Pencilmarks, Puzzle};
use crate::solver::Solver;
use crate::solver::limits::Limits;
use crate::solver::search::{Search, Stop};
use crate::system::cpu::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

/// A search waits at one node for each first child on its path. A first child fixes a cell (81), or
/// keeps a box's digit to one row or one column (162).
const MAX_DEPTH: usize = 81 + 162;
/// In haste, a guess does not wait for this many boxes to settle.
const HASTY_SLACK: u32 = 2;

pub struct Single {
    pub(super) level: SimdLevel,
    stack: Vec<Node>,
}

/// What sets one search apart from another.
#[derive(Clone, Copy)]
struct Plan<'a> {
    givens: &'a Grid,
    /// The thought that a guess gets, unless it is made in haste.
    thought: Thought,
    patience: Patience,
}

impl<'a> Plan<'a> {
    #[inline(always)]
    fn new(givens: &'a Grid, patience: Patience) -> Self {
        Self {
            givens,
            thought: Thought::Careful,
            patience,
        }
    }
}

impl Single {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            stack: vec![Node::ZERO; MAX_DEPTH + 1],
        }
    }

    /// Whether the puzzle has a solution in which the blank `cell` is not `digit`. For a puzzle
    /// that was unique with that given, this answers whether it still is, and much sooner than
    /// counting.
    pub fn has_solution_without(&mut self, puzzle: &Puzzle, cell: usize, digit: u8) -> bool {
        let limits = Limits::default().solutions(1);
        let mut search = Search::new(&limits, None);
        let plan = Plan::new(puzzle, Patience::FOR_GIVENS);
        let ended = dispatch!(self.level.0, simd => {
            let mut c = from_grid(simd, puzzle);
            rule_out(simd, &mut c, cell, digit);
            explore(simd, c, &mut self.stack, 0, plan, &mut search)
        });
        ended.is_err()
    }

    /// The guesses that counting to two takes with the [`pinned`](super::pinned) choice.
    pub fn pinned_guesses(&mut self, puzzle: &Puzzle) -> u64 {
        let limits = Limits::default();
        let mut search = Search::new(&limits, None);
        let plan = Plan {
            thought: Thought::Pinned,
            ..Plan::new(puzzle, Patience::FOR_GIVENS)
        };
        dispatch!(self.level.0, simd => self.stack[0].store(&from_grid(simd, puzzle)));
        let _ = self.follow(0, plan, &mut search);
        search.outcome.guesses
    }

    pub(super) fn search_pencilmarks(
        &mut self,
        marks: &Pencilmarks,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let plan = Plan::new(marks.givens(), Patience::FOR_PENCILMARKS);
        self.stack[0] = Node::from_candidates(marks.candidates());
        self.follow(0, plan, search)
    }

    /// Searches `waiting`, last first: the rest of a search that began in the pools.
    pub(super) fn resume(
        &mut self,
        waiting: &[Packed],
        patience: Patience,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let count = dispatch!(self.level.0, simd => take_over(simd, waiting, &mut self.stack));
        match count.checked_sub(1) {
            Some(depth) => self.follow(depth, Plan::new(&Grid::EMPTY, patience), search),
            None => Ok(()),
        }
    }

    /// Tries the rescue on a node none of whose solutions has been counted. Returns what then waits.
    pub(super) fn rescue(
        &mut self,
        node: Node,
        patience: &mut Patience,
        search: &mut Search<'_>,
    ) -> Result<&[Node], Stop> {
        self.stack[0] = node;
        let count =
            dispatch!(self.level.0, simd => patience.rescue(simd, &mut self.stack, 0, 1, search))?;
        Ok(&self.stack[..count])
    }

    /// Searches the node at `depth` of the stack, then those below it.
    fn follow(
        &mut self,
        depth: usize,
        plan: Plan<'_>,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        dispatch!(self.level.0, simd => explore_stack(simd, &mut self.stack, depth, plan, search))
    }
}

impl Solver for Single {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        dispatch!(self.level.0, simd => {
            let plan = Plan::new(puzzle, Patience::FOR_GIVENS);
            explore(simd, from_grid(simd, puzzle), &mut self.stack, 0, plan, search)
        })
    }
}

/// Puts the nodes on the stack, and returns how many live. They are settled first, since how far the
/// rules had got with them depends on the layout that made them, and hasty guesses would show that.
#[simd]
fn take_over<S: Simd>(simd: S, waiting: &[Packed], stack: &mut [Node]) -> usize {
    let mut count = 0;
    for node in waiting {
        let mut c = packed::to_node(node).load(simd);
        if settle_exactly(&mut c) != State::Dead {
            stack[count].store(&c);
            count += 1;
        }
    }
    count
}

#[simd]
fn explore_stack<S: Simd>(
    simd: S,
    stack: &mut [Node],
    depth: usize,
    plan: Plan<'_>,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    explore(simd, stack[depth].load(simd), stack, depth, plan, search)
}

/// Searches `c`, then the `depth` nodes on the stack.
#[inline(always)]
fn explore<S: Simd>(
    simd: S,
    mut c: Boxes<S>,
    stack: &mut [Node],
    mut depth: usize,
    plan: Plan<'_>,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    // The first guess always waits for the rules, so that a puzzle that needs none gets none.
    let (mut care, mut slack) = (Care::default(), 0);
    let mut patience = plan.patience;
    // The nodes from `floor` up, and `c`, descend from one node below which no solution has been
    // found.
    let mut floor = if search.outcome.solutions == 0 {
        0
    } else {
        depth
    };
    loop {
        match settle(&mut c, slack) {
            State::Stalled => {
                if search.outcome.guesses == 0 {
                    care = Care::new(plan.givens);
                }
                search.guess()?;
                let thought = if care.is_hasty() {
                    Thought::Hasty
                } else {
                    plan.thought
                };
                split(simd, &mut c, &mut stack[depth], thought);
                slack = if care.is_hasty() { HASTY_SLACK } else { 0 };
                depth += 1;
                continue;
            }
            State::Solved => {
                search.solution(
                    #[inline(always)]
                    || to_grid(simd, &c),
                )?;
                care.found_solution(search.outcome.solutions);
                floor = depth;
            }
            State::Dead => {
                care.dead_ends += 1;
                if patience.is_spent(care.dead_ends) && depth > 0 {
                    let solutions = search.outcome.solutions;
                    depth = patience.rescue(simd, stack, floor, depth, search)?;
                    care.dead_ends = 0;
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
        for line in include_str!("../../../datasets/famous.txt")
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
