//! What is particular to `simd` and `simd-batch`: sparse boards and pencilmarks.

use crate::boards::*;
use crate::rng::Rng;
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
    let (mut rng, limits) = (rng(5), Limits::default().max_guesses(20_000));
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
        assert!(
            outcomes.iter().any(|outcome| outcome.guesses > 512),
            "no search was rescued"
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

#[test]
#[ignore = "needs ../shared"]
fn pencilmarks_have_their_known_counts() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/answers/pencilmarks.txt"
    );
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let answers: Vec<_> = lines.map(|line| line.split_once(':').unwrap()).collect();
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
