//! The comparison of the solvers in some results files.

use super::by_rating::OnRated;
use super::comparison::Comparison;
use super::conclusion::{Conclusion, Unranked};
use super::dataset::Dataset;
use super::distinct::{distinct, distinct_by};
use super::doubts;
use super::figures::Figures;
use super::gate::{self, Gate, Reason};
use super::load::{Loaded, Source};
use super::problems::{self, Problem};
use super::ranking::{Contest, Rank, estimate_on};
use super::scaling::{self, Scaling};
use super::series::SeriesName;
use super::slowest::SlowPuzzle;
use super::wanted::Wanted;
use super::warnings::Warning;
use crate::bench::Summary;
use crate::error::Error;
use crate::text::printable;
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
    wanted: Wanted,
    seed: u64,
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
        self.wanted.solvers = names.into_iter().map(Into::into).collect();
        self
    }

    /// Compares only on these data sets.
    #[must_use]
    pub fn datasets(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.wanted.datasets = names.into_iter().map(Into::into).collect();
        self
    }

    /// How many puzzles [`Report::slowest`] and [`Figures::slowest`] give. The default is 3.
    #[must_use]
    pub fn slowest(mut self, count: usize) -> Self {
        self.wanted.slowest = count;
        self
    }

    /// Whether to rate every puzzle in full, on all cores, for [`Figures::by_rating`]. The views
    /// then show it, and the CSV and LaTeX ones show nothing else.
    #[must_use]
    pub fn by_rating(mut self, by_rating: bool) -> Self {
        self.wanted.ratings = by_rating;
        self
    }

    fn wanted_with_baseline(&self) -> Wanted {
        let mut wanted = self.wanted.clone();
        if !wanted.solvers.is_empty() {
            wanted.solvers.extend(self.baseline.clone());
        }
        wanted
    }

    /// The seed for the resampling behind intervals. The default is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

/// The solvers of some results files, compared.
///
/// Times from different runs are never pooled: a solver that ran one data set in several files
/// counts as several, each named like `dlx (old.csv)`. Control characters in names are escaped. A
/// report keeps about 24 bytes for each row, so that it can compare any two solvers.
pub struct Report {
    loaded: Loaded,
    seed: u64,
    solvers: Vec<String>,
    baseline: String,
    datasets: Vec<Dataset>,
    ranking: Vec<Rank>,
    conclusion: Conclusion,
    warnings: Vec<Warning>,
    scaling: Vec<Scaling>,
    slowest_wanted: usize,
    pub(crate) is_by_rating: bool,
    /// What a reader should know, though it is no reason for doubt.
    pub(crate) notes: Vec<Warning>,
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
        Self::load_watched(paths, options, &mut |_| {})
    }

    pub(crate) fn load_watched(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        options: &ReportOptions,
        on_rated: OnRated<'_>,
    ) -> Result<Self, Error> {
        let mut loaded = Loaded::from_files(paths, &options.wanted_with_baseline())?;
        check_datasets(&loaded, &options.wanted.datasets)?;
        let mut known = loaded.solver_names();
        loaded.label_repeated_solvers();
        let labelled = loaded.solver_names();
        known.extend(labelled.iter().cloned());
        let named = &options.wanted.solvers;
        let unknown = named.iter().find(|name| !known.contains(name));
        let unknown_baseline = options
            .baseline
            .iter()
            .find(|name| !labelled.contains(name));
        if let Some(name) = unknown.or(unknown_baseline) {
            let chosen = &options.wanted.datasets;
            let left_out = loaded.left_out.into_iter();
            let others = left_out
                .filter(|series| chosen.is_empty() || chosen.contains(&series.dataset))
                .map(|series| series.solver);
            return Err(Error::NoSuchSolver {
                name: printable(name),
                known: distinct(labelled.into_iter().chain(others)),
            });
        }
        problems::add_disagreements(&mut loaded);
        loaded.ratings.work_out(on_rated)?;
        Ok(Self::new(loaded, options))
    }

    /// The report that the file of a run would give. `None` if the run has no rows.
    pub(crate) fn of_run(run: &Summary) -> Option<Self> {
        let loaded = Loaded::from_run(run);
        (!loaded.series().is_empty()).then(|| Self::new(loaded, &ReportOptions::default()))
    }

    fn new(mut loaded: Loaded, options: &ReportOptions) -> Self {
        loaded.exclude_faulty_solvers();
        let seed = options.seed;
        let solvers = loaded.solver_names();
        let contest = Contest::new(&loaded, seed);
        // Even if every solver is faulty there is a first, since there is a row.
        let baseline = options
            .baseline
            .as_deref()
            .or_else(|| contest.best_baseline());
        let baseline = baseline.unwrap_or(&solvers[0]).to_owned();
        let datasets = loaded
            .dataset_names()
            .into_iter()
            .map(|name| Dataset::new(name, &loaded, &baseline, seed))
            .collect();
        let ranking = contest.ranking(&baseline);
        let mixes_conditions = !doubts::mixtures(&loaded).is_empty();
        let unranked = solvers.iter().filter_map(|solver| {
            let reason = contest.exclusion(solver, &baseline)?;
            let solver = solver.clone();
            Some(Unranked { solver, reason })
        });
        let conclusion = Conclusion::new(&contest, &ranking, unranked.collect(), mixes_conditions);
        let warnings = doubts::for_report(&loaded);
        Self {
            notes: doubts::notes(&loaded),
            scaling: scaling::find(&loaded.sources),
            slowest_wanted: options.wanted.slowest,
            is_by_rating: options.wanted.ratings,
            loaded,
            seed,
            solvers,
            baseline,
            datasets,
            ranking,
            conclusion,
            warnings,
        }
    }

    /// The time of `one` over that of `other`, across the data sets that both ran.
    ///
    /// A data set is left out if the two did unequal work on it, or a time could not be measured.
    /// It is `None` if none is left, a name is unknown, or either has a wrong answer or a crash.
    pub fn ratio(&self, one: &str, other: &str) -> Option<Comparison> {
        let on =
            |dataset: &Dataset| estimate_on(&self.loaded, dataset.name(), [one, other], self.seed);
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
            gate.object(Reason::NothingToCompare);
        }
        for dataset in &self.datasets {
            for solver in self
                .solvers
                .iter()
                .filter(|solver| **solver != self.baseline)
            {
                let name = SeriesName {
                    solver: solver.clone(),
                    dataset: dataset.name().into(),
                };
                let Some(figures) = dataset.figures_of(solver) else {
                    gate.object(Reason::Missing(name));
                    continue;
                };
                let of_baseline = || dataset.figures_of(&self.baseline)?.exclusion;
                match (
                    figures.versus_baseline(),
                    figures.exclusion.or_else(of_baseline),
                ) {
                    (Some(comparison), _) => gate.test(name, comparison),
                    (None, Some(reason)) => gate.object(Reason::Excluded(name, reason)),
                    (None, None) => gate.object(Reason::NotComparable(name)),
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
    pub fn ranking(&self) -> &[Rank] {
        &self.ranking
    }

    /// Every data set, in the order of their first rows.
    pub fn datasets(&self) -> &[Dataset] {
        &self.datasets
    }

    /// The figures of a solver on a data set, if it ran it.
    pub fn figures(&self, dataset: &str, solver: &str) -> Option<&Figures> {
        let dataset = self.datasets.iter().find(|set| set.name() == dataset)?;
        dataset.figures_of(solver)
    }

    /// The puzzles on which any solver took longest, slowest first, each once. Solvers that were
    /// timed by batch have no say.
    pub fn slowest(&self) -> Vec<&SlowPuzzle> {
        let figures = self.datasets.iter().flat_map(Dataset::figures);
        let mut slowest: Vec<_> = figures.flat_map(Figures::slowest).collect();
        slowest.sort_by(|a, b| a.slower_first(b));
        let mut slowest = distinct_by(slowest, |slow| slow.puzzle());
        slowest.truncate(self.slowest_wanted);
        slowest
    }

    /// The wall throughput of any runs that differ only in their number of threads.
    pub fn scaling(&self) -> &[Scaling] {
        &self.scaling
    }

    /// The first wrong answers, crashes and disagreements. A long list is cut short.
    pub fn problems(&self) -> &[Problem] {
        self.loaded.problems.kept()
    }

    /// The number of problems, listed or not.
    pub fn problem_count(&self) -> u64 {
        self.loaded.problems.total()
    }

    /// Reasons to doubt the comparison.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What the ranking comes to.
    pub fn conclusion(&self) -> &Conclusion {
        &self.conclusion
    }

    pub(crate) fn ranked_datasets(&self) -> &[String] {
        &self.conclusion.datasets
    }

    pub(crate) fn sources(&self) -> &[Source] {
        &self.loaded.sources
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }
}

fn check_datasets(loaded: &Loaded, named: &[String]) -> Result<(), Error> {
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

/// Leaves out the rows, of which there may be millions.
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
