//! When two records count as the same puzzle.

use crate::dataset::engine::{Context, Location};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, PuzzleKind, Shape};
use crate::input::InputDialect;
use crate::solver::Status;
use crate::text::printable;
use xxhash_rust::xxh3::xxh3_128;

/// When two records count as the same puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Sameness {
    /// They have one [canonical form](crate::grid::Grid::canonical). For the usual 9x9 puzzle only.
    #[default]
    Equivalent,
    /// They have the same digits in the same cells.
    Exact,
    /// Their solved grids are equivalent. For 9x9 only. A puzzle without exactly one solution is
    /// taken as with `Equivalent`.
    Solution,
}

/// A hash of what the records of one class share. Splits rely on it, so it must stay the same in
/// every release.
#[derive(Clone, Copy)]
pub struct Class(pub u128);

impl Class {
    fn of_exactly(grid: &AnyGrid) -> Self {
        Self(match grid {
            AnyGrid::Nine(grid) => xxh3_128(grid.digits()),
            _ => xxh3_128(format!("{} {grid}", grid.shape()).as_bytes()),
        })
    }

    /// What has no canonical form is like nothing but itself.
    pub fn of_equivalents(grid: &AnyGrid) -> Self {
        match grid.as_nine() {
            Some(grid) => Self(xxh3_128(grid.canonical().grid().digits())),
            None => Self::of_exactly(grid),
        }
    }
}

impl Sameness {
    /// Refuses inputs whose puzzles it cannot compare.
    pub(super) fn check(self, dialects: &[InputDialect]) -> Result<()> {
        match self {
            Self::Exact => Ok(()),
            Self::Solution
                if dialects
                    .iter()
                    .all(|dialect| dialect.kind.shape() == Shape::NINE) =>
            {
                Ok(())
            }
            Self::Equivalent | Self::Solution => require_canonical_forms(dialects),
        }
    }

    pub(super) fn class_of(self, grid: &AnyGrid, at: Location, context: &mut Context) -> Class {
        match self {
            Self::Exact => return Class::of_exactly(grid),
            Self::Equivalent if grid.as_nine().is_some() => {}
            Self::Equivalent => {
                let what = "pencilmarks have no canonical form, so only its exact repeats are seen";
                context.fail(at, what);
            }
            Self::Solution => {
                let result = context.solve(grid);
                if let (Status::Unique, Some(solution)) = (result.status, &result.solution) {
                    return Class::of_equivalents(solution);
                }
                let what = format!("{}, so it goes by its own form", result.status);
                context.remark(at, &what);
            }
        }
        Class::of_equivalents(grid)
    }
}

pub fn require_canonical_forms(dialects: &[InputDialect]) -> Result<()> {
    match dialects
        .iter()
        .find(|dialect| dialect.kind != PuzzleKind::NINE)
    {
        Some(dialect) => Err(Error::NoCanonicalForm {
            name: printable(&dialect.input),
            puzzles: dialect.kind.to_string(),
        }),
        None => Ok(()),
    }
}
