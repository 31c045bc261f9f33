//! The names that a drawing gives its rows and columns: `A` to `I`, `1` to `9`, `r1`, or from `0`.

use crate::input::csv_fields::fields;
use crate::input::notation::Notation;
use crate::input::text::{is_separator, is_whole_number, words};

/// How the rows of a file are labelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    None,
    /// By a letter, or by a number that a wall sets apart, so that it cannot be a cell.
    Marked,
    /// By a bare number, which only the count of a row's cells tells from a cell.
    Bare,
}

struct Labelled<'a> {
    label: &'a [u8],
    rest: &'a [u8],
}

impl Labels {
    pub fn of(lines: &[&[u8]], notation: &Notation) -> Self {
        // All the rows of one grid, less one that may be damaged.
        let enough = notation.side() - 1;
        let marked = lines
            .iter()
            .filter_map(|line| Self::Marked.strip(line, notation));
        if marked.count() >= enough {
            return Self::Marked;
        }
        let labelled = lines
            .iter()
            .filter(|line| Self::Bare.strip(line, notation).is_some());
        let numbers: Vec<_> = labelled
            .filter_map(|line| number(words(line).next()?))
            .collect();
        let counts_up =
            |run: &[usize]| run[0] <= 2 && run.windows(2).all(|two| two[1] == two[0] + 1);
        if numbers.windows(enough).any(counts_up) {
            Self::Bare
        } else {
            Self::None
        }
    }

    /// The label that the line starts with, and the rest.
    fn split<'a>(self, line: &'a [u8], notation: &Notation) -> Option<Labelled<'a>> {
        if self == Self::None {
            return None;
        }
        let line = line.trim_ascii_start();
        let line = line.strip_prefix(b"\"").unwrap_or(line);
        let (label, rest) = line.split_at(line.iter().position(|&byte| is_separator(byte))?);
        let rest = rest.strip_prefix(b"\"").unwrap_or(rest);
        let is_label = match label {
            // Some skip the I.
            [letter] if letter.is_ascii_alphabetic() => {
                usize::from(letter.to_ascii_uppercase() - b'A') <= notation.side()
            }
            [b'r' | b'R', digits @ ..] => number(digits).is_some(),
            _ if self == Self::Bare => number(label).is_some(),
            _ => number(label) > Some(0) && starts_with_wall(rest.trim_ascii_start()),
        };
        is_label.then_some(Labelled { label, rest })
    }

    pub fn start(self, line: &[u8], notation: &Notation) -> bool {
        self.split(line, notation).is_some()
    }

    /// The row without its label, which may stand on both sides. `None` unless it has a label and
    /// all its cells.
    pub fn strip<'a>(self, line: &'a [u8], notation: &Notation) -> Option<&'a [u8]> {
        let Labelled { label, rest } = self.split(line, notation)?;
        let without_second = rest
            .trim_ascii_end()
            .strip_suffix(label)
            .map(without_last_field);
        whole_row(rest, notation).or_else(|| whole_row(without_second?, notation))
    }

    /// Whether the line names the columns. `1 2 3 4 5 6 7 8 9` could as well be a row, but not
    /// where rows have labels.
    pub fn is_heading(self, line: &[u8], notation: &Notation) -> bool {
        if self == Self::None && memchr::memchr2(b'a', b'A', line).is_none() {
            return false;
        }
        let names = notation.cells_of_row(line);
        let are = |first: u8| {
            let is_next = |(name, letter): (&&[u8], u8)| name.eq_ignore_ascii_case(&[letter]);
            names.iter().zip(first..).all(is_next)
        };
        let count_from = |first: usize| {
            names
                .iter()
                .zip(first..)
                .all(|(name, at)| number(name) == Some(at))
        };
        if names.len() != notation.side() {
            false
        } else if self == Self::None {
            are(b'a') && !names.iter().all(|name| notation.is_lone_cell(name))
        } else {
            are(b'a') || count_from(0) || count_from(1)
        }
    }
}

fn number(text: &[u8]) -> Option<usize> {
    if text.len() > 2 || !is_whole_number(text) {
        return None;
    }
    str::from_utf8(text).ok()?.parse().ok()
}

/// `text` is a row that a label was taken from the end of.
fn without_last_field(text: &[u8]) -> &[u8] {
    match text {
        [row @ .., b',' | b';' | b'\t'] => row,
        row => row,
    }
}

/// The row that follows a label, if it has all its cells. In a spreadsheet they may be empty.
fn whole_row<'a>(text: &'a [u8], notation: &Notation) -> Option<&'a [u8]> {
    if let [delimiter @ (b',' | b';' | b'\t'), row @ ..] = text
        && fields(row, *delimiter).count() == notation.side()
        && fields(row, *delimiter).all(|field| notation.is_lone_cell(field))
    {
        return Some(row);
    }
    let cells = notation.cells_of_row(text);
    let is_whole =
        cells.len() == notation.side() && cells.iter().all(|cell| notation.is_lone_cell(cell));
    is_whole.then_some(text)
}

/// A byte beyond ASCII is taken for the start of a box-drawing character.
fn starts_with_wall(text: &[u8]) -> bool {
    text.first()
        .is_some_and(|byte| b"|:)".contains(byte) || !byte.is_ascii())
}
