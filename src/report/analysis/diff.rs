//! What changed between two runs.

use super::change::{Change, ChangedAnswer, Twins, Verdict, with_changed_answers};
use super::distinct::distinct;
use super::doubts;
use super::exclusion::Exclusion;
use super::gate::{self, Gate, Reason};
use super::load::Loaded;
use super::series::Series;
use super::wanted::Wanted;
use super::warnings::{Doubt, Warning};
use crate::error::Error;
use crate::first_few::FirstFew;
use crate::stats;
use crate::text::printable;
use std::path::Path;

const ANSWERS_LISTED: usize = 100;
/// Solvers have moved together if all changed by more than this, in one direction.
const TOGETHER: f64 = 1.04;
/// The places of the runs among the two files that are loaded.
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
/// assert_eq!(diff.regressions(0.05).count(), 0);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diff {
    warnings: Vec<Warning>,
    changes: Vec<Change>,
    changed_answers: FirstFew<ChangedAnswer, ANSWERS_LISTED>,
    pub(crate) reference: Option<String>,
    /// What keeps a gate from passing, whatever its threshold.
    gaps: Vec<Reason>,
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
        let mut loaded = Loaded::from_files([old.as_ref(), new.as_ref()], &Wanted::default())?;
        loaded.exclude_faulty_solvers();
        Self::new(&loaded, options)
    }

    /// A change for each solver and data set that both runs timed, in the new run's order. The
    /// reference has none.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The changes that are slower beyond noise, and by more than `share`: 0.05 for 5%.
    pub fn regressions(&self, share: f64) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |change| {
            change.verdict() == Verdict::Slower && change.comparison().ratio() > 1.0 + share
        })
    }

    /// Tests each change for being slower by more than `share`: 0.05 for 5%. Changed answers are
    /// not its concern: see [`changed_answer_count`](Self::changed_answer_count).
    pub fn gate(&self, share: f64) -> Gate {
        let mut gate = Gate::new(share, &self.gaps);
        for change in &self.changes {
            gate.test(change.name(), change.comparison());
        }
        gate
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
            reference: options.reference.clone(),
            gaps: gate::incomplete_files(loaded),
        };
        let all_twins = diff.pair_up(loaded);
        if let Some(name) = &options.reference {
            check_is_in_both_runs(name, &all_twins)?;
        }
        for &twins in &all_twins {
            diff.compare_answers(twins.old, twins.new);
            diff.compare_times(twins, &all_twins, options);
        }
        let has_exclusions = diff
            .gaps
            .iter()
            .any(|gap| matches!(gap, Reason::Excluded(..)));
        if diff.changes.is_empty() && diff.changed_answer_count() == 0 && !has_exclusions {
            return Err(Error::NothingInCommon);
        }
        let lacks_margin = |change: &Change| change.comparison().round_margin.is_none();
        if diff.changes.iter().any(lacks_margin) {
            diff.warn(Doubt::OneRound);
        }
        if let (None, Some(ratio)) = (&options.reference, common_change(&diff.changes)) {
            diff.warn(Doubt::MovedTogether { ratio });
        }
        Ok(diff)
    }

    /// Finds each new series' twin, and notes the series that have none.
    fn pair_up<'a>(&mut self, loaded: &'a Loaded) -> Vec<Twins<'a>> {
        let mut all_twins = Vec::new();
        for series in loaded.series() {
            match in_other_run(series, loaded) {
                Some(old) if series.source == NEW_RUN => all_twins.push(Twins { old, new: series }),
                Some(_) => {}
                None => {
                    self.warn(Doubt::OnlyInOneRun {
                        series: series.name(),
                        file: loaded.sources[series.source].file.clone(),
                    });
                    if series.source == OLD_RUN {
                        self.gaps.push(Reason::Missing(series.name()));
                    }
                }
            }
        }
        all_twins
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

    fn compare_times(&mut self, twins: Twins, all_twins: &[Twins], options: &DiffOptions) {
        let Twins { old, new } = twins;
        if !old.saw_same_puzzles(new) {
            self.warn(Doubt::PuzzlesChanged(new.name()));
        }
        if let Some(reason) = Exclusion::beside(new, old).or(old.exclusion) {
            self.warn(Doubt::NoRatio(new.name(), reason));
            self.gaps.push(Reason::Excluded(new.name(), reason));
            return;
        }
        let change = match &options.reference {
            None => Change::between(twins, None, options.seed),
            Some(name) if *name == new.solver => return,
            Some(name) => {
                let is_it =
                    |other: &&Twins| other.new.solver == *name && other.new.dataset == new.dataset;
                let reference = all_twins.iter().find(is_it);
                reference
                    .and_then(|&reference| Change::between(twins, Some(reference), options.seed))
            }
        };
        let Some(change) = change else {
            self.gaps.push(Reason::NotComparable(new.name()));
            return;
        };
        if old.timings != new.timings {
            self.warn(Doubt::TimingChanged(new.name()));
        }
        self.changes.push(change);
    }
}

fn check_is_in_both_runs(solver: &str, all_twins: &[Twins]) -> Result<(), Error> {
    let known = distinct(all_twins.iter().map(|twins| twins.new.solver.clone()));
    if known.iter().any(|name| name == solver) {
        return Ok(());
    }
    let name = printable(solver);
    Err(Error::NoSuchSolver { name, known })
}

/// The series of the same solver in the other file: on the data set of the same name, or else on
/// one that only that file has, with the same puzzles.
fn in_other_run<'a>(series: &Series, loaded: &'a Loaded) -> Option<&'a Series> {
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
        let own = changes.iter().filter(|change| change.solver() == solver);
        stats::geometric_mean(own.map(|change| change.comparison().ratio()))
    };
    let solvers = distinct(changes.iter().map(Change::solver));
    let ratios: Vec<f64> = solvers.into_iter().map(of_solver).collect();
    let all_slower = ratios.iter().all(|&ratio| ratio > TOGETHER);
    let all_faster = ratios.iter().all(|&ratio| ratio < 1.0 / TOGETHER);
    (ratios.len() > 1 && (all_slower || all_faster)).then(|| stats::geometric_mean(ratios))
}
