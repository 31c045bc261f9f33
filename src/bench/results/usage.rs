//! What some processes have cost.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A process on one core can pass for this many, as the system counts CPU time coarsely.
const ONE_CORE: f64 = 1.2;
const CPU_SLACK_NS: f64 = 50e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    /// User and system time.
    pub cpu_ns: u64,
    /// The wall time for which they were waited for, summed over those that ran side by side.
    pub busy_ns: u64,
    /// The resident memory of the largest process.
    pub peak_memory_bytes: u64,
    /// The true peak may be lower.
    pub peak_memory_is_bound: bool,
}

impl Usage {
    /// The mean number of cores in use while a process was waited for.
    pub fn cores(self) -> Option<f64> {
        (self.busy_ns > 0).then(|| self.cpu_ns as f64 / self.busy_ns as f64)
    }

    /// `background_ns` of the CPU time may be a runtime's, such as its compiler's.
    pub fn has_several_cores(self, background_ns: u64) -> bool {
        let solving_ns = self.cpu_ns.saturating_sub(background_ns) as f64;
        self.busy_ns > 0 && solving_ns > self.busy_ns as f64 * ONE_CORE + CPU_SLACK_NS
    }

    /// What must be added to `earlier` to give this.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            cpu_ns: self.cpu_ns.saturating_sub(earlier.cpu_ns),
            busy_ns: self.busy_ns.saturating_sub(earlier.busy_ns),
            ..self
        }
    }
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.cpu_ns = self.cpu_ns.saturating_add(other.cpu_ns);
        self.busy_ns = self.busy_ns.saturating_add(other.busy_ns);
        let peak = |usage: &Self| (usage.peak_memory_bytes, Reverse(usage.peak_memory_is_bound));
        if peak(&other) > peak(self) {
            self.peak_memory_bytes = other.peak_memory_bytes;
            self.peak_memory_is_bound = other.peak_memory_is_bound;
        }
    }
}

/// An outside program's own times for its answers, beside ours for the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clocks {
    pub answers: u64,
    pub reported_ns: u64,
    pub wall_ns: u64,
    /// What reading and printing cost for so many answers, as found before the race.
    #[serde(default)]
    pub overhead_ns: u64,
}

impl std::ops::AddAssign for Clocks {
    fn add_assign(&mut self, other: Self) {
        self.answers = self.answers.saturating_add(other.answers);
        self.reported_ns = self.reported_ns.saturating_add(other.reported_ns);
        self.wall_ns = self.wall_ns.saturating_add(other.wall_ns);
        self.overhead_ns = self.overhead_ns.saturating_add(other.overhead_ns);
    }
}

impl Clocks {
    /// Whether the program claims more time than we saw pass, or less than any load could explain.
    pub fn disagree(self) -> bool {
        /// A busy machine stretches our clock's time by no more than this.
        const MOST_STRETCH: f64 = 30.0;
        let (reported, wall) = (self.reported_ns as f64, self.wall_ns as f64);
        // Our clock also sees the program wake, read and print.
        let overhead = self.answers as f64 * 50e3 + self.overhead_ns as f64 * MOST_STRETCH + 50e6;
        let claims_too_much = reported > wall * 1.05 + 1e5;
        let claims_too_little = wall > reported * MOST_STRETCH + overhead;
        claims_too_much || claims_too_little
    }
}

/// A sum that several threads add to.
#[derive(Clone, Debug, Default)]
pub struct SharedUsage(Arc<Mutex<Option<Usage>>>);

impl SharedUsage {
    fn lock(&self) -> MutexGuard<'_, Option<Usage>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, usage: Usage) {
        *self.lock().get_or_insert_default() += usage;
    }

    /// What was added since the last call.
    pub fn take(&self) -> Option<Usage> {
        self.lock().take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage(ns: u64, peak_memory_bytes: u64, peak_memory_is_bound: bool) -> Usage {
        Usage {
            cpu_ns: ns,
            busy_ns: 2 * ns,
            peak_memory_bytes,
            peak_memory_is_bound,
        }
    }

    #[test]
    fn times_add_up_and_the_highest_peak_stays() {
        let mut sum = usage(1, 10, false);
        sum += usage(2, 30, true);
        assert_eq!(sum, usage(3, 30, true));
        sum += usage(4, 30, false);
        sum += usage(8, 20, true);
        assert_eq!(sum, usage(15, 30, false));
    }
}
