//! Random boards for the examples that test the solvers.

use rand_pcg::{Pcg64Mcg, rand_core::Rng};
use sudoku_bench::{Grid, Puzzle};

pub fn below(bound: usize, rng: &mut Pcg64Mcg) -> usize {
    (rng.next_u64() % bound as u64) as usize
}

/// The board with a random digit in a random cell, unless that clashes.
pub fn with_random_given(board: &Puzzle, rng: &mut Pcg64Mcg) -> Puzzle {
    let mut digits = *board.digits();
    digits[below(81, rng)] = 1 + below(9, rng) as u8;
    let changed = Grid::from_digits(digits).and_then(|grid| Puzzle::new(grid).ok());
    changed.unwrap_or(*board)
}

/// From 8 to 27 random givens that do not clash.
pub fn sparse(rng: &mut Pcg64Mcg) -> Puzzle {
    let givens = 8 + below(20, rng);
    let mut board = Puzzle::new(Grid::EMPTY).expect("no givens, no clash");
    while board.clues() < givens {
        board = with_random_given(&board, rng);
    }
    board
}
