//! Writes a solver, and races it against two built-in ones.
//!
//! cargo run --release --example own_solver

use sudoku_bench::{Benchmark, Grid, Puzzle, Search, Solver, Stop, Strategy};

/// Works out every cell's candidates afresh, and fills the cell that has the fewest.
struct Recount;

impl Solver for Recount {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        fill(*puzzle.digits(), search)
    }
}

fn candidates(digits: &[u8; 81], cell: usize) -> u16 {
    let (row, column) = (cell / 9, cell % 9);
    let corner = row / 3 * 27 + column / 3 * 3;
    let seen = (0..9).flat_map(|i| [row * 9 + i, i * 9 + column, corner + i / 3 * 9 + i % 3]);
    seen.fold(0b11_1111_1110, |free, peer| free & !(1 << digits[peer]))
}

fn fill(mut digits: [u8; 81], search: &mut Search<'_>) -> Result<(), Stop> {
    let open = (0..81)
        .filter(|&cell| digits[cell] == 0)
        .map(|cell| (cell, candidates(&digits, cell)));
    let Some((cell, mut left)) = open.min_by_key(|(_, left)| left.count_ones()) else {
        return search.solution(|| Grid::from_digits(digits).expect("digits from 1 to 9"));
    };
    while left != 0 {
        digits[cell] = left.trailing_zeros() as u8;
        left &= left - 1;
        if left != 0 {
            search.guess()?;
        }
        fill(digits, search)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let summary = Benchmark::new()
        .input("starter")
        .strategy(Strategy::new("recount", || Recount))
        .strategy(Strategy::named("bitmask")?)
        .strategy(Strategy::named("simd")?)
        .run(folder.path().join("rows.csv"))?;
    print!("{summary}");
    if summary.faults() > 0 {
        Err("a solver gave a wrong answer".into())
    } else {
        Ok(())
    }
}
