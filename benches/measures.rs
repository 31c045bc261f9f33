//! The measures of a puzzle that are no search for its solution, on the bundled sets.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_bench::{AnyPuzzle, Limits, Puzzle, RateOptions};

const MINIMAL: &str = include_str!("../datasets/minimal.txt");
const HARD: &str = include_str!("../datasets/hard.txt");

fn puzzles(lines: &str) -> Vec<Puzzle> {
    let parse = |line: &str| line[..81].parse().expect("a bundled puzzle");
    lines.lines().map(parse).collect()
}

fn canonical_form(criterion: &mut Criterion) {
    let puzzles = puzzles(MINIMAL);
    let mut group = criterion.benchmark_group("canonical");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.bench_function("minimal", |bencher| {
        bencher.iter(|| {
            for puzzle in &puzzles {
                black_box(puzzle.canonical());
            }
        });
    });
}

/// Each includes the quick rating and the proof of uniqueness, which `quick` shows alone.
fn trials(criterion: &mut Criterion) {
    let puzzles: Vec<_> = puzzles(HARD).into_iter().map(AnyPuzzle::from).collect();
    let mut group = criterion.benchmark_group("rate hard");
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    group.sample_size(10);
    for (name, options) in [
        ("quick", RateOptions::default().full(false)),
        ("depth", RateOptions::default().full(false).depth(true)),
        (
            "backdoor",
            RateOptions::default().full(false).backdoor(true),
        ),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for puzzle in &puzzles {
                    black_box(options.rate(puzzle, &Limits::default()));
                }
            });
        });
    }
}

criterion_group!(benches, canonical_form, trials);
criterion_main!(benches);
