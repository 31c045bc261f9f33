//! Running totals for one solver on one data set.

use super::history::{Figure, History, Trace};
use super::percentiles::Percentiles;
use super::sample::RowSample;
use crate::solver::{Counts, Status, Timing};
use std::sync::Arc;
use std::time::Duration;

/// The totals of one solver's rows on one data set. A wrong answer's time is left out.
#[derive(Clone, Debug)]
pub struct Tally {
    pub(crate) history: Arc<History>,
    /// Gives percentiles in constant memory, for a run whose rows are too many to remember.
    times: Percentiles,
    /// The longest time, exactly, where `times` has three digits.
    longest_ns: u64,
    /// Percentiles at or above this would have been higher if every puzzle had been finished.
    quickest_give_up_ns: Option<u64>,
}

impl Tally {
    pub(crate) fn new() -> Self {
        Self {
            history: Arc::default(),
            times: Percentiles::new(),
            longest_ns: 0,
            quickest_give_up_ns: None,
        }
    }

    /// Counts rows of one round, and remembers those that come with a trace.
    pub(crate) fn add(
        &mut self,
        round: u32,
        rows: impl Iterator<Item = (RowSample, Option<Trace>)>,
    ) {
        let history = Arc::make_mut(&mut self.history);
        for (sample, trace) in rows {
            history.count(round, sample);
            if let Some(trace) = trace {
                history.remember(trace, 0);
            }
            let Some(time) = sample.time_for_puzzle() else {
                continue;
            };
            self.times.add(time.ns);
            self.longest_ns = self.longest_ns.max(time.ns);
            if sample.status == Status::GaveUp {
                let quickest = self.quickest_give_up_ns.get_or_insert(time.ns);
                *quickest = time.ns.min(*quickest);
            }
        }
    }

    /// The rows by their status.
    pub fn counts(&self) -> Counts {
        self.history.counts
    }

    /// Whether the times are shares of a batch's time.
    pub fn is_shared(&self) -> bool {
        self.history.timings.contains(&Timing::Shared)
    }

    pub(crate) fn total_time(&self) -> Duration {
        Duration::from_nanos(u64::try_from(self.history.total_ns()).unwrap_or(u64::MAX))
    }

    /// The mean time of a row.
    pub fn mean_ns(&self) -> Option<Figure> {
        Some(self.history.figure(self.history.mean_ns()?))
    }

    /// The mean time of a puzzle, each at its fastest round. Ratios rest on this.
    pub fn best_ns(&self) -> Option<Figure> {
        Some(self.history.figure(self.history.best_ns()?))
    }

    /// The mean guesses for a puzzle, if the solver counts them.
    pub fn mean_guesses(&self) -> Option<Figure> {
        Some(self.history.figure(self.history.mean_guesses()?))
    }

    /// The time within which this share of the rows lie, to three digits. Shared times have none.
    pub fn quantile_ns(&self, share: f64) -> Option<Figure> {
        if self.is_shared() {
            return None;
        }
        let ns = self.times.quantile(share)?.min(self.longest_ns);
        Some(Figure {
            value: ns as f64,
            bound: self.quickest_give_up_ns.is_some_and(|least| least <= ns),
        })
    }
}
