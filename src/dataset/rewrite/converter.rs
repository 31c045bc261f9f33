//! Converts one record: minimises it, moves its grids, and adds to its fields.

use super::column::{AddedColumn, PuzzleFacts};
use super::convert_options::{ConvertOptions, NamedColumn};
use super::minimise::minimised;
use super::stale::PuzzleChange;
use crate::dataset::engine::{Context, Location};
use crate::error::{Error, Result};
use crate::grid::find::grids_in;
use crate::grid::spelling::Replacement;
use crate::grid::{AnyGrid, Minlex};
use crate::input::{Datum, Decoded, RecordField, Role};
use crate::output::{Outgoing, RecordLayout, RecordTexts};
use crate::rng::{Purpose, Rng};
use crate::solver::{Limits, Measurement, Status};
use crate::text::printable;
use std::ops::Range;
use std::time::Instant;

/// A message has this much of a value, which is enough for a grid.
const SHOWN_SIGNS: usize = 81;

pub struct Converter<'a> {
    pub options: &'a ConvertOptions,
    pub layout: &'a RecordLayout,
}

/// A record's grids on their way out.
#[derive(Clone)]
struct Grids {
    record: Decoded,
    /// Verified.
    solution: Option<AnyGrid>,
    is_unique: bool,
    /// Those in its other fields that keep the puzzle's givens, such as an answer in a sentence.
    others: Vec<AnyGrid>,
}

impl Grids {
    /// Moves every grid in one way.
    fn moved(&self, move_grid: impl Fn(&AnyGrid) -> AnyGrid) -> Self {
        let mut moved = self.clone();
        moved.record.grid = move_grid(&self.record.grid);
        if let Some(stored) = self.record.readable_solution() {
            moved.record.solution = Some(Box::new(Ok(move_grid(stored))));
        }
        moved.solution = self.solution.as_ref().map(&move_grid);
        moved.others = self.others.iter().map(move_grid).collect();
        moved
    }
}

impl Converter<'_> {
    /// Adds these copies of a record.
    pub fn push(
        &self,
        texts: &mut RecordTexts,
        at: Location,
        record: &Decoded,
        copies: Range<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let start = Instant::now();
        let old = self.grids_of(at, record, context);
        let shared = self.before_copying(at, &old, start, context);
        let limits = context.limits.left_since(start);
        let old_facts = self.facts(&old, &limits);
        let fields = self.own_fields(at, record);
        for named in &self.options.columns {
            check_is_free(at, named, &fields, &old_facts)?;
        }
        for copy in copies {
            let copied = (self.options.copies > 0).then(|| {
                let number = record.grid.fingerprint(at.block.ordinal(at.index));
                let rng = || Rng::new(self.options.seed, Purpose::Copy, number.wrapping_add(copy));
                shared.moved(|grid| grid.shuffled_as(record.grid.kind(), &mut rng()))
            });
            let new = copied.as_ref().unwrap_or(&shared);
            let changed = Some(&new.record).filter(|&it| it != record);
            // Each copy is rated anew, as a shuffle can change its rating.
            let new_facts = self.facts(new, &limits);
            let change = PuzzleChange {
                old: &old_facts,
                new: if changed.is_some() {
                    &new_facts
                } else {
                    &old_facts
                },
            };
            let refreshed =
                changed.map_or(Vec::new(), |_| refreshed(at, &fields, &change, context));
            let others: Vec<_> = (old.others.iter().zip(&new.others))
                .map(|(old, new)| Replacement { old, new })
                .collect();
            let outgoing = Outgoing {
                changed,
                others: &others,
                added: &self.added(&fields, &change),
                refreshed: &refreshed,
                ..Outgoing::unchanged(at.input, at.block, at.index, record)
            };
            texts.push(|out| self.layout.push(out, &outgoing))?;
        }
        Ok(())
    }

    fn facts<'f>(&'f self, grids: &'f Grids, limits: &'f Limits) -> PuzzleFacts<'f> {
        let (grid, solution) = (&grids.record.grid, grids.solution.as_ref());
        PuzzleFacts::new(
            grid,
            solution,
            grids.is_unique,
            &self.options.rating,
            limits,
        )
    }

    /// Those that converting could overwrite or make untrue.
    fn own_fields<'f>(&self, at: Location<'f>, record: &Decoded) -> Vec<RecordField<'f>> {
        let options = self.options;
        let may_change = match options.minimise || !options.columns.is_empty() {
            true => at.text().len() > record.grid.digits().len(),
            false => options.moves_cells() && has_room_for_another_grid(at, record),
        };
        if !may_change {
            return Vec::new();
        }
        at.block.fields(at.text(), record)
    }

    /// The record as it came, with what is needed of its solutions.
    fn grids_of(&self, at: Location, record: &Decoded, context: &mut Context) -> Grids {
        let options = self.options;
        let mut grids = Grids {
            record: record.clone(),
            solution: None,
            is_unique: false,
            others: Vec::new(),
        };
        if options.needs_unique() || options.adds(|column| column == AddedColumn::Solution) {
            let result = context.solve(&record.grid);
            self.report(at, record, &result, context);
            let stored = record
                .readable_solution()
                .filter(|it| it.solves(&record.grid));
            grids.solution = stored.or(result.trusted_solution()).cloned();
            grids.is_unique = result.status == Status::Unique;
        }
        if options.moves_cells() {
            grids.others = other_grids(at, record);
            if let (Some(Err(cause)), []) = (record.solution.as_deref(), &grids.others[..]) {
                context.fail(at, &format!("its stored solution was not moved: {cause}"));
            }
        }
        if options.needs_minlex() && !Minlex::exists_for(record.grid.kind()) {
            context.fail(at, "pencilmarks have no canonical form");
        }
        grids
    }

    /// Does all that a record's copies share.
    fn before_copying(
        &self,
        at: Location,
        old: &Grids,
        start: Instant,
        context: &mut Context,
    ) -> Grids {
        let mut grids = old.clone();
        if self.options.minimise && grids.is_unique {
            let undecided;
            (grids.record.grid, undecided) = minimised(
                &old.record.grid,
                self.options.seed,
                context.worker,
                context.limits,
                start,
            );
            if let Some(what) = undecided {
                context.fail(at, &what);
            }
        }
        if self.options.canonical
            && let Some(form) = Minlex::of(&grids.record.grid)
        {
            return grids.moved(|grid| form.apply(grid));
        }
        grids
    }

    /// Says what stands in the way of a solution, a rating or minimising.
    fn report(&self, at: Location, record: &Decoded, result: &Measurement, context: &mut Context) {
        match result.status {
            Status::Unique => {}
            Status::Multiple if !self.options.needs_unique() => {
                context.remark(at, &result.explained())
            }
            _ => return context.fail(at, &result.explained()),
        }
        if let Some(flaw) = record
            .readable_solution()
            .and_then(|it| it.flaw(&record.grid))
        {
            context.fail(at, &format!("wrong: stored solution: {flaw}"));
        }
    }

    /// An empty one leaves its namesake as it is.
    fn added<'f>(
        &'f self,
        fields: &[RecordField<'_>],
        change: &PuzzleChange,
    ) -> Vec<RecordField<'f>> {
        let field = |NamedColumn { column, name }: &'f NamedColumn| {
            let value = change.new.value(*column).unwrap_or(Datum::NOTHING);
            let namesake = fields.iter().find(|it| it.name == *name && !it.is_empty());
            // An exact rating says more than a quick one.
            let is_bound = matches!(&value, Datum::Text(text) if text.starts_with('>'));
            let keeps_own = is_bound
                && namesake.is_some()
                && change.old.grid.clues() == change.new.grid.clues();
            let role = match column {
                AddedColumn::Solution => Role::Solution,
                _ => Role::Other,
            };
            RecordField::new(name, role, if keeps_own { Datum::NOTHING } else { value })
        };
        self.options.columns.iter().map(field).collect()
    }
}

fn has_room_for_another_grid(at: Location, record: &Decoded) -> bool {
    let known = 1 + usize::from(record.readable_solution().is_some());
    at.text().len() >= (known + 1) * record.grid.digits().len()
}

/// The grids of a record that keep its puzzle's givens, but for the puzzle and its stored solution.
fn other_grids(at: Location, record: &Decoded) -> Vec<AnyGrid> {
    let (puzzle, stored) = (&record.grid, record.readable_solution());
    if !has_room_for_another_grid(at, record) {
        return Vec::new();
    }
    let keeps_givens = |grid: &AnyGrid| {
        let mut cells = puzzle.digits().iter().zip(grid.digits());
        cells.all(|(&given, &digit)| given == 0 || given == digit)
    };
    let mut others = Vec::new();
    for found in grids_in(at.text(), &at.block.notation) {
        let grid = found.grid;
        if keeps_givens(&grid)
            && grid != *puzzle
            && Some(&grid) != stored
            && !others.contains(&grid)
        {
            others.push(grid);
        }
    }
    others
}

/// Refuses to overwrite what a data set has put in a column of the same name. Only a count of clues
/// and a solution can be simply wrong, and those are mended.
fn check_is_free(
    at: Location,
    named: &NamedColumn,
    fields: &[RecordField<'_>],
    facts: &PuzzleFacts,
) -> Result<()> {
    let Some(own) = fields
        .iter()
        .find(|it| it.name == named.name && it.role != Role::Puzzle)
    else {
        return Ok(());
    };
    let text = own.datum.text();
    let is_grid = || !grids_in(text.as_bytes(), &at.block.notation).is_empty();
    let may_mend = match named.column {
        AddedColumn::Solution => is_grid(),
        AddedColumn::Clues => text.parse::<u16>().is_ok(),
        _ => false,
    };
    if may_mend || facts.agrees(named.column, &text) {
        return Ok(());
    }
    let start_of = |text: &str| text.chars().take(SHOWN_SIGNS).collect::<String>();
    let shown = printable(&start_of(&text));
    let ours = facts.value(named.column).unwrap_or(Datum::NOTHING);
    Err(Error::ColumnTaken {
        column: named.column.name(),
        message: at.with(&format!(
            "its own '{}' is '{shown}', and not {}",
            printable(&named.name),
            start_of(&ours.text())
        )),
    })
}

fn refreshed(
    at: Location,
    fields: &[RecordField<'_>],
    change: &PuzzleChange,
    context: &mut Context,
) -> Vec<RecordField<'static>> {
    let fields: Vec<_> = fields
        .iter()
        .filter_map(|it| change.refreshed(it))
        .collect();
    for field in fields.iter().filter(|field| field.is_empty()) {
        let what = format!(
            "its '{}' was that of the old puzzle, and is left empty",
            field.name
        );
        context.remark(at, &what);
    }
    fields
}
