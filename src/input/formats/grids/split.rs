//! Gathers lines into runs of rows: a state machine that takes one line a step.

use super::run::{RunRow, bytes_of, cut_grid, cut_run};
use crate::grid::Shape;
use crate::input::cells::drawing::{Drawing, LINES_TO_JUDGE, LineRole, has_markdown_header};
use crate::input::options::{MAX_RECORD, too_long};
use crate::input::record::split::{Cuts, Sample, Split};
use crate::input::text::{LineLength, all_lines, first_line, trimmed};

/// With no more rows than this missing from a grid, a comment is taken to head the next grid, and
/// not a band.
const MAX_MISSING_ROWS: usize = 2;

/// More bytes of titles, comments and rules than this are let go, and not kept with the next grid.
const MAX_PREAMBLE: usize = 4096;

/// The sections of a saved game of SudoCue or SadMan Sudoku that hold the player's progress. Only
/// its `[Puzzle]` is a record.
const PROGRESS: [&str; 7] = [
    "[State]",
    "[PencilMarks]",
    "[Candidates]",
    "[Colours]",
    "[Colors]",
    "[Moves]",
    "[Solution]",
];

pub const LOST_ITS_PLACE: &str =
    "a row seems to be missing or damaged here, and nothing marks where the next grid starts";

#[derive(Clone, Copy)]
pub struct GridSplitter {
    drawing: Drawing,
    /// Blank lines part the bands or the rows of a grid, so that it takes two to end one early.
    has_blanks_inside_grids: bool,
    is_saved_game: bool,
    is_in_progress: bool,
}

impl GridSplitter {
    pub fn new(drawing: Drawing, sample: Sample<'_>) -> Self {
        // A band, and one row too many.
        let most_rows_of_a_band = drawing.notation.shape().box_rows() + 1;
        Self {
            drawing,
            has_blanks_inside_grids: most_rows_together(&drawing, sample) <= most_rows_of_a_band,
            is_saved_game: sample.lines().any(|line| opens(line, &["[Puzzle]"])),
            is_in_progress: false,
        }
    }
}

impl Split for GridSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut scan = RowScan::new(self, text, cuts);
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

fn opens(line: &[u8], sections: &[&str]) -> bool {
    sections
        .iter()
        .any(|name| trimmed(line).eq_ignore_ascii_case(name.as_bytes()))
}

/// One pass over the pending text. Nothing of it outlives the pass: a run that has not ended is not
/// consumed, and so is scanned again with more text behind it.
struct RowScan<'a> {
    splitter: &'a mut GridSplitter,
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
    /// It is the last of so many `lines` between grids that each have so many `cells`.
    Scraps {
        cells: usize,
        lines: usize,
    },
    Other,
}

impl<'a> RowScan<'a> {
    fn new(splitter: &'a mut GridSplitter, text: &'a [u8], cuts: &'a mut Cuts) -> Self {
        Self {
            side: splitter.drawing.notation.side(),
            splitter,
            text,
            consumed: 0,
            at: 0,
            line: cuts.line,
            previous: Previous::Other,
            run: Vec::new(),
            next_row_start: 0,
            titles: 0,
            cuts,
        }
    }

    fn step(&mut self, length: LineLength) {
        let end = self.at + length.without_end;
        let text = &self.text[self.at..end];
        if self.splitter.is_saved_game && self.is_progress(text) {
            self.advance(&LineRole::Blank, length);
            return self.end_run();
        }
        let line = self.splitter.drawing.read(text);
        if !self.run.is_empty() && self.ends_run(&line) {
            self.end_run();
        }
        self.take(&line, length);
        self.advance(&line, length);

        if let Previous::Scraps { cells, lines } = self.previous
            && cells == lines
            && cells >= Shape::MIN_SIDE
        {
            // They are no numbers of grids, but the rows of a smaller one.
            let fault = format!("rows of {cells} cells, expected {}", self.side);
            self.cuts
                .push_damaged(self.next_row_start..end, self.line - lines as u64, &fault);
            self.titles = self.titles.saturating_sub(lines as u64);
            self.previous = Previous::Other;
            self.consume();
        }
        let heads_no_grid = matches!(line, LineRole::Blank | LineRole::Puzzle);
        let preamble = self.at - self.next_row_start;
        if self.run.is_empty() && (heads_no_grid || preamble > MAX_PREAMBLE) {
            self.consume();
        }
    }

    fn is_progress(&mut self, line: &[u8]) -> bool {
        if opens(line, &PROGRESS) {
            self.splitter.is_in_progress = true;
            self.titles += 1;
        } else if opens(line, &["[Puzzle]"]) {
            self.splitter.is_in_progress = false;
        }
        self.splitter.is_in_progress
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
            &LineRole::Scrap(cells) if self.run.is_empty() => match self.previous {
                Previous::Scraps { cells: same, lines } if same == cells => Previous::Scraps {
                    cells,
                    lines: lines + 1,
                },
                _ => Previous::Scraps { cells, lines: 1 },
            },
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
