//! When two records count as the same puzzle.

use super::rewrite::solved;
use super::walk::{Bench, Met};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, PuzzleKind, Shape};
use crate::input::Manner;
use crate::solver::Status;
use crate::text::printable;
use xxhash_rust::xxh3::xxh3_128;

/// When two records count as the same puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub(super) fn check(self, manners: &[Manner]) -> Result<()> {
        match self {
            Self::Exact => Ok(()),
            Self::Solution
                if manners
                    .iter()
                    .all(|manner| manner.kind.shape() == Shape::NINE) =>
            {
                Ok(())
            }
            Self::Equivalent | Self::Solution => require_canonical_forms(manners),
        }
    }

    pub(super) fn class_of(self, grid: &AnyGrid, met: &Met<'_>, bench: &mut Bench<'_>) -> Class {
        match self {
            Self::Exact => return Class::of_exactly(grid),
            Self::Equivalent if grid.as_nine().is_some() => {}
            Self::Equivalent => {
                let what = "pencilmarks have no canonical form, so only its exact repeats are seen";
                bench.processed.fall_short(met.input, met.line(), what);
            }
            Self::Solution => {
                let result = solved(grid, bench);
                if let (Status::Unique, Some(solution)) = (result.status, &result.solution) {
                    return Class::of_equivalents(solution);
                }
                let what = format!("{}, so it goes by its own form", result.status);
                bench.processed.remark(met.input, met.line(), &what);
            }
        }
        Class::of_equivalents(grid)
    }
}

pub fn require_canonical_forms(manners: &[Manner]) -> Result<()> {
    match manners
        .iter()
        .find(|manner| manner.kind != PuzzleKind::NINE)
    {
        Some(manner) => Err(Error::NoCanonicalForm {
            name: printable(&manner.input),
            puzzles: manner.kind.to_string(),
        }),
        None => Ok(()),
    }
}
