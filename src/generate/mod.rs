//! `generate`: seeded puzzles.

use crate::error::Result;
use crate::output::Output;
use crate::pipeline::{self, Job};
use crate::rng::{Purpose, Rng};
use crate::{Grid, Limits, Puzzle, Solver, Strategy};
use std::ops::Range;

pub struct Order {
    pub count: u64,
    pub seed: u64,
    pub strategy: Strategy,
    pub limits: Limits,
    pub threads: usize,
}

/// Writes random minimal puzzles, one a line.
pub fn generate(order: &Order, out: &mut Output, progress: &(dyn Fn(u64) + Sync)) -> Result<()> {
    let mut blocks =
        (0..order.count).step_by(256).map(|first| (first, (order.count - first).min(256) as usize));
    pipeline::run(
        order,
        order.threads,
        || Ok(blocks.next()),
        |_, text| {
            progress(text.len() as u64 / 82);
            out.write(&text)
        },
    )
}

impl Job for Order {
    type Block = u64;
    type Worker = Box<dyn Solver>;
    type Output = Vec<u8>;

    fn worker(&self) -> Self::Worker {
        self.strategy.solver()
    }

    fn work(&self, solver: &mut Self::Worker, first: &u64, items: Range<usize>) -> (Vec<u8>, usize) {
        let mut text = Vec::new();
        for index in items.clone() {
            let mut rng = Rng::new(self.seed, Purpose::Generate, first + index as u64);
            text.extend(minimal(&mut **solver, &mut rng).to_ascii().into_iter().chain([b'\n']));
        }
        (text, items.len())
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}

fn minimal(solver: &mut dyn Solver, rng: &mut Rng) -> Grid {
    let mut count =
        |grid| Puzzle::new(grid).map_or(0, |puzzle| solver.solve(&puzzle, &Limits::default()).solutions);
    let mut grid = Grid::EMPTY;
    for cell in rng.permutation::<81>() {
        for digit in rng.permutation::<9>() {
            grid.0[cell] = digit as u8 + 1;
            if count(grid) > 0 {
                break;
            }
        }
    }
    for cell in rng.permutation::<81>() {
        let digit = std::mem::take(&mut grid.0[cell]);
        if count(grid) > 1 {
            grid.0[cell] = digit;
        }
    }
    grid
}
