//! Equivalent puzzles: the same puzzle to logic, another to a solver that depends on order.

use crate::puzzle::Grid;
use crate::support::rng::{Purpose, Rng};

impl Grid {
    /// An equivalent grid, chosen by `seed`: digits relabelled; rows, columns, bands and stacks
    /// reordered; and perhaps transposed. It has as many solutions, and needs the same logic.
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        shuffled(self, &mut Rng::new(seed, Purpose::Shuffle, 0))
    }
}

/// Relabels the digits, reorders rows, columns, bands and stacks, and may transpose.
pub fn shuffled(grid: &Grid, rng: &mut Rng) -> Grid {
    // A seed's result depends on the order of these draws.
    let rows = line_order(rng);
    let columns = line_order(rng);
    let is_transposed = rng.below(2) == 1;
    // Exchanging the two strides transposes, with no test for each cell.
    let (row_step, column_step) = if is_transposed { (1, 9) } else { (9, 1) };
    // The label of a blank stays 0.
    let mut labels: [u8; 10] = std::array::from_fn(|digit| digit as u8);
    rng.shuffle(&mut labels[1..]);
    let mut result = Grid::EMPTY;
    for (cells, row) in result.0.chunks_exact_mut(9).zip(rows) {
        for (cell, column) in cells.iter_mut().zip(columns) {
            let digit = grid.0[row * row_step + column * column_step];
            *cell = labels[usize::from(digit)];
        }
    }
    result
}

/// An order of nine lines that keeps each three together.
pub fn line_order(rng: &mut Rng) -> [usize; 9] {
    let within: [[usize; 3]; 3] = std::array::from_fn(|_| rng.permutation());
    let groups: [usize; 3] = rng.permutation();
    std::array::from_fn(|line| groups[line / 3] * 3 + within[line / 3][line % 3])
}
