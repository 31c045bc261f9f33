//! What changed between two runs.

use super::load::{Entry, Loaded, Series};
use super::pairing::{Bound, Comparison};
use super::warnings;
use crate::results::Figure;
use crate::support::error::{Error, Result};
use serde::Serialize;
use std::path::Path;

/// Runs at different times are not interleaved, so a smaller change is never called.
const LEAST_CHANGE: f64 = 0.05;
const ANSWERS_LISTED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
    /// Gave-ups hide it.
    Unknown,
}

#[derive(Serialize)]
pub struct Change {
    pub dataset: String,
    pub solver: String,
    /// Means over the puzzles that both runs timed.
    pub old_ns: Figure,
    pub new_ns: Figure,
    /// New over old.
    pub comparison: Comparison,
    /// The ratios that the choice of puzzles and the noise of the machine allow.
    pub range: [f64; 2],
    pub verdict: Verdict,
}

#[derive(Serialize)]
pub struct ChangedAnswer {
    pub dataset: String,
    pub line: u32,
    pub solver: String,
    pub old: String,
    pub new: String,
}

#[derive(Default, Serialize)]
pub struct Diff {
    pub warnings: Vec<String>,
    pub changes: Vec<Change>,
    pub changed_answers: Vec<ChangedAnswer>,
    pub changed_answer_count: u64,
}

impl Diff {
    /// The changes that are beyond noise, and slower by more than `share`.
    pub fn regressions(&self, share: f64) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| {
            change.verdict == Verdict::Slower && change.comparison.ratio > 1.0 + share
        })
    }

    fn add(&mut self, old: &Series, new: &Series, seed: u64) {
        let has_changed = |(old_entry, new_entry): &(&Entry, &Entry)| {
            let both_answer = old_entry.status.is_answer() && new_entry.status.is_answer();
            old_entry.contradicts(new_entry)
                || both_answer
                    && old.limit == new.limit
                    && (old_entry.status, old_entry.count) != (new_entry.status, new_entry.count)
                || old_entry.status.is_fault() != new_entry.status.is_fault()
        };
        let listed_before = self.changed_answers.len();
        for (was, is) in old.beside(new).filter(has_changed) {
            self.changed_answer_count += 1;
            if self.changed_answers.len() < ANSWERS_LISTED {
                let now = if was.answer() == is.answer() {
                    "another solution".into()
                } else {
                    is.answer()
                };
                let (dataset, solver) = (new.dataset.clone(), new.solver.clone());
                self.changed_answers.push(ChangedAnswer {
                    dataset,
                    line: is.line,
                    solver,
                    old: was.answer(),
                    new: now,
                });
            }
        }
        self.changed_answers[listed_before..].sort_by_key(|answer| answer.line);
        let name = format!("{} on {}", new.solver, new.dataset);
        if old.beside(new).count() < old.entries.len().max(new.entries.len()) {
            self.warnings.push(format!("{name} saw different puzzles; only those in both runs count. Use the same input, --sample, --shuffle and --seed."));
        }
        let Some(comparison) = Comparison::new(new, old, seed) else {
            return;
        };
        if old.timings != new.timings {
            self.warnings.push(format!(
                "{name} was timed in different ways, so the change may be the method's."
            ));
        }
        let mean = |one: &Series, other: &Series| {
            let timed = one
                .beside(other)
                .filter(|(a, b)| !a.status.is_fault() && !b.status.is_fault())
                .map(|(entry, _)| entry);
            let value = timed
                .clone()
                .map(|entry| f64::from(entry.mean_ns))
                .sum::<f64>()
                / comparison.puzzles as f64;
            Figure {
                value,
                bound: timed.into_iter().any(Entry::gave_up),
            }
        };
        let verdict = match () {
            () if comparison.is_slower(LEAST_CHANGE) => Verdict::Slower,
            () if comparison.is_faster(LEAST_CHANGE) => Verdict::Faster,
            () if comparison.bound == Bound::Exact => Verdict::WithinNoise,
            () => Verdict::Unknown,
        };
        let (old_ns, new_ns, range) = (
            mean(old, new),
            mean(new, old),
            comparison.range(LEAST_CHANGE),
        );
        self.changes.push(Change {
            dataset: new.dataset.clone(),
            solver: new.solver.clone(),
            old_ns,
            new_ns,
            comparison,
            range,
            verdict,
        });
    }
}

pub fn diff(old: &Path, new: &Path, seed: u64) -> Result<Diff> {
    let loaded = Loaded::from_files(&[old.into(), new.into()])?;
    let mut diff = Diff {
        warnings: warnings::common(&loaded),
        ..Diff::default()
    };
    for series in &loaded.series {
        let is_twin = |other: &&Series| {
            other.source != series.source
                && other.dataset == series.dataset
                && other.solver == series.solver
        };
        match loaded.series.iter().find(is_twin) {
            Some(twin) if series.source == 1 => diff.add(twin, series, seed),
            Some(_) => {}
            None => diff.warnings.push(format!(
                "{} on {} is only in {}.",
                series.solver, series.dataset, loaded.sources[series.source].file
            )),
        }
    }
    if diff.changes.is_empty() && diff.changed_answer_count == 0 {
        return Err(Error::invalid(
            "the two runs have no solver with a puzzle in common; use the same inputs, --sample, --shuffle and --seed",
        ));
    }
    if diff
        .changes
        .iter()
        .any(|change| change.comparison.round_margin.is_none())
    {
        diff.warnings.push(
            "With one round, the noise of the machine is unknown, and 5% is assumed. Use --rounds 3 or more."
                .into(),
        );
    }
    Ok(diff)
}
