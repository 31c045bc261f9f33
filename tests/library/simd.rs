//! What is particular to `simd` and `simd-batch`: sparse boards, pencilmarks and batches.

use crate::boards::*;
use crate::rng::Rng;
use crate::shared;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use sudoku_bench::{
    AnyGrid, AnyPuzzle, AnySolver, End, Grid, Limits, Pencilmarks, Puzzle, SimdLevel, Strategy,
};

const NAMES: [&str; 2] = ["simd", "simd-batch"];
const ALL_DIGITS: u16 = 0x1ff;

/// Boards on which branching on cells alone takes from 100,000 to many millions of guesses.
const TRAPS: [&str; 4] = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "8.5...41..3.........275...8..9...........................8...7....9.78..42...6...",
    "..5...3.4....9.....3..........1.....4................9.2.7...85.5.3..2.....86....",
    "..9....56........9.......7.......2....1......6...8..17.5....3.........9..........",
];

#[test]
fn sparse_boards_do_not_blow_up() {
    let (mut rng, limits) = (rng(5), Limits::default().max_guesses(2000));
    let mut puzzles = Vec::new();
    for trap in TRAPS.map(|text| text.parse::<Grid>().unwrap()) {
        puzzles.extend((0..100).map(|_| Puzzle::new(shuffled(&trap, &mut rng)).unwrap()));
    }
    puzzles.extend((0..3000).map(|i| with_random_givens(&Grid::EMPTY, 10 + i % 18, &mut rng)));
    let [single, batch] = NAMES.map(|name| {
        let mut outcomes = Vec::new();
        Strategy::named(name)
            .unwrap()
            .solver()
            .solve_batch(&puzzles, &limits, &mut outcomes);
        assert!(
            outcomes.iter().all(|outcome| outcome.end != End::GaveUp),
            "{name}"
        );
        outcomes
            .iter()
            .map(|outcome| outcome.solutions)
            .collect::<Vec<_>>()
    });
    assert_eq!(single, batch);
    assert!(
        single[..300].iter().all(|&count| count == 0)
            && single[300..400].iter().all(|&count| count == 2)
    );
}

#[test]
fn a_lost_search_is_rescued() {
    let board = "...9.2...........................2...9..68....68..9...............57......3....4.";
    let [single, batch] = NAMES.map(|name| {
        let mut solver = Strategy::named(name).unwrap().solver();
        solver.solve(&board.parse().unwrap(), &Limits::default())
    });
    assert!((513..2000).contains(&single.guesses), "{single:?}");
    assert_eq!((single.solutions, single.end), (batch.solutions, batch.end));
}

fn any_solver(name: &str, level: SimdLevel) -> Box<dyn AnySolver> {
    let strategy = Strategy::named(name).unwrap().at_level(level);
    strategy.any_solver().unwrap()
}

fn puzzle_of(candidates: [u16; 81]) -> AnyPuzzle {
    let marks = Pencilmarks::from_candidates(candidates).unwrap();
    AnyPuzzle::new(AnyGrid::Pencilmarks(Box::new(marks))).unwrap()
}

/// A solution among random candidates. At times a cell loses its digit, which may be its last.
fn random_candidates(rng: &mut Rng) -> [u16; 81] {
    let solved = shuffled(&ESCARGOT_SOLVED.parse().unwrap(), rng);
    let draws = 4 + rng.index(4);
    let mut candidates = solved.digits().map(|digit| 1 << (digit - 1));
    for set in &mut candidates {
        for _ in 0..draws {
            *set |= 1 << rng.index(9);
        }
    }
    if rng.index(4) == 0 {
        let cell = rng.index(81);
        candidates[cell] &= !(1 << (solved.digits()[cell] - 1));
    }
    candidates
}

#[test]
fn pencilmarks_have_the_counts_of_dlx() {
    let (mut rng, limits) = (rng(3), Limits::default().solutions(50));
    let mut boards: Vec<_> = (0..120).map(|_| random_candidates(&mut rng)).collect();
    boards[0][40] = 0;
    boards.extend([[0; 81], [ALL_DIGITS; 81], [0b1111_1111; 81]]);
    let puzzles: Vec<_> = boards.iter().copied().map(puzzle_of).collect();
    let (mut truth, mut outcomes) = (Vec::new(), Vec::new());
    any_solver("dlx", SimdLevel::best()).solve_batch(&puzzles, &limits, &mut truth);
    for count in [0, 1, 2, 50] {
        assert!(truth.iter().any(|outcome| outcome.solutions == count));
    }

    for level in SimdLevel::available() {
        for name in NAMES {
            any_solver(name, level).solve_batch(&puzzles, &limits, &mut outcomes);
            assert_eq!(outcomes.len(), boards.len());
            for ((board, outcome), truth) in boards.iter().zip(&outcomes).zip(&truth) {
                assert_eq!(
                    (outcome.solutions, outcome.end),
                    (truth.solutions, truth.end)
                );
                assert_eq!(outcome.first.is_some(), truth.solutions > 0);
                if let Some(first) = &outcome.first {
                    assert_solves(first.as_nine().unwrap(), board);
                }
            }
        }
    }
}

fn assert_solves(solution: &Grid, candidates: &[u16; 81]) {
    assert!(obeys_rules(solution, &Grid::EMPTY));
    for (digit, set) in solution.digits().iter().zip(candidates) {
        assert_ne!(set & 1 << (digit - 1), 0, "{solution}");
    }
}

#[test]
fn sparse_pencilmarks_do_not_blow_up() {
    let (mut rng, limits) = (rng(6), Limits::default().max_guesses(1_000_000));
    for name in NAMES {
        let mut solver = any_solver(name, SimdLevel::best());
        for (trap, count) in TRAPS.into_iter().zip([0, 0, 0, 2]) {
            for _ in 0..20 {
                let marks = Pencilmarks::from(&shuffled(&trap.parse().unwrap(), &mut rng));
                let outcome = solver.solve(&puzzle_of(*marks.candidates()), &limits);
                assert_ne!(outcome.end, End::GaveUp, "{name} {marks}");
                assert_eq!(outcome.solutions, count, "{name} {marks}");
            }
        }
    }
}

/// Made for this project. It has one solution, and takes a few thousand guesses.
fn hard_candidates() -> [u16; 81] {
    let marks: Pencilmarks = include_str!("../fixtures/hard-pencilmarks.txt")
        .trim()
        .parse()
        .unwrap();
    *marks.candidates()
}

#[test]
fn a_spread_search_depends_on_neither_level_nor_batch() {
    // A cell that may hold any digit lets in more solutions; one without its own digit leaves none.
    let solution: Grid = ESCARGOT_SOLVED.parse().unwrap();
    let mut boards = [hard_candidates(); 20];
    for (i, board) in boards.iter_mut().enumerate() {
        board[4 * i] = match i % 4 {
            0 => board[4 * i] & !(1 << (solution.digits()[4 * i] - 1)),
            _ => ALL_DIGITS,
        };
    }
    let puzzles: Vec<_> = boards.iter().copied().map(puzzle_of).collect();
    let mut outcomes = Vec::new();
    for limit in [1, 2, 10] {
        let limits = Limits::default().solutions(limit);
        let [single, alone] = NAMES.map(|name| {
            let mut solver = any_solver(name, SimdLevel::best());
            let solve = |puzzle| solver.solve(puzzle, &limits);
            puzzles.iter().map(solve).collect::<Vec<_>>()
        });
        assert!(alone.iter().any(|outcome| outcome.guesses > 1000));
        for ((single, alone), board) in single.iter().zip(&alone).zip(&boards) {
            assert_eq!((single.solutions, single.end), (alone.solutions, alone.end));
            assert_eq!(alone.first.is_some(), alone.solutions > 0);
            if let Some(first) = &alone.first {
                assert_solves(first.as_nine().unwrap(), board);
            }
        }
        for level in SimdLevel::available() {
            any_solver("simd-batch", level).solve_batch(&puzzles, &limits, &mut outcomes);
            assert!(outcomes == alone, "{level} {limit}");
        }
    }
}

#[test]
fn budgets_and_cancelling_stop_a_search_of_pencilmarks() {
    let all = Limits::default().solutions(u64::MAX);
    let hard = puzzle_of(hard_candidates());
    let endless = puzzle_of([ALL_DIGITS; 81]);
    for name in NAMES {
        let mut solver = any_solver(name, SimdLevel::best());
        for (puzzle, guesses) in [(&hard, 0), (&hard, 256), (&hard, 900), (&endless, 50_000)] {
            let outcome = solver.solve(puzzle, &all.clone().max_guesses(guesses));
            assert_eq!(
                (outcome.end, outcome.guesses),
                (End::GaveUp, guesses),
                "{name}"
            );
        }
        for limits in stopping_limits() {
            assert_eq!(solver.solve(&endless, &limits).end, End::GaveUp, "{name}");
        }
        let [cancelled, ..] = stopping_limits();
        assert_eq!(solver.solve(&hard, &cancelled).end, End::GaveUp, "{name}");
    }
}

#[test]
fn a_batch_of_hard_puzzles_depends_on_neither_level_nor_neighbours() {
    let lines = include_str!("../../datasets/hard.txt").lines().take(150);
    let mut puzzles: Vec<Puzzle> = lines.map(|line| line[..81].parse().unwrap()).collect();
    let mut rng = rng(9);
    puzzles.extend((0..150).map(|i| with_random_givens(&Grid::EMPTY, 10 + i % 25, &mut rng)));
    let strategy = Strategy::named("simd-batch").unwrap();
    let (any, all) = (Limits::default(), Limits::default().solutions(u64::MAX));
    let mut outcomes = Vec::new();
    for limits in [
        any.clone().solutions(1),
        any,
        all.clone().max_guesses(20),
        all.max_guesses(400),
    ] {
        let mut solver = strategy.solver();
        let alone: Vec<_> = puzzles
            .iter()
            .map(|puzzle| solver.solve(puzzle, &limits))
            .collect();
        for outcome in alone.iter().filter(|outcome| outcome.end == End::GaveUp) {
            assert_eq!(outcome.guesses, limits.guess_limit());
        }
        for level in SimdLevel::available() {
            let mut solver = strategy.clone().at_level(level).solver();
            for size in [17, 100, 300] {
                for (chunk, alone) in puzzles.chunks(size).zip(alone.chunks(size)) {
                    solver.solve_batch(chunk, &limits, &mut outcomes);
                    assert!(outcomes == alone, "{level} {size} {limits:?}");
                }
            }
        }
    }
}

#[test]
fn cancelling_and_timeouts_stop_every_search_of_a_batch() {
    let puzzles = [Puzzle::new(Grid::EMPTY).unwrap(); 40];
    let mut solver = Strategy::named("simd-batch").unwrap().solver();
    let mut outcomes = Vec::new();
    for limits in stopping_limits() {
        solver.solve_batch(&puzzles, &limits, &mut outcomes);
        assert_eq!(outcomes.len(), puzzles.len());
        assert!(outcomes.iter().all(|outcome| outcome.end == End::GaveUp));
    }
}

fn stopping_limits() -> [Limits; 3] {
    let all = Limits::default().solutions(u64::MAX);
    [
        all.clone().cancel_on(Arc::new(AtomicBool::new(true))),
        all.clone().timeout(Duration::from_nanos(1)),
        all.timeout(Duration::from_micros(200)),
    ]
}

#[test]
#[ignore = "needs ../shared"]
fn pencilmarks_have_their_known_counts() {
    let lines = shared::lines_of("answers/pencilmarks.txt");
    let answers: Vec<_> = lines
        .iter()
        .map(|line| line.split_once(':').unwrap())
        .collect();
    assert!(answers.len() > 40);
    for level in SimdLevel::available() {
        for name in NAMES {
            let mut solver = any_solver(name, level);
            for (marks, count) in &answers {
                let all = Limits::default().solutions(u64::MAX);
                let found = marks
                    .parse()
                    .map_or(0, |puzzle| solver.solve(&puzzle, &all).solutions);
                assert_eq!(found.to_string(), *count, "{name} {level} {marks}");
            }
        }
    }
}
