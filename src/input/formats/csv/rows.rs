//! Which lines of a table are rows, and where a row with quoted line ends stops.
//!
//! A general CSV reader lets one stray quote swallow the rows after it. Here a quoted field runs on
//! to further lines only if a quote closes it, and if those lines are no rows of their own.

use crate::grid::notation::Notation;
use crate::input::cells::delimited::{Quoted, quoted_field, split_row, without_padding};
use crate::input::cells::titles::is_nearly_a_puzzle;
use crate::input::options::{Wanted, too_long};
use crate::input::record::line_split::{LineClass, LineRules, RecordExtent, is_note};
use crate::input::text::{
    LineLength, all_lines, count_line_ends, first_line, has_line_end, is_blank, is_comment,
};
use std::ops::RangeInclusive;

/// How the row at the start of a text ends.
pub enum RowEnd {
    At(LineLength),
    /// That depends on text still to come.
    NotYet,
    /// Its quote is a stray one, as so many bytes have shown.
    StrayQuote(usize),
    TooLong,
}

impl RowEnd {
    pub fn of(text: &[u8], delimiter: u8, at_end: bool, limit: usize) -> Self {
        let is_cut = text.len() > limit;
        let (text, at_end) = (&text[..text.len().min(limit)], at_end && !is_cut);
        let unfinished = if is_cut { Self::TooLong } else { Self::NotYet };
        let mut at = 0;
        loop {
            let field = without_padding(&text[at..]);
            at = text.len() - field.len();
            at += match quoted_field(field, delimiter) {
                Some(Quoted::Closed { length, .. }) => length,
                Some(Quoted::Open) if at_end => return Self::StrayQuote(text.len()),
                Some(Quoted::Open) => return unfinished,
                Some(Quoted::Stray { length }) if length == field.len() && !at_end => {
                    return unfinished;
                }
                Some(Quoted::Stray { length }) if has_line_end(&field[..length]) => {
                    return Self::StrayQuote(at + length);
                }
                _ => memchr::memchr3(delimiter, b'\n', b'\r', field).unwrap_or(field.len()),
            };
            let line_end = match text.get(at) {
                Some(&next) if next == delimiter => {
                    at += 1;
                    continue;
                }
                None if at_end => Some(0),
                _ => first_line(&text[at..], at_end).map(|line| line.with_end),
            };
            let length = |line_end| LineLength {
                without_end: at,
                with_end: at + line_end,
            };
            return line_end.map(length).map_or(unfinished, Self::At);
        }
    }
}

/// Whether a line's last quote may leave a field open. Few do, and it is quick to rule that out.
#[inline]
pub fn may_run_on(line: &[u8], delimiter: u8) -> bool {
    memchr::memrchr(b'"', line).is_some_and(|last| {
        let closes = line.get(last + 1).is_none_or(|&next| next == delimiter);
        !closes || memchr::memchr_iter(b'"', line).count() % 2 == 1
    })
}

/// Whether a line that starts like a comment is rather a row, whose first field is like `#12` or
/// `//server`. `#` before a puzzle still makes a comment.
pub fn is_row_despite_mark(line: &[u8], delimiter: u8, width: usize, notation: &Notation) -> bool {
    let fields = split_row(line, delimiter);
    let has_grid = fields[1..].iter().any(|field| notation.is_grid_like(field))
        || fields.len() > notation.cells();
    let runs_on =
        fields[1..].iter().any(|field| field.starts_with(b"\"")) && may_run_on(line, delimiter);
    // The line has been trimmed, also of the tabs before empty fields.
    let has_width = fields.len() == width || delimiter == b'\t' && fields.len() < width;
    !notation.is_grid_like(&fields[0]) && delimiter != b' ' && (runs_on || has_grid && has_width)
}

#[derive(Clone)]
pub struct RowRules {
    delimiter: u8,
    width: usize,
    /// The lines of the header, and of a row of units under it.
    header: Option<RangeInclusive<u64>>,
    notation: Notation,
    wanted: Wanted,
    /// The lines before this one lay inside a stray quote, and are not searched for its end again.
    /// That keeps the time linear.
    next_quoted_line: u64,
}

impl RowRules {
    pub fn new(
        delimiter: u8,
        width: usize,
        header: Option<RangeInclusive<u64>>,
        wanted: &Wanted,
        notation: &Notation,
    ) -> Self {
        Self {
            delimiter,
            width,
            header,
            notation: *notation,
            wanted: wanted.clone(),
            next_quoted_line: 0,
        }
    }

    /// Whether the first line of a text and most of the others would each do as a row. An answer
    /// may hold anything.
    fn are_rows(&self, text: &[u8]) -> bool {
        let is_row = |line: &[u8]| {
            memchr::memchr_iter(self.delimiter, line).count() + 1 >= self.width
                && self.notation.is_grid_like(line)
        };
        let mut lines = all_lines(text).filter(|line| !is_blank(line));
        !self.wanted.has_answers
            && lines.next().is_some_and(is_row)
            && lines
                .map(|line| if is_row(line) { 1 } else { -1 })
                .sum::<i64>()
                > 0
    }

    fn swallows_rows(&self, row: &[u8]) -> bool {
        let hides_grid = |field: &[u8]| has_line_end(field) && self.notation.is_grid_like(field);
        self.are_rows(row)
            && split_row(row, self.delimiter)
                .iter()
                .any(|field| hides_grid(field))
    }
}

impl LineRules for RowRules {
    #[inline]
    fn class_of(&self, line: &[u8], number: u64) -> Option<LineClass> {
        let notation = &self.notation;
        match &self.header {
            Some(header) if header.contains(&number) => Some(LineClass::Heading),
            // A lone quote opens a field that starts with a line end.
            _ if is_blank(line) && !may_run_on(line, self.delimiter) => None,
            Some(header) if number < *header.start() => (!is_comment(line)
                && !is_nearly_a_puzzle(line, notation))
            .then_some(LineClass::Heading),
            _ if is_comment(line) => {
                is_row_despite_mark(line, self.delimiter, self.width, notation)
                    .then_some(LineClass::Record)
            }
            Some(_) if is_note(line, notation) && !may_run_on(line, self.delimiter) => {
                Some(LineClass::Note)
            }
            Some(_) => Some(LineClass::Record),
            None => may_run_on(line, self.delimiter).then_some(LineClass::Record),
        }
    }

    #[inline]
    fn extent(
        &mut self,
        text: &[u8],
        first: RecordExtent,
        at_end: bool,
    ) -> Result<Option<RecordExtent>, String> {
        if first.last_line < self.next_quoted_line
            || !may_run_on(&text[..first.length.without_end], self.delimiter)
        {
            return Ok(Some(first));
        }
        let limit = self.wanted.record_limit();
        let line_at = |end: usize| first.last_line + count_line_ends(&text[..end]);
        let searched = match RowEnd::of(text, self.delimiter, at_end, limit) {
            RowEnd::NotYet => return Ok(None),
            RowEnd::At(length)
                if length == first.length || !self.swallows_rows(&text[..length.without_end]) =>
            {
                let last_line = line_at(length.without_end);
                return Ok(Some(RecordExtent { length, last_line }));
            }
            RowEnd::At(length) => length.without_end,
            RowEnd::StrayQuote(searched) => searched,
            RowEnd::TooLong if self.are_rows(&text[..limit]) => limit,
            RowEnd::TooLong => return Err(too_long(limit)),
        };
        self.next_quoted_line = line_at(searched);
        Ok(Some(first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::record::line_split::LineSplitter;
    use crate::input::record::testing::{PUZZLE, split_every_way};

    /// Of two columns, with its header on the second line.
    fn table() -> LineSplitter<RowRules> {
        let (wanted, notation) = (&Wanted::default(), &Notation::nine());
        LineSplitter::new(
            RowRules::new(b',', 2, Some(2..=2), wanted, notation),
            wanted,
            notation,
        )
    }

    fn lines_of(rows: &str) -> Vec<u64> {
        split_every_way(table, &format!("\nname,puzzle\n{rows}")).lines()
    }

    #[test]
    fn a_table_has_a_header_numbered_rows_and_rows_of_several_lines() {
        let text = format!(
            "Export\n#,puzzle\n#1,{PUZZLE}\n\"a\r\nb\",{PUZZLE}\n\
             #,PUZZLE\n\"c,{PUZZLE}\nd,{PUZZLE}\n"
        );
        let found = split_every_way(table, &text);
        assert_eq!(found.lines(), [3, 4, 7, 8]);
        assert_eq!(found.texts()[1], format!("\"a\r\nb\",{PUZZLE}"));
        assert_eq!(found.skipped, 3);
    }

    #[test]
    fn a_quoted_field_runs_on_to_its_closing_quote() {
        assert_eq!(lines_of(&format!("\"a\",{PUZZLE}\nb\n")), [3, 4]);
        assert_eq!(
            lines_of(&format!("\"a\r\n\r\n\"\"b\" ,{PUZZLE}\r\nc\n")),
            [3, 6]
        );
        assert_eq!(lines_of(&format!("{PUZZLE},\"a\nb\"")), [3]);
        assert_eq!(
            lines_of(&format!("#1,\"{}\"\nb", "\n".repeat(99))),
            [3, 103]
        );
    }

    #[test]
    fn a_stray_quote_takes_no_further_line() {
        let never_closed = format!("\"a,{PUZZLE}\nb\n");
        let two_puzzles = format!("\"a,{PUZZLE}\nb\",{PUZZLE}\n");
        let second_puzzle = format!("{PUZZLE},\"a\n{PUZZLE},b\"\n");
        let closed_by_the_next = format!("\"a,{PUZZLE}\n\"b\",{PUZZLE}\n");
        for text in [never_closed, two_puzzles, second_puzzle, closed_by_the_next] {
            assert_eq!(lines_of(&text), [3, 4], "{text}");
        }
    }

    #[test]
    fn a_row_that_starts_with_a_mark_is_told_from_a_comment() {
        let text = format!("#12,{PUZZLE}\n# 12,{PUZZLE}\n#{PUZZLE},12\n#12,{PUZZLE},hard\n");
        assert_eq!(lines_of(&text), [3, 4]);
    }
}
