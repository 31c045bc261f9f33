//! A forgiving parser for the array literals and strings of common languages, JSON among them.
//!
//! It takes any text, and any start of one: what it cannot place is a word, and a group that the
//! text leaves open has the children that have come.

use super::strings::unescaped;
use super::value::{Member, Value, check_nesting};
use crate::grid::notation::Notation;
use crate::input::text::{BOM, is_comment};
use std::borrow::Cow;
use std::ops::Range;

/// A longer word may be a grid with `x` for its blanks.
const MAX_TYPE_NAME: usize = 39;

pub struct KeyedValue<'a> {
    /// The name before a `:` or a `=`.
    pub key: Option<Cow<'a, [u8]>>,
    is_variable: bool,
    /// Where the value lies, without its key.
    pub bytes: Range<usize>,
    pub value: Value<'a>,
}

pub enum Literal<'a> {
    Value(KeyedValue<'a>),
    /// A closing bracket of any kind.
    Closer,
    /// The text has run out.
    End,
}

/// What something that was parsed turns out to be, by the text around it.
enum LiteralRole {
    Value,
    Member,
    Variable,
    /// `new int[]`, `vec!` and the `b` of `b'5'` only say what follows.
    Type,
}

pub struct LiteralParser<'a, 'n> {
    notation: &'n Notation,
    text: &'a [u8],
    at: usize,
    is_partial: bool,
}

impl<'a, 'n> LiteralParser<'a, 'n> {
    pub fn new(text: &'a [u8], notation: &'n Notation) -> Self {
        Self {
            notation,
            text,
            at: 0,
            is_partial: false,
        }
    }

    /// The first byte that is not yet parsed.
    pub fn position(&self) -> usize {
        self.at
    }

    /// Whether the last value may have been cut short by the end of the text.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// `depth` is the number of groups that are open.
    pub fn next(&mut self, depth: usize) -> Result<Literal<'a>, String> {
        let mut key = None;
        let mut is_variable = false;
        let mut has_type = false;
        loop {
            self.at += filler_length(&self.text[self.at..]).unwrap_or(self.text.len() - self.at);
            let start = self.at;
            if start == self.text.len() {
                self.is_partial = true;
                return Ok(Literal::End);
            }
            self.at += 1;
            let value = match self.text[start] {
                b']' | b'}' | b')' => return Ok(Literal::Closer),
                b'(' if has_type => without_cast(self.group(start, depth)?),
                b'[' | b'{' | b'(' => self.group(start, depth)?,
                b'"' | b'\'' => self.joined_strings(start),
                _ => self.word(start),
            };
            // Further text could lengthen a word, or make a word or a string a key.
            if !value.is_group() && self.follower(&value).is_none() {
                self.is_partial = true;
            }
            match self.role_of(&value, start) {
                LiteralRole::Type => has_type = true,
                role @ (LiteralRole::Member | LiteralRole::Variable) => {
                    is_variable = matches!(role, LiteralRole::Variable);
                    key = Some(into_name(value));
                }
                LiteralRole::Value => {
                    let bytes = start..self.at;
                    return Ok(Literal::Value(KeyedValue {
                        key,
                        is_variable,
                        bytes,
                        value,
                    }));
                }
            }
        }
    }

    /// The next byte that is no space. A line end may part a key of JSON from its colon.
    fn follower(&self, value: &Value<'_>) -> Option<u8> {
        let spaces: &[u8] = if matches!(value, Value::Text(_)) {
            b" \t\r\n"
        } else {
            b" \t"
        };
        self.text[self.at..]
            .iter()
            .copied()
            .find(|byte| !spaces.contains(byte))
    }

    fn role_of(&self, value: &Value<'a>, start: usize) -> LiteralRole {
        if value.is_group() {
            let is_type = value.child_count() == 0 && self.is_array_type(start);
            return if is_type {
                LiteralRole::Type
            } else {
                LiteralRole::Value
            };
        }
        match (self.follower(value), value) {
            (Some(b':'), _) => LiteralRole::Member,
            (Some(b'='), _) => LiteralRole::Variable,
            (Some(next), Value::Word(word)) if self.is_name(word) && may_follow_type(next) => {
                LiteralRole::Type
            }
            _ => LiteralRole::Value,
        }
    }

    /// `None` and `x` are cells, and no names.
    fn is_name(&self, word: &[u8]) -> bool {
        word.first().is_some_and(u8::is_ascii_alphabetic)
            && !self.notation.is_lone_cell(word)
            && word.len() <= MAX_TYPE_NAME
    }

    /// Whether the empty brackets at `start` are those of a type like `int[][]`.
    fn is_array_type(&self, start: usize) -> bool {
        let ends_type = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b']';
        self.text[start] == b'[' && self.text[..start].last().is_some_and(ends_type)
    }

    /// The kind of bracket says little, as C writes its lists in braces. Named arguments make an
    /// object, but the variables of a block do not.
    fn group(&mut self, start: usize, depth: usize) -> Result<Value<'a>, String> {
        check_nesting(depth)?;
        let mut children = Vec::new();
        while let Literal::Value(child) = self.next(depth + 1)? {
            children.push(child);
        }
        // Half of a solution would look like a damaged puzzle.
        children.pop_if(|last| self.is_partial && !last.value.is_group());
        let is_call = self.text[start] == b'(';
        let is_member = |it: &&KeyedValue<'_>| it.key.is_some() && (is_call || !it.is_variable);
        if children.iter().filter(is_member).count() * 2 > children.len() {
            let member = |it: KeyedValue<'a>| Member {
                key: it.key.unwrap_or_default(),
                value: it.value,
            };
            return Ok(Value::Object(children.into_iter().map(member).collect()));
        }
        let is_block = !is_call && children.iter().any(|child| child.is_variable);
        let values = children.into_iter().map(|child| child.value).collect();
        Ok(if is_block {
            Value::Statements(values)
        } else {
            Value::List(values)
        })
    }

    /// Strings that each have part of a grid are one if only spaces or a `+` stand between them.
    /// Others are not, as NumPy prints the items of an array so.
    fn joined_strings(&mut self, start: usize) -> Value<'a> {
        let mut joined = match self.quoted(start) {
            Value::Text(first) if self.is_part_of_grid(&first) => first,
            other => return other,
        };
        let mut ends_row = self.notation.is_row_like(&joined);
        loop {
            let end = self.at;
            let Some(next) = self.next_quote() else {
                return Value::Text(joined);
            };
            match self.quoted(next) {
                Value::Text(part) if !self.notation.is_grid_like(&part) => {
                    if ends_row && !joined.ends_with(b"\n") {
                        joined.to_mut().push(b'\n');
                    }
                    joined.to_mut().extend_from_slice(&part);
                    ends_row = self.notation.is_row_like(&part);
                }
                _ => {
                    self.is_partial |= self.at == self.text.len();
                    self.at = end;
                    return Value::Text(joined);
                }
            }
        }
    }

    fn is_part_of_grid(&self, text: &[u8]) -> bool {
        let notation = self.notation;
        let cells = notation.count_cells(text);
        cells + notation.max_strays() >= notation.side()
            && cells * 3 >= text.len()
            && !notation.is_grid_like(text)
    }

    /// Where the next string starts, if nothing but what joins strings comes before it.
    fn next_quote(&mut self) -> Option<usize> {
        let is_joint = |byte: &&u8| byte.is_ascii_whitespace() || b"+\\".contains(byte);
        let next = self.at + self.text[self.at..].iter().take_while(is_joint).count();
        self.is_partial |= next == self.text.len();
        matches!(self.text.get(next), Some(b'"' | b'\'')).then_some(next)
    }

    /// A quote that is not closed on its line is an apostrophe in prose, or damage.
    fn quoted(&mut self, start: usize) -> Value<'a> {
        let quote = self.text[start];
        let mut end = start + 1;
        while let Some(&byte) = self.text.get(end) {
            match byte {
                b'\n' | b'\r' => return self.word(start),
                b'\\' => end += 2,
                _ if byte == quote => {
                    self.at = end + 1;
                    return Value::Text(unescaped(&self.text[start + 1..end]));
                }
                _ => end += 1,
            }
        }
        self.at = self.text.len();
        Value::Word(&self.text[start..])
    }

    fn word(&mut self, start: usize) -> Value<'a> {
        let is_part = |byte: &&u8| !byte.is_ascii_whitespace() && !b",;:=[]{}()\"'".contains(byte);
        self.at = start + 1 + self.text[start + 1..].iter().take_while(is_part).count();
        match self.text[start..self.at] {
            [digit @ b'0'..=b'9'] => Value::Number(f64::from(digit - b'0')),
            _ => Value::Word(&self.text[start..self.at]),
        }
    }
}

/// The bytes of the comments, spaces and punctuation that `text` starts with. `None` if it ends
/// inside a comment.
pub fn filler_length(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        let rest = &text[at..];
        at += match rest {
            [b' ' | b'\t' | b'\r' | b'\n' | b',' | b';' | b':' | b'=', ..] => 1,
            [b'/', b'*', inside @ ..] => memchr::memmem::find(inside, b"*/")? + "/**/".len(),
            // In code a percent sign is an operator.
            [b'#' | b'/' | b'`', ..] if is_comment(rest) => memchr::memchr2(b'\n', b'\r', rest)?,
            [0xef, ..] if rest.starts_with(BOM) => BOM.len(),
            _ => return Some(at),
        };
    }
}

fn into_name(value: Value<'_>) -> Cow<'_, [u8]> {
    match value {
        Value::Word(name) => name.into(),
        Value::Text(name) => name,
        other => other.shown().into_owned().into_bytes().into(),
    }
}

/// The 5 of `np.int64(5)`, given its brackets.
fn without_cast(arguments: Value<'_>) -> Value<'_> {
    match arguments {
        Value::List(mut items) if items.len() == 1 && items[0].is_short() => items.swap_remove(0),
        other => other,
    }
}

fn may_follow_type(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || b"[{(\"'".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::tree::value::MAX_NESTING;

    /// The value in one plain notation: groups in parentheses, and strings in angle brackets.
    fn drawn(value: &Value<'_>) -> String {
        let member = |member: &Member<'_>| format!("{}:{}", member.name(), drawn(&member.value));
        let parts: Vec<_> = match value {
            Value::Text(_) => return format!("<{}>", value.shown()),
            Value::Word(_) | Value::Number(_) => return value.shown().into(),
            Value::List(items) | Value::Statements(items) => items.iter().map(drawn).collect(),
            Value::Object(members) => members.iter().map(member).collect(),
        };
        format!("({})", parts.join(" "))
    }

    fn parsed(text: &str) -> String {
        match LiteralParser::new(text.as_bytes(), &Notation::nine()).next(0) {
            Ok(Literal::Value(it)) => {
                String::from_utf8_lossy(&it.key.unwrap_or_default()).into_owned()
                    + &drawn(&it.value)
            }
            Ok(Literal::Closer) => "a closer".into(),
            Ok(Literal::End) => "the end".into(),
            Err(cause) => cause,
        }
    }

    #[test]
    fn json_gives_keys_strings_and_groups() {
        let text = r#"{"a": [1, null, []], "b" : "x\"]"}"#;
        assert_eq!(parsed(text), r#"(a:(1 null ()) b:<x"]>)"#);
    }

    #[test]
    fn types_and_comments_are_passed_over() {
        assert_eq!(
            parsed("int[][] b = new int[][] {{1}, /* } */ {2}};"),
            "b((1) (2))"
        );
        assert_eq!(parsed("# [\nvec![b'5', // ]\n None]"), "(<5> None)");
        assert_eq!(parsed(" ; ] 1"), "a closer");
        assert_eq!(parsed("/* never closed ["), "the end");
    }

    #[test]
    fn a_quote_that_its_line_does_not_close_is_part_of_a_word() {
        assert_eq!(parsed("['a, 1,\n'b']"), "('a 1 <b>)");
    }

    #[test]
    fn a_value_cut_anywhere_is_partial() {
        let text = br#"{"a": [1, 'b\''], /* c */ d: (2)}"#;
        for stop in 0..=text.len() {
            let nine = Notation::nine();
            let mut parser = LiteralParser::new(&text[..stop], &nine);
            parser.next(0).unwrap();
            assert_eq!(parser.is_partial(), stop < text.len(), "cut at {stop}");
        }
    }

    #[test]
    fn nesting_has_a_limit() {
        assert!(parsed(&"[".repeat(MAX_NESTING)).starts_with('('));
        assert!(parsed(&"[".repeat(MAX_NESTING + 1)).contains("nested deeper"));
    }
}
