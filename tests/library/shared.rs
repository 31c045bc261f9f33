//! Known answers that are not ours to ship. `.ci/run` runs these: `cargo test -- --ignored`.

use crate::boards::*;
use sudoku_bench::input::{Input, ReadOptions};
use sudoku_bench::{End, Grid, Limits, Puzzle};

/// The lines of a file in `../shared`, without its comments.
pub fn lines_of(file: &str) -> Vec<String> {
    let path = format!("{}/../shared/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(String::from).collect()
}

/// The puzzle, its count, whether that is exact, and its solution if the file gives it.
fn answers() -> Vec<(Grid, u64, bool, Option<Grid>)> {
    let mut answers = Vec::new();
    for file in [
        "edge-cases",
        "famous",
        "sudopedia-counts",
        "tdoku-counts",
        "traps",
    ] {
        for line in lines_of(&format!("answers/{file}.txt")) {
            let fields: Vec<_> = line.split([' ', ':']).collect();
            let count = fields[if file == "edge-cases" { 2 } else { 1 }];
            let exact = !(count.ends_with('+') || file == "traps" && count == "2");
            let solution = fields.get(2).and_then(|text| text.parse().ok());
            answers.push((
                fields[0].parse().unwrap(),
                count.trim_end_matches('+').parse().unwrap(),
                exact,
                solution,
            ));
        }
    }
    answers
}

#[test]
#[ignore = "needs ../shared"]
fn every_strategy_gives_the_known_count_or_gives_up() {
    let answers = answers();
    assert!(answers.len() > 100);
    for (strategy, mut solver) in every_solver() {
        let mut gave_up = 0;
        for &(grid, count, exact, solution) in &answers {
            let Ok(puzzle) = Puzzle::new(grid) else {
                assert_eq!(count, 0);
                continue;
            };
            let limit = if exact { u64::MAX } else { count.min(1000) };
            let outcome = solver.solve(
                &puzzle,
                &Limits::default().solutions(limit).max_guesses(300_000),
            );
            assert!(outcome.first.is_none_or(
                |first| obeys_rules(&first, &grid) && solution.is_none_or(|s| s == first)
            ));
            if outcome.end == End::GaveUp {
                assert!(
                    outcome.solutions <= count && !strategy.name().starts_with("simd"),
                    "{strategy:?} {grid}"
                );
                gave_up += 1;
            } else {
                assert_eq!(outcome.solutions, count.min(limit), "{strategy:?} {grid}");
            }
        }
        assert!(gave_up < answers.len() / 2, "{strategy:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn files_of_other_sizes_and_of_pencilmarks_give_the_first_word_of_each_line() {
    for file in [
        "answers/sizes.txt",
        "answers/pencilmarks.txt",
        "corpora/sixteen-minimal.txt",
        "corpora/pencilmark-hard.txt",
        "inputs/public/16x16.txt",
        "inputs/public/pencilmark729.txt",
    ] {
        let lines = lines_of(file);
        let puzzle = |line: &String| line.split(':').next().unwrap().to_owned();
        let sizes = lines.chunk_by(|one, next| puzzle(one).len() == puzzle(next).len());
        for lines in sizes.chain(lines.chunks(1).take(200)) {
            let records = Input::from_bytes(file, lines.join("\n")).open(&ReadOptions::default());
            let read = records
                .unwrap()
                .any_puzzles()
                .map(|puzzle| puzzle.unwrap().to_string());
            assert!(read.eq(lines.iter().map(puzzle)), "{file}: {}", lines[0]);
        }
    }
}
