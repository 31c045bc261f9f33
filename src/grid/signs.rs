//! How digits are written: a dot for a blank, then `1` to `9` and `A` to `P`.

use super::shape::Shape;

const SIGNS: &[u8; Shape::MAX_SIDE + 1] = b".123456789ABCDEFGHIJKLMNOP";

pub fn sign_of(digit: u8) -> u8 {
    SIGNS[usize::from(digit)]
}

/// The digit of a sign in either case, with 0 for a dot or a zero.
pub fn digit_of(sign: u8) -> Option<u8> {
    match sign.to_ascii_uppercase() {
        b'.' => Some(0),
        numeral @ b'0'..=b'9' => Some(numeral - b'0'),
        letter @ b'A'..=b'P' => Some(letter - b'A' + 10),
        _ => None,
    }
}
