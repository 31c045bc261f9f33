//! The strategies that finish minimal 16x16 puzzles, on the bundled ones. Their times differ a
//! hundredfold from puzzle to puzzle, so one iteration is the whole set.

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use sudoku_bench::{AnyPuzzle, Limits, SimdLevel, Strategy};

fn sixteen(criterion: &mut Criterion) {
    let lines = include_str!("../datasets/sixteen.txt").lines();
    let puzzles: Vec<AnyPuzzle> = lines
        .map(|line| line.parse().expect("a bundled puzzle"))
        .collect();
    let mut group = criterion.benchmark_group("sixteen");
    group
        .throughput(Throughput::Elements(puzzles.len() as u64))
        .sampling_mode(SamplingMode::Flat)
        .sample_size(10);
    let simd_at_each_level = SimdLevel::available()
        .into_iter()
        .map(|level| ("simd", level));
    let others = ["dlx", "sat"].map(|name| (name, SimdLevel::best()));
    for (name, level) in simd_at_each_level.chain(others) {
        let strategy = Strategy::named(name).expect("a built-in strategy");
        let mut solver = strategy
            .at_level(level)
            .any_solver()
            .expect("it takes every size");
        let mut outcomes = Vec::new();
        group.bench_function(format!("{name}/{level}"), |bencher| {
            bencher.iter(|| {
                solver.solve_batch(&puzzles, &Limits::default(), &mut outcomes);
                outcomes.iter().map(|outcome| outcome.guesses).sum::<u64>()
            });
        });
    }
}

criterion_group!(benches, sixteen);
criterion_main!(benches);
