//! `simd-batch`: the searches of many puzzles share the lanes, through the [`Pools`].

mod job;
mod lane_group;
mod places;
mod pools;
mod serial;
mod subtrees;
mod transpose;

use super::boxes::SearchNode;
use super::packed::{self, PackedNode};
use super::single::SingleSolver;
use super::single::restart::RestartPolicy;
use crate::grid::{Pencilmarks, Puzzle};
use crate::solver::limits::Limits;
use crate::solver::nine::Solver;
use crate::solver::outcome::Outcome;
use crate::solver::search::{Search, Stop};
use crate::system::clock::nanos;
use crate::system::cpu::SimdLevel;
use job::{BatchJob, Roots};
use pools::Pools;
use std::time::{Duration, Instant};
use subtrees::SubtreeSearch;

/// A longer search leaves the pools, for code that watches the clock and restarts lost searches.
const GUESSES_IN_A_LANE: u64 = 256;
/// About what those guesses take. With a shorter timeout, the clock must be watched from the first.
const TIME_IN_A_LANE: Duration = Duration::from_micros(100);

pub struct BatchSolver {
    pub(super) single: SingleSolver,
    pools: Pools,
    subtrees: SubtreeSearch,
}

impl BatchSolver {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            single: SingleSolver::new(level),
            pools: Pools::new(),
            subtrees: SubtreeSearch::new(),
        }
    }

    pub(super) fn solve_pencilmarks(
        &mut self,
        puzzles: &[&Pencilmarks],
        limits: &Limits,
    ) -> Vec<Outcome> {
        let root_of = |marks: &&Pencilmarks| {
            packed::from_node(&SearchNode::from_candidates(marks.candidates()))
        };
        let roots: Vec<_> = puzzles.iter().map(root_of).collect();
        let mut outcomes = Vec::new();
        self.solve_roots(Roots::Nodes(&roots), limits, &mut outcomes);
        outcomes
    }

    fn solve_roots(&mut self, roots: Roots<'_>, limits: &Limits, outcomes: &mut Vec<Outcome>) {
        let (start, level) = (Instant::now(), self.single.level);
        let mut times_alone = Vec::new();
        let mut finish_alone = |index: usize, outcome: &mut Outcome, waiting: &[PackedNode]| {
            let start = Instant::now();
            let mut search = Search::new(limits, None);
            search.outcome = *outcome;
            // The search itself records why it stops.
            let _ = match roots {
                Roots::Givens(_) => {
                    self.single
                        .resume(waiting, RestartPolicy::FOR_GIVENS, &mut search)
                }
                Roots::Nodes(roots) => {
                    self.subtrees
                        .finish(&roots[index], waiting, &mut self.single, &mut search)
                }
            };
            *outcome = search.outcome;
            times_alone.push((index, nanos(start.elapsed())));
        };
        let mut job = BatchJob {
            roots,
            solution_limit: limits.solutions,
            guess_limit: guesses_in_a_lane(limits),
            outcomes,
            resume: &mut finish_alone,
        };
        self.pools.run(level, &mut job);
        if !times_alone.is_empty() {
            weigh_by_time(outcomes, &times_alone, nanos(start.elapsed()));
        }
    }
}

impl Solver for BatchSolver {
    /// Lanes keep only the first solution, so listing them is left to the other layout.
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        self.single.search(puzzle, search)
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut outcomes = Vec::with_capacity(1);
        self.solve_batch(std::slice::from_ref(puzzle), limits, &mut outcomes);
        outcomes[0].with_work(1)
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        self.solve_roots(Roots::Givens(puzzles), limits, outcomes);
    }
}

fn guesses_in_a_lane(limits: &Limits) -> u64 {
    match limits.timeout {
        Some(timeout) if timeout < TIME_IN_A_LANE => 0,
        _ => GUESSES_IN_A_LANE.min(limits.guesses),
    }
}

/// Turns work from sweeps into nanoseconds, so that a search that finished alone is charged its own
/// time.
fn weigh_by_time(outcomes: &mut [Outcome], times_alone: &[(usize, u64)], total_ns: u64) {
    let in_lanes = total_ns.saturating_sub(times_alone.iter().map(|(_, ns)| ns).sum());
    let per_sweep =
        in_lanes as f64 / outcomes.iter().map(|outcome| outcome.work).sum::<u64>() as f64;
    for outcome in outcomes.iter_mut() {
        outcome.work = (outcome.work as f64 * per_sweep).ceil() as u64;
    }
    for &(puzzle, ns) in times_alone {
        outcomes[puzzle].work += ns;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_follows_the_search_in_the_lanes_and_in_the_serial_search() {
        let hard = include_str!("../../../../datasets/hard.txt").lines();
        let minimal = include_str!("../../../../datasets/minimal.txt").lines();
        let puzzles: Vec<Puzzle> = (hard.zip(minimal).take(100))
            .flat_map(|pair| <[&str; 2]>::from(pair).map(|line| line[..81].parse().unwrap()))
            .collect();
        let (mut batch, mut outcomes) = (BatchSolver::new(SimdLevel::best()), Vec::new());
        let mut totals = Vec::new();
        for size in [200, 2] {
            let (mut hard, mut minimal) = (0, 0);
            for chunk in puzzles.chunks(size) {
                batch.solve_batch(chunk, &Limits::default(), &mut outcomes);
                hard += outcomes
                    .iter()
                    .step_by(2)
                    .map(|outcome| outcome.work)
                    .sum::<u64>();
                minimal += outcomes[1..]
                    .iter()
                    .step_by(2)
                    .map(|outcome| outcome.work)
                    .sum::<u64>();
            }
            assert!(
                (15 * minimal..60 * minimal).contains(&hard),
                "{hard} {minimal}"
            );
            totals.push(hard);
        }
        assert!(totals[0].abs_diff(totals[1]) < totals[0] / 3, "{totals:?}");
    }
}
