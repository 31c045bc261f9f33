//! What a search of `simd-batch` does at each kind of node, whichever layout propagated that node.

use crate::grid::{Grid, Puzzle};
use crate::solver::outcome::{End, Outcome};
use crate::solver::simd::effort::GuessEffort;
use crate::solver::simd::packed::PackedNode;

/// The nodes that a batch of searches start from.
#[derive(Clone, Copy)]
pub enum Roots<'a> {
    Givens(&'a [Puzzle]),
    Nodes(&'a [PackedNode]),
}

impl Roots<'_> {
    pub fn len(self) -> usize {
        match self {
            Self::Givens(puzzles) => puzzles.len(),
            Self::Nodes(nodes) => nodes.len(),
        }
    }
}

/// A batch of searches. Each has the index of its root, here and in `outcomes`.
pub struct BatchJob<'a> {
    pub roots: Roots<'a>,
    pub solution_limit: u64,
    /// A search that needs a further guess after this many is cut short.
    pub guess_limit: u64,
    pub outcomes: &'a mut Vec<Outcome>,
    /// Takes a search that was cut short: its index, its outcome so far, and its waiting nodes. The
    /// last of those comes first.
    pub resume: &'a mut dyn FnMut(usize, &mut Outcome, &[PackedNode]),
}

/// One search in progress.
#[derive(Clone, Copy, Default)]
pub struct SearchState {
    pub index: usize,
    pub guesses: u64,
    solutions: u64,
    /// The work so far, in sweeps of a lane.
    pub work: u64,
    effort: GuessEffort,
    /// The dead ends and solutions up to the last solution.
    leaves_before: u64,
}

impl SearchState {
    /// Each guess adds a node to the stack and each leaf takes one off, so nobody need count
    /// leaves.
    #[inline(always)]
    fn leaves(&self, depth: usize) -> u64 {
        self.guesses - depth as u64
    }
}

impl BatchJob<'_> {
    #[inline(always)]
    pub fn roots_left(&self) -> usize {
        self.roots.len() - self.outcomes.len()
    }

    /// Begins the search of the next root.
    #[inline(always)]
    pub fn begin(&mut self) -> SearchState {
        let index = self.outcomes.len();
        self.outcomes.push(Outcome::NONE);
        SearchState {
            index,
            ..SearchState::default()
        }
    }

    /// Whether the stalled node with `depth` others waiting below it gets a quick guess.
    #[inline(always)]
    pub fn is_quick(&self, search: &mut SearchState, depth: usize) -> bool {
        // The givens are counted only now, since most puzzles need no guess.
        if let (0, Roots::Givens(puzzles)) = (search.guesses, self.roots) {
            search.effort = GuessEffort::new(&puzzles[search.index]);
        }
        search.effort.dead_ends = (search.leaves(depth) - search.leaves_before) as u32;
        search.effort.is_quick()
    }

    /// Counts the solution that has `depth` nodes waiting below it, and returns whether it is the
    /// last that is wanted. Only the first is written.
    #[inline(always)]
    pub fn count_solution(
        &mut self,
        search: &mut SearchState,
        depth: usize,
        write: impl FnOnce(&mut Grid),
    ) -> bool {
        let outcome = &mut self.outcomes[search.index];
        if search.solutions == 0 {
            write(outcome.first.insert(Grid::EMPTY));
        }
        search.solutions += 1;
        search.effort.found_solution(search.solutions);
        search.leaves_before = search.leaves(depth) + 1;
        let is_enough = search.solutions >= self.solution_limit;
        if is_enough {
            outcome.end = End::Limit;
        }
        is_enough
    }

    #[inline(always)]
    pub fn end(&mut self, search: &SearchState) {
        let outcome = &mut self.outcomes[search.index];
        outcome.solutions = search.solutions;
        outcome.guesses = search.guesses;
        outcome.work = search.work;
    }

    #[cold]
    pub fn cut_short(&mut self, search: &SearchState, waiting: &[PackedNode]) {
        self.end(search);
        (self.resume)(search.index, &mut self.outcomes[search.index], waiting);
    }
}
