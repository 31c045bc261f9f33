//! Wings: a pivot cell that sees two cells with two candidates each.

mod pivot;
pub mod xy_wing;
pub mod xyz_wing;
