//! A program's output as plain text, and a grid that was found in it.

use crate::grid::AnyGrid;

/// A grid as a program printed it. It may have blanks, and its digits may clash.
#[derive(Clone)]
pub struct PrintedGrid {
    pub grid: AnyGrid,
    /// The line where it ends, from 0.
    pub line: usize,
}

/// The output as text, without colour codes: `ESC[1;32m` holds digits that are no cells.
pub fn plain_text(output: &[u8]) -> String {
    const ESCAPE: char = '\x1b';
    let text = String::from_utf8_lossy(output);
    // Stripping also drops control characters, which may be all that separates two fields.
    if text.contains(ESCAPE) {
        anstream::adapter::strip_str(&text).to_string()
    } else {
        text.into_owned()
    }
}
