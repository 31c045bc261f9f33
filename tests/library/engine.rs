//! What all jobs share: their pool, their progress, their totals and their verifying.

use crate::boards::*;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use sudoku_bench::input::Input;
use sudoku_bench::results::{Rows, Status};
use sudoku_bench::*;

/// Notes the name of each thread that it runs on.
struct Spy(Arc<Mutex<BTreeSet<Option<String>>>>, Box<dyn Solver>);

impl Solver for Spy {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        let name = std::thread::current().name().map(String::from);
        self.0.lock().unwrap().insert(name);
        self.1.search(puzzle, search)
    }
}

/// The names of the threads that solved for a job that was started in a pool of ours.
fn threads_used(pool_size: usize, job: impl FnOnce(Strategy) + Send) -> Vec<Option<String>> {
    let names = Arc::new(Mutex::new(BTreeSet::new()));
    let (seen, simd) = (Arc::clone(&names), Strategy::named("simd").unwrap());
    let spy = Strategy::new("spy", move || Spy(Arc::clone(&seen), simd.solver()));
    let pool = rayon::ThreadPoolBuilder::new().thread_name(|_| "ours".into());
    pool.num_threads(pool_size)
        .build()
        .unwrap()
        .install(|| job(spy));
    names.lock().unwrap().iter().cloned().collect()
}

#[test]
fn a_job_runs_in_its_callers_pool_unless_it_needs_its_own() {
    let starter = || Collection::new(["starter"]).unwrap();
    let loose = format!("{}{}", &ESCARGOT[..54], ".".repeat(27))
        .parse()
        .unwrap();
    let limits = Limits::default().solutions(100_000);
    for size in [1, 3] {
        let solve = |spy| drop(starter().strategy(spy).solve(drop).unwrap());
        assert_eq!(threads_used(size, solve), [Some("ours".into())]);
        let counter = Counter::new().limits(limits.clone());
        let count = |spy| _ = counter.strategy(spy).count(&loose).unwrap();
        assert_eq!(threads_used(size, count), [Some("ours".into())]);
    }
    let solve = |spy| drop(starter().strategy(spy).threads(2).solve(drop).unwrap());
    assert_eq!(threads_used(3, solve), [None]);
    let folder = tempfile::tempdir().unwrap();
    let benchmark = Benchmark::new().input("starter");
    let race = |spy| {
        drop(
            benchmark
                .strategy(spy)
                .run(folder.path().join("rows.csv"))
                .unwrap(),
        )
    };
    assert_eq!(threads_used(1, race), [None]);
}

#[test]
fn a_job_that_fails_has_told_its_progress_and_keeps_its_totals() {
    let told = Arc::new(Mutex::new(Vec::new()));
    let list = Arc::clone(&told);
    let sixteen = Input::from_bytes("large", ".".repeat(256));
    let collection = Collection::new([Input::new("starter"), sixteen]).unwrap();
    let collection = collection.on_progress(move |it| list.lock().unwrap().push(it.done));
    let result = collection.rate(|_, _| {});
    assert!(matches!(result, Err(Error::UnsupportedPuzzles { .. })));
    let told = told.lock().unwrap();
    assert!(told.is_sorted() && told.last() == Some(&300));
    let totals = collection.totals();
    assert_eq!(totals.counts()[Status::Unique], 300);
    assert!(totals.to_string().ends_with("300 records: 300 unique\n"));
}

/// Takes each puzzle for its own solution.
struct Echo;

impl Solver for Echo {
    fn search(&mut self, puzzle: &Puzzle, search: &mut Search<'_>) -> Result<(), Stop> {
        search.solution(|| **puzzle)
    }
}

#[test]
fn solving_in_memory_verifies() {
    let puzzles = [ESCARGOT.parse().unwrap()];
    let echo = Strategy::new("echo", || Echo);
    for strategy in [echo.clone(), echo.batched()] {
        let error = solve_all_any(&puzzles, &Limits::default(), &strategy, 2).unwrap_err();
        assert!(error.to_string().contains("not a solution"), "{error}");
    }
}

#[test]
fn a_benchmark_keeps_its_timeout_unless_the_limits_set_one() {
    let timeout_ns = |limits| {
        let folder = tempfile::tempdir().unwrap();
        let rows = folder.path().join("rows.csv");
        let benchmark = Benchmark::new().input("wikipedia").limits(limits);
        benchmark
            .strategy(Strategy::named("simd").unwrap())
            .run(&rows)
            .unwrap();
        let meta = std::fs::read(&Rows::files(&rows)[1]).unwrap();
        let meta: serde_json::Value = serde_json::from_slice(&meta).unwrap();
        meta["options"]["timeout_ns"].as_u64()
    };
    assert_eq!(
        timeout_ns(Limits::default().solutions(1)),
        Some(1_000_000_000)
    );
    assert_eq!(
        timeout_ns(Limits::default().timeout(Duration::from_secs(2))),
        Some(2_000_000_000)
    );
    assert_eq!(timeout_ns(Limits::default().timeout(Duration::MAX)), None);
}

#[test]
fn every_file_is_compressed_if_its_name_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let target = Target::new(folder.path().join("solutions.txt.gz"));
    Collection::new(["escargot"])
        .unwrap()
        .solve_to(&target)
        .unwrap();
    assert!(
        std::fs::read(target.path())
            .unwrap()
            .starts_with(&[0x1f, 0x8b])
    );
    let solution = Collection::new([target.path()]).unwrap().only_grid();
    assert_eq!(solution.unwrap().to_string(), ESCARGOT_SOLVED);
}
