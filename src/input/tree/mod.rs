//! Records with named or nested fields, whichever format they came in.
//!
//! A format parses a record into a `value`, with serde_json or the `literal` parser if it has no
//! syntax of its own. An `outline` marks which parts of that are grids. `choose` finds the fields
//! of the puzzle and the solution in the first records, by the rule in `roles`, and `decode` then
//! reads them from every record.

mod cell_runs;
pub mod choose;
pub mod decode;
pub mod fields;
pub mod grid;
pub mod json;
pub mod judge;
pub mod literal;
pub mod outline;
pub mod paths;
pub mod roles;
pub mod strings;
pub mod value;
