//! Writes a collection in another form, with its puzzles changed, or with more known about them.

use super::class::require_canonical_forms;
use super::collection::Collection;
use super::rate::{Rate, RateOptions};
use super::rewrite::{Rewrite, Written, solved};
use super::walk::{Bench, Met, OnProgress, Visitor};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Canonical, Shape};
use crate::input::{Datum, Decoded, RecordField, Role};
use crate::logic::Board;
use crate::output::{Layout, Outgoing, Purpose, Target, Texts};
use crate::rng::{self, Rng};
use crate::solver::{Measurement, Status};

/// A column that [`Collection::convert`] can add. It is about the puzzle as that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// assert_eq!((written.processed().records(), written.records()), (300, 900));
    /// assert!(std::fs::read_to_string(path)?.starts_with("puzzle,clues\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn convert(&self, options: &ConvertOptions, target: &Target) -> Result<Written> {
        let mut written = Written::default();
        self.convert_showing(options, target, &mut written, &mut |_| {})?;
        Ok(written)
    }

    /// `written` has what was done, whether or not the job reached the end.
    pub(crate) fn convert_showing(
        &self,
        options: &ConvertOptions,
        target: &Target,
        written: &mut Written,
        on_progress: OnProgress<'_>,
    ) -> Result<()> {
        let added: Vec<_> = options.columns.iter().map(|column| column.name()).collect();
        let purpose = if added.is_empty() && !options.minimise && !options.moves_cells() {
            Purpose::Reformatting
        } else {
            Purpose::Editing { added: &added }
        };
        let mut rewrite = Rewrite::new(self, target, purpose)?;
        let manners = &rewrite.walk.manners;
        if options.needs_forms() {
            require_canonical_forms(manners)?;
        }
        if options.has(AddedColumn::Rating) && manners[0].kind.shape() != Shape::NINE {
            return Err(Error::unsupported(
                &manners[0].input,
                manners[0].kind,
                Rate::ONLY_NINE,
            ));
        }
        rewrite.find_columns()?;
        let mut file = rewrite.open(target, &self.paths().collect::<Vec<_>>())?;
        let convert = Convert {
            options,
            layout: &rewrite.layout,
        };
        let write = |texts: Texts| file.write_all(&texts);
        let result = rewrite
            .walk
            .run(&convert, &mut written.processed, on_progress, write);
        written.close(file, &target.path, result)
    }
}

struct Convert<'a> {
    options: &'a ConvertOptions,
    layout: &'a Layout,
}

/// A record's grids on their way out, with what is known of them.
#[derive(Clone)]
struct Draft {
    record: Decoded,
    /// Verified.
    solution: Option<AnyGrid>,
    is_unique: bool,
    /// That of the record as it came, or as it was minimised.
    form: Option<Canonical>,
}

impl Draft {
    /// Moves every grid in one way.
    fn moved(&self, move_grid: impl Fn(&AnyGrid) -> AnyGrid) -> Self {
        let mut draft = self.clone();
        draft.record.grid = move_grid(&self.record.grid);
        if let Some(stored) = self.record.readable_solution() {
            draft.record.solution = Some(Box::new(Ok(move_grid(stored))));
        }
        draft.solution = self.solution.as_ref().map(move_grid);
        draft
    }
}

impl Visitor for Convert<'_> {
    type Part = Texts;

    fn copies(&self) -> u64 {
        self.options.copies.max(1)
    }

    fn visit(&self, texts: &mut Texts, met: &Met<'_>, bench: &mut Bench<'_>) -> Result<()> {
        let Ok(record) = &met.decoded else {
            return Ok(());
        };
        let draft = self.draft(met, record, bench);
        for copy in met.copies.clone() {
            let copied = (self.options.copies > 0).then(|| {
                let kind = draft.record.grid.kind();
                let number = record
                    .grid
                    .fingerprint(met.block.ordinal(met.index))
                    .wrapping_add(copy);
                let rng = || Rng::new(self.options.seed, rng::Purpose::Copy, number);
                draft.moved(|grid| grid.shuffled_as(kind, &mut rng()))
            });
            let draft = copied.as_ref().unwrap_or(&draft);
            let added: Vec<_> = (self.options.columns.iter())
                .map(|&column| self.field(column, draft, bench))
                .collect();
            let outgoing = Outgoing {
                block: met.block,
                index: met.index,
                record,
                changed: Some(&draft.record).filter(|&new| new != record),
                added: &added,
            };
            texts.push(|out| self.layout.push(out, &outgoing))?;
        }
        Ok(())
    }
}

impl Convert<'_> {
    /// Does all that a record's copies share.
    fn draft(&self, met: &Met<'_>, record: &Decoded, bench: &mut Bench<'_>) -> Draft {
        let options = self.options;
        let mut draft = Draft {
            record: record.clone(),
            solution: None,
            is_unique: false,
            form: None,
        };
        if options.minimise
            || options.has(AddedColumn::Solution)
            || options.has(AddedColumn::Rating)
        {
            let result = solved(&record.grid, bench);
            self.report(met, record, &result, bench);
            let stored = record
                .readable_solution()
                .filter(|stored| stored.solves(&record.grid));
            draft.solution = stored.or(result.trusted_solution()).cloned();
            draft.is_unique = result.status == Status::Unique;
        }
        if options.minimise && draft.is_unique {
            draft.record.grid = self.minimised(met, &record.grid, bench);
        }
        if let Some(Err(cause)) = record.solution.as_deref().filter(|_| options.moves_cells()) {
            let what = format!("its stored solution was not moved: {cause}");
            bench.processed.fall_short(met.input, met.line(), &what);
        }
        if options.needs_forms() {
            draft.form = draft.record.grid.as_nine().map(|grid| grid.canonical());
            if draft.form.is_none() {
                bench.processed.fall_short(
                    met.input,
                    met.line(),
                    "pencilmarks have no canonical form",
                );
            }
        }
        match draft.form.filter(|_| options.canonical) {
            Some(form) => draft.moved(|grid| match grid.as_nine() {
                Some(grid) => form.apply(grid).into(),
                None => grid.clone(),
            }),
            None => draft,
        }
    }

    /// Says what stands in the way of a solution, a rating or minimising.
    fn report(&self, met: &Met<'_>, record: &Decoded, result: &Measurement, bench: &mut Bench<'_>) {
        let (input, line) = (met.input, met.line());
        let needs_unique = self.options.minimise || self.options.has(AddedColumn::Rating);
        let verdict = || result.status.with_note(&result.note);
        match result.status {
            Status::Unique => {}
            Status::Multiple if !needs_unique => bench.processed.remark(input, line, &verdict()),
            _ => {
                bench.processed.fall_short(input, line, &verdict());
                return;
            }
        }
        if let Some(flaw) = record
            .readable_solution()
            .and_then(|stored| stored.flaw(&record.grid))
        {
            bench
                .processed
                .fall_short(input, line, &format!("wrong: stored solution: {flaw}"));
        }
    }

    /// One pass is enough: a clue that is needed stays so when others go.
    fn minimised(&self, met: &Met<'_>, unique: &AnyGrid, bench: &mut Bench<'_>) -> AnyGrid {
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
            match solved(&lesser, bench).status {
                Status::Unique => puzzle = lesser,
                Status::Multiple => {}
                _ => undecided += 1,
            }
        }
        if undecided > 0 {
            let what = format!("gave up on whether {undecided} of its clues are needed");
            bench.processed.fall_short(met.input, met.line(), &what);
        }
        puzzle.0
    }

    fn field(&self, column: AddedColumn, draft: &Draft, bench: &Bench<'_>) -> RecordField<'static> {
        let grid = &draft.record.grid;
        let datum = match column {
            AddedColumn::Canonical => draft.form.map(|form| Datum::Grid((*form.grid()).into())),
            AddedColumn::Symmetries => draft
                .form
                .map(|form| Datum::number(form.symmetries().into())),
            AddedColumn::Solution => draft.solution.clone().map(Datum::Grid),
            AddedColumn::Clues => Some(Datum::number(grid.clues() as u64)),
            AddedColumn::Rating => self
                .rating(draft, bench)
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
    fn rating(&self, draft: &Draft, bench: &Bench<'_>) -> Option<String> {
        let solution = draft.solution.as_ref().filter(|_| draft.is_unique)?;
        let board = Board::of(&AnyPuzzle(draft.record.grid.clone()))?;
        let rate = Rate {
            options: &self.options.rating,
            limits: bench.limits,
        };
        Some(rate.measure(board, solution).grade().rating().to_string())
    }
}
