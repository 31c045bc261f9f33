//! Chooses where an input's records have their puzzles and solutions, from the first of them.

use super::cell_runs::{self, ColumnSurvey};
use super::grid::{cell_of, grid_in_value};
use super::outline::Outline;
use super::paths::{self, PathStep, follow};
use super::roles::{self, Holds, NamedField};
use super::value::Value;
use crate::grid::AnyGrid;
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::cells::diagnosis::{bad_cell, quoted};
use crate::input::options::Wanted;
use std::collections::HashMap;

pub const RECORDS_TO_JUDGE: usize = 64;

/// A wider record has no field for each cell. It is well over the cells of two grids.
const MAX_WIDTH: usize = 4096;

/// Where a record has a grid.
#[derive(Clone)]
pub enum GridPlace {
    At(Vec<PathStep>),
    /// One field for each cell, in a record of `width` fields.
    Cells {
        steps: Vec<PathStep>,
        width: usize,
    },
}

#[derive(Clone)]
pub struct ChosenField {
    pub place: GridPlace,
    pub field: NamedField,
}

#[derive(Clone)]
pub struct ChosenFields {
    pub puzzle: ChosenField,
    pub solution: Option<ChosenField>,
}

/// What to make of two fields that start with the same puzzle, if neither is named `puzzle`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    FirstWins,
    /// Columns such as `before` and `after` may differ further down.
    Compete,
}

/// What the first records show of one place.
struct PlaceSurvey {
    chosen: ChosenField,
    held: Vec<Holds>,
    /// Its first grid whose givens do not clash.
    example: Option<AnyGrid>,
}

/// The same for every place that any of them has, in the order in which they first come.
pub struct RecordSurvey {
    places: Vec<PlaceSurvey>,
    /// Whether most records are a grid, and nothing else.
    pub are_bare: bool,
}

impl RecordSurvey {
    /// `names` are those of the items, if the records are rows under a header.
    pub fn of(records: &[Value<'_>], names: &[String], notation: &Notation) -> Self {
        let mut places = Vec::new();
        let mut by_path = HashMap::new();
        let mut bare = 0;
        for record in records {
            let outline = Outline::of(record, notation);
            bare += usize::from(!record.is_group() || outline.is_grid());
            for slot in paths::slots(&outline, names, notation) {
                // The columns of a table may share a name, and the members of an object may move.
                let column = slot.steps[0]
                    .index_in(record, notation)
                    .filter(|_| !names.is_empty());
                let index = *by_path
                    .entry((slot.field.path.clone(), column))
                    .or_insert(places.len());
                if index == places.len() {
                    let chosen = ChosenField {
                        place: GridPlace::At(slot.steps),
                        field: slot.field,
                    };
                    places.push(PlaceSurvey {
                        chosen,
                        held: Vec::new(),
                        example: None,
                    });
                }
                let place = &mut places[index];
                place.held.push(slot.outline.holds);
                if place.example.is_none() && slot.outline.is_grid() {
                    let grid = grid_in_value(slot.outline.value, notation).ok();
                    place.example = grid.filter(|grid| !grid.has_clash());
                }
            }
        }
        let mut survey = Self {
            places,
            are_bare: bare * 2 > records.len(),
        };
        for run in cell_fields(records, names, notation) {
            survey.put_in_place_of_its_cells(run);
        }
        for place in &mut survey.places {
            place.chosen.field.holds = Holds::mostly(&place.held);
        }
        survey
    }

    fn put_in_place_of_its_cells(&mut self, run: PlaceSurvey) {
        let GridPlace::Cells { steps, .. } = &run.chosen.place else {
            return;
        };
        let labels: Vec<_> = steps.iter().map(PathStep::label).collect();
        let is_cell = |place: &PlaceSurvey| {
            matches!(place.chosen.place, GridPlace::At(_))
                && labels.contains(&place.chosen.field.path)
        };
        let first = self.places.iter().position(is_cell).unwrap_or(0);
        self.places.retain(|place| !is_cell(place));
        self.places.insert(first, run);
        self.are_bare = false;
    }

    pub fn has_grids(&self) -> bool {
        self.places
            .iter()
            .any(|place| place.chosen.field.holds_grid())
    }

    pub fn has_cell_fields(&self) -> bool {
        self.places
            .iter()
            .any(|place| matches!(place.chosen.place, GridPlace::Cells { .. }))
    }

    pub fn choose(&self, wanted: &Wanted, repeats: Repeats) -> Result<ChosenFields, Cause> {
        let fields: Vec<_> = self
            .places
            .iter()
            .map(|it| it.chosen.field.clone())
            .collect();
        let contenders = self.distinct(roles::contenders(&fields, wanted)?, repeats);
        let puzzle = roles::only(&fields, &contenders)?;
        let solution = roles::solution_of(&fields, puzzle, wanted)?;
        let chosen = |index: usize| self.places[index].chosen.clone();
        Ok(ChosenFields {
            puzzle: chosen(puzzle),
            solution: solution.map(chosen),
        })
    }

    /// Data sets often have a puzzle twice, in a prompt and as an array. That leaves nothing to
    /// choose, and neither does its canonical form, or a rival that never holds a sound grid.
    fn distinct(&self, mut contenders: Vec<usize>, repeats: Repeats) -> Vec<usize> {
        let example = |index: usize| self.places[index].example.as_ref();
        let sound = contenders
            .iter()
            .filter_map(|&index| Some((index, example(index)?)));
        let is_plain = |index: usize| self.places[index].chosen.field.path == "puzzle";
        let first = sound.min_by_key(|&(index, _)| !is_plain(index));
        if let Some((first, puzzle)) = first.filter(|_| contenders.len() > 1) {
            let canonical = puzzle
                .as_nine()
                .map(|grid| AnyGrid::from(*grid.canonical().grid()));
            let is_rival = |grid: &AnyGrid| match grid == puzzle {
                true => repeats == Repeats::Compete && !is_plain(first),
                false => Some(grid) != canonical.as_ref(),
            };
            contenders.retain(|&index| index == first || example(index).is_some_and(is_rival));
        }
        contenders
    }
}

/// The grids that have a field for each cell, in records that have names or further fields.
fn cell_fields(records: &[Value<'_>], names: &[String], notation: &Notation) -> Vec<PlaceSurvey> {
    let mut by_width: Vec<_> = records.iter().collect();
    by_width.sort_by_key(|record| record.child_count());
    let Some(&usual) = by_width.get(records.len() / 2) else {
        return Vec::new();
    };
    let width = usual.child_count();
    let is_plain_array = names.is_empty() && usual.items().len() == notation.cells();
    if !(notation.cells()..=MAX_WIDTH).contains(&width) || is_plain_array {
        return Vec::new();
    }
    let steps = paths::steps_in(usual, names);
    let column = |step: &PathStep| {
        let values = records
            .iter()
            .filter_map(|record| follow(record, std::slice::from_ref(step), notation));
        let cells = values.filter_map(|value| cell_of(value, notation)).count();
        ColumnSurvey {
            name: match step {
                PathStep::Member { .. } => step.label(),
                _ => String::new(),
            },
            holds_cells: cells > 0 && cells * 2 >= records.len(),
        }
    };
    let columns: Vec<_> = steps.iter().map(column).collect();
    let survey = |order: Vec<usize>| {
        let steps: Vec<_> = order.iter().map(|&index| steps[index].clone()).collect();
        let grids: Vec<_> = records
            .iter()
            .map(|it| grid_of_cells(it, &steps, width, notation))
            .collect();
        PlaceSurvey {
            held: grids.iter().map(Holds::of).collect(),
            example: grids.into_iter().flatten().find(|grid| !grid.has_clash()),
            chosen: ChosenField {
                field: NamedField::new(&steps[0].label(), Holds::Other),
                place: GridPlace::Cells { steps, width },
            },
        }
    };
    cell_runs::grids_among(&columns, notation.cells())
        .into_iter()
        .map(survey)
        .collect()
}

pub fn grid_of_cells(
    record: &Value<'_>,
    steps: &[PathStep],
    width: usize,
    notation: &Notation,
) -> Result<AnyGrid, Cause> {
    // Without keys, nothing shows which cells have moved.
    if !matches!(record, Value::Object(_)) && record.child_count() != width {
        return Err(format!("{} fields, expected {width}", record.child_count()).into());
    }
    let mut cells = Vec::with_capacity(steps.len());
    for (at, step) in steps.chunks(1).enumerate() {
        let value = follow(record, step, notation).ok_or_else(|| no_field(&step[0].label()))?;
        let stray = || bad_cell(at, &quoted(value.shown().as_bytes()), notation);
        cells.push(cell_of(value, notation).ok_or_else(stray)?);
    }
    notation.grid(&cells)
}

pub fn no_field(path: &str) -> String {
    format!("the record has no field {}", quoted(path.as_bytes()))
}
