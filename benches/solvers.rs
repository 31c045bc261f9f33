//! Each strategy on the bundled minimal puzzles, and the quick ones on random pencilmarks. An
//! iteration takes a slice of the minimal puzzles, and the slices go round, so that the branch
//! predictor cannot learn a puzzle.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rand_pcg::{Pcg64Mcg, rand_core::Rng};
use sudoku_bench::{AnyGrid, AnyPuzzle, Grid, Limits, Pencilmarks, Puzzle, Strategy};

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

/// Strikes random candidates, never those of `solution`, until no other solution is left.
fn unique_pencilmarks(solution: &Grid, rng: &mut Pcg64Mcg) -> AnyPuzzle {
    let simd = Strategy::named("simd").expect("a built-in strategy");
    let mut solver = simd.any_solver().expect("it takes every kind");
    let mut candidates = [0x1ff; 81];
    loop {
        for _ in 0..10 {
            let cell = rng.next_u32() as usize % 81;
            candidates[cell] &= !(1 << (rng.next_u32() % 9));
            candidates[cell] |= 1 << (solution.digits()[cell] - 1);
        }
        let marks = Pencilmarks::from_candidates(candidates).expect("nine bits a cell");
        let puzzle = AnyPuzzle::new(AnyGrid::Pencilmarks(Box::new(marks))).expect("no clash");
        if solver.solve(&puzzle, &Limits::default()).solutions == 1 {
            return puzzle;
        }
    }
}

fn pencilmarks(criterion: &mut Criterion) {
    let solution: Grid =
        "162857493534129678789643521475312986913586742628794135356478219241935867897261354"
            .parse()
            .expect("a full grid");
    let mut rng = Pcg64Mcg::new(1);
    let puzzles: Vec<_> = (0..100)
        .map(|seed| unique_pencilmarks(&solution.shuffled(seed), &mut rng))
        .collect();
    let mut group = criterion.benchmark_group("pencilmarks");
    group
        .throughput(Throughput::Elements(puzzles.len() as u64))
        .sample_size(10);
    for name in ["dlx", "simd", "simd-batch"] {
        let strategy = Strategy::named(name).expect("a built-in strategy");
        let mut solver = strategy.any_solver().expect("it takes every kind");
        let mut outcomes = Vec::new();
        group.bench_function(name, |bencher| {
            bencher.iter(|| solver.solve_batch(&puzzles, &Limits::default(), &mut outcomes));
        });
    }
}

criterion_group!(benches, solvers, pencilmarks);
criterion_main!(benches);
