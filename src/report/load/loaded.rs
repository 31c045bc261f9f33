//! Results files, read into memory: 24 bytes for each row.

use super::equivalents::Equivalents;
use super::exclusion::Exclusion;
use super::filter::RowFilter;
use super::problems::{self, Problem, ProblemList};
use super::ratings::PuzzleRatings;
use super::series::{ALL_SOLUTIONS, Series, SeriesName, VIRTUAL_BEST};
use super::slowest::SlowCandidates;
use crate::bench::Summary;
use crate::bench::results::history::History;
use crate::bench::results::{Meta, RawRow, RowReader};
use crate::error::{Error, Result, shown};
use crate::report::distinct::distinct;
use crate::text::printable;
use serde::Serialize;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

/// Few rows are shorter, so a file's size over this is a generous guess at its rows.
const SHORT_ROW_BYTES: usize = 128;

/// A file that was read.
#[derive(Clone, Debug, Serialize)]
pub struct SourceFile {
    pub file: String,
    pub rows: u64,
    /// Whether its meta file says that the run ended, with as many rows.
    pub complete: bool,
    pub meta: Option<Meta>,
    /// The number of rows whose solution is no longer a grid.
    #[serde(skip)]
    pub damaged_solutions: u64,
}

/// All that is kept of some results files. Every name in it, outside `meta`, is safe to print.
#[derive(Default)]
pub struct LoadedResults {
    pub sources: Vec<SourceFile>,
    series: Vec<Series>,
    /// For each data set, its indexes in `series`.
    by_dataset: HashMap<String, Vec<usize>>,
    pub problems: ProblemList,
    /// The series whose rows were not wanted.
    pub left_out: Vec<SeriesName>,
    pub ratings: PuzzleRatings,
    /// The count of equivalent puzzles in each data set that was read from a file.
    pub equivalents: Vec<(String, Equivalents)>,
}

impl LoadedResults {
    /// Reads the rows that pass the filter.
    pub fn from_files(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        filter: &RowFilter,
    ) -> Result<Self> {
        let mut loaded = Self::default();
        for path in paths {
            loaded.read(path.as_ref(), filter)?;
        }
        if loaded.sources.is_empty() {
            return Err(Error::invalid("no results file was given"));
        }
        Ok(loaded)
    }

    /// The rows that a run has in memory, as reading its file would give them.
    pub fn from_run(run: &Summary) -> Self {
        let mut loaded = Self::default();
        loaded.sources.push(SourceFile {
            file: String::new(),
            rows: run.meta.rows,
            complete: run.is_finished(),
            meta: Some(run.meta.clone()),
            damaged_solutions: 0,
        });
        for (dataset, input) in run.datasets().zip(&run.inputs) {
            for (solver, tally) in run.solvers().zip(&input.tallies) {
                let name = SeriesName {
                    solver: solver.into(),
                    dataset: dataset.into(),
                };
                if tally.counts().total() > 0 {
                    loaded.push(name, Arc::clone(&tally.history), SlowCandidates::new(0));
                }
            }
        }
        loaded
    }

    fn read(&mut self, path: &Path, filter: &RowFilter) -> Result<()> {
        let mut reader = RowReader::open(path)?;
        let file_bytes = path.metadata().map_or(0, |metadata| metadata.len());
        let expected_rows = file_bytes as usize / SHORT_ROW_BYTES;

        let mut found = SeriesOfFile::default();
        let mut damaged_solutions = 0;
        while let Some(row) = reader.next_row()? {
            let series = found.series_of(&row, filter);
            if !series.is_wanted {
                continue;
            }
            series.add(&row, expected_rows);
            if filter.ratings
                && series.history.has_own_times()
                && let (Some(trace), Some(puzzle)) = (row.trace(), &row.puzzle)
            {
                self.ratings.add_puzzle(trace.key, puzzle);
            }
            if row.sample.status.is_fault() {
                self.problems.push(Problem::fault(&row));
            }
            if row.has_damaged_solution() {
                damaged_solutions += 1;
            }
        }
        if reader.rows() == 0 {
            return Err(no_rows(path));
        }

        self.sources.push(SourceFile {
            file: shown(path),
            rows: reader.rows(),
            complete: reader.is_complete(),
            meta: reader.meta().cloned(),
            damaged_solutions,
        });
        for mut series in found.series {
            if series.is_wanted {
                series.history.sort();
                let dataset = series.name.dataset.clone();
                if !self.by_dataset.contains_key(&dataset) {
                    self.equivalents
                        .extend(series.equivalents.map(|found| (dataset, found)));
                }
                self.push(series.name, Arc::new(series.history), series.slow);
            } else {
                self.left_out.push(series.name);
            }
        }
        Ok(())
    }

    /// Adds a series of the last source.
    fn push(&mut self, name: SeriesName, mut history: Arc<History>, slow: SlowCandidates) {
        let source = self.sources.len() - 1;
        let meta = self.sources[source].meta.as_ref();
        let machines = meta.iter().flat_map(|meta| &meta.machines);
        let mut solvers = meta.iter().flat_map(|meta| &meta.solvers);
        let solver = solvers.find(|solver| printable(&solver.name) == name.solver);
        let run_limit = meta.map(|meta| meta.options.limit.unwrap_or(ALL_SOLUTIONS));
        let searched_to = solver.and_then(|solver| solver.limit).or(run_limit);
        let exclusion = Exclusion::of_times(&history, solver);
        if exclusion.is_some() {
            Arc::make_mut(&mut history).forget_times();
        }
        let indexes = self.by_dataset.entry(name.dataset.clone()).or_default();
        indexes.push(self.series.len());
        self.series.push(Series {
            source,
            limit: searched_to.min(run_limit),
            searched_to,
            exclusion,
            timeout_ns: meta.and_then(|meta| meta.options.timeout_ns),
            is_filter: solver.is_some_and(|solver| solver.filter.is_some()),
            may_have_runtime: solver.is_none_or(|it| !it.command.is_empty() || it.limit.is_some()),
            is_free_of_waits: meta.is_some_and(|meta| meta.load.is_some()),
            clock_step_ns: machines
                .map(|machine| machine.clock_step_ns)
                .max()
                .unwrap_or(0),
            dataset: name.dataset,
            solver: name.solver,
            history,
            slow,
        });
    }

    /// All series, in the order of their first rows, file by file.
    pub fn series(&self) -> &[Series] {
        &self.series
    }

    pub fn solver_names(&self) -> Vec<String> {
        distinct(self.series.iter().map(|series| series.solver.clone()))
    }

    pub fn dataset_names(&self) -> Vec<String> {
        distinct(self.series.iter().map(|series| series.dataset.clone()))
    }

    pub fn series_on(&self, dataset: &str) -> Vec<&Series> {
        let indexes = self.by_dataset.get(dataset).into_iter().flatten();
        indexes.map(|&index| &self.series[index]).collect()
    }

    /// The series of a solver on a data set, unless it has no time at all.
    pub fn timed_series(&self, solver: &str, dataset: &str) -> Option<&Series> {
        let mut all = self.series_on(dataset).into_iter();
        all.find(|series| series.solver == solver && series.rounds() > 0)
    }

    /// Whether a solver stopped elsewhere than at its run's limit, on puzzles where that matters.
    pub fn ignores_limit(&self, series: &Series) -> bool {
        let Some(meta) = &self.sources[series.source].meta else {
            return false;
        };
        series.searched_to != Some(meta.options.limit.unwrap_or(ALL_SOLUTIONS))
            && series
                .limit
                .is_some_and(|limit| series.has_counted_to(limit))
    }

    /// Adds its file to the name of a solver that ran one data set in several files. Times from
    /// different runs are never pooled, so it counts as several solvers.
    pub fn label_repeated_solvers(&mut self) {
        let repeated = self.repeated_solvers();
        for series in &mut self.series {
            if repeated.contains(&series.solver) {
                let label = label_of_source(&self.sources, series.source);
                series.solver = format!("{} ({label})", series.solver);
            }
        }
    }

    /// Excludes solvers with wrong answers or crashes: their times on the rest would flatter them.
    pub fn exclude_faulty_solvers(&mut self) {
        let faulty = self.series.iter().filter(|it| it.counts.faults() > 0);
        let faulty: HashSet<String> = faulty.map(|series| series.solver.clone()).collect();
        for series in &mut self.series {
            if faulty.contains(&series.solver) {
                series.exclusion = Some(Exclusion::Faults);
            }
        }
    }

    /// Adds to each data set the solver that is as fast on each puzzle as the fastest there.
    pub fn add_virtual_best(&mut self) {
        for dataset in self.dataset_names() {
            let rivals = Series::rivals(&self.series_on(&dataset));
            let Some(first) = rivals.first() else {
                continue;
            };
            let series = Series {
                solver: VIRTUAL_BEST.into(),
                dataset: dataset.clone(),
                history: Arc::new(History::fastest_of(&Vec::from_iter(
                    rivals.iter().map(|it| &*it.history),
                ))),
                slow: SlowCandidates::new(0),
                ..**first
            };
            self.by_dataset
                .entry(dataset)
                .or_default()
                .push(self.series.len());
            self.series.push(series);
        }
    }

    /// A run has compared its own solvers with each other, but not with those of other files.
    pub fn find_disagreements(&mut self) {
        for (index, one) in self.series.iter().enumerate() {
            let on_its_dataset = self.by_dataset[&one.dataset].iter();
            for &earlier in on_its_dataset.take_while(|&&other| other < index) {
                problems::add_disagreements(one, &self.series[earlier], &mut self.problems);
            }
        }
    }

    fn repeated_solvers(&self) -> HashSet<String> {
        let mut seen = HashSet::new();
        let mut repeated = HashSet::new();
        for series in &self.series {
            let is_new = seen.insert((&series.dataset, &series.solver));
            if !is_new {
                repeated.insert(series.solver.clone());
            }
        }
        repeated
    }
}

/// The file's name, and its number if the same name was given before.
fn label_of_source(sources: &[SourceFile], index: usize) -> String {
    let file = &sources[index].file;
    if sources[..index].iter().any(|other| other.file == *file) {
        format!("{file}, {}", index + 1)
    } else {
        file.clone()
    }
}

fn no_rows(path: &Path) -> Error {
    Error::BadResults {
        path: path.into(),
        line: None,
        message: format!("{} has no rows", shown(path)),
    }
}

/// A series while its file is being read.
struct SeriesBuilder {
    name: SeriesName,
    is_wanted: bool,
    history: History,
    slow: SlowCandidates,
    /// Equivalent puzzles are counted only in the first series of a data set.
    equivalents: Option<Equivalents>,
}

impl SeriesBuilder {
    #[inline]
    fn add(&mut self, row: &RawRow, expected_rows: usize) {
        self.history.count(row.round, row.sample);
        let (Some(trace), Some(puzzle)) = (row.trace(), &row.puzzle) else {
            return;
        };
        self.history.remember(trace, expected_rows);
        if let Some(equivalents) = &mut self.equivalents {
            equivalents.add(row.round, puzzle);
        }
        if let Some(time) = row.sample.time_for_puzzle()
            && self.slow.wants(time.ns)
            && self.history.first_round() == Some(row.round)
        {
            self.slow.insert(time.ns, &trace, puzzle);
        }
    }
}

/// The series of the file that is being read.
#[derive(Default)]
struct SeriesOfFile {
    series: Vec<SeriesBuilder>,
    /// The index of each series in `series`.
    indexes: HashMap<SeriesName, usize>,
    /// For each series, the one that the next row had last time. Rows go round the solvers in a
    /// fixed order, so this is nearly always right, and spares a look-up.
    successors: Vec<usize>,
    last: usize,
    /// The data sets that have a wanted series.
    datasets: HashSet<String>,
}

impl SeriesOfFile {
    fn series_of(&mut self, row: &RawRow, filter: &RowFilter) -> &mut SeriesBuilder {
        let is_right = |name: &SeriesName| name.solver == row.solver && name.dataset == row.dataset;
        self.last = match self.successors.get(self.last) {
            Some(&likely) if is_right(&self.series[likely].name) => likely,
            _ => {
                let index = self.index_of(row, filter);
                self.successors[self.last] = index;
                index
            }
        };
        &mut self.series[self.last]
    }

    /// Starts the series, if this is its first row.
    fn index_of(&mut self, row: &RawRow, filter: &RowFilter) -> usize {
        let name = SeriesName {
            solver: printable(row.solver),
            dataset: printable(row.dataset),
        };
        if let Some(&index) = self.indexes.get(&name) {
            return index;
        }
        let index = self.series.len();
        let is_wanted = filter.accepts(&name);
        let is_first = is_wanted && self.datasets.insert(name.dataset.clone());
        self.series.push(SeriesBuilder {
            name: name.clone(),
            is_wanted,
            equivalents: is_first.then(Equivalents::default),
            history: History::default(),
            slow: SlowCandidates::new(filter.slowest),
        });
        self.successors.push(index);
        self.indexes.insert(name, index);
        index
    }
}
