//! The measures of a puzzle that are no search for its solution, on the bundled sets.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::hint::black_box;
use sudoku_bench::{AnyPuzzle, Counter, Grid, Limits, Puzzle, RateOptions};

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

/// Generated puzzles with only some of their clues.
fn counting(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("count");
    group.sample_size(10);
    let counter = Counter::new().threads(1);
    for clues in [20, 18, 16, 14, 12] {
        let sparse = |puzzle: &Puzzle| {
            let mut digits = *puzzle.digits();
            // A step that shares no factor with 81 goes round the whole board.
            let givens = (0..81)
                .map(|at| at * 32 % 81)
                .filter(|&it| puzzle.digits()[it] != 0);
            givens.skip(clues).for_each(|cell| digits[cell] = 0);
            AnyPuzzle::new(Grid::from_digits(digits).expect("digits").into()).expect("no clash")
        };
        let boards: Vec<_> = puzzles(MINIMAL).iter().take(5).map(sparse).collect();
        group.bench_function(format!("five boards of {clues} clues"), |bencher| {
            bencher.iter(|| Vec::from_iter(boards.iter().map(|board| counter.count(board).ok())));
        });
    }
}

criterion_group!(benches, canonical_form, trials, counting);
criterion_main!(benches);
