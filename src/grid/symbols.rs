//! How digits are written: a dot for a blank, then `1` to `9` and `A` to `P`.

use super::shape::Shape;

const SYMBOLS: &[u8; Shape::MAX_SIDE + 1] = b".123456789ABCDEFGHIJKLMNOP";

pub fn symbol_of(digit: u8) -> u8 {
    SYMBOLS[usize::from(digit)]
}

/// The digit of a symbol in either case, with 0 for a dot or a zero.
pub fn digit_of(symbol: u8) -> Option<u8> {
    match symbol.to_ascii_uppercase() {
        b'.' => Some(0),
        numeral @ b'0'..=b'9' => Some(numeral - b'0'),
        letter @ b'A'..=b'P' => Some(letter - b'A' + 10),
        _ => None,
    }
}
