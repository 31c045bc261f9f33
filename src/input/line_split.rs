//! The splitter for every form that has one record a line.

use super::csv_fields::{Dialect, Extent};
use super::notation::Notation;
use super::split::{Cuts, MAX_RECORD, Split, too_long};
use super::text::{Length, first_line, is_blank, is_comment, starts_with_any, trimmed, words};
use super::titles::{is_meant_as_record, is_nearly_a_puzzle};
use std::ops::RangeInclusive;

/// The cells of a 9x9 puzzle, for which there are short cuts.
const CELLS: usize = 81;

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

/// The titles that are remembered. Every later line may be compared with each.
const MAX_HEADINGS: usize = 8;

/// A long line that starts with this many digits and dots is no comment and no note.
const TELLING_CELLS: usize = 8;

/// Lines are counted from 1, so every line comes after this one.
const NO_HEADER: RangeInclusive<u64> = 0..=0;

pub struct LineSplitter {
    content: Content,
    notation: Notation,
    /// The header, and perhaps a row of units. The lines above are titles, unless nearly puzzles.
    header: RangeInclusive<u64>,
    /// The first titles and headers, which joined files repeat.
    headings: Vec<Vec<u8>>,
    /// The text starts inside a line that was cut as too long, and whose rest is dropped.
    in_overlong_line: bool,
}

/// What the lines hold.
#[derive(Clone, Copy)]
enum Content {
    Puzzles,
    /// A quoted field of a row may hold line ends.
    Rows(Dialect),
    /// A line in brackets is never a title.
    JsonValues,
}

enum Kind {
    Record,
    /// A blank line or a comment, which is not counted.
    Nothing,
    /// A title or a header, before the first record.
    Heading,
    /// A rule, a program's remark, or a heading again.
    Note,
}

impl Split for LineSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut start = 0;
        while !cuts.is_full() {
            let rest = &text[start..];
            // Most lines of most files go this way, with no search for their end.
            if rest.first_chunk().is_some_and(is_bare_puzzle)
                && cuts.line > *self.header.end()
                && !self.in_overlong_line
            {
                cuts.push(start..start + CELLS, cuts.line);
                start += CELLS + 1;
                cuts.line += 1;
                continue;
            }
            let Some(length) = first_line(rest, at_end) else {
                start += self.drop_if_overlong(rest, start, cuts);
                break;
            };
            let mut extent = Extent::one_line(length);
            let line = &rest[..length.without_end];
            if self.in_overlong_line {
                self.in_overlong_line = false;
            } else if line.len() > MAX_RECORD {
                cut_overlong_line(start, cuts);
            } else {
                match self.kind_of(line, cuts) {
                    Kind::Record => {
                        let Some(record) = self.record_extent(rest, length, at_end) else {
                            break;
                        };
                        extent = record;
                        cuts.push(start..start + extent.length.without_end, cuts.line);
                    }
                    Kind::Heading => self.skip_heading(line, cuts),
                    Kind::Note => cuts.skipped += 1,
                    Kind::Nothing => {}
                }
            }
            start += extent.length.with_end;
            cuts.line += extent.lines;
        }
        Ok(start)
    }
}

impl LineSplitter {
    fn new(content: Content, header: RangeInclusive<u64>, notation: &Notation) -> Self {
        Self {
            content,
            notation: *notation,
            header,
            headings: Vec::new(),
            in_overlong_line: false,
        }
    }

    pub fn for_puzzles(notation: &Notation) -> Self {
        Self::new(Content::Puzzles, NO_HEADER, notation)
    }

    pub fn for_table(
        dialect: Dialect,
        header: Option<RangeInclusive<u64>>,
        notation: &Notation,
    ) -> Self {
        Self::new(
            Content::Rows(dialect),
            header.unwrap_or(NO_HEADER),
            notation,
        )
    }

    pub fn for_json_lines(notation: &Notation) -> Self {
        Self::new(Content::JsonValues, NO_HEADER, notation)
    }

    /// Returns how much to consume of a line whose end has not come: nothing, unless it is too long
    /// to keep.
    fn drop_if_overlong(&mut self, unfinished: &[u8], start: usize, cuts: &mut Cuts) -> usize {
        if !self.in_overlong_line {
            if unfinished.len() <= MAX_RECORD {
                return 0;
            }
            cut_overlong_line(start, cuts);
            self.in_overlong_line = true;
        }
        // A final CR stays, as an LF may follow.
        unfinished.strip_suffix(b"\r").unwrap_or(unfinished).len()
    }

    #[inline]
    fn kind_of(&self, line: &[u8], cuts: &Cuts) -> Kind {
        // A puzzle with a rating or a solution after it is spared the slower tests.
        if starts_like_puzzle(line) && cuts.records > 0 && !self.is_heading(line.trim_ascii_end()) {
            return Kind::Record;
        }
        if matches!(self.content, Content::JsonValues) && line.starts_with(b"{") {
            return Kind::Record;
        }
        let line = trimmed(line);
        let is_header = self.header.contains(&cuts.line);
        if is_blank(line) || (is_comment(line) && !is_header && !self.is_numbered_row(line)) {
            Kind::Nothing
        } else if self.is_title(line, cuts) {
            Kind::Heading
        } else if self.is_heading(line) || is_note(line, &self.notation) {
            Kind::Note
        } else {
            Kind::Record
        }
    }

    fn is_numbered_row(&self, line: &[u8]) -> bool {
        matches!(self.content, Content::Rows(dialect) if dialect.is_numbered_row(line, &self.notation))
    }

    fn is_title(&self, line: &[u8], cuts: &Cuts) -> bool {
        if self.header != NO_HEADER {
            let is_above = cuts.line < *self.header.start();
            return self.header.contains(&cuts.line)
                || (is_above && !is_nearly_a_puzzle(line, &self.notation));
        }
        let is_json_value =
            matches!(self.content, Content::JsonValues) && matches!(line, [b'{' | b'[', ..]);
        cuts.records == 0 && !is_json_value && !is_meant_as_record(line, &self.notation)
    }

    fn is_heading(&self, line: &[u8]) -> bool {
        self.headings
            .iter()
            .any(|heading| heading.eq_ignore_ascii_case(line))
    }

    fn skip_heading(&mut self, line: &[u8], cuts: &mut Cuts) {
        let is_header = self.header.contains(&cuts.line);
        if is_header || self.headings.len() < MAX_HEADINGS {
            self.headings.push(trimmed(line).into());
        }
        cuts.skipped += 1;
    }

    /// The record that `text` starts with, given its first line. `None` if that depends on text
    /// still to come.
    #[inline]
    fn record_extent(&self, text: &[u8], first: Length, at_end: bool) -> Option<Extent> {
        if let Content::Rows(dialect) = self.content
            && memchr::memchr(b'"', &text[..first.without_end]).is_some()
        {
            return dialect.row_extent(text, at_end, &self.notation);
        }
        Some(Extent::one_line(first))
    }
}

/// The record has no text, so that the line need not be kept.
fn cut_overlong_line(start: usize, cuts: &mut Cuts) {
    cuts.push_damaged(start..start, cuts.line, &too_long());
}

/// 81 digits and dots, and an LF. It has no branch for each cell, so that it is vectorised.
#[inline]
fn is_bare_puzzle(line: &[u8; CELLS + 1]) -> bool {
    // Eighty bytes fill whole vectors, so the last cell is taken apart.
    let (most, last) = line[..CELLS].split_at(CELLS - 1);
    // A slash lies between the dot and the digits, and may start a comment.
    line[CELLS] == b'\n'
        && line[0] != b'/'
        && furthest_above_dot(most).max(furthest_above_dot(last)) <= b'9' - b'.'
}

/// A byte below the dot wraps round, and so counts as far above it.
#[inline(always)]
fn furthest_above_dot(bytes: &[u8]) -> u8 {
    bytes
        .iter()
        .fold(0, |furthest, byte| byte.wrapping_sub(b'.').max(furthest))
}

#[inline]
fn starts_like_puzzle(line: &[u8]) -> bool {
    let is_digit_or_dot = |byte: &u8| matches!(byte, b'.' | b'0'..=b'9');
    line.len() >= CELLS && line[..TELLING_CELLS].iter().all(is_digit_or_dot)
}

fn is_note(line: &[u8], notation: &Notation) -> bool {
    is_rule(line, notation) || (is_from_qqwing(line) && !is_meant_as_record(line, notation))
}

/// A dash for each cell is an empty puzzle.
fn is_rule(line: &[u8], notation: &Notation) -> bool {
    line.iter().all(|byte| b"-=+|: ".contains(byte))
        && notation.count_cells(line) != notation.cells()
}

fn is_from_qqwing(line: &[u8]) -> bool {
    let is_timing =
        line.ends_with(b" seconds.") && words(line).any(|word| word.starts_with(b"puzzle"));
    let is_instruction = words(line).nth(1) == Some(b"Round");
    is_timing || is_instruction || starts_with_any(line, &QQWING_NOTES)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::split::BLOCK_RECORDS;
    use crate::input::testing::{PUZZLE, split_at, split_every_way};

    fn puzzles() -> LineSplitter {
        LineSplitter::for_puzzles(&Notation::nine())
    }

    fn table() -> LineSplitter {
        let dialect = Dialect {
            delimiter: b',',
            width: 2,
            trusts_quotes: false,
        };
        LineSplitter::for_table(dialect, Some(2..=2), &Notation::nine())
    }

    #[test]
    fn every_line_end_ends_a_record() {
        let text = format!("{PUZZLE}\n{PUZZLE}\r\n{PUZZLE}\r\r\n{PUZZLE}");
        let found = split_every_way(puzzles, &text);
        assert_eq!(found.texts(), [PUZZLE; 4]);
        assert_eq!(found.lines(), [1, 2, 3, 5]);
    }

    #[test]
    fn titles_and_notes_are_counted_but_comments_are_not() {
        let text = format!(
            "Hard ones\n# comment\n\n{PUZZLE}\nHARD ONES\n-----\nDifficulty: Easy\nother words\n"
        );
        let found = split_every_way(puzzles, &text);
        assert_eq!(found.texts(), [PUZZLE, "other words"]);
        assert_eq!(found.skipped, 4);
    }

    #[test]
    fn a_comment_as_long_as_a_puzzle_is_no_record() {
        let text = format!("//{}\n{PUZZLE}\n", &PUZZLE[2..]);
        assert_eq!(split_every_way(puzzles, &text).lines(), [2]);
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
        assert_eq!(found.skipped, 2);
    }

    #[test]
    fn a_first_line_in_brackets_is_a_record_only_in_json_lines() {
        let text = "{\"id\": 1}\n";
        assert_eq!(
            split_every_way(|| LineSplitter::for_json_lines(&Notation::nine()), text).lines(),
            [1]
        );
        assert_eq!(split_every_way(puzzles, text).skipped, 1);
    }

    #[test]
    fn an_overlong_line_is_one_damaged_record_wherever_it_is_cut() {
        let length = MAX_RECORD + 200;
        let text = format!("{}\r\n{PUZZLE}\n", "1".repeat(length));
        let whole = split_at(puzzles(), &text, []);
        assert_eq!(whole.lines(), [1, 2]);
        assert_eq!(whole.faults(), [Some(too_long().as_str()), None]);
        for stop in [
            MAX_RECORD + 1,
            length - CELLS,
            length,
            length + 1,
            length + 2,
        ] {
            let stops = [MAX_RECORD, MAX_RECORD + 1, stop];
            assert_eq!(split_at(puzzles(), &text, stops), whole);
        }
    }

    #[test]
    fn splitting_stops_when_the_block_is_full() {
        let line = format!("{PUZZLE}\n");
        let text = line.repeat(BLOCK_RECORDS + 1);
        let used = puzzles().split(text.as_bytes(), true, &mut Cuts::new());
        assert_eq!(used, Ok(BLOCK_RECORDS * line.len()));
    }
}
