//! The minlex form of a 9x9 grid: the least of the 3,359,232 arrangements of its cells, read row
//! by row with its digits named in order of appearance, and blanks lowest.
//!
//! The form is built a row at a time, keeping only the arrangements that tie so far. An
//! [`Arrangement`] leaves open what no given has decided yet, so a sparse grid has few of them.

use super::arrangement::{Arrangement, Orientations};
use super::search::MinlexSearch;
use super::solved;
use crate::grid::nine::Grid;

/// The minlex form of a grid, which is canonical. Two grids are equivalent exactly when their forms
/// are equal.
///
/// ```
/// let grid: sudoku_bench::Grid =
///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..".parse()?;
/// assert_eq!(grid.shuffled(7).canonical().grid(), grid.canonical().grid());
/// assert_eq!(grid.canonical().symmetries(), 1);
/// # Ok::<(), sudoku_bench::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Canonical {
    grid: Grid,
    symmetries: u32,
    arrangement: Arrangement,
}

impl Canonical {
    /// The least equivalent grid, read row by row with blanks lowest.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many arrangements of the cells give that grid: 1 unless the grid is symmetric, and all
    /// 3,359,232 for the empty one.
    pub fn symmetries(&self) -> u32 {
        self.symmetries
    }

    /// Moves and relabels another grid in the same way. This turns a solution of the puzzle into
    /// one of its form.
    #[must_use]
    pub fn apply(&self, other: &Grid) -> Grid {
        self.arrangement.with_all_labels().apply(other)
    }
}

impl Grid {
    /// The minlex form: the same grid for all that differ from this one only by transposition, the
    /// order of bands, stacks, rows and columns, and the names of the digits.
    pub fn canonical(&self) -> Canonical {
        let orientations = Orientations::of(self);
        let mut search = start(self, &orientations);
        while search.tied[0].rows_placed() < 9 {
            search.offer_next_rows();
            search.take_least();
        }
        let arrangement = search.tied[0];
        Canonical {
            grid: arrangement.apply(self),
            symmetries: search.tied.iter().map(Arrangement::stands_for).sum(),
            arrangement,
        }
    }
}

fn start<'a>(grid: &Grid, orientations: &'a Orientations) -> MinlexSearch<'a> {
    let mut search = MinlexSearch::new(grid, orientations);
    if search.has_clash {
        Arrangement::push_every_column_order(orientations, &mut search.tied);
    } else if grid.clues() == 81 {
        solved::place_two_rows(&mut search);
    } else {
        search.tied.extend([false, true].map(Arrangement::open));
    }
    search
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_placeholder_grid_keeps_few_ties() {
        for text in ["1".repeat(81), "123456789".repeat(9), "111222333".repeat(9)] {
            let grid: Grid = text.parse().unwrap();
            let orientations = Orientations::of(&grid);
            let mut search = start(&grid, &orientations);
            for _ in 0..9 {
                search.offer_next_rows();
                search.take_least();
                assert!(search.tied.len() <= 6 * 1296, "{text}");
            }
        }
    }
}
