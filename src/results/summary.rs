//! Running totals for one solver on one data set, in constant memory.

use super::{Counts, Measurement, Status, Timing};
use hdrhistogram::Histogram;

/// The numbers of one row.
#[derive(Clone, Copy)]
pub struct Sample {
    pub status: Status,
    pub guesses: Option<u64>,
    pub time: Option<(u64, Timing)>,
}

impl From<&Measurement> for Sample {
    fn from(row: &Measurement) -> Self {
        Self {
            status: row.status,
            guesses: row.guesses,
            time: row.time,
        }
    }
}

/// A number that is exact, or only a bound because a solver gave up.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Figure {
    pub value: f64,
    pub bound: bool,
}

#[derive(Clone)]
pub struct Tally {
    pub counts: Counts,
    timed: u64,
    total_ns: u128,
    longest_ns: u64,
    shared: bool,
    /// Percentiles at or above this would have been higher if every puzzle had been finished.
    quickest_give_up_ns: Option<u64>,
    with_guess_count: u64,
    total_guesses: u128,
    times: Histogram<u64>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            counts: Counts::default(),
            timed: 0,
            total_ns: 0,
            longest_ns: 0,
            shared: false,
            quickest_give_up_ns: None,
            with_guess_count: 0,
            total_guesses: 0,
            times: Histogram::new(3).expect("three digits is a valid precision"),
        }
    }
}

impl Tally {
    /// Counts a row. The time of a wrong answer is not a time for the puzzle, and is left out.
    #[inline]
    pub fn add(&mut self, sample: Sample) {
        self.counts[sample.status] += 1;
        let Some((ns, timing)) = sample.time.filter(|_| !sample.status.is_fault()) else {
            return;
        };
        self.timed += 1;
        self.total_ns += u128::from(ns);
        self.longest_ns = self.longest_ns.max(ns);
        self.shared |= timing == Timing::Shared;
        if self.times.record(ns).is_err() {
            self.times.saturating_record(ns);
        }
        if sample.status == Status::GaveUp {
            self.quickest_give_up_ns =
                Some(self.quickest_give_up_ns.map_or(ns, |least| least.min(ns)));
        }
        if let Some(guesses) = sample.guesses {
            self.with_guess_count += 1;
            self.total_guesses += u128::from(guesses);
        }
    }

    pub fn is_shared(&self) -> bool {
        self.shared
    }

    fn figure(&self, value: f64) -> Figure {
        Figure {
            value,
            bound: self.quickest_give_up_ns.is_some(),
        }
    }

    pub fn mean_ns(&self) -> Option<Figure> {
        (self.timed > 0).then(|| self.figure(self.total_ns as f64 / self.timed as f64))
    }

    pub fn mean_guesses(&self) -> Option<Figure> {
        (self.with_guess_count > 0)
            .then(|| self.figure(self.total_guesses as f64 / self.with_guess_count as f64))
    }

    /// The time within which this share of the rows lie, to three digits. Shared times have none.
    pub fn quantile_ns(&self, share: f64) -> Option<Figure> {
        (self.timed > 0 && !self.shared).then(|| {
            let ns = self.times.value_at_quantile(share).min(self.longest_ns);
            Figure {
                value: ns as f64,
                bound: self.quickest_give_up_ns.is_some_and(|least| least <= ns),
            }
        })
    }
}
