//! Results as people read them. All wording is here, and every mention of a flag.
//!
//! `report` and `diff` say what is shown, as a `document`. `terminal`, `markdown` and `html` each
//! write any document, while `json` and `csv` write the data itself, and `latex` the main table.
//! `summary` is the table that ends a run.

mod answers;
mod bands;
mod by_clues;
mod by_rating;
mod chart_files;
mod charts;
mod colours;
mod conclusion;
mod csv;
mod dataset;
mod diff;
mod document;
mod gate;
mod grids;
mod html;
mod json;
mod latex;
mod markdown;
mod overview;
mod provenance;
mod report;
mod scaling;
mod summary;
mod table;
mod terminal;
mod text_table;
mod usage;
mod view;
mod warnings;

pub use by_rating::NOTHING_RATED;
pub use chart_files::ChartFile;
pub use summary::reading;
pub use table::{MISSING, Table};
pub use view::View;
