//! The escapes of string literals.

use std::borrow::Cow;

/// The text between a literal's quotes, with its escapes resolved as far as a grid needs.
pub fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let mut plain = Vec::with_capacity(text.len());
    let mut rest = text;
    while let Some((byte, length)) = first_byte(rest) {
        plain.push(byte);
        rest = &rest[length..];
    }
    plain.into()
}

/// The first byte that the text stands for, and how many it takes for that.
fn first_byte(text: &[u8]) -> Option<(u8, usize)> {
    Some(match *text {
        [] => return None,
        [b'\\', b'n', ..] => (b'\n', 2),
        [b'\\', b'r', ..] => (b'\r', 2),
        [b'\\', b't', ..] => (b'\t', 2),
        [b'\\', b'u', ..] => code(text, 4).map_or((b'u', 2), |byte| (byte, 6)),
        [b'\\', b'x', ..] => code(text, 2).map_or((b'x', 2), |byte| (byte, 4)),
        [b'\\', byte, ..] => (byte, 2),
        [byte, ..] => (byte, 1),
    })
}

/// A character beyond ASCII is a separator to every reader, as a space is.
fn code(escape: &[u8], digits: usize) -> Option<u8> {
    let hex = str::from_utf8(escape.get(2..2 + digits)?).ok()?;
    let code = u32::from_str_radix(hex, 16).ok()?;
    Some(u8::try_from(code).ok().filter(u8::is_ascii).unwrap_or(b' '))
}
