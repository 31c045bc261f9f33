//! Gives the solvers their turns at a task.
//!
//! The machine's noise comes in bursts that are longer than a puzzle. Turns of a millisecond,
//! in random order, let it hit all solvers alike.

use super::batch::Batch;
use super::pace::Pace;
use crate::bench::entrants::runner::Runner;
use crate::bench::plan::Plan;
use crate::bench::results::TURN;
use crate::grid::{AnyPuzzle, PuzzleKind, samples};
use crate::parallel::Task;
use crate::rng::Rng;
use crate::solver::Measurement;
use crate::system::clock::coarse_now;
use crate::system::pauses;
use std::ops::Range;
use std::time::{Duration, Instant};

/// A solver that is much faster than the slowest runs ahead for this long. Called for a few
/// microseconds at a time, it would be timed with cold caches.
const SHORTEST_TURN: Duration = Duration::from_micros(500);
/// A turn that meets harder puzzles than were expected is cut off after this long.
const LONGEST_TURN: Duration = Duration::from_millis(12);
/// A turn has no more than this many times the puzzles of the one before.
const GROWTH: usize = 4;
/// A solver's code and tables are back in the cache after this much work.
const CACHE_WARM_UP: Duration = Duration::from_micros(10);
/// A branch predictor has forgotten the last round after this much other work. It holds about a
/// quarter of that, and would make a hard puzzle on its own look twice as quick.
const PREDICTOR_RESET: Duration = Duration::from_millis(2);

/// The puzzles of a batch, and those of them that a worker has to time.
pub struct Assignment<'a> {
    pub input: usize,
    pub round: u32,
    pub kind: PuzzleKind,
    pub puzzles: &'a [AnyPuzzle],
    pub places: Range<usize>,
    pub batch: &'a Batch,
}

/// How many puzzles make one solver's turn.
#[derive(Default)]
struct TurnSize {
    /// Of the recent turns, with less weight on the older ones.
    puzzles: f64,
    seconds: f64,
    longest: usize,
}

impl TurnSize {
    fn puzzles_in(&self, time: Duration) -> usize {
        let fitting = time.as_secs_f64() * self.puzzles / self.seconds;
        (fitting as usize).min(self.longest * GROWTH).max(1)
    }

    fn note(&mut self, puzzles: usize, time: Duration) {
        const MEMORY: f64 = 0.75;
        self.puzzles = self.puzzles * MEMORY + puzzles as f64;
        self.seconds = self.seconds * MEMORY + time.as_secs_f64();
        self.longest = self.longest.max(puzzles);
    }
}

/// One worker's solvers. All lists are by solver.
pub struct Runners<'a> {
    plan: &'a Plan,
    pace: &'a Pace,
    runners: Vec<Runner>,
    turn_sizes: Vec<TurnSize>,
    /// For the puzzles of the present task.
    pub results: Vec<Vec<Measurement>>,
    /// The kind of puzzle that was timed last, and the warm-ups for it.
    kind: PuzzleKind,
    warm_ups: Box<dyn Iterator<Item = AnyPuzzle> + Send>,
    /// The round of each solver's last turn.
    rounds: Vec<u32>,
    /// The solver whose code and tables are in the cache.
    last_to_run: Option<usize>,
    waited: Duration,
}

impl<'a> Runners<'a> {
    pub fn new(plan: &'a Plan, pace: &'a Pace) -> Self {
        let runners: Vec<_> = plan.entrants.iter().map(Runner::new).collect();
        let kind = *plan
            .kinds
            .iter()
            .flatten()
            .next()
            .unwrap_or(&PuzzleKind::NINE);
        let mut runners = Self {
            plan,
            pace,
            turn_sizes: runners.iter().map(|_| TurnSize::default()).collect(),
            results: vec![Vec::new(); runners.len()],
            rounds: vec![0; runners.len()],
            runners,
            kind,
            warm_ups: Box::new(samples::warm_ups(kind)),
            last_to_run: None,
            waited: Duration::ZERO,
        };
        runners.start_all();
        runners
    }

    fn start_all(&mut self) {
        for runner in &mut self.runners {
            runner.start(self.kind, &self.plan.limits);
        }
    }

    /// The waits for a core that were taken off the times since the last call.
    pub fn take_waited(&mut self) -> Duration {
        std::mem::take(&mut self.waited)
    }

    /// Times every solver on the assignment's places until `task` is overdue, and returns the places
    /// that all of them did.
    pub fn race(
        &mut self,
        assignment: &Assignment,
        rng: &mut Rng,
        task: &mut Task,
    ) -> Range<usize> {
        if assignment.kind != self.kind {
            self.kind = assignment.kind;
            self.warm_ups = Box::new(samples::warm_ups(assignment.kind));
            self.start_all();
            self.turn_sizes.fill_with(TurnSize::default);
        }
        self.results.iter_mut().for_each(Vec::clear);
        self.last_to_run = None;
        let entrants = &self.plan.entrants;
        let (mut order, batched): (Vec<_>, Vec<_>) =
            (0..entrants.len()).partition(|&solver| !entrants[solver].is_batched());
        let one_by_one = order.clone();
        if assignment.places.start == 0 {
            // The first chunk runs the batch solvers. The others only fetch, and should not wait.
            order.extend(&batched);
        }

        let mut done = 0;
        while done < assignment.places.len() {
            let turn_sizes = one_by_one.iter().map(|&solver| &self.turn_sizes[solver]);
            let step = turn_sizes.map(|size| size.puzzles_in(TURN)).min();
            let target = done + step.unwrap_or(assignment.places.len());
            rng.shuffle(&mut order);
            for &solver in &order {
                self.take_turn(solver, assignment, target, task);
            }
            let counts = one_by_one.iter().map(|&solver| self.results[solver].len());
            done = counts.min().unwrap_or(assignment.places.len());
            if task.is_overdue() {
                break;
            }
        }
        for solver in batched {
            self.take_turn(solver, assignment, done, task);
        }
        assignment.places.start..assignment.places.start + done
    }

    /// Lets a solver go on towards `target` results, unless it has them.
    fn take_turn(
        &mut self,
        solver: usize,
        assignment: &Assignment,
        target: usize,
        task: &mut Task,
    ) {
        let done = self.results[solver].len();
        if done >= target.min(assignment.places.len()) {
            return;
        }
        if self.plan.entrants[solver].is_batched() {
            let (runner, plan) = (&self.runners[solver], self.plan);
            let batches_at_once = || runner.batches_at_once(assignment.puzzles, &plan.limits);
            let span = assignment
                .batch
                .span(solver, &plan.options, batches_at_once);
            let all = span.results(|puzzles| {
                let results = self.time_batch(solver, assignment, puzzles);
                task.renew(Duration::ZERO);
                results
            });
            self.results[solver].extend_from_slice(&all[assignment.places.clone()]);
            return;
        }
        let target = target.max(done + self.turn_sizes[solver].puzzles_in(SHORTEST_TURN));
        let puzzles = &assignment.puzzles[assignment.places.clone()];
        self.time_one_by_one(
            solver,
            assignment,
            &puzzles[done..target.min(puzzles.len())],
        );
    }

    fn time_batch(
        &mut self,
        solver: usize,
        assignment: &Assignment,
        puzzles: &[AnyPuzzle],
    ) -> Vec<Measurement> {
        self.warm_up(solver, assignment.round);
        let start = Instant::now();
        let (runner, limits) = (&mut self.runners[solver], &self.plan.limits);
        let mut results = self.plan.circuit_breakers[solver].screen_batch(runner, puzzles, limits);
        if results.is_empty() {
            results = runner.together(puzzles, limits);
        } else if results.len() < puzzles.len() {
            results.extend(runner.together(&puzzles[results.len()..], limits));
        }
        let time = pauses::running_time(start);
        self.waited += runner.take_waited();
        self.pace
            .add_turn(solver, assignment.input, results.len(), time);
        results
    }

    fn time_one_by_one(&mut self, solver: usize, assignment: &Assignment, puzzles: &[AnyPuzzle]) {
        self.warm_up(solver, assignment.round);
        let limits = &self.plan.limits;
        let results = &mut self.results[solver];
        let before = results.len();
        let start = Instant::now();
        let deadline = coarse_now() + LONGEST_TURN;
        let should_stop = || coarse_now() > deadline || limits.is_cancelled();
        let runner = &mut self.runners[solver];
        match self.plan.circuit_breakers[solver].screen(runner, puzzles, limits) {
            Some(screened) => results.extend(screened),
            None => runner.one_by_one(puzzles, limits, results, should_stop),
        }
        let (count, time) = (results.len() - before, pauses::running_time(start));
        self.waited += runner.take_waited();
        self.turn_sizes[solver].note(count, time);
        self.pace.add_turn(solver, assignment.input, count, time);
    }

    /// Leaves a solver as it would be in the middle of a long run of new puzzles.
    fn warm_up(&mut self, solver: usize, round: u32) {
        let last_round = std::mem::replace(&mut self.rounds[solver], round);
        let last_to_run = self.last_to_run.replace(solver);
        let time = if last_round != round {
            PREDICTOR_RESET
        } else if last_to_run != Some(solver) {
            CACHE_WARM_UP
        } else {
            return;
        };
        self.runners[solver].warm_up(&mut self.warm_ups, time, &self.plan.limits);
    }
}
