//! Reads the puzzle and the solution from a record that is a tree.

use super::choose::{
    ChosenField, ChosenFields, GridPlace, RECORDS_TO_JUDGE, RecordSurvey, Repeats, grid_of_cells,
    no_field,
};
use super::fields::fields_of;
use super::grid::grid_in_value;
use super::json::SEVERAL_PUZZLES;
use super::outline::{GridPart, Outline};
use super::paths::{PathStep, follow};
use super::roles::{Holds, names_a_puzzle};
use super::value::Value;
use crate::grid::AnyGrid;
use crate::grid::notation::{Notation, is_missing};
use crate::input::cause::Cause;
use crate::input::cells::grid::Parsed;
use crate::input::options::{Format, Wanted};
use crate::input::record::fields::{Decoded, RecordField};
use crate::input::record::form::{Decode, Form, Probe};
use crate::input::record::split::{RecordSpan, Split};

/// Makes a tree of the text of one record.
pub type Syntax = for<'a> fn(&'a [u8], &Notation) -> Result<Value<'a>, Cause>;

pub struct TreeDecoder {
    syntax: Syntax,
    notation: Notation,
    wanted: Wanted,
    /// Of the items, if the records are rows under a header.
    names: Vec<String>,
    /// `None` if the first records are bare grids, or were not seen. Each then shows its own.
    fields: Option<ChosenFields>,
}

impl TreeDecoder {
    /// Chooses the fields once, from the records that lie at `spans` in the sample.
    pub fn new(
        syntax: Syntax,
        names: Vec<String>,
        probe: Probe<'_>,
        spans: &[RecordSpan],
    ) -> Result<Self, Cause> {
        let mut decoder = Self {
            syntax,
            notation: *probe.notation,
            wanted: probe.wanted.clone(),
            names,
            fields: None,
        };
        let texts = spans
            .iter()
            .take(RECORDS_TO_JUDGE)
            .map(|span| &probe.sample.text[span.bytes.clone()]);
        let records: Vec<_> = texts
            .filter_map(|text| syntax(text, probe.notation).ok())
            .collect();
        if !records.is_empty() {
            decoder.fields = decoder.choose(&records)?;
        }
        Ok(decoder)
    }

    /// `name` is the format's for people, and `route` is the keys that lead to the records.
    pub fn into_form(
        self,
        format: Format,
        name: &str,
        route: &[String],
        splitter: impl Split + Clone + Sync + 'static,
    ) -> Form {
        let path = |chosen: &ChosenField| {
            let path = [route, std::slice::from_ref(&chosen.field.path)]
                .concat()
                .join(".");
            match &chosen.place {
                GridPlace::At(_) => format!("'{path}'"),
                GridPlace::Cells { steps, .. } => format!("{} fields from '{path}'", steps.len()),
            }
        };
        let mut description = match &self.fields {
            Some(fields) => format!("{name}, puzzles in {}", path(&fields.puzzle)),
            None if route.is_empty() => name.into(),
            None => format!("{name}, puzzles in '{}'", route.join(".")),
        };
        let solution = self
            .fields
            .as_ref()
            .and_then(|fields| fields.solution.as_ref());
        description.extend(solution.map(|it| format!(", solutions in {}", path(it))));
        let (expects_solutions, notation) = (solution.is_some(), self.notation);
        Form {
            expects_solutions,
            ..Form::new(format, description, &notation, splitter, self)
        }
    }

    /// `None` if the records are bare grids.
    fn choose(&self, records: &[Value<'_>]) -> Result<Option<ChosenFields>, Cause> {
        let survey = RecordSurvey::of(records, &self.names, &self.notation);
        (!survey.are_bare)
            .then(|| survey.choose(&self.wanted, Repeats::FirstWins))
            .transpose()
    }

    /// The fields of the first records, unless this one lacks their puzzle.
    #[inline]
    fn usual_fields(&self, record: &Value<'_>) -> Option<&ChosenFields> {
        self.fields
            .as_ref()
            .filter(|fields| match &fields.puzzle.place {
                GridPlace::At(steps) => follow(record, steps, &self.notation).is_some(),
                GridPlace::Cells { .. } => true,
            })
    }

    /// A record that lacks the puzzle's field is read only if it leaves no doubt: a mask or a
    /// solution must not take the puzzle's place.
    fn read_alone(&self, record: &Value<'_>) -> Result<Parsed, Cause> {
        let bare = grid_in_value(record, &self.notation).map(Parsed::from);
        if bare.is_ok() || Outline::of(record, &self.notation).part != GridPart::None {
            return bare;
        }
        let is_sure = |puzzle: &ChosenField| {
            puzzle.field.holds == Holds::Puzzle
                && names_a_puzzle(&puzzle.field.name)
                && self.wanted.puzzle.is_none()
        };
        match (self.choose(std::slice::from_ref(record)), &self.fields) {
            (Ok(None), _) => bare,
            (Ok(Some(own)), usual) if usual.is_none() || is_sure(&own.puzzle) => {
                self.read(record, &own)
            }
            (_, Some(usual)) => Err(no_field(&usual.puzzle.field.path).into()),
            (Err(cause), None) if Outline::of(record, &self.notation).has_grids() => Err(cause),
            _ => bare,
        }
    }

    #[inline]
    fn read(&self, record: &Value<'_>, fields: &ChosenFields) -> Result<Parsed, Cause> {
        let grid = match &fields.puzzle.place {
            GridPlace::Cells { steps, width } => {
                grid_of_cells(record, steps, *width, &self.notation)?
            }
            GridPlace::At(steps) if self.hides_puzzles(record, steps, fields) => {
                return Err(SEVERAL_PUZZLES.into());
            }
            GridPlace::At(steps) => {
                let value = follow(record, steps, &self.notation);
                grid_in_value(
                    value.ok_or_else(|| no_field(&fields.puzzle.field.path))?,
                    &self.notation,
                )?
            }
        };
        let solution = fields
            .solution
            .as_ref()
            .and_then(|it| self.stored_solution(record, &it.place));
        Ok(Parsed { grid, solution })
    }

    fn stored_solution(
        &self,
        record: &Value<'_>,
        place: &GridPlace,
    ) -> Option<Result<AnyGrid, Cause>> {
        match place {
            GridPlace::Cells { steps, width } => {
                Some(grid_of_cells(record, steps, *width, &self.notation))
            }
            GridPlace::At(steps) => {
                let value = follow(record, steps, &self.notation)?;
                let is_empty = value.text().is_some_and(is_missing)
                    || (value.is_group() && value.child_count() == 0);
                (!is_empty).then(|| grid_in_value(value, &self.notation))
            }
        }
    }

    /// Whether the puzzle is an item of a list whose other items are puzzles too, which nothing
    /// would read.
    fn hides_puzzles(&self, record: &Value<'_>, steps: &[PathStep], fields: &ChosenFields) -> bool {
        let notation = &self.notation;
        let depth = steps
            .iter()
            .position(|step| matches!(step, PathStep::Item(_)));
        let Some(depth) = depth.filter(|_| self.wanted.puzzle.is_none()) else {
            return false;
        };
        let solution = match fields.solution.as_ref().map(|solution| &solution.place) {
            Some(GridPlace::At(steps)) => steps.get(..=depth),
            _ => None,
        };
        let read = [Some(&steps[..=depth]), solution].map(|steps| follow(record, steps?, notation));
        let is_read = |item: &Value<'_>| read.iter().flatten().any(|&one| std::ptr::eq(one, item));
        let items = follow(record, &steps[..depth], notation).map_or(&[][..], Value::items);
        items
            .iter()
            .any(|item| !is_read(item) && Outline::of(item, notation).within == Holds::Puzzle)
    }
}

impl Decode for TreeDecoder {
    fn decode(&self, text: &[u8]) -> Result<Parsed, Cause> {
        let record = (self.syntax)(text, &self.notation)?;
        match self.usual_fields(&record) {
            Some(fields) => self.read(&record, fields),
            None => self.read_alone(&record),
        }
    }

    fn fields<'a>(
        &'a self,
        text: &'a [u8],
        _: &Decoded,
        notation: &Notation,
    ) -> Vec<RecordField<'a>> {
        let Ok(record) = &(self.syntax)(text, notation) else {
            return Vec::new();
        };
        let usual = self.usual_fields(record);
        let has_own = usual.is_none() && grid_in_value(record, notation).is_err();
        let own = has_own
            .then(|| self.choose(std::slice::from_ref(record)).ok()?)
            .flatten();
        fields_of(text, record, &self.names, usual.or(own.as_ref()), notation)
    }
}
