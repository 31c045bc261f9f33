//! The escapes of string literals.

use std::borrow::Cow;

/// The text between a literal's quotes, with its escapes resolved.
pub fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = text;
    loop {
        if let Some((character, length)) = coded_character(rest) {
            plain.extend(character.encode_utf8(&mut [0; 4]).bytes());
            rest = &rest[length..];
        } else if let Some((byte, length)) = first_byte(rest) {
            plain.push(byte);
            rest = &rest[length..];
        } else {
            return plain.into();
        }
    }
}

/// The first byte that the text stands for, and how many it takes for that.
fn first_byte(text: &[u8]) -> Option<(u8, usize)> {
    Some(match *text {
        [] => return None,
        [b'\\', b'n', ..] => (b'\n', 2),
        [b'\\', b'r', ..] => (b'\r', 2),
        [b'\\', b't', ..] => (b'\t', 2),
        [b'\\', byte, ..] => (byte, 2),
        [byte, ..] => (byte, 1),
    })
}

/// The character that the text starts with, if it is given by its number, and the bytes of that.
fn coded_character(text: &[u8]) -> Option<(char, usize)> {
    let (unit, length) = code_unit(text)?;
    // A character beyond the first 65,536 takes two units.
    let second = code_unit(&text[length..]).map(|(unit, _)| unit);
    match char::decode_utf16([unit].into_iter().chain(second)).next()? {
        Ok(character) => Some((character, length * character.len_utf16())),
        Err(_) => Some((char::REPLACEMENT_CHARACTER, length)),
    }
}

fn code_unit(text: &[u8]) -> Option<(u16, usize)> {
    let length = match text {
        [b'\\', b'u', ..] => r"\u0000".len(),
        [b'\\', b'x', ..] => r"\x00".len(),
        _ => return None,
    };
    let hex = str::from_utf8(text.get(2..length)?).ok()?;
    Some((u16::from_str_radix(hex, 16).ok()?, length))
}
