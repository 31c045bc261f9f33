//! Chooses the form of an input from its first bytes.

use super::form::{Form, Sample};
use super::{arrays, grids, lines, refusals, table, xml};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub enum Format {
    #[default]
    Auto,
    Lines,
    Csv,
    Grids,
    Arrays,
    JsonLines,
    Xml,
}

impl Format {
    /// The names that `--input-format` takes; the first of each is the main one.
    pub const NAMES: [(Self, &[&str]); 7] = [
        (Self::Auto, &["auto"]),
        (Self::Lines, &["lines", "line", "sdm"]),
        (Self::Csv, &["csv", "tsv"]),
        (Self::Grids, &["grids", "grid", "sdk", "ss"]),
        (Self::Arrays, &["json", "arrays", "array"]),
        (Self::JsonLines, &["jsonl"]),
        (Self::Xml, &["xml", "opensudoku"]),
    ];
}

/// The records that a form finds in the sample, and how many of them are whole.
pub fn trial(mut form: Form, sample: Sample<'_>) -> (usize, usize) {
    let spans = sample.cut(&mut *form.splitter).spans;
    let whole = spans.iter().filter(|span| {
        span.fault.is_none()
            && form
                .decoder
                .decode(&sample.text[span.bytes.clone()])
                .is_ok()
    });
    (spans.len(), whole.count())
}

pub fn form(sample: Sample<'_>, format: Format, column: Option<&str>) -> Result<Form, String> {
    Ok(match format {
        Format::Auto => return form(sample, choose(sample, column)?, column),
        Format::Lines => lines::form(sample),
        Format::Csv => {
            match table::form(sample, column, false).or_else(|| table::form(sample, column, true)) {
                Some(table) => table?,
                None => return Err("no column holds puzzles".into()),
            }
        }
        Format::Grids => grids::form(sample),
        Format::Arrays => arrays::document(column),
        Format::JsonLines => arrays::json_lines(column),
        Format::Xml => xml::form(),
    })
}

/// The form that yields the most whole records. On a tie the stricter one wins, as it knows more about them.
fn choose(sample: Sample<'_>, column: Option<&str>) -> Result<Format, String> {
    if xml::resembles(sample) {
        return Ok(Format::Xml);
    }
    if arrays::is_json_lines(sample) {
        return Ok(Format::JsonLines);
    }
    let score = |format| form(sample, format, column).map_or((0, 0), |form| trial(form, sample));
    let in_lines = score(Format::Lines).1;
    let has_brackets = memchr::memchr3(b'[', b'{', b'(', sample.text).is_some();
    let (array_records, in_arrays) = if has_brackets {
        score(Format::Arrays)
    } else {
        (0, 0)
    };
    let has_rows = grids::resembles(sample);
    let in_grids = if has_rows { score(Format::Grids).1 } else { 0 };
    let is_table = table::form(sample, column, false).is_some();
    let best = in_lines.max(in_grids);
    // Read by lines, a pretty-printed document yields its solutions too, and so more records than it has.
    let starts_with_bracket = matches!(sample.text.trim_ascii_start(), [b'[' | b'{', ..]);
    let is_document = starts_with_bracket
        && array_records > 0
        && in_lines <= 2 * array_records
        && in_grids <= in_arrays.max(in_lines);
    if is_document || in_arrays > best || in_arrays == best && best > 0 && !is_table {
        return Ok(Format::Arrays);
    }
    if is_table {
        return Ok(Format::Csv);
    }
    if best > 0 {
        return Ok(if in_grids > in_lines {
            Format::Grids
        } else {
            Format::Lines
        });
    }
    if let Some(refusal) = refusals::binary(sample).or_else(|| refusals::other_puzzles(sample)) {
        return Err(refusal);
    }
    let opens_bracket = sample.text.trim_ascii_start().starts_with(b"[[")
        || sample.text.trim_ascii_start().starts_with(b"{");
    Ok(match () {
        () if array_records > 0 || opens_bracket => Format::Arrays,
        () if has_rows => Format::Grids,
        () => Format::Lines,
    })
}
