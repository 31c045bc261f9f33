//! A forgiving parser for JSON and for the array literals of common languages.

use crate::input::cells::is_lone_cell;
use std::borrow::Cow;
use std::ops::Range;

const MAX_NESTING: usize = 32;

/// A hundred times what a puzzle and its solution take. It bounds the memory for one value.
pub const MAX_VALUES: usize = 20_000;

/// A longer word may be a grid with `x` for its blanks.
const MAX_TYPE_NAME: usize = 39;

pub struct Node<'a> {
    pub key: Option<Key<'a>>,
    /// Where the value lies, without its key.
    pub bytes: Range<usize>,
    pub value: Value<'a>,
}

#[derive(Clone, Copy)]
pub enum Key<'a> {
    /// A name before `:`, as in an object.
    Member(&'a [u8]),
    /// A name before `=`, as in a program.
    Variable(&'a [u8]),
}

pub enum Value<'a> {
    Word(&'a [u8]),
    Quoted(&'a [u8]),
    /// Anything in brackets of any kind.
    Group(Vec<Node<'a>>),
}

impl<'a> Node<'a> {
    /// Its key, or nothing.
    pub fn name(&self) -> Cow<'a, str> {
        match self.key {
            Some(Key::Member(name) | Key::Variable(name)) => String::from_utf8_lossy(name),
            None => Cow::Borrowed(""),
        }
    }

    pub fn is_member(&self) -> bool {
        matches!(self.key, Some(Key::Member(_)))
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
enum Role<'a> {
    Value,
    Key(Key<'a>),
    /// `new int[]`, `vec!` and the `b` of `b'5'` only say what follows.
    Type,
}

pub struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    values: usize,
    is_partial: bool,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a [u8], at: usize) -> Self {
        Self {
            text,
            at,
            values: 0,
            is_partial: false,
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

    pub fn is_over_budget(&self) -> bool {
        self.values > MAX_VALUES
    }

    /// `depth` is the number of groups that are open.
    pub fn next(&mut self, depth: usize) -> Result<Next<'a>, String> {
        let mut key = None;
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
                b'[' | b'{' | b'(' => self.group(depth)?,
                b'"' | b'\'' => self.quoted(start),
                _ => self.word(start),
            };
            // Further text could lengthen a word, or make a word or a string a key.
            if !matches!(value, Value::Group(_)) && self.follower().is_none() {
                self.is_partial = true;
            }
            match self.role_of(&value, start) {
                Role::Type => {}
                Role::Key(name) => key = Some(name),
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

    fn role_of(&self, value: &Value<'a>, start: usize) -> Role<'a> {
        let text = match value {
            Value::Group(nodes) if nodes.is_empty() && self.is_array_type(start) => {
                return Role::Type;
            }
            Value::Group(_) => return Role::Value,
            Value::Word(text) | Value::Quoted(text) => *text,
        };
        let is_word = matches!(value, Value::Word(_));
        match self.follower() {
            Some(b':') => Role::Key(Key::Member(text)),
            Some(b'=') => Role::Key(Key::Variable(text)),
            Some(next) if is_word && is_name(text) && may_follow_type(next) => Role::Type,
            _ => Role::Value,
        }
    }

    /// Whether the empty brackets at `start` are those of a type like `int[][]`.
    fn is_array_type(&self, start: usize) -> bool {
        let ends_type = |&byte: &u8| byte.is_ascii_alphabetic() || byte == b']';
        self.text[start] == b'[' && self.text[..start].last().is_some_and(ends_type)
    }

    fn group(&mut self, depth: usize) -> Result<Value<'a>, String> {
        if depth >= MAX_NESTING {
            return Err(format!(
                "brackets are nested deeper than the limit of {MAX_NESTING}"
            ));
        }
        let mut nodes = Vec::new();
        while let Next::Node(node) = self.next(depth + 1)? {
            nodes.push(node);
        }
        Ok(Value::Group(nodes))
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
                    return Value::Quoted(&self.text[start + 1..end]);
                }
                _ => end += 1,
            }
        }
        self.at = self.text.len();
        Value::Word(&self.text[start..])
    }

    fn word(&mut self, start: usize) -> Value<'a> {
        let is_part = |byte: &&u8| !byte.is_ascii_whitespace() && !b",;:=[]{}()\"'".contains(byte);
        self.at += self.text[self.at..].iter().take_while(is_part).count();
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

/// `None` and `x` are cells, and no names.
fn is_name(word: &[u8]) -> bool {
    word.first().is_some_and(u8::is_ascii_alphabetic)
        && !is_lone_cell(word)
        && word.len() <= MAX_TYPE_NAME
}

fn may_follow_type(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || b"[{(\"'".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The node in one plain notation: groups in parentheses, and strings in angle brackets.
    fn drawn(node: &Node<'_>) -> String {
        let key = match node.key {
            Some(Key::Member(_)) => format!("{}:", node.name()),
            Some(Key::Variable(_)) => format!("{}=", node.name()),
            None => String::new(),
        };
        match &node.value {
            Value::Word(text) => format!("{key}{}", String::from_utf8_lossy(text)),
            Value::Quoted(text) => format!("{key}<{}>", String::from_utf8_lossy(text)),
            Value::Group(nodes) => {
                let nodes: Vec<_> = nodes.iter().map(drawn).collect();
                format!("{key}({})", nodes.join(" "))
            }
        }
    }

    fn parsed(text: &str) -> String {
        match Parser::new(text.as_bytes(), 0).next(0) {
            Ok(Next::Node(node)) => drawn(&node),
            Ok(Next::Closer) => "a closer".into(),
            Ok(Next::End) => "the end".into(),
            Err(cause) => cause,
        }
    }

    #[test]
    fn json_gives_keys_strings_and_groups() {
        let text = r#"{"a": [1, null, []], "b" : "x\"]"}"#;
        assert_eq!(parsed(text), r#"(a:(1 null ()) b:<x\"]>)"#);
    }

    #[test]
    fn types_and_comments_are_passed_over() {
        assert_eq!(
            parsed("int[][] b = new int[][] {{1}, /* } */ {2}};"),
            "b=((1) (2))"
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
            let mut parser = Parser::new(&text[..stop], 0);
            parser.next(0).unwrap();
            assert_eq!(parser.is_partial(), stop < text.len(), "cut at {stop}");
        }
    }

    #[test]
    fn nesting_and_values_have_limits() {
        assert!(parsed(&"[".repeat(MAX_NESTING)).starts_with('('));
        assert!(parsed(&"[".repeat(MAX_NESTING + 1)).contains("nested deeper"));

        let text = format!("[{}]", "1,".repeat(MAX_VALUES));
        let mut parser = Parser::new(text.as_bytes(), 0);
        parser.next(0).unwrap();
        assert!(parser.is_over_budget() && parser.is_partial());
    }
}
