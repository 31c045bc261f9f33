//! The words, strings and signs of SQL.

use super::dialect::SqlDialect;
use crate::input::tree::strings::unescaped;
use memchr::memmem;
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a name or a number.
    Word,
    /// A string or a name, between two of this quote.
    Quoted {
        quote: u8,
        has_escapes: bool,
    },
    /// PostgreSQL's `$$...$$`, in which nothing is escaped.
    DollarQuoted,
    Sign(u8),
}

#[derive(Clone)]
pub struct SqlToken<'a> {
    pub kind: TokenKind,
    /// Without its quotes.
    pub text: &'a [u8],
    pub bytes: Range<usize>,
}

impl<'a> SqlToken<'a> {
    pub fn is(&self, keyword: &str) -> bool {
        self.kind == TokenKind::Word && self.text.eq_ignore_ascii_case(keyword.as_bytes())
    }

    pub fn is_any(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| self.is(keyword))
    }

    pub fn name(&self) -> Option<String> {
        let is_name = matches!(self.kind, TokenKind::Word | TokenKind::Quoted { .. });
        is_name.then(|| String::from_utf8_lossy(self.text).into())
    }

    /// The text that a string stands for.
    pub fn string(&self) -> Option<Cow<'a, [u8]>> {
        match self.kind {
            TokenKind::DollarQuoted => Some(self.text.into()),
            TokenKind::Quoted { quote, has_escapes } if self.text.contains(&quote) => {
                let single = undoubled(self.text, quote, has_escapes);
                Some(
                    if has_escapes {
                        unescaped(&single).into_owned()
                    } else {
                        single
                    }
                    .into(),
                )
            }
            TokenKind::Quoted {
                has_escapes: true, ..
            } => Some(unescaped(self.text)),
            TokenKind::Quoted { .. } => Some(self.text.into()),
            TokenKind::Word | TokenKind::Sign(_) => None,
        }
    }
}

/// It ends where the text does, or at a token that further text could change.
#[derive(Clone)]
pub struct SqlLexer<'a> {
    text: &'a [u8],
    /// The end of the last token.
    pub at: usize,
    at_end: bool,
    dialect: SqlDialect,
}

impl<'a> SqlLexer<'a> {
    pub fn new(text: &'a [u8], at: usize, at_end: bool, dialect: SqlDialect) -> Self {
        Self {
            text,
            at,
            at_end,
            dialect,
        }
    }

    /// Goes to the bracket that closes one just read, and gives `take` the tokens of each item.
    pub fn list(&mut self, mut take: impl FnMut(&[SqlToken<'a>])) -> Option<()> {
        let mut item = Vec::new();
        let mut depth = 0_usize;
        loop {
            let token = self.next()?;
            match token.kind {
                TokenKind::Sign(sign @ (b')' | b',')) if depth == 0 => {
                    take(&item);
                    item.clear();
                    if sign == b')' {
                        return Some(());
                    }
                    continue;
                }
                TokenKind::Sign(b'(' | b'[') => depth += 1,
                TokenKind::Sign(b')' | b']') => depth = depth.saturating_sub(1),
                _ => {}
            }
            item.push(token);
        }
    }

    /// Whether only spaces and comments are left.
    pub fn is_finished(&self) -> bool {
        self.after_filler() == Some(self.text.len())
    }

    fn after_filler(&self) -> Option<usize> {
        let mut at = self.at;
        loop {
            let rest = &self.text[at..];
            let line = || memchr::memchr2(b'\n', b'\r', rest).or(self.at_end.then_some(rest.len()));
            at += match rest {
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                // psql's own commands start with a backslash.
                [b'-', b'-', ..] | [b'\\', ..] => line()?,
                [b'#', ..] if self.dialect == SqlDialect::MySql => line()?,
                [b'/', b'*', inside @ ..] => memmem::find(inside, b"*/")? + "/**/".len(),
                _ => return Some(at),
            };
        }
    }
}

impl<'a> Iterator for SqlLexer<'a> {
    type Item = SqlToken<'a>;

    fn next(&mut self) -> Option<SqlToken<'a>> {
        let start = self.after_filler()?;
        let rest = &self.text[start..];
        let is_mysql = self.dialect == SqlDialect::MySql;
        let quoted = |at: usize, has_escapes: bool| {
            let quote = rest[at];
            let end = at + quoted_length(&rest[at..], has_escapes)?;
            Some((
                TokenKind::Quoted { quote, has_escapes },
                at + 1..end - 1,
                end,
            ))
        };
        let tag = 1 + word_length(rest.get(1..)?);
        let (kind, inside, length) = match *rest {
            [b'e' | b'E', b'\'', ..] => quoted(1, true)?,
            [quote @ (b'\'' | b'"' | b'`'), ..] => quoted(0, is_mysql && quote != b'`')?,
            [b'$', ..] if !is_mysql && tag == rest.len() && !self.at_end => return None,
            [b'$', ..] if !is_mysql && rest.get(tag) == Some(&b'$') => {
                let (opening, body) = rest.split_at(tag + 1);
                let end = opening.len() + memmem::find(body, opening)?;
                (
                    TokenKind::DollarQuoted,
                    opening.len()..end,
                    end + opening.len(),
                )
            }
            _ if word_length(&rest[..1]) == 1 => (TokenKind::Word, 0..tag, tag),
            _ => (TokenKind::Sign(rest[0]), 0..1, 1),
        };
        let is_sure = length < rest.len()
            || self.at_end
            || matches!(kind, TokenKind::Sign(b')' | b';' | b','));
        if !is_sure {
            return None;
        }
        self.at = start + length;
        Some(SqlToken {
            kind,
            text: &rest[inside],
            bytes: start..self.at,
        })
    }
}

/// The inside of a string with one quote for every two. Its escapes stay as they are.
fn undoubled(text: &[u8], quote: u8, has_escapes: bool) -> Vec<u8> {
    let mut single = Vec::with_capacity(text.len());
    let mut bytes = text.iter().copied();
    while let Some(byte) = bytes.next() {
        single.push(byte);
        if byte == quote {
            bytes.next();
        } else if byte == b'\\' && has_escapes {
            single.extend(bytes.next());
        }
    }
    single
}

fn word_length(text: &[u8]) -> usize {
    let is_in_word =
        |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || !byte.is_ascii();
    text.iter().take_while(is_in_word).count()
}

/// With both quotes. Two in a row stand for one.
fn quoted_length(text: &[u8], has_escapes: bool) -> Option<usize> {
    let quote = text[0];
    let escape = if has_escapes { b'\\' } else { quote };
    let mut at = 1;
    loop {
        at += memchr::memchr2(quote, escape, text.get(at..)?)?;
        if text[at] == quote && text.get(at + 1) != Some(&quote) {
            return Some(at + 1);
        }
        at += 2;
    }
}
