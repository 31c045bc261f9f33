//! Every job, as a program calls it.

use crate::boards::*;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;
use sudoku_bench::input::{Input, ReadOptions};
use sudoku_bench::results::{Row, Rows, Status, Timing};
use sudoku_bench::*;

const TWO: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

fn named(name: &str) -> Strategy {
    Strategy::named(name).unwrap()
}

fn load(path: &std::path::Path) -> Vec<Row> {
    Rows::open(path).unwrap().map(Result::unwrap).collect()
}

#[test]
fn solve_all_agrees_with_one_puzzle_at_a_time() {
    let mut rng = rng(3);
    let puzzles: Vec<_> = (0..5000).map(|_| random_board(&mut rng)).collect();
    let limits = Limits::default().solutions(5);
    let mut dlx = named("dlx").solver();
    let expected: Vec<_> = puzzles
        .iter()
        .map(|puzzle| dlx.solve(puzzle, &limits))
        .collect();
    let any: Vec<AnyPuzzle> = puzzles.iter().map(|&puzzle| puzzle.into()).collect();
    let outcomes = solve_all_any(&any, &limits, &named("dlx"), 3).unwrap();
    let alike = |it: &Outcome| {
        Outcome::of_any(
            it.solutions,
            it.first.map(AnyGrid::from),
            it.guesses,
            it.end,
        )
    };
    assert_eq!(outcomes, expected.iter().map(alike).collect::<Vec<_>>());
    let counts = |outcomes: &[Outcome]| outcomes.iter().map(|o| o.solutions).collect::<Vec<_>>();
    assert_eq!(counts(&solve_all(&puzzles, &limits)), counts(&expected));
    assert_eq!(solve_all(&[], &limits), []);

    let cancelled = limits.cancel_on(Arc::new(AtomicBool::new(true)));
    let outcomes = solve_all(&puzzles, &cancelled);
    assert!(outcomes.len() == 5000 && outcomes.iter().all(|o| o.end == End::GaveUp));
}

#[test]
fn a_check_gives_verdicts_and_evidence() {
    let wrong = ESCARGOT_SOLVED.replacen("62", "26", 1);
    let text = format!(
        "puzzle,solution\n{ESCARGOT},{ESCARGOT_SOLVED}\n{ESCARGOT},{wrong}\n{TWO},\n123,\n"
    );
    let collection = Collection::new([Input::from_bytes("in.csv", text.as_bytes())]).unwrap();
    let mut seen = Vec::new();
    let totals = collection.check(&CheckOptions::default(), |verdict, evidence| {
        seen.push((verdict, evidence));
    });
    let brief = |(verdict, evidence): &(Verdict, Evidence)| {
        (
            verdict.line(),
            verdict.status(),
            evidence.has_stored_solution(),
        )
    };
    assert_eq!(
        seen.iter().map(brief).collect::<Vec<_>>(),
        [
            (2, Status::Unique, true),
            (3, Status::Wrong, true),
            (4, Status::Multiple, false),
            (5, Status::Malformed, false)
        ]
    );
    assert_eq!(seen[0].0.solution().unwrap().to_string(), ESCARGOT_SOLVED);
    assert_eq!(
        (seen[2].0.solutions(), seen[2].0.is_capped()),
        (Some(2), true)
    );
    let [first, second] = seen[2].1.two_solutions().unwrap();
    let solves = |grid: &AnyGrid| obeys_rules(grid.as_nine().unwrap(), &TWO.parse().unwrap());
    assert!(first != second && solves(first) && solves(second));
    assert_eq!((seen[3].0.text(), seen[3].0.grid()), (&b"123,"[..], None));
    assert_eq!(totals.unwrap().readings()[0].skipped(), 1);
}

/// The threads that have looked for a puzzle's evidence.
#[derive(Default)]
struct Searchers {
    threads: Mutex<HashSet<std::thread::ThreadId>>,
    arrival: Condvar,
}

/// Solves a batch at once. Its first search for evidence outlasts any task, and the next ones wait
/// until a second thread has a share.
struct Lingering(Arc<Searchers>);

impl Solver for Lingering {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let mut threads = self.0.threads.lock().unwrap();
        let patience = if threads.is_empty() { 300 } else { 60_000 };
        threads.insert(std::thread::current().id());
        self.0.arrival.notify_all();
        let is_alone = |threads: &mut HashSet<_>| threads.len() == 1;
        drop(
            self.0
                .arrival
                .wait_timeout_while(threads, Duration::from_millis(patience), is_alone),
        );
        named("simd").solver().search(puzzle, search)
    }

    fn solve_batch(&mut self, puzzles: &[Puzzle], limits: &Limits, outcomes: &mut Vec<Outcome>) {
        named("simd-batch")
            .solver()
            .solve_batch(puzzles, limits, outcomes);
    }
}

#[test]
fn slow_records_at_the_end_of_a_quick_file_are_shared_out() {
    let searchers = Arc::new(Searchers::default());
    let seen = Arc::clone(&searchers);
    let strategy = Strategy::new("lingering", move || Lingering(Arc::clone(&seen))).batched();
    let quick = std::iter::repeat_n(ESCARGOT_SOLVED.parse().unwrap(), 1500);
    let slow = std::iter::repeat_n(TWO.parse().unwrap(), 300);
    let collection = Collection::new([Input::from_grids("in", quick.chain(slow))]).unwrap();
    let collection = collection.strategy(strategy).threads(2);
    let totals = collection.check(&CheckOptions::default(), |_, _| {});
    assert_eq!(totals.unwrap().counts()[Status::Multiple], 300);
    assert_eq!(searchers.threads.lock().unwrap().len(), 2);
}

#[test]
fn a_cancelled_collection_says_so() {
    let flag = Arc::new(AtomicBool::new(false));
    let limits = Limits::default().cancel_on(Arc::clone(&flag));
    let collection = Collection::new(["starter"]).unwrap().limits(limits);
    let result = collection.rate(|_, _| flag.store(true, Ordering::Relaxed));
    assert!(matches!(result, Err(Error::Cancelled)));
}

#[test]
fn the_generator_gives_the_bundled_set_and_meets_wishes() {
    let starter = Generator::new(1).threads(3).take(300).unwrap();
    let lines = starter.iter().map(|made| made.puzzle().to_string());
    assert!(lines.eq(include_str!("../../datasets/starter.txt").lines()));

    let medium: Difficulty = "medium".parse().unwrap();
    let generator = Generator::new(2)
        .difficulty(medium)
        .symmetry(Symmetry::Rotational);
    let puzzles: Vec<_> = generator
        .take(10)
        .unwrap()
        .iter()
        .map(|made| **made.puzzle())
        .collect();
    for digits in puzzles.iter().map(Grid::digits) {
        assert!((0..81).all(|cell| (digits[cell] == 0) == (digits[80 - cell] == 0)));
    }
    let mut tenths = Vec::new();
    let collection = Collection::new([Input::from_grids("made", puzzles)]).unwrap();
    collection
        .rate(|_, grade| tenths.extend(grade.unwrap().rating().tenths()))
        .unwrap();
    assert!(tenths.len() == 10 && tenths.iter().all(|tenths| (17..=25).contains(tenths)));

    let spoiled = Generator::new(3).kind(Kind::Unsolvable).take(1).unwrap();
    assert_eq!(spoiled[0].solution(), None);
    for impossible in [Generator::new(0).clues(16), Generator::new(0).clues(82)] {
        assert!(matches!(
            impossible.take(1),
            Err(Error::OutOfReach { made: 0, .. })
        ));
    }
}

#[test]
fn a_benchmark_has_every_option_and_its_rows_load() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, first, second, merged] = ["w", "1", "2", "m"].map(|name| folder.path().join(name));
    let table: String = include_str!("../../datasets/starter.txt")
        .lines()
        .map(|puzzle| format!("{ESCARGOT},{puzzle}\n"))
        .collect();
    let benchmark = Benchmark::new()
        .input(Input::from_bytes("table", table.as_bytes()))
        .read_options(ReadOptions::default().column("2"))
        .strategy(named("dlx"))
        .strategy(named("simd-batch"))
        .simd_level(SimdLevel::available()[0])
        .sample(40)
        .shuffle(true)
        .seed(5)
        .rounds(2);
    let summary = benchmark.run(&whole).unwrap();
    assert!(summary.is_finished() && summary.counts()[Status::Unique] == 160);
    assert!(summary.tally("table", "simd-batch").unwrap().is_shared());

    let rows = load(&whole);
    let dlx = rows.iter().filter(|row| row.solver() == "dlx");
    let total: Duration = dlx.map(|row| row.time().unwrap()).sum();
    let mean = summary.tally("table", "dlx").unwrap().mean_ns().unwrap();
    assert_eq!(mean.value(), total.as_nanos() as f64 / 80.0);
    assert_eq!(
        (rows[1].timing(), rows[80].round()),
        (Some(Timing::Shared), 2)
    );
    for row in &rows {
        let [puzzle, solution] = [row.puzzle(), row.solution()].map(|grid| grid.unwrap().as_nine());
        assert!(obeys_rules(solution.unwrap(), puzzle.unwrap()));
        assert!(!table.contains(&puzzle.unwrap().to_string()) && !row.is_capped());
    }

    benchmark.clone().shard(1, 2).run(&first).unwrap();
    benchmark.clone().shard(2, 2).run(&second).unwrap();
    assert_eq!(
        Merge::new([&second, &first]).run(&merged).unwrap().rows(),
        160
    );
    let puzzles = |rows: &[Row]| {
        rows.iter()
            .map(|row| row.puzzle().cloned())
            .collect::<Vec<_>>()
    };
    assert_eq!(puzzles(&load(&merged)), puzzles(&rows));
    assert!(matches!(
        Merge::new([&whole]).run(&merged),
        Err(Error::NotAShard { .. })
    ));

    let resumed = benchmark.clone().resume(true).prepare(&whole).unwrap();
    assert_eq!(resumed.records_left(), Some(0));
    drop(resumed);
    let Err(Error::CannotResume { mismatch, .. }) = benchmark.seed(6).resume(true).run(&whole)
    else {
        panic!("another seed was resumed");
    };
    assert!(matches!(
        mismatch,
        Mismatch::Setting {
            setting: Setting::Seed,
            ..
        }
    ));
}

#[cfg(unix)]
#[test]
fn a_benchmark_races_outside_programs() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.csv");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/adapters/solver.py");
    let benchmark = Benchmark::new()
        .input(TWO)
        .input("wikipedia")
        .limits(Limits::default().timeout(Duration::MAX));
    let python = Program::new("python", ["python3", script]);
    benchmark.clone().program(python).run(&path).unwrap();
    let seen: Vec<_> = load(&path)
        .iter()
        .map(|row| (row.status(), row.timing()))
        .collect();
    let reported = Some(Timing::Reported);
    assert_eq!(
        seen,
        [(Status::Multiple, reported), (Status::Unique, reported)]
    );

    let missing = benchmark
        .program(Program::new("x", ["no-such-program"]))
        .replace(true);
    assert!(matches!(missing.run(&path), Err(Error::Program { .. })));
    assert_eq!(load(&path).len(), 2);
}

#[test]
fn a_benchmark_tells_its_failures_apart() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, empty] = ["old.csv", "new.csv", "empty"].map(|name| folder.path().join(name));
    std::fs::write(&old, ESCARGOT).unwrap();
    std::fs::write(&empty, "").unwrap();
    let failure = |input: &std::path::Path, out| {
        let benchmark = Benchmark::new().input(input).strategy(named("simd"));
        benchmark.run(out).unwrap_err()
    };
    assert!(matches!(
        failure("starter".as_ref(), &old),
        Error::OutputExists { .. }
    ));
    assert!(matches!(failure(&old, &old), Error::OutputIsInput { .. }));
    assert!(matches!(
        failure("no.txt".as_ref(), &new),
        Error::NoSuchInput { .. }
    ));
    assert!(matches!(
        failure(&empty, &new),
        Error::UnreadableInput { .. }
    ));
    assert!(matches!(
        Rows::open(&old),
        Err(Error::BadResults { line: Some(1), .. })
    ));
}
