//! What every input form provides.

use crate::puzzle::Grid;
use std::ops::Range;
use std::sync::Arc;

/// The most bytes that one record may take.
pub const MAX_RECORD: usize = 1 << 20;
/// Enough records to fill a batch solver's lanes many times over, and few enough to stay in the cache.
pub const BLOCK_RECORDS: usize = 2048;

pub use crate::support::unpack::BOM;

/// The solution stored beside a puzzle, or why that cannot be read.
pub type Stored = Box<Result<Grid, String>>;

/// A puzzle as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub grid: Grid,
    pub solution: Option<Stored>,
}

impl From<Grid> for Record {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            solution: None,
        }
    }
}

/// Where a record lies.
#[derive(Clone)]
pub struct Span {
    pub bytes: Range<usize>,
    pub line: u64,
    /// The number of records before it in its input.
    pub ordinal: u64,
    /// Damage that the splitter has already seen.
    pub fault: Option<Arc<String>>,
}

/// What a splitter has found, and where it stands.
pub struct Cuts {
    pub spans: Vec<Span>,
    /// The line of the first byte that is not yet consumed.
    pub line: u64,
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
    pub fn push(&mut self, bytes: Range<usize>, line: u64, fault: Option<String>) {
        self.spans.push(Span {
            bytes,
            line,
            ordinal: self.records,
            fault: fault.map(Arc::new),
        });
        self.records += 1;
    }

    pub fn is_full(&self) -> bool {
        self.spans.len() >= BLOCK_RECORDS
    }
}

/// Finds records in text that arrives piece by piece.
pub trait Split: Send {
    /// Cuts whole records from the front of `text`, until `cuts` is full, and returns the bytes consumed.
    /// The rest comes again with more behind it, unless `at_end`. An error ends the input at `cuts.line`.
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String>;
}

/// Reads one record.
pub trait Decode: Send + Sync {
    fn decode(&self, text: &[u8]) -> Result<Record, String>;

    /// Whether a record of 81 digits and dots is that puzzle, with no need to ask.
    fn is_plain(&self) -> bool {
        false
    }
}

/// The way that one input is read.
pub struct Form {
    pub description: String,
    pub splitter: Box<dyn Split>,
    pub decoder: Arc<dyn Decode>,
    pub frame: Frame,
}

/// What to write around and between records of a form, to make a file of that form again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub start: Vec<u8>,
    pub between: &'static str,
    /// After the last record's line end.
    pub end: &'static str,
}

impl Frame {
    pub(super) fn lines(header: &[u8]) -> Self {
        let start = if header.is_empty() {
            Vec::new()
        } else {
            [header, b"\n"].concat()
        };
        Self {
            start,
            between: "\n",
            end: "",
        }
    }
}

/// The first bytes of an input.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub text: &'a [u8],
    pub at_end: bool,
}

impl<'a> Sample<'a> {
    /// The whole lines, without their ends.
    pub fn lines(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        let mut rest = self.text;
        std::iter::from_fn(move || {
            let (length, with_end) = first_line(rest, self.at_end)?;
            let line = &rest[..length];
            rest = &rest[with_end..];
            Some(line)
        })
    }

    /// The records that `splitter` finds before the end or an error.
    pub fn cut(self, splitter: &mut dyn Split) -> Cuts {
        let mut cuts = Cuts::new();
        let _ = splitter.split(self.text, self.at_end, &mut cuts);
        cuts
    }
}

/// `text` must not end between a CR and its LF.
pub fn count_line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'))
        .count() as u64
}

/// The length of the first line of `text`, without and with its end: LF, CRLF or CR. `None` if there is no
/// line, or more text could change it.
#[inline]
pub fn first_line(text: &[u8], at_end: bool) -> Option<(usize, usize)> {
    match memchr::memchr2(b'\n', b'\r', text) {
        Some(end) if text[end] == b'\n' => Some((end, end + 1)),
        Some(end) if end + 1 < text.len() => {
            Some((end, end + 1 + usize::from(text[end + 1] == b'\n')))
        }
        Some(end) => at_end.then_some((end, end + 1)),
        None => (at_end && !text.is_empty()).then_some((text.len(), text.len())),
    }
}

pub fn too_long() -> String {
    format!(
        "the record is longer than the limit of {} MiB",
        MAX_RECORD >> 20
    )
}
