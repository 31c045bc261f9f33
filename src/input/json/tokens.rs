//! What lies between the values of a document.

use crate::input::text::{COMMENT_MARKS, is_comment};
use crate::input::unpack::BOM;
use crate::input::values::parse::{End, Key, json_end};
use serde::de::DeserializeSeed;
use std::borrow::Cow;

/// For a key without JSON's quotes.
const MAX_BYTES_OF_A_BARE_KEY: usize = 256;

/// A longer number may be most of a 4x4 grid.
const MAX_BYTES_OF_A_SHORT_NUMBER: usize = 8;

/// Where the next value or bracket starts, after spaces, commas and comments. It is the text's
/// length at the input's end, and `None` if it depends on text still to come.
#[inline]
pub fn after_filler(text: &[u8], mut at: usize, at_end: bool) -> Option<usize> {
    let unfinished = at_end.then_some(text.len());
    loop {
        let rest = &text[at..];
        at += match rest {
            [] => return unfinished,
            [b' ' | b'\t' | b'\r' | b'\n' | b',' | b';', ..] => 1,
            [b'"' | b'[' | b'{' | b']' | b'}', ..] => return Some(at),
            [b'/', b'*', inside @ ..] => match memchr::memmem::find(inside, b"*/") {
                Some(length) => length + "/**/".len(),
                None => return unfinished,
            },
            _ if rest.starts_with(BOM) => BOM.len(),
            _ if is_comment(rest) => match memchr::memchr2(b'\n', b'\r', rest) {
                Some(length) => length,
                None => return unfinished,
            },
            _ if !at_end && may_start_filler(rest) => return None,
            _ => return Some(at),
        };
    }
}

/// Whether further text could make a comment or a byte-order mark of the last bytes.
fn may_start_filler(rest: &[u8]) -> bool {
    let mut marks = [BOM, b"/*"]
        .into_iter()
        .chain(COMMENT_MARKS.map(str::as_bytes));
    marks.any(|mark| mark.starts_with(rest))
}

/// The bytes that short numbers take at the start of `text`, each with its comma.
pub fn short_numbers(text: &[u8]) -> usize {
    let is_numeric = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'-');
    let mut rest = text;
    loop {
        let number = rest.trim_ascii_start();
        let length = number.iter().take_while(is_numeric).count();
        match &number[length..] {
            [b',', after @ ..] if (1..=MAX_BYTES_OF_A_SHORT_NUMBER).contains(&length) => {
                rest = after
            }
            _ => return text.len() - rest.len(),
        }
    }
}

pub struct MemberStart<'a> {
    pub key: Cow<'a, [u8]>,
    /// Where its value starts.
    pub value: usize,
}

/// The member of an object that starts at `at`. `None` if the text ends before its value.
pub fn member(text: &[u8], at: usize) -> Result<Option<MemberStart<'_>>, String> {
    let no_key = || String::from("the JSON is damaged: an object has a value without a key");
    let rest = &text[at..];
    let (key, length) = if rest.starts_with(b"\"") {
        let End::After(length) = json_end(rest, false).ok_or_else(no_key)? else {
            return Ok(None);
        };
        let key = Key.deserialize(&mut serde_json::Deserializer::from_slice(rest));
        (key.map_err(|_| no_key())?, length)
    } else {
        let head = &rest[..rest.len().min(MAX_BYTES_OF_A_BARE_KEY)];
        match head.iter().position(|byte| b":,[]{}".contains(byte)) {
            Some(length) => (bare_key(&head[..length]).into(), length),
            None if head.len() < MAX_BYTES_OF_A_BARE_KEY => return Ok(None),
            None => return Err(no_key()),
        }
    };
    let after_key = rest[length..].trim_ascii_start();
    match after_key {
        [] => Ok(None),
        [b':', ..] => {
            let value = after_filler(text, text.len() - after_key.len() + 1, false);
            Ok(value.map(|value| MemberStart { key, value }))
        }
        _ => Err(no_key()),
    }
}

fn bare_key(text: &[u8]) -> &[u8] {
    match text.trim_ascii() {
        [b'\'', key @ .., b'\''] => key,
        key => key,
    }
}
