//! Strategies, solvers of a user's own, and descriptions of outside programs.

use crate::boards::*;
use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use sudoku_bench::{
    Benchmark, End, Error, Grid, Limits, Outcome, Program, Puzzle, Search, Solver, Stop, Strategy,
};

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
        // Once the forced cells are filled, one guess parts the two solutions. `naive` does not
        // fill them first, and `sat` starts afresh for each solution.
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
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn all_strategies_and_levels_list_the_same_solutions(seed: u64) {
        assert_same_solutions(&random_board(&mut rng(seed)));
    }

    #[test]
    fn counts_survive_shuffling(seed: u64) {
        assert_same_count_after_shuffling(seed);
    }

    #[test]
    fn an_outcome_depends_on_neither_level_nor_batch(seed: u64, limit in 1..400u64) {
        assert_same_outcomes_in_a_batch(seed, &Limits::default().solutions(limit));
    }
}

fn assert_same_solutions(puzzle: &Puzzle) {
    let limits = Limits::default().solutions(300);
    let mut counts = BTreeSet::new();
    // Strategies that stop at the limit may have listed different solutions.
    let mut whole_lists = BTreeSet::new();
    for (strategy, mut solver) in every_solver() {
        let mut list = BTreeSet::new();
        let outcome = solver.enumerate(puzzle, &limits, &mut |grid| {
            assert!(obeys_rules(grid, puzzle));
            list.insert(*grid);
        });
        assert_eq!(outcome.solutions, list.len() as u64, "{strategy:?}");
        let counted = solver.solve(puzzle, &limits);
        assert_eq!(outcome.solutions, counted.solutions, "{strategy:?}");
        let is_whole = outcome.end == End::Exhausted;
        counts.insert((outcome.solutions, is_whole));
        if is_whole {
            whole_lists.insert(list);
        }
    }
    assert!(counts.len() == 1 && whole_lists.len() <= 1, "{puzzle}");
}

fn assert_same_count_after_shuffling(seed: u64) {
    let mut rng = rng(seed);
    let limits = Limits::default().solutions(1000);
    let puzzle = random_board(&mut rng);
    let twin = Puzzle::new(shuffled(&puzzle, &mut rng)).unwrap();
    assert!(twin != puzzle && twin.clues() == puzzle.clues());
    for mut solver in Strategy::all().iter().map(Strategy::solver) {
        let count = solver.solve(&puzzle, &limits).solutions;
        assert_eq!(count, solver.solve(&twin, &limits).solutions);
    }
}

/// Whole outcomes are compared, although `simd-batch` weighs a puzzle's work only in a batch.
fn assert_same_outcomes_in_a_batch(seed: u64, limits: &Limits) {
    let mut rng = rng(seed);
    let puzzles: Vec<_> = (0..40).map(|_| random_board(&mut rng)).collect();
    let mut outcomes = Vec::new();
    for (strategy, mut solver) in every_solver() {
        if !strategy.name().starts_with("simd") {
            continue;
        }
        solver.solve_batch(&puzzles, limits, &mut outcomes);
        let mut best_level = Strategy::named(strategy.name()).unwrap().solver();
        for (puzzle, in_batch) in puzzles.iter().zip(&outcomes) {
            assert_eq!(*in_batch, best_level.solve(puzzle, limits), "{strategy:?}");
        }
    }
}

#[test]
fn outcomes_differ_by_each_public_field_and_not_by_work() {
    let solved = ESCARGOT_SOLVED.parse().ok();
    let outcome = Outcome::new(1, solved, 5, End::Exhausted);
    assert_eq!(outcome, outcome.with_work(99));
    assert_ne!(outcome, Outcome::new(2, solved, 5, End::Exhausted));
    assert_ne!(outcome, Outcome::new(1, None, 5, End::Exhausted));
    assert_ne!(outcome, Outcome::new(1, solved, 6, End::Exhausted));
    assert_ne!(outcome, Outcome::new(1, solved, 5, End::Limit));
}

#[test]
fn limits_can_be_read_back() {
    let default = Limits::default();
    assert_eq!(default.solution_limit(), 2);
    assert_eq!(default.guess_limit(), u64::MAX);
    assert_eq!(default.time_limit(), None);

    let flag = Arc::new(AtomicBool::new(false));
    let limits = default
        .solutions(0)
        .max_guesses(7)
        .timeout(Duration::from_secs(3))
        .cancel_on(Arc::clone(&flag));
    assert_eq!(limits.solution_limit(), 1);
    assert_eq!(limits.guess_limit(), 7);
    assert_eq!(limits.time_limit(), Some(Duration::from_secs(3)));
    assert!(!limits.is_cancelled());
    flag.store(true, Ordering::Relaxed);
    assert!(limits.is_cancelled());
}

/// A batch solver that has `dlx` do the work, and makes its own outcome of each.
struct OwnBatch {
    dlx: Box<dyn Solver>,
    report: fn(Outcome) -> Outcome,
}

impl Solver for OwnBatch {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        self.dlx.search(puzzle, search)
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        for puzzle in puzzles {
            outcomes.push((self.report)(self.dlx.solve(puzzle, limits)));
        }
    }
}

type Row = std::collections::HashMap<String, String>;

/// The rows of a benchmark of Escargot and of a full grid, in turns.
fn rows_of_own_batch(report: fn(Outcome) -> Outcome) -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in.txt");
    let out = folder.path().join("rows.csv");
    let turned: String = ESCARGOT_SOLVED.chars().rev().collect();
    let text = format!("{ESCARGOT}\n{turned}\n").repeat(4);
    std::fs::write(&input, text).unwrap();
    let strategy = Strategy::new("own", move || OwnBatch {
        dlx: Strategy::named("dlx").unwrap().solver(),
        report,
    });
    assert!(!strategy.is_batched());
    Benchmark::new()
        .input(&input)
        .strategy(strategy.batched())
        .limits(Limits::default())
        .threads(1)
        .run(&out)
        .unwrap();
    let mut reader = csv::Reader::from_path(out).unwrap();
    let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 8);
    rows
}

#[test]
fn a_batch_solver_of_ones_own_shares_its_time_by_work() {
    // The extremes show that a weight neither overflows a sum nor leaves one of zero.
    let rows = rows_of_own_batch(|found| {
        let weight = if found.guesses > 0 { u64::MAX } else { 0 };
        Outcome::new(found.solutions, found.first, found.guesses, found.end).with_work(weight)
    });
    for row in &rows {
        assert_eq!(row["status"], "unique");
        assert_eq!(row["timing"], "shared");
    }
    let ns = |row: &Row| row["time_ns"].parse::<u64>().unwrap();
    for pair in rows.chunks(2) {
        assert!(ns(&pair[0]) > 1000 && ns(&pair[1]) <= 1, "{pair:?}");
    }
}

#[test]
fn a_batch_solver_that_counts_a_solution_must_show_one() {
    let rows = rows_of_own_batch(|found| Outcome::new(found.solutions, None, 0, found.end));
    assert!(rows.iter().all(|row| row["status"] == "wrong"), "{rows:?}");
}

#[test]
fn describing_a_program_starts_nothing() {
    let program = Program::parse(" mine =/no/such/program 'a b' c=d").unwrap();
    assert_eq!(program.name(), "mine");
    assert_eq!(Program::new("a\u{1b}", ["x"]).name(), "a\\u{1b}");
    for text in ["mine", "mine=", "=program", "mine=program 'open"] {
        let result = Program::parse(text);
        assert!(matches!(result, Err(Error::Invalid(_))), "{text}");
    }
}

#[test]
fn programs_are_read_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("solvers.toml");
    assert!(matches!(Program::from_file(&path), Err(Error::Io { .. })));

    let text = "[[solver]]\nname = 'a'\ncommand = 'a -x'\nmode = 'filter'\n\
                [[solver]]\nname = 'b'\ncommand = ['b', '-y']\n";
    std::fs::write(&path, text).unwrap();
    let programs = Program::from_file(&path).unwrap();
    assert!(programs.iter().map(Program::name).eq(["a", "b"]));

    std::fs::write(&path, text.replace("filter", "sieve")).unwrap();
    let message = Program::from_file(&path).unwrap_err().to_string();
    assert!(message.contains("solvers.toml:4: "), "{message}");
}
