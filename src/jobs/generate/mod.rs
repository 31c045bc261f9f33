//! `generate`: seeded puzzles. Each is made from the seed and its own number alone.

mod carve;
mod hard;
mod recipe;
mod solved;

pub use carve::Symmetry;
pub use recipe::{Difficulty, Kind, Method, Recipe};

use crate::engine::pipeline::{self, Job};
use crate::puzzle::draw::lines;
use crate::solver::Limits;
use crate::solver::Simd;
use crate::support::error::{Error, Result};
use crate::support::machine::SimdLevel;
use crate::support::output::Output;
use crate::support::rng::{Purpose, Rng};
use carve::Made;
use std::collections::HashSet;
use std::ops::Range;

const BLOCK: u64 = 512;
/// This many repeats in a row show that the recipe has run out of puzzles.
const MAX_REPEATS: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Lines,
    Csv,
    Grids,
}

pub struct Order {
    pub count: u64,
    pub seed: u64,
    pub recipe: Recipe,
    pub layout: Layout,
    pub with_solutions: bool,
    pub level: SimdLevel,
    /// Only its cancel flag matters.
    pub limits: Limits,
    pub threads: usize,
}

impl Order {
    /// Refuses what can be seen to be impossible without trying.
    pub fn check(&self) -> Result<()> {
        if self.with_solutions && self.recipe.kind == Kind::Unsolvable {
            return Err(Error::invalid(
                "unsolvable puzzles have no solutions to write",
            ));
        }
        self.recipe.check().map_err(Error::invalid)
    }

    pub fn generate(&self, out: &mut Output, progress: &(dyn Fn(u64) + Sync)) -> Result<()> {
        if self.layout == Layout::Csv {
            out.write(if self.with_solutions {
                b"puzzle,solution\n"
            } else {
                b"puzzle\n"
            })?;
        }
        let (mut seen, mut next, mut repeats) = (HashSet::new(), 0u64, 0);
        // Repeats are dropped in order, and made up for by the numbers that follow.
        while (seen.len() as u64) < self.count && !self.limits.cancelled() {
            let end = next.saturating_add(self.count - seen.len() as u64);
            let mut blocks = (next..end)
                .step_by(BLOCK as usize)
                .map(|first| (first, (end - first).min(BLOCK) as usize));
            let write = |_: &u64, batch: Vec<Option<Made>>| {
                let (mut text, before) = (Vec::new(), seen.len());
                let failed = batch.into_iter().any(|made| {
                    let Some(made) = made else { return true };
                    let is_new = seen.insert(xxhash_rust::xxh3::xxh3_64(made.puzzle.digits()));
                    repeats = if is_new { 0 } else { repeats + 1 };
                    if is_new {
                        self.push(&mut text, &made, seen.len() == 1);
                    }
                    repeats >= MAX_REPEATS
                });
                out.write(&text)?;
                progress((seen.len() - before) as u64);
                match seen.len() {
                    _ if !failed => Ok(()),
                    0 => Err(Error::invalid(format!(
                        "found no {}; ask for less",
                        self.recipe
                    ))),
                    made => Err(Error::invalid(format!(
                        "after {made} puzzles, found no further {}; ask for less",
                        self.recipe
                    ))),
                }
            };
            pipeline::run(self, self.threads, || Ok(blocks.next()), write)?;
            next = end;
        }
        Ok(())
    }

    fn push(&self, text: &mut Vec<u8>, made: &Made, is_first: bool) {
        let solution = self.with_solutions.then_some(made.solution);
        if self.layout == Layout::Grids {
            // The solution is a comment, so that the file reads back as puzzles only.
            let solution = solution
                .iter()
                .flat_map(|grid| lines(grid, &[]))
                .map(|line| format!("# {line}"));
            let gap = (!is_first).then(String::new);
            let all = gap
                .into_iter()
                .chain(lines(&made.puzzle, &[]))
                .chain(solution);
            return text.extend(all.flat_map(|line| (line + "\n").into_bytes()));
        }
        made.puzzle.push_ascii(text);
        if let Some(solution) = solution {
            text.push(if self.layout == Layout::Csv {
                b','
            } else {
                b' '
            });
            solution.push_ascii(text);
        }
        text.push(b'\n');
    }
}

impl Job for Order {
    type Block = u64;
    type Worker = Simd;
    type Output = Vec<Option<Made>>;

    fn worker(&self) -> Simd {
        Simd::new(self.level)
    }

    fn work(&self, solver: &mut Simd, first: &u64, items: Range<usize>) -> (Self::Output, usize) {
        let (start, mut batch) = (std::time::Instant::now(), Vec::new());
        for index in items {
            batch.push(self.recipe.make(
                solver,
                &mut Rng::new(self.seed, Purpose::Generate, first + index as u64),
                &self.limits,
            ));
            if start.elapsed() > pipeline::OVERDUE || self.limits.cancelled() {
                break;
            }
        }
        let done = batch.len();
        (batch, done)
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}
