//! Tells a puzzle that was typed as an argument from the name of a file that is missing.

use crate::grid::Shape;
use crate::grid::notation::Notation;
use crate::input::cells::programs;
use crate::input::text::words;

const MAX_TYPOS: usize = 2;
const MAX_LETTERS_OF_AN_EXTENSION: usize = 10;

/// Whether an argument that names no file was meant as a puzzle, of any size, even with a typo.
pub fn is_typed_puzzle(text: &[u8]) -> bool {
    if programs::find(text).is_some() {
        return true;
    }
    if text.len() < Shape::MIN_SIDE * Shape::MIN_SIDE {
        return false;
    }
    is_dotted(text) || (!has_extension(text) && (is_mostly_cells(text) || is_whole_grid(text)))
}

/// No name has so many dots, though a path that climbs may.
fn is_dotted(text: &[u8]) -> bool {
    let dots = text.iter().filter(|&&byte| byte == b'.').count();
    dots * 4 >= text.len() && !text.contains(&b'/')
}

/// A large grid may end in a dot and letters too, but then it has other dots.
fn has_extension(text: &[u8]) -> bool {
    let mut parts = text.rsplit(|&byte| byte == b'.');
    let last = parts.next().unwrap_or_default();
    let is_no_cell = |byte: &u8| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x');
    (1..=3).contains(&parts.count())
        && last.len() <= MAX_LETTERS_OF_AN_EXTENSION
        && last.iter().any(is_no_cell)
}

fn is_mostly_cells(text: &[u8]) -> bool {
    let nine = Notation::nine();
    let is_typo = |byte: &&u8| byte.is_ascii_alphabetic() && !nine.is_cell(**byte);
    nine.count_cells(text) > nine.half_grid() && text.iter().filter(is_typo).count() <= MAX_TYPOS
}

/// Whether it has just the cells of some size, and no digit that is too high for that.
fn is_whole_grid(text: &[u8]) -> bool {
    let signs = words(text).collect::<Vec<_>>().concat();
    let side = signs.len().isqrt();
    let fits = |sign: &u8| match sign {
        b'0'..=b'9' => usize::from(sign - b'0') <= side,
        b'.' | b'_' | b'*' | b'-' | b'?' | b'x' => true,
        _ => side > 9 && sign.is_ascii_alphabetic() && !text.contains(&b'/'),
    };
    side >= Shape::MIN_SIDE && side * side == signs.len() && signs.iter().all(fits)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::record::testing::PUZZLE;

    #[test]
    fn puzzles_of_every_size_are_typed_even_with_a_typo() {
        let zeros = PUZZLE.replace('.', "0");
        for text in [
            PUZZLE,
            &PUZZLE[..30],
            &zeros[..70],
            &zeros.replacen('7', "q", 1),
            ".1..2..4...2....",
            "0100 2004 0002 0000",
            "01/00/20/04/00/02/00/00",
            &"1.D....4.A58..GC".repeat(16),
            &"10D000040A5800GC".repeat(16),
            "2x2:a1b2b4c2d",
        ] {
            assert!(is_typed_puzzle(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn a_name_full_of_digits_is_no_puzzle() {
        let long = format!("{}.txt", "2024-06-30_".repeat(5));
        for text in [
            "20240630-123456-0001.txt",
            "2024-06-30_12-34-56",
            "20240630123456789",
            "../../../../../2024/1",
            "1234123412341234.gz",
            &long,
        ] {
            assert!(!is_typed_puzzle(text.as_bytes()), "{text}");
        }
    }
}
