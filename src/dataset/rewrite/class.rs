//! When two records count as the same puzzle.

use crate::dataset::engine::{Context, Location};
use crate::error::{Error, Result};
use crate::grid::{AnyGrid, Minlex, PuzzleKind};
use crate::input::InputDialect;
use crate::solver::{Measurement, Status};
use crate::text::printable;
use xxhash_rust::xxh3::xxh3_128;

/// When two records count as the same puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Sameness {
    /// They have one [minlex form](AnyGrid::minlex). For 4x4, 6x6 and 9x9.
    #[default]
    Equivalent,
    /// They have the same digits in the same cells.
    Exact,
    /// Their solved grids are equivalent. For the same sizes. A puzzle without exactly one solution is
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
        Self::of_exactly(grid.minlex().as_ref().unwrap_or(grid))
    }
}

impl Sameness {
    /// Refuses inputs whose puzzles it cannot compare.
    pub(super) fn check(self, dialects: &[InputDialect]) -> Result<()> {
        dialects
            .iter()
            .try_for_each(|it| self.check_kind(&it.input, it.kind))
    }

    pub(crate) fn check_kind(self, name: &str, kind: PuzzleKind) -> Result<()> {
        let compared = match self {
            Self::Exact => return Ok(()),
            Self::Equivalent => kind,
            Self::Solution => PuzzleKind::Givens(kind.shape()),
        };
        if Minlex::exists_for(compared) {
            return Ok(());
        }
        Err(Error::NoCanonicalForm {
            name: printable(name),
            puzzles: kind.to_string(),
        })
    }

    /// Also says if the puzzle had to go by its own form. `solve` counts to two.
    pub(crate) fn class(
        self,
        grid: &AnyGrid,
        solve: impl FnOnce() -> Measurement,
    ) -> (Class, Option<Status>) {
        match self {
            Self::Exact => (Class::of_exactly(grid), None),
            Self::Equivalent => (Class::of_equivalents(grid), None),
            Self::Solution => match solve() {
                Measurement {
                    status: Status::Unique,
                    solution: Some(solution),
                    ..
                } => (Class::of_equivalents(&solution), None),
                other => (Class::of_equivalents(grid), Some(other.status)),
            },
        }
    }

    pub(super) fn class_of(self, grid: &AnyGrid, at: Location, context: &mut Context) -> Class {
        if self == Self::Equivalent && !Minlex::exists_for(grid.kind()) {
            context.fail(
                at,
                "pencilmarks have no canonical form, so only its exact repeats are seen",
            );
        }
        let (class, status) = self.class(grid, || context.solve(grid));
        if let Some(status) = status {
            context.remark(at, &format!("{status}, so it goes by its own form"));
        }
        class
    }
}
