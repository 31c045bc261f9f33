//! Chooses the form of an input from its first bytes.

use super::cause::Cause;
use super::form::Form;
use super::notation::Notation;
use super::options::{Format, ReadOptions};
use super::roles::Wanted;
use super::sample::Sample;
use super::trial::Trial;
use super::{arrays, grids, json, lines, refusals, sql, table, xml};

pub fn form(sample: Sample<'_>, options: &ReadOptions, notation: &Notation) -> Result<Form, Cause> {
    if let Some(refusal) = refusals::certain_refusal(sample) {
        return Err(refusal.into());
    }
    form_in(options.format, sample, options, notation)
}

pub fn form_in(
    format: Format,
    sample: Sample<'_>,
    options: &ReadOptions,
    notation: &Notation,
) -> Result<Form, Cause> {
    let wanted = &options.wanted;
    let form = match format {
        Format::Auto => {
            return form_in(choose(sample, wanted, notation)?, sample, options, notation);
        }
        Format::Lines => lines::form(sample, notation),
        Format::Csv => table::form(sample, wanted, notation)
            .or_else(|cause| cells_as_text(sample, wanted, notation).ok_or(cause))?,
        Format::Grids => grids::form(sample, notation),
        Format::Arrays if json::resembles(sample, notation) => {
            json::document(sample, wanted, notation)?
        }
        Format::Arrays => arrays::form(wanted, notation),
        Format::JsonLines => json::lines(sample, wanted, notation)?,
        Format::Xml => xml::form(sample, wanted, notation)?,
        Format::Sql => sql::form(sample, wanted, notation)?,
    };
    match &wanted.solution {
        Some(column)
            if matches!(format, Format::Lines | Format::Grids)
                && !form.decoder.expects_solutions() =>
        {
            Err(format!("there is no column '{column}', as the input has no fields").into())
        }
        _ => Ok(form),
    }
}

/// A spreadsheet's cells that are no columns of a table, such as a grid on nine rows, as detection
/// reads them.
fn cells_as_text(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Option<Form> {
    match Evidence::gather(sample, wanted, notation).best_format()? {
        _ if wanted.is_any() => None,
        Format::Grids => Some(grids::form(sample, notation)),
        Format::Lines => Some(lines::form(sample, notation)),
        _ => None,
    }
}

/// How a form does on a sample.
#[derive(Clone, Copy, Default)]
struct Score {
    records: usize,
    /// The records that are not malformed.
    whole: usize,
}

impl Score {
    fn of(form: Form, sample: Sample<'_>) -> Self {
        let trial = Trial::of(form, sample);
        Self {
            records: trial.records.len(),
            whole: trial.whole(),
        }
    }
}

fn choose(sample: Sample<'_>, wanted: &Wanted, notation: &Notation) -> Result<Format, Cause> {
    if xml::is_opensudoku(sample) {
        return Ok(Format::Xml);
    }
    if xml::resembles(sample) {
        // Text that only starts with a tag, such as a post from a forum, may read well by lines.
        let is_xml = match xml::form(sample, wanted, notation) {
            Ok(form) => Score::of(form, sample).whole > 0,
            Err(cause) => cause.remedy().is_some() || wanted.is_any(),
        };
        if is_xml {
            return Ok(Format::Xml);
        }
    }
    let is_sql = sql::resembles(sample);
    if is_sql && Score::of(sql::form(sample, wanted, notation)?, sample).records > 0 {
        return Ok(Format::Sql);
    }
    if json::resembles_lines(sample, wanted, notation) {
        return Ok(Format::JsonLines);
    }
    if json::resembles(sample, notation) {
        return Ok(Format::Arrays);
    }
    let evidence = Evidence::gather(sample, wanted, notation);
    if let Some(format) = evidence.best_format() {
        return Ok(format);
    }
    match refusals::refusal(sample) {
        Some(refusal) => Err(refusal.into()),
        None if is_sql => Ok(Format::Sql),
        None if evidence.start.starts_with(b"<?xml") => Ok(Format::Xml),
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
    has_brackets: bool,
    has_grid_rows: bool,
    is_table: bool,
}

impl<'a> Evidence<'a> {
    fn gather(sample: Sample<'a>, wanted: &Wanted, notation: &Notation) -> Self {
        let mut evidence = Self {
            start: sample.text.trim_ascii_start(),
            lines: Score::of(lines::form(sample, notation), sample),
            arrays: Score::default(),
            grids: Score::default(),
            has_brackets: memchr::memchr3(b'[', b'{', b'(', sample.text).is_some(),
            has_grid_rows: grids::resembles(sample, notation),
            is_table: table::resembles(sample, wanted, notation),
        };
        // Without brackets, only strings that are joined can make a record that lines do not.
        let has_quotes = memchr::memchr2(b'"', b'\'', sample.text).is_some();
        if evidence.has_brackets || (has_quotes && !evidence.is_table) {
            evidence.arrays = Score::of(arrays::form(wanted, notation), sample);
        }
        if evidence.has_grid_rows {
            evidence.grids = Score::of(grids::form(sample, notation), sample);
        }
        evidence
    }

    /// The form that yields the most whole records. On a tie the stricter one wins, as it knows
    /// more about them.
    fn best_format(&self) -> Option<Format> {
        let most_in_text = self.lines.whole.max(self.grids.whole);
        let arrays_win = self.arrays.whole > most_in_text;
        let arrays_tie = self.arrays.whole == most_in_text && most_in_text > 0 && self.has_brackets;
        if self.is_document() || ((arrays_win || arrays_tie) && !self.is_table) {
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
        if (self.arrays.records > 0 && self.has_brackets) || opens_array {
            Format::Arrays
        } else if self.has_grid_rows {
            Format::Grids
        } else {
            Format::Lines
        }
    }
}
