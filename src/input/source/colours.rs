//! Takes a terminal's colour codes out of text that arrives piece by piece.
//!
//! anstream knows the codes. It is given only the bytes near each one, since it would also drop the
//! control characters by which damage and binary files are recognised.

use anstream::adapter::strip_bytes;

const ESCAPE: u8 = 0x1b;

/// What runs on for longer is a damaged code, and may have a puzzle's cells in it.
const LONGEST_CODE: usize = 48;

#[derive(Default)]
pub struct ColourFilter {
    /// What may be the start of a code.
    held: Vec<u8>,
}

impl ColourFilter {
    /// Strips `text[new..]`, which follows what the last call got.
    pub fn strip(&mut self, text: &mut Vec<u8>, new: usize, at_end: bool) {
        if self.held.is_empty() && memchr::memchr(ESCAPE, &text[new..]).is_none() {
            return;
        }
        let mut coloured = std::mem::take(&mut self.held);
        coloured.extend(text.drain(new..));
        let mut rest = &coloured[..];
        while let Some(start) = memchr::memchr(ESCAPE, rest) {
            text.extend_from_slice(&rest[..start]);
            rest = &rest[start..];
            let near = &rest[..rest.len().min(LONGEST_CODE)];
            let next = memchr::memchr3(ESCAPE, b'\n', b'\r', &near[1..]);
            if next.is_none() && near.len() < LONGEST_CODE && !at_end {
                self.held = rest.to_vec();
                return;
            }
            let length = next.map_or(near.len(), |at| at + 1);
            push_without_code(&near[..length], text);
            rest = &rest[length..];
        }
        text.extend_from_slice(rest);
    }
}

/// `piece` starts with an escape, and has no other. `tput sgr0` also writes `ESC ( B`.
fn push_without_code(piece: &[u8], text: &mut Vec<u8>) {
    let is_code = matches!(piece, [_, b'[' | b'(', ..]);
    let has_ended = piece.iter().any(u8::is_ascii_alphabetic);
    if is_code && has_ended {
        strip_bytes(piece).for_each(|plain| text.extend_from_slice(plain));
    } else {
        text.extend_from_slice(piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_go_and_all_else_stays_wherever_the_text_is_cut() {
        let digits = format!("\x1b[{}m", "1".repeat(81));
        let walls = "\u{2502}".repeat(30);
        for (text, plain) in [
            ("\x1b[01;31m\x1b[K5\x1b[m.\x1b(B\x1b[38;5;196m7\n", "5.7\n"),
            ("a\x1bb\x1b[3.\x1b\x1b[0m\x1b[1", "a\x1bb\x1b[3.\x1b\x1b[1"),
            (&digits, &digits),
            (&format!("\x1b[0m{walls}"), &walls),
        ] {
            for size in 1..=text.len() {
                let (mut colours, mut stripped) = (ColourFilter::default(), Vec::new());
                for piece in text.as_bytes().chunks(size).chain([&[][..]]) {
                    let new = stripped.len();
                    stripped.extend_from_slice(piece);
                    colours.strip(&mut stripped, new, piece.is_empty());
                }
                assert_eq!(stripped, plain.as_bytes(), "pieces of {size}");
            }
        }
    }
}
