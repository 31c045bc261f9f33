//! Writes a collection in another form, with its puzzles changed, or with more known about them.

use super::class::require_canonical_forms;
use super::layout::{choose_layout, close, conclude, find_columns};
use crate::dataset::collection::Collection;
use crate::dataset::engine::{Chunk, Context, Job, Location};
use crate::dataset::rate::ONLY_NINE;
use crate::dataset::totals::Totals;
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Canonical, Shape};
use crate::input::feed::InputBlock;
use crate::input::{Datum, Decoded, RecordField, Role};
use crate::logic::rate::RateOptions;
use crate::output::{LayoutPurpose, Outgoing, RecordFile, RecordLayout, RecordTexts, Target};
use crate::rng::{self, Rng};
use crate::solver::{Measurement, Status};
use crate::text::grouped;
use std::ops::Range;

/// A part of a block makes about this many records at most, so that memory stays flat.
const RECORDS_IN_A_PART: u64 = 2048;

/// A column that [`Collection::convert`] can add. It is about the puzzle as that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum AddedColumn {
    /// Its [canonical form](Canonical::grid).
    Canonical,
    /// Its number of [symmetries](Canonical::symmetries).
    Symmetries,
    /// Its stored solution if that is right, and else its first. Empty if it has none.
    Solution,
    /// Its number of givens.
    Clues,
    /// Its rating. Empty unless it has exactly one solution.
    Rating,
}

impl AddedColumn {
    /// Its name in a header.
    pub fn name(self) -> &'static str {
        match self {
            Self::Canonical => "canonical",
            Self::Symmetries => "symmetries",
            Self::Solution => "solution",
            Self::Clues => "clues",
            Self::Rating => "rating",
        }
    }
}

/// What [`Collection::convert`] does to each record. By default it only writes it.
///
/// A puzzle is first minimised, then made canonical, and then copied. A stored solution moves with it.
#[derive(Clone, Debug, Default)]
pub struct ConvertOptions {
    columns: Vec<AddedColumn>,
    rating: RateOptions,
    minimise: bool,
    canonical: bool,
    copies: u64,
    seed: u64,
}

impl ConvertOptions {
    /// Appends a column, or fills in the one of its name that the records have.
    #[must_use]
    pub fn column(mut self, column: AddedColumn) -> Self {
        if !self.columns.contains(&column) {
            self.columns.push(column);
        }
        self
    }

    /// Whether ratings go to the end of the scale, and not only up to 4.4.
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

    /// Seeds the copies and the order of minimising. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn has(&self, column: AddedColumn) -> bool {
        self.columns.contains(&column)
    }

    fn needs_forms(&self) -> bool {
        self.canonical || self.has(AddedColumn::Canonical) || self.has(AddedColumn::Symmetries)
    }

    fn moves_cells(&self) -> bool {
        self.canonical || self.copies > 0
    }
}

impl Collection {
    /// Writes every record that can be read to `target`, in order, with its other fields.
    ///
    /// ```
    /// use sudoku_bench::{AddedColumn, Collection, ConvertOptions, Target};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("copies.csv");
    /// let options = ConvertOptions::default().copies(3).column(AddedColumn::Clues);
    /// let written = Collection::new(["starter"])?.convert(&options, &Target::new(&path))?;
    /// assert_eq!((written.records_read(), written.records()), (300, 900));
    /// assert!(std::fs::read_to_string(path)?.starts_with("puzzle,clues\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn convert(&self, options: &ConvertOptions, target: &Target) -> Result<Totals> {
        self.run(|job| convert(job, options, &self.protecting(target)))
    }
}

fn convert(job: &mut Job, options: &ConvertOptions, target: &Target) -> Result<()> {
    let added: Vec<_> = options.columns.iter().map(|column| column.name()).collect();
    let purpose = if added.is_empty() && !options.minimise && !options.moves_cells() {
        LayoutPurpose::Reformatting
    } else {
        LayoutPurpose::Editing { added: &added }
    };
    let mut layout = choose_layout(job, target, purpose)?;
    if options.needs_forms() {
        require_canonical_forms(&job.dialects)?;
    }
    let first = &job.dialects[0];
    if options.has(AddedColumn::Rating) && first.kind.shape() != Shape::NINE {
        return Err(Error::unsupported(&first.input, first.kind, ONLY_NINE));
    }
    find_columns(job, &mut layout)?;
    let mut file = RecordFile::new(target.open()?, &layout.frame())?;
    let converter = Converter {
        options,
        layout: &layout,
    };
    let cut = |it: &InputBlock| Ok(parts(it.block.len(), options.copies.max(1)));
    let work = |chunk: &mut Chunk, copies: &Range<u64>| {
        let mut texts = RecordTexts::default();
        chunk.read(|at, record, context| match record {
            Ok(record) => converter.push(&mut texts, at, record, copies.clone(), context),
            Err(_) => Ok(()),
        })?;
        if copies.start > 0 {
            // The record was accounted for with its first copies.
            chunk.context.totals = Totals::default();
        }
        Ok(texts)
    };
    let result = job.stream_parts(cut, work, |texts| file.write_all(&texts));
    let written = format!("{} written", grouped(file.records()));
    conclude(&mut job.totals, vec![written]);
    close(file, target, &mut job.totals, result)
}

/// Some records with all their copies, or one record with some.
fn parts(records: usize, copies: u64) -> impl Iterator<Item = (Range<usize>, Range<u64>)> {
    let records_at_once = (RECORDS_IN_A_PART / copies).max(1) as usize;
    (0..records)
        .step_by(records_at_once)
        .flat_map(move |first| {
            let records = first..records.min(first + records_at_once);
            let first_copies = (0..copies).step_by(RECORDS_IN_A_PART as usize);
            first_copies.map(move |copy| {
                let end = copies.min(copy.saturating_add(RECORDS_IN_A_PART));
                (records.clone(), copy..end)
            })
        })
}

struct Converter<'a> {
    options: &'a ConvertOptions,
    layout: &'a RecordLayout,
}

/// A record's grids on their way out, with what is known of them.
#[derive(Clone)]
struct Converted {
    record: Decoded,
    /// Verified.
    solution: Option<AnyGrid>,
    is_unique: bool,
    /// That of the record as it came, or as it was minimised.
    form: Option<Canonical>,
}

impl Converted {
    /// Moves every grid in one way.
    fn moved(&self, move_grid: impl Fn(&AnyGrid) -> AnyGrid) -> Self {
        let mut converted = self.clone();
        converted.record.grid = move_grid(&self.record.grid);
        if let Some(stored) = self.record.readable_solution() {
            converted.record.solution = Some(Box::new(Ok(move_grid(stored))));
        }
        converted.solution = self.solution.as_ref().map(move_grid);
        converted
    }
}

impl Converter<'_> {
    /// Adds these copies of a record.
    fn push(
        &self,
        texts: &mut RecordTexts,
        at: Location,
        record: &Decoded,
        copies: Range<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let converted = self.converted(at, record, context);
        for copy in copies {
            let copied = (self.options.copies > 0).then(|| {
                let kind = converted.record.grid.kind();
                let number = record
                    .grid
                    .fingerprint(at.block.ordinal(at.index))
                    .wrapping_add(copy);
                let rng = || Rng::new(self.options.seed, rng::Purpose::Copy, number);
                converted.moved(|grid| grid.shuffled_as(kind, &mut rng()))
            });
            let converted = copied.as_ref().unwrap_or(&converted);
            let added: Vec<_> = (self.options.columns.iter())
                .map(|&column| self.field(column, converted, context))
                .collect();
            let outgoing = Outgoing {
                block: at.block,
                index: at.index,
                record,
                changed: Some(&converted.record).filter(|&new| new != record),
                added: &added,
            };
            texts.push(|out| self.layout.push(out, &outgoing))?;
        }
        Ok(())
    }

    /// Does all that a record's copies share.
    fn converted(&self, at: Location, record: &Decoded, context: &mut Context) -> Converted {
        let options = self.options;
        let mut converted = Converted {
            record: record.clone(),
            solution: None,
            is_unique: false,
            form: None,
        };
        if options.minimise
            || options.has(AddedColumn::Solution)
            || options.has(AddedColumn::Rating)
        {
            let result = context.solve(&record.grid);
            self.report(at, record, &result, context);
            let stored = record
                .readable_solution()
                .filter(|stored| stored.solves(&record.grid));
            converted.solution = stored.or(result.trusted_solution()).cloned();
            converted.is_unique = result.status == Status::Unique;
        }
        if options.minimise && converted.is_unique {
            converted.record.grid = self.minimised(at, &record.grid, context);
        }
        if let Some(Err(cause)) = record.solution.as_deref().filter(|_| options.moves_cells()) {
            let what = format!("its stored solution was not moved: {cause}");
            context.fail(at, &what);
        }
        if options.needs_forms() {
            converted.form = converted.record.grid.as_nine().map(|grid| grid.canonical());
            if converted.form.is_none() {
                context.fail(at, "pencilmarks have no canonical form");
            }
        }
        match converted.form.filter(|_| options.canonical) {
            Some(form) => converted.moved(|grid| match grid.as_nine() {
                Some(grid) => form.apply(grid).into(),
                None => grid.clone(),
            }),
            None => converted,
        }
    }

    /// Says what stands in the way of a solution, a rating or minimising.
    fn report(&self, at: Location, record: &Decoded, result: &Measurement, context: &mut Context) {
        let needs_unique = self.options.minimise || self.options.has(AddedColumn::Rating);
        match result.status {
            Status::Unique => {}
            Status::Multiple if !needs_unique => context.remark(at, &result.explained()),
            _ => {
                context.fail(at, &result.explained());
                return;
            }
        }
        if let Some(flaw) = record
            .readable_solution()
            .and_then(|stored| stored.flaw(&record.grid))
        {
            context.fail(at, &format!("wrong: stored solution: {flaw}"));
        }
    }

    /// One pass is enough: a clue that is needed stays so when others go.
    fn minimised(&self, at: Location, unique: &AnyGrid, context: &mut Context) -> AnyGrid {
        let digits = unique.digits();
        let mut clues: Vec<_> = (0..digits.len())
            .filter(|&cell| digits[cell] != 0)
            .collect();
        Rng::new(
            self.options.seed,
            rng::Purpose::Minimise,
            unique.fingerprint(0),
        )
        .shuffle(&mut clues);
        let mut puzzle = AnyPuzzle(unique.clone());
        let mut undecided = 0;
        for cell in clues {
            let lesser = puzzle.without_clue(cell);
            match context.solve(&lesser).status {
                Status::Unique => puzzle = lesser,
                Status::Multiple => {}
                _ => undecided += 1,
            }
        }
        if undecided > 0 {
            let what = format!("gave up on whether {undecided} of its clues are needed");
            context.fail(at, &what);
        }
        puzzle.0
    }

    fn field(
        &self,
        column: AddedColumn,
        converted: &Converted,
        context: &Context,
    ) -> RecordField<'static> {
        let grid = &converted.record.grid;
        let datum = match column {
            AddedColumn::Canonical => converted
                .form
                .map(|form| Datum::Grid((*form.grid()).into())),
            AddedColumn::Symmetries => converted
                .form
                .map(|form| Datum::number(form.symmetries().into())),
            AddedColumn::Solution => converted.solution.clone().map(Datum::Grid),
            AddedColumn::Clues => Some(Datum::number(grid.clues() as u64)),
            AddedColumn::Rating => self
                .rating(converted, context)
                .map(|rating| Datum::Text(rating.into())),
        };
        let role = if column == AddedColumn::Solution {
            Role::Solution
        } else {
            Role::Other
        };
        RecordField::new(column.name(), role, datum.unwrap_or(Datum::NOTHING))
    }

    /// Each copy gets its own, as a shuffle can change it.
    fn rating(&self, converted: &Converted, context: &Context) -> Option<String> {
        let solution = converted
            .solution
            .as_ref()
            .filter(|_| converted.is_unique)?;
        let puzzle = AnyPuzzle(converted.record.grid.clone());
        let grade = self
            .options
            .rating
            .rate_unique(&puzzle, solution, context.limits)?;
        Some(grade.rating().to_string())
    }
}
