//! The process in which a built-in strategy is counted.
//!
//! It does the same whether or not it is to solve the puzzles, but for solving them.

use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Puzzle, Shape, samples};
use crate::solver::{Limits, Strategy};
use crate::system::cpu::SimdLevel;
use serde::{Deserialize, Serialize};
use std::hint::black_box;

/// Enough to fill the lanes of a batch solver, which takes all its memory then.
const WARM_UPS: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub strategy: String,
    /// `None` is the best that Valgrind has.
    pub level: Option<String>,
    pub limit: u64,
    pub shape: Shape,
    pub puzzles: Vec<String>,
    /// 0 or 1, which take the same work to read.
    pub passes: u8,
}

/// Returns the name of the SIMD level.
pub fn serve(request: &str) -> Result<&'static str> {
    let request: Request =
        serde_json::from_str(request).map_err(|cause| Error::invalid(cause.to_string()))?;
    let level = request
        .level
        .map_or(Ok(SimdLevel::best()), |name| name.parse())?;
    let strategy = Strategy::named(&request.strategy)?.at_level(level);
    let limits = Limits::default().solutions(request.limit);
    let read = |text: &String| {
        let grid = AnyGrid::parse(request.shape, text)?;
        AnyPuzzle::new(grid).map_err(|conflict| Error::invalid(conflict.to_string()))
    };
    let puzzles = request
        .puzzles
        .iter()
        .map(read)
        .collect::<Result<Vec<_>>>()?;
    let kind = puzzles
        .first()
        .ok_or_else(|| Error::invalid("there is no puzzle"))?
        .kind();
    let warm_ups: Vec<_> = samples::warm_ups(kind).take(WARM_UPS).collect();

    let nines = |all: &[AnyPuzzle]| {
        all.iter()
            .map(AnyPuzzle::to_nine)
            .collect::<Option<Vec<Puzzle>>>()
    };
    if let Some((warm_ups, puzzles)) = nines(&warm_ups).zip(nines(&puzzles)) {
        let (mut solver, mut outcomes) = (
            strategy.solver(),
            Vec::with_capacity(puzzles.len().max(WARM_UPS)),
        );
        for puzzles in [&warm_ups, &puzzles]
            .into_iter()
            .take(1 + usize::from(request.passes))
        {
            solver.solve_batch(puzzles, &limits, black_box(&mut outcomes));
        }
    } else if let Some(mut solver) = strategy.any_solver() {
        let mut outcomes = Vec::with_capacity(puzzles.len());
        for puzzles in [&warm_ups[..1], &puzzles]
            .into_iter()
            .take(1 + usize::from(request.passes))
        {
            solver.solve_batch(puzzles, &limits, black_box(&mut outcomes));
        }
    }
    Ok(level.name())
}
