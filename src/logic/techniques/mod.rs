//! The techniques other than chains, and the order of those up to the XYZ-wing.
//!
//! Each kind of reasoning has a file, with its search, its explanation and a worked example. Sizes
//! of one pattern, such as pairs and triples, share a file.

pub(super) mod aligned;
pub(super) mod bug;
mod direct_hidden_set;
mod direct_locked;
#[cfg(test)]
mod example;
mod extras;
mod fish;
mod hidden_set;
mod hidden_single;
mod last_cell;
mod locked;
mod naked_set;
mod naked_single;
pub(super) mod unique_loop;
mod wings;
mod xy_wing;
mod xyz_wing;

use super::board::Board;
use super::deduction::{Accept, Deduction};
use super::rating::Rating;

pub struct Technique {
    pub name: &'static str,
    pub rating: Rating,
    /// The first deduction of this kind that is accepted.
    pub(super) find: fn(&Board, Accept<'_>) -> Option<Deduction>,
    /// Takes only what `find` has returned or offered.
    pub(super) explain: fn(&Deduction) -> String,
}

impl Technique {
    #[inline]
    pub(super) fn first(&'static self, board: &Board) -> Option<Found> {
        let deduction = (self.find)(board, &|_| true)?;
        Some(Found {
            technique: self,
            deduction,
        })
    }
}

/// A deduction, with the technique that found it.
#[derive(Clone)]
pub(super) struct Found {
    pub technique: &'static Technique,
    pub deduction: Deduction,
}

/// Easiest first.
pub static TECHNIQUES: [Technique; 18] = [
    last_cell::LAST_CELL,
    hidden_single::IN_BOX,
    hidden_single::IN_LINE,
    direct_locked::POINTING,
    direct_locked::CLAIMING,
    direct_hidden_set::PAIR,
    naked_single::NAKED_SINGLE,
    direct_hidden_set::TRIPLE,
    locked::POINTING,
    locked::CLAIMING,
    naked_set::PAIR,
    fish::X_WING,
    hidden_set::PAIR,
    naked_set::TRIPLE,
    fish::SWORDFISH,
    hidden_set::TRIPLE,
    xy_wing::XY_WING,
    xyz_wing::XYZ_WING,
];

/// The patterns of four, which are tried only for a full rating or a hint.
pub(super) static QUADS: [Technique; 3] = [naked_set::QUAD, fish::JELLYFISH, hidden_set::QUAD];

/// The first deduction of the easiest technique that has one.
pub(super) fn easiest(board: &Board) -> Option<Found> {
    TECHNIQUES
        .iter()
        .find_map(|technique| technique.first(board))
}
