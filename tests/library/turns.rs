//! The order in which a benchmark calls its solvers.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use sudoku_bench::results::{Rows, Status};
use sudoku_bench::{Benchmark, Error, Puzzle, Search, Solver, Stop, Strategy};

const STARTER: &str = include_str!("../../datasets/starter.txt");

/// Calls a function for each puzzle of the starter set, and so not for those that warm it up.
struct Watched<F>(F);

impl<F: FnMut(&Puzzle) + Send> Solver for Watched<F> {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        if STARTER.contains(&puzzle.to_string()) {
            self.0(puzzle);
        }
        Strategy::named("simd")
            .unwrap()
            .solver()
            .search(puzzle, search)
    }
}

/// The solver of each call, when three that take a millisecond or more race.
fn calls(sample: u64, rounds: u32, seed: u64) -> Vec<&'static str> {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let mut benchmark = Benchmark::new().input("starter").sample(sample).threads(1);
    for name in ["a", "b", "c"] {
        let calls = Arc::clone(&calls);
        let note = move |puzzle: &Puzzle| {
            calls.lock().unwrap().push((name, puzzle.to_string()));
            // This stands for the work of solving. No assertion needs it to end on time.
            std::thread::sleep(Duration::from_millis(1));
        };
        benchmark = benchmark.strategy(Strategy::new(name, move || Watched(note.clone())));
    }
    let folder = tempfile::tempdir().unwrap();
    benchmark
        .rounds(rounds)
        .seed(seed)
        .run(folder.path().join("rows.csv"))
        .unwrap();
    let mut calls = calls.lock().unwrap().clone();
    // A call that the machine paused is made again, and counts once.
    calls.dedup();
    calls.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn turns_are_short_and_in_every_order() {
    let calls = calls(150, 1, 0);
    let turns: Vec<_> = calls.chunk_by(|one, next| one == next).collect();
    // Two turns of three puzzles may meet.
    assert!(turns.iter().all(|turn| turn.len() <= 12) && turns.len() > 100);
    let mut successions: Vec<_> = turns.windows(2).map(|two| (two[0][0], two[1][0])).collect();
    successions.sort_unstable();
    successions.dedup();
    assert_eq!(successions.len(), 6);
}

#[test]
fn the_order_follows_the_seed() {
    assert_eq!(calls(1, 20, 1), calls(1, 20, 1));
    assert_ne!(calls(1, 20, 1), calls(1, 20, 2));
}

#[test]
fn an_input_that_changes_under_a_run_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let [input, out] = ["in.txt", "rows.csv"].map(|name| folder.path().join(name));
    let [first, second] = [0, 1].map(|line| STARTER.lines().nth(line).unwrap());
    std::fs::write(&input, first).unwrap();
    let file = input.clone();
    let meddle = move |_: &Puzzle| std::fs::write(&file, second).unwrap();
    let meddler = Strategy::new("meddler", move || Watched(meddle.clone()));
    let benchmark = Benchmark::new().input(&input).strategy(meddler).threads(1);
    let result = benchmark.rounds(3).prepare(&out).unwrap().measure(|_| {});
    assert!(
        matches!(result, Err(Error::InputChanged { .. })),
        "{result:?}"
    );

    let rows: Vec<_> = Rows::open(&out).unwrap().map(Result::unwrap).collect();
    assert_eq!((rows.len(), rows[0].status()), (1, Status::Unique));
    assert_eq!(rows[0].puzzle().unwrap().to_string(), first);
}

/// Logs each puzzle that it gets.
struct Logging(Arc<Mutex<Vec<String>>>);

impl Solver for Logging {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        self.0.lock().unwrap().push(puzzle.to_string());
        let mut dlx = Strategy::named("dlx").unwrap().solver();
        dlx.search(puzzle, search)
    }
}

#[test]
fn a_solver_gets_new_puzzles_between_two_rounds_of_the_same_one() {
    let log = Arc::new(Mutex::new(Vec::new()));
    let shared = Arc::clone(&log);
    let logging = Strategy::new("logging", move || Logging(Arc::clone(&shared)));
    let puzzle = STARTER.lines().next().unwrap();
    let folder = tempfile::tempdir().unwrap();
    let benchmark = Benchmark::new().input(puzzle).strategy(logging).threads(1);
    benchmark
        .rounds(20)
        .run(folder.path().join("rows.csv"))
        .unwrap();

    let mut log = log.lock().unwrap();
    // A call that the machine paused is made again, and counts once.
    log.dedup();
    let between: Vec<_> = log.split(|seen| seen == puzzle).skip(1).collect();
    let mut others = between.concat();
    assert!(others.len() >= 19 * 3, "{}", others.len());
    others.sort();
    assert!(others.windows(2).all(|pair| pair[0] != pair[1]));
}
