//! Puzzles as a filter wants to read them.

use crate::puzzle::Puzzle;

/// How a puzzle is written for a [`Program`](super::Program).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One line of 81 cells.
    #[default]
    Line,
    /// Nine lines of nine cells.
    Grid,
    /// Nine lines, with a space between cells.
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
pub fn written(puzzles: &[Puzzle], layout: Layout, blank: Blank) -> String {
    let mut text = String::new();
    for puzzle in puzzles {
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            text.push(match digit {
                0 => blank.sign(),
                _ => char::from(b'0' + digit),
            });
            text.extend(layout.after(cell));
        }
    }
    text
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

    fn after(self, cell: usize) -> Option<char> {
        let line_length = if self == Self::Line { 81 } else { 9 };
        if (cell + 1).is_multiple_of(line_length) {
            return Some('\n');
        }
        (self == Self::Spaced).then_some(' ')
    }
}
