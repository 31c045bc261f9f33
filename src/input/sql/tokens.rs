//! The words, strings and signs of SQL.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A keyword, a name or a number.
    Word,
    /// A string or a name, in quotes of any kind.
    Quoted,
    Sign(u8),
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'a [u8],
    pub bytes: Range<usize>,
}

impl Token<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.kind == Kind::Word && self.text.eq_ignore_ascii_case(keyword.as_bytes())
    }

    pub fn name(&self) -> Option<String> {
        matches!(self.kind, Kind::Word | Kind::Quoted)
            .then(|| String::from_utf8_lossy(self.text).into())
    }
}

/// Ends where the text does, or at a token that further text could change.
#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a [u8],
    pub at: usize,
    at_end: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8], at: usize, at_end: bool) -> Self {
        Self { text, at, at_end }
    }

    /// The tokens up to the bracket that closes one just read, parted by the commas between them.
    pub fn list(&mut self) -> Option<Vec<Vec<Token<'a>>>> {
        let mut parts = vec![Vec::new()];
        let mut depth = 0_usize;
        loop {
            let token = self.next()?;
            match token.kind {
                Kind::Sign(b')') if depth == 0 => return Some(parts),
                Kind::Sign(b',') if depth == 0 => {
                    parts.push(Vec::new());
                    continue;
                }
                Kind::Sign(b'(' | b'[') => depth += 1,
                Kind::Sign(b')' | b']') => depth = depth.saturating_sub(1),
                _ => {}
            }
            parts.last_mut()?.push(token);
        }
    }

    fn after_filler(&self) -> Option<usize> {
        let mut at = self.at;
        loop {
            let rest = &self.text[at..];
            at += match rest {
                [byte, ..] if byte.is_ascii_whitespace() => 1,
                // psql's own commands start with a backslash.
                [b'-', b'-', ..] | [b'\\' | b'#', ..] => memchr::memchr2(b'\n', b'\r', rest)?,
                [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/")? + "/**/".len(),
                _ => return Some(at),
            };
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let start = self.after_filler()?;
        let rest = &self.text[start..];
        let is_in_word =
            |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || !byte.is_ascii();
        let (kind, length) = match *rest.first()? {
            b'\'' | b'"' | b'`' => (Kind::Quoted, quoted_length(rest)?),
            first if is_in_word(&&first) => {
                (Kind::Word, rest.iter().take_while(is_in_word).count())
            }
            sign => (Kind::Sign(sign), 1),
        };
        let is_sure =
            length < rest.len() || self.at_end || matches!(kind, Kind::Sign(b')' | b';' | b','));
        if !is_sure {
            return None;
        }
        self.at = start + length;
        let text = if kind == Kind::Quoted {
            &rest[1..length - 1]
        } else {
            &rest[..length]
        };
        Some(Token {
            kind,
            text,
            bytes: start..self.at,
        })
    }
}

fn quoted_length(text: &[u8]) -> Option<usize> {
    let quote = text[0];
    let mut at = 1;
    loop {
        at += memchr::memchr2(quote, b'\\', text.get(at..)?)?;
        at += match text[at..] {
            // Only MySQL escapes with a backslash. Elsewhere a string may end in one.
            [b'\\', next, b',' | b')', ..] if next == quote => 1,
            [b'\\', ..] => 2,
            [_, next, ..] if next == quote => 2,
            _ => return Some(at + 1),
        };
    }
}
