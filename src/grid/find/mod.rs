//! Finds the grids in any text: a program's output, a model's reply, or a field of a record.
//!
//! A text is cut into `words`. Words of cells that follow each other make `runs`, and a `line` has
//! whole grids and rows among those. Rows are put on a `stack` until a line of prose parts them.
//! Nothing is padded or cut to make a grid, and whatever is no grid is passed over.
//!
//! ```text
//! Puzzle 7: .1..2..4...2....        a whole grid
//!     1 2 3 4                       the numbers of the columns
//! 1 | 4 1 2 3 | 1                   a row, with its number on both sides
//! ```

mod boxed;
pub mod drawn;
mod found;
pub mod line;
mod runs;
mod stack;
#[cfg(test)]
mod tests;
mod words;
mod wrapped;

pub use found::FoundGrid;

use super::notation::Notation;
use line::{Line, LineKind};
use stack::Stack;
use wrapped::WrappedArray;

/// The grids of a text, in the order in which they end. They may have blanks and clashing digits.
pub fn grids_in(text: &[u8], notation: &Notation) -> Vec<FoundGrid> {
    let mut grids = Vec::new();
    let mut stack = Stack::new(notation);
    let mut array = WrappedArray::default();
    for bytes in words::lines(text) {
        let line = Line::read(text, bytes.clone(), notation);
        let wrapped = array.add(&text[bytes], &line, notation);
        match line.kind {
            LineKind::Rows => stack.push(line.rows),
            LineKind::Blank => stack.end_paragraph(),
            LineKind::Rule => {}
            LineKind::Other => stack.take_grids(&mut grids),
        }
        if let Some(wrapped) = wrapped {
            stack.take_grids(&mut grids);
            grids.push(wrapped);
        }
        grids.extend(line.grids);
    }
    stack.take_grids(&mut grids);
    grids
}
