//! A board as the search for chains sees it: numbered candidates, and the constraints among them.

pub mod constraint;
pub mod graph;
pub mod open;
pub mod set;
