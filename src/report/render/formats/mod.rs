//! The output formats. `terminal`, `markdown` and `html` each write any document, while `json` and
//! `csv` write the data itself, and `latex` the main table.

pub mod csv;
mod grids;
pub mod html;
pub mod json;
pub mod latex;
pub mod markdown;
pub mod svg_files;
pub mod terminal;
