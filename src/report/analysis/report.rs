//! The comparison of the solvers in some results files.

use super::conclusion::Conclusion;
use super::dataset::Dataset;
use super::doubts;
use super::figures::Figures;
use super::load::{Loaded, Source};
use super::pairing::{Comparison, Pairing};
use super::problems::{self, Problem};
use super::ranking::{Contest, Rank};
use super::warnings::Warning;
use crate::support::error::Error;
use crate::support::text::printable;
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
/// report keeps about 32 bytes for each row, so that it can compare any two solvers.
pub struct Report {
    loaded: Loaded,
    seed: u64,
    solvers: Vec<String>,
    baseline: String,
    datasets: Vec<Dataset>,
    ranking: Vec<Rank>,
    conclusion: Conclusion,
    warnings: Vec<Warning>,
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
    /// Those of `load`, and [`Error::NoSuchSolver`] if the baseline is not in the files.
    pub fn load_with(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        options: &ReportOptions,
    ) -> Result<Self, Error> {
        Self::new(Loaded::from_files(paths)?, options)
    }

    fn new(mut loaded: Loaded, options: &ReportOptions) -> Result<Self, Error> {
        loaded.label_repeated_solvers();
        problems::add_disagreements(&loaded.series, &mut loaded.problems);

        let seed = options.seed;
        let solvers = loaded.solver_names();
        let contest = Contest::new(&loaded, seed);
        let baseline = choose_baseline(options, &contest, &solvers)?;
        let datasets = loaded
            .dataset_names()
            .into_iter()
            .map(|name| Dataset::new(name, &loaded, &baseline, seed))
            .collect();
        let ranking = contest.ranking(&baseline);
        let mixes_conditions = !doubts::mixtures(&loaded).is_empty();
        let conclusion = Conclusion::new(&contest, &ranking, mixes_conditions);
        let warnings = doubts::for_report(&loaded);
        Ok(Self {
            loaded,
            seed,
            solvers,
            baseline,
            datasets,
            ranking,
            conclusion,
            warnings,
        })
    }

    /// The time of `one` over that of `other`, across the data sets that both ran.
    ///
    /// Puzzles on which either was wrong or crashed are left out: see [`problems`](Self::problems).
    /// It is `None` if a name is unknown, or the two have no timed puzzle in common.
    pub fn ratio(&self, one: &str, other: &str) -> Option<Comparison> {
        let pairing_on = |dataset: &Dataset| {
            let one = self.loaded.timed_series(one, dataset.name())?;
            let other = self.loaded.timed_series(other, dataset.name())?;
            Pairing::new(one, other, self.seed)
        };
        let pairings: Vec<Pairing> = self.datasets.iter().filter_map(pairing_on).collect();
        match pairings.as_slice() {
            [only] => Some(only.comparison.clone()),
            all => Comparison::across(all),
        }
    }

    /// The solver that the others are measured against.
    pub fn baseline(&self) -> &str {
        &self.baseline
    }

    /// Every solver, in the order of their first rows.
    pub fn solvers(&self) -> &[String] {
        &self.solvers
    }

    /// The solvers with no wrong answer or crash, fastest first, on the data sets that all ran.
    ///
    /// A solver that has no puzzle in common with the baseline is left out.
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
        let mut all = dataset.figures().iter();
        all.find(|figures| figures.solver() == solver)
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

fn choose_baseline(
    options: &ReportOptions,
    contest: &Contest<'_>,
    solvers: &[String],
) -> Result<String, Error> {
    match &options.baseline {
        Some(name) if solvers.contains(name) => Ok(name.clone()),
        Some(name) => Err(Error::NoSuchSolver {
            name: printable(name),
            known: solvers.to_vec(),
        }),
        // Even if every solver is faulty there is a first, since every file has a row.
        None => Ok(contest.best_baseline().unwrap_or(&solvers[0]).into()),
    }
}
