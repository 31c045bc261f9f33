//! A saved game of SudoCue or SadMan Sudoku. Only its `[Puzzle]` section is a record: the others
//! hold the player's progress.

use super::split::GridSplitter;
use crate::input::record::split::{Cuts, Sample, Split};
use crate::input::text::{first_line, trimmed};

const PUZZLE: &str = "[Puzzle]";
const PROGRESS: [&str; 7] = [
    "[State]",
    "[PencilMarks]",
    "[Candidates]",
    "[Colours]",
    "[Colors]",
    "[Moves]",
    "[Solution]",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Puzzle,
    Progress,
}

/// The section that the line opens, if it opens one.
fn section_of(line: &[u8]) -> Option<Section> {
    let is = |name: &str| trimmed(line).eq_ignore_ascii_case(name.as_bytes());
    if is(PUZZLE) {
        Some(Section::Puzzle)
    } else if PROGRESS.into_iter().any(is) {
        Some(Section::Progress)
    } else {
        None
    }
}

pub fn resembles(sample: Sample<'_>) -> bool {
    let has = |section| sample.lines().any(|line| section_of(line) == Some(section));
    has(Section::Puzzle) && has(Section::Progress)
}

#[derive(Clone)]
pub struct SectionSplitter {
    grids: GridSplitter,
    section: Section,
}

impl SectionSplitter {
    pub fn new(grids: GridSplitter) -> Self {
        Self {
            grids,
            section: Section::Puzzle,
        }
    }

    /// Cuts the grids from `start` up to the next section of progress, and returns where it got to.
    fn cut_puzzles(
        &mut self,
        text: &[u8],
        start: usize,
        at_end: bool,
        cuts: &mut Cuts,
    ) -> Result<usize, String> {
        let mut end = start;
        while let Some(length) = first_line(&text[end..], at_end) {
            if section_of(&text[end..end + length.without_end]) == Some(Section::Progress) {
                let reached = self.grids.split_from(&text[..end], start, true, cuts)?;
                if reached == end {
                    self.section = Section::Progress;
                }
                return Ok(reached);
            }
            end += length.with_end;
        }
        self.grids.split_from(text, start, at_end, cuts)
    }

    /// Passes over the lines from `start` up to the next puzzle, and returns where it got to.
    fn skip_progress(&mut self, text: &[u8], start: usize, at_end: bool, cuts: &mut Cuts) -> usize {
        let mut at = start;
        while let Some(length) = first_line(&text[at..], at_end) {
            match section_of(&text[at..at + length.without_end]) {
                Some(Section::Puzzle) => {
                    self.section = Section::Puzzle;
                    break;
                }
                Some(Section::Progress) => cuts.skipped += 1,
                None => {}
            }
            at += length.with_end;
            cuts.line += 1;
        }
        at
    }
}

impl Split for SectionSplitter {
    fn split(&mut self, text: &[u8], at_end: bool, cuts: &mut Cuts) -> Result<usize, String> {
        let mut consumed = 0;
        loop {
            let section = self.section;
            consumed = match section {
                Section::Puzzle => self.cut_puzzles(text, consumed, at_end, cuts)?,
                Section::Progress => self.skip_progress(text, consumed, at_end, cuts),
            };
            if self.section == section {
                return Ok(consumed);
            }
        }
    }
}
