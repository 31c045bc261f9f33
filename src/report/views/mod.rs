//! Results as people read them. All wording is here, and every mention of a flag.
//!
//! `report` and `diff` say what is shown, as a `document`. `terminal`, `markdown` and `html` each
//! write any document, while `json` writes the data itself. `summary` is the table that ends a run.

mod answers;
mod by_clues;
mod charts;
mod colours;
mod conclusion;
mod dataset;
mod diff;
mod document;
mod gate;
mod grids;
mod html;
mod json;
mod markdown;
mod provenance;
mod report;
mod summary;
mod table;
mod terminal;
mod usage;
mod view;
mod warnings;

pub use summary::reading;
pub use view::View;
