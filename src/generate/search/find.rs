//! What a search gives, and how that is written.

use crate::error::{Error, Result};
use crate::grid::{AnyGrid, AnyPuzzle, Grid, Puzzle};
use crate::input::{RecordField, Role};
use crate::logic::Grade;
use crate::logic::rate::RateOptions;
use crate::output::number_or_bound;
use crate::solver::worker::Worker;
use crate::solver::{Limits, Status};

/// A puzzle that a [`PuzzleSearch`](crate::PuzzleSearch) has found, and verified to have one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    puzzle: Puzzle,
    solution: Grid,
    grade: Option<Grade>,
}

impl Find {
    pub(super) const COLUMNS: [&str; 4] = ["puzzle", "clues", "rating", "depth"];

    /// Solves the puzzle afresh. With `rating_limits` it is also rated.
    pub(super) fn verified(
        puzzle: Puzzle,
        worker: &mut Worker,
        rating_limits: Option<&Limits>,
    ) -> Result<Self> {
        let any = AnyPuzzle::from(puzzle);
        let result = worker.solve(&any, &Limits::default());
        let Some(solution) = result.solution.filter(|_| result.status == Status::Unique) else {
            return Err(Error::invalid(format!(
                "the search went wrong: {puzzle} is {}",
                result.status
            )));
        };
        let options = RateOptions::default().depth(true);
        let grade = rating_limits.and_then(|limits| options.rate_unique(&any, &solution, limits));
        Ok(Self {
            puzzle,
            solution: solution.nine_or_empty(),
            grade,
        })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Its one solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// Its rating and depth, unless the search was told [not to rate](crate::PuzzleSearch::rated).
    pub fn grade(&self) -> Option<&Grade> {
        self.grade.as_ref()
    }

    /// The puzzle alone, or all [`COLUMNS`](Self::COLUMNS).
    pub(super) fn fields(&self, has_columns: bool) -> Vec<RecordField<'static>> {
        let mut fields = vec![RecordField::of_grid(
            Role::Puzzle,
            &AnyGrid::Nine(self.puzzle.0),
        )];
        if has_columns {
            let measures = [
                Some(number_or_bound(self.puzzle.clues())),
                self.grade.map(|it| number_or_bound(it.rating())),
                self.grade.and_then(|it| it.depth()).map(number_or_bound),
            ];
            let named = Self::COLUMNS[1..].iter().zip(measures);
            fields
                .extend(named.filter_map(|(&name, datum)| {
                    Some(RecordField::new(name, Role::Other, datum?))
                }));
        }
        fields
    }
}
