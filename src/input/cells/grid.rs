//! Grids from the cells that a notation has read.

use super::diagnosis::{bad_cell, wrong_count};
use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, Grid, Pencilmarks};
use crate::input::cause::Cause;

/// What a record holds.
pub struct Parsed {
    pub grid: AnyGrid,
    /// The solution stored beside the puzzle, or why that cannot be read.
    pub solution: Option<Result<AnyGrid, Cause>>,
}

impl From<AnyGrid> for Parsed {
    #[inline]
    fn from(grid: AnyGrid) -> Self {
        Self {
            grid,
            solution: None,
        }
    }
}

impl Notation {
    /// A whole grid whose cells run together, or the 729 signs of pencilmarks.
    #[inline]
    pub fn packed(&self, text: &[u8]) -> Option<AnyGrid> {
        // Digits and dots are the usual signs, and have a vectorised reader.
        if self.is_nine()
            && let Ok(signs) = text.try_into()
            && let Some(grid) = Grid::from_ascii(signs)
        {
            return Some(grid.into());
        }
        if !self.is_count_of_a_grid(text.len()) {
            return None;
        }
        let cells: Option<Vec<_>> = text.iter().map(|&sign| self.cell(sign)).collect();
        self.grid(&cells?).ok()
    }

    pub fn is_count_of_a_grid(&self, cells: usize) -> bool {
        cells == self.cells() || (self.is_nine() && cells == Pencilmarks::SIGNS)
    }

    /// The grid of these cells, or why they make none.
    pub fn grid(&self, cells: &[u8]) -> Result<AnyGrid, Cause> {
        if let Some(grid) = AnyGrid::from_digits(self.shape(), cells) {
            return Ok(grid);
        }
        if !self.is_count_of_a_grid(cells.len()) {
            return Err(wrong_count(cells.len(), self));
        }
        match cells
            .iter()
            .position(|&cell| usize::from(cell) > self.side())
        {
            Some(at) => Err(bad_cell(at, &format!("'{}'", cells[at]), self).into()),
            None => pencilmarks(cells),
        }
    }
}

#[inline]
pub fn is_full(grid: &AnyGrid) -> bool {
    grid.clues() == grid.digits().len()
}

/// Each cell has nine signs, and each of those is its own digit or a blank.
fn pencilmarks(signs: &[u8]) -> Result<AnyGrid, Cause> {
    let mut candidates = [0; 81];
    for (at, &sign) in signs.iter().enumerate() {
        let digit = at % 9 + 1;
        if usize::from(sign) == digit {
            candidates[at / 9] |= 1 << (digit - 1);
        } else if sign != 0 {
            let place = at + 1;
            return Err(format!("pencilmark {place} is '{sign}', not {digit} or a blank").into());
        }
    }
    with_candidates(candidates)
}

/// The puzzle with these sets of digits, of which the lowest bit is the digit 1.
pub fn with_candidates(candidates: [u16; 81]) -> Result<AnyGrid, Cause> {
    let marks = Pencilmarks::from_candidates(candidates).ok_or("a candidate is above 9")?;
    Ok(marks.into())
}
