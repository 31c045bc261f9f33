//! Searches random sparse boards for the one on which each SIMD strategy guesses most.
//!
//! cargo run --release --example sparse_boards -- 4000000

use rand_pcg::{Pcg64Mcg, rand_core::Rng};
use sudoku_bench::{Grid, Limits, Puzzle, Strategy};

/// From 8 to 27 random givens that do not clash.
fn sparse_board(rng: &mut Pcg64Mcg) -> Puzzle {
    let mut below = |bound: u64| rng.next_u64() % bound;
    let (givens, mut board) = (
        8 + below(20) as usize,
        Puzzle::new(Grid::EMPTY).expect("no givens, no clash"),
    );
    while board.clues() < givens {
        let mut digits = *board.digits();
        digits[below(81) as usize] = 1 + below(9) as u8;
        board = Grid::from_digits(digits)
            .and_then(|grid| Puzzle::new(grid).ok())
            .unwrap_or(board);
    }
    board
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: usize = std::env::args()
        .nth(1)
        .map_or(Ok(100_000), |text| text.parse())?;
    for name in ["simd", "simd-batch"] {
        let (mut solver, mut rng, mut outcomes) = (
            Strategy::named(name)?.solver(),
            Pcg64Mcg::new(1),
            Vec::new(),
        );
        let mut worst = (0, Grid::EMPTY);
        for done in (0..count).step_by(1000) {
            let boards: Vec<_> = (done..count)
                .take(1000)
                .map(|_| sparse_board(&mut rng))
                .collect();
            solver.solve_batch(&boards, &Limits::default(), &mut outcomes);
            worst = outcomes
                .iter()
                .zip(&boards)
                .map(|(outcome, board)| (outcome.guesses, **board))
                .fold(worst, Ord::max);
        }
        println!("{name}: {} guesses on {}", worst.0, worst.1);
    }
    Ok(())
}
