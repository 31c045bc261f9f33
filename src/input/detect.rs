//! Chooses the form of an input from its first bytes.

use super::cause::Cause;
use super::form::Form;
use super::options::Format;
use super::sample::Sample;
use super::split::Span;
use super::{arrays, grids, lines, refusals, table, xml};

/// How a form does on a sample.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub records: usize,
    /// The records that are not malformed.
    pub whole: usize,
}

pub fn trial(mut form: Form, sample: Sample<'_>) -> Score {
    let spans = sample.spans(&mut *form.splitter);
    let is_whole = |span: &&Span| {
        let text = &sample.text[span.bytes.clone()];
        span.fault.is_none() && form.decoder.decode(text).is_ok()
    };
    Score {
        records: spans.len(),
        whole: spans.iter().filter(is_whole).count(),
    }
}

pub fn form(sample: Sample<'_>, format: Format, column: Option<&str>) -> Result<Form, Cause> {
    match format {
        Format::Auto => form(sample, choose(sample, column)?, column),
        Format::Lines => Ok(lines::form(sample)),
        Format::Csv => table::form(sample, column),
        Format::Grids => Ok(grids::form(sample)),
        Format::Arrays => Ok(arrays::document(column)),
        Format::JsonLines => Ok(arrays::json_lines(column)),
        Format::Xml => Ok(xml::form()),
    }
}

fn choose(sample: Sample<'_>, column: Option<&str>) -> Result<Format, Cause> {
    if xml::resembles(sample) {
        return Ok(Format::Xml);
    }
    if arrays::is_json_lines(sample) {
        return Ok(Format::JsonLines);
    }
    let evidence = Evidence::gather(sample, column);
    if let Some(format) = evidence.best_format() {
        return Ok(format);
    }
    match refusals::refusal(sample) {
        Some(refusal) => Err(refusal.into()),
        None => Ok(evidence.nearest_format()),
    }
}

/// What speaks for each of the forms that no mark gives away.
struct Evidence<'a> {
    /// The sample from its first visible byte.
    start: &'a [u8],
    lines: Score,
    arrays: Score,
    grids: Score,
    has_grid_rows: bool,
    is_table: bool,
}

impl<'a> Evidence<'a> {
    fn gather(sample: Sample<'a>, column: Option<&str>) -> Self {
        let mut evidence = Self {
            start: sample.text.trim_ascii_start(),
            lines: trial(lines::form(sample), sample),
            arrays: Score::default(),
            grids: Score::default(),
            has_grid_rows: grids::resembles(sample),
            is_table: table::resembles(sample, column),
        };
        let has_brackets = memchr::memchr3(b'[', b'{', b'(', sample.text).is_some();
        if has_brackets {
            evidence.arrays = trial(arrays::document(column), sample);
        }
        if evidence.has_grid_rows {
            evidence.grids = trial(grids::form(sample), sample);
        }
        evidence
    }

    /// The form that yields the most whole records. On a tie the stricter one wins, as it knows
    /// more about them.
    fn best_format(&self) -> Option<Format> {
        let most_in_text = self.lines.whole.max(self.grids.whole);
        let arrays_win = self.arrays.whole > most_in_text;
        let arrays_tie = self.arrays.whole == most_in_text && most_in_text > 0;
        if self.is_document() || arrays_win || (arrays_tie && !self.is_table) {
            Some(Format::Arrays)
        } else if self.is_table {
            Some(Format::Csv)
        } else if self.grids.whole > self.lines.whole {
            Some(Format::Grids)
        } else if self.lines.whole > 0 {
            Some(Format::Lines)
        } else {
            None
        }
    }

    /// Read by lines, a pretty-printed document yields its solutions too, and so up to twice the
    /// records that it has.
    fn is_document(&self) -> bool {
        matches!(self.start, [b'[' | b'{', ..])
            && self.arrays.records > 0
            && self.lines.whole <= 2 * self.arrays.records
            && self.grids.whole <= self.arrays.whole.max(self.lines.whole)
    }

    /// With no whole record in any form: the form that will best say what is wrong.
    fn nearest_format(&self) -> Format {
        let opens_array = self.start.starts_with(b"[[") || self.start.starts_with(b"{");
        if self.arrays.records > 0 || opens_array {
            Format::Arrays
        } else if self.has_grid_rows {
            Format::Grids
        } else {
            Format::Lines
        }
    }
}
