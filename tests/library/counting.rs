//! Counting one puzzle on many threads, and estimating what is too many to count.

use crate::rng::Rng;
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
        all.clone().timeout(Duration::from_millis(5)),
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

/// A solved grid of which each cell is given, open, or left with some candidates.
fn loosened(solved: &Grid, givens: u64, has_marks: bool, rng: &mut Rng) -> AnyPuzzle {
    let candidates = solved.digits().map(|digit| match rng.below(81) {
        drawn if drawn < givens => 1 << (digit - 1),
        _ if has_marks => (rng.below(512) | rng.below(512)) as u16 | 1 << (digit - 1),
        _ => 0x1ff,
    });
    let marks = Pencilmarks::from_candidates(candidates).unwrap();
    puzzle(&if has_marks {
        marks.to_string()
    } else {
        marks.givens().to_string()
    })
}

#[test]
fn a_count_by_bands_equals_that_of_the_search_at_every_level() {
    let mut rng = Rng::new(3);
    let (within_reach, mut compared) = (Limits::default().solutions(150_000), 0);
    for (number, made) in sudoku_bench::Generator::new(2)
        .take(40)
        .unwrap()
        .iter()
        .enumerate()
    {
        let has_marks = number % 2 == 0;
        let board = loosened(
            made.solution().unwrap(),
            if has_marks { 11 } else { 22 },
            has_marks,
            &mut rng,
        );
        let searched = Strategy::named("simd")
            .unwrap()
            .any_solver()
            .unwrap()
            .solve(&board, &within_reach);
        // A short search would be all that the counter does.
        if searched.end == End::Exhausted && searched.guesses > 10_000 {
            compared += 1;
            for (level, threads) in sudoku_bench::SimdLevel::available().into_iter().zip(1..) {
                let counted = Counter::new()
                    .simd_level(level)
                    .threads(threads)
                    .count(&board)
                    .unwrap();
                assert_eq!(
                    (counted.solutions(), counted.end()),
                    (searched.solutions, End::Exhausted),
                    "{}",
                    *board
                );
            }
        }
    }
    assert!(compared >= 6, "{compared}");
}

#[test]
fn digits_that_no_clue_uses_multiply_the_count() {
    // Each place of the first row's last four digits has as many solutions as any other.
    let with_row = |row: &str| {
        let counted = Counter::new().count(&puzzle(&format!(
            "{row:.<9}{}{}",
            "...123.4545....123.1.3.2.5.",
            ".".repeat(45)
        )));
        counted.unwrap().solutions()
    };
    assert!(with_row("123456789") > 0);
    assert_eq!(with_row("12345"), 24 * with_row("123456789"));
}

#[test]
fn a_count_that_does_not_fit_ends_at_the_most_that_does() {
    let counted = Counter::new().count(&puzzle(&".".repeat(81))).unwrap();
    assert_eq!((counted.solutions(), counted.end()), (u64::MAX, End::Limit));
}
