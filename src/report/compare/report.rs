//! The comparison of the solvers in some results files.

use super::conclusion::{Conclusion, Unranked};
use super::ranking::{RankedSolver, Ranker, estimate_on};
use crate::bench::Summary;
use crate::error::Error;
use crate::grid::AnyGrid;
use crate::progress::{Observer, Progress};
use crate::report::distinct::distinct;
use crate::report::gate::{self, Gate, Objection};
use crate::report::load::filter::RowFilter;
use crate::report::load::loaded::{LoadedResults, SourceFile};
use crate::report::load::problems::{Problem, ProblemGroup};
use crate::report::load::series::{SeriesName, VIRTUAL_BEST};
use crate::report::stats::comparison::Comparison;
use crate::report::stats::dataset::Dataset;
use crate::report::stats::figures::{Figures, share_solved};
use crate::report::stats::scaling::{self, Scaling};
use crate::report::stats::usage::{self, UsageFigures};
use crate::report::warnings::checks;
use crate::report::warnings::warning::{Warning, WarningDetail};
use crate::solver::Counts;
use crate::text::printable;
use serde::Serialize;
use std::fmt;
use std::path::Path;

/// How a [`Report`] is made.
///
/// ```
/// use sudoku_bench::report::{Report, ReportOptions};
///
/// # let rows = "tests/fixtures/format-1.csv";
/// let report = Report::load_with([rows], &ReportOptions::default().baseline("dlx"))?;
/// assert_eq!(report.baseline(), "dlx");
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ReportOptions {
    baseline: Option<String>,
    filter: RowFilter,
    seed: u64,
    has_virtual_best: bool,
    observer: Observer,
}

impl ReportOptions {
    /// The solver that the others are measured against.
    ///
    /// By default it is the fastest: if possible, of those that never gave up and were not timed by
    /// batch.
    #[must_use]
    pub fn baseline(mut self, name: impl Into<String>) -> Self {
        self.baseline = Some(name.into());
        self
    }

    /// Compares only these solvers, and the baseline if one is named.
    #[must_use]
    pub fn solvers(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.filter.solvers = names.into_iter().map(Into::into).collect();
        self
    }

    /// Compares only on these data sets.
    #[must_use]
    pub fn datasets(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.filter.datasets = names.into_iter().map(Into::into).collect();
        self
    }

    /// How many puzzles [`Report::slowest`] gives, and each solver lists. The default is 3.
    #[must_use]
    pub fn slowest(mut self, count: usize) -> Self {
        self.filter.slowest = count;
        self
    }

    /// Whether to rate every puzzle in full, in the current rayon pool. The views then show each
    /// solver's time by rating, and the CSV and LaTeX ones show nothing else.
    #[must_use]
    pub fn by_rating(mut self, by_rating: bool) -> Self {
        self.filter.ratings = by_rating;
        self
    }

    /// Whether to add the solver `virtual-best`, which on each puzzle is the fastest of those that
    /// have a time for each. It has figures, but no rank.
    #[must_use]
    pub fn virtual_best(mut self, wanted: bool) -> Self {
        self.has_virtual_best = wanted;
        self
    }

    /// The seed for the resampling behind intervals. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Calls this after each puzzle that is [rated](Self::by_rating), on any thread.
    #[must_use]
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.observer = Observer::new(callback);
        self
    }

    fn filter_with_baseline(&self) -> RowFilter {
        let mut filter = self.filter.clone();
        if !filter.solvers.is_empty() {
            filter.solvers.extend(self.baseline.clone());
        }
        filter
    }
}

/// The solvers of some results files, compared.
///
/// Times from different runs are never pooled: a solver that ran one data set in several files
/// counts as several, each named like `dlx (old.csv)`. Control characters in names are escaped. A
/// report keeps about 24 bytes for each row, so that it can compare any two solvers.
#[derive(Serialize)]
pub struct Report {
    pub(crate) conclusion: Conclusion,
    warnings: Vec<Warning>,
    baseline: String,
    pub(crate) ranking: Vec<RankedSolver>,
    pub(crate) ranked_datasets: Vec<String>,
    solvers: Vec<String>,
    pub(crate) datasets: Vec<Dataset>,
    /// The first few wrong answers, crashes and disagreements.
    pub(crate) problems: Vec<Problem>,
    problem_count: u64,
    pub(crate) sources: Vec<SourceFile>,
    pub(crate) seed: u64,
    /// What a reader should know, though it is no reason for doubt.
    pub(crate) notes: Vec<Warning>,
    pub(crate) scaling: Vec<Scaling>,
    pub(crate) usage: Vec<UsageFigures>,
    pub(crate) unranked: Vec<Unranked>,
    /// All the problems, by solver and cause.
    pub(crate) problem_groups: Vec<ProblemGroup>,
    #[serde(skip)]
    loaded: LoadedResults,
    #[serde(skip)]
    slowest_wanted: usize,
    #[serde(skip)]
    pub(crate) is_by_rating: bool,
}

impl Report {
    /// Reads results files, each with the meta file beside it if there is one.
    ///
    /// # Errors
    ///
    /// [`Error::Io`] if a file cannot be read, [`Error::BadResults`] if it is damaged or has no
    /// rows, and [`Error::Invalid`] if there are no paths.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        Self::load_with(paths, &ReportOptions::default())
    }

    /// Like [`load`](Self::load), with options.
    ///
    /// # Errors
    ///
    /// Those of `load`, and [`Error::NoSuchDataset`] or [`Error::NoSuchSolver`] for a name that is
    /// not in the files.
    pub fn load_with(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        options: &ReportOptions,
    ) -> Result<Self, Error> {
        let mut loaded = LoadedResults::from_files(paths, &options.filter_with_baseline())?;
        check_datasets(&loaded, &options.filter.datasets)?;
        let mut known = loaded.solver_names();
        loaded.label_repeated_solvers();
        let labelled = loaded.solver_names();
        known.extend(labelled.iter().cloned());
        let named = &options.filter.solvers;
        let unknown = named.iter().find(|name| !known.contains(name));
        let unknown_baseline = options
            .baseline
            .iter()
            .find(|name| !labelled.contains(name));
        if let Some(name) = unknown.or(unknown_baseline) {
            let chosen = &options.filter.datasets;
            let left_out = loaded.left_out.into_iter();
            let others = left_out
                .filter(|series| chosen.is_empty() || chosen.contains(&series.dataset))
                .map(|series| series.solver);
            return Err(Error::NoSuchSolver {
                name: printable(name),
                known: distinct(labelled.into_iter().chain(others)),
            });
        }
        loaded.find_disagreements();
        loaded.ratings.rate_all(&options.observer);
        Ok(Self::new(loaded, options))
    }

    /// The report that the file of a run would give. `None` if the run has no rows.
    pub(crate) fn of_run(run: &Summary) -> Option<Self> {
        let loaded = LoadedResults::from_run(run);
        (!loaded.series().is_empty()).then(|| Self::new(loaded, &ReportOptions::default()))
    }

    fn new(mut loaded: LoadedResults, options: &ReportOptions) -> Self {
        loaded.exclude_faulty_solvers();
        let seed = options.seed;
        let solvers = loaded.solver_names();
        let ranker = Ranker::new(&loaded, seed);
        // Even if every solver is faulty there is a first, since there is a row.
        let baseline = options
            .baseline
            .as_deref()
            .or_else(|| ranker.best_baseline());
        let baseline = baseline.unwrap_or(&solvers[0]).to_owned();
        let ranking = ranker.ranking(&baseline);
        let mixes_conditions = !checks::mixed_conditions(&loaded).is_empty();
        let unranked = solvers.iter().filter_map(|solver| {
            let reason = ranker.exclusion(solver, &baseline)?;
            let solver = solver.clone();
            Some(Unranked { solver, reason })
        });
        let conclusion = Conclusion::new(&ranker, &ranking, unranked.collect(), mixes_conditions);
        let ranked_datasets = ranker.datasets;
        let warnings = checks::for_report(&loaded);
        if options.has_virtual_best && !solvers.iter().any(|it| it == VIRTUAL_BEST) {
            loaded.add_virtual_best();
        }
        let solvers = loaded.solver_names();
        let datasets = loaded
            .dataset_names()
            .into_iter()
            .map(|name| Dataset::new(name, &loaded, &baseline, seed))
            .collect();
        Self {
            warnings,
            ranked_datasets,
            problems: loaded.problems.first.kept().to_vec(),
            problem_count: loaded.problems.first.total(),
            problem_groups: loaded.problems.groups.clone(),
            sources: loaded.sources.clone(),
            notes: checks::notes(&loaded),
            scaling: scaling::find(&loaded.sources),
            usage: usage::find(&loaded.sources, &solvers),
            unranked: conclusion.unranked.clone(),
            slowest_wanted: options.filter.slowest,
            is_by_rating: options.filter.ratings,
            conclusion,
            baseline,
            ranking,
            solvers,
            datasets,
            seed,
            loaded,
        }
    }

    /// The time of `one` over that of `other`, across the data sets that both ran.
    ///
    /// A data set is left out if the two did unequal work on it, or a time could not be measured.
    /// It is `None` if none is left, a name is unknown, or either has a wrong answer or a crash.
    pub fn ratio(&self, one: &str, other: &str) -> Option<Comparison> {
        let on =
            |dataset: &Dataset| estimate_on(&self.loaded, &dataset.name, [one, other], self.seed);
        match &self.datasets[..] {
            [only] => on(only).map(Comparison::new),
            all => Comparison::across(all.iter().filter_map(on)),
        }
    }

    /// Tests each solver on each data set for being slower than the baseline by more than `share`:
    /// 0.05 for 5%. Wrong answers are not its concern: see [`problem_count`](Self::problem_count).
    pub fn gate(&self, share: f64) -> Gate {
        let mut gate = Gate::new(share, &gate::incomplete_files(&self.loaded));
        if self.solvers.len() < 2 {
            gate.object(Objection::NothingToCompare);
        }
        for dataset in &self.datasets {
            for solver in self
                .solvers
                .iter()
                .filter(|solver| **solver != self.baseline && *solver != VIRTUAL_BEST)
            {
                let name = SeriesName {
                    solver: solver.clone(),
                    dataset: dataset.name.clone(),
                };
                let Some(figures) = dataset.figures_of(solver) else {
                    gate.object(Objection::Missing(name));
                    continue;
                };
                let of_baseline = || dataset.figures_of(&self.baseline)?.exclusion;
                match (
                    &figures.versus_baseline,
                    figures.exclusion.or_else(of_baseline),
                ) {
                    (Some(comparison), _) => gate.test(name, comparison),
                    (None, Some(reason)) => gate.object(Objection::Excluded(name, reason)),
                    (None, None) => gate.object(Objection::NotComparable(name)),
                }
            }
        }
        gate
    }

    /// The solver that the others are measured against.
    pub fn baseline(&self) -> &str {
        &self.baseline
    }

    /// Every solver, in the order of their first rows.
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// The solvers that have a [ratio](Self::ratio) to the baseline on every data set that all ran,
    /// fastest first.
    pub fn ranking(&self) -> Vec<&str> {
        let ranks = self.ranking.iter();
        ranks.map(|rank| rank.solver.as_str()).collect()
    }

    /// The figures of a solver on a data set, if it ran it.
    pub fn figures(&self, dataset: &str, solver: &str) -> Option<&Figures> {
        let dataset = self.datasets.iter().find(|set| set.name == dataset)?;
        dataset.figures_of(solver)
    }

    /// The puzzles on which any solver took longest, slowest first, each once. Solvers that were
    /// timed by batch are left out.
    pub fn slowest(&self) -> Vec<&AnyGrid> {
        let mut slowest: Vec<_> = self.all_figures().flat_map(|it| &it.slowest).collect();
        slowest.sort_by(|a, b| a.slower_first(b));
        let mut puzzles = distinct(slowest.into_iter().map(|slow| &slow.puzzle));
        puzzles.truncate(self.slowest_wanted);
        puzzles
    }

    /// The number of wrong answers, crashes and disagreements.
    pub fn problem_count(&self) -> u64 {
        self.problem_count
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Why there are no times [by rating](ReportOptions::by_rating), if they were asked for.
    pub fn rating_warning(&self) -> Option<Warning> {
        let has_none = self.all_figures().all(|it| it.by_rating.is_empty());
        (self.is_by_rating && has_none).then_some(Warning(WarningDetail::NothingRated))
    }

    /// The share of a solver's puzzles, on all data sets, that it solved.
    pub(crate) fn share_solved(&self, solver: &str) -> Option<f64> {
        let mut outcomes = Counts::default();
        for figures in self.all_figures().filter(|it| it.solver == solver) {
            outcomes += figures.outcomes;
        }
        share_solved(outcomes)
    }

    /// The ranked solvers, fastest first, and then the others by the share that they solved.
    pub(crate) fn leaderboard(&self) -> Vec<&str> {
        let mut all: Vec<_> = self.solvers.iter().map(String::as_str).collect();
        let share = |solver: &str| self.share_solved(solver).unwrap_or(0.0);
        all.sort_by(|a, b| share(b).total_cmp(&share(a)));
        distinct(self.ranking().into_iter().chain(all))
    }

    pub(crate) fn all_figures(&self) -> impl Iterator<Item = &Figures> {
        self.datasets.iter().flat_map(|dataset| &dataset.figures)
    }
}

fn check_datasets(loaded: &LoadedResults, named: &[String]) -> Result<(), Error> {
    let left_out = loaded.left_out.iter().map(|series| series.dataset.clone());
    let known = distinct(loaded.dataset_names().into_iter().chain(left_out));
    match named.iter().find(|name| !known.contains(name)) {
        Some(name) => Err(Error::NoSuchDataset {
            name: printable(name),
            known,
        }),
        None => Ok(()),
    }
}

/// The debug form leaves out the rows, of which there may be millions.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report")
            .field("baseline", &self.baseline)
            .field("ranking", &self.ranking)
            .field("conclusion", &self.conclusion)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
