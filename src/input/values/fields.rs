//! Chooses where an input's records have their puzzles and solutions, by the rule for columns.

use super::Value;
use super::look::held_by;
use super::paths::{self, Step};
use crate::grid::AnyGrid;
use crate::input::cause::Cause;
use crate::input::cell_runs::{self, Column};
use crate::input::diagnosis::{bad_cell, quoted};
use crate::input::notation::Notation;
use crate::input::roles::{self, Field, Holds, Wanted};
use crate::input::to_grid;
use std::collections::HashMap;

pub const RECORDS_TO_JUDGE: usize = 64;

/// Where a record has a grid.
#[derive(Clone)]
pub enum Place {
    At(Vec<Step>),
    /// One field for each cell, in a record of `width` fields.
    Cells {
        steps: Vec<Step>,
        width: usize,
    },
}

#[derive(Clone)]
pub struct Chosen {
    pub place: Place,
    pub field: Field,
}

pub enum Fields {
    /// Each record is a grid, and nothing else.
    None,
    Some {
        puzzle: Chosen,
        solution: Option<Chosen>,
    },
}

/// What the records show of one place.
struct Candidate {
    chosen: Chosen,
    held: Vec<Holds>,
    /// Its first grid whose givens do not clash.
    example: Option<AnyGrid>,
}

impl Fields {
    /// `names` are those of the items, if the records are rows under a header.
    pub fn choose(
        records: &[Value<'_>],
        names: &[String],
        wanted: &Wanted,
        notation: &Notation,
    ) -> Result<Self, Cause> {
        let runs = cell_fields(records, names, notation);
        let is_bare =
            |record: &&Value<'_>| !record.is_group() || held_by(record, notation) != Holds::Other;
        if runs.is_empty() && records.iter().filter(is_bare).count() * 2 > records.len() {
            return Ok(Self::None);
        }
        let mut candidates = candidates(records, names, notation);
        for run in runs {
            put_in_place_of_its_cells(run, &mut candidates);
        }
        for candidate in &mut candidates {
            candidate.chosen.field.holds = Holds::mostly(candidate.held.iter().copied());
        }
        let fields: Vec<_> = candidates
            .iter()
            .map(|one| one.chosen.field.clone())
            .collect();
        let contenders = distinct(roles::contenders(&fields, wanted)?, &candidates);
        let roles = roles::with_solution(&fields, roles::only(&fields, &contenders)?, wanted)?;
        let chosen = |index: usize| candidates[index].chosen.clone();
        Ok(Self::Some {
            puzzle: chosen(roles.puzzle),
            solution: roles.solution.map(chosen),
        })
    }

    /// The end of a form's description. `route` is the keys that lead to the records.
    pub fn description(&self, route: &[String]) -> String {
        let path = |chosen: &Chosen| {
            let mut keys = route.to_vec();
            keys.push(chosen.field.path.clone());
            match &chosen.place {
                Place::At(_) => format!("'{}'", keys.join(".")),
                Place::Cells { steps, .. } => {
                    format!("{} fields from '{}'", steps.len(), keys.join("."))
                }
            }
        };
        match self {
            Self::None if route.is_empty() => String::new(),
            Self::None => format!(", puzzles in '{}'", route.join(".")),
            Self::Some {
                puzzle,
                solution: None,
            } => format!(", puzzles in {}", path(puzzle)),
            Self::Some {
                puzzle,
                solution: Some(solution),
            } => {
                format!(
                    ", puzzles in {}, solutions in {}",
                    path(puzzle),
                    path(solution)
                )
            }
        }
    }
}

/// Every place that any of the records has, in the order in which they first come.
fn candidates(records: &[Value<'_>], names: &[String], notation: &Notation) -> Vec<Candidate> {
    let mut candidates: Vec<Candidate> = Vec::new();
    let mut by_path = HashMap::new();
    for slot in records
        .iter()
        .flat_map(|record| paths::slots(record, names, notation))
    {
        let holds = slot.field.holds;
        let index = *by_path
            .entry(slot.field.path.clone())
            .or_insert(candidates.len());
        if index == candidates.len() {
            candidates.push(Candidate {
                chosen: Chosen {
                    place: Place::At(slot.steps),
                    field: slot.field,
                },
                held: Vec::new(),
                example: None,
            });
        }
        let candidate = &mut candidates[index];
        candidate.held.push(holds);
        if candidate.example.is_none() && holds != Holds::Other {
            let grid = to_grid::from_value(slot.value, notation).ok();
            candidate.example = grid.filter(|grid| !grid.has_clash());
        }
    }
    candidates
}

/// The grids that have a field for each cell, in records that have names or further fields.
fn cell_fields(records: &[Value<'_>], names: &[String], notation: &Notation) -> Vec<Candidate> {
    let mut by_width: Vec<_> = records.iter().collect();
    by_width.sort_by_key(|record| record.child_count());
    let Some(&usual) = by_width.get(records.len() / 2) else {
        return Vec::new();
    };
    let width = usual.child_count();
    let is_plain_array = names.is_empty() && usual.items().len() == notation.cells();
    if width < notation.cells() || is_plain_array {
        return Vec::new();
    }
    let steps = paths::steps_in(usual, names);
    let column = |step: &Step| {
        let values = records
            .iter()
            .filter_map(|record| step.take(record, notation));
        let cells = values
            .filter_map(|value| to_grid::cell(value, notation))
            .count();
        Column {
            name: match step {
                Step::Member { .. } => step.label(),
                _ => String::new(),
            },
            holds_cells: cells > 0 && cells * 2 >= records.len(),
        }
    };
    let columns: Vec<_> = steps.iter().map(column).collect();
    let mut ranges = cell_runs::group(&columns, notation.cells());
    ranges.retain(|range| range.len() > 1);
    let candidate = |range| {
        let order = cell_runs::order(&columns, range);
        let cells: Vec<_> = order.iter().map(|&index| steps[index].clone()).collect();
        let grid = |record| grid_of_cells(record, &cells, width, notation);
        let grids: Vec<_> = records.iter().map(grid).collect();
        Candidate {
            held: grids.iter().map(Holds::of).collect(),
            example: grids.into_iter().flatten().find(|grid| !grid.has_clash()),
            chosen: Chosen {
                field: Field::new(&cells[0].label(), Holds::Other),
                place: Place::Cells {
                    steps: cells,
                    width,
                },
            },
        }
    };
    ranges.into_iter().map(candidate).collect()
}

fn put_in_place_of_its_cells(run: Candidate, candidates: &mut Vec<Candidate>) {
    let Place::Cells { steps, .. } = &run.chosen.place else {
        return;
    };
    let labels: Vec<_> = steps.iter().map(Step::label).collect();
    let is_cell = |one: &Candidate| labels.contains(&one.chosen.field.path);
    let first = candidates.iter().position(is_cell).unwrap_or(0);
    candidates.retain(|one| !is_cell(one));
    candidates.insert(first, run);
}

/// Data sets often have a puzzle twice, in a prompt and as an array. That leaves nothing to choose,
/// and neither does a rival that never holds a sound grid.
fn distinct(mut contenders: Vec<usize>, candidates: &[Candidate]) -> Vec<usize> {
    let example = |index: usize| candidates[index].example.as_ref();
    if let Some(&first) = contenders.iter().find(|&&index| example(index).is_some()) {
        contenders.retain(|&index| {
            index == first || example(index).is_some_and(|grid| Some(grid) != example(first))
        });
    }
    contenders
}

pub fn grid_of_cells(
    record: &Value<'_>,
    steps: &[Step],
    width: usize,
    notation: &Notation,
) -> Result<AnyGrid, Cause> {
    // Without keys, nothing shows which cells have moved.
    if !matches!(record, Value::Object(_)) && record.child_count() != width {
        return Err(format!("{} fields, expected {width}", record.child_count()).into());
    }
    let mut cells = Vec::with_capacity(steps.len());
    for (at, step) in steps.iter().enumerate() {
        let value = step
            .take(record, notation)
            .ok_or_else(|| no_field(&step.label()))?;
        let stray = || bad_cell(at, &quoted(value.shown().as_bytes()), notation);
        cells.push(to_grid::cell(value, notation).ok_or_else(stray)?);
    }
    notation.grid(&cells)
}

pub fn no_field(path: &str) -> String {
    format!("the record has no field {}", quoted(path.as_bytes()))
}
