//! Runs many depth-first searches at once, so that every lane of a [`LaneGroup`] has useful work.
//!
//! Each search has a stack of its own, and only the node on top is at work. That node waits in one
//! of two pools: *open* nodes need sweeps, and *stalled* ones a guess. A round takes a lane group's
//! worth from one pool, so there are three searches for each lane: some pool is always full enough,
//! or else a whole lane group of searches can start.

use super::job::{BatchJob, Roots, SearchState};
use super::lane_group::{self, LaneGroup, MAX_LANES, Swept};
use super::places::{IDLE, LEVEL, NodePool, PoolRound, SLOTS, depth_of, lanes, slot_of};
use super::serial::{MAX_DEPTH, SerialSearch};
use crate::grid::Grid;
use crate::solver::simd::packed::{self, PackedNode};
use crate::solver::simd::rules::CellVector;
use crate::system::cpu::SimdLevel;
use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

/// Moving nodes costs most of a sweep, so a round goes on until this share of its lanes is done.
const SIXTEENTHS_DONE: u32 = 9;
/// The work of a guess, and of moving a node in and out of a lane group. A sweep is 1.
const WORK_OF_A_GUESS: u64 = 2;
const WORK_OF_A_MOVE: u64 = 1;

pub struct Pools {
    /// The stacks of all searches. It grows to the deepest search so far.
    nodes: Vec<PackedNode>,
    searches: [SearchState; SLOTS],
    open: NodePool,
    stalled: NodePool,
    free_slots: NodePool,
    serial: SerialSearch,
}

#[inline(always)]
fn at_native_width<S: Simd>(simd: S, pools: &mut Pools, job: &mut BatchJob<'_>) {
    run::<S, S::u16s>(simd, pools, job);
}

#[simd]
fn run<S: Simd, T: CellVector<S>>(simd: S, pools: &mut Pools, job: &mut BatchJob<'_>) {
    // Below this many searches, the layout for one puzzle is quicker.
    let too_few = T::LEN / 2;
    job.outcomes.clear();
    job.outcomes.reserve(job.roots.len());
    if job.roots.len() < too_few {
        while job.roots_left() > 0 {
            pools.serial.search_next(simd, job);
        }
        return;
    }

    pools.reset();
    let mut group = LaneGroup::new(T::splat(simd, 0));
    loop {
        let (open, stalled) = (pools.open.len, pools.stalled.len);
        let is_full = open.max(stalled) >= T::LEN;
        let round = if !is_full && job.roots_left() > 0 {
            pools.start(simd, &mut group, job)
        } else if open + stalled < too_few {
            break;
        } else if stalled > open {
            let round = pools.stalled.take(T::LEN);
            lane_group::load(simd, &mut group, &pools.nodes, &round.places);
            pools.guess(simd, &mut group, &round, job);
            continue;
        } else {
            let round = pools.open.take(T::LEN);
            lane_group::load(simd, &mut group, &pools.nodes, &round.places);
            round
        };
        pools.narrow(simd, &mut group, &round, job);
    }
    for round in [pools.open.take(MAX_LANES), pools.stalled.take(MAX_LANES)] {
        for place in lanes(round.busy).map(|lane| round.places[lane]) {
            let waiting = pools.stack_up_to(place);
            pools
                .serial
                .finish(simd, &waiting, pools.searches[slot_of(place)], job);
        }
    }
}

impl Pools {
    pub fn new() -> Self {
        Self {
            nodes: Vec::with_capacity((MAX_DEPTH + 2) * SLOTS),
            searches: [SearchState::default(); SLOTS],
            open: NodePool::EMPTY,
            stalled: NodePool::EMPTY,
            free_slots: NodePool::EMPTY,
            serial: SerialSearch::new(),
        }
    }

    /// Fills the job's outcomes.
    pub fn run(&mut self, level: SimdLevel, job: &mut BatchJob<'_>) {
        dispatch!(level.0, simd => at_native_width(simd, self, job));
    }

    fn reset(&mut self) {
        self.make_room_for(2 * LEVEL - 1);
        self.open.len = 0;
        self.stalled.len = 0;
        self.free_slots.len = 0;
        for slot in (IDLE + 1..LEVEL).rev() {
            self.free_slots.push(slot);
        }
    }

    #[cold]
    fn make_room_for(&mut self, place: u16) {
        let levels = usize::from(place) / SLOTS + 1;
        self.nodes
            .resize(self.nodes.len().max(levels * SLOTS), packed::EMPTY);
    }

    /// The nodes of the search that has `place` on top.
    fn stack_up_to(&self, place: u16) -> Vec<PackedNode> {
        let nodes = &self.nodes[slot_of(place) + SLOTS..=usize::from(place)];
        nodes.iter().step_by(SLOTS).copied().collect()
    }

    /// Begins a search in each lane, while roots are left.
    #[inline(always)]
    fn start<S: Simd, T: CellVector<S>>(
        &mut self,
        simd: S,
        group: &mut LaneGroup<T>,
        job: &mut BatchJob<'_>,
    ) -> PoolRound {
        let first = job.outcomes.len();
        let count = job.roots_left().min(T::LEN);
        let mut round = self.free_slots.take(count);
        for place in &mut round.places[..count] {
            self.searches[slot_of(*place)] = job.begin();
            *place += LEVEL;
        }
        match job.roots {
            Roots::Givens(puzzles) => {
                let mut grids = [&Grid::EMPTY; MAX_LANES];
                for (grid, puzzle) in grids.iter_mut().zip(&puzzles[first..first + count]) {
                    *grid = puzzle;
                }
                lane_group::load_givens(simd, group, &grids);
            }
            Roots::Nodes(roots) => {
                for (&place, root) in round.places.iter().zip(&roots[first..first + count]) {
                    self.nodes[usize::from(place)] = *root;
                }
                lane_group::load(simd, group, &self.nodes, &round.places);
            }
        }
        round
    }

    /// Sweeps the lane group until enough of its lanes are done, and files each node by its state.
    #[inline(always)]
    fn narrow<S: Simd, T: CellVector<S>>(
        &mut self,
        simd: S,
        group: &mut LaneGroup<T>,
        round: &PoolRound,
        job: &mut BatchJob<'_>,
    ) {
        let enough = (round.busy.count_ones() * SIXTEENTHS_DONE).div_ceil(16);
        lane_group::light_sweep(simd, group);
        let mut work = WORK_OF_A_MOVE + 1;
        // A further sweep changes nothing for a lane that is dead, solved or stalled.
        let Swept {
            dead,
            solved,
            stalled,
        } = loop {
            let swept = lane_group::sweep(simd, group);
            work += 1;
            let done = round.busy & (swept.dead | swept.solved | swept.stalled);
            if done.count_ones() >= enough {
                break swept;
            }
        };
        lane_group::store(simd, group, &mut self.nodes, &round.places);
        for &place in &round.places[..T::LEN] {
            self.searches[slot_of(place)].work += work;
        }

        let places = T::from_slice(simd, &round.places[..T::LEN]);
        let alive = round.busy & !dead;
        self.open.push_lanes(places, alive & !(solved | stalled));
        self.stalled.push_lanes(places, alive & !solved & stalled);
        let mut satisfied = 0;
        for lane in lanes(alive & solved) {
            let place = round.places[lane];
            let node = &self.nodes[usize::from(place)];
            let search = &mut self.searches[slot_of(place)];
            let is_enough = job.count_solution(
                search,
                depth_of(place),
                #[inline(always)]
                |grid| packed::write_digits(simd, node, grid),
            );
            satisfied |= u64::from(is_enough) << lane;
        }
        self.back_up(places, round.busy & (dead | solved), satisfied, job);
    }

    /// Leaves the nodes in `leaves` for those below them. A search ends if there is none, or if it
    /// is one of the `satisfied`, which have all the solutions that they want.
    #[inline(always)]
    fn back_up<S: Simd, T: CellVector<S>>(
        &mut self,
        places: T,
        leaves: u64,
        satisfied: u64,
        job: &mut BatchJob<'_>,
    ) {
        let ended = leaves & places.simd_lt(2 * LEVEL).to_bitmask() | satisfied;
        self.open.push_lanes(places - LEVEL, leaves & !ended);
        self.free_slots.push_lanes(places & (LEVEL - 1), ended);
        for lane in lanes(ended) {
            job.end(&self.searches[slot_of(places[lane % T::LEN])]);
        }
    }

    /// Turns each stalled node into its second child, and puts the first child on top of it.
    #[inline(always)]
    fn guess<S: Simd, T: CellVector<S>>(
        &mut self,
        simd: S,
        group: &mut LaneGroup<T>,
        round: &PoolRound,
        job: &mut BatchJob<'_>,
    ) {
        let mut quick = 0;
        for lane in lanes(round.busy) {
            let place = round.places[lane];
            let search = &mut self.searches[slot_of(place)];
            quick |= u64::from(job.is_quick(search, depth_of(place))) << lane;
        }
        let chosen = lane_group::choose(simd, group, quick, round.busy & !quick);
        let places = T::from_slice(simd, &round.places[..T::LEN]);
        self.back_up(places, round.busy & chosen.dead, 0, job);

        let deepest_child = places.reduce_max() + LEVEL;
        if usize::from(deepest_child) >= self.nodes.len() {
            self.make_room_for(deepest_child);
        }
        let mut guessing = round.busy & !chosen.dead;
        for lane in lanes(guessing) {
            let place = round.places[lane];
            let search = &mut self.searches[slot_of(place)];
            if search.guesses >= job.guess_limit {
                self.cut_short(place, job);
                guessing ^= 1 << lane;
                continue;
            }
            search.guesses += 1;
            search.work += WORK_OF_A_GUESS;
            let (parents, children) =
                self.nodes[usize::from(place)..][..=SLOTS].split_at_mut(SLOTS);
            let key = chosen.guess.key[lane % T::LEN];
            let digits = chosen.guess.digits[lane % T::LEN];
            packed::split(simd, &mut parents[0], &mut children[0], key, digits);
        }
        self.open.push_lanes(places + LEVEL, guessing);
    }

    #[cold]
    fn cut_short(&mut self, place: u16, job: &mut BatchJob<'_>) {
        job.cut_short(&self.searches[slot_of(place)], &self.stack_up_to(place));
        self.free_slots.push(slot_of(place) as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Puzzle;
    use crate::solver::outcome::Outcome;
    use fearless_simd::{u16x8, u16x16, u16x32};

    fn outcomes_of(puzzles: &[Puzzle], run: impl FnOnce(&mut BatchJob<'_>)) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        run(&mut BatchJob {
            roots: Roots::Givens(puzzles),
            solution_limit: 12,
            guess_limit: 30,
            outcomes: &mut outcomes,
            resume: &mut |_, _, _| {},
        });
        outcomes
    }

    /// A CPU with narrower vectors runs the same code on several at a time.
    fn outcomes_at_each_width<S: Simd>(simd: S, puzzles: &[Puzzle]) -> [Vec<Outcome>; 3] {
        let mut pools = Pools::new();
        [
            outcomes_of(puzzles, |job| run::<S, u16x8<S>>(simd, &mut pools, job)),
            outcomes_of(puzzles, |job| run::<S, u16x16<S>>(simd, &mut pools, job)),
            outcomes_of(puzzles, |job| run::<S, u16x32<S>>(simd, &mut pools, job)),
        ]
    }

    #[test]
    fn every_width_searches_as_the_serial_search_does() {
        let text = concat!(
            include_str!("../../../../datasets/famous.txt"),
            include_str!("../../../../datasets/starter.txt"),
            include_str!("../../../../datasets/hard.txt")
        );
        let mut puzzles: Vec<Puzzle> = text
            .lines()
            .filter_map(|line| line.get(..81)?.parse().ok())
            .collect();
        for puzzle in puzzles.iter_mut().step_by(3) {
            puzzle.0.0[..4].fill(0);
        }
        let (level, mut pools) = (SimdLevel::best(), Pools::new());
        let alone: Vec<_> = puzzles
            .chunks(1)
            .flat_map(|one| outcomes_of(one, |job| pools.run(level, job)))
            .collect();
        assert!(alone.len() > 1000 && alone.iter().any(|outcome| outcome.guesses == 30));

        // `dispatch!` would compile the pools twelve times on x86, to run three of the copies.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let widths = match level.0.as_avx2() {
            Some(avx2) => outcomes_at_each_width(avx2, &puzzles).to_vec(),
            None => vec![outcomes_of(&puzzles, |job| pools.run(level, job))],
        };
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let widths = dispatch!(level.0, simd => outcomes_at_each_width(simd, &puzzles));
        for outcomes in widths {
            assert!(outcomes == alone);
        }
    }
}
