//! Each strategy on the bundled minimal puzzles. One iteration is a slice of them, and the slices go
//! round, so that the branch predictor cannot learn a puzzle.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_bench::{Limits, Puzzle, Strategy};

fn solvers(criterion: &mut Criterion) {
    let lines = include_str!("../datasets/minimal.txt").lines();
    let puzzles: Vec<Puzzle> = lines
        .map(|line| line.parse().expect("a bundled puzzle"))
        .collect();
    let mut group = criterion.benchmark_group("minimal");
    for strategy in Strategy::all() {
        let slice = if ["naive", "sat"].contains(&strategy.name()) {
            10
        } else {
            1000
        };
        let (mut solver, mut outcomes) = (strategy.solver(), Vec::new());
        let mut slices = puzzles.chunks_exact(slice).cycle();
        group
            .throughput(Throughput::Elements(slice as u64))
            .sample_size(20);
        group.bench_function(strategy.name(), |bencher| {
            bencher.iter(|| {
                solver.solve_batch(
                    slices.next().expect("an endless cycle"),
                    &Limits::default(),
                    &mut outcomes,
                );
                outcomes
                    .iter()
                    .map(|outcome| outcome.solutions)
                    .sum::<u64>()
            });
        });
    }
}

criterion_group!(benches, solvers);
criterion_main!(benches);
