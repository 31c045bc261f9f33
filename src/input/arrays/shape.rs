//! What a parsed value was meant as, judged loosely enough that a damaged grid is still a grid.

use super::brackets::{Node, Value};
use crate::input::cells::{HALF_GRID, SIDE, count_cells, is_grid_like, is_lone_cell};
use crate::input::roles::names_a_puzzle;
use std::ops::RangeInclusive;

/// Any text this short is a cell, if perhaps a bad one.
const MAX_BYTES_OF_A_CELL: usize = 2;

/// A string is a row if it is short, and has nine cells give or take two.
const MAX_BYTES_OF_A_ROW: usize = 31;
const CELLS_OF_A_ROW: RangeInclusive<usize> = SIDE - 2..=SIDE + 2;

/// Fewer cells than this make no row, and fewer rows no grid.
const MIN_PARTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Cell,
    Row,
    Grid,
    /// Named fields, one of them a puzzle.
    Entry,
    /// It has grids or entries somewhere inside.
    Holder,
    Other,
}

impl Shape {
    pub fn of(node: &Node<'_>) -> Self {
        match &node.value {
            Value::Word(text) | Value::Quoted(text) if is_cell(text) => Self::Cell,
            Value::Word(text) | Value::Quoted(text) if is_grid_like(text) => Self::Grid,
            Value::Quoted(text) if is_row(text) => Self::Row,
            Value::Word(_) | Value::Quoted(_) => Self::Other,
            Value::Group(nodes) if is_object(nodes) => Self::of_object(nodes),
            Value::Group(nodes) => Self::of_list(nodes),
        }
    }

    /// Whether there are puzzles inside it, as opposed to its being one.
    pub fn has_puzzles_inside(self) -> bool {
        matches!(self, Self::Entry | Self::Holder)
    }

    pub fn is_or_has_puzzle(self) -> bool {
        self == Self::Grid || self.has_puzzles_inside()
    }

    fn of_object(members: &[Node<'_>]) -> Self {
        let shapes: Vec<_> = members.iter().map(Self::of).collect();
        if shapes.iter().any(|shape| shape.has_puzzles_inside()) {
            Self::Holder
        } else if shapes.contains(&Self::Grid) || members.iter().any(is_string_named_puzzle) {
            Self::Entry
        } else {
            Self::Other
        }
    }

    fn of_list(items: &[Node<'_>]) -> Self {
        let shapes: Vec<_> = items.iter().map(Self::of).collect();
        if Self::Row.is_most_of(&shapes) {
            Self::Grid
        } else if shapes.iter().any(|shape| shape.is_or_has_puzzle()) {
            Self::Holder
        } else if !Self::Cell.is_most_of(&shapes) {
            Self::Other
        } else if items.len() > HALF_GRID {
            Self::Grid
        } else {
            Self::Row
        }
    }

    fn is_most_of(self, shapes: &[Self]) -> bool {
        let count = shapes.iter().filter(|&&shape| shape == self).count();
        count >= MIN_PARTS && count * 2 >= shapes.len()
    }
}

fn is_cell(text: &[u8]) -> bool {
    text.len() <= MAX_BYTES_OF_A_CELL || is_lone_cell(text)
}

fn is_row(text: &[u8]) -> bool {
    text.len() <= MAX_BYTES_OF_A_ROW && CELLS_OF_A_ROW.contains(&count_cells(text))
}

/// The kind of bracket says nothing, as C writes its lists in braces.
fn is_object(nodes: &[Node<'_>]) -> bool {
    let members = nodes.iter().filter(|node| node.is_member()).count();
    members * 2 > nodes.len()
}

fn is_string_named_puzzle(node: &Node<'_>) -> bool {
    matches!(node.value, Value::Quoted(_)) && names_a_puzzle(&node.name())
}
