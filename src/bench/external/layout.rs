//! Puzzles as a filter wants to read them.

use super::probe::Probed;
use crate::grid::{AnyGrid, AnyPuzzle};

/// How a puzzle is written for a [`Program`](super::Program).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One line with all the cells.
    #[default]
    Line,
    /// A line for each row.
    Grid,
    /// A line for each row, with a space between cells. Digits above 9 are numbers.
    Spaced,
}

/// What a [`Program`](super::Program) is given for a blank cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blank {
    /// `.`
    #[default]
    Dot,
    /// `0`
    Zero,
}

/// Every line is ended, and nothing stands between two puzzles.
pub fn written(puzzles: &[AnyPuzzle], program: &Probed) -> String {
    let (layout, blank) = (program.description.layout, program.description.blank);
    let mut text = Vec::new();
    for puzzle in puzzles {
        push_puzzle(&mut text, &program.kinds.as_taken(puzzle), layout);
    }
    let sign = |byte| {
        if byte == b'.' {
            blank.sign()
        } else {
            char::from(byte)
        }
    };
    text.into_iter().map(sign).collect()
}

fn push_puzzle(text: &mut Vec<u8>, grid: &AnyGrid, layout: Layout) {
    if layout == Layout::Line {
        grid.push_ascii(text);
        text.push(b'\n');
        return;
    }
    let word = grid.to_string();
    let cells = word.as_bytes().chunks(word.len() / grid.digits().len());
    for (cell, (signs, &digit)) in cells.zip(grid.digits()).enumerate() {
        if layout == Layout::Spaced && digit > 9 {
            text.extend(digit.to_string().bytes());
        } else {
            text.extend(signs);
        }
        if (cell + 1).is_multiple_of(grid.side()) {
            text.push(b'\n');
        } else if layout == Layout::Spaced {
            text.push(b' ');
        }
    }
}

impl Blank {
    pub(crate) fn sign(self) -> char {
        match self {
            Self::Dot => '.',
            Self::Zero => '0',
        }
    }
}

impl Layout {
    /// As a file of solvers has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Spaced => "spaced",
        }
    }
}
