//! Which of the grids in a reply is its answer.
//!
//! A reply may repeat its puzzle, change its mind and check its work. The choice goes by where a
//! grid stands and by the puzzle's givens, and never by whether it is right.

use crate::grid::AnyGrid;
use crate::grid::find::{FoundGrid, grids_in};
use crate::grid::notation::Notation;
use std::ops::Range;

const THINKING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
const ANSWER_TAGS: [&str; 3] = ["answer", "final_answer", "solution"];
/// These mark the grid that follows them.
const ANSWER_PHRASES: [&str; 3] = ["final answer", "final solution", "\\boxed"];
/// Room for ` is as follows:` and the head of a table, or `{\begin{array}{|ccc|ccc|ccc|}\hline`.
const MAX_LETTERS_AFTER_PHRASE: usize = 48;

/// The grid that a text gives as the answer to `puzzle`, or why it gives none.
pub fn answer_in(text: &str, puzzle: &AnyGrid, notation: &Notation) -> Result<AnyGrid, String> {
    let text = text.trim();
    if text.is_empty() {
        return Err("the answer is empty".into());
    }
    if let Some(grid) = bare_cells(text, notation) {
        return Ok(grid);
    }
    let mut grids = grids_in(text.as_bytes(), notation);
    grids.retain(|found| !found.is_among_stray_rows);
    let reply = ReplyText::new(text, puzzle, grids);
    let chosen = match reply.tagged_answer() {
        Some(bytes) => reply
            .last_attempt(&bytes)
            .ok_or("the final answer has no grid"),
        None => (reply.announced_answer())
            .or_else(|| reply.last_attempt(&(0..text.len())))
            .ok_or("no grid was found"),
    };
    Ok(chosen?.grid.clone())
}

/// A text that is nothing but a sign or a number for each cell. One that is no digit, such as a
/// network's padding token, leaves its cell blank.
fn bare_cells(text: &str, notation: &Notation) -> Option<AnyGrid> {
    let cells: Vec<_> = if text.len() == notation.cells() {
        text.bytes().map(|sign| notation.cell(sign)).collect()
    } else if text.starts_with('[') {
        let numbers = text
            .split(['[', ']', ',', ' ', '\n'])
            .filter(|it| !it.is_empty());
        let cell = |number: &str| Some(notation.number(number.parse().ok()?));
        numbers.map(cell).collect::<Option<_>>()?
    } else {
        return None;
    };
    let digit = |cell: &Option<u8>| cell.filter(|&it| usize::from(it) <= notation.side());
    let strays = cells.iter().filter(|cell| digit(cell).is_none()).count();
    let digits: Vec<_> = cells.iter().map(|cell| digit(cell).unwrap_or(0)).collect();
    let is_prose = !text.starts_with('[') && (strays > notation.side() / 2 || text.contains(' '));
    AnyGrid::from_digits(notation.shape(), &digits).filter(|_| !is_prose)
}

struct ReplyText<'a> {
    lower_case: String,
    puzzle: &'a AnyGrid,
    grids: Vec<FoundGrid>,
    thoughts: Vec<Range<usize>>,
}

impl<'a> ReplyText<'a> {
    fn new(text: &str, puzzle: &'a AnyGrid, grids: Vec<FoundGrid>) -> Self {
        let lower_case = text.to_ascii_lowercase();
        let mut thoughts = Vec::new();
        for tag in THINKING_TAGS {
            // The prompt may have opened the first thought.
            if let Some(end) = lower_case.find(&format!("</{tag}>"))
                && !lower_case[..end].contains(&format!("<{tag}>"))
            {
                thoughts.push(0..end);
            }
            thoughts.extend(elements(&lower_case, tag));
        }
        thoughts.sort_by_key(|thought| thought.start);
        Self {
            lower_case,
            puzzle,
            grids,
            thoughts,
        }
    }

    fn is_thought(&self, at: usize) -> bool {
        let begun = self.thoughts.partition_point(|thought| thought.start <= at);
        begun > 0 && self.thoughts[begun - 1].contains(&at)
    }

    /// The inside of the last `<answer>`. One with no grid in it that comes before a grid only
    /// speaks of the tag.
    fn tagged_answer(&self) -> Option<Range<usize>> {
        let last_grid = self.grids.last()?.bytes.start;
        ANSWER_TAGS.into_iter().find_map(|tag| {
            let mut answers = elements(&self.lower_case, tag).into_iter();
            let last = answers.rfind(|bytes| !self.is_thought(bytes.start))?;
            (last.end > last_grid || self.within(&last).next().is_some()).then_some(last)
        })
    }

    /// The grid right after the last `Final answer:` that has one.
    fn announced_answer(&self) -> Option<&FoundGrid> {
        (0..self.grids.len()).rev().find_map(|index| {
            let found = &self.grids[index];
            let after_last = index
                .checked_sub(1)
                .map_or(0, |last| self.grids[last].bytes.end);
            let before = self.lower_case.get(after_last..found.bytes.start)?;
            let is_announced = |phrase: &&str| {
                before.rsplit_once(phrase).is_some_and(|(_, between)| {
                    between.matches(char::is_alphabetic).count() <= MAX_LETTERS_AFTER_PHRASE
                })
            };
            let counts = found.grid != *self.puzzle && !self.is_thought(found.bytes.start);
            (counts && ANSWER_PHRASES.iter().any(is_announced)).then_some(found)
        })
    }

    fn within(&self, bytes: &Range<usize>) -> impl Iterator<Item = &FoundGrid> {
        self.grids
            .iter()
            .filter(|it| bytes.contains(&it.bytes.start))
    }

    /// Without any attempt it is the last other grid, and failing that the puzzle's echo.
    fn last_attempt(&self, bytes: &Range<usize>) -> Option<&FoundGrid> {
        let (mut attempt, mut other): (Option<&FoundGrid>, _) = (None, None);
        for found in self.within(bytes) {
            if attempt.is_some_and(|earlier| is_check_of(&found.grid, &earlier.grid)) {
                continue;
            }
            if is_attempt(&found.grid, self.puzzle) {
                attempt = Some(found);
            } else if found.grid != *self.puzzle || other.is_none() {
                other = Some(found);
            }
        }
        attempt.or(other)
    }
}

/// The insides of `<tag>...</tag>`. The last may run to the end of the text.
fn elements(text: &str, tag: &str) -> Vec<Range<usize>> {
    let (opening, closing) = (format!("<{tag}>"), format!("</{tag}>"));
    let starts: Vec<_> = text.match_indices(&opening).map(|(at, _)| at).collect();
    let inside = |(index, start): (usize, &usize)| {
        let start = start + opening.len();
        let next = starts.get(index + 1).copied().unwrap_or(text.len());
        start
            ..text[start..next]
                .find(&closing)
                .map_or(next, |length| start + length)
    };
    starts.iter().enumerate().map(inside).collect()
}

/// Whether a grid adds digits to the puzzle, and keeps most of its givens.
fn is_attempt(grid: &AnyGrid, puzzle: &AnyGrid) -> bool {
    let cells = puzzle.digits().iter().zip(grid.digits());
    let kept = cells.filter(|&(&given, &digit)| given != 0 && given == digit);
    grid.clues() > puzzle.clues() && 2 * kept.count() >= puzzle.clues()
}

/// Whether a grid only lists the columns, the boxes or the sorted rows of an earlier one. On a small
/// board, that keeps most givens by chance.
fn is_check_of(grid: &AnyGrid, earlier: &AnyGrid) -> bool {
    let (shape, digits) = (earlier.shape(), earlier.digits());
    let (side, tall, wide) = (shape.side(), shape.box_rows(), shape.box_columns());
    let agreement = |listed: &dyn Fn(usize, usize) -> u8| {
        let cells = grid.digits().iter().enumerate();
        cells
            .filter(|&(at, &digit)| digit == listed(at / side, at % side))
            .count()
    };
    let as_rows = agreement(&|row, place| digits[row * side + place]);
    let as_columns = agreement(&|column, place| digits[place * side + column]);
    let as_boxes = agreement(&|number, place| {
        let (row, column) = (
            number / tall * tall + place / wide,
            number % tall * wide + place % wide,
        );
        digits[row * side + column]
    });
    let as_sorted = agreement(&|_, place| place as u8 + 1);
    let best = as_columns.max(as_boxes).max(as_sorted);
    // A check may be miscopied in places.
    best > as_rows && 8 * best >= 7 * shape.cells()
}
