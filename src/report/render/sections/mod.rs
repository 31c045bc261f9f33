//! The content of a document, in any format. `report` and `diff` put the sections in order.

mod by_clues;
pub mod by_rating;
mod dataset;
pub mod diff;
pub mod history;
pub mod overview;
mod provenance;
pub mod report;
mod scaling;
mod usage;
