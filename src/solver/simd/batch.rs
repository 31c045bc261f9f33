//! `simd-batch`: every lane of [`lanes`](super::lanes) runs the search of one puzzle.
//!
//! Lanes share nothing, so a puzzle's outcome does not depend on its neighbours or on the vector
//! width.

use super::boxes::{Node, from_grid};
use super::branch::{Care, split};
use super::lanes::{Lanes, refresh, sweep};
use super::rules::Cells;
use super::single::Single;
use super::transpose::MAX_LANES;
use crate::puzzle::{Grid, Puzzle};
use crate::solver::{End, Limits, Outcome, Search, Solver, Stop};
use crate::support::clock::nanos;
use crate::support::machine::SimdLevel;
use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;
use std::time::{Duration, Instant};

/// Each first child fixes a cell; the state being searched takes one more place.
const LANE_DEPTH: usize = 82;
/// A longer search moves to the one-puzzle layout, so that it does not keep the other lanes
/// waiting. That layout also watches the clock.
const GUESSES_IN_A_LANE: u64 = 256;
/// About what those guesses take. With a shorter timeout, the clock must be watched from the first.
const TIME_IN_A_LANE: Duration = Duration::from_micros(100);

pub struct Batch {
    single: Single,
    /// Stacks of waiting nodes, by depth and then by lane. It grows to the deepest search so far.
    stacks: Vec<[Node; MAX_LANES]>,
}

#[derive(Clone, Copy, Default)]
struct Lane {
    puzzle: usize,
    depth: usize,
    first_sweep: u64,
    care: Care,
}

impl Batch {
    pub fn new(level: SimdLevel) -> Self {
        let mut stacks = Vec::with_capacity(LANE_DEPTH);
        stacks.push([Node::ZERO; MAX_LANES]);
        Self {
            single: Single::new(level),
            stacks,
        }
    }

    /// Finishes the search of a lane whose state lies on top of its stack. Returns the time it
    /// took.
    #[cold]
    fn finish_alone(
        &mut self,
        lane: usize,
        depth: usize,
        limits: &Limits,
        outcome: &mut Outcome,
    ) -> u64 {
        let start = Instant::now();
        let waiting: Vec<Node> = self.stacks[..=depth]
            .iter()
            .map(|level| level[lane])
            .collect();
        let mut search = Search::new(limits, None);
        search.outcome = *outcome;
        let _ = self.single.resume(&waiting, &mut search);
        *outcome = search.outcome;
        nanos(start.elapsed())
    }
}

impl Solver for Batch {
    /// Lanes keep only the first solution, so listing them is left to the other layout.
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        self.single.search(puzzle, search)
    }

    fn solve(&mut self, puzzle: &Puzzle, limits: &Limits) -> Outcome {
        let mut outcomes = Vec::with_capacity(1);
        self.solve_batch(std::slice::from_ref(puzzle), limits, &mut outcomes);
        Outcome {
            work: 1,
            ..outcomes[0]
        }
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        dispatch!(self.single.level.0, simd => at_native_width(simd, self, puzzles, limits, outcomes));
    }
}

#[inline(always)]
fn at_native_width<S: Simd>(
    simd: S,
    batch: &mut Batch,
    puzzles: &[Puzzle],
    limits: &Limits,
    outcomes: &mut Vec<Outcome>,
) {
    solve_in_lanes::<S, S::u16s>(simd, batch, puzzles, limits, outcomes);
}

/// The lanes in a set, lowest first. The remainder changes none, and spares bounds checks.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize % MAX_LANES)?;
        set &= set - 1;
        Some(bit)
    })
}

#[simd]
fn solve_in_lanes<S: Simd, T: Cells<S>>(
    simd: S,
    batch: &mut Batch,
    puzzles: &[Puzzle],
    limits: &Limits,
    outcomes: &mut Vec<Outcome>,
) {
    let start = Instant::now();
    let hurried = limits
        .timeout
        .is_some_and(|timeout| timeout < TIME_IN_A_LANE);
    let guesses_in_a_lane = if hurried {
        0
    } else {
        GUESSES_IN_A_LANE.min(limits.guesses)
    };
    let mut grids = Lanes::new(T::splat(simd, 0));
    let mut lanes = [Lane::default(); MAX_LANES];
    let (mut newcomers, mut solutions) = ([&Grid::EMPTY; MAX_LANES], [Grid::EMPTY; MAX_LANES]);
    // From this many lanes on, it is quicker to move all of them.
    let many = T::LEN.max(16) as u32 / 4;
    let mut times_alone = Vec::new();
    let (mut busy, mut sweeps) = (0u64, 0);
    // Lanes that need a new puzzle, and lanes whose state lies on top of their stack.
    let (mut free, mut to_load) = ((1u64 << T::LEN) - 1, 0u64);
    outcomes.clear();
    loop {
        let mut fresh = 0u64;
        for lane in bits(free) {
            if busy >> lane & 1 == 1 {
                outcomes[lanes[lane].puzzle].work = sweeps - lanes[lane].first_sweep;
            }
            let Some(puzzle) = puzzles.get(outcomes.len()) else {
                busy &= !(1 << lane);
                continue;
            };
            (newcomers[lane], fresh) = (puzzle, fresh | 1 << lane);
            lanes[lane] = Lane {
                puzzle: outcomes.len(),
                depth: 0,
                first_sweep: sweeps,
                care: Care::default(),
            };
            outcomes.push(Outcome::NONE);
            busy |= 1 << lane;
        }
        if busy == 0 {
            break;
        }
        if fresh.count_ones() >= many {
            grids.start_many(simd, fresh, &newcomers);
        } else {
            for lane in bits(fresh) {
                batch.stacks[0][lane].store(&from_grid(simd, newcomers[lane]));
            }
            to_load |= fresh;
        }
        for lane in bits(to_load) {
            grids.put(lane, &batch.stacks[lanes[lane].depth][lane]);
        }
        refresh(simd, &mut grids);

        // Where many lanes turn over, moving them costs more than a sweep, so they do it half as
        // often. A further sweep changes nothing for a lane that is dead, solved or stalled.
        let earliest_stop = sweeps + 1 + u64::from(fresh.count_ones() >= many);
        let (dead, solved, stalled) = loop {
            let swept = sweep(simd, &mut grids);
            sweeps += 1;
            let alive = busy & !swept.dead;
            if sweeps >= earliest_stop && busy & (swept.dead | swept.solved | swept.stalled) != 0 {
                break (
                    busy & swept.dead,
                    alive & swept.solved,
                    alive & swept.stalled & !swept.solved,
                );
            }
        };

        (free, to_load) = (0, 0);
        for lane in bits(dead) {
            let Lane { depth, care, .. } = &mut lanes[lane];
            care.dead_ends += 1;
            // Whether a node still waits cannot be predicted, so this has no branch.
            free |= u64::from(*depth == 0) << lane;
            *depth = depth.saturating_sub(1);
        }
        let read_at_once = solved.count_ones() > many;
        if read_at_once {
            grids.read_many(simd, &mut solutions);
        }
        for lane in bits(solved) {
            let Lane {
                puzzle,
                depth,
                care,
                ..
            } = &mut lanes[lane];
            let outcome = &mut outcomes[*puzzle];
            if outcome.solutions == 0 && read_at_once {
                outcome.first = Some(solutions[lane]);
            } else if outcome.solutions == 0 {
                grids.read_digits(lane, outcome.first.insert(Grid::EMPTY));
            }
            outcome.solutions += 1;
            if outcome.solutions >= limits.solutions {
                outcome.end = End::Limit;
            }
            care.found_solution(outcome.solutions);
            free |= u64::from(*depth == 0 || outcome.end == End::Limit) << lane;
            *depth = depth.saturating_sub(1);
        }
        to_load |= (dead | solved) & !free;
        for lane in bits(stalled) {
            let Lane {
                puzzle,
                depth,
                care,
                ..
            } = &mut lanes[lane];
            let (outcome, node) = (&mut outcomes[*puzzle], &mut batch.stacks[*depth][lane]);
            let mut c = grids.take(simd, lane);
            if outcome.guesses == 0 {
                *care = Care::new(&puzzles[*puzzle]);
            }
            if outcome.guesses >= guesses_in_a_lane {
                node.store(&c);
                times_alone.push((*puzzle, batch.finish_alone(lane, *depth, limits, outcome)));
                free |= 1 << lane;
                continue;
            }
            outcome.guesses += 1;
            let block = split(simd, &mut c, node, *care);
            let mut child = Node::ZERO;
            child.store(&c);
            grids.put_box(lane, block, &child);
            *depth += 1;
            if *depth == batch.stacks.len() {
                batch.stacks.push([Node::ZERO; MAX_LANES]);
            }
        }
    }
    if !times_alone.is_empty() {
        weigh_by_time(outcomes, &times_alone, nanos(start.elapsed()));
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
    use fearless_simd::{u16x8, u16x32};

    /// AVX-512 uses 32 lanes. Narrower CPUs run the same code on pairs of vectors.
    #[test]
    fn outcomes_are_the_same_with_8_and_32_lanes() {
        let text = concat!(
            include_str!("../../../datasets/famous.txt"),
            include_str!("../../../datasets/starter.txt")
        );
        let mut puzzles: Vec<Puzzle> = text
            .lines()
            .filter_map(|line| line.get(..81)?.parse().ok())
            .collect();
        for puzzle in puzzles.iter_mut().step_by(3) {
            puzzle.0.0[..9].fill(0);
        }
        let (limits, level) = (Limits::default().solutions(400), SimdLevel::best());
        let (mut batch, mut narrow, mut wide) = (Batch::new(level), Vec::new(), Vec::new());
        dispatch!(level.0, simd => solve_in_lanes::<_, u16x8<_>>(simd, &mut batch, &puzzles, &limits, &mut narrow));
        dispatch!(level.0, simd => solve_in_lanes::<_, u16x32<_>>(simd, &mut batch, &puzzles, &limits, &mut wide));
        assert!(puzzles.len() > 100 && wide.len() == puzzles.len());
        for ((puzzle, narrow), wide) in puzzles.iter().zip(narrow).zip(wide) {
            assert_eq!(narrow, wide, "{puzzle}");
            assert_eq!(
                wide.solutions,
                batch.single.solve(puzzle, &limits).solutions,
                "{puzzle}"
            );
        }
    }
}
