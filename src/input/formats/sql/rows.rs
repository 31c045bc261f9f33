//! The values of one row of a table.

use super::dialect::SqlDialect;
use super::lexer::{SqlLexer, SqlToken, TokenKind};
use crate::grid::notation::Notation;
use crate::input::cause::Cause;
use crate::input::text::is_whole_number;
use crate::input::tree::decode::Syntax;
use crate::input::tree::strings::unescaped;
use crate::input::tree::value::Value;

/// `is_copy` is `None` for a table that starts too far into its dump to be seen in advance.
pub fn syntax_of(dialect: SqlDialect, is_copy: Option<bool>) -> Syntax {
    match (dialect, is_copy) {
        (SqlDialect::MySql, None | Some(false)) => |text, _| inserted(text, SqlDialect::MySql),
        (_, Some(true)) => copied,
        (_, Some(false)) => |text, _| inserted(text, SqlDialect::Standard),
        (_, None) => |text, notation| match text {
            [b'(', .., b')'] => inserted(text, SqlDialect::Standard),
            _ => copied(text, notation),
        },
    }
}

/// A row of an `INSERT`, with its brackets.
fn inserted(text: &[u8], dialect: SqlDialect) -> Result<Value<'_>, Cause> {
    let mut values = Vec::new();
    let closed =
        SqlLexer::new(text, 1, true, dialect).list(|item| values.push(value_of(item, text)));
    closed.ok_or("a bracket is never closed")?;
    Ok(Value::List(values))
}

/// A string may come with a cast, or in the calls by which SQLite's dumps write line ends:
/// `unistr('a\u000ab')`, `replace('a\nb','\n',char(10))` and `'a'||char(10)||'b'`.
fn value_of<'a>(tokens: &[SqlToken<'a>], text: &'a [u8]) -> Value<'a> {
    let ([first, .., last] | [first @ last]) = tokens else {
        return Value::NULL;
    };
    let mut pieces = (0..tokens.len()).filter_map(|at| {
        tokens[at]
            .string()
            .or_else(|| Some(character(&tokens[at..])?.into()))
    });
    let Some(mut string) = pieces.next().filter(|_| !first.is("array")) else {
        return Value::Word(&text[first.bytes.start..last.bytes.end]);
    };
    if first.is("unistr") {
        string = unescaped(&string).into_owned().into();
    } else if first.is("replace") {
        // Only a replacement that is no longer is made, so that a row cannot grow.
        while let (Some(old), Some(new)) = (pieces.next(), pieces.next())
            && (1..=old.len()).contains(&new.len())
        {
            let [all, old, new] = [&string, &old, &new].map(|bytes| String::from_utf8_lossy(bytes));
            string = all.replace(&*old, &new).into_bytes().into();
        }
    } else if tokens
        .iter()
        .any(|token| token.kind == TokenKind::Sign(b'|'))
    {
        pieces.for_each(|piece| string.to_mut().extend_from_slice(&piece));
    }
    Value::Text(string)
}

/// The text of `char(10)`, if the tokens start with that.
fn character(tokens: &[SqlToken<'_>]) -> Option<Vec<u8>> {
    let [name, _, number, ..] = tokens else {
        return None;
    };
    let is_control = |byte: &u8| name.is_any(&["char", "chr"]) && byte.is_ascii_whitespace();
    let byte = str::from_utf8(number.text)
        .ok()?
        .parse()
        .ok()
        .filter(is_control)?;
    Some(vec![byte])
}

/// A line of PostgreSQL's `COPY`.
fn copied<'a>(text: &'a [u8], _: &Notation) -> Result<Value<'a>, Cause> {
    let value = |field: &'a [u8]| match field {
        b"\\N" => Value::NULL,
        _ if field.len() < 10 && is_whole_number(field) => Value::Word(field),
        _ => Value::Text(unescaped(field)),
    };
    Ok(Value::List(
        text.split(|&byte| byte == b'\t').map(value).collect(),
    ))
}
