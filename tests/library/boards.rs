//! Boards for tests, and truth that owes nothing to the code under test.

#[path = "stored.rs"]
pub mod stored;

use crate::rng::Rng;
use sudoku_bench::{Grid, Puzzle, SimdLevel, Solver, Strategy};

pub const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const ESCARGOT_SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";

pub fn rng(seed: u64) -> Rng {
    Rng::new(seed)
}

pub fn every_solver() -> Vec<(Strategy, Box<dyn Solver>)> {
    let at_levels = |strategy: Strategy| {
        SimdLevel::available()
            .into_iter()
            .map(move |level| strategy.clone().at_level(level))
    };
    Strategy::defaults()
        .into_iter()
        .flat_map(at_levels)
        .chain(Strategy::named("sat"))
        .map(|strategy| (strategy.clone(), strategy.solver()))
        .collect()
}

pub fn obeys_rules(solution: &Grid, puzzle: &Grid) -> bool {
    let (cells, givens) = (solution.digits(), puzzle.digits());
    let whole =
        |at: &dyn Fn(usize) -> usize| (1..=9).all(|digit| (0..9).any(|i| cells[at(i)] == digit));
    (0..81).all(|i| givens[i] == 0 || givens[i] == cells[i])
        && (0..9).all(|n| {
            whole(&|i| n * 9 + i)
                && whole(&|i| i * 9 + n)
                && whole(&|i| n / 3 * 27 + n % 3 * 3 + i / 3 * 9 + i % 3)
        })
}

/// Adds random digits that clash with nothing, which may well leave no solution.
pub fn with_random_givens(start: &Grid, count: usize, rng: &mut Rng) -> Puzzle {
    let mut puzzle = Puzzle::new(*start).unwrap();
    for cell in rng
        .permutation::<81>()
        .into_iter()
        .filter(|&cell| start.digits()[cell] == 0)
        .take(count)
    {
        let with = |digit: usize| {
            let mut digits = *puzzle.digits();
            digits[cell] = digit as u8 + 1;
            Puzzle::new(Grid::from_digits(digits)?).ok()
        };
        puzzle = rng
            .permutation::<9>()
            .into_iter()
            .find_map(with)
            .unwrap_or(puzzle);
    }
    puzzle
}

/// Part of a solution, at times with a stray digit: boards with no, one and many solutions.
pub fn random_board(rng: &mut Rng) -> Puzzle {
    let solved = shuffled(&ESCARGOT_SOLVED.parse().unwrap(), rng);
    let mut digits = *solved.digits();
    rng.permutation::<81>()[28 + rng.index(20)..]
        .iter()
        .for_each(|&cell| digits[cell] = 0);
    with_random_givens(&Grid::from_digits(digits).unwrap(), rng.index(2), rng)
}

pub fn shuffled(grid: &Grid, rng: &mut Rng) -> Grid {
    grid.shuffled(rng.below(u64::MAX))
}
