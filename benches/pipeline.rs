//! The work around the solvers: whole jobs, and the two serial stages that bound how many cores a job
//! can use.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_bench::__private::collection::{Collection, Totals};
use sudoku_bench::__private::input::{Input, ReadOptions, Reader};
use sudoku_bench::__private::output::{Output, Protection};
use sudoku_bench::__private::solve::{Style, first_solutions};
use sudoku_bench::{Benchmark, Limits, Strategy};

const COPIES: usize = 20;

fn pipeline(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (puzzles, out) = (folder.path().join("puzzles.txt"), folder.path().join("out"));
    let text = include_str!("../datasets/minimal.txt").repeat(COPIES);
    std::fs::write(&puzzles, &text).expect("a temporary file");
    let strategy = |name| Strategy::named(name).expect("a built-in strategy");
    let create = || {
        Output::create(
            &out,
            &Protection {
                inputs: Vec::new(),
                force: true,
            },
        )
        .expect("a temporary file")
    };

    let mut group = criterion.benchmark_group("pipeline");
    group
        .throughput(Throughput::Elements(text.lines().count() as u64))
        .sample_size(10);
    group.bench_function("reader alone", |bencher| {
        bencher.iter(|| {
            let mut reader = Reader::open(&Input::new(&puzzles), &ReadOptions::default())
                .expect("a readable file");
            std::iter::from_fn(|| reader.next_block().expect("a readable file")).count()
        });
    });
    group.bench_function("writer alone", |bencher| {
        let new_file = || std::fs::remove_file(&out).map_or_else(|_| create(), |()| create());
        let write = |mut file: Output| {
            text.as_bytes()
                .chunks(2048 * 82)
                .try_for_each(|block| file.write(block))
        };
        bencher.iter_batched(new_file, write, criterion::BatchSize::PerIteration);
    });
    for threads in [1, 2] {
        let collection = Collection {
            inputs: vec![Input::new(&puzzles)],
            read: ReadOptions::default(),
            strategy: strategy("simd-batch"),
            limits: Limits::default(),
            threads,
        };
        group.bench_function(format!("solve, {threads} threads"), |bencher| {
            bencher.iter(|| {
                first_solutions(
                    &collection,
                    Style::Line,
                    &mut create(),
                    &mut Totals::default(),
                    &|_| {},
                )
            });
        });
        let benchmark = Benchmark::new()
            .input(&puzzles)
            .strategy(strategy("simd"))
            .threads(threads);
        group.bench_function(format!("run simd, {threads} threads"), |bencher| {
            bencher.iter(|| {
                let folder = tempfile::tempdir().expect("a temporary folder");
                benchmark
                    .run(folder.path().join("rows.csv"))
                    .expect("a run")
            });
        });
    }
}

criterion_group!(benches, pipeline);
criterion_main!(benches);
