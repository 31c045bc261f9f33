//! Results files, read into memory: 32 bytes for each row.

use super::distinct::distinct;
use super::problems::{Problem, Problems};
use super::series::{ALL_SOLUTIONS, Series, SeriesName};
use crate::results::RawRow;
use crate::results::{Meta, RowReader};
use crate::support::error::{Error, Result, shown};
use crate::support::text::printable;
use std::collections::{HashMap, HashSet};
use std::path::Path;

/// Few rows are shorter, so a file's size over this is a generous guess at its rows.
const SHORT_ROW_BYTES: usize = 128;

/// A file that was read.
pub struct Source {
    pub file: String,
    pub rows: u64,
    /// Whether its meta file says that the run ended, with as many rows.
    pub complete: bool,
    pub meta: Option<Meta>,
}

/// All that is kept of some results files. Every name in it, outside `meta`, is safe to print.
#[derive(Default)]
pub struct Loaded {
    pub sources: Vec<Source>,
    /// In the order of their first rows, file by file.
    pub series: Vec<Series>,
    pub problems: Problems,
}

impl Loaded {
    pub fn from_files(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut loaded = Self::default();
        for path in paths {
            loaded.read(path.as_ref())?;
        }
        if loaded.sources.is_empty() {
            return Err(Error::invalid("no results file was given"));
        }
        Ok(loaded)
    }

    fn read(&mut self, path: &Path) -> Result<()> {
        let mut reader = RowReader::open(path)?;
        let file_bytes = path.metadata().map_or(0, |metadata| metadata.len());
        let expected_rows = file_bytes as usize / SHORT_ROW_BYTES;

        let mut found = SeriesOfFile::new(self.sources.len());
        while let Some(row) = reader.next_row()? {
            found.series_of(&row).add(&row, expected_rows);
            if row.sample.status.is_fault() {
                self.problems.push_with(|| Problem::fault(&row));
            }
        }

        let source = Source {
            file: shown(path),
            rows: reader.rows(),
            complete: reader.is_complete(),
            meta: reader.meta().cloned(),
        };
        if source.rows == 0 {
            return Err(no_rows(path));
        }
        for mut series in found.series {
            series.join_rounds();
            if let Some(meta) = &source.meta {
                series.limit = Some(limit_of(&series.solver, meta));
            }
            self.series.push(series);
        }
        self.sources.push(source);
        Ok(())
    }

    pub fn solver_names(&self) -> Vec<String> {
        distinct(self.series.iter().map(|series| series.solver.clone()))
    }

    pub fn dataset_names(&self) -> Vec<String> {
        distinct(self.series.iter().map(|series| series.dataset.clone()))
    }

    pub fn series_on(&self, dataset: &str) -> Vec<&Series> {
        let all = self.series.iter();
        all.filter(|series| series.dataset == dataset).collect()
    }

    /// The series of a solver on a data set, unless it has no time at all.
    pub fn timed_series(&self, solver: &str, dataset: &str) -> Option<&Series> {
        self.series.iter().find(|series| {
            series.solver == solver && series.dataset == dataset && series.rounds() > 0
        })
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
fn label_of_source(sources: &[Source], index: usize) -> String {
    let file = &sources[index].file;
    if sources[..index].iter().any(|other| other.file == *file) {
        format!("{file}, {}", index + 1)
    } else {
        file.clone()
    }
}

/// A solver's own limit, else its run's.
fn limit_of(solver: &str, meta: &Meta) -> u64 {
    let described = meta.solvers.iter().find(|other| other.name == solver);
    let own_limit = described.and_then(|solver| solver.limit);
    own_limit.or(meta.options.limit).unwrap_or(ALL_SOLUTIONS)
}

fn no_rows(path: &Path) -> Error {
    Error::BadResults {
        path: path.into(),
        line: None,
        message: format!("{} has no rows", shown(path)),
    }
}

/// The series of the file that is being read.
struct SeriesOfFile {
    source: usize,
    series: Vec<Series>,
    /// The place of each in `series`.
    places: HashMap<SeriesName, usize>,
    /// For each series, the one that the next row had last time. Rows go round the solvers in a
    /// fixed order, so this is nearly always right, and spares a look-up.
    followers: Vec<usize>,
    last: usize,
}

impl SeriesOfFile {
    fn new(source: usize) -> Self {
        Self {
            source,
            series: Vec::new(),
            places: HashMap::new(),
            followers: Vec::new(),
            last: 0,
        }
    }

    fn series_of(&mut self, row: &RawRow) -> &mut Series {
        let is_right =
            |series: &Series| series.solver == row.solver && series.dataset == row.dataset;
        self.last = match self.followers.get(self.last) {
            Some(&likely) if is_right(&self.series[likely]) => likely,
            _ => {
                let place = self.place_of(row);
                self.followers[self.last] = place;
                place
            }
        };
        &mut self.series[self.last]
    }

    /// Starts the series, if this is its first row.
    fn place_of(&mut self, row: &RawRow) -> usize {
        let name = SeriesName {
            solver: printable(row.solver),
            dataset: printable(row.dataset),
        };
        if let Some(&place) = self.places.get(&name) {
            return place;
        }
        let place = self.series.len();
        self.series.push(Series::new(self.source, name.clone()));
        self.followers.push(place);
        self.places.insert(name, place);
        place
    }
}
