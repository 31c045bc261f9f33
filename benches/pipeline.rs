//! The work around the solvers: whole jobs, and the two serial stages that bound how many cores a
//! job can use.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use sudoku_bench::input::{self, Input, ReadOptions};
use sudoku_bench::{Benchmark, Collection, Limits, Puzzle, Strategy, solve_all_with};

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
        let batch = strategy("simd-batch");
        bencher.iter(|| solve_all_with(&puzzles, &Limits::default(), &batch, threads));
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

criterion_group!(benches, pipeline);
criterion_main!(benches);
