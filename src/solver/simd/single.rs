//! `simd`: a depth-first search of one puzzle, in the layout of [`boxes`](super::boxes).

use super::boxes::{Boxes, Node, from_grid, rule_out, to_grid};
use super::branch::{Care, split};
use super::rescue::Patience;
use super::settle::{State, settle};
use crate::puzzle::{Grid, Pencilmarks, Puzzle};
use crate::solver::{Limits, Search, Solver, Stop};
use crate::support::machine::SimdLevel;
use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

/// A search waits at one node for each first child on its path. A first child fixes a cell (81), or
/// keeps a box's digit to one row or one column (162).
const MAX_DEPTH: usize = 81 + 162;

pub struct Single {
    pub(super) level: SimdLevel,
    pub(super) stack: Vec<Node>,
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
        let ended = dispatch!(self.level.0, simd => {
            let mut c = from_grid(simd, puzzle);
            rule_out(simd, &mut c, cell, digit);
            explore(simd, c, &mut self.stack, 0, puzzle, Patience::FOR_GIVENS, &mut search)
        });
        ended.is_err()
    }

    /// Searches `waiting`, last first: the rest of a search that began elsewhere.
    pub(super) fn resume(&mut self, waiting: &[Node], search: &mut Search<'_>) -> Result<(), Stop> {
        let depth = waiting.len() - 1;
        self.stack[..=depth].copy_from_slice(waiting);
        let (givens, patience) = (&Grid::EMPTY, Patience::FOR_GIVENS);
        dispatch!(self.level.0, simd => resume_at(simd, &mut self.stack, depth, givens, patience, search))
    }

    pub(super) fn search_pencilmarks(
        &mut self,
        marks: &Pencilmarks,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        self.stack[0] = Node::from_candidates(marks.candidates());
        let (givens, patience) = (marks.givens(), Patience::FOR_PENCILMARKS);
        dispatch!(self.level.0, simd => resume_at(simd, &mut self.stack, 0, givens, patience, search))
    }
}

impl Solver for Single {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        dispatch!(self.level.0, simd => {
            let c = from_grid(simd, puzzle);
            explore(simd, c, &mut self.stack, 0, puzzle, Patience::FOR_GIVENS, search)
        })
    }
}

#[simd]
fn resume_at<S: Simd>(
    simd: S,
    stack: &mut [Node],
    depth: usize,
    givens: &Grid,
    patience: Patience,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    let c = stack[depth].load(simd);
    explore(simd, c, stack, depth, givens, patience, search)
}

/// Searches `c`, then the `depth` nodes on the stack.
#[inline(always)]
fn explore<S: Simd>(
    simd: S,
    mut c: Boxes<S>,
    stack: &mut [Node],
    mut depth: usize,
    givens: &Grid,
    mut patience: Patience,
    search: &mut Search<'_>,
) -> Result<(), Stop> {
    // The first guess always waits for the rules, so that a puzzle that needs none gets none.
    let (mut care, mut slack) = (Care::default(), 0);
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
                    care = Care::new(givens);
                }
                search.guess()?;
                split(simd, &mut c, &mut stack[depth], care);
                slack = care.slack();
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
    use crate::puzzle::Puzzle;
    use crate::solver::{Limits, Strategy};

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
