//! A forgiving parser for the array literals and strings of common languages.

use super::look::is_row;
use super::strings::unescaped;
use super::{Member, Value, check_nesting};
use crate::input::notation::Notation;
use std::borrow::Cow;
use std::ops::Range;

/// Far more than a puzzle and its solution take. It bounds the memory for one value.
pub const MAX_VALUES: usize = 20_000;

/// A longer word may be a grid with `x` for its blanks.
const MAX_TYPE_NAME: usize = 39;

/// A longer argument is no cell.
const MAX_BYTES_IN_A_CAST: usize = 4;

pub struct Node<'a> {
    pub key: Option<Key<'a>>,
    /// Where the value lies, without its key.
    pub bytes: Range<usize>,
    pub value: Value<'a>,
}

pub enum Key<'a> {
    /// A name before `:`, as in an object.
    Member(Cow<'a, [u8]>),
    /// A name before `=`, as in a program.
    Variable(Cow<'a, [u8]>),
}

impl Node<'_> {
    /// Its key, or nothing.
    pub fn name(&self) -> Cow<'_, str> {
        match &self.key {
            Some(Key::Member(name) | Key::Variable(name)) => String::from_utf8_lossy(name),
            None => Cow::Borrowed(""),
        }
    }
}

pub enum Next<'a> {
    Node(Node<'a>),
    /// A closing bracket of any kind.
    Closer,
    /// The text or the budget of values ran out.
    End,
}

/// What something that was parsed turns out to be, by the text around it.
enum Role {
    Value,
    Member,
    Variable,
    /// `new int[]`, `vec!` and the `b` of `b'5'` only say what follows.
    Type,
}

pub struct Parser<'a, 'n> {
    notation: &'n Notation,
    text: &'a [u8],
    at: usize,
    values: usize,
    is_partial: bool,
    first_bracket: Option<usize>,
}

impl<'a, 'n> Parser<'a, 'n> {
    pub fn new(text: &'a [u8], at: usize, notation: &'n Notation) -> Self {
        Self {
            notation,
            text,
            at,
            values: 0,
            is_partial: false,
            first_bracket: None,
        }
    }

    /// The first byte that is not yet parsed.
    pub fn position(&self) -> usize {
        self.at
    }

    /// Whether the last value may have been cut short, by the end of the text or by [`MAX_VALUES`].
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Where the first group was opened, even if parsing it has failed.
    pub fn first_bracket(&self) -> Option<usize> {
        self.first_bracket
    }

    pub fn is_over_budget(&self) -> bool {
        self.values > MAX_VALUES
    }

    /// `depth` is the number of groups that are open.
    pub fn next(&mut self, depth: usize) -> Result<Next<'a>, String> {
        let mut key = None;
        let mut has_type = false;
        loop {
            self.skip_filler();
            self.values += 1;
            let start = self.at;
            if start == self.text.len() || self.is_over_budget() {
                self.is_partial = true;
                return Ok(Next::End);
            }
            self.at += 1;
            let value = match self.text[start] {
                b']' | b'}' | b')' => return Ok(Next::Closer),
                b'(' if has_type => without_cast(self.group(start, depth)?),
                b'[' | b'{' | b'(' => self.group(start, depth)?,
                b'"' | b'\'' => self.joined_strings(start),
                _ => self.word(start),
            };
            // Further text could lengthen a word, or make a word or a string a key.
            if !value.is_group() && self.follower().is_none() {
                self.is_partial = true;
            }
            match self.role_of(&value, start) {
                Role::Type => has_type = true,
                Role::Member => key = Some(Key::Member(into_name(value))),
                Role::Variable => key = Some(Key::Variable(into_name(value))),
                Role::Value => {
                    let bytes = start..self.at;
                    return Ok(Next::Node(Node { key, bytes, value }));
                }
            }
        }
    }

    /// The next byte that is no space or tab.
    fn follower(&self) -> Option<u8> {
        let mut rest = self.text[self.at..].iter().copied();
        rest.find(|byte| !b" \t".contains(byte))
    }

    fn role_of(&self, value: &Value<'a>, start: usize) -> Role {
        if value.is_group() {
            let is_type = value.child_count() == 0 && self.is_array_type(start);
            return if is_type { Role::Type } else { Role::Value };
        }
        match (self.follower(), value) {
            (Some(b':'), _) => Role::Member,
            (Some(b'='), _) => Role::Variable,
            (Some(next), Value::Word(word)) if self.is_name(word) && may_follow_type(next) => {
                Role::Type
            }
            _ => Role::Value,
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
        self.first_bracket.get_or_insert(start);
        check_nesting(depth)?;
        let mut nodes = Vec::new();
        while let Next::Node(node) = self.next(depth + 1)? {
            nodes.push(node);
        }
        let is_call = self.text[start] == b'(';
        let is_member = |node: &&Node<'_>| match node.key {
            Some(Key::Member(_)) => true,
            Some(Key::Variable(_)) => is_call,
            None => false,
        };
        if nodes.iter().filter(is_member).count() * 2 <= nodes.len() {
            return Ok(Value::List(
                nodes.into_iter().map(|node| node.value).collect(),
            ));
        }
        let member = |node: Node<'a>| Member {
            key: match node.key {
                Some(Key::Member(name) | Key::Variable(name)) => name,
                None => Cow::default(),
            },
            value: node.value,
        };
        Ok(Value::Object(nodes.into_iter().map(member).collect()))
    }

    /// Strings that each have part of a grid are one if only spaces or a `+` stand between them.
    /// Others are not, as NumPy prints the items of an array so.
    fn joined_strings(&mut self, start: usize) -> Value<'a> {
        let mut joined = match self.quoted(start) {
            Value::Text(first) if self.is_part_of_grid(&first) => first,
            other => return other,
        };
        let mut ends_row = is_row(&joined, self.notation);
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
                    ends_row = is_row(&part, self.notation);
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
        Value::Word(&self.text[start..self.at])
    }

    /// Skips comments, spaces and punctuation.
    fn skip_filler(&mut self) {
        loop {
            let rest = &self.text[self.at..];
            self.at += match rest {
                [b'#', ..] | [b'/', b'/', ..] => line_comment_length(rest),
                [b'/', b'*', ..] => block_comment_length(rest),
                [byte, ..] if byte.is_ascii_whitespace() || b",;:=".contains(byte) => 1,
                _ => return,
            };
        }
    }
}

fn line_comment_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

fn block_comment_length(text: &[u8]) -> usize {
    match memchr::memmem::find(&text["/*".len()..], b"*/") {
        Some(inside) => "/*".len() + inside + "*/".len(),
        None => text.len(),
    }
}

fn into_name(value: Value<'_>) -> Cow<'_, [u8]> {
    match value {
        Value::Word(name) => name.into(),
        Value::Text(name) => name,
        _ => Cow::default(),
    }
}

/// The 5 of `np.int64(5)`, given its brackets.
fn without_cast(arguments: Value<'_>) -> Value<'_> {
    match arguments {
        Value::List(mut items) if matches!(&items[..], [only] if only.text().is_some_and(|text| text.len() <= MAX_BYTES_IN_A_CAST)) => {
            items.swap_remove(0)
        }
        other => other,
    }
}

fn may_follow_type(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || b"[{(\"'".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::values::MAX_NESTING;

    /// The value in one plain notation: groups in parentheses, and strings in angle brackets.
    fn drawn(value: &Value<'_>) -> String {
        let member = |member: &Member<'_>| format!("{}:{}", member.name(), drawn(&member.value));
        let parts: Vec<_> = match value {
            Value::Text(_) => return format!("<{}>", value.shown()),
            Value::Word(_) | Value::Number(_) => return value.shown().into(),
            Value::List(items) => items.iter().map(drawn).collect(),
            Value::Object(members) => members.iter().map(member).collect(),
        };
        format!("({})", parts.join(" "))
    }

    fn parsed(text: &str) -> String {
        match Parser::new(text.as_bytes(), 0, &Notation::nine()).next(0) {
            Ok(Next::Node(node)) => format!("{}{}", node.name(), drawn(&node.value)),
            Ok(Next::Closer) => "a closer".into(),
            Ok(Next::End) => "the end".into(),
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
            let mut parser = Parser::new(&text[..stop], 0, &nine);
            parser.next(0).unwrap();
            assert_eq!(parser.is_partial(), stop < text.len(), "cut at {stop}");
        }
    }

    #[test]
    fn nesting_and_values_have_limits() {
        assert!(parsed(&"[".repeat(MAX_NESTING)).starts_with('('));
        assert!(parsed(&"[".repeat(MAX_NESTING + 1)).contains("nested deeper"));

        let text = format!("[{}]", "1,".repeat(MAX_VALUES));
        let nine = Notation::nine();
        let mut parser = Parser::new(text.as_bytes(), 0, &nine);
        parser.next(0).unwrap();
        assert!(parser.is_over_budget() && parser.is_partial());
    }
}
