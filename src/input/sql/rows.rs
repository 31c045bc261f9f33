//! The values of one row of a table.

use super::tokens::{Kind, Token, Tokens};
use crate::input::cause::Cause;
use crate::input::notation::Notation;
use crate::input::text::undoubled;
use crate::input::values::Value;
use crate::input::values::strings::unescaped;
use std::borrow::Cow;

/// A row of an `INSERT`, with its brackets.
pub fn inserted<'a>(text: &'a [u8], _: &Notation) -> Result<Value<'a>, Cause> {
    let parts = Tokens::new(text, 1, true)
        .list()
        .ok_or("a bracket is never closed")?;
    Ok(Value::List(
        parts.iter().map(|part| value_of(part, text)).collect(),
    ))
}

/// A string may come with a cast or inside a call, as in `replace('...', '\n', char(10))`.
fn value_of<'a>(tokens: &[Token<'a>], text: &'a [u8]) -> Value<'a> {
    let ([first, .., last] | [first @ last]) = tokens else {
        return Value::NULL;
    };
    match tokens.iter().find(|token| token.kind == Kind::Quoted) {
        Some(string) if !first.is("array") => Value::Text(string_of(string, text)),
        _ => Value::Word(&text[first.bytes.start..last.bytes.end]),
    }
}

/// A quote inside a string is written twice.
fn string_of<'a>(string: &Token<'a>, text: &[u8]) -> Cow<'a, [u8]> {
    let quote = text[string.bytes.start];
    match unescaped(string.text) {
        plain if plain.contains(&quote) => undoubled(&plain, quote).into(),
        plain => plain,
    }
}

/// A line of PostgreSQL's `COPY`.
pub fn copied<'a>(text: &'a [u8], _: &Notation) -> Result<Value<'a>, Cause> {
    let value = |field: &'a [u8]| match field {
        b"\\N" => Value::NULL,
        _ if field.len() < 10 && field.iter().all(u8::is_ascii_digit) => Value::Word(field),
        _ => Value::Text(unescaped(field)),
    };
    Ok(Value::List(
        text.split(|&byte| byte == b'\t').map(value).collect(),
    ))
}

/// For a table that starts too far into its dump to be seen in advance.
pub fn any<'a>(text: &'a [u8], notation: &Notation) -> Result<Value<'a>, Cause> {
    match text {
        [b'(', .., b')'] => inserted(text, notation),
        _ => copied(text, notation),
    }
}
