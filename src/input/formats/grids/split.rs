//! Gathers lines into runs of rows: a state machine that takes one line a step.

use super::run::{RunRow, bytes_of, cut_grid, cut_run};
use crate::input::cells::drawing::{Drawing, LINES_TO_JUDGE, LineRole, has_markdown_header};
use crate::input::options::{MAX_RECORD, too_long};
use crate::input::record::split::{Cuts, Sample, Split};
use crate::input::text::{LineLength, all_lines, first_line};

/// With no more rows than this missing from a grid, a comment is taken to head the next grid, and
/// not a band.
const MAX_MISSING_ROWS: usize = 2;

/// More bytes of titles, comments and rules than this are let go, and not kept with the next grid.
const MAX_PREAMBLE: usize = 4096;

const LOST_ITS_PLACE: &str =
    "a row seems to be missing or damaged here, and nothing marks where the next grid starts";

#[derive(Clone, Copy)]
pub struct GridSplitter {
    drawing: Drawing,
    /// Blank lines part the bands or the rows of a grid, so that it takes two to end one early.
    has_blanks_inside_grids: bool,
}

impl GridSplitter {
    pub fn new(drawing: Drawing, sample: Sample<'_>) -> Self {
        // A band, and one row too many.
        let most_rows_of_a_band = drawing.notation.shape().box_rows() + 1;
        Self {
            drawing,
            has_blanks_inside_grids: most_rows_together(&drawing, sample) <= most_rows_of_a_band,
        }
    }

    /// As [`Split::split`], for the text from `start`.
    pub fn split_from(
        &self,
        text: &[u8],
        start: usize,
        at_end: bool,
        cuts: &mut Cuts,
    ) -> Result<usize, String> {
        let mut scan = RowScan::new(self, text, start, cuts);
        while !scan.cuts.is_full() {
            let Some(length) = first_line(&text[scan.at..], at_end) else {
                break;
            };
            if length.without_end > MAX_RECORD {
                return Err(too_long(MAX_RECORD));
            }
            scan.step(length);
            if scan.run_is_endless() {
                return scan.cut_endless_run();
            }
        }
        if at_end && scan.at == text.len() {
            scan.end_run();
        }
        Ok(scan.consumed)
    }
}

/// The most rows that the sample has with no blank line between them.
fn most_rows_together(drawing: &Drawing, sample: Sample<'_>) -> usize {
    let mut rows = 0;
    let mut most = 0;
    for line in sample.lines().take(LINES_TO_JUDGE) {
        match drawing.read(line) {
            role if role.is_row() => rows += 1,
            LineRole::Blank => rows = 0,
            _ => {}
        }
        most = most.max(rows);
    }
    most
}

impl Split for GridSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        self.split_from(text, 0, at_end, cuts)
    }
}

/// One pass over the pending text. Nothing of it outlives the pass: a run that has not ended is not
/// consumed, and so is scanned again with more text behind it.
struct RowScan<'a> {
    splitter: &'a GridSplitter,
    side: usize,
    text: &'a [u8],
    cuts: &'a mut Cuts,
    /// The text before this is dealt with, and `cuts` stands here.
    consumed: usize,
    /// Where the line to be read starts.
    at: usize,
    /// The number of that line.
    line: u64,
    previous: Previous,
    /// The rows since `consumed`.
    run: Vec<RunRow>,
    /// Where the next row's bytes start, so that they take in what stands above it.
    next_row_start: usize,
    /// The titles since `consumed`. They are counted once consumed, so never twice.
    titles: u64,
}

/// The line before the one being read, as far as it matters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Blank,
    Rule,
    Other,
}

impl<'a> RowScan<'a> {
    fn new(splitter: &'a GridSplitter, text: &'a [u8], start: usize, cuts: &'a mut Cuts) -> Self {
        Self {
            splitter,
            side: splitter.drawing.notation.side(),
            text,
            consumed: start,
            at: start,
            line: cuts.line,
            previous: Previous::Other,
            run: Vec::new(),
            next_row_start: start,
            titles: 0,
            cuts,
        }
    }

    fn step(&mut self, length: LineLength) {
        let end = self.at + length.without_end;
        let line = self.splitter.drawing.read(&self.text[self.at..end]);
        if !self.run.is_empty() && self.ends_run(&line) {
            self.end_run();
        }
        self.take(&line, length);
        self.advance(&line, length);

        let heads_no_grid = matches!(line, LineRole::Blank | LineRole::Puzzle);
        let preamble = self.at - self.next_row_start;
        if self.run.is_empty() && (heads_no_grid || preamble > MAX_PREAMBLE) {
            self.consume();
        }
    }

    fn rows_of_unfinished_grid(&self) -> usize {
        self.run.len() % self.side
    }

    fn is_inside_grid(&self) -> bool {
        self.rows_of_unfinished_grid() > 0
    }

    fn ends_run(&self, line: &LineRole) -> bool {
        match line {
            LineRole::Digits(_)
            | LineRole::Candidates(_)
            | LineRole::Damaged(_)
            | LineRole::WrongLength(_) => false,
            LineRole::Title | LineRole::Heading | LineRole::Puzzle => true,
            // One rule closes a box, and the second opens the next.
            LineRole::Rule => self.previous == Previous::Rule,
            LineRole::Scrap(_) | LineRole::Comment | LineRole::Blank if !self.is_inside_grid() => {
                true
            }
            LineRole::Scrap(_) => false,
            LineRole::Comment => {
                let rows = self.rows_of_unfinished_grid();
                rows + MAX_MISSING_ROWS >= self.side && rows > self.side / 2
            }
            LineRole::Blank => {
                !self.splitter.has_blanks_inside_grids || self.previous == Previous::Blank
            }
        }
    }

    fn take(&mut self, line: &LineRole, length: LineLength) {
        let end = self.at + length.without_end;
        let next_line = self.at + length.with_end;
        match line {
            LineRole::Title | LineRole::Heading => self.titles += 1,
            // Between grids, a scrap is the next one's number.
            LineRole::Scrap(_) if !self.is_inside_grid() => self.titles += 1,
            LineRole::Digits(_)
            | LineRole::Candidates(_)
            | LineRole::Damaged(_)
            | LineRole::WrongLength(_)
            | LineRole::Scrap(_) => {
                self.run.push(RunRow {
                    bytes: self.next_row_start..end,
                    line: self.line,
                    is_empty: matches!(line, LineRole::Digits(cells) if cells.is_empty()),
                    odd_length: match line {
                        LineRole::WrongLength(cells) => Some(*cells),
                        _ => None,
                    },
                });
                self.next_row_start = next_line;
            }
            LineRole::Rule => {
                if let Some(row_above) = self.run.last_mut() {
                    row_above.bytes.end = end;
                    self.next_row_start = next_line;
                }
            }
            LineRole::Puzzle => self.cuts.push(self.at..end, self.line),
            LineRole::Blank | LineRole::Comment => {}
        }
    }

    fn advance(&mut self, line: &LineRole, length: LineLength) {
        self.at += length.with_end;
        self.line += 1;
        self.previous = match line {
            LineRole::Blank => Previous::Blank,
            LineRole::Rule => Previous::Rule,
            _ => Previous::Other,
        };
    }

    fn end_run(&mut self) {
        if self.run.len() == self.side + 1 && has_markdown_header(&self.text[bytes_of(&self.run)]) {
            cut_grid(&self.run, self.cuts);
        } else {
            cut_run(&self.run, self.side, self.cuts);
        }
        self.run.clear();
        self.consume();
    }

    /// Lets go of all before the line to be read. The run must be empty.
    fn consume(&mut self) {
        self.consumed = self.at;
        self.next_row_start = self.at;
        self.cuts.line = self.line;
        self.cuts.skipped += self.titles;
        self.titles = 0;
    }

    /// Whether the run is too long to wait for its end.
    fn run_is_endless(&self) -> bool {
        self.at - self.consumed > MAX_RECORD && self.run.len() > self.side
    }

    /// Takes the run a grid at a time, while its grids show no sign of a slip, and returns the
    /// bytes consumed. At least one row is left, to start the run again.
    fn cut_endless_run(self) -> Result<usize, String> {
        self.cuts.skipped += self.titles;
        let grids = (self.run.len() - 1) / self.side;
        let (taken, left) = self.run.split_at(grids * self.side);
        for rows in taken.chunks(self.side) {
            if !self.is_sound_grid(rows) {
                self.cuts.line = rows[0].line;
                return Err(LOST_ITS_PLACE.into());
            }
            cut_grid(rows, self.cuts);
        }
        let next_row = &left[0];
        self.cuts.line = next_row.line - self.lines_above(next_row);
        Ok(next_row.bytes.start)
    }

    /// Rows from two grids nearly always have givens that clash.
    fn is_sound_grid(&self, rows: &[RunRow]) -> bool {
        let grid = self.splitter.drawing.grid_in(&self.text[bytes_of(rows)]);
        grid.is_ok_and(|grid| !grid.has_clash())
    }

    /// The lines that the bytes of a row inside a run take in before the row itself.
    fn lines_above(&self, row: &RunRow) -> u64 {
        let drawing = &self.splitter.drawing;
        let above = all_lines(&self.text[row.bytes.clone()])
            .take_while(|line| matches!(drawing.read(line), LineRole::Comment | LineRole::Blank));
        above.count() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::notation::Notation;
    use crate::input::record::testing::{PUZZLE, SplitOutcome, split_at, split_every_way};
    use std::ops::Range;

    const SIDE: usize = 9;
    const RULE: &str = "+---+---+---+\n";
    const EMPTY_ROW: &str = ",,,,,,,,\n";

    /// These rows of the puzzle, each on a line.
    fn rows(range: Range<usize>) -> String {
        range
            .map(|row| format!("{}\n", &PUZZLE[row * SIDE..][..SIDE]))
            .collect()
    }

    /// The same, as a spreadsheet saves them.
    fn sheet(range: Range<usize>) -> String {
        let with_commas = |row: &str| {
            let cells: Vec<_> = row.chars().map(String::from).collect();
            cells.join(",").replace('.', "") + "\n"
        };
        rows(range).lines().map(with_commas).collect()
    }

    fn splitter_for(text: &str) -> GridSplitter {
        let sample = Sample {
            text: text.as_bytes(),
            at_end: true,
        };
        GridSplitter::new(Drawing::of(sample.lines(), &Notation::nine()), sample)
    }

    fn split(text: &str) -> SplitOutcome {
        let splitter = splitter_for(text);
        split_every_way(|| splitter, text)
    }

    #[test]
    fn blank_lines_titles_and_numbers_part_grids() {
        let grid = rows(0..9);
        let text = format!("{grid}\n{grid}Grid three\n{grid}4\n{grid}# five\n{grid}");
        for line_end in ["\n", "\r\n", "\r"] {
            let found = split(&text.replace('\n', line_end));
            assert_eq!(found.lines(), [1, 11, 21, 31, 41]);
            assert_eq!(found.faults(), [None; 5]);
            assert_eq!(found.skipped, 2);
        }
    }

    #[test]
    fn a_grid_keeps_its_title_and_its_box() {
        let boxed = [
            RULE,
            &rows(0..3),
            RULE,
            &rows(3..6),
            RULE,
            &rows(6..9),
            RULE,
        ]
        .concat();
        let titled = format!("Monday\n{boxed}");
        let found = split(&format!("{titled}{boxed}"));
        assert_eq!(found.texts(), [titled.trim_end(), boxed.trim_end()]);
        assert_eq!(found.lines(), [3, 16]);
    }

    #[test]
    fn a_short_grid_takes_no_row_from_the_next() {
        for between in ["\n", "Next\n", "# next\n"] {
            let found = split(&[&rows(0..8), between, &rows(0..9)].concat());
            assert_eq!(found.faults(), [Some("8 rows, expected 9"), None]);
        }
    }

    #[test]
    fn a_comment_or_a_scrap_inside_a_grid_does_not_end_it() {
        let commented = [&rows(0..6), "# last band\n", &rows(6..9)].concat();
        let with_scrap = [&rows(0..4), "12\n", &rows(5..9)].concat();
        assert_eq!(split(&commented).faults(), [None]);
        assert_eq!(split(&with_scrap).faults(), [None]);
    }

    #[test]
    fn where_blank_lines_part_the_bands_it_takes_two_to_end_a_short_grid() {
        let grid = [rows(0..3), rows(3..6), rows(6..9)].join("\n");
        let found = split(&format!("{grid}\n{}\n\n{grid}", rows(0..3)));
        assert_eq!(found.faults(), [None, Some("3 rows, expected 9"), None]);
    }

    #[test]
    fn rows_with_nothing_between_them_must_come_out_even() {
        let grid = rows(0..9);
        assert_eq!(split(&grid.repeat(3)).faults(), [None; 3]);
        let uneven = split(&(grid.repeat(2) + &rows(0..8)));
        assert_eq!(uneven.lines(), [1, 10, 19]);
        assert!(uneven.faults().iter().all(Option::is_some));
    }

    #[test]
    fn a_puzzle_on_one_line_is_a_record_among_grids() {
        let found = split(&format!("{0}{PUZZLE}\n{0}", rows(0..9)));
        assert_eq!(found.lines(), [1, 10, 11]);
        assert_eq!(found.texts()[1], PUZZLE);
    }

    #[test]
    fn empty_spreadsheet_rows_are_placed_only_if_there_is_one_way() {
        let apart = [&sheet(0..9), EMPTY_ROW, &sheet(0..9)].concat();
        assert_eq!(split(&apart).lines(), [1, 11]);
        let top_empty = [EMPTY_ROW, &sheet(1..9)].concat();
        assert_eq!(split(&top_empty).faults(), [None]);
        let either_end = split(&(top_empty + EMPTY_ROW));
        assert!(either_end.faults()[0].unwrap().starts_with("cannot tell"));
    }

    #[test]
    fn an_endless_run_is_read_until_it_slips() {
        let grid = rows(0..9);
        let count = MAX_RECORD / grid.len() + 100;
        let text = grid.repeat(count);
        let whole = split_at(splitter_for(&grid), &text, []);
        assert_eq!(
            whole.lines(),
            Vec::from_iter((1..).step_by(SIDE).take(count))
        );
        assert_eq!(
            split_at(splitter_for(&grid), &text, [1000, MAX_RECORD + 5]),
            whole
        );

        let slipped = format!("{grid}{}{text}", rows(1..9).replacen('3', "1", 1));
        let found = split_at(splitter_for(&grid), &slipped, []);
        assert_eq!(found.lines(), [1]);
        assert_eq!(found.error, Some(format!("10: {LOST_ITS_PLACE}")));
    }
}
