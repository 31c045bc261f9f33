//! What a value was meant as, judged loosely enough that a damaged grid is still a grid.

use super::{Member, Value};
use crate::input::notation::Notation;
use crate::input::roles::{Holds, names_a_puzzle};
use crate::input::to_grid;

/// Any text this short is a cell, if perhaps a bad one.
const MAX_BYTES_OF_A_CELL: usize = 2;

/// The text of a row takes at most this for each cell, with its spaces and walls.
const MAX_BYTES_IN_A_ROW: usize = 4;

/// Fewer cells than this make no row, and fewer rows no grid.
const MIN_PARTS: usize = 3;

/// An array with the cells of more grids than this is other data. Pencilmarks take nine.
const MAX_GRIDS_IN_AN_ARRAY: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Cell,
    Row,
    Grid,
    /// Named fields, one of them a puzzle.
    Entry,
    /// It has grids or entries somewhere inside.
    Holder,
    Other,
}

impl Look {
    pub fn of(value: &Value<'_>, notation: &Notation) -> Self {
        let text = value.text().unwrap_or_default();
        match value {
            Value::List(items) => Self::of_list(items, notation),
            Value::Object(members) => match Self::of_object(members, notation) {
                Self::Row if !value.is_numbered() => Self::Other,
                look => look,
            },
            Value::Number(number) if number.abs() < 100.0 => Self::Cell,
            Value::Number(_) => Self::Other,
            _ if text.len() <= MAX_BYTES_OF_A_CELL || notation.is_lone_cell(text) => Self::Cell,
            _ if notation.is_grid_like(text) => Self::Grid,
            Value::Text(_) if is_row(text, notation) => Self::Row,
            _ => Self::Other,
        }
    }

    /// Whether there are puzzles inside it, as opposed to its being one.
    pub fn has_puzzles_inside(self) -> bool {
        matches!(self, Self::Entry | Self::Holder)
    }

    pub fn is_or_has_puzzle(self) -> bool {
        self == Self::Grid || self.has_puzzles_inside()
    }

    fn of_object(members: &[Member<'_>], notation: &Notation) -> Self {
        let looks: Vec<_> = members
            .iter()
            .map(|member| Self::of(&member.value, notation))
            .collect();
        let is_named_grid = |(member, look): (&Member<'_>, &Self)| {
            *look == Self::Grid && names_a_puzzle(&member.name())
        };
        if members.iter().zip(&looks).any(is_named_grid) {
            Self::Entry
        } else if looks.iter().any(|look| look.has_puzzles_inside()) {
            Self::Holder
        } else if looks.contains(&Self::Grid)
            || members.iter().any(is_string_named_puzzle)
            || has_cell_members(members, notation)
        {
            Self::Entry
        } else if Self::Cell.is_most_of(&looks) && members.len() == notation.side() {
            Self::Row
        } else {
            Self::Other
        }
    }

    fn of_list(items: &[Value<'_>], notation: &Notation) -> Self {
        let looks: Vec<_> = items.iter().map(|item| Self::of(item, notation)).collect();
        if Self::Row.is_most_of(&looks) {
            Self::Grid
        } else if looks.iter().any(|look| look.is_or_has_puzzle()) {
            Self::Holder
        } else if !Self::Cell.is_most_of(&looks) {
            Self::Other
        } else if items.len() > notation.half_grid() {
            Self::Grid
        } else {
            Self::Row
        }
    }

    fn is_most_of(self, looks: &[Self]) -> bool {
        let count = looks.iter().filter(|&&look| look == self).count();
        count >= MIN_PARTS && count * 2 >= looks.len()
    }
}

/// Whether a string is a row, give or take a cell or two.
pub fn is_row(text: &[u8], notation: &Notation) -> bool {
    if text.len() > MAX_BYTES_IN_A_ROW * notation.side() {
        return false;
    }
    let signs = notation.cells_of_row(text);
    let cells = signs
        .iter()
        .filter(|sign| notation.is_lone_cell(sign))
        .count();
    let strays = signs.len() - cells;
    cells.abs_diff(notation.side()) <= notation.max_strays() && strays <= notation.max_strays()
}

pub fn is_string_named_puzzle(member: &Member<'_>) -> bool {
    matches!(member.value, Value::Text(_)) && names_a_puzzle(&member.name())
}

/// Whether an object has a member for each cell of a grid or two, or nearly.
pub fn has_cell_members(members: &[Member<'_>], notation: &Notation) -> bool {
    let cells = members
        .iter()
        .filter_map(|member| to_grid::cell(&member.value, notation));
    let most = 2 * notation.cells() + notation.side();
    (notation.nearly_all_cells() + 1..=most).contains(&cells.count())
}

/// What the value itself is, as a field.
pub fn held_by(value: &Value<'_>, notation: &Notation) -> Holds {
    let is_grid = may_be_grid(value, notation) && Look::of(value, notation) == Look::Grid;
    if !is_grid || is_other_data(value, notation) {
        return Holds::Other;
    }
    Holds::of(&to_grid::from_value(value, notation))
}

/// A quick test, which spares each level of a deep document a look at all that lies below it.
fn may_be_grid(value: &Value<'_>, notation: &Notation) -> bool {
    let items = value.items();
    let is_deep = |item: &Value<'_>| item.children().any(Value::is_group);
    !matches!(value, Value::Object(_))
        && items.len() <= MAX_GRIDS_IN_AN_ARRAY * notation.cells()
        && (items.is_empty() || !items.iter().all(is_deep))
}

/// The most that the value, or any inside it, holds. A puzzle is more than a full grid.
pub fn held_within(value: &Value<'_>, notation: &Notation) -> Holds {
    let mut most = held_by(value, notation);
    if most != Holds::Other {
        return most;
    }
    if has_cell_members(value.members(), notation) {
        return Holds::Puzzle;
    }
    let is_no_number = |child: &&Value<'_>| !matches!(child, Value::Number(_));
    for child in value.children().filter(is_no_number) {
        match held_within(child, notation) {
            Holds::Puzzle => return Holds::Puzzle,
            Holds::FullGrid => most = Holds::FullGrid,
            Holds::Other => {}
        }
    }
    most
}

/// Whether an array that is shaped like a grid is rather a mask of ones and zeros, or has numbers
/// such as times.
fn is_other_data(array: &Value<'_>, notation: &Notation) -> bool {
    let is_row = |item: &&Value<'_>| Look::of(item, notation) == Look::Row;
    let loose = array
        .children()
        .filter(|item| !item.is_group() && !is_row(item));
    let in_rows = array.children().flat_map(Value::children);
    let cells: Vec<_> = loose
        .chain(in_rows)
        .map(|leaf| to_grid::cell(leaf, notation))
        .collect();
    let strays = cells.iter().filter(|cell| cell.is_none()).count();
    let ones = cells.iter().filter(|&&cell| cell == Some(1)).count();
    let is_mask = ones > notation.side() && cells.iter().all(|&cell| cell <= Some(1));
    let has_many_strays = strays > notation.max_strays() && strays * 10 > cells.len();
    is_mask || has_many_strays || cells.len() > MAX_GRIDS_IN_AN_ARRAY * notation.cells()
}

/// A row of a table, such as `["name", puzzle, solution]`.
pub fn is_tuple(value: &Value<'_>, notation: &Notation) -> bool {
    let items = value.items();
    if items
        .iter()
        .any(|item| Look::of(item, notation).has_puzzles_inside())
    {
        return false;
    }
    let held: Vec<_> = items.iter().map(|item| held_by(item, notation)).collect();
    let count = |wanted| held.iter().filter(|&&holds| holds == wanted).count();
    count(Holds::Puzzle) == 1 && count(Holds::FullGrid) <= 1
}
