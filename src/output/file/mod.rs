//! The one way to write a file: an [`Output`]. It compresses if the name says so, and sees to it that
//! nothing of the user's is lost.
//!
//! - An input is never written to, and no other file is replaced unless that was allowed.
//! - A file takes its name only when it is complete, by rename.
//! - A job that fails keeps its finished rows in `NAME.partial`, and leaves no file if it has none.
//! - Standard output, pipes and devices are written directly.

mod compress;
mod draft;
mod output;
mod paths;
mod protection;

pub use compress::Ending;
pub use draft::Draft;
pub use output::Output;
pub use paths::{is_dash, is_stream, make_folder, names_stdout};
pub use protection::Protection;
