//! The work around the solvers: whole jobs, the two serial stages that bound how many cores a job
//! can use, and the reading of each form.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use sudoku_bench::input::{self, Input, ReadOptions};
use sudoku_bench::{Benchmark, Collection, Grid, Limits, Puzzle, Strategy, solve_all};

const COPIES: usize = 20;
/// What the pipeline writes at once: a block of solutions.
const WRITE_SIZE: usize = 2048 * 82;

type Group<'a> = criterion::BenchmarkGroup<'a, criterion::measurement::WallTime>;

fn strategy(name: &str) -> Strategy {
    Strategy::named(name).expect("a built-in strategy")
}

fn serial_stages(group: &mut Group, file: &Path, text: &str) {
    group.bench_function("reader alone", |bencher| {
        let input = Input::new(file);
        bencher.iter(|| {
            input
                .survey(&ReadOptions::default())
                .expect("a readable file")
        });
    });
    group.bench_function("writer alone", |bencher| {
        let new_file = || tempfile::tempfile().expect("a temporary file");
        let write = |mut out: File| {
            for block in text.as_bytes().chunks(WRITE_SIZE) {
                out.write_all(block).expect("room on the disk");
            }
            out
        };
        bencher.iter_batched(new_file, write, BatchSize::PerIteration);
    });
}

fn whole_jobs(group: &mut Group, file: &Path, threads: usize) {
    let records = input::open(file).expect("a readable file");
    let puzzles: Result<Vec<Puzzle>, _> = records.puzzles().collect();
    let puzzles = puzzles.expect("bundled puzzles");
    group.bench_function(format!("solve in memory, {threads} threads"), |bencher| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.expect("threads can be started");
        bencher.iter(|| pool.install(|| solve_all(&puzzles, &Limits::default())));
    });
    group.bench_function(format!("solve a file, {threads} threads"), |bencher| {
        let collection = Collection::new([file]).expect("one input").threads(threads);
        bencher.iter(|| collection.solve(drop).expect("a readable file"));
    });
    group.bench_function(format!("run simd, {threads} threads"), |bencher| {
        let benchmark = Benchmark::new().input(file).strategy(strategy("simd"));
        let benchmark = benchmark.threads(threads);
        bencher.iter(|| {
            let folder = tempfile::tempdir().expect("a temporary folder");
            benchmark
                .run(folder.path().join("rows.csv"))
                .expect("a run")
        });
    });
}

fn pipeline(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("puzzles.txt");
    let text = include_str!("../datasets/minimal.txt").repeat(COPIES);
    std::fs::write(&file, &text).expect("a temporary file");

    let mut group = criterion.benchmark_group("pipeline");
    group.throughput(Throughput::Elements(text.lines().count() as u64));
    group.sample_size(10);
    serial_stages(&mut group, &file, &text);
    for threads in [1, 2] {
        whole_jobs(&mut group, &file, threads);
    }
}

/// One core splits and decodes records that each have a puzzle and a solution.
fn forms(criterion: &mut Criterion) {
    let set = Input::from_bytes("minimal", include_str!("../datasets/minimal.txt"));
    let records = set.open(&ReadOptions::default()).expect("a bundled set");
    let puzzles: Result<Vec<Puzzle>, _> = records.puzzles().collect();
    let puzzles = puzzles.expect("bundled puzzles");
    let outcomes = solve_all(&puzzles, &Limits::default());
    let written = |record: fn(usize, &Grid, &Grid) -> String| -> Vec<_> {
        let solutions = outcomes
            .iter()
            .map(|outcome| outcome.first.expect("a solution"));
        let pairs = puzzles
            .iter()
            .zip(solutions)
            .cycle()
            .take(COPIES * puzzles.len() / 4);
        pairs
            .enumerate()
            .map(|(id, (puzzle, solution))| record(id, puzzle, &solution))
            .collect()
    };
    let rows = written(|id, puzzle, solution| format!("{id},{puzzle},{solution}"));
    let strings = written(|id, puzzle, solution| {
        format!(r#"{{"id": {id}, "puzzle": "{puzzle}", "solution": "{solution}"}}"#)
    });
    let arrays = written(|id, puzzle, solution| {
        let [puzzle, solution] =
            [puzzle, solution].map(|grid| Vec::from_iter(grid.digits().chunks(9)));
        format!(r#"{{"id": {id}, "puzzle": {puzzle:?}, "solution": {solution:?}}}"#)
    });

    let mut group = criterion.benchmark_group("forms");
    group.sample_size(10);
    for (name, text) in [
        ("CSV", format!("id,puzzle,solution\n{}", rows.join("\n"))),
        ("JSON Lines", strings.join("\n")),
        ("JSON Lines of arrays", arrays.join("\n")),
        ("JSON array", format!("[{}]", strings.join(",\n"))),
    ] {
        let input = Input::from_bytes(name, &text);
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let records = input.open(&ReadOptions::default()).expect("a known form");
                let whole = records
                    .flatten()
                    .filter(|record| matches!(record.stored_solution(), Some(Ok(_))));
                assert_eq!(whole.count(), rows.len());
            });
        });
    }
}

criterion_group!(benches, pipeline, forms);
criterion_main!(benches);
