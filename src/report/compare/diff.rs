//! What changed between two runs.

use super::change::{Change, ChangedAnswer, SeriesPair, with_changed_answers};
use crate::error::Error;
use crate::report::distinct::distinct;
use crate::report::gate::{self, Gate, Objection};
use crate::report::load::filter::RowFilter;
use crate::report::load::loaded::LoadedResults;
use crate::report::load::series::Series;
use crate::report::warnings::checks;
use crate::report::warnings::warning::{Warning, WarningDetail};
use crate::stats;
use crate::text::printable;
use serde::Serialize;
use std::path::Path;

const ANSWERS_LISTED: usize = 100;
/// Solvers have moved together if all changed by more than this, in one direction.
const MOVED_TOGETHER: f64 = 1.04;
/// The indexes of the runs among the two files that are loaded.
const OLD_RUN: usize = 0;
const NEW_RUN: usize = 1;

/// How a [`Diff`] is made.
#[derive(Clone, Debug, Default)]
pub struct DiffOptions {
    seed: u64,
    reference: Option<String>,
}

impl DiffOptions {
    /// Divides every change by that of this solver, which did not change and is in both runs. That
    /// takes out the machine's speed.
    #[must_use]
    pub fn reference(mut self, solver: impl Into<String>) -> Self {
        self.reference = Some(solver.into());
        self
    }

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
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Diff {
    warnings: Vec<Warning>,
    /// A change for each solver and data set that both runs timed, in the new run's order. The
    /// reference has none.
    pub(crate) changes: Vec<Change>,
    /// The first few changed answers.
    pub(crate) changed_answers: Vec<ChangedAnswer>,
    changed_answer_count: u64,
    pub(crate) reference: Option<String>,
    /// What keeps a gate from passing, whatever its threshold.
    #[serde(skip)]
    standing_objections: Vec<Objection>,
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
    /// Those of `load`, and [`Error::NoSuchSolver`] if the reference is not in both runs.
    pub fn load_with(
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        options: &DiffOptions,
    ) -> Result<Self, Error> {
        let mut loaded =
            LoadedResults::from_files([old.as_ref(), new.as_ref()], &RowFilter::default())?;
        loaded.exclude_faulty_solvers();
        Self::new(&loaded, options)
    }

    /// Tests each change for being slower by more than `share`: 0.05 for 5%. Changed answers are
    /// not its concern: see [`changed_answer_count`](Self::changed_answer_count).
    pub fn gate(&self, share: f64) -> Gate {
        let mut gate = Gate::new(share, &self.standing_objections);
        for change in &self.changes {
            gate.test(change.name(), &change.comparison);
        }
        gate
    }

    /// The number of puzzles that a solver answered otherwise in the new run.
    pub fn changed_answer_count(&self) -> u64 {
        self.changed_answer_count
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn new(loaded: &LoadedResults, options: &DiffOptions) -> Result<Self, Error> {
        let mut diff = Self {
            warnings: checks::common(loaded),
            changes: Vec::new(),
            changed_answers: Vec::new(),
            changed_answer_count: 0,
            reference: options.reference.clone(),
            standing_objections: gate::incomplete_files(loaded),
        };
        let pairs = diff.pair_up(loaded);
        if let Some(name) = &options.reference {
            check_is_in_both_runs(name, &pairs)?;
        }
        for &pair in &pairs {
            diff.compare_answers(pair.old, pair.new);
            diff.compare_times(pair, &pairs, options);
        }
        let has_exclusions = diff
            .standing_objections
            .iter()
            .any(|objection| matches!(objection, Objection::Excluded(..)));
        if diff.changes.is_empty() && diff.changed_answer_count() == 0 && !has_exclusions {
            return Err(Error::NothingInCommon);
        }
        let lacks_margin = |change: &Change| change.comparison.round_margin.is_none();
        if diff.changes.iter().any(lacks_margin) {
            diff.warn(WarningDetail::OneRound);
        }
        if let (None, Some(ratio)) = (&options.reference, common_change(&diff.changes)) {
            diff.warn(WarningDetail::MovedTogether { ratio });
        }
        Ok(diff)
    }

    /// Pairs each new series with its old one, and warns of the series that are in only one run.
    fn pair_up<'a>(&mut self, loaded: &'a LoadedResults) -> Vec<SeriesPair<'a>> {
        let mut pairs = Vec::new();
        for series in loaded.series() {
            match in_other_run(series, loaded) {
                Some(old) if series.source == NEW_RUN => {
                    pairs.push(SeriesPair { old, new: series })
                }
                Some(_) => {}
                None => {
                    self.warn(WarningDetail::OnlyInOneRun {
                        series: series.name(),
                        file: loaded.sources[series.source].file.clone(),
                    });
                    if series.source == OLD_RUN {
                        self.standing_objections
                            .push(Objection::Missing(series.name()));
                    }
                }
            }
        }
        pairs
    }

    fn warn(&mut self, detail: WarningDetail) {
        self.warnings.push(Warning(detail));
    }

    fn compare_answers(&mut self, old: &Series, new: &Series) {
        let listed_before = self.changed_answers.len();
        for pair in with_changed_answers(old, new) {
            self.changed_answer_count += 1;
            if self.changed_answers.len() < ANSWERS_LISTED {
                self.changed_answers.push(ChangedAnswer::new(new, pair));
            }
        }
        // Pairs come in the order of their hashes.
        self.changed_answers[listed_before..].sort_by_key(|answer| answer.line);
    }

    fn compare_times(&mut self, pair: SeriesPair, pairs: &[SeriesPair], options: &DiffOptions) {
        let SeriesPair { old, new } = pair;
        if !old.saw_same_puzzles(new) {
            self.warn(WarningDetail::PuzzlesChanged(new.name()));
        }
        if let Some(reason) = new.exclusion_against(old).or(old.exclusion) {
            self.warn(WarningDetail::NoRatio(new.name(), reason));
            self.standing_objections
                .push(Objection::Excluded(new.name(), reason));
            return;
        }
        let change = match &options.reference {
            None => Change::between(pair, None, options.seed),
            Some(name) if *name == new.solver => return,
            Some(name) => {
                let is_it = |other: &&SeriesPair| {
                    other.new.solver == *name && other.new.dataset == new.dataset
                };
                let reference = pairs.iter().find(is_it);
                reference
                    .and_then(|&reference| Change::between(pair, Some(reference), options.seed))
            }
        };
        let Some(change) = change else {
            self.standing_objections
                .push(Objection::NotComparable(new.name()));
            return;
        };
        if old.timings != new.timings {
            self.warn(WarningDetail::TimingChanged(new.name()));
        }
        self.changes.push(change);
    }
}

fn check_is_in_both_runs(solver: &str, pairs: &[SeriesPair]) -> Result<(), Error> {
    let known = distinct(pairs.iter().map(|pair| pair.new.solver.clone()));
    if known.iter().any(|name| name == solver) {
        return Ok(());
    }
    let name = printable(solver);
    Err(Error::NoSuchSolver { name, known })
}

/// The series of the same solver in the other file: on the data set of the same name, or else on
/// one that only that file has, with the same puzzles.
fn in_other_run<'a>(series: &Series, loaded: &'a LoadedResults) -> Option<&'a Series> {
    let is_in_one_run = |one: &Series| {
        let mut on_its_dataset = loaded.series_on(&one.dataset).into_iter();
        on_its_dataset.all(|other| other.source == one.source)
    };
    let is_counterpart =
        |other: &&Series| other.source != series.source && other.solver == series.solver;
    if !is_in_one_run(series) {
        return loaded
            .series_on(&series.dataset)
            .into_iter()
            .find(is_counterpart);
    }
    let mut counterparts = loaded.series().iter().filter(is_counterpart);
    counterparts.find(|other| series.saw_same_puzzles(other) && is_in_one_run(other))
}

/// The ratio by which all of several solvers changed, if they changed alike.
fn common_change(changes: &[Change]) -> Option<f64> {
    let of_solver = |solver: &str| {
        let own = changes.iter().filter(|change| change.solver == solver);
        stats::geometric_mean(own.map(|change| change.comparison.ratio()))
    };
    let solvers = distinct(changes.iter().map(|change| change.solver.as_str()));
    let ratios: Vec<f64> = solvers.into_iter().map(of_solver).collect();
    let all_slower = ratios.iter().all(|&ratio| ratio > MOVED_TOGETHER);
    let all_faster = ratios.iter().all(|&ratio| ratio < 1.0 / MOVED_TOGETHER);
    (ratios.len() > 1 && (all_slower || all_faster)).then(|| stats::geometric_mean(ratios))
}
