//! The choice between a short search, a search in parts, a count by bands, and an estimate.

use super::bands::BandPlan;
use super::counted::Counted;
use super::estimate::{self, Estimate};
use super::parts;
use super::singles::{SinglesBoard, UnitTable};
use crate::error::{Error, Result};
use crate::grid::AnyPuzzle;
use crate::parallel::Threads;
use crate::progress::{Observer, Progress};
use crate::solver::limits::Limits;
use crate::solver::measurement::{Count, Measurement};
use crate::solver::outcome::End;
use crate::solver::registry::Strategy;
use crate::solver::status::Status;
use crate::solver::worker::Worker;
use crate::system::cpu::SimdLevel;
use std::time::{Duration, Instant};

/// A search that takes no more guesses is over before another way could begin.
const GUESSES_ALONE: u64 = 8_000;
/// About what the search takes for each solution of a 9x9 board that has many.
const SECONDS_A_SOLUTION: f64 = 120e-9;
/// A count by bands that is quicker than this is not worth weighing against the search.
const QUICK_BY_BANDS: Duration = Duration::from_millis(15);
/// An estimate is exact if a count by bands takes no more than this.
const LONGEST_FOR_AN_ESTIMATE: Duration = Duration::from_secs(1);
/// An estimate first tries to count, with this many guesses divided by the cells of the board.
const GUESSES_TO_COUNT: u64 = 2_000_000 * 81;

/// Counts or estimates the solutions of one puzzle. The result is the same at any thread count.
///
/// A 9x9 board with many solutions is counted without visiting them, unless a
/// [`strategy`](Self::strategy) is named.
///
/// ```
/// use sudoku_bench::{AnyPuzzle, Counter};
///
/// let empty: AnyPuzzle = ".".repeat(16).parse()?;
/// assert_eq!(Counter::new().count(&empty)?.solutions(), 288);
/// assert_eq!(Counter::new().seed(7).estimate(&empty)?.exact(), Some(288));
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Counter {
    strategy: Strategy,
    may_use_bands: bool,
    limits: Limits,
    threads: Threads,
    seed: u64,
    pub(crate) observer: Observer,
}

impl Default for Counter {
    fn default() -> Self {
        Self::new()
    }
}

impl Counter {
    /// Counts all solutions, in the quickest way, on all cores.
    pub fn new() -> Self {
        Self {
            strategy: Strategy::named("simd").expect("the strategy is built in"),
            may_use_bands: true,
            limits: Limits::default().solutions(u64::MAX),
            threads: Threads::default(),
            observer: Observer::default(),
            seed: 0,
        }
    }

    /// Counts with this strategy, and in no other way.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self {
            strategy,
            may_use_bands: false,
            ..self
        }
    }

    /// Uses this instruction set instead of the best.
    #[must_use]
    pub fn simd_level(self, level: SimdLevel) -> Self {
        let strategy = self.strategy.at_level(level);
        Self { strategy, ..self }
    }

    /// Sets the limits. Unless they name a number of solutions, all are counted.
    ///
    /// With a budget of guesses, a count takes only one thread, so that it
    /// gives up at the same place each time. An estimate that runs out of time has fewer probes.
    #[must_use]
    pub fn limits(self, mut limits: Limits) -> Self {
        if !limits.has_solution_limit {
            limits = limits.solutions(u64::MAX);
        }
        Self { limits, ..self }
    }

    /// Uses this many threads, instead of the caller's rayon pool.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        self.on_threads(Threads::exactly(threads))
    }

    pub(crate) fn on_threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Seeds the probes of an estimate. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Tells `callback` how far a long count or an estimate is.
    #[must_use]
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        let observer = Observer::new(callback);
        Self { observer, ..self }
    }

    /// Counts the solutions, within the limits.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`], and [`Error::Invalid`] if the strategy does not take the puzzle or
    /// fails at it.
    pub fn count(&self, puzzle: &AnyPuzzle) -> Result<Counted> {
        let start = Instant::now();
        let counted = self.alone(puzzle, &self.short_limits())?;
        if counted.end != End::GaveUp || self.has_guess_budget() {
            return Ok(counted);
        }
        let mut whole = self.long_count(puzzle, &self.limits.left_since(start))?;
        whole.solutions = whole.solutions.max(counted.solutions);
        Ok(whole)
    }

    fn has_guess_budget(&self) -> bool {
        self.limits.guesses != u64::MAX
    }

    /// Those of a first search, whose result [`finish`](Self::finish) takes.
    pub(crate) fn short_limits(&self) -> Limits {
        if self.has_guess_budget() || self.limits.solutions <= 2 {
            return self.limits.clone();
        }
        self.limits.clone().max_guesses(GUESSES_ALONE)
    }

    fn long_count(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Result<Counted> {
        let start = Instant::now();
        let by_search = |limits: &Limits| {
            parts::by_search(puzzle, &self.strategy, limits, self.threads, &self.observer)
        };
        let table = UnitTable::new(puzzle.kind());
        let board = SinglesBoard::new(puzzle, &table);
        let Some((board, plan)) =
            board.and_then(|board| self.plan(&board).map(|plan| (board, plan)))
        else {
            return by_search(limits);
        };
        let by_bands = plan.time_to_start() + plan.time_to_sum();
        if by_bands > QUICK_BY_BANDS && search_may_win(&board, &plan, limits) {
            // The probes can be far too low, so the search gets no more time than the bands need.
            let trial = by_bands / self.threads.count() as u32;
            let counted = by_search(
                &limits
                    .clone()
                    .timeout(limits.timeout.map_or(trial, |it| it.min(trial))),
            )?;
            if counted.end != End::GaveUp || limits.timeout.is_some_and(|it| it <= trial) {
                return Ok(counted);
            }
        }
        self.by_bands(&plan, &limits.left_since(start))
    }

    fn plan(&self, board: &SinglesBoard) -> Option<BandPlan> {
        let candidates = board.as_nine().filter(|_| self.may_use_bands)?;
        Some(BandPlan::new(&candidates))
    }

    fn by_bands(&self, plan: &BandPlan, limits: &Limits) -> Result<Counted> {
        parts::by_bands(
            plan,
            self.strategy.level,
            limits,
            self.threads,
            &self.observer,
        )
    }

    /// Estimates the number of solutions, whatever the limit on them. It fails as
    /// [`count`](Self::count) does.
    pub fn estimate(&self, puzzle: &AnyPuzzle) -> Result<Estimate> {
        let guesses = (GUESSES_TO_COUNT / puzzle.digits().len() as u64).min(self.limits.guesses);
        let limits = self.limits.clone().solutions(u64::MAX).max_guesses(guesses);
        let start = Instant::now();
        // Half of the time is kept for the probes.
        let for_counting = Limits {
            timeout: limits.timeout.map(|timeout| timeout / 2),
            ..limits.clone()
        };
        let table = UnitTable::new(puzzle.kind());
        let plan = SinglesBoard::new(puzzle, &table).and_then(|board| self.plan(&board));
        let counted = match plan
            .filter(|it| it.time_to_sum() <= LONGEST_FOR_AN_ESTIMATE && !self.has_guess_budget())
        {
            Some(plan) => self.by_bands(&plan, &for_counting)?,
            None => self.alone(puzzle, &for_counting)?,
        };
        let limits = limits.left_since(start);
        if counted.end == End::Exhausted {
            return Ok(Estimate::counted(counted.solutions));
        }
        let weights =
            estimate::probe_weights(puzzle, self.seed, &limits, self.threads, &self.observer)?;
        Ok(weights.map_or(Estimate::counted(0), |it| {
            Estimate::of_probes(&it, counted.solutions)
        }))
    }

    /// Takes the result of a search within the [`short_limits`](Self::short_limits) to the end.
    pub(crate) fn finish(&self, worker: &mut Worker, puzzle: &AnyPuzzle, result: &mut Measurement) {
        if result.status != Status::GaveUp || self.short_limits().guesses == self.limits.guesses {
            return;
        }
        // A cancelled batch gives up on all its puzzles, and a plan for each would take minutes.
        if self.limits.cancel.is_set() {
            return;
        }
        let spent = Duration::from_nanos(result.time.map_or(0, |time| time.ns));
        let start = Instant::now()
            .checked_sub(spent)
            .unwrap_or_else(Instant::now);
        let seen = result.count.map_or(0, |count| count.solutions);
        *result = worker.solve(puzzle, &self.limits.left_since(start).solutions(2));
        if result.status != Status::Multiple {
            return;
        }
        let counted = match self.long_count(puzzle, &self.limits.left_since(start)) {
            Ok(counted) => counted,
            Err(failure) => {
                *result = Measurement::unanswered(Status::Crashed, failure.to_string());
                return;
            }
        };
        result.count = Some(Count {
            solutions: counted.solutions.max(seen).max(2),
            capped: counted.end != End::Exhausted,
        });
        if counted.end == End::GaveUp {
            result.status = Status::GaveUp;
            result.note = "out of time".into();
        }
    }

    fn alone(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Result<Counted> {
        if let Some(reason) = self.strategy.refusal(puzzle.kind()) {
            return Err(Error::invalid(reason));
        }
        let result = Worker::new(&self.strategy).solve(puzzle, limits);
        limits.cancel.check()?;
        Counted::of(result)
    }
}

/// Either way finds solutions at a steady rate, so a limit shortens both alike.
fn search_may_win(board: &SinglesBoard, plan: &BandPlan, limits: &Limits) -> bool {
    let solutions = estimate::rough_count(board);
    let share = (limits.solutions as f64 / solutions).min(1.0);
    let by_bands = plan.time_to_start() + plan.time_to_sum().mul_f64(share);
    solutions * share * SECONDS_A_SOLUTION < by_bands.as_secs_f64()
}
