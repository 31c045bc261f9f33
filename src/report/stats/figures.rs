//! The figures of one solver on one data set.

use super::comparison::Comparison;
use super::estimate::RatioEstimate;
use super::groups::{self, ClueGroup, RatingGroup};
use super::histogram::{self, Dots, TimeHistogram};
use crate::bench::results::Figure;
use crate::report::load::exclusion::Exclusion;
use crate::report::load::ratings::PuzzleRatings;
use crate::report::load::series::Series;
use crate::report::load::slowest::SlowPuzzle;
use crate::solver::{Counts, Status, Timing};
use crate::stats;
use serde::{Serialize, Serializer};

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
/// assert_eq!(dlx.puzzles(), 1);
/// assert!(dlx.median_ns().is_some());
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Figures {
    pub(crate) solver: String,
    /// The ways in which its rows were timed. There is usually one.
    pub(crate) timing: Vec<Timing>,
    puzzles: u64,
    /// The number of rounds that have a time.
    pub(crate) rounds: u32,
    /// The number of rows with each status, over all rounds.
    #[serde(serialize_with = "by_status_name")]
    pub(crate) outcomes: Counts,
    /// The time for one round.
    pub(crate) total_ns: Option<Figure>,
    mean_ns: Option<Figure>,
    median_ns: Option<Figure>,
    pub(crate) p90_ns: Option<Figure>,
    pub(crate) p99_ns: Option<Figure>,
    pub(crate) max_ns: Option<Figure>,
    /// The mean number of guesses for a puzzle, if the solver counts them.
    pub(crate) guesses: Option<Figure>,
    /// The share of the puzzles that it answered without a guess.
    pub(crate) without_guess: Option<f64>,
    /// The throughput on one thread. As a bound, it is an upper one.
    pub(crate) puzzles_per_second: Option<Figure>,
    /// The standard deviation of the rounds' totals, over their mean. It takes two whole rounds.
    pub(crate) round_noise: Option<f64>,
    /// Its time over the baseline's, if it is another solver and the two can be compared.
    pub(crate) versus_baseline: Option<Comparison>,
    pub(crate) slowest: Vec<SlowPuzzle>,
    pub(crate) by_clues: Vec<ClueGroup>,
    best_ns: Option<Figure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) by_rating: Vec<RatingGroup>,
    /// The share of its puzzles to which it gave a right answer in time.
    pub(crate) solved: Option<f64>,
    /// The best time, with each puzzle that was not solved at twice the timeout.
    pub(crate) par2_ns: Option<f64>,
    /// The best time over the guesses, if it made any.
    pub(crate) ns_per_guess: Option<f64>,
    /// Whether it is the baseline, and fit to be.
    #[serde(skip)]
    pub(crate) is_baseline: bool,
    #[serde(skip)]
    pub(crate) exclusion: Option<Exclusion>,
    #[serde(skip)]
    pub(crate) histogram: TimeHistogram,
    #[serde(skip)]
    pub(crate) by_guesses: Dots,
}

fn by_status_name<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    let present = counts.present();
    serializer.collect_map(present.map(|(status, count)| (status.name(), count)))
}

impl Figures {
    /// The number of puzzles that the solver saw.
    pub fn puzzles(&self) -> u64 {
        self.puzzles
    }

    /// The mean time for a puzzle, each at its fastest round. Ratios rest on this.
    pub fn best_ns(&self) -> Option<Figure> {
        self.best_ns
    }

    /// The mean time for a puzzle, over all rounds.
    pub fn mean_ns(&self) -> Option<Figure> {
        self.mean_ns
    }

    /// The time within which half of the puzzles were solved.
    pub fn median_ns(&self) -> Option<Figure> {
        self.median_ns
    }

    pub(crate) fn timing_names(&self) -> Vec<&'static str> {
        self.timing.iter().map(|timing| timing.name()).collect()
    }

    pub(super) fn new(
        series: &Series,
        baseline: Option<&Series>,
        ratings: &PuzzleRatings,
        seed: u64,
    ) -> Self {
        let figure = |value: f64| series.figure(value);
        let mean_ns = series.mean_ns();
        let timed_puzzles = series.timed().count() as f64;
        let percentiles = MedianTimes::new(series);
        let versus_baseline = match baseline {
            Some(baseline) if !std::ptr::eq(baseline, series) => {
                RatioEstimate::between(series, baseline, seed).map(Comparison::new)
            }
            _ => None,
        };
        let is_baseline = baseline.is_some_and(|baseline| std::ptr::eq(baseline, series));
        let exclusion = series.exclusion_against(baseline.unwrap_or(series));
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
            puzzles_per_second: mean_ns
                .filter(|&mean| mean > 0.0)
                .map(|mean| figure(NS_PER_SECOND / mean)),
            round_noise: series.noise(),
            versus_baseline,
            slowest: series.slowest(),
            by_clues: groups::by_clues(series),
            by_rating: groups::by_rating(series, ratings),
            solved: share_solved(series.counts),
            par2_ns: series.par2_ns(),
            ns_per_guess: series
                .best_ns()
                .zip(series.mean_guesses().filter(|&it| it > 0.0))
                .map(|(ns, guesses)| ns / guesses),
            by_guesses: histogram::by_guesses(series),
            outcomes: series.counts,
            histogram: TimeHistogram::new(series),
        }
    }
}

pub fn share_solved(outcomes: Counts) -> Option<f64> {
    let answers = outcomes.present().filter(|(status, _)| status.is_answer());
    let solved: u64 = answers.map(|(_, count)| count).sum();
    let given = solved + outcomes[Status::GaveUp] + outcomes.faults();
    (given > 0).then(|| solved as f64 / given as f64)
}

struct MedianTimes {
    /// The puzzles' times, or none if the solver was timed by batch.
    sorted_ns: Vec<f32>,
    /// Percentiles at or above this would have been higher if every puzzle had been finished.
    quickest_give_up_ns: Option<f32>,
}

impl MedianTimes {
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
