//! The contract of a splitter, which finds where records lie without decoding them.

use crate::input::text::whole_lines;
use std::ops::Range;
use std::sync::Arc;

/// Enough records to fill a batch solver's lanes many times over, and few enough to stay in the
/// cache.
pub const BLOCK_RECORDS: usize = 2048;

/// Finds records in text that arrives piece by piece.
pub trait Split: Send {
    /// Cuts whole records from the front of `text`, until `cuts` is full, and returns the bytes
    /// consumed. The rest comes again with more behind it, unless `at_end`. An error ends the input
    /// at `cuts.line`.
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String>;
}

/// Where a record lies.
#[derive(Clone)]
pub struct RecordSpan {
    pub bytes: Range<usize>,
    pub line: u64,
    /// The number of records before it in its input.
    pub ordinal: u64,
    /// Damage that the splitter has already seen. It is rare, so a thin pointer keeps spans small.
    pub fault: Option<Arc<String>>,
}

/// What a splitter has found, and where it stands.
pub struct Cuts {
    pub spans: Vec<RecordSpan>,
    /// The line of the first byte that is not yet consumed.
    pub line: u64,
    /// All that the input has given, including those whose spans were taken away.
    pub records: u64,
    /// Titles and headers.
    pub skipped: u64,
}

impl Cuts {
    pub fn new() -> Self {
        Self {
            spans: Vec::new(),
            line: 1,
            records: 0,
            skipped: 0,
        }
    }

    #[inline]
    pub fn push(&mut self, bytes: Range<usize>, line: u64) {
        self.push_span(bytes, line, None);
    }

    /// Adds a record that is malformed, whatever a decoder would make of it.
    pub fn push_damaged(&mut self, bytes: Range<usize>, line: u64, fault: &str) {
        self.push_span(bytes, line, Some(Arc::new(fault.into())));
    }

    #[inline]
    pub fn push_span(&mut self, bytes: Range<usize>, line: u64, fault: Option<Arc<String>>) {
        self.spans.push(RecordSpan {
            bytes,
            line,
            ordinal: self.records,
            fault,
        });
        self.records += 1;
    }

    pub fn is_full(&self) -> bool {
        self.spans.len() >= BLOCK_RECORDS
    }
}

/// The first bytes of an input, from which its form is told.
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

    /// What `splitter` finds before the end or an error.
    pub fn cuts(self, splitter: &mut dyn Split) -> Cuts {
        let mut cuts = Cuts::new();
        // If this form is chosen, the reader meets the error again and reports it.
        let _ = splitter.split(self.text, self.at_end, &mut cuts);
        cuts
    }
}
