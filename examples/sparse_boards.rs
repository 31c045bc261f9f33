//! Searches random sparse boards for the one on which each SIMD strategy guesses most.
//!
//! cargo run --release --example sparse_boards -- 4000000

mod boards;

use rand_pcg::Pcg64Mcg;
use sudoku_bench::{Grid, Limits, Strategy};

const BATCH: usize = 1000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count: usize = std::env::args()
        .nth(1)
        .map_or(Ok(100_000), |text| text.parse())?;
    for name in ["simd", "simd-batch"] {
        let mut solver = Strategy::named(name)?.solver();
        let mut rng = Pcg64Mcg::new(1);
        let mut outcomes = Vec::new();
        let (mut most_guesses, mut worst) = (0, Grid::EMPTY);
        for done in (0..count).step_by(BATCH) {
            let size = BATCH.min(count - done);
            let batch: Vec<_> = (0..size).map(|_| boards::sparse(&mut rng)).collect();
            solver.solve_batch(&batch, &Limits::default(), &mut outcomes);
            for (board, outcome) in batch.iter().zip(&outcomes) {
                if outcome.guesses > most_guesses {
                    (most_guesses, worst) = (outcome.guesses, **board);
                }
            }
        }
        println!("{name}: {most_guesses} guesses on {worst}");
    }
    Ok(())
}
