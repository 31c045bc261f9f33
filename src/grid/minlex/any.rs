//! The minlex form of any grid that has one.

use super::nine::Canonical;
use super::small::{LARGEST_SIDE, least_arrangement};
use crate::grid::any_grid::AnyGrid;
use crate::grid::shape::{PuzzleKind, Shape};
use crate::grid::symmetry::Rearrangement;

pub struct Minlex {
    pub grid: AnyGrid,
    pub symmetries: u32,
    way: Way,
}

enum Way {
    Nine(Canonical),
    Small(Rearrangement),
}

impl Minlex {
    pub fn exists_for(kind: PuzzleKind) -> bool {
        matches!(kind, PuzzleKind::Givens(shape) if shape == Shape::NINE || shape.side() <= LARGEST_SIDE)
    }

    pub fn of(grid: &AnyGrid) -> Option<Self> {
        match grid {
            AnyGrid::Nine(grid) => {
                let form = grid.canonical();
                Some(Self {
                    grid: (*form.grid()).into(),
                    symmetries: form.symmetries(),
                    way: Way::Nine(form),
                })
            }
            AnyGrid::Sized(sized) if Self::exists_for(grid.kind()) => {
                let (way, symmetries) = least_arrangement(sized);
                Some(Self {
                    grid: AnyGrid::Sized(way.of_sized(sized)),
                    symmetries,
                    way: Way::Small(way),
                })
            }
            _ => None,
        }
    }

    /// Moves and relabels another grid of its kind in the same way.
    pub fn apply(&self, other: &AnyGrid) -> AnyGrid {
        match (&self.way, other) {
            (Way::Nine(form), AnyGrid::Nine(other)) => form.apply(other).into(),
            (Way::Small(way), AnyGrid::Sized(other)) => AnyGrid::Sized(way.of_sized(other)),
            _ => other.clone(),
        }
    }
}

impl AnyGrid {
    /// The [minlex form](crate::Grid::canonical) of a 4x4, 6x6 or 9x9 grid. Other sizes and
    /// pencilmarks have none. Only square boxes allow transposing.
    pub fn minlex(&self) -> Option<Self> {
        Minlex::of(self).map(|form| form.grid)
    }
}
