use crate::boards::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;
use std::time::Duration;
use sudoku_bench::{End, Grid, Limits, Puzzle, Strategy};

#[test]
fn known_counts() {
    let known = [
        (ESCARGOT, 1),
        (ESCARGOT_SOLVED, 1),
        (
            ".876543212........3........4........5........6........7........8........9........",
            0,
        ),
        (
            "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
            2,
        ),
    ];
    for (strategy, mut solver) in every_solver() {
        for (text, count) in known {
            let puzzle: Puzzle = text.parse().unwrap();
            let outcome = solver.solve(&puzzle, &Limits::default().solutions(u64::MAX));
            assert_eq!(
                (outcome.solutions, outcome.end),
                (count, End::Exhausted),
                "{strategy:?} {text}"
            );
            assert_eq!(
                outcome
                    .first
                    .is_some_and(|first| obeys_rules(&first, &puzzle)),
                count > 0
            );
        }
        assert_eq!(
            solver
                .solve(&ESCARGOT_SOLVED.parse().unwrap(), &Limits::default())
                .guesses,
            0
        );
        // Once the forced cells are filled, one guess parts the two solutions. `naive` does not fill them
        // first, and `sat` starts afresh for each solution.
        let expected = if ["naive", "sat"].contains(&strategy.name()) {
            2
        } else {
            1
        };
        assert_eq!(
            solver
                .solve(&known[3].0.parse().unwrap(), &Limits::default())
                .guesses,
            expected,
            "{strategy:?}"
        );
    }
}

#[test]
fn long_counts_neither_lose_nor_repeat_solutions() {
    let puzzle =
        ".1....7.....3..2...7...........71...6......4.3........4..5....3.2..8...........6."
            .parse()
            .unwrap();
    for name in ["dlx", "simd", "simd-batch"] {
        let outcome = Strategy::named(name)
            .unwrap()
            .solver()
            .solve(&puzzle, &Limits::default().solutions(u64::MAX));
        assert_eq!(outcome.solutions, 10106, "{name}");
    }
}

#[test]
fn budgets_stop_an_endless_search_with_a_lower_bound() {
    let (empty, all) = (
        Puzzle::new(Grid::EMPTY).unwrap(),
        Limits::default().solutions(u64::MAX),
    );
    for (strategy, mut solver) in every_solver() {
        for guesses in [0, 1, 100, 3000] {
            let outcome = solver.solve(&empty, &all.clone().max_guesses(guesses));
            assert_eq!(
                (outcome.end, outcome.guesses),
                (End::GaveUp, guesses),
                "{strategy:?}"
            );
            assert!(guesses < 3000 || outcome.solutions > 0);
        }
        for timeout in [Duration::from_nanos(1), Duration::from_millis(12)] {
            assert_eq!(
                solver.solve(&empty, &all.clone().timeout(timeout)).end,
                End::GaveUp,
                "{strategy:?}"
            );
        }
        let after = solver.solve(&ESCARGOT.parse().unwrap(), &Limits::default().solutions(1));
        assert_eq!(
            (after.end, after.first),
            (End::Limit, ESCARGOT_SOLVED.parse().ok()),
            "{strategy:?}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn all_strategies_and_levels_list_the_same_solutions(seed: u64) {
        let (puzzle, limits) = (random_board(&mut rng(seed)), Limits::default().solutions(300));
        let mut lists = Vec::new();
        for (strategy, mut solver) in every_solver() {
            let mut list = BTreeSet::new();
            let outcome = solver.enumerate(&puzzle, &limits, &mut |grid| assert!(obeys_rules(grid, &puzzle) && list.insert(*grid)));
            assert_eq!(outcome.solutions, list.len() as u64);
            assert_eq!(outcome.solutions, solver.solve(&puzzle, &limits).solutions, "{strategy:?}");
            lists.push((outcome.solutions, (outcome.end == End::Exhausted).then_some(list)));
        }
        assert!(lists.iter().all(|list| *list == lists[0]), "{puzzle}");
    }

    #[test]
    fn counts_survive_shuffling(seed: u64) {
        let (mut rng, limits) = (rng(seed), Limits::default().solutions(1000));
        let puzzle = random_board(&mut rng);
        let twin = Puzzle::new(shuffled(&puzzle, &mut rng)).unwrap();
        assert!(twin != puzzle && twin.clues() == puzzle.clues());
        for mut solver in Strategy::all().iter().map(Strategy::solver) {
            assert_eq!(solver.solve(&puzzle, &limits).solutions, solver.solve(&twin, &limits).solutions);
        }
    }

    #[test]
    fn an_outcome_depends_on_neither_level_nor_batch(seed: u64, limit in 1..400u64) {
        let (mut rng, limits) = (rng(seed), Limits::default().solutions(limit));
        let puzzles: Vec<_> = (0..40).map(|_| random_board(&mut rng)).collect();
        let mut outcomes = Vec::new();
        for (strategy, mut solver) in every_solver().into_iter().filter(|(s, _)| s.name().starts_with("simd")) {
            solver.solve_batch(&puzzles, &limits, &mut outcomes);
            let mut best_level = Strategy::named(strategy.name()).unwrap().solver();
            for (puzzle, got) in puzzles.iter().zip(&outcomes) {
                let alone = best_level.solve(puzzle, &limits);
                assert_eq!((got.solutions, got.first, got.guesses, got.end), (alone.solutions, alone.first, alone.guesses, alone.end));
            }
        }
    }
}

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
    let [single, batch] = ["simd", "simd-batch"].map(|name| {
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
