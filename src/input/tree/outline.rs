//! Which parts of a value are grids, judged loosely enough that a damaged grid is still one.
//!
//! Each part is judged once, from its children, so the work is linear however deep the value is.

use super::grid::{cell_of, grid_in_value};
use super::roles::Holds;
use super::value::Value;
use crate::grid::Shape;
use crate::grid::notation::Notation;

/// Any text this short is a cell, if perhaps a bad one.
const MAX_BYTES_OF_A_CELL: usize = 2;

/// Fewer cells than this make no row, and fewer rows no grid.
const MIN_PARTS: usize = 3;

/// An array with the cells of more grids than this is other data. Pencilmarks take nine.
const MAX_GRIDS_IN_AN_ARRAY: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridPart {
    Cell,
    Row,
    /// It may still be other data, such as a mask of ones and zeros.
    Whole,
    None,
}

pub struct Outline<'v, 'a> {
    pub value: &'v Value<'a>,
    pub part: GridPart,
    /// What the value itself is.
    pub holds: Holds,
    /// The most that it, or any value inside it, holds.
    pub within: Holds,
    pub children: Vec<Self>,
}

impl<'v, 'a> Outline<'v, 'a> {
    pub fn of(value: &'v Value<'a>, notation: &Notation) -> Self {
        let children: Vec<_> = value.children().map(|it| Self::of(it, notation)).collect();
        let part = part_of(value, &children, notation);
        let holds = match part {
            GridPart::Whole if !is_other_data(&children, notation) => {
                Holds::of(&grid_in_value(value, notation))
            }
            _ => Holds::Other,
        };
        let within = match holds {
            Holds::Other if has_cell_members(value, notation) => Holds::Puzzle,
            Holds::Other => children.iter().map(|it| it.within).max().unwrap_or(holds),
            _ => holds,
        };
        Self {
            value,
            part,
            holds,
            within,
            children,
        }
    }

    pub fn is_grid(&self) -> bool {
        self.holds != Holds::Other
    }

    /// Whether it is a grid or has one inside.
    pub fn has_grids(&self) -> bool {
        self.within != Holds::Other
    }
}

fn part_of(value: &Value<'_>, children: &[Outline<'_, '_>], notation: &Notation) -> GridPart {
    let are_mostly = |part: GridPart| {
        let count = children.iter().filter(|child| child.part == part).count();
        count >= MIN_PARTS && count * 2 >= children.len()
    };
    let text = value.text().unwrap_or_default();
    match value {
        Value::List(_) if are_mostly(GridPart::Row) => GridPart::Whole,
        Value::List(_)
            if !are_mostly(GridPart::Cell) || children.iter().any(Outline::has_grids) =>
        {
            GridPart::None
        }
        Value::List(items) if items.len() > notation.half_grid() => GridPart::Whole,
        Value::List(_) => GridPart::Row,
        // pandas may write a row as `{"0": 5, "1": 3, ...}`.
        Value::Object(members)
            if members.len() == notation.side()
                && value.is_numbered()
                && are_mostly(GridPart::Cell) =>
        {
            GridPart::Row
        }
        Value::Object(_) | Value::Statements(_) => GridPart::None,
        Value::Number(number) if number.abs() < 100.0 => GridPart::Cell,
        Value::Number(_) => GridPart::None,
        _ if text.len() <= MAX_BYTES_OF_A_CELL || notation.is_lone_cell(text) => GridPart::Cell,
        _ if notation.is_grid_like(text) => GridPart::Whole,
        Value::Text(_) if notation.is_row_like(text) => GridPart::Row,
        _ => GridPart::None,
    }
}

/// Whether an object has a member for each cell of a grid or two, or nearly.
pub fn has_cell_members(value: &Value<'_>, notation: &Notation) -> bool {
    let cells = value
        .members()
        .iter()
        .filter_map(|member| cell_of(&member.value, notation));
    let most = 2 * notation.cells() + notation.side();
    (notation.nearly_all_cells() + 1..=most).contains(&cells.count())
}

/// Whether an array that is shaped like a grid is rather a mask of ones and zeros, or has numbers
/// such as times.
fn is_other_data(items: &[Outline<'_, '_>], notation: &Notation) -> bool {
    let loose = items
        .iter()
        .filter(|item| !item.value.is_group() && item.part != GridPart::Row);
    let in_rows = items.iter().flat_map(|item| &item.children);
    let leaves: Vec<_> = loose.chain(in_rows).map(|leaf| leaf.value).collect();
    let cells = || leaves.iter().map(|leaf| cell_of(leaf, notation));
    let is_mask = cells().all(|cell| cell <= Some(1))
        && cells().filter(|&cell| cell == Some(1)).count() > notation.side();
    let strays: Vec<_> = leaves
        .iter()
        .filter(|leaf| cell_of(leaf, notation).is_none())
        .collect();
    let has_many_strays = strays.len() > notation.max_strays() && strays.len() * 10 > leaves.len();
    // A constant such as `E` for every blank makes a damaged grid, and so does another size.
    let is_constant = || {
        let first = strays[0].shown();
        strays.len() < leaves.len() && strays.iter().all(|stray| stray.shown() == first)
    };
    let side = leaves.len().isqrt() + 1;
    let is_digit = |stray: &&&&Value<'_>| stray.shown().parse().is_ok_and(|it: usize| it <= side);
    let is_other_size = || {
        (notation.side() + 2..=Shape::MAX_SIDE + 1).contains(&side)
            && !strays.is_empty()
            && strays.iter().filter(is_digit).count() * 5 > strays.len() * 4
    };
    let is_too_long = leaves.len() > MAX_GRIDS_IN_AN_ARRAY * notation.cells();
    is_mask || ((is_too_long || has_many_strays && !is_constant()) && !is_other_size())
}
