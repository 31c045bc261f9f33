//! Runs of cells: words that follow each other, and each hold the same number of cells.
//!
//! A run keeps to one width, so that a count or a time next to a row never joins it.

use super::found::FoundGrid;
use crate::grid::notation::Notation;
use crate::grid::{AnyGrid, Pencilmarks};
use std::ops::Range;

pub struct Run {
    /// With 0 for a blank.
    pub cells: Vec<u8>,
    /// The cells in each word: 1, those of a box's row, or whole rows.
    pub width: usize,
    pub words: Vec<Range<usize>>,
}

impl Run {
    /// Where the text has these of its cells, in whole words.
    pub fn bytes(&self, cells: Range<usize>) -> Range<usize> {
        self.words[cells.start / self.width].start..self.words[(cells.end - 1) / self.width].end
    }
}

/// What the words of a line hold.
#[derive(Default)]
pub struct Runs {
    pub runs: Vec<Run>,
    /// Those that are one word.
    pub grids: Vec<FoundGrid>,
    /// The first word that holds no cells.
    pub first_prose: Option<Range<usize>>,
}

impl Runs {
    pub fn of(text: &[u8], words: &[Range<usize>], notation: &Notation) -> Self {
        let is_decimal = |bytes: &&Range<usize>| {
            let word = &text[(*bytes).clone()];
            word.len() > 1 && word.contains(&b'.') && notation.is_lone_cell(word)
        };
        let reader = WordReader {
            notation,
            dots_are_points: words.iter().filter(is_decimal).count() >= notation.side(),
        };
        let mut found = Self::default();
        let mut is_open = false;
        for bytes in words {
            let word = &text[bytes.clone()];
            let is_label = text[bytes.end..].starts_with(b": ");
            if is_open
                && let Some(run) = found.runs.last_mut()
                && let Some(signs) = reader.push(word, run.width, &mut run.cells)
            {
                run.words.push(bytes.start..bytes.start + signs);
                is_open = signs == word.len() && !is_label;
            } else if let Some(run) = reader.start_run(text, bytes.clone(), *bytes == words[0]) {
                is_open = run.words[0].end == bytes.end && !is_label;
                found.runs.push(run);
            } else {
                is_open = false;
                found.first_prose.get_or_insert(bytes.clone());
                push_packed(text, bytes.clone(), notation, &mut found.grids);
            }
        }
        found
    }
}

struct WordReader<'a> {
    notation: &'a Notation,
    /// Whether `5.0` is one cell, and not three.
    dots_are_points: bool,
}

impl WordReader<'_> {
    fn start_run(&self, text: &[u8], bytes: Range<usize>, starts_line: bool) -> Option<Run> {
        let (side, first) = (self.notation.side(), text[bytes.start]);
        // `A53..7....`, but not `r1`.
        let has_letter = first.is_ascii_alphabetic() && !self.notation.is_cell(first);
        let has_label =
            starts_line && has_letter && bytes.len() > 2 && !self.is_single(&text[bytes.clone()]);
        let start = bytes.start + usize::from(has_label);
        let word = &text[start..bytes.end];
        let rows = word.len() / side * side;
        let width = if self.is_single(word) && !has_label {
            1
        } else if word.len() == self.notation.shape().box_columns() {
            word.len()
        } else if rows > 0 && word.len() < self.notation.cells() {
            rows
        } else {
            return None;
        };
        let mut cells = Vec::with_capacity(side);
        let end = start + self.push(word, width, &mut cells)?;
        let words = Vec::from([Range { start, end }]);
        Some(Run {
            cells,
            width,
            words,
        })
    }

    fn is_single(&self, word: &[u8]) -> bool {
        let has_point = word.len() > 1 && word.contains(&b'.');
        (self.dots_are_points || !has_point) && self.notation.is_lone_cell(word)
    }

    /// Appends the cells of a word of this width. Returns the bytes that hold them, which leave out
    /// a full stop.
    fn push(&self, word: &[u8], width: usize, cells: &mut Vec<u8>) -> Option<usize> {
        let before_stop = word.strip_suffix(b".").filter(|it| !it.contains(&b'.'));
        for signs in [Some(word), before_stop].into_iter().flatten() {
            if width == 1 && !signs.is_empty() && self.is_single(signs) {
                cells.extend(self.notation.lone_cell(signs));
                return Some(signs.len());
            }
            if signs.len() == width && signs.iter().all(|&sign| self.notation.is_cell(sign)) {
                cells.extend(signs.iter().filter_map(|&sign| self.notation.cell(sign)));
                return Some(width);
            }
        }
        None
    }
}

/// Appends the grids of a word: one, several that touch, or one beside other signs, as in
/// `17.GRID` and `GRID.`.
fn push_packed(text: &[u8], word: Range<usize>, notation: &Notation, grids: &mut Vec<FoundGrid>) {
    let length = notation.cells();
    if word.len() < length {
        return;
    }
    for part in split(text, word, |sign| !notation.is_cell(sign)) {
        if notation.is_nine()
            && part.len() == Pencilmarks::SIGNS
            && let Ok(Ok(marks)) =
                str::from_utf8(&text[part.clone()]).map(str::parse::<Pencilmarks>)
        {
            grids.push(FoundGrid::new(marks.into(), part));
            continue;
        }
        let places: Vec<_> = if part.len().is_multiple_of(length) {
            part.step_by(length).map(|at| at..at + length).collect()
        } else {
            let is_punctuation = |sign: u8| !sign.is_ascii_alphanumeric();
            split(text, part, is_punctuation).collect()
        };
        for bytes in places.into_iter().filter(|it| it.len() == length) {
            let signs = text[bytes.clone()].iter();
            let cells: Vec<_> = signs.filter_map(|&sign| notation.cell(sign)).collect();
            let grid = AnyGrid::from_digits(notation.shape(), &cells);
            grids.extend(grid.map(|grid| FoundGrid::new(grid, bytes)));
        }
    }
}

/// The pieces of these bytes between separators, empty ones included.
pub fn split(
    text: &[u8],
    bytes: Range<usize>,
    is_separator: impl Fn(u8) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = bytes.start;
    text[bytes]
        .split(move |&byte| is_separator(byte))
        .map(move |piece| {
            let bytes = start..start + piece.len();
            start = bytes.end + 1;
            bytes
        })
}
