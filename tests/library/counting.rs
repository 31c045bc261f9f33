//! Counting one puzzle on many threads, and estimating what is too many to count.

use std::time::Duration;
use sudoku_bench::{AnyPuzzle, Counter, End, Grid, Limits, Pencilmarks, Strategy};

/// Wikipedia's example without its last rows, which leaves enough solutions to be shared out.
const LOOSE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6.........................";

fn puzzle(text: &str) -> AnyPuzzle {
    text.parse().unwrap()
}

fn by_one_search(puzzle: &AnyPuzzle) -> u64 {
    let mut solver = Strategy::named("simd").unwrap().any_solver().unwrap();
    solver
        .solve(puzzle, &Limits::default().solutions(u64::MAX))
        .solutions
}

#[test]
fn a_count_in_parts_equals_that_of_one_search() {
    let mut candidates = *Pencilmarks::from(&LOOSE.parse::<Grid>().unwrap()).candidates();
    candidates[80] = 0b1_1111_1110;
    let marks = Pencilmarks::from_candidates(candidates)
        .unwrap()
        .to_string();
    let six = format!("123456{}", ".".repeat(30));
    assert_eq!(by_one_search(&puzzle(&six)), 28_200_960 / 720);
    for text in [LOOSE, &marks, &six] {
        let (puzzle, all) = (puzzle(text), by_one_search(&puzzle(text)));
        assert!(all > 30_000, "{all} solutions would not be shared out");
        for threads in [1, 3] {
            let counter = Counter::new().threads(threads);
            for (limit, end) in [
                (all - 1, End::Limit),
                (all, End::Limit),
                (all + 1, End::Exhausted),
            ] {
                let counter = counter.clone().limits(Limits::default().solutions(limit));
                let counted = counter.count(&puzzle).unwrap();
                assert_eq!((counted.solutions(), counted.end()), (all.min(limit), end));
            }
        }
    }
}

#[test]
fn a_timeout_does_not_cap_a_count() {
    let counter = Counter::new().limits(Limits::default().timeout(Duration::from_secs(600)));
    assert_eq!(
        counter.count(&puzzle(&".".repeat(16))).unwrap().solutions(),
        288
    );
}

#[test]
fn budgets_end_a_hopeless_count() {
    let empty = puzzle(&".".repeat(81));
    let all = Limits::default().solutions(u64::MAX);
    for limits in [
        all.clone().timeout(Duration::from_millis(50)),
        all.max_guesses(50_000),
    ] {
        let counted = Counter::new().limits(limits).count(&empty).unwrap();
        assert_eq!(counted.end(), End::GaveUp);
    }
}

#[test]
fn estimates_hold_the_known_numbers_of_grids() {
    // A small budget skips the attempt to count.
    let counter = Counter::new().limits(Limits::default().max_guesses(100));
    for (cells, grids) in [(36, 28_200_960.0), (81, 6.670_903_752e21)] {
        let estimate = counter.estimate(&puzzle(&".".repeat(cells))).unwrap();
        let [low, high] = estimate.interval();
        assert!(estimate.is_reliable() && estimate.exact().is_none());
        assert!(
            low < grids && grids < high && high < low * 1.1,
            "{estimate:?}"
        );
    }
}

#[test]
fn an_estimate_depends_on_its_seed_and_not_on_the_threads() {
    let counter = Counter::new().limits(Limits::default().max_guesses(100));
    let estimate = |seed, threads| {
        let counter = counter.clone().seed(seed).threads(threads);
        counter.estimate(&puzzle(LOOSE)).unwrap()
    };
    let first = estimate(1, 1);
    assert_eq!(first, estimate(1, 3));
    assert_ne!(first, estimate(2, 3));
    let ratio = first.solutions() / by_one_search(&puzzle(LOOSE)) as f64;
    assert!((0.97..1.03).contains(&ratio), "{ratio}");
}
