//! Reports and diffs as people read them. Only this folder may name a command-line flag.
//!
//! `sections` say what is shown, as a `document` of text, tables and `charts`. `formats` write it
//! out. `messages` word the conclusion, the warnings and a gate's objections, and `run_summary` is
//! the table that ends a run.

mod cells;
mod charts;
mod document;
mod formats;
mod messages;
mod rating_bands;
mod run_summary;
mod sections;
mod view;

pub use formats::svg_files::ChartFile;
pub use view::View;
