//! Reads the puzzle and the solution from a record that is a tree.

use super::fields::{Chosen, Fields, Place, RECORDS_TO_JUDGE, grid_of_cells, no_field};
use super::literal::{Next, Parser};
use super::look::{Look, held_by};
use super::paths::{Step, follow};
use super::record::Tree;
use super::{Value, parse};
use crate::grid::AnyGrid;
use crate::input::block::Decoded;
use crate::input::cause::Cause;
use crate::input::diagnosis::no_puzzle_in;
use crate::input::form::{Decode, Parsed};
use crate::input::notation::{Notation, is_missing};
use crate::input::record_fields::RecordField;
use crate::input::roles::{Holds, Wanted, names_a_puzzle};
use crate::input::sample::Sample;
use crate::input::split::Span;
use crate::input::text::trimmed;
use crate::input::to_grid;

const SEVERAL_PUZZLES: &str = "more than one puzzle in the record";

/// Makes a tree of the text of one record.
pub type Syntax = for<'a> fn(&'a [u8], &Notation) -> Result<Value<'a>, Cause>;

pub struct ValueDecoder {
    syntax: Syntax,
    notation: Notation,
    wanted: Wanted,
    /// Of the items, if the records are rows under a header.
    names: Vec<String>,
    /// `None` if each record must show its own.
    fields: Option<Fields>,
}

impl ValueDecoder {
    pub fn new(syntax: Syntax, wanted: &Wanted, notation: &Notation) -> Self {
        Self {
            syntax,
            notation: *notation,
            wanted: wanted.clone(),
            names: Vec::new(),
            fields: None,
        }
    }

    pub fn under_header(self, names: Vec<String>) -> Self {
        Self { names, ..self }
    }

    /// Chooses the fields once, from the first records, if the sample has any.
    pub fn fitted_to(mut self, sample: Sample<'_>, spans: &[Span]) -> Result<Self, Cause> {
        let texts = spans
            .iter()
            .take(RECORDS_TO_JUDGE)
            .map(|span| &sample.text[span.bytes.clone()]);
        let records: Vec<_> = texts
            .filter_map(|text| (self.syntax)(text, &self.notation).ok())
            .collect();
        if !records.is_empty() {
            self.fields = Some(self.choose(&records)?);
        }
        Ok(self)
    }

    /// The form, with the fields that are read. `route` is the keys that lead to the records.
    pub fn description(&self, form: &str, route: &[String]) -> String {
        match &self.fields {
            Some(fields) => format!("{form}{}", fields.description(route)),
            None => form.into(),
        }
    }

    fn choose(&self, records: &[Value<'_>]) -> Result<Fields, Cause> {
        Fields::choose(records, &self.names, &self.wanted, &self.notation)
    }

    fn lacks(&self, record: &Value<'_>, field: &Chosen) -> bool {
        matches!(&field.place, Place::At(steps) if follow(record, steps, &self.notation).is_none())
    }

    /// For a record that is not like the first ones, or that has none to be like.
    fn read_alone(&self, record: &Value<'_>) -> Result<Parsed, Cause> {
        if matches!(Look::of(record, &self.notation), Look::Row) {
            return Ok(to_grid::from_value(record, &self.notation)?.into());
        }
        match self.choose(std::slice::from_ref(record))? {
            Fields::None => Ok(to_grid::from_value(record, &self.notation)?.into()),
            Fields::Some { puzzle, solution } => self.read(record, &puzzle, solution.as_ref()),
        }
    }

    /// A record that lacks the puzzle's field is read only if it leaves no doubt: a mask or a
    /// solution must not take the puzzle's place.
    fn read_odd(&self, record: &Value<'_>, missing: &Chosen) -> Result<Parsed, Cause> {
        let is_sure = |puzzle: &Chosen| {
            puzzle.field.holds == Holds::Puzzle && names_a_puzzle(&puzzle.field.name)
        };
        match self.choose(std::slice::from_ref(record)) {
            Ok(Fields::None) => self.read_alone(record),
            Ok(Fields::Some { puzzle, solution })
                if is_sure(&puzzle) && self.wanted.puzzle.is_none() =>
            {
                self.read(record, &puzzle, solution.as_ref())
            }
            _ => Err(no_field(&missing.field.path).into()),
        }
    }

    fn read(
        &self,
        record: &Value<'_>,
        puzzle: &Chosen,
        solution: Option<&Chosen>,
    ) -> Result<Parsed, Cause> {
        let grid = match &puzzle.place {
            Place::Cells { steps, width } => grid_of_cells(record, steps, *width, &self.notation)?,
            Place::At(steps) => {
                let value = follow(record, steps, &self.notation)
                    .ok_or_else(|| no_field(&puzzle.field.path))?;
                if self.hides_puzzles(record, steps, solution) {
                    return Err(SEVERAL_PUZZLES.into());
                }
                to_grid::from_value(value, &self.notation)?
            }
        };
        let solution = solution.and_then(|solution| self.stored_solution(record, &solution.place));
        Ok(Parsed { grid, solution })
    }

    fn stored_solution(&self, record: &Value<'_>, place: &Place) -> Option<Result<AnyGrid, Cause>> {
        match place {
            Place::Cells { steps, width } => {
                Some(grid_of_cells(record, steps, *width, &self.notation))
            }
            Place::At(steps) => {
                let value = follow(record, steps, &self.notation)?;
                let is_empty = value.text().is_some_and(is_missing)
                    || (value.is_group() && value.child_count() == 0);
                (!is_empty).then(|| to_grid::from_value(value, &self.notation))
            }
        }
    }

    /// Whether the puzzle is an item of a list whose other items are puzzles too, which nothing
    /// would read.
    fn hides_puzzles(&self, record: &Value<'_>, steps: &[Step], solution: Option<&Chosen>) -> bool {
        let Some(depth) = steps.iter().position(|step| matches!(step, Step::Item(_))) else {
            return false;
        };
        let notation = &self.notation;
        let Some(list) = follow(record, &steps[..depth], notation) else {
            return false;
        };
        let solution = match solution.map(|solution| &solution.place) {
            Some(Place::At(steps)) => steps.get(..=depth),
            _ => None,
        };
        let read = [Some(&steps[..=depth]), solution].map(|steps| follow(record, steps?, notation));
        let is_read = |item: &Value<'_>| read.iter().flatten().any(|&one| std::ptr::eq(one, item));
        let mut unread = list.items().iter().filter(|item| !is_read(item));
        let has_puzzle = |item| {
            held_by(item, notation) == Holds::Puzzle
                || Look::of(item, notation).has_puzzles_inside()
        };
        self.wanted.puzzle.is_none() && unread.any(has_puzzle)
    }
}

impl Decode for ValueDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let notation = &self.notation;
        let record = (self.syntax)(text, notation)?;
        match &self.fields {
            None => self.read_alone(&record),
            Some(Fields::None) => match to_grid::from_value(&record, notation) {
                Err(_) if Look::of(&record, notation).has_puzzles_inside() => {
                    self.read_alone(&record)
                }
                grid => Ok(grid?.into()),
            },
            Some(Fields::Some { puzzle, .. }) if self.lacks(&record, puzzle) => {
                self.read_odd(&record, puzzle)
            }
            Some(Fields::Some { puzzle, solution }) => {
                self.read(&record, puzzle, solution.as_ref())
            }
        }
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        _: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        let Ok(value) = &(self.syntax)(text, notation) else {
            return Vec::new();
        };
        let tree = Tree {
            text,
            value,
            names: &self.names,
            notation,
        };
        match &self.fields {
            Some(fields @ Fields::Some { puzzle, .. }) if !self.lacks(value, puzzle) => {
                tree.fields(fields)
            }
            _ => tree.fields(
                &self
                    .choose(std::slice::from_ref(value))
                    .unwrap_or(Fields::None),
            ),
        }
    }

    fn expects_solutions(&self) -> bool {
        matches!(
            self.fields,
            Some(Fields::Some {
                solution: Some(_),
                ..
            })
        )
    }
}

/// The syntax of JSON, and of what programs print in its place.
pub fn json_or_literal<'a>(text: &'a [u8], notation: &Notation) -> Result<Value<'a>, Cause> {
    match parse::whole_json(text) {
        Some(value) => Ok(value),
        None => literal(text, notation),
    }
}

pub fn literal<'a>(text: &'a [u8], notation: &Notation) -> Result<Value<'a>, Cause> {
    let mut parser = Parser::new(trimmed(text), 0, notation);
    let Next::Node(node) = parser.next(0)? else {
        return Err(no_puzzle_in(text).into());
    };
    if parser.is_partial() && node.value.is_group() {
        return Err("a bracket is never closed".into());
    }
    if let Next::Node(second) = parser.next(0)?
        && Look::of(&second.value, notation).is_or_has_puzzle()
    {
        return Err(SEVERAL_PUZZLES.into());
    }
    Ok(node.value)
}
