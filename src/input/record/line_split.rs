//! The splitter for every format that has one record a line, among comments, titles and notes.

use super::split::{Cuts, Split};
use crate::grid::notation::Notation;
use crate::input::cells::titles::is_meant_as_record;
use crate::input::options::{Wanted, too_long};
use crate::input::text::{
    LineLength, first_line, is_blank, is_comment, starts_with_any, trimmed, words,
};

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

/// What a format knows better about its lines.
pub trait LineRules: Send {
    /// `None` leaves it to the rules for all formats.
    fn class_of(&self, _line: &[u8], _number: u64) -> Option<LineClass> {
        None
    }

    /// The record that `text` starts with, given its first line. `None` if that depends on text
    /// still to come.
    #[inline]
    fn extent(
        &mut self,
        _text: &[u8],
        first: RecordExtent,
        _at_end: bool,
    ) -> Result<Option<RecordExtent>, String> {
        Ok(Some(first))
    }
}

pub enum LineClass {
    Record,
    /// A blank line or a comment, which is not counted.
    Nothing,
    /// A title or a header, which joined files repeat.
    Heading,
    /// A rule, a program's remark, or a heading again.
    Note,
}

/// Where a record ends.
#[derive(Clone, Copy)]
pub struct RecordExtent {
    pub length: LineLength,
    pub last_line: u64,
}

#[derive(Clone)]
pub struct LineSplitter<R> {
    rules: R,
    notation: Notation,
    wanted: Wanted,
    headings: Vec<Vec<u8>>,
    /// The text starts inside a line that was cut as too long, and whose rest is dropped.
    in_overlong_line: bool,
}

impl<R: LineRules> Split for LineSplitter<R> {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut start = 0;
        while !cuts.is_full() {
            let rest = &text[start..];
            // Most lines of most files go this way, with no search for their end.
            if rest.first_chunk().is_some_and(is_bare_puzzle) && !self.in_overlong_line {
                cuts.push(start..start + CELLS, cuts.line);
                start += CELLS + 1;
                cuts.line += 1;
                continue;
            }
            let Some(length) = first_line(rest, at_end) else {
                if self.drops(rest, start, cuts)? {
                    // A final CR stays, as an LF may follow.
                    start += rest.strip_suffix(b"\r").unwrap_or(rest).len();
                }
                break;
            };
            let line = &rest[..length.without_end];
            let mut extent = RecordExtent {
                length,
                last_line: cuts.line,
            };
            if self.drops(line, start, cuts)? {
                self.in_overlong_line = false;
            } else {
                match self.class_of(line, cuts) {
                    LineClass::Record => {
                        let Some(record) = self.rules.extent(rest, extent, at_end)? else {
                            break;
                        };
                        extent = record;
                        cuts.push(start..start + extent.length.without_end, cuts.line);
                    }
                    LineClass::Heading => self.skip_heading(line, cuts),
                    LineClass::Note => cuts.skipped += 1,
                    LineClass::Nothing => {}
                }
            }
            start += extent.length.with_end;
            cuts.line = extent.last_line + 1;
        }
        Ok(start)
    }
}

impl<R: LineRules> LineSplitter<R> {
    pub fn new(rules: R, wanted: &Wanted, notation: &Notation) -> Self {
        Self {
            rules,
            notation: *notation,
            wanted: wanted.clone(),
            headings: Vec::new(),
            in_overlong_line: false,
        }
    }

    /// Whether a line, or as much of it as has come, is too long to keep. It is then a damaged
    /// record without text. Among answers it is an error, as a score must count every one.
    #[inline]
    fn drops(&mut self, line: &[u8], start: usize, cuts: &mut Cuts) -> Result<bool, String> {
        let limit = self.wanted.record_limit();
        if line.len() > limit && !self.in_overlong_line {
            if self.wanted.has_answers {
                return Err(too_long(limit));
            }
            cuts.push_damaged(start..start, cuts.line, &too_long(limit));
            self.in_overlong_line = true;
        }
        Ok(self.in_overlong_line)
    }

    #[inline]
    fn class_of(&self, line: &[u8], cuts: &Cuts) -> LineClass {
        // A puzzle with a rating or a solution after it is spared the slower tests.
        if starts_like_puzzle(line) && cuts.records > 0 && !self.is_heading(line.trim_ascii_end()) {
            return LineClass::Record;
        }
        let line = trimmed(line);
        if self.is_heading(line) {
            return LineClass::Note;
        }
        if let Some(class) = self.rules.class_of(line, cuts.line) {
            class
        } else if is_blank(line) || is_comment(line) {
            LineClass::Nothing
        } else if cuts.records == 0 && !is_meant_as_record(line, &self.notation) {
            LineClass::Heading
        } else if is_note(line, &self.notation) || self.is_next_title(line) {
            LineClass::Note
        } else {
            LineClass::Record
        }
    }

    fn is_heading(&self, line: &[u8]) -> bool {
        self.headings
            .iter()
            .any(|heading| heading.eq_ignore_ascii_case(line))
    }

    /// Whether the line is like `Puzzle 2` after a title `Puzzle 1`, or like `name = b` after
    /// `name = a`.
    fn is_next_title(&self, line: &[u8]) -> bool {
        let is_like = |heading: &Vec<u8>| stem(heading).is_some_and(|it| Some(it) == stem(line));
        self.headings.iter().any(is_like) && !is_meant_as_record(line, &self.notation)
    }

    /// The last one before the records is always remembered, since it may be a table's header.
    fn skip_heading(&mut self, line: &[u8], cuts: &mut Cuts) {
        if self.headings.len() == MAX_HEADINGS {
            self.headings.remove(MAX_HEADINGS / 2);
        }
        self.headings.push(trimmed(line).into());
        cuts.skipped += 1;
    }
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

/// The words before a title's number or value, if it starts with any.
fn stem(line: &[u8]) -> Option<&[u8]> {
    let stem = line
        .split(|byte| matches!(byte, b'0'..=b'9' | b':' | b'='))
        .next()?;
    Some(stem.trim_ascii()).filter(|it| it.iter().any(u8::is_ascii_alphabetic))
}

pub fn is_note(line: &[u8], notation: &Notation) -> bool {
    let announces_solution = stem(line).is_some_and(|it| it.eq_ignore_ascii_case(b"solution"));
    is_rule(line, notation)
        || (announces_solution || is_from_qqwing(line)) && !is_meant_as_record(line, notation)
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
    use crate::input::options::MAX_RECORD;
    use crate::input::record::split::BLOCK_RECORDS;
    use crate::input::record::testing::{PUZZLE, split_at, split_every_way};

    struct NoRules;

    impl LineRules for NoRules {}

    fn puzzles() -> LineSplitter<NoRules> {
        LineSplitter::new(NoRules, &Wanted::default(), &Notation::nine())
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
    fn an_overlong_line_is_one_damaged_record_wherever_it_is_cut() {
        let length = MAX_RECORD + 200;
        let text = format!("{}\r\n{PUZZLE}\n", "1".repeat(length));
        let whole = split_at(puzzles(), &text, []);
        assert_eq!(whole.lines(), [1, 2]);
        assert_eq!(whole.faults(), [Some(too_long(MAX_RECORD).as_str()), None]);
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
