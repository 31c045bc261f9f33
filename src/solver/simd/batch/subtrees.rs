//! Fills all lanes from one long search, by searching its subtrees side by side.
//!
//! Its waiting nodes become a batch of short searches. What those leave unfinished waits for the
//! next batch. No size here depends on the vector width, so neither does the outcome.

use super::job::{BatchJob, Roots};
use super::pools::Pools;
use crate::solver::outcome::Outcome;
use crate::solver::search::{Search, Stop};
use crate::solver::simd::boxes::SearchNode;
use crate::solver::simd::packed::{self, PackedNode};
use crate::solver::simd::single::SingleSolver;
use crate::solver::simd::single::restart::RestartPolicy;

/// The nodes of a batch, and the guesses that each may take in it.
const BATCH: usize = 1024;
const GUESSES_EACH: u64 = 32;
/// With more nodes waiting than these 9 MB, the newest are searched one at a time.
const MAX_WAITING: usize = 1 << 16;

pub struct SubtreeSearch {
    pools: Pools,
    /// The nodes that are not searched yet. The last comes first.
    waiting: Vec<PackedNode>,
    outcomes: Vec<Outcome>,
    /// For each node of the batch, what its search left.
    left_over: Vec<Vec<PackedNode>>,
}

impl SubtreeSearch {
    pub fn new() -> Self {
        Self {
            pools: Pools::new(),
            waiting: Vec::new(),
            outcomes: Vec::new(),
            left_over: Vec::new(),
        }
    }

    /// Searches `waiting`, which is what remains of the search of `root`.
    pub fn finish(
        &mut self,
        root: &PackedNode,
        waiting: &[PackedNode],
        single: &mut SingleSolver,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        self.waiting.clear();
        self.waiting.extend_from_slice(waiting);
        let mut restarts = RestartPolicy::FOR_PENCILMARKS;
        while let Some(newest) = self.waiting.last() {
            search.check_time()?;
            let Outcome {
                solutions, guesses, ..
            } = search.outcome;
            let is_affordable = search.guesses_left() >= BATCH as u64 * GUESSES_EACH;
            if solutions == 0 && restarts.is_due(guesses.try_into().unwrap_or(u32::MAX)) {
                self.restart(packed::to_node(root), &mut restarts, single, search)?;
            } else if solutions < 2 && is_affordable && self.waiting.len() <= MAX_WAITING {
                self.search_batch(single, search)?;
            } else {
                // Lanes gain little where solutions are many, and only this search stops at an
                // exact number of guesses.
                single.resume(
                    std::slice::from_ref(newest),
                    RestartPolicy::FOR_PENCILMARKS,
                    search,
                )?;
                self.waiting.pop();
            }
        }
        Ok(())
    }

    /// No solution has been found, so the root has the same ones as the waiting nodes. If restarts
    /// get anywhere with it, what they leave takes their place.
    fn restart(
        &mut self,
        root: SearchNode,
        restarts: &mut RestartPolicy,
        single: &mut SingleSolver,
        search: &mut Search<'_>,
    ) -> Result<(), Stop> {
        let left = single.restart(root, restarts, search)?;
        if left.is_empty() || search.outcome.solutions > 0 {
            self.waiting.clear();
            self.waiting.extend(left.iter().map(packed::from_node));
        }
        Ok(())
    }

    fn search_batch(&mut self, single: &SingleSolver, search: &mut Search<'_>) -> Result<(), Stop> {
        let first = self.waiting.len().saturating_sub(BATCH);
        self.left_over.resize_with(BATCH, Vec::new);
        let mut job = BatchJob {
            roots: Roots::Nodes(&self.waiting[first..]),
            solution_limit: u64::MAX,
            guess_limit: GUESSES_EACH,
            outcomes: &mut self.outcomes,
            resume: &mut |index, _, waiting| self.left_over[index].extend_from_slice(waiting),
        };
        self.pools.run(single.level, &mut job);

        self.waiting.truncate(first);
        for nodes in &mut self.left_over {
            self.waiting.append(nodes);
        }
        search.outcome.guesses += self
            .outcomes
            .iter()
            .map(|outcome| outcome.guesses)
            .sum::<u64>();
        for outcome in self.outcomes.iter().rev() {
            if let Some(first) = outcome.first {
                (0..outcome.solutions).try_for_each(|_| search.solution(|| first))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::{AnyGrid, AnyPuzzle, Pencilmarks};
    use crate::solver::limits::Limits;
    use crate::solver::registry::Strategy;

    /// In unit tests restarts come so soon that they fail and succeed all the time.
    #[test]
    fn restarts_on_pencilmarks_neither_lose_nor_repeat_a_solution() {
        let text = include_str!("../../../../tests/fixtures/hard-pencilmarks.txt");
        let hard: Pencilmarks = text.trim().parse().unwrap();
        let all = Limits::default().solutions(u64::MAX);
        let mut solvers = ["dlx", "simd", "simd-batch"]
            .map(|name| Strategy::named(name).unwrap().any_solver().unwrap());
        for cell in (0..81).step_by(7) {
            let mut candidates = *hard.candidates();
            candidates[cell] ^= 0x1ff;
            let marks = Pencilmarks::from_candidates(candidates).unwrap();
            let puzzle = AnyPuzzle(AnyGrid::Pencilmarks(Box::new(marks)));
            let counts = solvers
                .each_mut()
                .map(|solver| solver.solve(&puzzle, &all).solutions);
            assert_eq!(counts, [counts[0]; 3], "{puzzle}");
        }
    }
}
