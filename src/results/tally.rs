//! Running totals for one solver on one data set, in constant memory.

use super::{Counts, Sample, Status, Time, Timing};
use hdrhistogram::Histogram;

/// A number that is exact, or only a bound because a solver gave up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Figure {
    pub(crate) value: f64,
    pub(crate) bound: bool,
}

impl Figure {
    /// The number.
    pub fn value(self) -> f64 {
        self.value
    }

    /// Whether the solver gave up on some puzzles, so that the truth is worse than this.
    pub fn is_bound(self) -> bool {
        self.bound
    }
}

/// The totals of one solver's rows on one data set. A wrong answer's time is left out.
#[derive(Clone, Debug)]
pub struct Tally {
    counts: Counts,
    times: Histogram<u64>,
    total_ns: u128,
    /// Exact, where the histogram has three digits.
    longest_ns: u64,
    is_shared: bool,
    /// Percentiles at or above this would have been higher if every puzzle had been finished.
    quickest_give_up_ns: Option<u64>,
    rows_with_guesses: u64,
    total_guesses: u128,
}

impl Tally {
    pub(crate) fn new() -> Self {
        Self {
            counts: Counts::default(),
            times: Histogram::new(3).expect("three digits is a valid precision"),
            total_ns: 0,
            longest_ns: 0,
            is_shared: false,
            quickest_give_up_ns: None,
            rows_with_guesses: 0,
            total_guesses: 0,
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, sample: Sample) {
        self.counts[sample.status] += 1;
        let Some(Time { ns, timing }) = sample.time_for_puzzle() else {
            return;
        };
        if self.times.record(ns).is_err() {
            self.times.saturating_record(ns);
        }
        self.total_ns += u128::from(ns);
        self.longest_ns = self.longest_ns.max(ns);
        self.is_shared |= timing == Timing::Shared;
        if sample.status == Status::GaveUp {
            let quickest = self.quickest_give_up_ns.get_or_insert(ns);
            *quickest = ns.min(*quickest);
        }
        if let Some(guesses) = sample.guesses {
            self.rows_with_guesses += 1;
            self.total_guesses += u128::from(guesses);
        }
    }

    /// The rows by their status.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// Whether the times are shares of a batch's time.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    /// The mean time for a puzzle.
    pub fn mean_ns(&self) -> Option<Figure> {
        self.mean(self.total_ns, self.times.len())
    }

    /// The mean guesses for a puzzle, if the solver counts them.
    pub fn mean_guesses(&self) -> Option<Figure> {
        self.mean(self.total_guesses, self.rows_with_guesses)
    }

    fn mean(&self, total: u128, rows: u64) -> Option<Figure> {
        (rows > 0).then(|| Figure {
            value: total as f64 / rows as f64,
            bound: self.quickest_give_up_ns.is_some(),
        })
    }

    /// The time within which this share of the rows lie, to three digits. Shared times have none.
    pub fn quantile_ns(&self, share: f64) -> Option<Figure> {
        if self.times.is_empty() || self.is_shared {
            return None;
        }
        let ns = self.times.value_at_quantile(share).min(self.longest_ns);
        Some(Figure {
            value: ns as f64,
            bound: self.quickest_give_up_ns.is_some_and(|least| least <= ns),
        })
    }
}
