//! The formats, a folder each. Each implements [`InputFormat`], and none knows another.

mod csv;
mod grids;
mod json;
mod json_lines;
mod lines;
mod sql;
mod xml;
mod yaml;

use super::record::form::InputFormat;

/// Those with the surest marks come first, and win a tie. The last takes any text.
pub const FORMATS: [&dyn InputFormat; 10] = [
    &xml::Xml,
    &json::JsonByColumn,
    &json_lines::JsonLines,
    &json::JsonDocument,
    &sql::SqlDump,
    &yaml::Yaml,
    &csv::CsvTable,
    &json::CodeLiterals,
    &grids::DrawnGrids,
    &lines::PuzzleLines,
];

/// The format of a text that another has [rewritten](super::record::form::ReadAs::Json).
pub const REWRITTEN: &dyn InputFormat = &json::JsonDocument;
