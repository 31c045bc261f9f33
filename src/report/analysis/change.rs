//! What changed for one solver on one data set: its time, and its answers.

use super::comparison::Comparison;
use super::estimate::{Estimate, Term};
use super::series::{Series, SeriesName};
use crate::bench::results::Figure;
use crate::bench::results::history::{Answer, Pair};
use crate::solver::Status;

/// How the new run's time compares with the old one's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It is shorter, beyond noise.
    Faster,
    /// It is longer, beyond noise.
    Slower,
    /// Noise could explain the difference.
    WithinNoise,
    /// Gave-ups hide it, or the rows are too few.
    Unknown,
}

impl Verdict {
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
#[derive(Clone, Debug)]
pub struct Change {
    dataset: String,
    solver: String,
    old_ns: Figure,
    new_ns: Figure,
    old_best_ns: Figure,
    new_best_ns: Figure,
    comparison: Comparison,
    old_guesses: Option<f64>,
    new_guesses: Option<f64>,
    changed_guesses: u64,
}

/// The series of one solver on one data set in both runs.
#[derive(Clone, Copy)]
pub struct Twins<'a> {
    pub old: &'a Series,
    pub new: &'a Series,
}

impl Change {
    /// The data set's name.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The solver's name.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The mean time for a puzzle in the old run.
    pub fn old_ns(&self) -> Figure {
        self.old_ns
    }

    /// The mean time for a puzzle in the new run.
    pub fn new_ns(&self) -> Figure {
        self.new_ns
    }

    /// The mean time for a puzzle in the old run, each at its fastest round.
    pub fn old_best_ns(&self) -> Figure {
        self.old_best_ns
    }

    /// The mean time for a puzzle in the new run, each at its fastest round.
    pub fn new_best_ns(&self) -> Figure {
        self.new_best_ns
    }

    /// The new time over the old; with a [reference](super::DiffOptions::reference), over the
    /// same for that solver.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    /// The mean guesses for a puzzle in the old run, if the solver counts them.
    pub fn old_guesses(&self) -> Option<f64> {
        self.old_guesses
    }

    /// The mean guesses for a puzzle in the new run, if the solver counts them.
    pub fn new_guesses(&self) -> Option<f64> {
        self.new_guesses
    }

    /// The puzzles that both runs finished, after different numbers of guesses. Unlike times, that
    /// is free of noise.
    pub fn changed_guesses(&self) -> u64 {
        self.changed_guesses
    }

    /// Whether the change is beyond noise, and in which direction.
    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.comparison)
    }

    /// `None` if they share no timed puzzle.
    pub(super) fn between(twins: Twins, reference: Option<Twins>, seed: u64) -> Option<Self> {
        let Twins { old, new } = twins;
        let estimate = match reference {
            None => Estimate::between(new, old, seed),
            Some(reference) => {
                let terms = [
                    Term::above(new),
                    Term::below(old),
                    Term::below(reference.new),
                    Term::above(reference.old),
                ];
                Estimate::new(terms, seed)
            }
        };
        let (old_guesses, new_guesses) = (old.mean_guesses(), new.mean_guesses());
        let mut changed_guesses = 0;
        if old_guesses.is_some() && new_guesses.is_some() {
            changed_guesses = old.beside(new).filter(Pair::guesses_differ).count() as u64;
        }
        let [old_ns, old_best_ns] = means_on_shared_puzzles(old, new);
        let [new_ns, new_best_ns] = means_on_shared_puzzles(new, old);
        Some(Self {
            dataset: new.dataset.clone(),
            solver: new.solver.clone(),
            old_ns,
            new_ns,
            old_best_ns,
            new_best_ns,
            comparison: Comparison::new(estimate?),
            old_guesses,
            new_guesses,
            changed_guesses,
        })
    }

    pub(super) fn name(&self) -> SeriesName {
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
    for Pair { one: entry, .. } in one.timed_beside(other) {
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
///
/// If neither the status nor the count has changed, it gave another solution.
#[derive(Clone, Debug)]
pub struct ChangedAnswer {
    dataset: String,
    line: u64,
    solver: String,
    pub(crate) old: Answer,
    pub(crate) new: Answer,
}

impl ChangedAnswer {
    /// The data set that has the puzzle.
    pub fn dataset(&self) -> &str {
        &self.dataset
    }

    /// The puzzle's line in its input.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The solver's name.
    pub fn solver(&self) -> &str {
        &self.solver
    }

    /// The puzzle's status in the old run.
    pub fn old_status(&self) -> Status {
        self.old.status
    }

    /// The puzzle's status in the new run.
    pub fn new_status(&self) -> Status {
        self.new.status
    }

    /// The solutions that the old run counted, up to about two billion.
    pub fn old_solutions(&self) -> u64 {
        self.old.solutions.into()
    }

    /// The solutions that the new run counted, up to about two billion.
    pub fn new_solutions(&self) -> u64 {
        self.new.solutions.into()
    }

    /// `pair` has the old run's entry first.
    pub(super) fn new(series: &Series, pair: Pair<'_>) -> Self {
        Self {
            dataset: series.dataset.clone(),
            line: pair.other.line(),
            solver: series.solver.clone(),
            old: pair.one.answer(),
            new: pair.other.answer(),
        }
    }
}

/// The puzzles whose answers have changed, each with the old run's entry first.
pub fn with_changed_answers<'a>(
    old: &'a Series,
    new: &'a Series,
) -> impl Iterator<Item = Pair<'a>> {
    // Only under one limit must two answers be equal.
    let same_limit = old.limit == new.limit;
    old.beside(new).filter(move |pair| {
        let answers_differ = pair.both_answered() && pair.one.answer() != pair.other.answer();
        let only_one_is_faulty = pair.one.status().is_fault() != pair.other.status().is_fault();
        pair.is_contradiction() || (same_limit && answers_differ) || only_one_is_faulty
    })
}
