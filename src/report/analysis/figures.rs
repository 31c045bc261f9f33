//! The figures of one solver on one data set.

use super::by_rating::{RatingGroup, Ratings};
use super::comparison::Comparison;
use super::estimate::Estimate;
use super::exclusion::Exclusion;
use super::series::Series;
use super::shapes::Shape;
use super::slowest::SlowPuzzle;
use crate::bench::results::Figure;
use crate::solver::{Counts, Status, Timing};
use crate::stats;
use std::collections::BTreeMap;

const NS_PER_SECOND: f64 = 1e9;

/// The figures of one solver on one data set.
///
/// Times are in nanoseconds on one thread, and leave out wrong answers and crashes. A figure that a
/// gave-up would have changed is marked as a bound. Percentiles are over the puzzles, each at the
/// median of its rounds; a solver that was timed by batch has none.
///
/// ```
/// use sudoku_bench::report::Report;
///
/// # let rows = "tests/fixtures/format-1.csv";
/// let report = Report::load([rows])?;
/// let dlx = report.figures("escargot", "dlx").expect("dlx ran it");
/// assert_eq!((dlx.puzzles(), dlx.rounds()), (1, 2));
/// assert!(dlx.median_ns().is_some());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figures {
    solver: String,
    timing: Vec<Timing>,
    puzzles: u64,
    rounds: u32,
    total_ns: Option<Figure>,
    mean_ns: Option<Figure>,
    best_ns: Option<Figure>,
    median_ns: Option<Figure>,
    p90_ns: Option<Figure>,
    p99_ns: Option<Figure>,
    max_ns: Option<Figure>,
    guesses: Option<Figure>,
    without_guess: Option<f64>,
    round_noise: Option<f64>,
    versus_baseline: Option<Comparison>,
    slowest: Vec<SlowPuzzle>,
    by_clues: Vec<ClueGroup>,
    by_rating: Vec<RatingGroup>,
    /// Whether it is the baseline, and fit to be.
    pub(crate) is_baseline: bool,
    pub(crate) exclusion: Option<Exclusion>,
    pub(crate) outcomes: Counts,
    pub(crate) shape: Shape,
}

impl Figures {
    /// The solver's name.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The ways in which its rows were timed. There is usually one.
    pub fn timing(&self) -> &[Timing] {
        &self.timing
    }

    /// The number of puzzles that the solver saw.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The number of rounds that have a time.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The number of rows with this status, over all rounds.
    pub fn rows_with(&self, status: Status) -> u64 {
        self.outcomes[status]
    }

    /// The share of the puzzles that it was given to which it gave a right answer in time.
    pub fn share_solved(&self) -> Option<f64> {
        let solved = self
            .outcomes
            .present()
            .filter(|(status, _)| status.is_answer());
        let solved: u64 = solved.map(|(_, count)| count).sum();
        let given = solved + self.outcomes[Status::GaveUp] + self.outcomes.faults();
        (given > 0).then(|| solved as f64 / given as f64)
    }

    /// The time for one round.
    pub fn total_ns(&self) -> Option<Figure> {
        self.total_ns
    }

    /// The mean time for a puzzle, over all rounds.
    pub fn mean_ns(&self) -> Option<Figure> {
        self.mean_ns
    }

    /// The mean time for a puzzle, each at its fastest round. Ratios rest on this.
    pub fn best_ns(&self) -> Option<Figure> {
        self.best_ns
    }

    /// The time within which half of the puzzles were solved.
    pub fn median_ns(&self) -> Option<Figure> {
        self.median_ns
    }

    /// The time within which 90% of the puzzles were solved.
    pub fn p90_ns(&self) -> Option<Figure> {
        self.p90_ns
    }

    /// The time within which 99% of the puzzles were solved.
    pub fn p99_ns(&self) -> Option<Figure> {
        self.p99_ns
    }

    /// The time for the slowest puzzle.
    pub fn max_ns(&self) -> Option<Figure> {
        self.max_ns
    }

    /// The mean number of guesses for a puzzle, if the solver counts them.
    pub fn guesses(&self) -> Option<Figure> {
        self.guesses
    }

    /// The share of the puzzles that it answered without a guess, if it counts them.
    pub fn without_guess(&self) -> Option<f64> {
        self.without_guess
    }

    /// The throughput on one thread. As a bound, it is an upper one.
    pub fn puzzles_per_second(&self) -> Option<Figure> {
        let mean_ns = self.mean_ns?;
        (mean_ns.value > 0.0).then(|| Figure {
            value: NS_PER_SECOND / mean_ns.value,
            bound: mean_ns.bound,
        })
    }

    /// The standard deviation of the rounds' totals, over their mean. It takes two whole rounds.
    pub fn round_noise(&self) -> Option<f64> {
        self.round_noise
    }

    /// Its time over the baseline's, if it is another solver and the two can be compared.
    pub fn versus_baseline(&self) -> Option<&Comparison> {
        self.versus_baseline.as_ref()
    }

    /// Its few slowest puzzles, slowest first. A solver that was timed by batch has none.
    pub fn slowest(&self) -> &[SlowPuzzle] {
        &self.slowest
    }

    /// Its mean time for each number of clues, fewest clues first. A solver that was timed by
    /// batch has none.
    pub fn by_clues(&self) -> &[ClueGroup] {
        &self.by_clues
    }

    /// Its best time for each rating, easiest first, if the report's options asked for it. A solver
    /// that was timed by batch has none.
    pub fn by_rating(&self) -> &[RatingGroup] {
        &self.by_rating
    }

    pub(super) fn new(
        series: &Series,
        baseline: Option<&Series>,
        ratings: &Ratings,
        seed: u64,
    ) -> Self {
        let figure = |value: f64| series.figure(value);
        let mean_ns = series.mean_ns();
        let timed_puzzles = series.timed().count() as f64;
        let percentiles = Percentiles::new(series);
        let versus_baseline = match baseline {
            Some(baseline) if !std::ptr::eq(baseline, series) => {
                Estimate::between(series, baseline, seed).map(Comparison::new)
            }
            _ => None,
        };
        let is_baseline = baseline.is_some_and(|baseline| std::ptr::eq(baseline, series));
        let exclusion = Exclusion::beside(series, baseline.unwrap_or(series));
        Self {
            is_baseline: is_baseline && exclusion.is_none() && mean_ns.is_some(),
            exclusion,
            solver: series.solver.clone(),
            timing: series.timings.clone(),
            puzzles: series.puzzles() as u64,
            rounds: series.rounds() as u32,
            total_ns: mean_ns.map(|mean| figure(mean * timed_puzzles)),
            mean_ns: mean_ns.map(figure),
            best_ns: series.best_ns().map(figure),
            median_ns: percentiles.at(0.5),
            p90_ns: percentiles.at(0.9),
            p99_ns: percentiles.at(0.99),
            max_ns: percentiles.at(1.0),
            guesses: series.mean_guesses().map(figure),
            without_guess: series.share_without_guess(),
            round_noise: series.noise(),
            versus_baseline,
            slowest: series.slowest(),
            by_clues: by_clues(series),
            by_rating: ratings.groups(series),
            outcomes: series.counts,
            shape: Shape::new(series),
        }
    }
}

struct Percentiles {
    /// Empty if the puzzles have no times of their own.
    sorted_ns: Vec<f32>,
    /// Percentiles at or above this would have been higher if every puzzle had been finished.
    quickest_give_up_ns: Option<f32>,
}

impl Percentiles {
    fn new(series: &Series) -> Self {
        let mut sorted_ns = Vec::new();
        if series.has_own_times() {
            sorted_ns.reserve_exact(series.puzzles());
            sorted_ns.extend(series.timed().map(|entry| entry.median_ns()));
        }
        // Times are never negative, so their bits sort as they do.
        sorted_ns.sort_unstable_by_key(|ns| ns.to_bits());
        let gave_ups = series.timed().filter(|entry| entry.gave_up());
        Self {
            sorted_ns,
            quickest_give_up_ns: gave_ups.map(|entry| entry.median_ns()).reduce(f32::min),
        }
    }

    fn at(&self, share: f64) -> Option<Figure> {
        if self.sorted_ns.is_empty() {
            return None;
        }
        let ns = self.sorted_ns[stats::rank(self.sorted_ns.len(), share)];
        Some(Figure {
            value: ns.into(),
            bound: self.quickest_give_up_ns.is_some_and(|least| least <= ns),
        })
    }
}

/// One solver's time on the puzzles that have one number of clues.
#[derive(Clone, Debug)]
pub struct ClueGroup {
    clues: usize,
    puzzles: u64,
    total_ns: f64,
    has_gave_ups: bool,
}

impl ClueGroup {
    /// The number of clues.
    pub fn clues(&self) -> usize {
        self.clues
    }

    /// The number of timed puzzles that have so many.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The mean time for one of them.
    pub fn mean_ns(&self) -> Figure {
        Figure {
            value: self.total_ns / self.puzzles as f64,
            bound: self.has_gave_ups,
        }
    }
}

fn by_clues(series: &Series) -> Vec<ClueGroup> {
    if !series.has_own_times() {
        return Vec::new();
    }
    let mut groups = BTreeMap::new();
    for entry in series.timed() {
        let group = groups.entry(entry.clues()).or_insert(ClueGroup {
            clues: entry.clues(),
            puzzles: 0,
            total_ns: 0.0,
            has_gave_ups: false,
        });
        group.puzzles += 1;
        group.total_ns += entry.mean_ns();
        if entry.gave_up() {
            group.has_gave_ups = true;
        }
    }
    groups.into_values().collect()
}
