//! The first bytes of an input, from which its form is told.

use super::split::{Cuts, MAX_RECORD, Span, Split};
use super::text::whole_lines;

/// The form is detected from this much text.
pub const SMALL_SAMPLE: usize = 1 << 15;

/// For an input whose small sample holds no whole record.
pub const LARGE_SAMPLE: usize = MAX_RECORD + SMALL_SAMPLE;

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub text: &'a [u8],
    /// Whether this is all of the input.
    pub at_end: bool,
}

impl<'a> Sample<'a> {
    /// The whole lines, without their ends.
    pub fn lines(self) -> impl Iterator<Item = &'a [u8]> {
        whole_lines(self.text, self.at_end)
    }

    /// The records that `splitter` finds before the end or an error.
    pub fn spans(self, splitter: &mut dyn Split) -> Vec<Span> {
        self.cuts(splitter).spans
    }

    pub fn cuts(self, splitter: &mut dyn Split) -> Cuts {
        let mut cuts = Cuts::new();
        // If this form is chosen, the reader meets the error again and reports it.
        let _ = splitter.split(self.text, self.at_end, &mut cuts);
        cuts
    }
}
