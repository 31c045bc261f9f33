//! What changed for one solver on one data set: its time, and its answers.

use crate::bench::results::Figure;
use crate::bench::results::history::PairedRounds;
use crate::report::load::answers::{describe, describe_differing};
use crate::report::load::series::{Series, SeriesName};
use crate::report::stats::comparison::Comparison;
use crate::report::stats::estimate::RatioEstimate;
use crate::report::stats::noise::Term;
use serde::Serialize;

/// How the new run's time compares with the old one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ChangeVerdict {
    /// The time is shorter, beyond noise.
    Faster,
    /// The time is longer, beyond noise.
    Slower,
    /// Noise could explain the difference.
    WithinNoise,
    /// Gave-ups hide the difference, or the rows are too few.
    Unknown,
}

impl ChangeVerdict {
    fn of(new_over_old: &Comparison) -> Self {
        if new_over_old.is_slower() {
            Self::Slower
        } else if new_over_old.is_faster() {
            Self::Faster
        } else if new_over_old.is_informative() {
            Self::WithinNoise
        } else {
            Self::Unknown
        }
    }
}

/// One solver's time on one data set in two runs, over the puzzles that both timed.
#[derive(Clone, Debug, Serialize)]
pub struct Change {
    pub dataset: String,
    pub solver: String,
    /// The mean time for a puzzle, over all rounds.
    pub old_ns: Figure,
    pub new_ns: Figure,
    /// The new time over the old. With a reference solver, it is divided by that solver's ratio.
    pub comparison: Comparison,
    /// The comparison's interval, which the JSON has under both keys.
    range: Option<[f64; 2]>,
    pub verdict: ChangeVerdict,
    /// The mean time for a puzzle, each at its fastest round.
    pub old_best_ns: Figure,
    pub new_best_ns: Figure,
    /// The mean guesses for a puzzle, if the solver counts them.
    pub old_guesses: Option<f64>,
    pub new_guesses: Option<f64>,
    /// The number of puzzles that both runs finished, after different numbers of guesses.
    pub changed_guesses: u64,
}

/// The series of one solver on one data set in both runs.
#[derive(Clone, Copy)]
pub struct SeriesPair<'a> {
    pub old: &'a Series,
    pub new: &'a Series,
}

impl Change {
    /// `None` if the two runs share no timed puzzle.
    pub fn between(runs: SeriesPair, reference: Option<SeriesPair>, seed: u64) -> Option<Self> {
        let SeriesPair { old, new } = runs;
        let estimate = match reference {
            None => RatioEstimate::between(new, old, seed),
            Some(reference) => {
                let terms = [
                    Term::numerator(new),
                    Term::denominator(old),
                    Term::denominator(reference.new),
                    Term::numerator(reference.old),
                ];
                RatioEstimate::new(terms, seed)
            }
        };
        let (old_guesses, new_guesses) = (old.mean_guesses(), new.mean_guesses());
        let mut changed_guesses = 0;
        if old_guesses.is_some() && new_guesses.is_some() {
            changed_guesses = old.beside(new).filter(PairedRounds::guesses_differ).count() as u64;
        }
        let [old_ns, old_best_ns] = means_on_shared_puzzles(old, new);
        let [new_ns, new_best_ns] = means_on_shared_puzzles(new, old);
        let comparison = Comparison::new(estimate?);
        Some(Self {
            dataset: new.dataset.clone(),
            solver: new.solver.clone(),
            old_ns,
            new_ns,
            old_best_ns,
            new_best_ns,
            range: comparison.interval,
            verdict: ChangeVerdict::of(&comparison),
            comparison,
            old_guesses,
            new_guesses,
            changed_guesses,
        })
    }

    pub fn name(&self) -> SeriesName {
        SeriesName {
            solver: self.solver.clone(),
            dataset: self.dataset.clone(),
        }
    }
}

/// The plain mean and the best time of `one`, on the puzzles that `other` has timed too.
fn means_on_shared_puzzles(one: &Series, other: &Series) -> [Figure; 2] {
    let mut totals_ns = [0.0; 2];
    let mut puzzles = 0.0;
    let mut bound = false;
    for PairedRounds { one: entry, .. } in one.timed_beside(other) {
        totals_ns[0] += entry.mean_ns();
        totals_ns[1] += entry.fastest_ns();
        puzzles += 1.0;
        bound |= entry.gave_up();
    }
    totals_ns.map(|total_ns| Figure {
        value: total_ns / puzzles,
        bound,
    })
}

/// A puzzle that a solver answered otherwise in the new run.
#[derive(Clone, Debug, Serialize)]
pub struct ChangedAnswer {
    pub dataset: String,
    pub line: u64,
    pub solver: String,
    pub old: String,
    pub new: String,
}

impl ChangedAnswer {
    /// `pair` has the old run's entry first.
    pub fn new(series: &Series, pair: PairedRounds<'_>) -> Self {
        Self {
            dataset: series.dataset.clone(),
            line: pair.other.line(),
            solver: series.solver.clone(),
            old: describe(pair.one.answer()),
            new: describe_differing(pair.other.answer(), pair.one.answer()),
        }
    }
}

/// The puzzles whose answers have changed, each with the old run's entry first.
pub fn with_changed_answers<'a>(
    old: &'a Series,
    new: &'a Series,
) -> impl Iterator<Item = PairedRounds<'a>> {
    // Only under one limit must two answers be equal.
    let same_limit = old.limit == new.limit;
    old.beside(new).filter(move |pair| {
        let answers_differ = pair.both_answered() && pair.one.answer() != pair.other.answer();
        let only_one_is_faulty = pair.one.status().is_fault() != pair.other.status().is_fault();
        pair.is_contradiction() || (same_limit && answers_differ) || only_one_is_faulty
    })
}
