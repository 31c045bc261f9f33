use crate::support::*;
use sudoku_bench::{Grid, Limits, Puzzle, Strategy};

fn count(digits: [u8; 81]) -> u64 {
    let puzzle = Puzzle::new(Grid::from_digits(digits).unwrap()).unwrap();
    Strategy::named("dlx").unwrap().solver().solve(&puzzle, &Limits::default()).solutions
}

#[test]
fn puzzles_are_minimal_by_another_strategy() {
    let ran = Folder::new().run("generate --count 20 --seed 7").exits(0);
    assert_eq!(ran.out.lines().count(), 20);
    for digits in ran.out.lines().map(|line| *line.parse::<Grid>().unwrap().digits()) {
        assert_eq!(count(digits), 1);
        for cell in (0..81).filter(|&cell| digits[cell] != 0) {
            assert_eq!(count(std::array::from_fn(|i| if i == cell { 0 } else { digits[i] })), 2);
        }
    }
}

#[test]
fn a_seed_gives_the_bundled_set_at_any_thread_count_and_level() {
    for (threads, level) in sudoku_bench::SimdLevel::available().into_iter().enumerate() {
        let line = format!("generate --count 300 --seed 1 --threads {} --simd {level}", threads + 1);
        assert_eq!(Folder::new().run(&line).exits(0).out, STARTER);
    }
}
