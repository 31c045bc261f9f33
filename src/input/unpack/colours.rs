//! Takes a terminal's colour codes out of text that arrives piece by piece.

const ESCAPE: u8 = 0x1b;
/// Digits that run on for longer are not a code's, and may be a puzzle's.
const LONGEST_CODE: usize = 64;

#[derive(Default)]
pub struct Colours {
    /// What may be the start of a code.
    held: Vec<u8>,
}

enum Code {
    Length(usize),
    Unfinished,
    None,
}

impl Colours {
    /// Strips `text[new..]`, which follows what the last call got.
    pub fn strip(&mut self, text: &mut Vec<u8>, new: usize) {
        if self.held.is_empty() && memchr::memchr(ESCAPE, &text[new..]).is_none() {
            return;
        }
        let mut coloured = std::mem::take(&mut self.held);
        coloured.extend(text.drain(new..));
        let mut rest = &coloured[..];
        while let Some(at) = memchr::memchr(ESCAPE, rest) {
            text.extend_from_slice(&rest[..at]);
            rest = &rest[at..];
            match code_at(rest) {
                Code::Length(length) => rest = &rest[length..],
                Code::None => {
                    text.push(ESCAPE);
                    rest = &rest[1..];
                }
                Code::Unfinished => {
                    self.held = rest.to_vec();
                    return;
                }
            }
        }
        text.extend_from_slice(rest);
    }

    /// At the end of the text, gives back what did not become a code.
    pub fn finish(&mut self, text: &mut Vec<u8>) {
        text.append(&mut self.held);
    }
}

fn code_at(text: &[u8]) -> Code {
    match text {
        [_] | [_, b'('] => Code::Unfinished,
        // `tput sgr0` also chooses the usual letters.
        [_, b'(', b'B', ..] => Code::Length(3),
        [_, b'[', rest @ ..] => {
            let is_parameter = |byte: &&u8| matches!(byte, b'0'..=b'?');
            let parameters = rest.iter().take_while(is_parameter).count();
            match rest.get(parameters) {
                _ if parameters > LONGEST_CODE => Code::None,
                None => Code::Unfinished,
                Some(command) if command.is_ascii_alphabetic() => Code::Length(parameters + 3),
                Some(_) => Code::None,
            }
        }
        _ => Code::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_go_and_all_else_stays_wherever_the_text_is_cut() {
        let digits = format!("\x1b[{}m", "1".repeat(81));
        for (text, plain) in [
            ("\x1b[01;31m\x1b[K5\x1b[m.\x1b(B\x1b[38;5;196m7\n", "5.7\n"),
            ("a\x1bb\x1b[3.\x1b\x1b[0m\x1b[1", "a\x1bb\x1b[3.\x1b\x1b[1"),
            (&digits, &digits),
        ] {
            for size in 1..=text.len() {
                let (mut colours, mut stripped) = (Colours::default(), Vec::new());
                for piece in text.as_bytes().chunks(size) {
                    let new = stripped.len();
                    stripped.extend_from_slice(piece);
                    colours.strip(&mut stripped, new);
                }
                colours.finish(&mut stripped);
                assert_eq!(stripped, plain.as_bytes(), "pieces of {size}");
            }
        }
    }
}
