//! The techniques other than chains, and the order of those up to the XYZ-wing.
//!
//! Each kind of reasoning has a file, with its search, its explanation and a worked example. Sizes
//! of one pattern, such as pairs and triples, share a file.

pub(super) mod aligned;
mod direct_hidden_set;
mod direct_locked;
#[cfg(test)]
mod example;
mod fish;
mod hidden_set;
mod hidden_single;
mod last_cell;
mod locked;
mod naked_set;
mod naked_single;
mod technique;
mod uniqueness;
mod wings;

pub(super) use technique::{PatternMatch, Technique};
pub(super) use uniqueness::{bug, unique_loop};

use super::board::Board;
use wings::{xy_wing, xyz_wing};

/// The techniques of a quick rating, easiest first.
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
pub(super) fn easiest(board: &Board) -> Option<PatternMatch> {
    TECHNIQUES
        .iter()
        .find_map(|technique| technique.first(board))
}
