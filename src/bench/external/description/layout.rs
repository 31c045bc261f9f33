//! Puzzles as a filter wants to read them.

use super::kinds::Kinds;
use crate::grid::{AnyGrid, AnyPuzzle};
use serde::Deserialize;

/// How a puzzle is written for a filter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// One line with all the cells.
    #[default]
    Line,
    /// A line for each row.
    Grid,
    /// A line for each row, with a space between cells. Digits above 9 are numbers.
    Spaced,
}

/// The sign that a filter is given for a blank cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Blank {
    #[default]
    Dot,
    Zero,
}

/// The puzzles as text. Every line is ended, and nothing stands between two puzzles.
pub fn written(puzzles: &[AnyPuzzle], kinds: &Kinds, layout: Layout, blank: Blank) -> String {
    let mut text = Vec::new();
    for puzzle in puzzles {
        push_puzzle(&mut text, &kinds.as_taken(puzzle), layout);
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
    pub fn sign(self) -> char {
        match self {
            Self::Dot => '.',
            Self::Zero => '0',
        }
    }
}

impl TryFrom<String> for Blank {
    type Error = &'static str;

    fn try_from(sign: String) -> Result<Self, Self::Error> {
        match sign.as_str() {
            "." => Ok(Self::Dot),
            "0" => Ok(Self::Zero),
            _ => Err("blank must be \".\" or \"0\""),
        }
    }
}

impl Layout {
    /// The layout's word in a TOML file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Spaced => "spaced",
        }
    }
}
