//! What `convert` does to each record.

use super::column::AddedColumn;
use crate::logic::rate::RateOptions;

/// What [`Collection::convert`](crate::Collection::convert) does to each record. By default it only
/// writes it.
///
/// A puzzle is first minimised, then made canonical, and then copied. Each grid of its record that
/// keeps its givens moves with it, and fields such as `clues` and `rating` stay true.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    pub(super) columns: Vec<NamedColumn>,
    pub(super) rating: RateOptions,
    pub(super) minimise: bool,
    pub(super) canonical: bool,
    pub(super) copies: u64,
    pub(super) sample: Option<u64>,
    pub(super) seed: u64,
}

#[derive(Clone, Debug)]
pub struct NamedColumn {
    pub column: AddedColumn,
    pub name: String,
}

impl ConvertOptions {
    /// Appends a column, or fills in the one of its name that the records have. If that says
    /// something else, the job fails with [`Error::ColumnTaken`](crate::Error::ColumnTaken).
    #[must_use]
    pub fn column(self, column: AddedColumn) -> Self {
        self.column_named(column, column.name())
    }

    /// The same under another name.
    #[must_use]
    pub fn column_named(mut self, column: AddedColumn, name: impl Into<String>) -> Self {
        let name = name.into();
        if self.columns.iter().all(|other| other.name != name) {
            self.columns.push(NamedColumn { column, name });
        }
        self
    }

    /// Whether ratings go to the end of the scale, as they do by default, or only up to 4.4.
    #[must_use]
    pub fn full_ratings(mut self, full: bool) -> Self {
        self.rating = self.rating.full(full);
        self
    }

    /// Whether to remove clues, in a seeded order, until none can go.
    #[must_use]
    pub fn minimise(self, minimise: bool) -> Self {
        Self { minimise, ..self }
    }

    /// Whether to replace each puzzle by its canonical form.
    #[must_use]
    pub fn canonical(self, canonical: bool) -> Self {
        Self { canonical, ..self }
    }

    /// Writes so many seeded equivalent puzzles in the place of each. 0 writes the puzzle itself.
    #[must_use]
    pub fn copies(self, copies: u64) -> Self {
        Self { copies, ..self }
    }

    /// Takes only so many records of each input, in their order: those that a
    /// [benchmark](crate::Benchmark::sample) takes with the same seed.
    #[must_use]
    pub fn sample(self, records: u64) -> Self {
        Self {
            sample: Some(records),
            ..self
        }
    }

    /// Seeds the sample, the copies and the order of minimising. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(super) fn adds(&self, is_it: impl Fn(AddedColumn) -> bool) -> bool {
        self.columns.iter().any(|named| is_it(named.column))
    }

    pub(super) fn needs_minlex(&self) -> bool {
        self.canonical || self.adds(AddedColumn::needs_minlex)
    }

    /// Whether a puzzle must have exactly one solution.
    pub(super) fn needs_unique(&self) -> bool {
        self.minimise || self.adds(AddedColumn::is_difficulty)
    }

    pub(super) fn moves_cells(&self) -> bool {
        self.canonical || self.copies > 0
    }
}
