//! What changed between two runs.

use super::change::{Change, ChangedAnswer, Verdict, with_changed_answers};
use super::doubts;
use super::load::Loaded;
use super::series::Series;
use super::warnings::{Doubt, Warning};
use crate::support::error::Error;
use crate::support::first_few::FirstFew;
use std::path::Path;

const ANSWERS_LISTED: usize = 100;
/// The place of the new run among the two files that are loaded.
const NEW_RUN: usize = 1;

/// How a [`Diff`] is made.
#[derive(Clone, Debug, Default)]
pub struct DiffOptions {
    seed: u64,
}

impl DiffOptions {
    /// The seed for the resampling behind intervals. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// What got faster or slower between two runs, and which answers changed.
///
/// ```
/// use sudoku_bench::report::Diff;
///
/// # let (old, new) = ("tests/fixtures/format-1.csv", "tests/fixtures/format-1.csv");
/// let diff = Diff::load(old, new)?;
/// assert_eq!(diff.changed_answer_count(), 0);
/// assert_eq!(diff.regressions(0.05).count(), 0);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    warnings: Vec<Warning>,
    changes: Vec<Change>,
    changed_answers: FirstFew<ChangedAnswer, ANSWERS_LISTED>,
}

impl Diff {
    /// Reads two results files, each with the meta file beside it if there is one.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if a file cannot be read, [`Error::BadResults`] if it is damaged or has no
    /// rows, and [`Error::NothingInCommon`] if no solver has a puzzle in both.
    pub fn load(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_with(old, new, &DiffOptions::default())
    }

    /// Like [`load`](Self::load), with options.
    ///
    /// # Errors
    ///
    /// Those of `load`.
    pub fn load_with(
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        options: &DiffOptions,
    ) -> Result<Self, Error> {
        Self::new(&Loaded::from_files([old.as_ref(), new.as_ref()])?, options)
    }

    /// A change for each solver and data set that both runs timed, in the new run's order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The changes that are slower beyond noise, and by more than `share`: 0.05 for 5%.
    pub fn regressions(&self, share: f64) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| {
            change.verdict() == Verdict::Slower && change.comparison().ratio() > 1.0 + share
        })
    }

    /// The changed answers. A long list is cut short.
    pub fn changed_answers(&self) -> &[ChangedAnswer] {
        self.changed_answers.kept()
    }

    /// The number of changed answers, listed or not.
    pub fn changed_answer_count(&self) -> u64 {
        self.changed_answers.total()
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn new(loaded: &Loaded, options: &DiffOptions) -> Result<Self, Error> {
        let mut diff = Self {
            warnings: doubts::common(loaded),
            changes: Vec::new(),
            changed_answers: FirstFew::default(),
        };
        for series in &loaded.series {
            let Some(twin) = in_other_run(series, loaded) else {
                diff.warn(Doubt::OnlyInOneRun {
                    series: series.name(),
                    file: loaded.sources[series.source].file.clone(),
                });
                continue;
            };
            // Each of two twins finds the other, and they are to be compared once.
            if series.source == NEW_RUN {
                diff.compare_answers(twin, series);
                diff.compare_times(twin, series, options.seed);
            }
        }
        if diff.changes.is_empty() && diff.changed_answer_count() == 0 {
            return Err(Error::NothingInCommon);
        }
        let lacks_margin = |change: &Change| change.comparison().round_margin.is_none();
        if diff.changes.iter().any(lacks_margin) {
            diff.warn(Doubt::OneRound);
        }
        Ok(diff)
    }

    fn warn(&mut self, doubt: Doubt) {
        self.warnings.push(Warning(doubt));
    }

    fn compare_answers(&mut self, old: &Series, new: &Series) {
        let listed_before = self.changed_answers.kept().len();
        for pair in with_changed_answers(old, new) {
            self.changed_answers
                .push_with(|| ChangedAnswer::new(new, pair));
        }
        // Pairs come in the order of their hashes.
        self.changed_answers.kept_mut()[listed_before..].sort_by_key(ChangedAnswer::line);
    }

    fn compare_times(&mut self, old: &Series, new: &Series, seed: u64) {
        if !old.saw_same_puzzles(new) {
            self.warn(Doubt::PuzzlesChanged(new.name()));
        }
        let Some(change) = Change::between(old, new, seed) else {
            return;
        };
        if old.timings != new.timings {
            self.warn(Doubt::TimingChanged(new.name()));
        }
        self.changes.push(change);
    }
}

/// The series of the same solver and data set in the other file.
fn in_other_run<'a>(series: &Series, loaded: &'a Loaded) -> Option<&'a Series> {
    loaded.series.iter().find(|other| {
        other.source != series.source
            && other.dataset == series.dataset
            && other.solver == series.solver
    })
}
