//! The splitter for every form that has one record a line.

use super::cells::{count_cells, words};
use super::csv_fields::Dialect;
use super::form::{BOM, Cuts, MAX_RECORD, Split, first_line, too_long};
use super::one_line::is_meant_as_record;

/// What qqwing prints between its puzzles.
const QQWING_NOTES: [&str; 7] = [
    "Number of ",
    "Difficulty: ",
    "Time: ",
    "There are ",
    "The solution to the puzzle is ",
    "Puzzle has no solution",
    "Puzzle is not possible",
];

/// A row that starts with one of these is damaged, and no comment.
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
];

#[derive(Default)]
pub struct LineSplitter {
    /// For a table: its quoted fields may hold line ends.
    dialect: Option<Dialect>,
    /// Lines up to this one are titles and headers, whatever they hold.
    header_line: u64,
    /// The first titles and headers, which joined files repeat.
    headings: Vec<Vec<u8>>,
    brackets_are_records: bool,
    in_overlong_line: bool,
}

pub fn is_comment(line: &[u8]) -> bool {
    let starts_with = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark.as_bytes()));
    starts_with(&["#", "//", "```"]) && !starts_with(&SPREADSHEET_ERRORS)
}

/// Also a spreadsheet's empty row, and the end-of-file mark of old editors.
pub fn is_blank(line: &[u8]) -> bool {
    line.iter()
        .all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | 0x0c | 0x1a))
}

pub fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix(BOM).unwrap_or(line).trim_ascii()
}

/// 81 digits and dots, and an LF. It has no branch for each cell, so that it is vectorised.
#[inline]
fn is_bare_puzzle(line: &[u8; 82]) -> bool {
    let highest = |cells: &[u8]| {
        cells
            .iter()
            .fold(0, |highest, byte| byte.wrapping_sub(b'.').max(highest))
    };
    // A slash lies between the dot and the digits, and may start a comment.
    line[81] == b'\n'
        && line[0] != b'/'
        && highest(&line[..80]).max(highest(&line[80..81])) <= b'9' - b'.'
}

fn is_note(line: &[u8]) -> bool {
    let is_rule = line.iter().all(|byte| b"-=+|: ".contains(byte)) && count_cells(line) != 81;
    let is_timing =
        line.ends_with(b" seconds.") && words(line).any(|word| word.starts_with(b"puzzle"));
    let is_instruction = words(line).nth(1) == Some(b"Round");
    is_rule
        || (is_timing
            || is_instruction
            || QQWING_NOTES
                .iter()
                .any(|note| line.starts_with(note.as_bytes())))
            && !is_meant_as_record(line)
}

impl LineSplitter {
    pub fn for_table(dialect: Dialect, header_line: u64) -> Self {
        Self {
            dialect: Some(dialect),
            header_line,
            ..Self::default()
        }
    }

    /// For JSON Lines, where a line in brackets is never a title.
    pub fn for_values() -> Self {
        Self {
            brackets_are_records: true,
            ..Self::default()
        }
    }

    fn is_heading(&self, line: &[u8]) -> bool {
        self.headings
            .iter()
            .any(|heading| heading.eq_ignore_ascii_case(line))
    }

    /// Counts the line if it is a title or a header.
    fn is_record(&mut self, line: &[u8], cuts: &mut Cuts) -> bool {
        let line = trimmed(line);
        let is_header = cuts.line == self.header_line;
        let is_numbered_row = self
            .dialect
            .is_some_and(|dialect| dialect.is_numbered_row(line));
        if is_blank(line) || is_comment(line) && !is_header && !is_numbered_row {
            return false;
        }
        let is_title = match self.header_line {
            0 if self.brackets_are_records && matches!(line, [b'{' | b'[', ..]) => false,
            0 => cuts.records == 0 && !is_meant_as_record(line),
            header_line => cuts.line <= header_line,
        };
        if is_title && (self.headings.len() < 8 || is_header) {
            self.headings.push(line.into());
        }
        let skip = is_title || self.is_heading(line) || is_note(line);
        cuts.skipped += u64::from(skip);
        !skip
    }
}

impl Split for LineSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut start = 0;
        while !cuts.is_full() {
            let rest = &text[start..];
            if rest.first_chunk().is_some_and(is_bare_puzzle)
                && cuts.line > self.header_line
                && !self.in_overlong_line
            {
                cuts.push(start..start + 81, cuts.line, None);
                (start, cuts.line) = (start + 82, cuts.line + 1);
                continue;
            }
            let Some((mut length, mut with_end)) = first_line(rest, at_end) else {
                if rest.len() > MAX_RECORD || self.in_overlong_line {
                    if !std::mem::replace(&mut self.in_overlong_line, true) {
                        cuts.push(start..start, cuts.line, Some(too_long()));
                    }
                    // A final CR stays, as an LF may follow.
                    start = text.len() - usize::from(rest.ends_with(b"\r"));
                }
                break;
            };
            let line = &rest[..length];
            let is_plain = || {
                line[..8]
                    .iter()
                    .all(|byte| matches!(byte, b'.' | b'0'..=b'9'))
                    && cuts.records > 0
                    && !self.is_heading(line.trim_ascii_end())
            };
            let mut lines = 1;
            if self.in_overlong_line {
                self.in_overlong_line = false;
            } else if length > MAX_RECORD {
                cuts.push(start..start, cuts.line, Some(too_long()));
            } else if length >= 81 && is_plain() || self.is_record(line, cuts) {
                if let Some(dialect) = self
                    .dialect
                    .filter(|_| memchr::memchr(b'"', line).is_some())
                {
                    let Some(extent) = dialect.record_extent(rest, at_end) else {
                        break;
                    };
                    (length, with_end, lines) = extent;
                }
                cuts.push(start..start + length, cuts.line, None);
            }
            cuts.line += lines;
            start += with_end;
        }
        Ok(start)
    }
}
