//! A program's output as plain text, and the grids in it.

use crate::grid::find::grids_in;
use crate::grid::notation::{Alphabet, Notation};
use crate::grid::{AnyGrid, PuzzleKind, Shape};

/// A grid as a program printed it. It may have blanks, and its digits may clash.
#[derive(Clone)]
pub struct PrintedGrid {
    pub grid: AnyGrid,
    /// The line where it ends, from 0.
    pub line: usize,
}

/// Pencilmarks are only ever the puzzle's echo, and are left out.
pub fn printed_grids(output: &str, shape: Shape) -> Vec<PrintedGrid> {
    let output = output.as_bytes();
    let line_ends: Vec<_> = memchr::memchr_iter(b'\n', output).collect();
    let found = grids_in(output, &Notation::new(shape, Alphabet::FromOne)).into_iter();
    found
        .filter(|found| found.grid.kind() != PuzzleKind::Pencilmarks)
        .map(|found| PrintedGrid {
            line: line_ends.partition_point(|&end| end < found.bytes.end),
            grid: found.grid,
        })
        .collect()
}

/// The output as text, without colour codes: `ESC[1;32m` holds digits that are no cells.
pub fn plain_text(output: &[u8]) -> String {
    const ESCAPE: char = '\x1b';
    let text = String::from_utf8_lossy(output);
    // Stripping also drops control characters, which may be all that separates two fields.
    if text.contains(ESCAPE) {
        anstream::adapter::strip_str(&text).to_string()
    } else {
        text.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_codes_hold_no_cells_and_a_grid_is_on_its_last_line() {
        let rows = ["4 1 2 3", "2 3 1 4", "1 4 3 2", "3 2 4 1"];
        for row in [
            |row: &str| format!("\u{1b}[1;32m{row}\u{1b}[0m\n"),
            |row: &str| row.replace(' ', "\u{1b}(B\u{1b}[m ") + "\n",
        ] {
            let output = plain_text(rows.map(row).concat().as_bytes());
            let grids = printed_grids(&output, "2x2".parse().unwrap());
            let found: Vec<_> = grids
                .iter()
                .map(|it| (it.grid.to_string(), it.line))
                .collect();
            assert_eq!(found, [("4123231414323241".to_owned(), 3)]);
        }
    }
}
